import re
import shutil
from pathlib import Path

import numpy as np
import pytest
import soundfile
from badline.corpora.kept import KEPT_SUFFIX, kept_files
from badline.harness import pytest_plugin, run
from badline.harness.jobs.keep import keep

pytestmark = pytest.mark.slow

pytest_plugins = ["pytester"]

BOT = """
import pathlib
with pathlib.Path(__file__).with_name("loads").open("a") as log:
    log.write("x")
def wrong(samples, rate): return {"text": "Sending money.", "intent": "transfer", "heard": "my ballots"}
def right(samples, rate): return {"text": "Here it is.", "intent": "balance"}
def text(heard): return {"intent": "balance" if "balance" in heard else "transfer"}
"""
SUITE = "id,text,audio,intent\nask,My balance,ask.wav,balance\n"


@pytest.fixture(scope="module")
def template(tmp_path_factory):
    folder = tmp_path_factory.mktemp("template")
    time = np.arange(16_000) / 16_000
    voiced = sum(np.sin(2 * np.pi * 130 * harmonic * time) for harmonic in range(1, 25))
    soundfile.write(folder / "ask.wav", 0.02 * voiced * np.sin(4 * np.pi * time) ** 2, 16_000)
    (folder / "bot.py").write_text(BOT)
    (folder / "suite.csv").write_text(SUITE)
    agent = f"audio:{folder}/bot.py:wrong"
    failed = run(folder / "suite.csv", agent, tmp_path_factory.mktemp("run"), snr="30,25,20", noise="rain", workers=1)
    assert len(keep(failed, folder / "calls").added) == 3
    (folder / "loads").unlink()
    return folder


@pytest.fixture
def project(pytester, template):
    shutil.copytree(template, pytester.path, dirs_exist_ok=True)
    return pytester


def make_known(path):
    path.write_text(path.read_text().replace("known_failure: false", "known_failure: true"))


def audio_of(path):
    return path.with_name(path.name.replace(KEPT_SUFFIX, ".wav"))


def test_a_case_with_criteria_fails_without_a_model_and_is_judged_with_one(pytester, scripted_llm):
    pytester.makepyfile(bot="def reply(heard): return 'I am so sorry.'")
    pytester.makefile(".badline.yaml", calls="- {text: It broke., criteria: The agent apologises.}")
    flags = "--badline-agent=bot.py:reply", "--badline-text-only"
    pytester.runpytest_subprocess(*flags).stdout.fnmatch_lines(["*has criteria, and so needs a language model*"])
    server = scripted_llm({"quote": "I am so sorry", "statement": "true"}, {"quote": "", "statement": "false"})
    pytester.makefile(".yaml", badline="llm_cache: false")
    pytester.runpytest_subprocess(*flags, f"--badline-llm={server.url}").assert_outcomes(passed=1)


def test_an_unrelated_run_imports_nothing_heavy(pytester):
    pytester.makefile(".yaml", badline="agent: demo-bank")
    pytester.makepyfile("""
        import sys
        def test_modules():
            loaded = {name for name in sys.modules if name.split(".")[0] in ("badline", "numpy", "pydantic", "yaml")}
            assert loaded == {"badline", "badline.harness", "badline.harness.pytest_plugin"}
    """)
    pytester.runpytest_subprocess().assert_outcomes(passed=1, warnings=0)
    assert pytest_plugin.KEPT_SUFFIX == KEPT_SUFFIX


def test_failures_give_an_account_and_a_lasting_clip_from_one_agent(project):
    known, first, _ = kept_files(project.path / "calls")
    make_known(known)
    project.makefile(".badline.csv", bank=SUITE)
    project.makefile(".yaml", badline="snr: 30")
    result = project.runpytest_subprocess("--badline-agent=audio:bot.py:wrong")
    result.assert_outcomes(failed=3, xfailed=1)
    result.stdout.fnmatch_lines(
        ["said:   My balance", "heard:  my ballots", "did:    intent transfer*", f"clip:   {audio_of(first)}"]
    )
    clips = set(re.findall(r"^clip: +(.+)$", result.stdout.str(), re.MULTILINE))
    assert len(clips) == 3
    assert all(Path(clip).is_file() for clip in clips)
    result.stdout.no_fnmatch_line("*.py:*")
    assert (project.path / "loads").read_text() == "x"


def test_damage_fails_only_its_own_test_even_when_known(project):
    fixed, missing, newer = kept_files(project.path / "calls")
    make_known(fixed)
    make_known(missing)
    audio_of(missing).unlink()
    newer.write_text(newer.read_text().replace("version: 1", "version: 2"))
    project.makeini("[pytest]\nbadline_agent = audio:bot.py:right\nxfail_strict = true")
    result = project.runpytest_subprocess("-rX")
    result.assert_outcomes(failed=2, xpassed=1)
    result.stdout.fnmatch_lines_random(["*this clip is missing*", "*format version 2*", "XPASS*now passes*"])


def test_no_agent_is_an_error(project):
    result = project.runpytest_subprocess()
    result.assert_outcomes(errors=3)
    result.stdout.fnmatch_lines(["No agent was given. Add --badline-agent*"])


def test_named_suites_use_the_nearest_config_and_ini_paths_hold_from_any_folder(project, monkeypatch):
    project.makeini("[pytest]\nbadline_suites = suites/*\nbadline_agent = bot.py:text")
    project.makefile(".yaml", badline="repeat: 5")
    suites = project.mkdir("suites")
    (suites / "badline.yaml").write_text("text_only: true\nagent: demo-menu\n")
    (suites / "bank.csv").write_text("text,intent\nMy balance,balance\nMy statement,statement\n")
    monkeypatch.chdir(suites)
    project.runpytest_subprocess("-m", "badline", "--strict-markers").assert_outcomes(passed=1, failed=1)


def test_values_are_read_by_the_configs_locale(project):
    project.makepyfile(dates="def reply(heard): return {'slots': {'date': '1980-04-03'}}")
    project.makefile(".yaml", badline="text_only: true\nagent: dates.py:reply\nlocale: en-GB")
    suite = project.makefile(".badline.csv", born="text,slot.date\nRight,03/04/1980\nSerial,45688\n")
    result = project.runpytest_subprocess(suite)
    result.assert_outcomes(passed=1, errors=1)
    result.stdout.fnmatch_lines(["*how a spreadsheet stores the date*"])


def test_xdist_workers_collect_the_same_tests(project, need):
    need(project.parseconfig().pluginmanager.hasplugin("xdist"), "needs pytest-xdist")
    project.makefile(".badline.csv", bank=SUITE)
    project.makefile(".yaml", badline="agent: audio:bot.py:right\nsnr: [30, 20]")
    project.runpytest_subprocess("-n", "2").assert_outcomes(passed=5)


def test_an_inconclusive_whole_call_fails_unless_such_calls_are_allowed(pytester):
    pytester.makepyfile(bot='def ask(heard): return "What is your favourite colour?"')
    pytester.makefile(".badline.yaml", pay="- {text: Pay my bill., facts: {amount: $5}, reply_contains: paid}")
    arguments = "--badline-agent=bot.py:ask", "--badline-text-only"
    refused = pytester.runpytest(*arguments)
    refused.assert_outcomes(failed=1)
    refused.stdout.fnmatch_lines(["inconclusive: *favourite colour*"])
    pytester.makefile(".yaml", badline="max_inconclusive: 1")
    pytester.runpytest(*arguments).assert_outcomes(skipped=1)
