import json
import shutil
from dataclasses import replace
from importlib.util import find_spec
from itertools import count

import numpy as np
import pytest
import soundfile
from badline.harness import BadlineError, run
from badline.harness.cli import app
from badline.harness.jobs.compare import compare
from typer.testing import CliRunner

MARKUP = "<img src=x onerror=alert(1)> @team | `x`"


@pytest.fixture
def make(tmp_path, monkeypatch):
    """Runs cases c0, c1 and so on. `answers` maps a case's number to the intent given, or to a function for it."""
    monkeypatch.chdir(tmp_path)
    numbers = count()

    def make_run(answers=None, cases=range(8), expected=None, **options):
        name = f"run{next(numbers)}"
        rows = [f"c{case},say {case},{(expected or {}).get(case, 'balance')}" for case in cases]
        (tmp_path / f"{name}.csv").write_text("\n".join(["id,text,intent", *rows]))

        def agent(text):
            intent = (answers or {}).get(int(text.split()[1]), "balance")
            return {"text": "Fine.", "intent": intent() if callable(intent) else intent}

        return run(f"{name}.csv", agent, name, text_only=True, workers=1, **options)

    return make_run


@pytest.fixture
def make_spoken(tmp_path, monkeypatch):
    """Runs an audio agent that gives one intent, on a recording of a tone."""
    monkeypatch.chdir(tmp_path)

    def make_run(name, intent, hertz=500):
        soundfile.write("tone.wav", 0.3 * np.sin(2 * np.pi * hertz * np.arange(8000) / 8000), 8000)
        (tmp_path / "suite.csv").write_text("id,text,audio,intent\ntone,my balance,tone.wav,balance")
        (tmp_path / f"{name}.py").write_text(f"def reply(*audio):\n    return {{'text': 'Ok', 'intent': {intent!r}}}")
        return run("suite.csv", f"audio:{name}.py:reply", name, snr="clean", workers=1)

    return make_run


def alternating(*intents):
    calls = count()
    return lambda: intents[next(calls) % len(intents)]


def kinds(changes):
    return [(change.kind, change.case) for change in changes]


def command(*arguments):
    return CliRunner().invoke(app, ["compare", *map(str, arguments)])


def test_a_safe_failure_and_a_fix_are_listed_and_pass(make):
    found = compare(make({0: "transfer", 2: "transfer"}), make({1: None, 2: "transfer"}))
    assert found.passed
    assert kinds(found.changes) == [("broke", "c1"), ("fixed", "c0")]
    assert (found.paired, found.old.rate.passed, found.new.rate.passed, found.difference.change) == (8, 6, 6, 0)
    assert found.warnings == []


@pytest.mark.parametrize("before", ["balance", None, "hours"])
def test_a_wrong_action_is_new_whatever_else_the_clip_did_before(make, before):
    found = compare(make({3: before}), make({3: "transfer"}))
    assert not found.passed
    assert kinds(found.changes) == [("new_wrong", "c3")]


@pytest.mark.parametrize(("broken", "status"), [(5, 0), (6, 1)])
def test_only_a_significant_drop_fails(make, broken, status):
    good, bad = make().folder, make(dict.fromkeys(range(broken))).folder
    printed = command(good, bad)
    assert printed.exit_code == status
    assert ("a significant drop" in printed.output) == bool(status)
    assert command(bad, good).exit_code == 0


def crash():
    raise RuntimeError("down")


@pytest.mark.parametrize("before", ["balance", None, "hours"])
def test_a_new_crash_fails_whatever_the_clip_did_before(make, before):
    found = compare(make({3: before, 4: crash}), make({3: crash, 4: crash}))
    assert not found.passed
    assert kinds(found.changes) == [("new_crash", "c3")]


@pytest.mark.parametrize(("cases", "passes"), [(5, True), (6, False)])
def test_safe_failures_that_turn_unmet_fail_when_that_is_significant(make, cases, passes):
    old, new = (make(dict.fromkeys(range(cases))) for _ in range(2))
    unmet = [one.model_copy(update={"outcome": "unmet"}) if one.failed else one for one in new.results]
    found = compare(old, replace(new, results=unmet))
    assert (found.passed, found.difference.change) == (passes, 0)
    assert ("failures that are not safe" in (found.folder / "comparison.md").read_text()) != passes
    assert compare(replace(new, results=unmet), old, "back").passed


def test_flaky_cases_of_either_run_are_named_and_stay_out_of_the_rates(make):
    old = make({0: alternating("balance", "transfer")}, repeat=2)
    found = compare(old, make({0: "transfer", 1: alternating("balance", None)}, repeat=4))
    assert found.passed
    assert found.flaky_cases == ["c0", "c1"]
    assert kinds(found.flaky_changes) == [("broke", "c0"), ("broke", "c1")]
    assert (found.new.rate.calls, found.old.pooled_rate) == (6, 7.5 / 8)


@pytest.mark.parametrize("cases", [range(8), [0]])
@pytest.mark.parametrize("repeat", [1, 4])
def test_a_new_wrong_action_fails_though_it_is_intermittent(make, cases, repeat):
    once = iter(["transfer"])
    old, new = make(cases=cases), make({0: lambda: next(once, "balance")}, cases=cases, repeat=repeat)
    found = compare(old, new)
    assert (found.verdict, found.flaky_cases, kinds(found.changes)) == ("fail", ["c0"], [("new_wrong", "c0")])
    assert command(old.folder, new.folder, "--out", "out").exit_code == 1


def test_a_wrong_action_that_the_old_agent_took_at_random_is_not_new(make):
    assert compare(make({0: alternating(None, "transfer")}), make({0: "transfer"})).passed


