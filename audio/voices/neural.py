"""What Piper and Kokoro share: a repeatable model, and the way that sentences become one sound."""

from collections.abc import Iterable
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..sound import Sound, to_samples
from .mumbling import dulled
from .pronunciation import Pronunciation

SENTENCE_GAP_SECONDS = 0.2


def repeatable_session(model: Path | bytes) -> Any:
    import onnxruntime

    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1  # The order of the sums, and so the bytes, must not depend on the cores.
    return onnxruntime.InferenceSession(model, options, providers=["CPUExecutionProvider"])


def utterance(sentences: Iterable[NDArray[np.float32]], rate: int, pronunciation: Pronunciation | None) -> Sound:
    gap = np.zeros(to_samples(SENTENCE_GAP_SECONDS, rate), np.float32)
    parts = [part for sentence in sentences for part in (sentence, gap)]
    sound = Sound(np.concatenate(parts[:-1] or [gap]), rate)
    return dulled(sound, pronunciation.mumble) if pronunciation and pronunciation.mumble else sound
