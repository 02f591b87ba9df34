"""How to place a call."""

from typing import Annotated, Literal

from pydantic import Field

from ...corpora.option import CALLING, Option
from .agent import FixtureTool, JsonObject, StrictOptions


class PhoneOptions(StrictOptions):
    greeting_wait: Annotated[float, Field(ge=0, le=600)] = 3
    """Seconds for the agent to start a greeting, after which the caller speaks first."""
    end_of_turn: Annotated[float, Field(ge=0.1, le=60)] = 1
    """Seconds of quiet that end the agent's turn."""
    from_number: str = "+15555550100"
    to_number: str = "+15555550101"
    report_url: str | None = None
    """Where the agent lists what it has understood and done. `{call_id}` is filled in."""


class TwilioOptions(StrictOptions):
    auth_token_env: str | None = None
    """The environment variable that holds the token with which requests are signed."""
    account_sid: Annotated[str, Field(pattern=r"^AC[0-9a-fA-F]{32}$")] = "AC" + "0" * 32
    method: Literal["POST", "GET"] = "POST"
    parameters: dict[str, str] = {}
    """Custom parameters for the stream, beside any that the TwiML gives."""


class SipOptions(StrictOptions):
    user: str = "badline"
    password_env: str | None = None
    """The environment variable that holds the password for digest authentication."""


class RealtimeOptions(StrictOptions):
    model: str = "gpt-realtime"
    instructions: str = ""
    tools: dict[str, FixtureTool] = {}
    api_key_env: str | None = None
    audio_format: Literal["pcmu", "pcm"] = "pcmu"
    greets: bool = False
    """Whether to ask for a greeting when the call is answered."""
    session: JsonObject = {}
    """Further fields of `session.update`, such as the voice or the turn detection, merged over badline's own."""


class TelephonyOptions(StrictOptions):
    phone: Annotated[PhoneOptions, Option(CALLING, "For any phone agent.", flag=False, secret=True)] = PhoneOptions()
    twilio: Annotated[TwilioOptions, Option(CALLING, "For a Twilio agent.", flag=False, secret=True)] = TwilioOptions()
    sip: Annotated[SipOptions, Option(CALLING, "For a SIP agent.", flag=False, secret=True)] = SipOptions()
    realtime: Annotated[RealtimeOptions, Option(CALLING, "For a Realtime agent.", flag=False, secret=True)] = (
        RealtimeOptions()
    )
