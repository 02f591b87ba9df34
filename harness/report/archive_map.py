"""A search's archive as rows of cases and columns of SNR bands, as the data that archive.js draws."""

from collections.abc import Mapping, Sequence

from ...corpora.case import Case
from ...fitness.search.archive import BAND_FLOORS_DB, BANDS
from ...fitness.transcript import FAILURES
from ..records.result_rows import group_by
from ..records.search import ArchiveCell, Breaking, SearchRecord
from .calls import Json
from .wording import counted

COLUMNS = BANDS[::-1]
"""The loudest noise first, as in the plots of a run."""


def archive_map(search: SearchRecord, cases: Mapping[str, Case]) -> Json:
    """The case with the worst outcome comes first, then the one that has it in the mildest band."""
    by_case = group_by((cell.case, cell) for cell in sorted(search.archive, key=_worst_first))
    breaking = {estimate.case: estimate for estimate in search.breaking}
    rows = [
        {
            "case": case,
            "text": cases[case].turns[0].text,
            "cells": [_describe_cell([cell for cell in cells if cell.band == band]) for band in COLUMNS],
            "breaking": _breaking_in_words(breaking.get(case)),
        }
        for case, cells in by_case.items()
    ]
    return {"bands": [_band_in_words(band) for band in COLUMNS], "rows": rows}


def _worst_first(cell: ArchiveCell) -> tuple[int, int, str]:
    severity = FAILURES.index(cell.outcome) if cell.outcome in FAILURES else len(FAILURES)
    return severity, BANDS.index(cell.band), cell.case


def _describe_cell(worst_first: Sequence[ArchiveCell]) -> Json | None:
    if not worst_first:
        return None
    shown = worst_first[0].model_dump(include={"outcome", "calls", "fitness", "result"})
    return shown | {"of": sum(cell.calls for cell in worst_first)}


def _band_in_words(band: str) -> str:
    if band == "clean":
        return "No noise"
    ceiling = min((floor for floor in BAND_FLOORS_DB if floor > int(band)), default=None)
    return f"{band}+ dB" if ceiling is None else f"{band}\N{EN DASH}{ceiling} dB"


def _breaking_in_words(estimate: Breaking | None) -> tuple[str, str]:
    """The estimate, and what it rests on."""
    if estimate is None:
        return "Unknown", "no fair call in noise"
    low, high = estimate.lowest_tried_db, estimate.highest_tried_db
    tried = f"{low:g}" if low == high else f"{low:g}\N{EN DASH}{high:g}"
    basis = f"{estimate.failures} of {counted(estimate.calls, 'call')} failed, at {tried} dB"
    if estimate.fails_without_noise:
        return "Fails without noise", basis
    if estimate.snr_db is None:
        return "Never passed" if estimate.failures == estimate.calls else "Not reached", basis
    # Nothing milder was tried, so the case may break sooner.
    return f"{estimate.snr_db:g} dB{' or more' if estimate.snr_db == high else ''}", basis
