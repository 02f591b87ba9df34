"""The operating system's voices, through pyttsx3."""

import json
import subprocess
import sys
import tempfile
from pathlib import Path

from ..sound import Sound, read_sound
from ..support.cache import digest
from ..support.errors import BadlineError
from ..support.fingerprints import content_fingerprint
from .pronunciation import Pronunciation

SCRIPT = Path(__file__).with_name("system_process.py")
TIMEOUT_SECONDS = 60
ESPEAK_WARNING = (
    "pyttsx3 is using eSpeak, which recognisers often mishear even without noise, "
    "so some failures will be the voice's. Piper voices do much better."
)


class SystemVoice:
    """Each text gets a new process: pyttsx3 is not thread-safe, and eSpeak's sound depends on what it said before."""

    def __init__(self, name: str) -> None:
        self._name = name
        with tempfile.TemporaryDirectory() as folder:
            driver = self._speak("Hello.", sample := Path(folder) / "speech.wav")
            # The sample shows when the system's voice has been changed or upgraded.
            self.fingerprint = digest("pyttsx3", driver, name, content_fingerprint(sample))
        self.warning = ESPEAK_WARNING if "espeak" in driver else None

    def synthesise(self, text: str, pronunciation: Pronunciation | None = None) -> Sound:
        if pronunciation:
            raise pronunciation.refusal("pyttsx3")
        with tempfile.TemporaryDirectory() as folder:
            path = Path(folder) / "speech.wav"
            self._speak(text, path)
            return read_sound(path)

    def _speak(self, text: str, path: Path) -> str:
        """Returns the name of the driver that spoke."""
        request = json.dumps({"text": text, "voice": self._name, "path": str(path)})
        command = [sys.executable, "-P", str(SCRIPT)]
        try:
            done = subprocess.run(command, input=request, capture_output=True, text=True, timeout=TIMEOUT_SECONDS)
        except subprocess.TimeoutExpired:
            raise BadlineError(f"--voice: pyttsx3 did not finish in {TIMEOUT_SECONDS} s. Use a Piper voice.") from None
        if done.returncode or not path.is_file():
            said = done.stderr.strip().rpartition("\n")[2]
            raise BadlineError(
                f"--voice: pyttsx3 could not speak ({said}). On Linux it needs the espeak-ng package. "
                "Piper voices need nothing."
            )
        return done.stdout.strip().rpartition("\n")[2]
