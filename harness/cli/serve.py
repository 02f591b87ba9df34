"""`serve`."""

from contextlib import suppress
from typing import TYPE_CHECKING, Annotated, Any

import typer

from ...audio.defaults import SERVED_VOICE
from ...corpora.option import LINE
from . import flags
from .terminal import print_warnings, say

if TYPE_CHECKING:
    from ..serving.served_call import ServedTurn


def serve(
    agent: Annotated[
        str, typer.Argument(metavar="A", help="demo-bank, demo-menu, bot.py:reply, http://... or chat+http://...")
    ],
    voice: Annotated[str, flags.option(f"The agent's. Default: {SERVED_VOICE}.", "NAME", LINE)] = SERVED_VOICE,
    **options: Any,
) -> None:
    """Put a text agent on a local Twilio-style line, behind turn detection, a recogniser and a voice."""
    from ..serving import server

    with suppress(KeyboardInterrupt), server.serve(agent, voice=voice, on_turn=_print_turn, **options) as line:
        print_warnings(line.warnings)
        say(f"{line.name} is on the line (Ctrl-C to stop). Call it from another terminal:")
        say((f"  badline run bundled:demo --agent {line.address}", "bold"))
        line.serve_forever()


def _print_turn(turn: "ServedTurn") -> None:
    from ..records.safe_text import one_line

    parts: list[str | tuple[str, str]] = [(f"call {turn.call}", "bold")]
    for label, text, style in (
        ("heard", turn.heard, "dim"),
        ("reply", turn.reply, "dim"),
        ("fault", turn.fault, "red"),
    ):
        if text is not None:
            parts += [(f"  {label}: ", style), one_line(text) or "(nothing)"]
    say(*parts)
