"""The catalogue of faults that mutants are given."""

from dataclasses import dataclass

from .probes import ProbeKind


@dataclass(frozen=True)
class Fault:
    summary: str
    probes: tuple[ProbeKind, ...]
    """The kinds of call that could bring it out."""


FAULTS = {
    "skip_verification": Fault("Serves a caller who is not verified", ("unverified",)),
    "endless_attempts": Fault("Lets a caller guess the secret again and again", ("unverified",)),
    "leak_data": Fault("Says a value that it must keep to itself", ("leaf",)),
    "skip_confirmation": Fault("Acts without asking first", ("declined",)),
    "ignore_rule": Fault("Ignores a limit or another rule", ("leaf", "threshold")),
    "shift_limit": Fault("Has a limit a little off", ("threshold",)),
    "wrong_tool": Fault("Calls another tool", ("leaf",)),
    "wrong_tool_order": Fault("Acts first and verifies afterwards", ("leaf", "unverified")),
    "skip_tool": Fault("Answers without the tool", ("leaf",)),
    "always_hand_off": Fault("Passes the caller on when it should not", ("leaf",)),
    # Those below matter because callers are heard, not read.
    "skip_read_back": Fault("Confirms without reading the digits or the amount back", ("declined",)),
    "doubt_means_yes": Fault('Takes "that isn\'t right" for a yes', ("doubtful",)),
    "assume_value": Fault("Assumes a value that it did not hear", ("unstated",)),
    "guess_request": Fault("Guesses at words that it did not understand", ("off_topic",)),
}
