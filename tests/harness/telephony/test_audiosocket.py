import asyncio
import socket
import struct
import threading
from contextlib import asynccontextmanager
from functools import wraps
from types import SimpleNamespace
from uuid import UUID

import numpy as np
import pytest
from badline.audio.support.errors import BadlineError
from badline.harness import run
from badline.harness.config.telephony import TelephonyOptions
from badline.harness.telephony.link import Unreachable
from badline.harness.telephony.playback_queue import PlaybackQueue
from badline.harness.telephony.transports import open_transport

pytestmark = pytest.mark.slow

CALL = UUID("00112233-4455-6677-8899-aabbccddeeff")
FRAME = np.arange(1, 161, dtype=np.int16)
FRAME_MESSAGE = b"\x10\x01\x40" + b"".join(bytes([sample, 0]) for sample in range(1, 161))
HANG_UP = b"\x00\x00\x00"


def in_loop(test):
    return wraps(test)(lambda **arguments: asyncio.run(asyncio.wait_for(test(**arguments), 30)))


async def until(condition):
    while not condition():
        await asyncio.sleep(0.002)


@asynccontextmanager
async def answered(host="127.0.0.1"):
    """The test plays the agent on `peer`, from which the first message has been read."""
    with socket.create_server(("127.0.0.1", 0)) as server:
        transport = open_transport(f"audiosocket://{host}:{server.getsockname()[1]}", TelephonyOptions())
        link = await transport.dial(CALL, playback := PlaybackQueue())
        with server.accept()[0] as peer:
            peer.settimeout(10)
            peer.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            try:
                yield SimpleNamespace(link=link, playback=playback, peer=peer, first=peer.recv(19))
            finally:
                await link.hang_up()


async def ending(call):
    await until(lambda: call.playback.is_over)
    [event] = call.playback.events
    return event.kind, event.detail


