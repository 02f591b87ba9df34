"""A run's criteria in words, the same in the terminal and in Markdown."""

from collections import Counter

from ...fitness.criteria import CriterionVerdict
from ..records.run_folder import Run
from .wording import counted

CRITERIA_TITLE = "Criteria, by the language model"
CRITERIA_SHOWN = 10


def criteria_rows(run: Run) -> list[tuple[str, str]]:
    """For each criterion and verdict, the number of calls and the first one's grounds. The worst come first."""
    counts, firsts = Counter[tuple[str, bool | None]](), dict[tuple[str, bool | None], CriterionVerdict]()
    results = run.results if any(case.has_criteria for case in run.cases.values()) else ()
    for verdict in (verdict for result in results if not result.control for verdict in result.criteria):
        counts[key := (verdict.criterion, verdict.met)] += 1
        firsts.setdefault(key, verdict)
    ordered = sorted(firsts, key=lambda key: (False, None, True).index(key[1]))
    return [(counted(counts[key], "call"), firsts[key].describe()) for key in ordered]
