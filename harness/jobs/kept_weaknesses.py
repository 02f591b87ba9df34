"""Choosing a search's weaknesses, and copying each into a kept folder with the user's files that it plays."""

from collections.abc import Iterator, Sequence
from itertools import chain, count
from pathlib import Path

from ...audio.sound import AUDIO_SUFFIXES
from ...audio.support.cache import digest, write_atomically
from ...audio.support.errors import BadlineError, suggest
from ...audio.support.fingerprints import content_fingerprint
from ...corpora.clips import path_inside
from ...corpora.stored import RECORDINGS_FOLDER
from ...corpora.weakness_file import read_weakness, weakness_files, weakness_yaml
from ...corpora.weakness_test import WEAKNESS_SUFFIX, WeaknessTest
from ...fitness.weaknesses.weakness import Weakness
from ..records.run_folder import Run
from ..records.safe_text import one_line

ALL, NONE = "all", "none"


def choose_weaknesses(run: Run, asked: Sequence[str], is_filtered: bool) -> tuple[list[WeaknessTest], dict[str, str]]:
    """Their tests, and by id the reason for each that is left out. Filters are about clips, and so choose none."""
    found = run.search.weaknesses if run.search else []
    named = {one.id for value in asked if value not in (ALL, NONE) for one in _named(value, found, run)}
    chosen, skipped = [], {}
    for weakness in found:
        if weakness.id not in named and ALL not in asked and (asked or is_filtered):
            skipped[weakness.id] = "not named by --weakness"
        elif weakness.id not in named and weakness.possibly_ours:
            skipped[weakness.id] = "it showed in one voice alone, and may be ours: name it with --weakness"
        else:
            try:
                chosen.append(_test_of(weakness, run))
            except BadlineError as error:  # The clips need none of these files, and are still kept.
                if asked:
                    raise
                skipped[weakness.id] = str(error)
    return chosen, skipped


def _named(value: str, found: Sequence[Weakness], run: Run) -> list[Weakness]:
    if named := [one for one in found if value.casefold() in (one.id, one.subject.casefold())]:
        return named
    known = [name for one in found for name in (one.subject, one.id)]
    remedy = one_line(suggest(value, known)) if known else "It has none: `badline evolve` finds them."
    raise BadlineError(f'--weakness: "{value}" is no weakness of {run.folder}. {remedy}')


def _test_of(weakness: Weakness, run: Run) -> WeaknessTest:
    if not (weakness.file and (path := path_inside(run.folder, weakness.file)).is_file()):
        raise BadlineError(f"{run.folder}: the file of the weakness {weakness.id} is missing. Restore it.")
    test = read_weakness(path)
    for name in (name for name in test.users_files if not Path(name).exists()):
        raise BadlineError(f"{path}: there is nothing at {name}. Restore it, or correct its path there.")
    return test


class KeptWeaknesses:
    """Those of a kept folder."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self.tests = {path: read_weakness(path) for path in weakness_files(folder)}

    def holding(self, test: WeaknessTest) -> Path | None:
        """The file that plays all its cases for its subject, whatever the seed or the user's edits."""
        return next((path for path, kept in self.tests.items() if _played(test) <= _played(kept)), None)

    def add(self, test: WeaknessTest) -> Path:
        """The YAML file comes last, so a weakness is whole or absent even if the process is killed."""
        taken = {kept.id for kept in self.tests.values()}
        ids = chain([test.id], (f"{test.id}-{number}" for number in count(2)))
        name = next(name for name in ids if name not in taken and not self._path(name).exists())
        copies = {source: str(self._copy(Path(source))) for source in test.users_files}
        self._folder.mkdir(parents=True, exist_ok=True)
        kept = test.relocated(copies.__getitem__).model_copy(update={"id": name})
        write_atomically(path := self._path(name), weakness_yaml(kept, self._folder).encode())
        self.tests[path] = kept
        return path

    def restore(self, path: Path, test: WeaknessTest) -> Iterator[Path]:
        """Copies again each file of `test` that the one kept at `path` has lost."""
        lost = {Path(name).resolve() for name in self.tests[path].users_files if not Path(name).exists()}
        for source in map(Path, test.users_files if lost else ()):
            if (self._folder_for(source) / source.name).resolve() in lost:
                yield self._copy(source)

    def _path(self, name: str) -> Path:
        return self._folder / f"{name}{WEAKNESS_SUFFIX}"

    def _folder_for(self, source: Path) -> Path:
        contents = [content_fingerprint(file) for file in _files_of(source)]
        return self._folder / RECORDINGS_FOLDER / (contents[0] if len(contents) == 1 else digest(contents))[:16]

    def _copy(self, source: Path) -> Path:
        source = source.resolve() if source.name in ("", "..") else source
        folder = self._folder_for(source)
        for file in _files_of(source):
            if not (copy := folder / file.relative_to(source.parent)).exists():
                copy.parent.mkdir(parents=True, exist_ok=True)
                write_atomically(copy, file.read_bytes())
        return folder / source.name


def _played(test: WeaknessTest) -> set[tuple[str, str, str, str]]:
    return {(test.kind, test.subject, case.id, case.text) for case in test.cases}


def _files_of(source: Path) -> list[Path]:
    """All the audio of a folder, since new callers draw from it, and the settings that go with a Piper voice."""
    if source.is_dir():
        return sorted(one for one in source.rglob("[!.]*") if one.suffix.lower() in AUDIO_SUFFIXES and one.is_file())
    return [source, *filter(Path.is_file, [Path(f"{source}.json")] if source.suffix == ".onnx" else [])]
