import asyncio

import numpy as np
import pytest
from badline.harness.telephony import media_loop as media
from badline.harness.telephony.playback_queue import PlaybackQueue

pytestmark = pytest.mark.slow


class BlockedLink:
    carries_keys, has_hung_up = True, False

    async def send(self, frame):
        await asyncio.Event().wait()

    async def hang_up(self):
        self.has_hung_up = True


def test_an_agent_that_stops_reading_has_dropped_the_call(monkeypatch):
    monkeypatch.setattr(media, "STALLED_SECONDS", 0.05)
    link, playback = BlockedLink(), PlaybackQueue()

    async def call():
        line = media.MediaLoop(link, playback, np.zeros(160, np.int16), None)
        await line.until(lambda: False)
        await line.close()

    asyncio.run(asyncio.wait_for(call(), 10))
    assert [(event.kind, "stopped reading" in event.detail) for event in playback.events] == [("drop", True)]
    assert link.has_hung_up
