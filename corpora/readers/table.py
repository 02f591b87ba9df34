"""Find the header in a grid of cells, and name the cells below it."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, pairwise, tee
from pathlib import Path

from ...audio.support.errors import BadlineError
from .caller import gives_facts
from .entry import Entry, Place, Problems, quoted
from .limits import MAX_COLUMNS
from .names import (
    CALLER_NAMES,
    COLUMN_NAMES,
    FACT_PREFIX,
    LINE_NAMES,
    SLOT_PREFIX,
    SPEAKER_NAMES,
    names_or_tags,
    near_miss,
    standard_name,
)
from .slips import is_cut_inside_curly_quotes, tidied, without_curly_quotes

Row = tuple[int, list[str]]
"""A row's number, as a spreadsheet shows it, and its cells. Blank rows are left out."""

HEADER_SEARCH_ROWS = 20

# The two ways of making a spreadsheet keep leading zeros, which both survive into exports.
_PROTECTED_DIGITS = re.compile(r"""="([^"]*)"|'(\d[\d.,-]*)""")


def find_header(rows: Sequence[Row]) -> int | None:
    """The index of the first row that names a text, audio, keys or silence column."""
    headers = [
        index for index, (_, cells) in enumerate(rows) if any(standard_name(cell) in LINE_NAMES for cell in cells)
    ]
    if not headers or sum(bool(cell.strip()) for cell in rows[headers[0]][1]) > 1:
        return headers[0] if headers else None
    # A lone "Transcript" is a title only above an unmistakable header, which "Say, what's my balance?" is not.
    return next((index for index in headers if known_columns(rows[index][1]) > 1), headers[0])


def known_columns(headings: Sequence[str]) -> int:
    return sum(
        name in COLUMN_NAMES or name.startswith((SLOT_PREFIX, FACT_PREFIX)) for name in map(standard_name, headings)
    )


def no_header_error(path: Path, rows: Sequence[Row]) -> BadlineError:
    if not rows:
        return BadlineError(f'{path}: there are no cases. Add a header row with "text", and a row for each prompt.')
    number, cells = rows[0]
    return BadlineError(
        f"{path}, row {number}: no text, audio or keys column in {quoted(', '.join(cells))} or the rows below it. "
        'Name the column of prompts "text", or save plain lines as .txt.'
    )


def table_entries(source: str, header: Row, rows: Iterable[Row], problems: Problems) -> Iterator[Entry]:
    header_number, headings = header
    rows, ahead = tee(rows)
    sample = chain([header], ahead if "facts" in map(standard_name, headings) else ())
    has_callers = any(gives_facts(zip(headings, cells, strict=False)) for _, cells in sample)
    known = (*COLUMN_NAMES, *CALLER_NAMES) if has_callers else COLUMN_NAMES
    columns = _columns(headings, known, Place(source, "row", header_number), problems)
    named = [index for index, heading in enumerate(headings) if heading.strip()]
    # Left of the first heading stand row numbers, such as the index that pandas writes.
    accounted_for = {*range(named[0]), *named}
    for number, cells in rows:
        if cells == headings:  # Left over from joining two files.
            continue
        place = Place(source, "row", number)
        if stray := next((cell for index, cell in enumerate(cells) if index not in accounted_for and cell.strip()), ""):
            problems.add(
                place,
                f"{quoted(stray.strip())} is under no heading. "
                "Name its column, or put straight double quotes around a text that holds the separator.",
            )
        elif cut := _cut_cell(cells):
            problems.add(place, f'curly quotes do not hold {quoted(cut)} to the rest. Use straight ones (").')
        values = {name: _unprotected(cells[index]) if index < len(cells) else "" for index, name in columns.items()}
        yield Entry(values, "a row", place, problems)


def _columns(headings: list[str], known: tuple[str, ...], place: Place, problems: Problems) -> dict[int, str]:
    written = {index: heading.strip() for index, heading in enumerate(headings) if heading.strip()}
    if len(written) > MAX_COLUMNS:
        raise BadlineError(f"{place}: there are {len(written):,} columns. Delete some: the limit is {MAX_COLUMNS}.")
    first_index: dict[str, int] = {}
    for (index, heading), name in zip(written.items(), names_or_tags([*written.values()], known), strict=True):
        if problem := near_miss(heading, known):
            problems.add(place, problem)
        elif first_index.setdefault(name, index) != index:
            other = written[first_index[name]]
            problems.add(place, f"the columns {quoted(other)} and {quoted(heading)} mean the same. Rename one.")
    speakers = {index: name for index in written if (name := standard_name(written[index])) in SPEAKER_NAMES}
    return {index: speakers.get(index, name) for name, index in first_index.items()}


def _cut_cell(cells: list[str]) -> str | None:
    pairs = ((cell.strip(), following) for cell, following in pairwise(cells[:MAX_COLUMNS]))
    return next((cell for cell, following in pairs if is_cut_inside_curly_quotes(cell, following)), None)


def _unprotected(cell: str) -> str:
    protected = _PROTECTED_DIGITS.fullmatch(cell.strip())
    return protected[1] or protected[2] or "" if protected else tidied(without_curly_quotes(cell.strip()), cell)
