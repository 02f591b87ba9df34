"""Every effect, wideband lines and wordless calls, in the report of an ordinary run."""

import numpy as np
import pytest
from badline.audio.effects import EFFECTS
from badline.audio.recipe import Recipe
from badline.audio.sound import Sound
from badline.corpora.case import Case, Turn
from badline.corpora.clips import ClipRecord, sha256
from badline.harness.records.results import TurnResult
from badline.harness.report import write_report
from badline.harness.report.breakdowns import breakdowns


@pytest.mark.parametrize("effect", EFFECTS.values(), ids=EFFECTS)
def test_each_effect_is_set_against_the_calls_without_it(builder, effect):
    builder.call("balance", "pass", None)
    failed = builder.call("balance", "wrong", None, id="with-effect")
    failed.recipe = Recipe(voice="john", **{knob.field: knob.steps[-1] for knob in effect.knobs})
    [breakdown] = [one for one in breakdowns(builder.results, builder.cases) if one.title == "Effect"]
    words = "with noise" if effect.name == "noise" else failed.recipe.describe()
    assert [rate.rate for _, rate in breakdown.rows] == [1, 0]
    assert breakdown.rows[1][0] == words


def store(builder, samples, rate):
    content = Sound(samples.astype(np.float32), rate).wav_bytes()
    relative = f"audio/{sha256(content)}.wav"
    (builder.folder / relative).write_bytes(content)
    return relative, sha256(content)


@pytest.mark.slow
def test_a_wordless_wideband_clip_is_drawn_with_its_silent_twin(builder, visit):
    noisy, noisy_hash = store(builder, np.random.default_rng(0).normal(0, 0.05, 32_000), 16_000)
    clean, clean_hash = store(builder, np.zeros(32_000), 16_000)
    clip = ClipRecord(
        audio_filepath=noisy, sha256=noisy_hash, duration=2, clean_filepath=clean, clean_sha256=clean_hash
    )
    builder.cases["quiet"] = Case(id="quiet", turns=(Turn(silence_seconds=2),))
    turns = [TurnResult(line="turn1", text="", heard="thank you", reply="Goodbye.")]
    builder.call("quiet", "wrong", turns=turns, clips={"turn1": clip})
    page = visit(write_report(builder.finish()))
    page.click("#lead [data-kind=clean]")
    page.wait_for_selector("#lead [data-drawn=clean]")
    assert page.inner_text("#lead .frequency") == "8 kHz"
    assert page.inner_text("#lead .clock") == "0.0 / 2.0 s"
    assert page.inner_text("#lead .said") == "nothing, for 2 s"


@pytest.mark.slow
def test_clean_is_offered_for_any_different_twin_even_with_no_snr(builder, visit):
    builder.call("talker", "wrong", None).recipe = Recipe(voice="john", talker_snr_db=6)
    clip = builder.clip()
    own_twin = clip.model_copy(update={"clean_filepath": clip.audio_filepath, "clean_sha256": clip.sha256})
    builder.call("plain", "wrong", None, clips={"turn1": own_twin})
    page = visit(write_report(builder.finish()))
    assert page.locator("#faults [data-id=talker-None] [data-kind=clean]").count() == 1
    assert page.locator("#faults [data-id=plain-None] [data-kind=clean]").count() == 0


def test_settings_that_were_drawn_with_a_few_callers_share_one_row(builder):
    for tempo in (1.0, 1.05, 1.1):
        call = builder.call("balance", "pass", None, tempo=tempo, id=str(tempo))
        call.recipe = call.recipe.model_copy(update={"caller_kind": "hurried"})
    [breakdown] = [one for one in breakdowns(builder.results, builder.cases) if one.title == "Effect"]
    assert [(label, rate.calls) for label, rate in breakdown.rows] == [("no tempo effect", 1), ("with tempo", 2)]
