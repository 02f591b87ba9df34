"""How a line reaches the agent: in new noise at each use, as it was typed, and with its keys' timing."""

import json

import numpy as np
import pytest
import soundfile
import yaml
from badline.corpora.kept import read_kept, write_kept
from badline.corpora.readers import read_suite
from badline.corpora.yaml_writer import suite_yaml
from badline.harness import BadlineError, generate, keep, run

IN_NOISE = {"snr": 30, "noise": "rain"}
TYPED = "I can\u2019t\xa0pay  \u201ccafe\u0301\u201d"
BOT = """
import numpy as np

def insist(samples, rate):
    return {"text": "Your name?", "intent": "transfer"}

def time_keys(samples, rate):
    loud = np.abs(samples[: len(samples) // 80 * 80]).reshape(-1, 80).max(axis=1) > 0.1
    return str((10 * np.diff(np.flatnonzero(np.diff(loud)))).tolist())
"""


def written(folder, content, name="suite.yaml"):
    (folder / name).write_text(content if isinstance(content, str) else yaml.safe_dump(content, allow_unicode=True))
    return folder / name


def agent(folder, name):
    return f"audio:{written(folder, BOT, 'bot.py')}:{name}"


def only_call(finished):
    (result,) = (result for result in finished.results if not result.control)
    return result


def hashes(finished):
    return [turn.sha256 for turn in only_call(finished).turns]


@pytest.mark.slow
def test_each_use_of_an_answer_meets_new_noise_and_stored_clips_replay(tmp_path):
    time = np.arange(16_000) / 16_000
    voiced = sum(np.sin(2 * np.pi * 130 * harmonic * time) for harmonic in range(1, 25))
    soundfile.write(tmp_path / "said.wav", 0.02 * voiced * np.sin(4 * np.pi * time) ** 2, 16_000)
    line, bot = {"audio": "said.wav", "text": "Sam"}, agent(tmp_path, "insist")
    suite = written(tmp_path, [{**line, "intent": "balance", "answers": [{"when": "name", "times": 3, **line}]}])
    played = hashes(run(suite, bot, tmp_path / "run", **IN_NOISE))
    assert len(set(played)) == 4
    generate(suite, out=tmp_path / "clips", **IN_NOISE)
    ((path, kept),) = keep(tmp_path / "run", tmp_path / "kept").added.items()
    (tmp_path / "said.wav").unlink()
    assert list(kept.clips) == ["turn1", "answer1", "answer1-use2", "answer1-use3"]
    assert [record.sha256 for record in kept.clips.values()] == played
    manifest = json.loads((tmp_path / "clips/manifest.jsonl").read_text())
    assert [record["sha256"] for record in manifest["clips"].values()] == played
    assert hashes(run(path, bot, tmp_path / "replay")) == played

    first_uses = {name: kept.clips[name] for name in ("turn1", "answer1")}
    write_kept(path, kept.model_copy(update={"clips": first_uses, "fingerprint": None}))
    assert hashes(run(path, bot, tmp_path / "older")) == [played[0], *[played[1]] * 3]
    assert keep(tmp_path / "older", tmp_path / "kept").already_kept


def test_a_later_use_can_be_repeated_too(tmp_path):
    replies = iter(["Your name?", "Your name?", "Please say that again.", "Bye."])
    case = {"say": "Hi.", "repeat_when_asked": 1, "answers": [{"when": "name", "say": "Sam.", "times": 2}]}
    result = only_call(run(written(tmp_path, [case]), lambda _: next(replies, "Bye."), tmp_path / "r", text_only=True))
    assert [turn.line for turn in result.turns] == ["turn1", "answer1", "answer1-use2", "answer1-use2-again1"]


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("suite.csv", f"text,Send As Typed\n{TYPED},yes\n"),
        ("suite.yaml", f"- say: {TYPED}\n  send_as_typed: true\n"),
        ("suite.yaml", f"- turns: ['{TYPED}']\n  send_as_typed: true\n"),
        ("suite.jsonl", json.dumps({"turns": [{"say": TYPED, "send_as_typed": True}]})),
    ],
)
def test_text_reaches_the_agent_as_typed(tmp_path, name, content):
    heard = []
    run(written(tmp_path, content, name), lambda text: heard.append(text) or "OK.", tmp_path / "run", text_only=True)
    assert heard == [TYPED]


def test_a_line_overrides_its_case_and_a_written_suite_reads_back(tmp_path):
    turns = ["\u201cHi\u201d", {"say": TYPED, "send_as_typed": False}, {"keys": "1", "key_gap_ms": "2500 ms"}]
    answers = [{"when": "PIN", "keys": "12"}]
    case = {"turns": turns, "answers": answers, "send_as_typed": True, "key_hold_ms": 40, "repeat_when_asked": 1}
    (read,) = read_suite(written(tmp_path, [case]))
    assert [turn.text for turn in read.turns[:2]] == ["\u201cHi\u201d", 'I can\'t pay "caf\xe9"']
    timing = {name: (line.key_hold_ms, line.key_gap_ms) for name, line in read.lines.items() if line.keys}
    assert timing == {
        "turn3": (40, 2500),
        "turn3-again1": (40, 2500),
        "answer1": (40, 100),
        "answer1-again1": (40, 100),
    }
    assert read_suite(written(tmp_path, suite_yaml([read]))) == [read]


def test_a_kept_text_stays_as_typed(tmp_path):
    case = {"id": "a", "turns": [{"text": TYPED}]}
    kept = {"version": 1, "id": "a", "known_failure": False, "case": case, "recipe": {"voice": "v"}, "clips": {}}
    assert read_kept(written(tmp_path, kept, "a.clip.yaml")).case.text == TYPED


def test_settings_that_change_nothing_change_no_id(tmp_path):
    plain = read_suite(written(tmp_path, "text,keys\nHello.,\n,12\n", "plain.csv"))
    table = "text,keys,send_as_typed,key_hold_ms,key_gap_ms\nHello.,,true,40,\n,12,,100,100\n"
    assert read_suite(written(tmp_path, table, "set.csv")) == plain


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ({"key_hold_ms": 0.1}, 'key_hold_ms is "0.1". Give milliseconds, from 20 to 10000'),
        ({"key_gap_ms": 10_000, "keys": "1" * 70}, "take 707 s"),
        ({"send_as_typed": "exactly"}, "Give true or false"),
    ],
)
def test_a_bad_setting_is_refused(tmp_path, fields, message):
    with pytest.raises(BadlineError, match=message):
        read_suite(written(tmp_path, [{"keys": "1", **fields}]))


@pytest.mark.slow
def test_an_agent_that_listens_hears_keys_held_and_spaced(tmp_path):
    suite = written(tmp_path, "id,keys,key_hold_ms,key_gap_ms\nusual,12,,\nquick,12,40,350\n", "suite.csv")
    finished = run(suite, agent(tmp_path, "time_keys"), tmp_path / "run", snr="clean")
    assert {result.case: result.reply for result in finished.results} == {
        "usual": "[100, 100, 100]",
        "quick": "[40, 350, 40]",
    }
