"""Key presses as the tones that a telephone sends, for agents that listen."""

import numpy as np

from ...audio.sound import Sound, to_samples
from ...audio.support.errors import BadlineError

_RATE = 8_000
_ROWS_HZ = {697: "123A", 770: "456B", 852: "789C", 941: "*0#D"}
_COLUMNS_HZ = (1209, 1336, 1477, 1633)
_PAIRS_HZ = {key: (low, high) for low, row in _ROWS_HZ.items() for key, high in zip(row, _COLUMNS_HZ, strict=True)}
KEY_SECONDS = 0.1
"""Of each tone, and of the gap after it."""
_AMPLITUDE = 0.22  # About -10 dBm0 for each tone of the pair.


def dtmf_tones(keys: str, lead_in: bool = True) -> Sound:
    times = np.arange(to_samples(KEY_SECONDS, _RATE)) / _RATE
    gap = np.zeros(to_samples(KEY_SECONDS, _RATE))
    pieces = [gap if lead_in else gap[:0]]
    for key in "".join(keys.upper().split()):
        if key not in _PAIRS_HZ:
            raise BadlineError(f'keys "{keys}": a telephone has no "{key}" key. Use 0 to 9, *, # and A to D.')
        low, high = _PAIRS_HZ[key]
        pieces += [_AMPLITUDE * (np.sin(2 * np.pi * low * times) + np.sin(2 * np.pi * high * times)), gap]
    return Sound(np.concatenate(pieces).astype(np.float32), _RATE)
