"""A kept folder: for each frozen call, one readable YAML file beside its audio."""

import re
from collections.abc import Container, Iterator
from pathlib import Path
from typing import Annotated, Any, Literal

import yaml
from pydantic import BaseModel, ConfigDict, Field

from ..audio.effects import BURSTS, ROOMS
from ..audio.recipe import Recipe
from ..audio.support.cache import digest, write_atomically
from ..audio.support.errors import BadlineError
from .case import CARRIED, Case, Line, first_use
from .clips import ClipRecord, verified_bytes
from .grid import VOICE_FILE
from .noise import bundled_noises
from .readers.slips import NO_COMMAS, untidied
from .readers.yaml_file import load_lined_yaml
from .stored import file_name, parse_stored, with_recordings

KEPT_SUFFIX = ".clip.yaml"
KEPT_FORMAT = 1
HEADER = "# A call kept by badline. You may edit known_failure, note, and what the case expects.\n"

Recorded = Literal["noise", "burst", "room"]


class Observed(BaseModel):
    """What happened when the clip was kept, for whoever reads the file. Replays do not use it."""

    agent: str
    outcome: str
    reason: str
    heard: list[str] = []


class KeptRecording(BaseModel):
    path: str
    sha256: str


class KeptClip(BaseModel):
    model_config = ConfigDict(extra="forbid")

    version: int
    id: Annotated[str, Field(pattern=r"^[a-z0-9][a-z0-9-]{0,99}$")]
    """It names audio files, so it is no free text."""
    known_failure: bool
    note: str = ""
    case: Case
    recipe: Recipe
    noise_credit: str | None = None
    observed: Observed | None = None
    clips: dict[str, ClipRecord]
    made_up: dict[str, Line] = {}
    """The words of the clips that the case has not written. A replay plays one when its caller says the same."""
    recordings: dict[Recorded, KeptRecording] = {}
    """Copies of the user's files in the recipe of a whole call, whose caller may have something new to say."""
    fingerprint: str | None = None
    """Of the call as it was kept, so that keeping it again finds this file after any edit."""

    @property
    def audio_files(self) -> dict[str, str]:
        """The SHA-256 of every file that it needs, by relative path."""
        clips = {path: sha for record in self.clips.values() for path, sha in record.files.items()}
        return clips | {copy.path: copy.sha256 for copy in self.recordings.values()}


def fingerprint(kept: KeptClip) -> str:
    """Equal for calls that play the same sound and expect the same, whatever their ids and tags.

    A listening caller's lines depend on the agent, so the recipe stands for them.
    """
    content = portable_case(kept.case).model_dump(mode="json", exclude={"id", "tags", *CARRIED}, exclude_defaults=True)
    if kept.case.is_whole_call:
        content["recipe"] = kept.recipe.model_dump(mode="json", exclude_defaults=True)
    hashes = {line: record.sha256 for line, record in kept.clips.items() if line not in kept.made_up}
    stand_ins = {line for line in hashes if line != first_use(line) and hashes[line] == hashes.get(first_use(line))}
    return digest(content, {line: sha for line, sha in hashes.items() if line not in stand_ins})[:16]


def portable_case(case: Case) -> Case:
    """Recordings keep their names, which show that a line with no text is not blank. A replay never opens them."""
    return with_recordings(case, file_name)


def portable_recipe(recipe: Recipe) -> Recipe:
    """A user's noise, burst, room and voice files are reduced to their names."""
    return recipe.model_copy(
        update={
            "noise": _portable_name(recipe.noise, bundled_noises()),
            "burst": _portable_name(recipe.burst, BURSTS),
            "room": _portable_name(recipe.room, ROOMS),
            "voice": re.sub(VOICE_FILE, lambda found: file_name(found[0]), recipe.voice),
        }
    )


def located_recipe(kept: KeptClip, folder: Path) -> Recipe:
    """With the paths of its recordings, and of a voice file that the user has put in the folder."""
    for copy in kept.recordings.values():
        verified_bytes(folder, copy.path, copy.sha256)
    paths: dict[str, str] = {part: str(folder / copy.path) for part, copy in kept.recordings.items()}
    if (voice := re.search(VOICE_FILE, kept.recipe.voice)) and (folder / voice[0]).is_file():
        paths["voice"] = kept.recipe.voice[: voice.start()] + str(folder / voice[0]) + kept.recipe.voice[voice.end() :]
    return kept.recipe.model_copy(update=paths)


def _portable_name(source: str | None, bundled: Container[str]) -> str | None:
    if source is None or source in bundled:
        return source
    name = file_name(source) or "own"
    return f"own {name}" if name in bundled else name  # It must not be credited as the bundled recording.


def kept_files(folder: Path) -> list[Path]:
    return sorted(folder.rglob(f"*{KEPT_SUFFIX}"))


def read_kept(path: Path) -> KeptClip:
    kept = parse_stored(KeptClip, with_texts_as_kept(load_lined_yaml(path)), str(path), KEPT_FORMAT)
    if not kept.case.turns:
        raise BadlineError(f"{path}: the case has no turns. Restore the file from version control.")
    for doubt in decimal_commas(kept.case):
        raise BadlineError(f"{path}: {doubt}")
    return kept


def decimal_commas(case: Case) -> Iterator[str]:
    for expect in case.expectations:
        for values in (expect.slots, *(tool.arguments for tool in expect.tool_calls)):
            for name, value in values.items():
                if re.fullmatch(r"\d+,\d\d?", value):
                    yield f'{name} is "{value}". {NO_COMMAS}'


def with_texts_as_kept(value: Any) -> Any:
    """A text that is sent as typed may have the very spaces and quotes that reading YAML tidies."""
    if isinstance(value, dict):
        return {key: untidied(item) if key == "text" else with_texts_as_kept(item) for key, item in value.items()}
    return list(map(with_texts_as_kept, value)) if isinstance(value, list) else value


def write_kept(path: Path, kept: KeptClip) -> None:
    content = yaml.safe_dump(
        kept.model_dump(mode="json", exclude_defaults=True), sort_keys=False, allow_unicode=True, width=120
    )
    write_atomically(path, (HEADER + content).encode())
