"""The ways of carrying a call. Each fits `link.py`, and is imported on demand."""

from importlib import import_module
from typing import TYPE_CHECKING

from ...config.addresses import SCHEMES, scheme_of

if TYPE_CHECKING:
    from ...config.telephony import TelephonyOptions
    from ..link import Transport


def open_transport(address: str, options: "TelephonyOptions") -> "Transport":
    module, kind = SCHEMES[scheme_of(address)]
    return getattr(import_module(f".{module}", __name__), kind)(address.strip(), options)
