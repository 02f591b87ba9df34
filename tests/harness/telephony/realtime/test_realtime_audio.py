import base64
import json

import numpy as np
import pytest
from badline.audio.g711 import encode_mu_law

pytestmark = pytest.mark.slow


def tone(seconds, rate=8_000, hz=1_000):
    return (8_000 * np.sin(2 * np.pi * hz * np.arange(round(seconds * rate)) / rate)).astype(np.int16)


def pitch(samples, rate):
    return np.abs(np.fft.rfft(samples)).argmax() * rate / len(samples)


async def test_mu_law_and_both_transcripts_are_carried(answered):
    async with answered() as server:
        await server.link.send(tone(0.02))
        await server.transcribe("Pay my bill.\n")
        await server.say("a", 0.1, "It is paid.")
        assert np.array_equal(await server.play(5), np.tile([7_932] * 4 + [-7_932] * 4, 100))
        assert server.audio[:160] == encode_mu_law(tone(0.02)).tobytes()
        assert (server.reported.heard, server.reported.text) == ("Pay my bill.", "It is paid.")


async def test_pcm_is_carried_at_24_khz_though_a_delta_ends_inside_a_sample(answered):
    async with answered(audio_format="pcm") as server:
        for frame in np.split(tone(0.2, hz=700), 10):
            await server.link.send(frame)
        await server.until(lambda: len(server.audio) == 9_600)
        assert pitch(np.frombuffer(server.audio, "<i2"), 24_000) == 700
        data = tone(0.2, 24_000).astype("<i2").tobytes()
        for start in range(0, len(data), 999):
            await server.delta("a", data[start : start + 999])
        assert np.abs((await server.play(10))[80:] - tone(0.2)[80:]).max() < 30
        assert server.playback.played == 1_600
        assert server.session["audio"]["output"]["format"] == {"type": "audio/pcm", "rate": 24_000}


async def test_beta_spellings_are_understood(answered):
    async with answered() as server:
        for event in (
            {"type": "response.audio.delta", "delta": base64.b64encode(bytes(160)).decode()},
            {"type": "response.audio.done"},
            {"type": "response.audio_transcript.done", "transcript": "Hello."},
            {"type": "an.event.of.the.future", "delta": 3},
        ):
            await server.socket.send(json.dumps(event | server.place("a")))
        assert (await server.play(1)).all()
        await server.hear_speech()
        await server.settle()
        assert (server.reported.text, server.playback.events) == ("Hello.", [])


async def test_speech_cuts_each_item_at_what_was_played_of_it(answered):
    async with answered() as server:
        await server.say("greeting", 0.1)
        await server.play(10)
        await server.say("first", 1)
        await server.say("second", 1)
        await server.play(15)
        await server.hear_speech()
        assert not (await server.play(1)).any()
        assert server.truncations == [("item_first", 300), ("item_second", 0)]
        await server.say("third", 1)
        await server.play(2)
        await server.hear_speech()
        await server.settle()
        assert server.truncations[2:] == [("item_third", 40)]
        assert [(event.kind, event.unplayed) for event in server.playback.events] == [("clear", 1.7), ("clear", 0.96)]


async def test_speech_while_nothing_plays_cuts_nothing(answered):
    async with answered() as server:
        await server.hear_speech()
        await server.say("a", 0.1)
        await server.play(5)
        await server.hear_speech()
        await server.settle()
        assert (server.received, server.playback.events) == ([], [])


@pytest.mark.parametrize("samples_before", [0, 800])
async def test_what_still_arrives_of_a_cancelled_response_is_not_played(answered, samples_before):
    async with answered() as server:
        await server.start("a")
        if samples_before:
            await server.delta("a", bytes(samples_before))
        await server.play(10)
        await server.hear_speech()
        await server.delta("a", bytes(800))
        await server.emit("response.output_audio_transcript.done", transcript="Never said.", **server.place("a"))
        await server.done("a", "cancelled")
        await server.say("b", 0.2, "Go on.")
        await server.settle()
        assert (server.playback.queued, server.reported.text) == (1_600, "Go on.")
        assert server.truncations == ([("item_a", 100)] if samples_before else [])


async def test_an_agent_that_is_not_to_be_interrupted_talks_on(answered):
    async with answered(session={"audio": {"input": {"turn_detection": {"interrupt_response": "false"}}}}) as server:
        await server.delta("a", bytes(800))
        await server.hear_speech()
        await server.delta("a", bytes(800))
        await server.settle()
        assert (server.playback.queued, server.received, server.playback.events) == (1_600, [], [])
