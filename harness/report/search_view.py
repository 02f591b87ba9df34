"""What the page of a search has in place of pass rates."""

from collections.abc import Mapping

from ..records.results import Result
from ..records.run_folder import Run
from ..records.search import Fault, SearchRecord
from .archive_map import archive_map
from .calls import Json
from .discovery import discovery_of
from .search_wording import faults_in_words, spending_in_words
from .weakness_view import example_places
from .wording import CAUSE_WORDS


def in_fault_order(run: Run, search: SearchRecord) -> list[Result]:
    """Each fault's calls, led by the one that its sentence describes, and then the calls that show no fault."""
    places = {(fault.case, fault.outcome, fault.fault): place for place, fault in enumerate(search.faults)}
    leading = {fault.result for fault in search.faults}
    # Shrinking can end on plain speech, which a control has already played.
    named = leading | example_places(search.weaknesses).keys()
    shown = (result for result in run.results if not result.control or result.id in named)
    return sorted(
        shown,
        key=lambda one: (places.get((one.case, one.outcome, one.fault), len(places)), one.id not in leading, one.rank),
    )


def search_overview(run: Run, search: SearchRecord) -> Json:
    """For search.html."""
    headline, _, asides = faults_in_words(search).partition(". ")
    return {
        "summary": run.summary,
        "search": search,
        "headline": f"{headline.rstrip('.')}.",
        "asides": asides,
        "spending": spending_in_words(search),
        "discovery": discovery_of(search),
        "confirmed": sum(bool(fault.repeats) and not fault.is_safe for fault in search.faults),
    }


def search_data(run: Run, search: SearchRecord) -> Json:
    """For the scripts."""
    lead = _lead(search, {result.id: result for result in run.results})
    title = "The mildest confirmed fault" if lead and lead.repeats else "The mildest fault, not yet confirmed"
    return {
        "faults": [_describe_fault(fault) for fault in search.faults],
        "lead": lead and {"result": lead.result, "title": "A safe failure" if lead.is_safe else title},
        "archive": archive_map(search, run.cases),
    }


def _lead(search: SearchRecord, results: Mapping[str, Result]) -> Fault | None:
    """The mildest confirmed fault, or failing that the mildest unchecked one, or a safe failure."""

    def preference(fault: Fault) -> tuple[bool, bool, float, int]:
        _, _, harshness, effects, _ = results[fault.result].rank
        return fault.is_safe, not fault.repeats, harshness, effects

    standing = (fault for fault in search.faults if fault.repeats is not False and fault.result in results)
    return min(standing, key=preference, default=None)


def _describe_fault(fault: Fault) -> Json:
    """Each check is a name, whether it held (None if it was not made), and its answer in words."""

    def check(name: str, held: bool | None, where: str | None = None) -> tuple[str, bool | None, str]:
        answer = "not checked" if held is None else "yes" if held else "no"
        return name, held, f"{answer} ({where})" if where and held is not None else answer

    cause, meaning = CAUSE_WORDS[fault.cause]
    return fault.model_dump(include={"case", "outcome", "fault", "sentence", "result", "shrunk"}) | {
        "cause": f"{cause.lower()} ({meaning})",
        "checks": [
            check("Repeats", fault.repeats),
            check("In a second voice", fault.holds_in_second_voice, fault.second_voice),
            check("At Whisper's full window", fault.holds_at_full_window),
            check("Shrunk", fault.shrunk),
        ],
    }
