"""A run whose cases expect nothing."""

from pathlib import Path

import numpy as np
import pytest
import soundfile
from badline.harness import BadlineError, load_run, merge, run
from badline.harness.cli.run_summary import print_run


@pytest.fixture
def in_text(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def run_suite(content, name="suite.csv", out="out", **options):
        Path(name).write_text(content)
        return run(name, lambda text: {"text": "Fine.", "intent": None}, out, text_only=True, **options)

    return run_suite


@pytest.mark.parametrize(
    ("name", "content", "words"),
    [
        ("suite.csv", "text,category\nmy balance,balance", 'The column "category" is only a tag'),
        ("suite.csv", "Utterance;Notes;Queue\nmy balance;new;balance", 'The column "queue" is'),
        ("suite.tsv", "text\tteam\tLabel\tintent\nmy balance\tcards\tbalance\t", 'The columns "label", "team" are'),
        ("suite.jsonl", '{"text": "my balance", "label": "balance"}', '"label"'),
    ],
)
def test_a_table_in_which_only_a_crash_could_fail_is_refused(in_text, name, content, words):
    with pytest.raises(BadlineError, match=f'nothing but a crash could fail.*{words}.*rename it "intent"'):
        in_text(content, name)
    assert not Path("out").exists()


@pytest.mark.parametrize(
    ("name", "content"),
    [("suite.txt", "my balance"), ("suite.csv", "text,notes\nhello,new"), ("suite.yaml", "- {text: hi, tags: {a: b}}")],
)
def test_bare_prompts_still_run_and_say_what_was_checked(in_text, name, content):
    finished = in_text(content, name)
    assert finished.passed
    assert "checked only that the agent answered. " in finished.summary.only_checked


def test_some_bare_cases_are_a_warning_and_a_silence_is_not_bare(in_text):
    summary = in_text("id,text,silence,reply_contains,label\na,hi,,fine,x\nb,hello,,,y\nc,,2,,z").summary
    assert summary.only_checked is None
    assert 'No expectation is given in 1 of 3 cases, such as "b"' in summary.warnings[0]
    assert in_text("silence,label\n2,pause", out="silent").summary.only_checked is None


def test_merged_shards_say_it_too(in_text):
    shards = [in_text("one\ntwo\nthree", "suite.txt", f"part{part}", shard=f"{part}/2").folder for part in (1, 2)]
    assert "No case has an expectation" in merge(shards, "whole").summary.only_checked


@pytest.mark.slow
def test_with_sound_every_headline_says_what_was_checked(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    soundfile.write("tone.wav", 0.3 * np.sin(np.arange(8000) / 3), 8000)
    Path("suite.csv").write_text("text,audio,category\nmy balance,tone.wav,balance")
    Path("bot.py").write_text("def reply(*audio):\n    return {'text': 'Ok', 'heard': 'my balance'}")
    run("suite.csv", "audio:bot.py:reply", "out", snr="clean", max_wer=0.1)
    print_run(load_run("out"))
    page = Path("out/report.html").read_text().partition('<h1 id="finding">')[2]
    checked = "checked only that the agent answered, and that the words were heard (word error rate at most 10%)"
    assert checked in page.partition("</h1>")[0]
    for shown in (capsys.readouterr().out.partition(" PASS ")[2], Path("out/summary.md").read_text(), page[:600]):
        assert checked in " ".join(shown.split())
        assert "category" in shown
