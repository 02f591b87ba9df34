"""The tests that a search writes for its weaknesses, and the command that plays each one."""

import re
from collections.abc import Callable, Mapping, Sequence
from functools import cached_property
from pathlib import Path
from typing import Any

from ...audio.support.cache import digest
from ...corpora.case import Case
from ...corpora.population import Population
from ...corpora.weakness_test import WEAKNESS_SUFFIX, WeaknessTest
from ...corpora.yaml_writer import to_yaml
from ...fitness.fairness import MILD_SNR_DB
from ...fitness.weaknesses.trial import Subject
from ...fitness.weaknesses.weakness import weakness_id
from ..calls.population import population_for
from ..config.calling import AGENT_FILE
from ..config.options import shown
from ..config.settings import Settings
from ..records.safe_text import public_name
from ..search.weakness_search import Weaknesses
from .search_space import Prepared

WEAKNESS_FOLDER = "weaknesses"
WEAKNESS_FILES = (WEAKNESS_FOLDER,)
CARRIED_FLAGS = ("asr", "device", "language", "locale", "max_wer", "timeout", "llm", "llm_model")
"""Those of a search that a run of its weakness needs too."""


class WeaknessTests:
    def __init__(self, prepared: Prepared) -> None:
        self._prepared = prepared
        self.warnings: list[str] = []

    @cached_property
    def _population(self) -> Population:
        """The search's own voices may be what a failure hangs on, so --voice does not bind the fresh callers."""
        prepared = self._prepared
        population, self.warnings = population_for(
            prepared.cases.values(), prepared.settings.model_copy(update={"voice": None})
        )
        return population

    def new(self, subject: Subject, cases: Sequence[Case]) -> WeaknessTest:
        settings, space = self._prepared.settings, self._prepared.space
        low, high = space.snr_db
        population = self._population
        if lacking := [case for case in cases if not population.voices_for(case.language)]:
            voices = {case.language: tuple(space.cases[case.id].voices) for case in lacking}
            population = population.model_copy(update={"voices": population.voices | voices})
        return WeaknessTest(
            id=weakness_id(subject),
            kind=subject.kind,
            subject=subject.name,
            callers=settings.fresh_callers,
            seed=int(digest(settings.seed, "fresh callers")[:8], 16),
            snr=min(max(MILD_SNR_DB, low), high),
            noise=tuple(space.noises),
            line=space.lines[0] if "line" in settings.model_fields_set else None,
            cases=tuple(cases),
            population=population,
        )


def run_arguments(
    agent: str | Callable[..., Any] | None, name: str, settings: Settings, options: Mapping[str, Any]
) -> list[str]:
    """They name the same agent and recogniser from any folder. A key in an address is left out."""

    def portable(value: str) -> str:
        if "://" in value:
            return public_name(value)
        return re.sub(
            AGENT_FILE, lambda file: str(Path(file[0]).resolve()) if Path(file[0]).exists() else file[0], value
        )

    arguments = ["--config", str(Path(options["config"]).resolve())] if options.get("config") else []
    if not (arguments and agent == settings.agent and "://" in str(agent) and portable(str(agent)) != agent):
        arguments += ["--agent", portable(agent) if isinstance(agent, str) else name]
    for option in (option for option in CARRIED_FLAGS if options.get(option) is not None):
        arguments += [f"--{option.replace('_', '-')}", portable(shown(options[option]))]
    return arguments


def finished_weaknesses(
    weaknesses: Weaknesses, cases: Mapping[str, Case], folder: Path, arguments: Sequence[str]
) -> dict[str, str]:
    """Gives each weakness its test and its command, and returns the files to write."""
    files = {}
    for weakness in weaknesses.found:
        weakness.file = f"{WEAKNESS_FOLDER}/{weakness.id}{WEAKNESS_SUFFIX}"
        weakness.reproduce = ["run", str((folder / weakness.file).resolve()), *arguments]
        files[weakness.file] = to_yaml(weaknesses.tests[weakness.id].model_dump(mode="json", exclude_defaults=True))
    if files:
        (folder / WEAKNESS_FOLDER).mkdir(exist_ok=True)
    return files
