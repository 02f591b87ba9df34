"""What the first release stored, opened and used. If one of these fails, mend the code and never the sample."""

import json
import shutil
from pathlib import Path

import pytest
from badline.corpora.probing.instructions import read_instructions
from badline.fitness.rules import Rules
from badline.harness import compare, generate, keep, load_run, merge, probe, run, spec_mutate, spec_tests
from badline.harness.config.deciding import changed_options
from badline.harness.records.marks import read_marks
from badline.harness.report import write_report

pytestmark = pytest.mark.slow

SAMPLES = Path(__file__).with_name("v1")
LISTENER, HOTEL = "audio:agents.py:listener", "agents.py:hotel"


@pytest.fixture(autouse=True)
def in_a_copy(tmp_path, monkeypatch):
    monkeypatch.chdir(shutil.copytree(SAMPLES, tmp_path / "v1"))


def verdicts(finished):
    return [(result.id, result.outcome, result.cause) for result in finished.results if not result.control]


def test_suites_and_the_config_file_give_the_same_calls():
    assert verdicts(run(config="badline.yaml", out="new")) == verdicts(load_run("run"))
    assert generate(config="badline.yaml", out="clips").entries[0].id == load_run("run").failures[0].id
    assert run("suite.yaml", HOTEL, "text", text_only=True).passed


@pytest.mark.parametrize("folder", ["generated", "kept"])
def test_stored_clips_are_played_as_they_were(folder):
    for source in ("voice.wav", "hiss.wav"):
        Path(source).unlink()
    [now], [then] = run(folder, LISTENER, "new").failures, load_run("run").failures
    assert (now.sha256, now.fault, now.cause) == (then.sha256, "intent transfer", "conditions")


@pytest.mark.parametrize("folder", ["run", "evolve-run", "spec-run", "probe-run"])
def test_every_kind_of_run_opens_and_is_reported(folder):
    finished = load_run(folder)
    assert finished.results and finished.summary.agent in write_report(finished).read_text(encoding="utf-8")


def test_a_run_is_compared_merged_and_kept_by_its_marks():
    assert compare("run", run("generated", LISTENER, "new"), "comparison").paired == 1
    assert merge(["run"], "merged").summary.gate == load_run("run").summary.gate
    assert [mark.note for mark in read_marks(Path("run/marks.json")).values()] == ["Every word is clear."]
    assert len(keep("run", "kept", marked=True).already_kept) == 1


def test_a_run_that_was_stopped_is_carried_on():
    before = verdicts(load_run("run"))
    Path("run/summary.json").unlink()
    Path("run/results.jsonl").write_text(Path("run/results.jsonl").read_text().splitlines(keepends=True)[0])
    assert verdicts(run(config="badline.yaml", out="run", shard="1/1", resume=True)) == before


def test_a_search_gives_its_fault_to_keep():
    assert [fault.fault for fault in load_run("evolve-run").search.faults] == ["intent transfer"]
    assert keep("evolve-run", "new").added


def test_a_spec_a_definition_and_what_was_compiled_from_them():
    assert spec_tests("spec.yaml", "suites").visible
    assert spec_mutate("spec.yaml", "definition.yaml", "mutated", text_only=True).spec.job == "mutate"
    assert load_run("spec-run").spec.figure("VPR").text.rate == 1
    assert run("spec-run/visible.yaml", "spec-run/agent.yaml", "new", text_only=True).passed


def test_a_probes_suite_statements_and_instructions():
    assert load_run("probe-run").probe.tests
    assert run("probe-run/suite.yaml", HOTEL, "replayed", text_only=True).passed
    assert "names-a-rival" in read_instructions([Path("instructions.yaml")])
    options = {"statements": "probe-run/statements.yaml", "instructions": "instructions.yaml"}
    assert probe(HOTEL, out="new", budget=6, text_only=True, **options).probe.tests


@pytest.mark.parametrize("name", ["handoff_patterns", "reprompt_patterns"])
def test_the_default_patterns_of_a_stored_job_are_no_change_of_option(name):
    stored = {name: json.loads(Path("run/job.json").read_text())["inputs"]["options"][name]}
    assert not list(changed_options(stored, {name: list(getattr(Rules, name))}))
    assert list(changed_options(stored, {name: ["my colleague"]}))
