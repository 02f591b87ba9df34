"""A recogniser behind an OpenAI-compatible /v1/audio/transcriptions."""

from copy import copy

from ..sound import Sound
from ..support.errors import BadlineError
from ..support.http_address import openai_headers, openai_url
from ..support.http_client import Deadline, Endpoint, ServerFault, TooSlow
from .protocol import RecogniserOptions

TIMEOUT_SECONDS = 120


class RemoteRecogniser:
    """Safe to share between threads. Its faults are the set-up's, never the agent's, so all raise BadlineError."""

    def __init__(
        self, url: str, model: str = "whisper-1", api_key_env: str | None = None, language: str = "en"
    ) -> None:
        address = openai_url(url, "/audio/transcriptions")
        self._endpoint = Endpoint(address, openai_headers(address, api_key_env), idempotent=True)
        self._fields = {"model": model, "language": language, "response_format": "json", "temperature": "0"}
        self.name = f"{model} at {self._endpoint.name}"

    def in_language(self, language: str) -> "RemoteRecogniser":
        other = copy(self)
        other._fields = {**self._fields, "language": language}
        return other

    def transcribe(self, sound: Sound) -> str:
        if not len(sound.samples):
            return ""
        upload = {"file": ("clip.wav", sound.wav_bytes(), "audio/wav")}
        try:
            answer = self._endpoint.post(Deadline(TIMEOUT_SECONDS + sound.seconds), data=self._fields, files=upload)
        except (ServerFault, TooSlow) as fault:
            raise BadlineError(f"The recogniser failed: {fault} Check that server and the model's name.") from None
        if not isinstance(answer, dict) or not isinstance(text := answer.get("text"), str):
            raise BadlineError(
                f'The recogniser {self._endpoint.name} gave no "text": {self._endpoint.quote(repr(answer))}. '
                "Check that it is an OpenAI-compatible transcription endpoint."
            )
        return text.strip().encode(errors="replace").decode()


def open_remote(url: str, options: RecogniserOptions) -> RemoteRecogniser:
    return RemoteRecogniser(url, options.model, options.api_key_env, options.language)
