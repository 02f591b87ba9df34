import shutil
from pathlib import Path

import pytest
import yaml
from badline.harness import BadlineError, load_run, run
from badline.harness.config.settings import load_settings

FORMATS = Path(__file__).parents[2] / "formats/v1"


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("snr: 7,5", "line 1: snr: .* Write 7.5"),
        ("max_latency: 1,500", "Write 1500"),
        ("handoff_patterns: a{99999999999999999999}", "not a regular expression"),
        (f"snr: {[n / 10 for n in range(201)]}", "at most 200 values"),
    ],
)
def test_a_slip_in_the_config_is_named(tmp_path, line, message):
    (tmp_path / "badline.yaml").write_text(line)
    with pytest.raises(BadlineError, match=message):
        load_settings({"config": tmp_path / "badline.yaml"})


@pytest.mark.parametrize("field", ['"seconds":NaN', '"reason":"\\ud800"', f'"version":"{"9" * 5000}"'])
def test_a_damaged_result_is_named(tmp_path, field):
    folder = shutil.copytree(FORMATS / "run", tmp_path / "run")
    first, *others = (folder / "results.jsonl").read_text().splitlines()
    (folder / "results.jsonl").write_text("\n".join([f"{first[:-1]},{field}}}", *others]))
    with pytest.raises(BadlineError, match=r"results\.jsonl, line 1"):
        load_run(folder)


def test_a_decimal_comma_in_a_kept_clip_is_refused(tmp_path):
    folder = shutil.copytree(FORMATS / "kept", tmp_path / "kept")
    path = next(folder.rglob("*.yaml"))
    kept = yaml.safe_load(path.read_text())
    kept["case"]["expect"] = {"slots": {"amount": "12,50"}}
    path.write_text(yaml.safe_dump(kept))
    with pytest.raises(BadlineError, match='amount is "12,50"'):
        run(folder, "demo-bank", tmp_path / "out")
