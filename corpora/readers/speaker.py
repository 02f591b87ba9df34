"""The language and the voice of a case."""

from functools import lru_cache
from pathlib import Path
from typing import Any

from ...audio.language.languages import ENGLISH
from ...audio.language.naming import REMEDY, read_language
from ...audio.support.errors import BadlineError
from .entry import Entry, quoted
from .fields import Fields
from .names import TAG_PREFIX, standard_name

Speaker = dict[str, Any]
"""Fields of a case."""
VOICE_REMEDY = "Give one such as piper:en_US-john-medium or kokoro:ef_dora"


def read_speaker(fields: Fields, folder: Path, is_exported: bool) -> Speaker:
    """In an exported row they are tags too, and one that cannot be used is only that."""
    language, voice = (_tag(fields, name) if is_exported else fields[name] for name in ("language", "voice"))
    written, named = (entry.text() if entry else "" for entry in (language, voice))
    code, locale = (written and read_language(written)) or (None, None)
    if language and written and not code and not is_exported:
        language.report(f"language {quoted(written)} is not a known one. {REMEDY}.")
    if voice and named and not is_voice(named) and not is_exported:
        voice.report(f"voice {quoted(named)} is not a known one. {VOICE_REMEDY}.")
    # A country beside English has always been a mere label, and must not change how its cases are spoken.
    return {"language": code, "locale": None if code == ENGLISH else locale, "voice": _located(named, folder)}


@lru_cache(maxsize=256)
def is_voice(name: str) -> bool:
    from ...audio.voices import voice_package  # Suites of text need no sound libraries.

    try:
        voice_package(name)
    except BadlineError:
        return False
    return True


def _tag(fields: Fields, name: str) -> Entry | None:
    """None for one that was written as `tag.NAME`."""
    entry = fields[TAG_PREFIX + name]
    return entry if standard_name(entry.name) == name and not isinstance(entry.value, dict | list) else None


def _located(voice: str, folder: Path) -> str | None:
    """A voice's file is relative to the suite."""
    if not (voice and is_voice(voice)):
        return None
    engine, _, name = voice.partition(":")
    file, mark, speaker = name.partition("#")
    is_file = file.endswith((".onnx", ".bin"))
    return f"{engine}:{(folder / file).resolve()}{mark}{speaker}" if is_file else voice
