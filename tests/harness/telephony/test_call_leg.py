"""Whose wait it was, when the agent goes on before the caller has answered."""

import asyncio
from types import SimpleNamespace

import pytest
from badline.fitness.timing import LineEvent, Spurt
from badline.harness.config.telephony import PhoneOptions
from badline.harness.telephony.call_leg import CallLeg
from badline.harness.telephony.playback_queue import PlaybackQueue


class Media:
    """The agent has spoken for the first second, and the clock is set by hand."""

    def __init__(self):
        self.now, self.lateness, self.caller_lane, self.agent_lane = 2, [], bytearray(), bytearray()
        self.activity, self.playback = SimpleNamespace(spurts=[Spurt(start=0, end=1)]), PlaybackQueue()
        self.link = SimpleNamespace(call_id="", signals_interruptions=True)

    async def until(self, condition, seconds=0):
        return condition()


def lapse(spurts=(), events=(), waits_on_purpose=False):
    media = Media()
    leg = CallLeg(media, PhoneOptions(), 30)

    async def call():
        await leg.hear_out()
        media.now = 6
        media.activity.spurts += [Spurt(start=start, end=start + 0.5) for start in spurts]
        media.playback.events += events
        if waits_on_purpose:
            await leg.hear_more(1, 30)
        await leg.take_turn()

    asyncio.run(call())
    return leg.log().pacing.lapse


@pytest.mark.parametrize("meanwhile", [{"spurts": [4]}, {"events": [LineEvent(kind="hang_up", at=4)]}])
def test_an_agent_that_waited_for_us_in_vain_is_not_at_fault(meanwhile):
    assert "waiting 3 s" in lapse(**meanwhile)


@pytest.mark.parametrize("meanwhile", [{}, {"spurts": [2.5]}, {"spurts": [4], "waits_on_purpose": True}])
def test_an_impatient_agent_or_a_hold_is_no_lapse_of_ours(meanwhile):
    assert lapse(**meanwhile) is None
