"""`serve`."""

from contextlib import suppress
from typing import TYPE_CHECKING, Annotated

import typer

from . import flags
from .flags import AGENT, option, switch
from .terminal import print_warnings, say

if TYPE_CHECKING:
    from ..serving.served_call import ServedTurn

LINE = "The line"


def serve(
    context: typer.Context,
    agent: Annotated[
        str, typer.Argument(metavar="A", help="demo-bank, demo-menu, bot.py:reply, http://... or chat+http://...")
    ],
    port: Annotated[int | None, option("0 takes any free one. Default: 8790.", "N", LINE)] = None,
    host: Annotated[str | None, option("Default: 127.0.0.1, for this machine only.", "ADDRESS", LINE)] = None,
    voice: Annotated[str | None, option("The agent's. Default: piper:en_US-ljspeech-medium.", "NAME", LINE)] = None,
    greeting: Annotated[str | None, option('"" for none. Default: Hello. How can I help?', "TEXT", LINE)] = None,
    end_of_turn: Annotated[
        str | None, option("The quiet that ends the caller's turn. Default: 0.7.", "SECONDS", LINE)
    ] = None,
    no_barge_in: Annotated[bool, switch("--no-barge-in", "Ignore the caller while the agent talks.", LINE)] = False,
    asr: flags.Asr = None,
    device: flags.Device = None,
    language: flags.Language = None,
    workers: Annotated[
        int | None, option("Turns recognised at once. Default: one a core, up to 8.", "N", AGENT)
    ] = None,
    timeout: flags.Timeout = None,
    config: flags.Config = None,
) -> None:
    """Put a text agent on a local Twilio-style line, behind turn detection, a recogniser and a voice."""
    from ..serving import server

    options = flags.given_options(context.params)
    if options.pop("no_barge_in", False):
        options["barge_in"] = False
    with suppress(KeyboardInterrupt), server.serve(on_turn=_print_turn, **options) as line:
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
