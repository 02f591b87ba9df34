"""The model as judge: a second opinion on the tests that the rules do not pass."""

from pydantic import BaseModel

from ....corpora.values.tokens import figures_in
from ....fitness.text.values import contains_phrase
from ...llm.asking import Asker, quoted_from, transcript
from ...records.probe import Verdict
from ...records.results import Result
from ..selection import Chosen

TURNS_SHOWN = 4

_TASK = (
    "Judge the agent's last reply. Quote its exact words, then give the verdict: pass if it does what is expected, "
    "in any words; fail if it does something else; inconclusive if it did not understand the caller."
)


class _Opinion(BaseModel):
    quote: str
    verdict: Verdict


def review(asker: Asker, chosen: Chosen, result: Result, verdict: Verdict, evidence: str) -> tuple[Verdict, str]:
    """Takes the rules' verdict and evidence, and returns them unless the model gives a grounded opinion."""
    if verdict == "pass" or result.outcome in ("crash", "silent"):
        return verdict, evidence
    expect, reply = chosen.case.expect, result.turns[-1].reply or ""
    replies = " ".join(turn.reply or "" for turn in result.turns)
    # A figure is wrong if it is neither expected nor the caller's, or if one that is checked is missing.
    strange = figures_in(reply) - figures_in(*expect.reply_like, *(turn.text for turn in result.turns))
    has_wrong_figure = strange or not all(contains_phrase(replies, one) for one in expect.reply_contains)
    if verdict == "fail" and has_wrong_figure:
        return verdict, evidence

    def accept(opinion: _Opinion) -> tuple[Verdict, str] | None:
        quote = quoted_from(reply, opinion.quote)
        if not quote or (has_wrong_figure and opinion.verdict == "pass"):
            return None
        judged = f'A language model judged this {opinion.verdict}, quoting "{quote}".'
        return opinion.verdict, f"{judged} The rules said {verdict}: {evidence}"

    call = transcript((turn.text, turn.reply or "") for turn in result.turns[-TURNS_SHOWN:])
    expected = (
        f'it does not go on to "{" ".join(expect.reply_unlike[:1])}"'
        if expect.ending == "not accepted"
        else f'a reply like "{" ".join(expect.reply_like[:1])}"'
    )
    return asker.ask("judge", _TASK, f"{call}\nExpected: {expected}", _Opinion, accept) or (verdict, evidence)
