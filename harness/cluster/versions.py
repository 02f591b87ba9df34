"""Making sure that every machine runs the same badline, since any other would give other results."""

from importlib.metadata import version
from pathlib import Path

from ...audio.recognisers.cached import DECODING_LIBRARIES
from ...audio.support.errors import BadlineError
from ...audio.support.fingerprints import code_fingerprint
from ..calls.clip_renderer import RENDERING_LIBRARIES

SOURCE = tuple(Path(__file__).parents[2] / folder for folder in ("audio", "corpora", "fitness", "harness"))
OPTIONAL_LIBRARIES = ("openai-whisper", "torch")
SAME_EVERYWHERE = "Install the same badline on the scheduler and on every worker, and restart them."


def edition() -> str:
    """With a hash of the source, because installs from two commits may share a version."""
    return f"{version('badline')} (source {code_fingerprint(SOURCE, ())[:8]})"


def libraries() -> str:
    """A hash of the versions of those that make and recognise sound."""
    return code_fingerprint((), tuple(sorted({*RENDERING_LIBRARIES, *DECODING_LIBRARIES} - {*OPTIONAL_LIBRARIES})))


def check_edition(machine: str, theirs: str, ours: str) -> None:
    if theirs != ours:
        raise BadlineError(f"--cluster: {machine} has badline {theirs}, and this job needs {ours}. {SAME_EVERYWHERE}")
