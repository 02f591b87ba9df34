import pytest
from badline.audio.support.errors import BadlineError
from badline.corpora.readers import read_suite


def read(tmp_path, name, content):
    (tmp_path / name).write_text(content)
    return read_suite(tmp_path / name)


def test_a_spreadsheet_can_ask_for_timing(tmp_path):
    rows = "Text;Barge in;Max yield ms;Hangs up;Echo;Repeat when asked\nHello;1,5;600 ms;No;20 dB;yes\n"
    (case,) = read(tmp_path, "suite.csv", rows)
    assert (case.turns[0].barge_in_seconds, case.echo_db) == (1.5, 20)
    assert case.turns[0].expect.given == {"max_yield_ms": 600, "hangs_up": False}
    assert list(case.lines) == ["turn1", "turn1-again1"]


def test_not_hanging_up_is_an_expectation(tmp_path):
    (case,) = read(tmp_path, "suite.yaml", "- {turns: [Hello], expect: {hangs_up: false}}")
    assert case.timing_expectations == ["hangs_up"]


@pytest.mark.parametrize(
    ("case", "message"),
    [
        ("{say: Hi, max_latency_ms: 1.5}", "Give milliseconds"),
        ("{say: Hi, keeps_talking: maybe}", "Give true or false"),
        ("{say: Hi, max_yield_ms: 500}", "Add barge_in"),
        ("{turns: [Hi], max_yield_ms: 500}", "Add barge_in"),
        ("{say: Mm-hmm, backchannel: 1}", "Add a turn before it"),
        ("{turns: [Hi, {say: Mm-hmm, backchannel: 1, intent: yes}]}", "no reply to check intent"),
        ("{turns: [Hi, {say: Mm-hmm, backchannel: 1, barge_in: 1}]}", "Keep one"),
        ("{silence: 2, barge_in: 1}", "silence cannot be said over"),
        ("{turns: [Hi], barge_in: 1}", "Move it into a turn"),
        ("{say: Hi, repeat_when_asked: 9}", "from 1 to 3"),
    ],
)
def test_timing_that_could_check_nothing_is_refused(tmp_path, case, message):
    with pytest.raises(BadlineError, match=f"line 1: .*{message}"):
        read(tmp_path, "suite.yaml", f"- {case}")
