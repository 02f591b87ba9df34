import os
import subprocess
import sys

import pytest
from badline.audio.support import eviction
from badline.audio.support.cache import cached
from badline.audio.support.errors import BadlineError
from badline.audio.support.eviction import BLOCK_BYTES, TALLY_FILE, on_disk
from badline.audio.support.fingerprints import code_fingerprint

ROOM = 10
"""In entries of one block."""


@pytest.fixture(autouse=True)
def entries(tmp_path, monkeypatch):
    monkeypatch.setenv("BADLINE_CACHE", str(tmp_path))
    monkeypatch.setenv("BADLINE_CACHE_MB", str(ROOM * BLOCK_BYTES / 1e6))
    return tmp_path / "entries"


def put(key, content=b"first", name="things"):
    return cached(name, str(key), lambda: content)


def used(entries):
    return sum(on_disk(path.stat().st_size) for path in entries.glob("*/*"))


@pytest.mark.parametrize("content", [b"first", b""])
def test_an_entry_is_made_once(content):
    assert put("key", content) == put("key", b"second") == content


@pytest.mark.parametrize("damage", [lambda entry: entry[:-1], lambda entry: b"", lambda entry: entry[:-1] + b"?"])
def test_a_damaged_entry_is_made_again_and_mended(entries, damage):
    put("key")
    entry = entries / "things" / "key"
    entry.write_bytes(damage(entry.read_bytes()))
    assert put("key", b"second") == put("key", b"third") == b"second"


def test_an_entry_under_another_key_is_not_served(entries):
    put("key")
    (entries / "things" / "key").rename(entries / "things" / "other")
    assert put("other", b"second") == b"second"


def test_the_least_recently_used_go_first_whatever_their_kind_and_models_stay(entries, tmp_path):
    (weights := tmp_path / "whisper" / "model.bin").parent.mkdir()
    weights.write_bytes(bytes(2 * ROOM * BLOCK_BYTES))
    os.utime(weights, (0, 0))
    for key in range(ROOM):
        put(key, name=f"kind{key % 2}")
        os.utime(entries / f"kind{key % 2}" / str(key), (key + 1, key + 1))
    put(0, name="kind0")
    put(ROOM)
    assert {int(path.name) for path in entries.glob("*/*")} == {0, *range(3, ROOM + 1)}
    assert weights.exists()


def test_writes_under_the_limit_do_not_scan(monkeypatch):
    put("key")
    monkeypatch.setattr(eviction, "_evict", lambda *_: pytest.fail("it scanned"))
    for key in range(ROOM - 1):
        put(key)


@pytest.mark.parametrize("tally", [b"", b"\xff", b"-99999"])
def test_the_limit_survives_a_damaged_tally(entries, tally):
    for key in range(2 * ROOM):
        put(key)
        (entries / TALLY_FILE).write_bytes(tally)
    assert used(entries) == ROOM * BLOCK_BYTES


def test_an_entry_larger_than_the_cache_evicts_nothing(entries):
    put("key")
    assert put("large", large := bytes(ROOM * BLOCK_BYTES)) == large
    assert [path.name for path in entries.glob("*/*")] == ["key"]


def test_a_limit_of_zero_neither_reads_nor_writes(entries, monkeypatch):
    put("key")
    monkeypatch.setenv("BADLINE_CACHE_MB", "0")
    assert put("key", b"second") == put("other", b"second") == b"second"
    assert [path.name for path in entries.glob("*/*")] == ["key"]


@pytest.mark.parametrize("limit", ["2GB", "-1", "nan", "inf"])
def test_a_bad_limit_is_explained(monkeypatch, limit):
    monkeypatch.setenv("BADLINE_CACHE_MB", limit)
    with pytest.raises(BadlineError, match=f'BADLINE_CACHE_MB: "{limit}"'):
        put("key")


def test_a_cache_that_cannot_be_written_only_costs_time(entries):
    entries.write_text("a file in the folder's place")
    assert (put("key"), put("key", b"second")) == (b"first", b"second")


WRITER = """
import random
from badline.audio.support.cache import cached
for key in random.choices(range(20), k=300):
    content = bytes([key]) * 300 * key
    assert cached("things", str(key), lambda: content) == content
"""


@pytest.mark.slow
def test_processes_read_write_and_evict_at_once(entries):
    writers = [subprocess.Popen([sys.executable, "-c", WRITER]) for _ in range(4)]
    assert [writer.wait() for writer in writers] == [0] * 4
    assert 0 < used(entries) <= int((entries / TALLY_FILE).read_text()) <= ROOM * BLOCK_BYTES


def test_an_edit_or_an_upgrade_changes_the_codes_fingerprint(tmp_path, monkeypatch):
    def fingerprint():
        return code_fingerprint.__wrapped__((tmp_path,), ("numpy", "not-installed"))

    (source := tmp_path / "voices" / "rules.py").parent.mkdir()
    source.write_text("GAIN = 1")
    first = fingerprint()
    assert fingerprint() == first
    source.write_text("GAIN = 2")
    edited = fingerprint()
    monkeypatch.setattr("badline.audio.support.fingerprints._version", lambda _: "99")
    assert len({first, edited, fingerprint()}) == 3
