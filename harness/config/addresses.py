"""Which agents are reached over a phone line, by the scheme of their address."""

from typing import TypeGuard

_TRANSPORTS = {
    ("twilio+ws", "twilio+wss"): ("twilio_stream", "TwilioStream"),
    ("twilio+http", "twilio+https"): ("twilio_webhook", "TwilioWebhook"),
    ("audiosocket",): ("audiosocket", "AudioSocket"),
    ("realtime+ws", "realtime+wss"): ("realtime", "Realtime"),
    ("sip", "sips"): ("sip", "Sip"),
}
SCHEMES = {scheme: place for schemes, place in _TRANSPORTS.items() for scheme in schemes}


def is_phone_address(address: object) -> TypeGuard[str]:
    return isinstance(address, str) and scheme_of(address) in SCHEMES


def scheme_of(address: str) -> str:
    return address.strip().partition(":")[0].lower()
