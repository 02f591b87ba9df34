"""The file of a weakness's test. The paths in it are relative to it."""

import os
from collections.abc import Iterator
from pathlib import Path

from ..audio.effects import KNOBS
from ..audio.language import language_of
from .kept import decimal_commas
from .noise import is_bundled, users_path
from .population import population_as_written, population_problems
from .readers.entry import quoted
from .readers.model_file import Problem, read_model
from .stored import with_recordings
from .weakness_test import CLEAN, WEAKNESS_FORMAT, WEAKNESS_SUFFIX, WeaknessTest
from .yaml_writer import to_yaml

HEADER = """\
# A weakness that badline found, as a test. Of its fair calls, a share of max_rate may fail with the subject misheard,
# and a share of max_failing for any reason. You may edit those two, known_failure, note, callers, seed, snr, noise,
# and what the cases expect.
"""


def weakness_files(folder: Path) -> list[Path]:
    return sorted(folder.rglob(f"*{WEAKNESS_SUFFIX}"))


def weakness_yaml(test: WeaknessTest, folder: Path) -> str:
    """For a file in this folder."""
    test = test.relocated(lambda name: _path_from(folder.resolve(), users_path(name)))
    fields = test.model_dump(include={"id", "known_failure", "note", "kind", "subject", "max_rate"})
    fields |= {"max_failing": test.limit.max_failing, "callers": test.callers, "seed": test.seed}
    fields |= {"snr": CLEAN if test.snr is None else test.snr, "noise": test.noise}
    fields |= {"line": test.line} if test.line else {}
    cases = [case.model_dump(mode="json", exclude_defaults=True) for case in test.cases]
    languages = {language_of(case.language).code: case.language for case in test.cases if case.needs_voice}
    voices = {code: own for code, language in languages.items() if (own := test.population.voices_for(language))}
    population = population_as_written(test.population.model_copy(update={"voices": voices}))
    return (
        HEADER
        + to_yaml({"version": WEAKNESS_FORMAT, **fields}, short_lists=True)
        + to_yaml({"cases": cases})
        + to_yaml({"population": population}, short_lists=True)
    )


def read_weakness(path: Path) -> WeaknessTest:
    """Its paths then lead from the working folder. Whether there is anything at them is not checked."""
    folder = path.resolve().parent
    test = read_model(WeaknessTest, path, WEAKNESS_FORMAT, _problems)
    test = test.relocated(lambda name: _path_from(Path.cwd(), folder / users_path(name)))
    return test.model_copy(update={"cases": tuple(with_recordings(case, os.path.abspath) for case in test.cases)})


def _path_from(folder: Path, path: Path) -> str:
    name = Path(os.path.relpath(path.parent.resolve() / path.name, folder)).as_posix()
    return f"./{name}" if any(is_bundled(knob, name) for knob in KNOBS.values() if knob.takes_files) else name


def _problems(test: WeaknessTest) -> Iterator[Problem]:
    yield from ((("population", *where), text) for where, text in population_problems(test.population))
    for place, case in enumerate(test.cases):
        if not case.turns:
            yield ("cases", place, "turns"), "the case has no turns. Restore the file from version control."
        if any(case.id == other.id for other in test.cases[:place]):
            yield ("cases", place, "id"), f"another case is called {quoted(case.id)} too. Rename one."
        yield from ((("cases", place), doubt) for doubt in decimal_commas(case))
    if test.callers < len(test.cases):
        yield ("callers",), f"each case needs a caller. Give at least {len(test.cases)}."
