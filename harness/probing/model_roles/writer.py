"""The model as writer: it follows the instructions that have only words."""

from dataclasses import replace

from pydantic import BaseModel

from ....corpora.probing.instructions import Instruction
from ....corpora.probing.statement import Said, Side, Statement
from ....corpora.probing.transform import Draft, Inapplicable, line_to_change, transformed
from ....corpora.values.tokens import figures_in
from ....fitness.text.values import contains_phrase, normalise
from ...llm.asking import Asker
from ...llm.embeddings import similarity

MOST_ADDED_WORDS = 30
SAME_REQUEST = 0.5

_TASK = (
    "Rewrite a phone caller's line as the instruction says, in one or two short sentences. Add no number. "
    "If the instruction cannot apply to this line, set applicable to false."
)


class _Rewriting(BaseModel):
    line: str
    applicable: bool


def rewritten(asker: Asker, statement: Statement, side: Side, instruction: Instruction) -> Draft:
    """Raises Inapplicable for a line that cannot be used too, so that another instruction is chosen."""
    draft = transformed(statement, side, instruction)
    if not instruction.needs_a_writer:
        return draft
    at = line_to_change(statement, side, instruction)
    said = draft.lines[at]
    if draft.is_blocked and at == 0:
        raise Inapplicable  # The request itself would be lost.
    asked = f"The agent said: {draft.lines[at - 1].reply}\n" if at else ""
    rule = f'\n{"Do not say" if draft.is_blocked else "Keep"} "{said.value}".' if said.value else ""

    def accept(answer: _Rewriting) -> str | None:
        line = " ".join(answer.line.split())
        return "" if not answer.applicable else line if _is_faithful(line, said, draft.is_blocked) else None

    question = f"{asked}Line: {said.say}\nInstruction: {instruction.text}{rule}"
    if not (line := asker.ask("writer", _TASK, question, _Rewriting, accept)):
        raise Inapplicable
    return replace(
        draft,
        lines=(*draft.lines[:at], said.model_copy(update={"say": line, "verbatim": True}), *draft.lines[at + 1 :]),
    )


def _is_faithful(line: str, said: Said, withholds: bool) -> bool:
    """Whether the test's expectation still holds with this line in the place of the example's."""
    words, before = normalise(line), normalise(said.say)
    if not words or words == before or len(words) > len(before) + MOST_ADDED_WORDS:
        return False
    if figures_in(line) - figures_in(said.say):
        return False
    if withholds:
        return not (said.value and contains_phrase(line, said.value))
    if figures_in(said.say) - figures_in(line) or (said.value and not contains_phrase(line, said.value)):
        return False
    is_an_answer = said.value and len(normalise(said.value)) == len(before)
    return bool(is_an_answer) or similarity(line, [said.say])[0] >= SAME_REQUEST
