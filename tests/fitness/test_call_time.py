import pytest
from badline.fitness.call_time import estimated_seconds, seconds_on_the_line
from badline.fitness.timing import Said, Spurt, Timeline


def test_an_estimate_counts_words_and_each_digit():
    assert estimated_seconds(["What's your PIN?", "It's 4821.", "1#"]) == pytest.approx(4)


@pytest.mark.parametrize("wait", [0.5, 4])
def test_the_time_on_a_line_holds_the_agents_latency_but_not_our_own_waiting(wait):
    caller = [
        Said(line="turn1", kind="speech", start=2 + wait, end=4 + wait),
        Said(line="turn2", kind="barge_in", start=7 + wait, end=8 + wait),
    ]
    agent = [Spurt(start=0.5, end=2), Spurt(start=5.5 + wait, end=7.5 + wait), Spurt(start=9 + wait, end=10 + wait)]
    assert seconds_on_the_line(Timeline(seconds=13 + wait, caller=caller, agent=agent)) == pytest.approx(10)