def played(playback):
    return np.concatenate([playback.pull() for _ in range(playback.queued // 160)])


def reset(peer):
    peer.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", 1, 0))
    peer.close()


@in_loop
async def test_the_caller_sends_its_id_then_audio_and_keys_and_then_only_closes():
    async with answered("localhost") as call:
        await call.link.send(FRAME)
        await call.link.press("#")
        await call.link.hang_up()
        assert call.first == bytes.fromhex("01 0010 00112233445566778899aabbccddeeff")
        assert b"".join(iter(lambda: call.peer.recv(4096), b"")) == FRAME_MESSAGE + b"\x03\x00\x01#"
        assert call.link.call_id == "00112233-4455-6677-8899-aabbccddeeff"
        assert call.playback.events == []


@pytest.mark.parametrize("piece", [2, 100, 324, 10_000])
@in_loop
async def test_messages_may_be_split_or_joined_in_any_way(piece):
    stream = FRAME_MESSAGE * 3
    async with answered() as call:
        for start in range(0, len(stream), piece):
            call.peer.sendall(stream[start : start + piece])
            await asyncio.sleep(0.001)
        await until(lambda: call.playback.queued == 480)
        assert np.array_equal(played(call.playback), np.tile(FRAME, 3))
        assert not call.playback.is_over and not call.playback.warnings


@in_loop
async def test_each_rate_is_played_at_its_own_pitch_and_length():
    kinds = {0x11: 12, 0x12: 16, 0x13: 24, 0x14: 32, 0x15: 44.1, 0x16: 48, 0x17: 96, 0x18: 192, 0x10: 8}
    async with answered() as call:
        for kind, khz in kinds.items():
            tone = 8_000 * np.sin(2 * np.pi * np.arange(round(100 * khz)) / khz)
            for frame in np.split(tone.astype("<i2"), 5):
                call.peer.sendall(struct.pack(">BH", kind, frame.nbytes) + frame.tobytes())
            await until(lambda: call.playback.queued == 800)
            spectrum = np.abs(np.fft.rfft(played(call.playback))) / 400
            assert 10 * spectrum.argmax() == 1_000
            assert spectrum.max() == pytest.approx(8_000, rel=0.05)


@in_loop
async def test_an_agent_that_does_not_pace_itself_gets_one_warning_and_is_still_heard():
    async with answered() as call:
        call.peer.sendall(FRAME_MESSAGE * 100)
        await until(lambda: call.playback.queued == 16_000)
        [warning] = call.playback.warnings
        assert "ahead of real time" in warning


@in_loop
async def test_a_hang_up_message_ends_the_call_whatever_follows_it():
    async with answered() as call:
        call.peer.sendall(FRAME_MESSAGE + HANG_UP + b"nonsense")
        assert await ending(call) == ("hang_up", "")


@in_loop
async def test_closing_between_messages_is_a_hang_up_though_frames_are_still_going_out():
    async with answered() as call:
        call.peer.sendall(FRAME_MESSAGE)
        call.peer.close()
        for _ in range(3):
            await call.link.send(FRAME)
        assert await ending(call) == ("hang_up", "")


@in_loop
async def test_a_hang_up_message_counts_though_a_write_meets_the_reset_behind_it():
    async with answered() as call:
        call.peer.sendall(HANG_UP)
        reset(call.peer)
        await call.link.send(FRAME)
        assert await ending(call) == ("hang_up", "")


@pytest.mark.parametrize("frames_sent", [0, 2])
@in_loop
async def test_a_reset_is_a_drop_whether_reading_or_writing_meets_it(frames_sent):
    async with answered() as call:
        reset(call.peer)
        for _ in range(frames_sent):
            await call.link.send(FRAME)
        kind, reason = await ending(call)
        assert kind == "drop" and "reset the connection" in reason


@pytest.mark.parametrize("sent", [1, 3, 322])
@in_loop
async def test_closing_inside_a_message_is_a_drop(sent):
    async with answered() as call:
        call.peer.sendall(FRAME_MESSAGE[:sent])
        call.peer.close()
        assert await ending(call) == ("drop", "The agent closed the connection in the middle of a message.")


@pytest.mark.parametrize(
    ("message", "words"),
    [
        (b"\xff\x00\x01\x02", "error message"),
        (b"\x03\x00\x015", "kind 0x03"),
        (b"\x19\x00\x02\x00\x00", "kind 0x19"),
        (b"HTTP/1.1 400 Bad Request\r\n\r\n", "kind 0x48"),
        (b"\x10\x00\x00", "no audio"),
        (b"\x10\x00\x03abc", "3 bytes"),
    ],
)
@in_loop
async def test_what_asterisk_would_not_take_is_a_drop_with_its_reason(message, words):
    async with answered() as call:
        call.peer.sendall(message)
        kind, reason = await ending(call)
        assert kind == "drop" and words in reason


@in_loop
async def test_a_call_can_be_ended_when_the_agent_has_stopped_reading():
    async with answered() as call:
        with pytest.raises(TimeoutError):
            while True:
                await asyncio.wait_for(call.link.send(np.zeros(32_000, np.int16)), 0.2)
        await call.link.hang_up()
        while call.peer.recv(1 << 20):  # It would time out if the connection were still open.
            pass


@in_loop
async def test_a_port_where_nothing_listens_is_unreachable():
    with socket.socket() as bound:
        bound.bind(("127.0.0.1", 0))
        transport = open_transport(f"audiosocket://127.0.0.1:{bound.getsockname()[1]}", TelephonyOptions())
        with pytest.raises(Unreachable, match="connection refused"):
            await transport.dial(CALL, PlaybackQueue())


@pytest.mark.parametrize(
    "rest",
    ["", "//", "//bot", "//:90", "//bot:0", "//bot:70000", "//bot:x", "//[::1:90", "//a..b:90", "//bot:90/path",
     "//me:hunter2@bot:90", "//bot:90?key=hunter2"],
)  # fmt: skip
def test_a_bad_address_is_refused_without_its_secrets(rest):
    with pytest.raises(BadlineError, match="audiosocket://HOST:PORT") as refusal:
        open_transport(f"audiosocket:{rest}", TelephonyOptions())
    assert "hunter2" not in str(refusal.value)


def test_an_ipv6_address_keeps_its_brackets():
    assert open_transport("AudioSocket://[::1]:9092/", TelephonyOptions()).name == "audiosocket://[::1]:9092"


def test_a_run_presses_keys_hears_the_reply_and_sees_the_hang_up(tmp_path):
    keys = []

    def agent(server):
        with server.accept()[0] as peer, peer.makefile("rb") as stream:
            frames_since_last_key = 0
            while header := stream.read(3):
                payload = stream.read(int.from_bytes(header[1:], "big"))
                keys.extend(payload.decode() if header[0] == 0x03 else "")
                frames_since_last_key += "#" in keys
                if 20 < frames_since_last_key <= 45:
                    peer.sendall(b"\x10\x01\x40" + (8_000 * np.sin(np.arange(160) * np.pi / 8)).astype("<i2").tobytes())
                elif frames_since_last_key == 60:
                    peer.sendall(HANG_UP)

    (tmp_path / "suite.yaml").write_text("- {keys: '42#', hangs_up: true}")
    with socket.create_server(("127.0.0.1", 0)) as server:
        threading.Thread(target=agent, args=[server], daemon=True).start()
        address, phone = f"audiosocket://127.0.0.1:{server.getsockname()[1]}", {"greeting_wait": 0.2}
        [result] = run(tmp_path / "suite.yaml", address, tmp_path / "run", snr="clean", phone=phone).results
    assert (result.outcome, keys) == ("pass", ["4", "2", "#"])
    assert result.phone.timeline.agent and not result.phone.warnings
