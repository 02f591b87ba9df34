"""What a newcomer gets wrong, and what they are told."""

from pathlib import Path

import pytest
from badline.corpora.readers.yaml_file import load_yaml
from badline.corpora.specs.loading import load_spec
from badline.corpora.yaml_writer import to_yaml
from badline.fitness.statistics import Share
from badline.harness import BadlineError, spec_compile, spec_regress
from badline.harness.cli.spec import app
from badline.harness.cli.spec_summary import print_spec
from badline.harness.demo_agents.loading import load_definition
from badline.harness.jobs import spec as jobs
from badline.harness.records.spec import Compilation, Figure, SpecRecord
from badline.harness.report.spec_wording import asides
from badline.harness.specs.defined_agent.fit import check_fit
from typer.testing import CliRunner

SAMPLES = Path(__file__).parents[3] / "samples/specs"
V1, DRAFT = SAMPLES / "parcel-line/v1.yaml", SAMPLES / "parcel-line/draft.yaml"


def changed(source, folder, old, new):
    assert old in source.read_text()
    (folder / source.name).write_text(source.read_text().replace(old, new))
    return folder / source.name


@pytest.mark.parametrize("spec", sorted(SAMPLES.glob("*/v?.yaml")), ids=lambda path: f"{path.parent.name}-{path.stem}")
def test_every_sample_draft_fits_its_specs(spec):
    draft = spec.with_name("draft.yaml")
    check_fit(load_definition(draft), draft, load_spec(spec), spec)


@pytest.mark.parametrize(
    ("old", "new", "told"),
    [
        ("How much was it?", "What sum?", 'slots.amount.prompt: "What sum?" does not match the spec\'s asked_by'),
        ("pin", "code", 'slots: "pin" is missing'),
        ("type: digits, lengths: [4]", "type: number", 'slots.pin.type: it is "number". Make it "digits"'),
        ("find_parcel", "look_up", 'tools: "find_parcel" is missing'),
        ("{parameters: [amount]}", "{}", 'tools.refund.parameters: the spec also has "amount"'),
        ("verified", "ok", 'tools.check_pin.fixtures: none returns "verified"'),
        ("day", "date", 'tools.find_parcel.fixtures: none returns "day"'),
        ("lengths: [4]", "lengths: [6]", 'slots.pin.lengths: the spec has "2580". Add 4.'),
        ("Thursday", "Monday", 'tools.find_parcel.fixtures: day is "Monday", and the spec has "Thursday"'),
        ("2580", "1111", 'tools.check_pin.fixtures: they reject "2580"'),
        ("  agent:", "  person:", 'put "handoff_intent: person" in the spec'),
    ],
)
def test_a_draft_that_does_not_fit_is_told_so_before_anything_is_written(tmp_path, old, new, told):
    with pytest.raises(BadlineError, match="does not fit") as raised:
        spec_compile(V1, changed(DRAFT, tmp_path, old, new), tmp_path / "out", text_only=True)
    assert told in str(raised.value)
    assert not (tmp_path / "out").exists()


@pytest.mark.slow
def test_the_line_offered_for_a_new_versions_tool_can_be_pasted(tmp_path):
    new = changed(V1, tmp_path, "find_parcel", "locate")
    with pytest.raises(BadlineError) as raised:
        spec_regress(V1, new, DRAFT, tmp_path / "out", text_only=True)
    draft = changed(DRAFT, tmp_path, "tools:\n", f"tools:\n  {str(raised.value).partition('or add ')[2]}\n")
    assert spec_compile(new, draft, tmp_path / "out", text_only=True).passed


def test_a_spec_and_a_definition_in_each_others_place_are_recognised(tmp_path):
    with pytest.raises(BadlineError, match="definition, not a spec"):
        spec_compile(DRAFT, V1, tmp_path)
    with pytest.raises(BadlineError, match="is a spec"):
        spec_compile(V1, V1, tmp_path)


@pytest.mark.slow
def test_an_edit_that_is_no_valid_definition_is_skipped(tmp_path):
    draft = load_yaml(DRAFT)
    draft["tools"]["refund"]["parameters"] = ["amount", "pin"]
    del draft["intents"]["refund"]["tool"]
    (tmp_path / "draft.yaml").write_text(to_yaml(draft))
    assert spec_compile(V1, tmp_path / "draft.yaml", tmp_path / "out", text_only=True).summary.exit_status == 1


@pytest.mark.slow
def test_a_failed_compile_says_what_still_fails(tmp_path, capsys):
    print_spec(spec_compile(V1, DRAFT, tmp_path, text_only=True, max_edits=1))
    assert "Still fails  track: said 90417  (3 visible calls)" in capsys.readouterr().out


def test_a_compile_that_is_stuck_only_in_noise_says_so():
    figure = Figure(metric="VPR", text=Share(count=18, total=18), noise=Share(count=17, total=18))
    stuck = Compilation(stopped="stuck", edits=[])
    record = SpecRecord(job="compile", spec="s", sound="snr 10", figures=[figure], coverage=[], compilation=stuck)
    assert asides(record)[0].startswith("In noise, 17 of 18 visible tests pass.")


@pytest.mark.slow
def test_ctrl_c_says_where_the_edits_are(tmp_path, monkeypatch):
    def interrupted(*_):
        raise KeyboardInterrupt

    monkeypatch.setattr(jobs, "_measure", interrupted)
    result = CliRunner().invoke(app, ["compile", str(V1), "--agent", str(DRAFT), "--text-only", "--out", str(tmp_path)])
    assert (result.exit_code, "has the edits so far" in " ".join(result.output.split())) == (130, True)
    assert load_definition(tmp_path / "agent.yaml").intents["refund"].verify
