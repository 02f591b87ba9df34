from collections import Counter

import pytest
from badline.audio.support.errors import BadlineError
from badline.corpora.case import Case, Turn
from badline.corpora.grid import Conditions
from badline.corpora.population import population_yaml, read_population

REALISTIC = read_population("realistic")


def case(name="pay", **fields):
    return Case(id=name, turns=(Turn(text="Pay my bill.", audio=fields.pop("audio", None)),), **fields)


def recipes(one, callers, population=REALISTIC, seed=0, **conditions):
    drawn = [population.caller(one, number, seed) for number in range(callers)]
    return list(Conditions.model_validate({"snr": 10, **conditions}).scenes_by_recipe(one, drawn))


def written(tmp_path, text):
    (tmp_path / "callers.yaml").write_text(text, encoding="utf-8")
    return read_population(tmp_path / "callers.yaml")


@pytest.mark.parametrize("name", ["realistic", "clear"])
def test_a_bundled_population_has_twenty_speakers(name):
    assert len({recipe.voice for recipe in recipes(case(), 300, read_population(name))}) >= 20


def test_more_callers_keep_the_earlier_ones_and_another_seed_brings_new_ones():
    assert recipes(case(), 8)[:3] == recipes(case(), 3)
    assert not set(recipes(case(), 8)) & set(recipes(case(), 8, seed=1))


def test_even_one_case_meets_the_kinds_in_their_shares():
    kinds = Counter(recipe.caller_kind for recipe in recipes(case(), 100))
    assert all(abs(kinds[kind] - 100 * share) <= 2.5 for kind, share in REALISTIC.shares.items())


def test_one_caller_a_case_meets_them_over_the_suite():
    kinds = Counter(recipes(case(f"c{number}"), 1)[0].caller_kind for number in range(1500))
    assert all(abs(kinds[kind] / 1500 - share) < 0.035 for kind, share in REALISTIC.shares.items())


def test_a_caller_is_the_same_at_every_snr_and_has_noise_of_their_own():
    drawn = recipes(case(), 12, snr="20,5")
    assert [one.changed(snr_db=5) for one in drawn[::2]] == drawn[1::2]
    assert len({one.seed for one in drawn}) == 12
    assert len({one.noise for one in drawn}) > 1


def test_without_a_voice_only_its_callers_change():
    gone = recipes(case(), 1)[0].voice
    fewer = REALISTIC.model_copy(update={"voices": {"en": tuple(set(REALISTIC.voices["en"]) - {gone})}})
    for before, after in zip(recipes(case(), 40), recipes(case(), 40, fewer), strict=True):
        assert (before == after) == (before.voice != gone)


def test_a_case_an_option_and_a_scene_win_over_the_population():
    drawn = recipes(case(voice="piper:own"), 30, tempo=1.1, scene="driving")
    assert {(one.voice, one.tempo, one.room) for one in drawn} == {("piper:own", 1.1, "car")}
    assert any(one.accent for one in drawn)


def test_a_recording_is_played_as_it_is_in_new_noise():
    drawn = recipes(case(audio="a.wav"), 5)
    assert len(drawn) == 5
    assert {(one.voice, one.caller_kind, *one.effects()) for one in drawn} == {("recording", "recorded", "noise")}


def test_spanish_callers_have_spanish_voices_and_no_english_effect():
    drawn = recipes(case(language="es"), 60)
    assert {one.voice[:8] for one in drawn} == {"kokoro:e"}
    assert not any(one.accent or one.mumble or one.caller_kind in ("accented", "mumbling") for one in drawn)


def test_a_file_is_read_as_people_type_it(tmp_path):
    population = written(
        tmp_path, "voices: a, b\nkinds:\n  x: {share: 75%, room: 'none, car'}\n  y:\n    share: 25 %\n    cut-off: 60\n"
    )
    assert population.shares == {"x": 0.75, "y": 0.25}
    drawn = recipes(case(), 40, population)
    assert {(one.caller_kind, one.room, one.cut_off_ms) for one in drawn} == {
        ("x", None, 0),
        ("x", "car", 0),
        ("y", None, 60),
    }
    assert {one.voice for one in drawn} == {"a", "b"}


def test_a_kind_with_nothing_under_it_speaks_plainly(tmp_path):
    assert written(tmp_path, "kinds:\n  plain:\n  fast:\n    tempo: 1.2\n").shares == {"plain": 0.5, "fast": 0.5}


def test_a_population_written_elsewhere_still_finds_its_room(tmp_path):
    (tmp_path / "van.wav").touch()
    (elsewhere := tmp_path / "out").mkdir()
    population = written(tmp_path, "kinds:\n  x: {share: 1, room: [van.wav, none, car], tempo: 1.1}\n")
    assert written(elsewhere, population_yaml(population, elsewhere)).kinds == population.kinds
    assert written(elsewhere, population_yaml(REALISTIC, elsewhere)) == REALISTIC


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("kinds:\n  x: {tempoo: 1}", r"line 2: kinds.x.tempoo: there is no such field.*tempo"),
        ("kinds:\n  x: {tempo: 9}", r"line 2: kinds.x.tempo"),
        ("kinds:\n  x:\n    tempo: 1,2", r"line 3: kinds.x.tempo.*1\.2"),
        ("kinds:\n  x: {snr: 5}", "no part of a caller"),
        ("kinds:\n  x: {share: 0}", "every share is 0"),
        ("kinds:\n  x: {share: 0.5}\n  y: {tempo: 1}", "line 3: kinds.y: this kind has no share"),
        ("kinds:\n  x: {share: 50%}\n  y: {share: 50}", "some shares are percentages"),
        ("voices: {zzz: [a]}\nkinds: {x: {}}", "not a language"),
        ("voices: {es-MX: [a], es-ES: [b]}\nkinds: {x: {}}", "es-MX is Spanish too"),
        ("voices: [a]", "kinds: this is missing"),
        ("version: 2\nkinds: {x: {}}", "Upgrade"),
    ],
)
def test_a_mistake_is_named_with_its_line(tmp_path, text, message):
    with pytest.raises(BadlineError, match=message):
        written(tmp_path, text)


def test_a_misspelt_name_gets_a_suggestion():
    with pytest.raises(BadlineError, match='Did you mean "realistic"'):
        read_population("realstic")
