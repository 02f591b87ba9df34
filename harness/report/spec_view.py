"""What the page of a spec job has in place of pass rates by SNR."""

from collections.abc import Sequence

from ...fitness.statistics import Share
from ..records.result_rows import group_by
from ..records.results import Result
from ..records.run_folder import Run
from ..records.spec import ClauseCoverage, SpecRecord
from . import spec_wording as words
from .calls import Json

TAG_FILTERS = {"split": "Split", "kind": "Kind", "request": "Request", "clause": "Clause", "policies": "Policy"}
"""Each gets a filter of its own, so that a link can ask for a clause and a request at once."""
KIND_WORDS = {
    "MFT": "the plain case of each clause",
    "INV": "other words, the same outcome",
    "DIR": "one condition changed, another outcome",
}


def spec_overview(run: Run, spec: SpecRecord) -> Json:
    """For spec.html."""
    calls = [result for result in run.results if not result.control]
    own = [result for result in calls if result.tags.get("split") != "earlier"]
    by_kind = group_by((result.tags.get("kind"), result) for result in own)
    requests: dict[str | None, list[Json]] = {}
    for clause in sorted(spec.coverage, key=lambda clause: clause.request is None):  # The policies go last, under None.
        requests.setdefault(clause.request, []).append({"clause": clause, "filter": _filter_for(clause, own)})
    return {
        "summary": run.summary,
        "spec": spec,
        "words": words,
        "figures": words.figures_by_metric(spec),
        "kinds": [(kind, meaning, *_shares(by_kind[kind])) for kind, meaning in KIND_WORDS.items() if kind in by_kind],
        "requests": requests,
        "cases": {result.case for result in calls},
    }


def _shares(results: Sequence[Result]) -> list[Share]:
    """On text, and in noise. As in the record, a call that could not be judged stays in the total."""
    return [Share.of(one.outcome == "pass" for one in results if bool(one.recipe) == noisy) for noisy in (False, True)]


def _filter_for(clause: ClauseCoverage, results: Sequence[Result]) -> dict[str, str] | None:
    """Opens the clause's failures, or all its calls if none failed. None if it has no calls."""
    if clause.request is None:
        # A policy is covered by every test that checks it, whichever clause the test was written for.
        tags = {"policies": clause.clause}
        calls = [result for result in results if clause.clause in result.tags.get("policies", "").split(", ")]
    else:
        tags = {"clause": clause.clause, "request": clause.request}
        calls = [result for result in results if tags.items() <= result.tags.items()]
    return tags | {"outcome": "" if any(result.failed for result in calls) else "all"} if calls else None
