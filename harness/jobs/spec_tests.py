"""The `spec tests` job: a spec's tests as ordinary suites."""

import os
from collections.abc import Mapping
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

from ...corpora.case import Case
from ...corpora.specs.loading import load_spec, sound_options
from ...corpora.specs.model import Spec
from ...corpora.specs.testsmith import SpecTests, write_tests
from ...corpora.yaml_writer import suite_yaml, to_yaml
from ..config.keywords import takes_options
from ..config.options import Settings
from ..config.settings import (
    CONFIG_FILE,
    CONFIG_FORMAT,
    files_in_use,
    from_folder,
    load_settings,
    refuse_idle_conditions,
)
from ..llm.client import Llm, optional_llm
from ..records.journal import JOURNAL_FILE
from ..records.llm_usage import Usage
from ..specs.paraphrasing import paraphrases
from .inputs import inputs_of
from .lifecycle import Job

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
    settings = settings_for(loaded, Path(spec), options).model_copy(update={"out": Path(out) if out else None})
    job = Job("spec_tests", settings, Path(spec), *files_in_use(None, options))
    given = settings.model_dump(mode="json", include=set(sound_options(loaded)))
    sound = {name: from_folder(Path(), name, value, os.path.abspath) for name, value in given.items()}
    config = {"version": CONFIG_FORMAT, "suite": VISIBLE_FILE, "seed": settings.seed, **sound}
    tests = tests_of(loaded, settings.seed, None)  # A spec that gives no tests is refused before the folder is touched.
    inputs = inputs_of((), (), settings, job.command, spec=Path(spec))
    with optional_llm(settings) as llm, job.resumable(inputs, (*SUITE_FILES, JOURNAL_FILE, CONFIG_FILE)):
        if llm:
            job.replay(llm)
            tests = tests_of(loaded, settings.seed, llm)
        job.write({**suite_files(tests), CONFIG_FILE: to_yaml(config)})
    visible, hidden = ([test.case for test in side] for side in (tests.visible, tests.hidden))
    return Suites(job.folder, visible, hidden, llm.usage if llm else None)


def tests_of(spec: Spec, seed: int, llm: Llm | None) -> SpecTests:
    return write_tests(spec, seed, partial(paraphrases, llm, spec) if llm else None)


def suite_files(tests: SpecTests) -> dict[str, str]:
    sides = {VISIBLE_FILE: tests.visible, HIDDEN_FILE: tests.hidden}
    return {name: suite_yaml(test.case for test in side) for name, side in sides.items()}


def settings_for(spec: Spec, path: Path, options: Mapping[str, Any]) -> Settings:
    """Flags win over the spec's sound, which wins over a config file."""
    sound = {name: value for name, value in sound_options(spec).items() if options.get(name) is None}
    settings = load_settings({**options, **sound})
    refuse_idle_conditions(options, settings)
    return settings.model_copy(update={name: from_folder(path.parent, name, getattr(settings, name)) for name in sound})
