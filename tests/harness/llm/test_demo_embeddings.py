import numpy as np
import pytest
from badline.harness.llm.embeddings import DIMENSIONS, shared_embedder

pytestmark = pytest.mark.slow

TEXTS = ["I lost my card", "My card has gone missing", "Will it rain today?"]


def test_like_meanings_are_close():
    lost, missing, rain = shared_embedder()(TEXTS)
    assert lost @ lost == pytest.approx(1, abs=1e-5)
    assert lost @ missing > 0.7 > 0.2 > lost @ rain


def test_a_vector_does_not_depend_on_its_batch():
    assert np.array_equal(shared_embedder()(TEXTS)[0], shared_embedder()(TEXTS[:1])[0])


def test_empty_and_long_input():
    assert shared_embedder()([]).shape == (0, DIMENSIONS)
    long, longer, blank = shared_embedder()(["word " * 600, "word " * 900, ""])
    assert np.array_equal(long, longer)
    assert np.isfinite(blank).all()


@pytest.mark.parametrize("kept_bytes", [0, 40, 500])
def test_a_damaged_cache_entry_is_made_again(tmp_path, monkeypatch, kept_bytes):
    embedder = shared_embedder()
    monkeypatch.setenv("BADLINE_CACHE", str(tmp_path))
    vectors = embedder.cached(TEXTS)
    (entry,) = tmp_path.rglob("embeddings/*")
    whole = entry.read_bytes()
    entry.write_bytes(whole[:kept_bytes])
    assert np.array_equal(embedder.cached(TEXTS), vectors)
    assert entry.read_bytes() == whole
