"""Files that many calls share. Each worker is sent them once, when it first needs them."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path

from ...audio.support.cache import digest, write_atomically
from ...audio.support.errors import BadlineError
from ...corpora.clips import path_inside

CHUNK_BYTES = 16_000_000
"""Each one passes through the scheduler's memory."""


@dataclass(frozen=True)
class SharedFiles:
    """Something that the user named, which is one file or several that must lie together."""

    name: str
    """As the user gave it, and as results and messages show it."""
    main: str
    """The file that the name stands for on a worker."""
    files: Mapping[str, str]
    """Where each is on the user's machine, by its relative path on a worker."""

    @property
    def key(self) -> str:
        return digest(self.main, dict(self.files))[:16]

    def chunks(self) -> Iterator[tuple[str, int, bytes]]:
        """The relative path, offset and content of each piece. An empty file has one."""
        for relative, source in self.files.items():
            try:
                with Path(source).open("rb") as file:
                    yield relative, 0, file.read(CHUNK_BYTES)
                    while content := file.read(CHUNK_BYTES):
                        yield relative, file.tell() - len(content), content
            except OSError as error:
                raise unreadable(source, error) from error


def shared_files_of(name: str, main: Path, *beside: Path) -> SharedFiles:
    """A file that is missing here is missing on the worker too, which then says so as a local job would."""
    files = {path.name: str(path.absolute()) for path in (main, *beside) if path.is_file()}
    return SharedFiles(name, main.name or "missing", files)


def write_files(folder: Path, files: Mapping[str, bytes]) -> None:
    for relative, content in files.items():
        path = path_inside(folder, relative)
        path.parent.mkdir(parents=True, exist_ok=True)
        write_atomically(path, content)


def unreadable(path: str, error: OSError) -> BadlineError:
    return BadlineError(f"{path}: this cannot be sent to the cluster ({error.strerror}). Check that it can be read.")


def as_named(text: str, names: Mapping[str, str]) -> str:
    """With the user's name in place of each path on the worker."""
    for path in sorted(names, key=len, reverse=True):
        text = text.replace(path, names[path])
    return text
