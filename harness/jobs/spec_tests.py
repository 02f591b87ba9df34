"""The `spec tests` job: a spec's tests as ordinary suites."""

import os
from contextlib import ExitStack, closing
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from ...audio.support.cache import write_atomically
from ...corpora.case import Case
from ...corpora.specs.loading import load_spec, sound_options
from ...corpora.specs.model import Spec
from ...corpora.specs.testsmith import SpecTests, write_tests
from ...corpora.yaml_writer import suite_yaml, to_yaml
from ..config.keywords import takes_options
from ..config.settings import CONFIG_FILE, CONFIG_FORMAT, files_in_use, from_folder
from ..config.specs import settings_for
from ..llm.client import Llm, open_llm
from ..records.llm_usage import Usage
from ..specs.paraphrasing import paraphraser
from .out_folder import check_out, claimed, dated_folder

VISIBLE_FILE, HIDDEN_FILE = "visible.yaml", "hidden.yaml"
SUITE_FILES = (VISIBLE_FILE, HIDDEN_FILE)


@dataclass(frozen=True)
class Suites:
    folder: Path
    visible: list[Case]
    hidden: list[Case]
    llm: Usage | None


@takes_options
def spec_tests(spec: str | Path, out: str | Path | None = None, **options: Any) -> Suites:
    """Write visible.yaml and hidden.yaml, and a badline.yaml that runs them in the spec's sound."""
    loaded = load_spec(Path(spec))
    settings = settings_for(loaded, Path(spec), {**options, "out": None})
    folder = Path(out) if out else dated_folder("suites")
    check_out(folder, settings.overwrite, Path(spec), *files_in_use(None, options))
    with ExitStack() as stack:
        if llm := open_llm(settings):
            stack.enter_context(closing(llm))
        tests = tests_of(loaded, settings.seed, llm)
    given = settings.model_dump(mode="json", include=set(sound_options(loaded)))
    sound = {name: from_folder(Path(), name, value, os.path.abspath) for name, value in given.items()}
    config = {"version": CONFIG_FORMAT, "suite": VISIBLE_FILE, "seed": settings.seed, **sound}
    with claimed(folder, (*SUITE_FILES, CONFIG_FILE), settings.overwrite):
        write_suites(folder, tests)
        write_atomically(folder / CONFIG_FILE, to_yaml(config).encode())
    visible, hidden = ([test.case for test in side] for side in (tests.visible, tests.hidden))
    return Suites(folder, visible, hidden, llm.usage if llm else None)


def tests_of(spec: Spec, seed: int, llm: Llm | None) -> SpecTests:
    return write_tests(spec, seed, paraphraser(llm, spec) if llm else None)


def write_suites(folder: Path, tests: SpecTests) -> None:
    for name, side in zip(SUITE_FILES, (tests.visible, tests.hidden), strict=True):
        write_atomically(folder / name, suite_yaml(test.case for test in side).encode())
