"""From a search to its weaknesses. The voices are real, and the recogniser is a stand-in with known faults."""

import json
import random
import zlib
from collections import Counter
from pathlib import Path

import pytest
from badline.audio.voices import DEFAULT_VOICES
from badline.harness import evolve, load_run
from badline.harness.calls import clip_renderer, opening

pytestmark = pytest.mark.slow

SUITE = """id,text,intent,weight
shipped,Has it shipped yet?,track,1
when,When was it shipped?,track,1
refund,I want a refund.,refund,1
hours,When do you open?,hours,1
"""
POPULATION = f"voices: [{', '.join(DEFAULT_VOICES)}]\nkinds:\n  clear:\n"
INTENTS = {"shipped": "track", "refund": "refund", "open": "hours", "reason": "complain"}


class Mishearing:
    """It loses "shipped" in half of the clips, "refund" in half of one voice's, and often a harmless word."""

    name = "mishearing"

    def __init__(self):
        self.said = {}

    def transcribe(self, sound):
        text, voice = self.said[key := zlib.crc32(sound.samples.tobytes())]
        chance = random.Random(key)
        if chance.random() < 0.5:
            text = text.replace("shipped", chance.choice(["chip", "shift"]))
            text = text.replace("refund", "reason") if voice == DEFAULT_VOICES[0] else text
        return text.replace("When", "Then").replace("Has", "As") if chance.random() < 0.6 else text


@pytest.fixture(scope="module")
def search(tmp_path_factory):
    folder, recogniser, clip = tmp_path_factory.mktemp("search"), Mishearing(), clip_renderer.ClipRenderer.clip
    (folder / "callers.yaml").write_text(POPULATION)

    def noted(self, case, name, line, recipe, *rest):
        made = clip(self, case, name, line, recipe, *rest)
        recogniser.said[zlib.crc32(made.sound.samples.tobytes())] = line.text, recipe.voice
        return made

    def start(out, agent=None, suite=SUITE, **options):
        given = []

        def reply(heard):
            given.append(heard)
            return (agent or understand)(heard)

        (folder / "suite.csv").write_text(suite)
        defaults = {"budget": 80, "max_clips": 200, "effects": "none", "snr": "15:20", "fresh_callers": 24}
        defaults |= {"population": folder / "callers.yaml", "finer_causes": False, "noise": "rain"}
        with pytest.MonkeyPatch.context() as patch:
            patch.setattr(clip_renderer.ClipRenderer, "clip", noted)
            patch.setattr(opening, "recogniser_for", lambda *_, **__: recogniser)
            return evolve(folder / "suite.csv", reply, folder / out, **defaults | options), given

    return start


def understand(heard):
    intent = next((intent for word, intent in INTENTS.items() if word in heard), None)
    return {"text": "One moment." if intent else "Sorry, I didn't catch that.", "intent": intent}


@pytest.fixture(scope="module")
def steady(search):
    return search("steady")


def test_one_word_is_one_weakness_across_cases_and_the_harmless_losses_are_none(steady):
    shipped, *_ = weaknesses = steady[0].search.weaknesses
    assert [one.subject for one in weaknesses] == ["shipped", "refund"]
    assert (sorted(shipped.cases), sorted(shipped.heard_as)) == (["shipped", "when"], ["chip", "shift"])
    assert shipped.low < 0.5 < shipped.high
    assert (shipped.tried, shipped.snr_db, shipped.outcomes) == (24, 15, {"reprompt": shipped.failed})


def test_one_that_shows_in_a_single_voice_is_listed_apart_however_severe(steady):
    shipped, refund = steady[0].search.weaknesses
    assert (shipped.possibly_ours, refund.possibly_ours, list(refund.outcomes)) == (False, True, ["wrong"])


def test_calls_go_on_what_is_new_and_every_one_is_counted(steady):
    finished, given = steady
    assert len(given) == len(finished.results) == sum(finished.search.spent.values()) < 45
    searched = Counter((one.case, one.heard) for one in finished.results if one.repeat == 1 and not one.control)
    assert sum(searched.values()) - len(searched) <= 6  # Those that are kept or listened to need a call of their own.
    assert finished.search.clips <= 200
    assert finished.search.recalled > 100
    assert finished.search.agent_repeats_itself is True
    assert any("Raise --max-clips" in warning for warning in finished.summary.warnings)


def test_a_weakness_can_be_heard_and_is_stored_with_its_test(steady):
    finished = load_run(steady[0].folder)
    results = {result.id: result for result in finished.results}
    for weakness in finished.search.weaknesses:
        assert len(weakness.examples) >= 2
        assert all(results[name].failed and results[name].clips["turn1"].clean_filepath for name in weakness.examples)
        assert Path(weakness.reproduce[1]) == (finished.folder / weakness.file).resolve()
    stored = json.loads((finished.folder / "search.json").read_text())["weaknesses"][0]
    assert {"failed", "tried", "reproduce"} <= stored.keys()


def test_an_agent_that_does_not_repeat_itself_is_sampled_again(search):
    chance = random.Random(1)

    def fickle(heard):
        return {"text": "Done.", "intent": "cancel"} if chance.random() < 0.3 else understand(heard)

    finished, given = search("fickle", fickle, workers=1, budget=60)
    assert finished.search.agent_repeats_itself is False
    assert len(given) == 60
    assert max(Counter(given).values()) > 3


def test_a_prompt_that_fails_as_it_is_said_is_not_blamed_on_a_word(search):
    finished, _ = search("logic", suite="id,text,intent\nhours,When do you close?,hours\n", max_clips=80)
    [weakness] = finished.search.weaknesses
    assert (weakness.kind, weakness.failed, weakness.mildest_snr) == ("wording", weakness.tried, "clean")
