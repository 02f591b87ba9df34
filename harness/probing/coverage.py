"""What the agent brought up and no test covers."""

from collections.abc import Sequence
from itertools import pairwise

from ...corpora.probing.scale import Scale
from ...corpora.probing.statement import Statement
from .calls import Call
from .mentions import Mention, own_mentions


def unexplained_limits(calls: Sequence[Call], statements: Sequence[Statement]) -> list[str]:
    """One sentence for each figure that sounds like a limit, and is no statement's."""
    limits = [one for one in statements if one.kind == "limit"]
    read_backs = {one.reply for call in calls for one, said in pairwise(call.lines) if said.answers == "confirmation"}
    found: dict[tuple[str, str], str] = {}
    for one in dict.fromkeys(one for call in calls for one in own_mentions(call)):
        # "From Monday 8 March" in a read-back is the caller's own "Monday".
        is_echo = one.is_last_below is None and any(one.sentence in reply for reply in read_backs)
        if one.sounds_like_a_limit and not is_echo and not any(_is_its_limit(one, statement) for statement in limits):
            found.setdefault((one.value.canonical, one.unit), f'{one.value.written} in "{one.sentence}"')
    return list(found.values())


def _is_its_limit(mention: Mention, statement: Statement) -> bool:
    scale, edge = Scale.of(statement.holds[statement.turn - 1]), statement.above or statement.below or 0
    if scale and scale.kind == "date" and mention.unit in ("day", "week", "month"):  # As in "up to 60 days ahead".
        return mention.sentence in statement.holds[-1].reply
    return bool(scale and scale.kind == mention.scale.kind and abs(scale.place(edge) - mention.place(scale)) <= 1)
