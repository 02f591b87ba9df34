"""The ways of carrying a call. Each fits `link.py`, and has an entry point for each of its schemes."""

from ...config.addresses import TRANSPORTS, scheme_of
from ...config.telephony import TelephonyOptions
from ..link import Transport


def open_transport(address: str, options: TelephonyOptions) -> Transport:
    return TRANSPORTS.load(scheme_of(address))(address.strip(), options)
