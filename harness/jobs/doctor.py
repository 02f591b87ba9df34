"""The `doctor` job: try each part of the set-up, and say how to mend what does not work."""

import importlib.util
import shutil
import tempfile
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any, Literal

from ...audio.recognisers import RECOGNISERS
from ...audio.support.cache import ENTRIES_FOLDER, cache_folder
from ...audio.support.errors import BadlineError
from ...audio.support.eviction import limit_bytes
from ...audio.support.registry import Registry
from ...audio.voices import DEFAULT_VOICES, ENGINES, Voices
from ...corpora.noise import NoiseLibrary, bundled_noises
from ...fitness.text.wer import word_error_rate
from ..agents import open_agent
from ..calls.opening import recogniser_for
from ..config.addresses import TRANSPORTS, is_phone_address
from ..config.settings import Settings, load_settings
from ..llm import entailment
from ..telephony.transports import open_transport
from .run import plan_run

PHRASE = "I would like to check my balance."
LEAST_FREE_GB = 1


@dataclass(frozen=True)
class Check:
    name: str
    status: Literal["ok", "note", "broken"]
    """A note is about something optional."""
    detail: str


def doctor(config: str | Path | None = None) -> list[Check]:
    """Downloads any model that the project needs, so that it works offline afterwards."""
    return list(checks(config))


def checks(config: str | Path | None) -> Iterator[Check]:
    yield _check("cache", _cache)
    yield _check("noise", _noise)
    settings = load_settings({})
    if config:
        project = _check("project", lambda: _project(config))
        yield project
        if project.status == "ok":
            settings = load_settings({"config": config})
    yield _check("voices", lambda: _voices(settings))
    yield _check("recogniser", lambda: _round_trip(settings))
    yield _check("agent", lambda: _agent(settings))
    if config and settings.suite and _judges_meaning(config):
        yield _check("meaning", _meaning)
    yield _check("pyttsx3", lambda: Voices().open("pyttsx3").warning or "works", optional=True)
    yield _check("openai-whisper", _reference_whisper, optional=True)
    for registry in (ENGINES, RECOGNISERS, TRANSPORTS):
        for name, entries in registry.installed.items():
            if not all(entry.module.startswith("badline.") for entry in entries):
                yield _check("plug-in", partial(_plug_in, registry, name), optional=True)


def _check(name: str, attempt: Callable[[], str], optional: bool = False) -> Check:
    try:
        return Check(name, "ok", attempt())
    except BadlineError as error:
        detail = str(error)
    except Exception as error:  # A broken install can raise anything, and the other checks must still run.
        detail = f"{error!r}. Install badline again in a new virtual environment."
    return Check(name, "note" if optional else "broken", detail)


def _cache() -> str:
    remedy = "Set BADLINE_CACHE to a writable folder with room."
    try:
        folder = cache_folder(ENTRIES_FOLDER).parent
        tempfile.TemporaryFile(dir=folder).close()
    except OSError as error:
        raise BadlineError(f"{error}. {remedy}") from error
    free_gb = shutil.disk_usage(folder).free / 1e9
    if free_gb < LEAST_FREE_GB:
        raise BadlineError(f"{folder} has only {free_gb:.1f} GB free. {remedy}")
    return f"{folder}, {free_gb:.0f} GB free, limited to {limit_bytes() / 1e6:g} MB"


def _noise() -> str:
    library = NoiseLibrary()
    for name in bundled_noises():
        library.loop(name, seed=0)
    return ", ".join(bundled_noises())


def _project(config: str | Path) -> str:
    if load_settings({"config": config}).suite is None:
        return f"{config} is valid"
    _, plan = plan_run({"config": config, "overwrite": True})
    return f"{config}: {len(plan.cases)} cases, {len(plan.calls)} calls"


def _judges_meaning(config: str | Path) -> bool:
    _, plan = plan_run({"config": config, "overwrite": True})
    return any(one.reply_like or one.reply_unlike for case in plan.cases.values() for one in case.expectations)


def _meaning() -> str:
    entailment.model_files()
    return f"{entailment.REPOSITORY} is ready for reply_like and reply_unlike"


def _voices(settings: Settings) -> str:
    names, voices = settings.voice or DEFAULT_VOICES, Voices()
    for name in names:
        voices.open(name).synthesise(PHRASE)
    return ", ".join(names)


def _round_trip(settings: Settings) -> str:
    recogniser = recogniser_for(settings)
    heard = recogniser.transcribe(Voices().speak((settings.voice or DEFAULT_VOICES)[0], PHRASE))
    if settings.language == "en" and word_error_rate(PHRASE, heard) > 0.5:
        raise BadlineError(f'{recogniser.name} heard "{heard}" for "{PHRASE}". Try the default voice and recogniser.')
    return f'{recogniser.name} heard "{heard}"'


def _agent(settings: Settings) -> str:
    if is_phone_address(settings.agent):
        return f"{open_transport(settings.agent, settings).name} is a usable address, and was not dialled"
    agent = open_agent(settings.agent or "demo-bank", settings)
    agent.close()
    return f"{agent.name} is ready"


def _reference_whisper() -> str:
    if importlib.util.find_spec("whisper") is None:
        raise BadlineError('not installed. It is optional: in a clone of badline, pip install ".[openai-whisper]"')
    return "installed"


def _plug_in(registry: Registry[Any], name: str) -> str:
    registry.load(name)
    return f'the {registry.kind} "{name}" from {registry.package(name)}'
