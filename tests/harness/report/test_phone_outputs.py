"""Phone runs everywhere but in the browser."""

import base64
import io
import re
from dataclasses import replace
from xml.etree.ElementTree import fromstring

import pytest
import soundfile
from badline.corpora.case import Case, Turn
from badline.corpora.kept import read_kept
from badline.harness.cli.run_summary import print_run
from badline.harness.jobs.compare import compare
from badline.harness.jobs.keep import keep
from badline.harness.records.marks import Mark, save_mark
from badline.harness.report.junit import junit_xml
from badline.harness.report.markdown import run_markdown
from badline.harness.report.run_report import render_report
from badline.harness.report.turn_taking import turn_taking_view

LATENCY = "p50 500 ms, p95 800 ms (5 turns)"


def embedded(report):
    return re.findall(rb'type="audio/flac">([^<]*)<', report)


def embedded_calls(run, report):
    inside = {soundfile.read(io.BytesIO(base64.b64decode(flac)))[0].tobytes() for flac in embedded(report)}
    return {
        one.case for one in run.results if soundfile.read(run.folder / one.phone.audio_filepath)[0].tobytes() in inside
    }


def test_recordings_share_the_budget_with_failures_first(phone_run):
    report = render_report(phone_run)
    assert embedded_calls(phone_run, report) == {"barge", "digits", "doubt", "late"}
    budget = sum(map(len, embedded(report))) - 1_000
    tight = render_report(phone_run, budget)
    assert embedded_calls(phone_run, tight) == {"barge", "doubt", "late"}
    assert sum(map(len, embedded(tight))) <= budget


def test_one_very_slow_reply_does_not_squeeze_the_histogram(builder):
    for number, wait in enumerate([0.5] * 20 + [9]):
        case = Case(id=f"c{number}", turns=(Turn(text="hello"),))
        builder.phone_call(case, "pass", [("turn1", "speech", 0, 1)], [(1 + wait, 2 + wait)])
    run = builder.finish()
    histogram = turn_taking_view(run, run.summary.phone).histogram
    assert histogram.top_ms < 1_500
    assert (histogram.counts[500 // histogram.bin_ms], histogram.counts[-1], histogram.overflows) == (20, 1, True)


def test_the_terminal_markdown_and_junit_give_the_same_figures_and_the_recording(phone_run, capsys):
    print_run(phone_run)
    terminal = capsys.readouterr().out
    for output in (terminal, run_markdown(phone_run), b"".join(junit_xml(phone_run)).decode()):
        for words in (LATENCY, "1 of 6 turns (1 mid-number)", "kept time in 4 of 5", "barge.call.wav (at 10.0 s)"):
            assert words in output
    assert str(phone_run.folder / "audio" / "barge.call.wav") in terminal
    assert "1 inconclusive call, left out of the rates" in terminal


def test_junit_skips_doubt_and_gives_both_texts(phone_run):
    suite = fromstring(b"".join(junit_xml(phone_run)))[0]
    assert [suite.get(total) for total in ("tests", "failures", "errors", "skipped")] == ["5", "1", "1", "1"]
    assert '"Your cart is blocked." (our transcript)\nwrote:  "Your card is blocked."' in suite.findtext("*/skipped")
    assert "digits.call.wav" in suite.findtext("*[@classname='digits']/system-out")


def test_keep_freezes_every_line_and_phone_field_but_no_doubt(phone_run, tmp_path):
    save_mark(phone_run.folder / "marks.json", "doubt-10", Mark(verdict="agent"))
    done = keep(phone_run.folder, tmp_path / "kept")
    (path,) = done.added
    kept = read_kept(path)
    assert kept.case == phone_run.cases["barge"]
    assert list(kept.clips) == ["turn1", "turn2", "turn3", "turn1-again1", "turn3-again1"]
    assert all((path.parent / name).is_file() for name in kept.audio_files)
    assert done.skipped["doubt-10"].startswith("inconclusive")
    assert not keep(phone_run.folder, tmp_path / "marked", marked=True).added


@pytest.fixture
def slower(builder, tmp_path):
    runs = []
    for name, outcome, reply_at in (("old", "pass", 2.3), ("new", "unmet", 4)):
        side = type(builder)(tmp_path / name)
        case = Case(id="hello", turns=(Turn(text="hello"),))
        side.phone_call(case, outcome, [("turn1", "speech", 1, 2)], [(reply_at, reply_at + 1)])
        runs.append(side.finish())
    return runs


@pytest.mark.slow
def test_compare_gives_both_latencies_and_plays_both_calls(slower, visit, tmp_path):
    folder = compare(*slower, tmp_path / "compared").folder
    assert "p95 300 ms (1 turn), then p50 2,000 ms" in (folder / "comparison.md").read_text()
    page = visit(folder / "comparison.html")
    assert re.findall("p50 (.*?) ms", page.inner_text(".tiles")) == ["300", "2,000"]
    for side, seconds in enumerate((4.3, 6)):
        page.locator(".lanes .play").nth(side).click()
        page.wait_for_function(f"() => speaker.played.length && Math.abs(speaker.duration - {seconds}) < 0.01")


def test_compare_leaves_latency_out_unless_both_runs_have_it(slower, tmp_path):
    old, new = slower
    old = replace(old, summary=old.summary.model_copy(update={"phone": None}))
    folder = compare(old, new, tmp_path / "compared").folder
    assert not any("Reply latency" in (folder / name).read_text() for name in ("comparison.md", "comparison.html"))
