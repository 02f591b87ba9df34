"""The weaknesses that a run or pytest is to play, each checked before any work."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from ...audio.effects import KNOBS
from ...audio.support.errors import BadlineError, suggest
from ...corpora.noise import bundled_noises
from ...corpora.readers.entry import quoted
from ...corpora.weakness_file import read_weakness, weakness_files
from ...corpora.weakness_test import WEAKNESS_FOLDER, WEAKNESS_SUFFIX, WeaknessTest
from ...fitness.text.lost_words import bare_word
from ...fitness.weaknesses.trial import expected_values
from ..config.options import SOUND_OPTIONS
from ..config.settings import Settings, load_settings
from ..records.run_folder import SEARCH_FILE

CALLER_OPTIONS = ("seed", "callers")
"""As flags or keywords they win over a weakness's file. In badline.yaml they are meant for its suite."""


def weaknesses_in(suite: Path) -> list[Path]:
    """Those of a search that lies further down have not been kept."""
    if not suite.is_dir():
        return [suite] if suite.name.endswith(WEAKNESS_SUFFIX) else []
    return [path for path in weakness_files(suite) if suite in (path.parent, path.parent.parent) or not is_found(path)]


def is_found(path: Path) -> bool:
    """Whether it lies where a search wrote it."""
    return path.parent.name == WEAKNESS_FOLDER and (path.parent.parent / SEARCH_FILE).is_file()


def settings_to_play(options: Mapping[str, Any]) -> Settings:
    """A weakness has its own sound, and badline.yaml's may be in a form that only `evolve` reads."""
    suite = options.get("suite")
    has_weakness = isinstance(suite, str | Path) and weaknesses_in(Path(suite))
    return load_settings(options, unread=SOUND_OPTIONS if has_weakness else ())


def weakness_tests(suite: Path, settings: Settings, options: Mapping[str, Any]) -> dict[Path, WeaknessTest]:
    given = {name: getattr(settings, name) for name in CALLER_OPTIONS if options.get(name) is not None}
    tests: dict[Path, WeaknessTest] = {}
    for path in weaknesses_in(suite):
        test = read_weakness(path).model_copy(update=given)
        if test.callers < len(test.cases):
            raise BadlineError(f"--callers: each case of {path} needs a caller. Give at least {len(test.cases)}.")
        if any(other.id == test.id for other in tests.values()):
            raise BadlineError(
                f'{path}: another file in {suite} has the id "{test.id}" too. Delete one, or change its id.'
            )
        for name in () if settings.text_only else (name for name in test.users_files if not Path(name).exists()):
            remedy = "Restore it, or correct its path there."
            if name in test.noise and not Path(name).suffix:
                remedy += f" For a bundled noise: {suggest(Path(name).name, bundled_noises())}"
            raise BadlineError(f"{path}: there is nothing at {name}. {remedy}")
        _check_subject(test, path)
        tests[path] = test
    return tests


def _check_subject(test: WeaknessTest, path: Path) -> None:
    """One that no caller says could never be misheard."""
    is_reworded = any(any(kind.choices.get(KNOBS["rewording"], ())) for kind in test.population.kinds.values())
    is_scripted = not (is_reworded or any(case.is_whole_call for case in test.cases))
    if test.kind == "value":
        known = {name for case in test.cases for name in expected_values(case)}
    elif test.kind == "word" and is_scripted:
        known = {bare_word(word) for case in test.cases for line in case.lines.values() for word in line.text.split()}
    else:
        return
    if test.subject not in known:
        remedy = suggest(test.subject, known) if known else "Restore the file."
        raise BadlineError(f"{path}: subject: no case has the {test.kind} {quoted(test.subject)}. {remedy}")
