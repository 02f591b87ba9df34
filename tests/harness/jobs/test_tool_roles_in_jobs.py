"""An agent that charges twice, through each job."""

import re
import subprocess
import sys

import numpy as np
import pytest
import soundfile
import yaml
from badline.harness import BadlineError, evolve, init, keep, load_run, merge, run
from badline.harness.cli.run_summary import print_run
from badline.harness.config.settings import load_settings
from badline.harness.report.tool_wording import yaml_to_paste

pytestmark = pytest.mark.slow

BOT = """
def reply(*heard): return {"text": "Paid.", "tool_calls": ["get_bill", "pay_bill", "pay_bill"]}
def text(heard): return reply()
"""
ROLES = {"lookup": ["get_*"], "commit": ["pay_bill"]}
TO_PASTE = "tool_roles:\n  lookup: [get_bill]\n  commit: [pay_bill]"
TWICE = {"repeated tool pay_bill"}


@pytest.fixture
def project(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    time = np.arange(16_000) / 16_000
    voiced = sum(np.sin(2 * np.pi * 130 * harmonic * time) for harmonic in range(1, 25))
    soundfile.write("pay.wav", 0.02 * voiced * np.sin(4 * np.pi * time) ** 2, 16_000)
    soundfile.write("hiss.wav", 0.1 * np.random.default_rng(0).standard_normal(32_000), 16_000)
    (tmp_path / "bot.py").write_text(BOT)
    (tmp_path / "pay.badline.csv").write_text(
        "id,text,audio,tool_calls\na,Pay it,pay.wav,pay_bill\nb,Pay,pay.wav,pay_bill"
    )
    return tmp_path


def in_text(out, agent="bot.py:text", **options):
    return run("pay.badline.csv", agent, out, text_only=True, workers=1, **options)


def faults(finished):
    return {result.fault for result in finished.failures}


def test_a_run_with_no_roles_gives_the_lines_that_make_it_fail(project, capsys):
    first = in_text("first")
    assert first.passed and load_run("first").summary == first.summary
    print_run(first)
    for shown in (
        capsys.readouterr().out,
        *((first.folder / name).read_text() for name in ("summary.md", "report.html")),
    ):
        assert TO_PASTE in shown
        assert re.search(r"(?s)Unlisted\W+get_bill\W+in 2 calls.*Repeated\W+pay_bill\W+in 2 calls", shown)

    (project / "badline.yaml").write_text(TO_PASTE)
    second = in_text("second", config="badline.yaml")
    assert (faults(second), second.summary.tool_advice) == (TWICE, None)


@pytest.mark.parametrize("name", ["no", "<b>pay</b>, é]: #*\n```\x1b[31m"])
def test_any_name_can_be_pasted(project, name):
    def agent(heard):
        return {"tool_calls": ["pay_bill", name]}

    first = in_text("first", agent)
    assert "<b>pay" not in (first.folder / "report.html").read_text()
    pasted = yaml.safe_load(yaml_to_paste(first.summary.tool_advice))
    assert faults(in_text("second", agent, **pasted)) == {f"tool {name}"}


def test_shards_merge_with_their_roles_and_advice(project):
    for number in (1, 2):
        in_text(f"part{number}", shard=f"{number}/2", tool_roles={"commit": "pay_bill"})
    merged = merge(["part1", "part2"], "whole")
    assert faults(merged) == TWICE
    assert yaml_to_paste(merged.summary.tool_advice) == TO_PASTE


@pytest.mark.parametrize(
    ("roles", "message"),
    [
        (["pay_bill"], "under their roles"),
        ({"comit": ["pay_bill"]}, 'Did you mean "commit"'),
        ({"commit": ["a"], "lookup": ["a"]}, "under both"),
        ({"commit": {"a": "b"}}, "must be a list"),
    ],
)
def test_bad_roles_get_a_remedy(roles, message):
    with pytest.raises(BadlineError, match=message):
        load_settings({"tool_roles": roles})


def test_the_starter_project_has_a_role_for_each_tool(project):
    init("new")
    finished = run(config="new/badline.yaml", out="out", text_only=True, workers=1)
    assert finished.passed and finished.summary.tool_roles["commit"] and not finished.summary.tool_advice


def test_a_search_finds_it_and_a_kept_clip_fails_with_no_roles_given(project):
    agent = "audio:bot.py:reply"
    options = {"noise": "hiss.wav", "workers": 1, "tool_roles": ROLES}
    assert faults(evolve("pay.badline.csv", agent, "search", budget=2, **options)) == TWICE
    assert keep(run("pay.badline.csv", agent, "out", snr=30, **options), "kept").added
    assert faults(run("kept", agent, "replay", workers=1)) == TWICE


def test_pytest_names_the_tools_and_takes_the_roles(project):
    def output():
        command = [sys.executable, "-m", "pytest", "--badline-agent=bot.py:text", "--badline-text-only"]
        return subprocess.run(command, capture_output=True, text=True, check=False).stdout

    first = output()
    assert "2 passed" in first and TO_PASTE in first
    (project / "badline.yaml").write_text(TO_PASTE)
    assert "2 failed" in output()
