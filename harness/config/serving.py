"""The options of `serve`."""

from typing import Annotated

from pydantic import Field

from ...corpora.option import LINE, SERVE, Option
from .agent import StrictOptions

LOOPBACK = "127.0.0.1"


class ServingOptions(StrictOptions):
    port: Annotated[
        int, Field(ge=0, le=65_535), Option(SERVE, "0 takes any free one. Default: {default}.", "N", LINE)
    ] = 8790
    host: Annotated[
        str, Field(min_length=1), Option(SERVE, "Default: {default}, for this machine only.", "ADDRESS", LINE)
    ] = LOOPBACK
    greeting: Annotated[
        str, Field(max_length=2_000), Option(SERVE, '"" for none. Default: {default}', "TEXT", LINE)
    ] = "Hello. How can I help?"
    end_of_turn: Annotated[
        float,
        Field(ge=0.1, le=10),
        Option(SERVE, "The quiet that ends the caller's turn. Default: {default}.", "SECONDS", LINE),
    ] = 0.7
    barge_in: Annotated[bool, Option(SERVE, "Ignore the caller while the agent talks.", panel=LINE)] = True
