from http import HTTPStatus

import numpy as np
import pytest
from badline.audio.support.errors import BadlineError
from badline.harness.agents.protocol import AgentCrash

pytestmark = pytest.mark.slow

KEY = "key-0123456789abcdefghij"


@pytest.mark.parametrize(
    ("code", "kind", "fault", "words"),
    [
        ("invalid_api_key", "invalid_request_error", BadlineError, "realtime.api_key_env"),
        ("insufficient_quota", "insufficient_quota", BadlineError, "billing"),
        ("model_not_found", "invalid_request_error", BadlineError, "realtime.model"),
        ("unknown_parameter", "invalid_request_error", BadlineError, "session.voice.*settings under realtime"),
        (None, "server_error", AgentCrash, "server_error"),
    ],
)
async def test_an_error_in_place_of_the_session_is_sorted_and_shows_no_key(
    listening, code, kind, fault, words, monkeypatch
):
    monkeypatch.setenv("MY_KEY", KEY)
    message = f"Got {KEY}, or sk-ab***yz.\x1b[2J"
    async with listening(lambda server, _: server.error(code, kind, message, param="session.voice")) as server:
        with pytest.raises(fault, match=words) as raised:
            await server.dial(api_key_env="MY_KEY")
        assert not any(secret in str(raised.value) for secret in (KEY, "sk-ab", "\x1b"))
        await server.socket.wait_closed()


@pytest.mark.parametrize(
    ("reason", "fault"), [("invalid_request_error.invalid_api_key", BadlineError), ("", AgentCrash)]
)
async def test_closing_in_place_of_the_session_is_sorted_by_its_reason(listening, reason, fault):
    async with listening(lambda server, _: server.socket.close(3000, reason)) as server:
        with pytest.raises(fault, match="before it confirmed the session"):
            await server.dial()


async def test_a_refused_handshake_names_the_setting_for_the_key(listening):
    async with listening(process_request=lambda socket, _: socket.respond(HTTPStatus.UNAUTHORIZED, "")) as server:
        with pytest.raises(BadlineError, match=r"401.*realtime\.api_key_env"):
            await server.dial()


async def test_a_server_that_keeps_another_audio_format_stops_the_job(listening):
    only_pcm = {"type": "realtime", "audio": {"output": {"format": {"type": "audio/pcm", "rate": 24_000}}}}
    async with listening(lambda server, _: server.confirm(only_pcm)) as server:
        with pytest.raises(BadlineError, match=r"Set realtime\.audio_format to pcm\."):
            await server.dial()


@pytest.mark.parametrize("as_failed_response", [False, True])
@pytest.mark.parametrize(
    ("code", "stops_the_job"), [("insufficient_quota", True), ("rate_limit_exceeded", True), ("server_error", False)]
)
async def test_an_error_during_the_call_stops_the_job_or_is_a_crash(answered, code, stops_the_job, as_failed_response):
    async with answered() as server:
        if as_failed_response:
            await server.done("a", "failed", status_details={"type": "failed", "error": {"code": code}})
        else:
            await server.error(code)
        ending = await server.ending()
        assert ending.kind == "drop" and code in ending.detail
        assert bool(server.playback.set_up_fault) == stops_the_job


async def test_harmless_errors_leave_the_call_running(answered):
    async with answered() as server:
        await server.say("a", 1)
        await server.hear_speech()
        await server.settle()
        await server.error("invalid_value", event_id=server.received[0]["event_id"])
        await server.error("conversation_already_has_active_response")
        await server.emit("conversation.item.input_audio_transcription.failed", item_id="i", content_index=0, error={})
        await server.settle()
        assert not server.playback.is_over
        assert "could not transcribe" in server.playback.warnings[0]


@pytest.mark.parametrize(
    ("message", "words"),
    [
        (b"\x00\x01", "binary message"),
        ("{not json", "not a JSON event"),
        ("[" * 5_000, "not a JSON event"),
        ('{"type": 3}', "not a JSON event"),
        ('{"type": "response.output_audio.delta", "item_id": "a"}', 'None as "delta"'),
        ('{"type": "response.output_audio.delta", "item_id": "a", "delta": "é!"}', "not base64"),
        ('{"type": "response.function_call_arguments.done", "name": "pay"}', "no call_id"),
        ('{"type": "error", "error": "It broke."}', "(It broke)"),
    ],
    ids=lambda value: str(value)[:30],
)
async def test_a_malformed_event_is_a_drop_with_its_reason(answered, message, words):
    async with answered() as server:
        await server.socket.send(message)
        ending = await server.ending()
        assert ending.kind == "drop" and words in ending.detail


@pytest.mark.parametrize(("code", "kind"), [(1000, "hang_up"), (1011, "drop"), (None, "drop")])
async def test_only_a_clean_close_is_a_hang_up(answered, code, kind):
    async with answered() as server:
        await server.socket.close(code) if code else server.socket.transport.abort()
        assert (await server.ending()).kind == kind
        await server.link.send(np.zeros(160, np.int16))
