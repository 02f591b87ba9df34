"""The caller's clips as the line carries them."""

from collections.abc import Callable, Iterable

import numpy as np

from ...audio.g711 import Pcm
from ...audio.render import LEAD_IN_SECONDS, TAIL_SECONDS
from ...audio.sound import Sound, to_samples
from ...audio.support.errors import BadlineError
from ...corpora.case import Line, Turn
from ...corpora.clips import ClipRecord
from ...fitness.timing import SaidKind
from .call_leg import LineAudio
from .playback_queue import FRAME_SAMPLES, RATE

SURROUNDINGS_SECONDS = 20
_BEFORE_ANY_WORD_SECONDS = LEAD_IN_SECONDS - 0.05

ClipOf = Callable[[str, Line], tuple[Sound, ClipRecord]]


def audio_of(name: str, line: Line, clip_of: ClipOf) -> LineAudio:
    over = line.over_seconds if isinstance(line, Turn) else None
    kind: SaidKind = "keys" if line.keys else "silence" if line.silence_seconds else "speech"
    if isinstance(line, Turn) and over is not None:
        kind = "backchannel" if line.is_backchannel else "barge_in"
    if line.keys:
        return LineAudio(
            name, kind, keys=line.keys, over_seconds=over, key_hold_ms=line.key_hold_ms, key_gap_ms=line.key_gap_ms
        )
    sound, record = clip_of(name, line)
    whole = (0, record.duration) if line.silence_seconds else (LEAD_IN_SECONDS, record.duration - TAIL_SECONDS)
    return LineAudio(name, kind, sound.resampled(RATE).pcm16(), record.speech or whole, over_seconds=over)


def between_lines(surroundings: Callable[[float], Sound], lines: Iterable[LineAudio]) -> Pcm:
    """A loop to send. A kept call whose noise file is not here loops its clips' lead-ins."""
    try:
        return surroundings(SURROUNDINGS_SECONDS).resampled(RATE).pcm16()
    except BadlineError:
        length = to_samples(_BEFORE_ANY_WORD_SECONDS, RATE)
        lead_ins = [line.samples[:length] for line in lines if line.samples is not None]
        forwards = np.concatenate(lead_ins or [np.zeros(FRAME_SAMPLES, np.int16)])
        return np.concatenate([forwards, forwards[::-1]])
