import csv
import hashlib
import json
import shutil

import numpy as np
import pytest
import soundfile
from badline.audio.support.cache import cache_folder
from badline.audio.support.downloads import model_file
from badline.audio.voices import DEFAULT_VOICES
from badline.audio.voices.piper import REPOSITORY, repository_path
from badline.corpora.case import Case, Turn
from badline.corpora.grid import Conditions, clip_id
from badline.harness import BadlineError, generate

ROWS = ["Check my balance.", "My PIN is 0471.", "=no, that isn't right"]


def suite(folder, rows=ROWS):
    path = folder / "suite.txt"
    path.write_text("\n".join(rows))
    return path


def case(name):
    return Case(id=name, turns=(Turn(text="hello"),))


def test_given_dimensions_are_crossed_and_clean_occurs_once():
    conditions = Conditions(snr="20,10,clean", noise="cafe,street", tempo="1,1.2")
    recipes = conditions.recipes(case("a"))
    assert len(set(recipes)) == len(recipes) == conditions.count(case("a")) == 2 * (2 * 2 + 1)
    assert len({clip_id(case("a"), recipe) for recipe in recipes}) == 10


def test_what_is_not_given_is_drawn_once_for_each_case():
    drawn = [{(r.voice, r.noise, r.seed) for r in Conditions().recipes(case(str(number)))} for number in range(40)]
    assert all(len(one) == 1 for one in drawn)
    assert {voice for [(voice, _, _)] in drawn} == set(DEFAULT_VOICES)
    assert len({noise for [(_, noise, _)] in drawn}) == 6
    assert [recipe.snr_db for recipe in Conditions().recipes(case("a"))] == [20, 10, 5]


@pytest.mark.slow
def test_the_manifest_describes_the_clips_and_the_stems_add_up(tmp_path):
    out = generate(suite(tmp_path), tmp_path / "out", snr=[10, "clean"], line="none", stems=True).folder
    entries = [json.loads(line) for line in (out / "manifest.jsonl").read_text().splitlines()]
    assert len(entries) == len(list((out / "audio").iterdir())) == 6
    for entry in entries:
        path = out / entry["audio_filepath"]
        assert hashlib.sha256(path.read_bytes()).hexdigest() == entry["sha256"]
        assert (soundfile.info(path).subtype, soundfile.info(path).duration) == (
            "PCM_16",
            pytest.approx(entry["duration"], abs=1e-3),
        )
        assert entry["measured_snr_db"] == (entry["recipe"]["snr_db"] and pytest.approx(10, abs=0.5))
        clip, speech, noise = (
            soundfile.read(out / name, dtype="int16")[0] for name in (path, *entry["stems"].values())
        )
        assert np.array_equal(clip, speech + noise)
    table = list(csv.DictReader((out / "manifest.csv").read_text().splitlines()))
    assert [row["id"] for row in table] == [entry["id"] for entry in entries]
    assert table[-1]["text"] == "'=no, that isn't right"
    assert "http" in (out / "CREDITS.txt").read_text()


@pytest.mark.slow
def test_the_bytes_depend_on_the_seed_and_not_on_order_workers_or_cache(tmp_path, monkeypatch):
    model = repository_path(DEFAULT_VOICES[1].removeprefix("piper:"))
    voice = tmp_path / "voice.onnx"
    voice.symlink_to(model_file(REPOSITORY, model))
    shutil.copyfile(model_file(REPOSITORY, f"{model}.json"), f"{voice}.json")

    def hashes(name, rows, cache, **options):
        monkeypatch.setenv("BADLINE_CACHE", str(tmp_path / cache))
        made = generate(suite(tmp_path, rows), tmp_path / name, voice=f"piper:{voice}", tempo=1.1, pitch=-1, **options)
        assert len(list(cache_folder("entries/speech").iterdir())) == len(rows)
        return {entry.id: entry.sha256 for entry in made.entries}

    first = hashes("a", ROWS, "cache-1", workers=1)
    assert hashes("b", ROWS[::-1], "cache-2", workers=4) == first
    assert hashes("c", ROWS, "cache-1", workers=2) == first
    assert not set(hashes("d", ROWS, "cache-1", seed=1).values()) & set(first.values())


@pytest.mark.slow
def test_a_folder_is_never_overwritten_silently(tmp_path):
    path, out = suite(tmp_path), tmp_path / "out"
    generate(path, out, snr=[10, 5])
    (out / "notes.txt").write_text("mine")
    with pytest.raises(BadlineError, match="--overwrite"):
        generate(path, out)
    with pytest.raises(BadlineError, match="caffe"):
        generate(path, out, noise="caffe", overwrite=True)
    assert len(list((out / "audio").iterdir())) == 6
    generate(path, out, snr=10, overwrite=True)
    assert len(list((out / "audio").iterdir())) == 3
    assert (out / "notes.txt").read_text() == "mine"
    with pytest.raises(BadlineError, match="did not write it"):
        generate(path, tmp_path, overwrite=True)
