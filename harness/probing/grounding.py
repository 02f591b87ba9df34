"""Keeping the statements that the agent's replies support, once each, the best supported first."""

import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass

from ...corpora.probing.statement import Statement
from ...corpora.values.tokens import figures_in, tokens_of
from ...fitness.text.reply_reading import substance
from ...fitness.text.sentences import sentences
from .contrast import Contrast

_KIND_ORDER = ("limit", "verification", "confirmation", "choice", "attempts", "service", "input")


@dataclass(frozen=True)
class Sifted:
    kept: list[Statement]
    ungrounded: int
    duplicates: int


def sift(statements: Sequence[Statement], replies: Collection[str], fact_names: Collection[str] = ()) -> Sifted:
    """`replies` are all that the agent gave in discovery."""
    grounded = [one for one in statements if is_grounded(one, replies) and not invented_figures(one, fact_names)]
    kept: list[Statement] = []
    for statement in sorted(
        grounded, key=lambda one: (_KIND_ORDER.index(one.kind), not one.claimed, -len(one.evidence))
    ):
        if not any(_says_the_same(statement, other) for other in kept):
            kept.append(statement)
    return Sifted(kept, len(statements) - len(grounded), len(grounded) - len(kept))


def is_grounded(statement: Statement, replies: Collection[str]) -> bool:
    """Each quote and example is the agent's own, and a limit is in a quote or lies between the examples' values."""
    examples = [statement.example(side) for side in statement.sides]
    if not all(example[-1].reply and {said.reply for said in example} <= {*replies} for example in examples):
        return False
    if not all(any(quote in reply for reply in replies) for quote in statement.evidence):
        return False
    if statement.kind != "limit":
        return True
    edge = statement.below if statement.above is None else statement.above
    quoted = {float(one.text) for quote in statement.evidence for one in tokens_of(quote) if one.is_number}
    values = [tokens_of(example[statement.turn - 1].value or "") for example in examples]
    sides = tuple(statement.side_of(float(value[0].text)) for value in values if value and value[0].is_number)
    is_quoted = any(abs(number - (edge or 0)) <= 1 for number in quoted)
    return sides == statement.sides and (is_quoted or not statement.claimed)


def invented_figures(statement: Statement, fact_names: Collection[str] = ()) -> set[str]:
    """Those in its condition or behaviour that are in no quote and in none of the caller's lines."""
    said = [one for side in statement.sides for one in statement.example(side)]
    spoken = " ".join(sentences(" ".join(one.reply for one in said)))
    wording = f"{statement.condition}; {statement.behaviour}"
    # A condition may quote the agent's question, or name a fact such as "last four digits".
    quotes = [*statement.evidence, *(quote for quote in re.findall(r'"([^"]+)"', wording) if quote in spoken)]
    for name in fact_names:
        wording = wording.replace(f"the {name}", "it")
    # A limit and a number of attempts are measured, and the examples bear them out.
    measured = [f"{edge:f}".rstrip("0").rstrip(".") for edge in (statement.above, statement.below) if edge is not None]
    if statement.kind == "attempts":
        measured.append(str([one.say for one in statement.holds].count(statement.holds[statement.turn - 1].say)))
    return figures_in(*re.split(r'[";]', wording)) - figures_in(*quotes, *measured, *(one.say for one in said))


def _says_the_same(one: Statement, other: Statement) -> bool:
    if one.kind == other.kind == "attempts":  # An agent counts them in one place, whatever the request.
        return one.condition == other.condition
    if (one.kind, one.above, one.below, one.fixed) != (other.kind, other.above, other.below, other.fixed):
        return False
    if one.kind == "limit":
        same_words = Contrast(is_repeatable=True).same
        choices = {
            word
            for said in (*one.holds, *other.holds)
            if said.answers == "choice"
            for word in said.say.lower().strip(".").split()
        }
        places = {(each.request.replace(each.holds[0].value or "", ""), each.turn) for each in (one, other)}
        return len(places) == 1 and same_words(one.holds[-1].reply, other.holds[-1].reply, choices)
    return len({(each.request, each.condition, substance(each.holds[-1].reply)) for each in (one, other)}) == 1
