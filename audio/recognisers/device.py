"""Where a local Whisper runs."""

import importlib
from typing import Literal

from ..support.errors import BadlineError, suggest

Runtime = Literal["CTranslate2", "PyTorch"]

DEVICES = ("cpu", "cuda", "auto")
NO_REFERENCE_WHISPER = (
    '--asr: openai-whisper is not installed. In a clone of badline, run: pip install ".[openai-whisper]"'
)


def choose_device(wanted: str, runtime: Runtime) -> str:
    """Either cpu or cuda. Each runtime is asked itself, since one may be built without CUDA, but not for cpu."""
    if wanted not in DEVICES:
        raise BadlineError(f'--device: no device called "{wanted}". {suggest(wanted, DEVICES)}')
    if wanted != "cpu" and _sees_a_gpu(runtime):
        return "cuda"
    if wanted == "cuda":
        raise BadlineError(
            f"--device cuda: {runtime} finds no NVIDIA GPU. Check that nvidia-smi lists one and that {runtime} "
            "is a CUDA build, or give --device auto to use the CPU when there is none."
        )
    return "cpu"


def name_on(name: str, device: str) -> str:
    """A GPU rounds differently, so it is part of what ran."""
    return name if device == "cpu" else f"{name} on {device}"


def gpu_failure(error: Exception) -> BadlineError:
    return BadlineError(
        f"--device: Whisper cannot run on the GPU ({error}). Check its free memory and its CUDA libraries, "
        "or give --device cpu."
    )


def _sees_a_gpu(runtime: Runtime) -> bool:
    if runtime == "PyTorch":
        try:
            return importlib.import_module("torch").cuda.is_available()
        except ImportError:
            raise BadlineError(NO_REFERENCE_WHISPER) from None
    return importlib.import_module("ctranslate2").get_cuda_device_count() > 0
