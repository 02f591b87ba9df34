"""A generated suite: noisy clips and their manifest."""

import csv
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from ..audio.recipe import Recipe
from ..audio.support.cache import write_atomically
from .clips import ClipRecord
from .lazy import Packed
from .stored import read_json_lines, write_json_lines

MANIFEST_FILE = "manifest.jsonl"
MANIFEST_CSV_FILE = "manifest.csv"
UNFINISHED_FILE = "manifest.unfinished.jsonl"
"""The entries so far. It is apart from the manifest, so that half a folder is never taken for the whole."""
MANIFEST_FORMAT = 1
COLUMNS = ("id", "case", "audio_filepath", "duration", "text", "scene", "measured_snr_db", "stoi", "sha256", "version")
FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")


class ManifestEntry(ClipRecord):
    """One case under one recipe. Its own audio fields are those of its first spoken line."""

    version: int = MANIFEST_FORMAT
    id: str
    case: str
    text: str
    recipe: Recipe
    scene: str | None = None
    clips: dict[str, ClipRecord]
    """Every spoken line, by its name in `Case.possible_lines`."""


def read_manifest(folder: Path) -> Sequence[ManifestEntry]:
    return Packed(ManifestEntry, read_json_lines(ManifestEntry, folder / MANIFEST_FILE, MANIFEST_FORMAT))


def write_manifest(folder: Path, entries: Sequence[ManifestEntry]) -> None:
    write_atomically(folder / MANIFEST_CSV_FILE, _csv_lines(entries))
    write_json_lines(folder / MANIFEST_FILE, entries)


def _csv_lines(entries: Iterable[ManifestEntry]) -> Iterator[bytes]:
    writer = None
    for row in map(_flat_row, entries):
        if writer is None:
            writer = csv.DictWriter(_Encoder(), list(row))
            yield writer.writeheader()
        yield writer.writerow(row)


class _Encoder:
    """A CSV writer returns what its file's `write` does."""

    def write(self, line: str) -> bytes:
        return line.encode()


def _flat_row(entry: ManifestEntry) -> dict[str, object]:
    row = {column: getattr(entry, column) for column in COLUMNS}
    row["recipe"] = entry.recipe.model_dump_json()
    row |= {f"recipe.{field}": value for field, value in entry.recipe}
    row |= {f"stems.{stem}": path for stem, path in (entry.stems or {}).items()}
    # A spreadsheet would run text such as "=1+1" as a formula.
    return {
        key: f"'{cell}" if isinstance(cell, str) and cell.startswith(FORMULA_STARTS) else cell
        for key, cell in row.items()
    }
