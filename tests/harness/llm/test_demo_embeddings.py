import numpy as np
import pytest
from badline.harness.llm.embeddings import DIMENSIONS, shared_embedder
from badline.harness.llm.large_embeddings import LargeEmbedder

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


def test_the_large_model_gives_its_publishers_similarities():
    """The figures are those in the documentation of Sentence Transformers."""
    texts = ["The weather is lovely today.", "It's so sunny outside!", "He drove to the stadium."]
    together = LargeEmbedder()
    vectors = together([*texts, "She walked to the library."])[:3]
    assert (vectors @ vectors.T)[np.triu_indices(3, 1)] == pytest.approx([0.6817, 0.0492, 0.0421], abs=1e-4)
    assert together(["She walked to the library, slowly."]).shape == (1, 768)
    assert together([]).shape == (0, 768)
