"""What Kokoro costs beside Piper: the CPU time to say the same lines, and the download.

python benchmarks/voices.py
"""

import time

from badline.audio.support.downloads import model_file
from badline.audio.voices import Voices, kokoro, piper

PIPER_VOICE, KOKORO_VOICE = "en_US-john-medium", "am_michael"
LINES = (
    "Yes, please.",
    "I would like to check my balance.",
    "My account number is four seven one nine, zero three five eight.",
    "Can I get a large latte with soy milk and two sugars?",
    "I moved house last week. Could you send the next bill to my new address?",
)


def cpu_seconds(name: str) -> float:
    """With the model loaded, and without the cache."""
    voice = Voices().open(name)
    voice.synthesise("Hello.")
    start = time.process_time()
    for line in LINES:
        voice.synthesise(line)
    return time.process_time() - start


def main() -> None:
    ratio = cpu_seconds(f"kokoro:{KOKORO_VOICE}") / cpu_seconds(f"piper:{PIPER_VOICE}")
    print(f"Kokoro takes {ratio:.1f} times Piper's CPU time for the same {len(LINES)} lines.")
    for name, model in (
        ("Kokoro's model, for all its voices", model_file(kokoro.REPOSITORY, kokoro.MODEL)),
        ("One Piper voice", model_file(piper.REPOSITORY, piper.repository_path(PIPER_VOICE))),
    ):
        print(f"{name}: {model.stat().st_size / 1e6:.0f} MB")


if __name__ == "__main__":
    main()
