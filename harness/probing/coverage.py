"""What the agent brought up and no test covers."""

from collections.abc import Sequence

from ...corpora.probing.scale import Scale
from ...corpora.probing.statement import Statement
from .calls import Call
from .mentions import Mention, mentions


def unexplained_limits(calls: Sequence[Call], statements: Sequence[Statement]) -> list[str]:
    """One sentence for each figure that sounds like a limit, and is no statement's."""
    limits = [one for one in statements if one.kind == "limit"]
    found: dict[tuple[str, str], str] = {}
    for reply in dict.fromkeys(said.reply for call in calls for said in call.lines):
        for one in mentions(reply):
            if one.sounds_like_a_limit and not any(_is_its_limit(one, statement) for statement in limits):
                found.setdefault((one.value.canonical, one.unit), f'{one.value.written} in "{one.sentence}"')
    return list(found.values())


def _is_its_limit(mention: Mention, statement: Statement) -> bool:
    scale, edge = Scale.of(statement.holds[statement.turn - 1]), statement.above or statement.below or 0
    return bool(scale and scale.kind == mention.scale.kind and abs(scale.place(edge) - mention.place(scale)) <= 1)
