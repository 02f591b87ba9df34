"""The clips of the small suites, as the installed badline makes them."""

import hashlib
import io
import json
import os
from pathlib import Path

import numpy as np
import soundfile
import soxr
from badline.harness import generate
from scipy import signal

SUITES = Path(__file__).with_name("1e3a5ee")
VOICE = "en_US-john-medium"
FRAMES = 16
RECORDED = {
    "defaults": {},
    "seed": {"seed": 7, "snr": 10},
    "noises": {"noise": "cafe,street,train,office,wind,rain,storm,birds,keyboard,dog,music,talker", "snr": 8},
    "lines": {"line": "pstn,alaw,gsm,g722,opus,none", "snr": "clean", "loss": 5},
    "scenes": {"scene": "commuter,driving,speakerphone,bad-mobile,busy-cafe,home"},
    "rooms": {"room": "living-room,car,kitchen,hall", "snr": "clean"},
    "bursts": {"burst": "dog,keyboard,horn,beep", "burst_at": 0.3, "burst_snr": 6, "snr": "clean"},
    "delivery": {"tempo": 1.2, "pitch": -2, "quiet": 10, "clipping": 12, "cut_off": 60, "snr": 15},
    "talker and loss": {"talker": 12, "loss": 10, "loss_run": 2, "snr": 15},
}
SPOKEN = {
    "default voices": {"snr": 15},
    "manner": {"voice": f"piper:{VOICE}", "snr": "clean", "fillers": 1, "restart": 2, "number_pause": 600},
    "speech": {"voice": f"piper:{VOICE}", "snr": "clean", "rewording": 1, "accent": "french", "mumble": 0.4},
}
JOBS = {
    **{name: ("recorded.yaml", options) for name, options in RECORDED.items()},
    **{name: ("spoken.yaml", options) for name, options in SPOKEN.items()},
}


def made(job, folder):
    """Each clip, by its call's id and its line."""
    suite, options = JOBS[job]
    entries = generate(SUITES / suite, folder, **options).entries
    return {
        f"{entry.id} {line}": _measured(folder / clip.audio_filepath)
        for entry in entries
        for line, clip in entry.clips.items()
    }


def _measured(path):
    samples, _ = soundfile.read(path)
    levels = [10 * np.log10(np.mean(frame**2) + 1e-6) for frame in np.array_split(samples, FRAMES)]
    sha256 = hashlib.sha256(path.read_bytes()).hexdigest()
    return {"sha256": sha256, "samples": len(samples), "levels_db": [round(float(level), 2) for level in levels]}


def arithmetic():
    """Hashes of the libraries' own output, whose last bits vary with the CPU and the build.

    None of badline's code takes part, so a change to badline cannot pass for another machine.
    """
    return {"signals": _signal_arithmetic(), "piper": _piper_arithmetic()}


def _signal_arithmetic():
    running = hashlib.sha256()
    for kind in (np.float32, np.float64):
        noise = np.random.default_rng(0).standard_normal(20_000).astype(kind) / 8
        soundfile.write(vorbis := io.BytesIO(), noise, 16_000, format="OGG")
        vorbis.seek(0)
        for result in (
            *(function(np.abs(noise)) for function in (np.exp, np.log10, np.sin, np.sum, np.fft.rfft)),
            10**noise,
            noise @ noise,
            signal.fftconvolve(noise, noise),
            signal.sosfilt(signal.butter(4, 0.2, output="sos"), noise),
            soxr.resample(noise, 16_000, 8_000),
            soundfile.read(vorbis)[0],
        ):
            running.update(result.tobytes())
    return running.hexdigest()


def _piper_arithmetic():
    import onnxruntime
    import piper
    from huggingface_hub import hf_hub_download, try_to_load_from_cache

    def fetched(suffix):
        file = "rhasspy/piper-voices", f"en/en_US/john/medium/{VOICE}{suffix}"
        cache = Path(os.environ["BADLINE_CACHE"], "models") if os.environ.get("BADLINE_CACHE") else None
        return try_to_load_from_cache(*file, cache_dir=cache) or hf_hub_download(*file, cache_dir=cache)

    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    session = onnxruntime.InferenceSession(fetched(".onnx"), options, providers=["CPUExecutionProvider"])
    voice = piper.PiperVoice(session, piper.PiperConfig.from_dict(json.loads(Path(fetched(".onnx.json")).read_bytes())))
    [said] = voice.synthesize("What is my balance?", piper.SynthesisConfig(noise_scale=0, noise_w_scale=0))
    return hashlib.sha256(said.audio_float_array.tobytes()).hexdigest()
