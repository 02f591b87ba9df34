"""A case's clips as the line carries them."""

from collections.abc import Iterable, Mapping

import numpy as np

from ...audio.g711 import Pcm
from ...audio.recipe import Recipe
from ...audio.render import LEAD_IN_SECONDS, TAIL_SECONDS
from ...audio.sound import to_samples
from ...audio.support.errors import BadlineError
from ...corpora.case import Line, Turn
from ...fitness.timing import SaidKind
from ..telephony.call_leg import Utterance
from ..telephony.playback_queue import FRAME_SAMPLES, RATE
from .clip_renderer import Clip, ClipRenderer

SURROUNDINGS_SECONDS = 20
_BEFORE_ANY_WORD_SECONDS = LEAD_IN_SECONDS - 0.05


def utterance_of(name: str, line: Line, clips: Mapping[str, Clip]) -> Utterance:
    over = line.over_seconds if isinstance(line, Turn) else None
    kind: SaidKind = "keys" if line.keys else "silence" if line.silence_seconds else "speech"
    if isinstance(line, Turn) and over is not None:
        kind = "backchannel" if line.is_backchannel else "barge_in"
    if line.keys:
        return Utterance(name, kind, keys=line.keys, over_seconds=over)
    record = clips[name].record
    whole = (0, record.duration) if line.silence_seconds else (LEAD_IN_SECONDS, record.duration - TAIL_SECONDS)
    return Utterance(name, kind, _on_the_line(clips[name]), record.speech or whole, over_seconds=over)


def surroundings_of(renderer: ClipRenderer, recipe: Recipe, clips: Iterable[Clip]) -> Pcm:
    """A loop to send between the lines. A kept call whose noise file is not here loops its clips' lead-ins."""
    try:
        return renderer.surroundings(recipe, SURROUNDINGS_SECONDS).resampled(RATE).pcm16()
    except BadlineError:
        lead_ins = [_on_the_line(clip)[: to_samples(_BEFORE_ANY_WORD_SECONDS, RATE)] for clip in clips]
        forwards = np.concatenate(lead_ins or [np.zeros(FRAME_SAMPLES, np.int16)])
        return np.concatenate([forwards, forwards[::-1]])


def _on_the_line(clip: Clip) -> Pcm:
    return clip.sound.resampled(RATE).pcm16()
