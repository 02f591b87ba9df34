"""Weaknesses as Markdown."""

from collections.abc import Sequence

from ...fitness.weaknesses.weakness import Weakness
from .markup import FAILURES_SHOWN, and_more, literal
from .weakness_wording import OURS_MEANING, OURS_TITLE, advice_in_brief, evidence, theirs_and_ours

IN_THE_SENTENCE = ("Voices", "Heard as")


def weakness_sections(weaknesses: Sequence[Weakness]) -> list[str]:
    theirs, ours = theirs_and_ours(weaknesses)
    sections = {"### Weaknesses": theirs, f"### {OURS_TITLE}\n\n{OURS_MEANING}": ours}
    return [
        f"{head}\n\n" + "\n".join(map(_item, own[:FAILURES_SHOWN])) + and_more(len(own))
        for head, own in sections.items()
        if own
    ]


def _item(weakness: Weakness) -> str:
    """The command that reproduces it names folders of one machine, so only its test is given."""
    known = (f"{label}: {text}." for label, text in evidence(weakness, literal).items() if label not in IN_THE_SENTENCE)
    test = [f"Test: {literal(weakness.file)}"] if weakness.file else []
    details = [" ".join(known), *advice_in_brief(weakness.advice, literal), *test]
    return "\n".join([f"- {literal(weakness.sentence)}", *(f"  - {line}" for line in details)])