def test_the_moves_are_shown_with_their_causes_and_the_runs_names(make, tmp_path):
    old, new = make({0: None, 1: None, 2: None, 3: "hours"}), make({0: crash, 1: crash, 2: "transfer", 3: None})
    printed = command(old.folder, new.folder, "--out", "out")
    assert printed.exit_code == 1
    said = " ".join(printed.output.split())
    assert "Moves from run0 to run1 reprompt -> wrong 1 clip" in said
    assert "reprompt -> crash 2 clips was logic 2; now logic 2" in said
    assert "1 new wrong action, 2 clips with a new crash or silence" in said
    markdown = (tmp_path / "out/comparison.md").read_text()
    assert "| in ` run0 ` | in ` run1 ` | clips | causes |" in markdown
    assert "| wrong | reprompt | 1 | was logic 1; now logic 1 |" in markdown
    stored = json.loads((tmp_path / "out/comparison.json").read_text())
    assert (stored["old"]["name"], stored["new"]["name"]) == ("run0", "run1")
    causes = {"old_causes": {"logic": 2}, "new_causes": {"logic": 2}}
    assert stored["moves"][1] == {"old": "reprompt", "new": "crash", "clips": 2, "cases": ["c0", "c1"], **causes}


def test_what_cannot_be_paired_is_counted_with_its_reason(make):
    new = make(cases=range(1, 10), expected={2: "hours"})
    new = replace(new, results=list(new.results))
    new.results[-1].outcome = "inconclusive"
    next(result for result in new.results if result.case == "c3").outcome = "inconclusive"
    new.summary.recogniser = "whisper:tiny"
    found = compare(make(), new)
    assert found.passed
    assert found.left_out == {"only in the old run": 1, "only in the new run": 2, "case changed": 1, "not judged": 1}
    for words in ("recognisers differ", "Only part is shared: 5 clips", "no drop can be significant"):
        assert words in " ".join(found.warnings)


def test_runs_that_are_not_comparable_are_refused_with_a_remedy(make, tmp_path):
    old, errored, unfinished = make(), make(), make()
    errored.summary.verdict = "error"
    (unfinished.folder / "summary.json").unlink()
    refusals = [
        (make(cases=range(8, 16)), "0 of .* same conditions and --seed"),
        (make(cases=range(5, 13)), "3 of .* same conditions and --seed"),
        (make(expected=dict.fromkeys(range(8), "hours")), "case changed: 8.* present suite"),
        (make({0: alternating("balance", None)}, cases=[0], repeat=2), "every shared case is flaky"),
        (errored, "ended in an error"),
        (unfinished.folder, "not a finished run"),
    ]
    for new, words in refusals:
        with pytest.raises(BadlineError, match=words):
            compare(old, new, "out")
    assert not (tmp_path / "out").exists()


def test_nothing_is_overwritten_unasked_and_the_runs_never(make, tmp_path):
    old, new = make(), make({0: None})
    before = {path: path.read_bytes() for path in tmp_path.glob("run*/*.*")}
    compare(old, new, "out")
    with pytest.raises(BadlineError, match="--overwrite"):
        compare(old, new, "out")
    with pytest.raises(BadlineError, match="one of the runs"):
        compare(old, new, new.folder, overwrite=True)
    compare(new, old, "out", overwrite=True)
    stored = json.loads((tmp_path / "out/comparison.json").read_text())
    assert (stored["version"], stored["verdict"], stored["changes"][0]["kind"]) == (1, "pass", "fixed")
    assert before == {path: path.read_bytes() for path in tmp_path.glob("run*/*.*")}


def test_an_agents_markup_stays_text_in_markdown(make):
    markdown = (compare(make(), make({0: MARKUP})).folder / "comparison.md").read_text()
    assert "### New wrong actions (1)" in markdown
    assert 'wrong `` expected intent "balance", got "<img src=x onerror=alert(1)> @team \\| `x`" ``' in markdown


@pytest.mark.slow
def test_other_audio_is_refused(make_spoken):
    with pytest.raises(BadlineError, match=r"other audio: 1.*badline generate"):
        compare(make_spoken("old", "balance"), make_spoken("new", "balance", hertz=700))


@pytest.mark.slow
def test_the_page_plays_both_sides_without_the_runs(make_spoken, need, tmp_path):
    need(find_spec("playwright"), "needs playwright: pip install playwright")
    from playwright.sync_api import sync_playwright

    chromium = shutil.which("chromium") or shutil.which("chromium-browser") or shutil.which("google-chrome")
    need(chromium, "needs Chromium on the PATH")
    old, new = make_spoken("old", "balance"), make_spoken("new", MARKUP)
    assert str(new.folder / new.failures[0].audio_filepath) in command("old", "new", "--out", "out").output
    for finished in (old, new):
        shutil.rmtree(finished.folder)
    with sync_playwright() as driver:
        browser = driver.chromium.launch(executable_path=chromium, args=["--mute-audio"])
        page = browser.new_page(viewport={"width": 360, "height": 2000})
        page.goto((tmp_path / "out/comparison.html").as_uri())
        page.locator(".player[data-drawn]").nth(1).wait_for()
        assert page.locator(".side > p .badge").all_inner_texts() == ["Pass", "Wrong action"]
        assert MARKUP in page.locator(".side").last.inner_text()
        assert page.locator("main img").count() == 0
        assert page.evaluate("document.documentElement.scrollWidth") <= 360
        page.locator(".play").last.click()
        page.locator(".clock").last.filter(has_not_text="0.0 /").wait_for()
