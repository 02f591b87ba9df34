"""The pytest plugin's hooks. Every pytest run loads this module, so the rest waits until a file matches."""

from __future__ import annotations

import os
from fnmatch import fnmatch
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from pathlib import Path

    import pytest

KEPT_SUFFIX = ".clip.yaml"  # As in corpora.kept, which is too heavy to import here.
WEAKNESS_SUFFIX = ".weakness.yaml"
SUITE_STEM_ENDING = ".badline"
OPTIONS = {
    "agent": ("A", "the agent to call, as for `badline run --agent`"),
    "asr": ("NAME", "the recogniser, as for `badline run --asr`"),
    "llm": ("URL", "the language model for goals, personas and criteria, as for `badline run --llm`"),
    "config": ("FILE", "the options file (default: the nearest badline.yaml above each test)"),
    "out": ("DIR", "where the clips of a suite's failed calls are saved (default: in pytest's cache)"),
}


def pytest_addoption(parser: pytest.Parser) -> None:
    group = parser.getgroup("badline", "phone calls to a voice agent")
    for name, (metavar, description) in OPTIONS.items():
        group.addoption(f"--badline-{name}", metavar=metavar, help=description)
        parser.addini(f"badline_{name}", description)
    group.addoption("--badline-text-only", action="store_true", help="skip sound, and give the agent the plain text")
    group.addoption("--badline-no-finer-causes", action="store_true", help="do not seek whose fault a failure is")
    parser.addini("badline_suites", "patterns of suite files to collect, relative to rootdir", type="args")


def pytest_configure(config: pytest.Config) -> None:
    config.addinivalue_line("markers", "badline: a call to a voice agent, from a kept clip, a weakness or a suite")


def pytest_collect_file(file_path: Path, parent: pytest.Collector) -> pytest.Collector | None:
    is_kept = file_path.name.endswith((KEPT_SUFFIX, WEAKNESS_SUFFIX))
    root, patterns = parent.config.rootpath, parent.config.getini("badline_suites")
    is_listed = file_path.is_relative_to(root) and any(
        fnmatch(str(file_path.relative_to(root)), os.path.normpath(glob)) for glob in patterns
    )
    if not (is_kept or is_listed or file_path.stem.endswith(SUITE_STEM_ENDING)):
        return None
    from .items import CallsFile, is_suite_file, is_unkept_weakness

    if is_unkept_weakness(file_path, parent.session):
        return None
    return CallsFile.from_parent(parent, path=file_path) if is_kept or is_suite_file(file_path) else None
