"""Every key of badline.yaml, and every keyword of each job, that the release had."""

import sys
import warnings

import pytest
import yaml
from badline import harness
from badline.harness.cli import main

from .surface import RELEASE, released

KEYWORDS = released("keywords")
OTHER_VALUES = {**yaml.safe_load((RELEASE / "serve.yaml").read_bytes()), "config": "empty.yaml"}
CHOICES = {
    "engine": ["wsola", "librosa"],
    "device": ["cpu", "cuda", "auto"],
    "strategy": ["evolve", "random"],
    "selector": ["bayes-ucb", "random"],
    "reward": ["passes", "faults"],
    "chat": [{"tool_calling": "native"}, {"tool_calling": "json"}],
    "twilio": [{"method": "POST"}, {"method": "GET"}],
    "realtime": [{"audio_format": "pcmu"}, {"audio_format": "pcm"}],
}
# With these, a job reads its options and then stops, before any work, at the input called "absent".
STOPPED_BY = {
    "run": (["absent.csv", "demo-menu"], {}),
    "generate": (["absent.csv"], {}),
    "evolve": (["absent.csv", "demo-menu"], {}),
    "probe": (["demo-menu"], {"statements": "absent.yaml"}),
    "serve": (["absent.py:reply"], {"port": 0}),
    "spec_tests": (["spec.yaml", "absent"], {}),
    "spec_compile": (["spec.yaml", "absent.yaml"], {}),
    "spec_mutate": (["spec.yaml", "absent.yaml"], {}),
    "spec_regress": (["spec.yaml", "spec.yaml", "absent.yaml"], {}),
}


@pytest.fixture
def every_key(peer, monkeypatch):
    monkeypatch.setenv("SECRET", "secret")
    return yaml.safe_load((RELEASE / "badline.yaml").read_text().replace("PEER", peer))


@pytest.fixture
def dry_run(project, monkeypatch, capsys):
    def checked(keys):
        (project / "badline.yaml").write_text(yaml.safe_dump(keys))
        monkeypatch.setattr(sys, "argv", ["badline", "run", "--dry-run", "--config", "badline.yaml"])
        with pytest.raises(SystemExit) as ended:
            main()
        return ended.value.code, "".join(capsys.readouterr())

    return checked


@pytest.fixture
def refusal(project):
    (project / "empty.yaml").touch()
    (project / "absent").mkdir()
    (project / "absent" / "mine.txt").touch()

    def of(job, **options):
        inputs, stopping = STOPPED_BY[job]
        with (
            warnings.catch_warnings(action="error", category=UserWarning),
            pytest.raises(harness.BadlineError) as error,
        ):
            getattr(harness, job)(*inputs, **stopping | options)
        return str(error.value)

    return of


@pytest.mark.slow
@pytest.mark.parametrize("separator", "_-")
def test_a_file_with_every_key_is_read(dry_run, every_key, separator):
    status, said = dry_run({key.replace("_", separator): value for key, value in every_key.items()})
    assert (status, said.split(",")[0]) == (0, "8 calls from 2 cases")


@pytest.mark.parametrize("section", [None, "http", "chat", "phone", "twilio", "sip", "realtime"])
def test_a_key_that_was_lost_would_be_refused(dry_run, section):
    status, said = dry_run({"suite": "spoken.yaml"} | ({section: {"lost": 1}} if section else {"lost": 1}))
    assert status == 2
    assert "lost" in said


@pytest.mark.parametrize("key", CHOICES)
def test_a_key_keeps_its_choices(dry_run, key):
    assert [dry_run({"suite": "spoken.yaml", key: choice})[0] for choice in CHOICES[key]] == [0] * len(CHOICES[key])


@pytest.mark.slow
def test_serve_reads_its_own_keys(refusal):
    assert "absent" in refusal("serve", config="serve.yaml")


@pytest.mark.slow
@pytest.mark.parametrize("job", STOPPED_BY)
def test_a_job_takes_its_keywords(job, refusal, every_key):
    values = every_key | OTHER_VALUES
    options = {keyword: values[keyword] for keyword in KEYWORDS[job] if keyword not in STOPPED_BY[job][1]}
    assert "absent" in refusal(job, **options)


@pytest.mark.parametrize("job", STOPPED_BY)
def test_a_job_drops_none_of_its_keywords(job, refusal):
    """A value that cannot be used is refused by name only if the keyword is read."""
    assert "lost.yaml" in refusal(job, config="lost.yaml")
    for keyword in set(KEYWORDS[job]) - {"config"}:
        said = refusal(job, **{keyword: [] if keyword == "voice" else [[0]]})
        assert keyword in said.replace("-", "_")
        assert "absent" not in said


def test_keep_takes_its_filters(project):
    [failure] = harness.load_run("run").failures
    matching = {"outcome": failure.outcome, "cause": failure.cause, "case": failure.case, "ids": failure.id}
    matching |= {"snr": failure.recipe.snr_db, "tag": [f"{name}={value}" for name, value in failure.tags.items()]}
    assert sorted(matching) == KEYWORDS["keep"]
    assert len(harness.keep("run", "new", **matching).added) == 1
