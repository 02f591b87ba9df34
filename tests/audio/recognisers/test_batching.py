import time
from concurrent.futures import ThreadPoolExecutor
from threading import Event

import pytest
from badline.audio.recognisers import open_recogniser
from badline.audio.recognisers.batching import Batcher
from badline.audio.voices import DEFAULT_VOICES, Voices


def queue_behind_one(work, items, most=3):
    """Each item's future, and the batches, when the items queue while the only worker is busy."""
    batches, is_free = [], Event()

    def recorded(batch):
        batches.append(sorted(batch))
        is_free.wait()
        return work(batch)

    batcher = Batcher(recorded, 1, most)
    with ThreadPoolExecutor(len(items) + 1) as pool:
        pool.submit(batcher, "first", "first")
        while not batches:
            time.sleep(0.001)
        futures = [pool.submit(batcher, len(item), item) for item in items]
        while len(batcher._queued) < len(items):
            time.sleep(0.001)
        is_free.set()
    return futures, batches[1:]


def test_what_queues_is_batched_by_shape_and_each_gets_its_own_result():
    items = ["a", "bb", "c", "d", "ee", "f"]
    futures, batches = queue_behind_one(lambda batch: [item.upper() for item in batch], items)
    assert [future.result() for future in futures] == [item.upper() for item in items]
    assert sorted((len(batch[0]), len(batch)) for batch in batches) == [(1, 1), (1, 3), (2, 2)]


def test_an_error_reaches_the_whole_batch_and_no_other():
    futures, _ = queue_behind_one(lambda batch: [1 / (len(item) - 1) for item in batch], ["a", "b", "cc"])
    assert [type(future.exception()) for future in futures] == [ZeroDivisionError, ZeroDivisionError, type(None)]


@pytest.mark.slow
def test_whisper_decodes_a_clip_the_same_in_any_batch():
    whisper, sizes = open_recogniser("whisper:base@fit"), []
    generate = whisper._batched._work
    whisper._batched._work = lambda batch: sizes.append(len(batch)) or generate(batch)
    texts = ["Yes.", "No, that's all.", "Savings, please.", "I lost my card.", "Fifty dollars."]
    voices = Voices()
    clips = [voices.speak(DEFAULT_VOICES[0], text).samples for text in texts]

    def decode(samples):
        return whisper._decode(samples, 4, padded=True)

    alone = list(map(decode, clips))
    with ThreadPoolExecutor(len(clips)) as pool:
        assert list(pool.map(decode, clips)) == alone
    assert max(sizes) > 1
