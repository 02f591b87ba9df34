"""All that decides a job's results. It must not change before --resume, or differ between shards."""

import hashlib
from collections.abc import Callable, Iterable
from importlib.metadata import version
from pathlib import Path
from typing import Any

from pydantic import BaseModel

from ...audio.effects import BURSTS, ROOMS
from ...audio.recipe import Recipe
from ...audio.sound import AUDIO_SUFFIXES
from ...audio.support.cache import digest
from ...audio.support.fingerprints import content_fingerprint
from ...corpora.case import Case
from ...corpora.grid import Conditions
from ...corpora.kept import portable_case
from ...corpora.noise import bundled_noises, users_path
from ..calls.clip_renderer import Stored
from ..calls.plan import Plan, PlannedCall, holds_clips
from ..config.settings import PIPER_FILE, SECTIONS, Settings, files_in_use
from ..records.safe_text import public_name

# Workers, pace and a cluster change only how soon results come. The device is part of the recogniser's name.
CALL_OPTIONS = {
    "language", "asr_model", "timeout", "max_wer", "intents", "handoff_patterns", "reprompt_patterns", *SECTIONS,
}  # fmt: skip
GENERATE_OPTIONS = {*Conditions.model_fields, "stems"}
RUN_OPTIONS = {
    *Conditions.model_fields, *CALL_OPTIONS, "text_only", "repeat", "min_pass_rate", "max_wrong", "max_latency",
}  # fmt: skip
HASH_CHARACTERS = 16


class Inputs(BaseModel):
    badline: str
    suite: str
    """A hash of its cases."""
    options: dict[str, Any]
    """Those that may hold a key are hashed."""
    files: dict[str, str]
    """A hash of each of the user's recordings, noises, rooms, bursts and voices, by name."""
    calls: str | None = None
    """A hash of their ids, and of any stored clips. A search has none, since it plans as it goes."""
    agent: str | None = None
    agent_file: str | None = None
    recogniser: str | None = None

    def with_agent(self, given: str | Callable[..., Any] | None, name: str, recogniser: str | None) -> "Inputs":
        """`name` is the opened agent's."""
        # A name leaves out a URL's query, which may choose the agent's version, or hold a key.
        query = given.partition("?")[2] if isinstance(given, str) and "://" in given else ""
        code = _hash([query]) if query else next(map(_content, files_in_use(given, {})), None)
        return self.model_copy(update={"agent": public_name(name), "agent_file": code, "recogniser": recogniser})

    def difference(self, earlier: "Inputs") -> tuple[str, str] | None:
        """The name of the first thing that differs, and its earlier value where that means something to a reader."""
        pairs = [
            ("the version of badline", earlier.badline, self.badline, True),
            ("the suite", earlier.suite, self.suite, False),
            ("the agent", earlier.agent, self.agent, True),
            (f"the file or query of the agent {self.agent}", earlier.agent_file, self.agent_file, False),
            ("the recogniser", earlier.recogniser, self.recogniser, True),
            *(
                (f"the option {name}", earlier.options.get(name), value, name not in SECTIONS)
                for name, value in self.options.items()
            ),
            *((f"the content of {name}", earlier.files.get(name), own, False) for name, own in self.files.items()),
            ("the set of clips", earlier.calls, self.calls, False),
        ]
        return next(((name, _shown(then) if show else "") for name, then, now, show in pairs if then != now), None)


def inputs_of(cases: Iterable[Case], recipes: Iterable[Recipe], options: dict[str, Any]) -> Inputs:
    """Recordings with only a name, as a stored case has them, are not read."""
    cases = list(cases)
    recordings: dict[str, list[str]] = {}
    for path in dict.fromkeys(Path(line.audio) for case in cases for line in case.lines.values() if line.audio):
        if path.is_absolute():
            recordings.setdefault(path.name, []).append(_content(path))  # By name, since a project may move.
    files = {name: _hash(contents) for name, contents in recordings.items()}
    for name in sorted({name for recipe in recipes for name in _users_files(recipe)}):
        files[name] = _content(users_path(name))
    return Inputs(
        badline=version("badline"),
        suite=_hash(portable_case(case).model_dump(mode="json", exclude_defaults=True) for case in cases),
        options={name: _hash([value]) if name in SECTIONS else value for name, value in options.items()},
        files=files,
    )


def inputs_of_plan(plan: Plan, settings: Settings, options: set[str]) -> Inputs:
    """Of the whole job, so that they are equal in every shard."""
    whole = plan.whole or plan
    cases, recipes = whole.cases.values(), whole.recipes
    if holds_clips(whole.suite) or settings.text_only:  # Then no recording or noise is played.
        cases, recipes = map(portable_case, cases), ()
    inputs = inputs_of(cases, recipes, settings.model_dump(mode="json", include=options))
    return inputs.model_copy(update={"calls": _hash(map(_identity, whole.calls))})


def _identity(call: PlannedCall) -> object:
    stored = call.source.records if isinstance(call.source, Stored) else {}
    return call.id, call.known_failure, {line: record.sha256 for line, record in stored.items()}


def _users_files(recipe: Recipe) -> list[str]:
    named = ((recipe.noise, bundled_noises()), (recipe.burst, BURSTS), (recipe.room, ROOMS))
    return [name for name, bundled in named if name and name not in bundled] + PIPER_FILE.findall(recipe.voice)


def _content(path: Path) -> str:
    """Of a file, or of a folder's audio. Whatever needs a missing file reports it."""
    if path.is_dir():
        sounds = (file for file in sorted(path.rglob("[!.]*")) if file.suffix.lower() in AUDIO_SUFFIXES)
        return _hash(content_fingerprint(file) for file in sounds if file.is_file())
    return content_fingerprint(path)[:HASH_CHARACTERS] if path.is_file() else ""


def _hash(values: Iterable[object]) -> str:
    running = hashlib.sha256()
    for value in values:
        running.update(digest(value).encode())
    return running.hexdigest()[:HASH_CHARACTERS]


def _shown(value: Any) -> str:
    if isinstance(value, dict):
        return ",".join(f"{name}:{_shown(own)}" for name, own in value.items()) or "none"
    if isinstance(value, list):
        return ",".join(map(_shown, value))
    return "none" if value is None else f"{value:g}" if isinstance(value, float) else str(value)
