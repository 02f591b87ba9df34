"""A case's language and voice, from the suite to the plan."""

from types import SimpleNamespace

import pytest
from badline.audio.language import language_of
from badline.audio.support.errors import BadlineError
from badline.corpora.readers import read_suite
from badline.corpora.rewording import rewording_count
from badline.fitness.rules import Rules
from badline.fitness.text.values import same_value
from badline.harness import generate, probe, run
from badline.harness.calls.plan import make_plan
from badline.harness.cli import calls
from badline.harness.config.settings import load_settings
from badline.harness.jobs.doctor import checks
from badline.harness.jobs.search_space import prepare

ENGLISH_VOICE = "piper:en_US-john-medium"


@pytest.fixture
def suite(tmp_path):
    def write(text, name="suite.csv"):
        (tmp_path / name).write_text(text, encoding="utf-8")
        return tmp_path / name

    return write


def plan_of(path, **options):
    return make_plan(load_settings({"suite": path, "snr": "clean", **options}))


@pytest.mark.parametrize(
    ("written", "locale"),
    [("es", None), ("Spanish", None), ("ESPAÑOL", None), ("es_mx", "es-MX"), ("Español (México)", "es-MX")],
)
def test_a_language_is_read_as_people_type_it(suite, written, locale):
    files = {
        "a.csv": f"text,Language\nHola,{written}\n",
        "a.yaml": f"- text: Hola\n  language: {written}\n",
        "b.yaml": f"language: {written}\ncases: [Hola]\n",
        "a.jsonl": f'{{"text": "Hola", "language": "{written}"}}\n',
    }
    for name, text in files.items():
        (case,) = read_suite(suite(text, name))
        assert (case.language, case.locale) == ("es", locale)
    settings = load_settings({"language": written})
    assert (settings.language, settings.locale) == ("es", locale)


def test_columns_that_were_only_tags_change_no_id_and_no_recipe(suite):
    bare = plan_of(suite("text\nHello\n"))
    tagged = plan_of(suite("text,language,voice\nHello,en-GB,female\n"))
    (before,), (after,) = bare.calls, tagged.calls
    assert (after.clip, after.recipe) == (before.clip, before.recipe)
    assert after.case == before.case.model_copy(update={"tags": {"language": "en-GB", "voice": "female"}})
    assert len(tagged.warnings) == 1 and '"female"' in tagged.warnings[0]
    assert read_suite(suite("text,tag.language\nHello,fr\n"))[0].language is None


def test_yaml_refuses_a_language_or_a_voice_that_is_none(suite):
    with pytest.raises(BadlineError, match=r'(?s)line 2: language "Spanihs".*line 3: voice "female"'):
        read_suite(suite("- text: Hola\n  language: Spanihs\n  voice: female\n", "a.yaml"))


def test_a_case_wins_over_the_job_and_has_voices_of_its_language(suite):
    path = suite(f"text,language,voice\nHola,,\nHello,en,\nHi,en,{ENGLISH_VOICE}\n")
    spanish, english, voiced = plan_of(path, language="es-MX").calls
    assert (spanish.case.language, english.case.language) == ("es", "en")
    assert spanish.recipe.voice in language_of("es").voices and english.recipe.voice in language_of("en").voices
    assert voiced.recipe.voice == ENGLISH_VOICE
    rules = [Rules().for_case(call.case).values for call in (spanish, english)]
    assert [same_value("21", "veintiuno", rules=one) for one in rules] == [True, False]


def test_english_effects_are_not_claimed_for_spanish(suite):
    path = suite("text,language\nQuiero pagar mi factura,es\n")
    plan = plan_of(path, mumble="0,0.4", rewording="1", fillers="1")
    (call,) = plan.calls
    assert (call.recipe.mumble, call.recipe.rewording, call.recipe.fillers) == (0, 0, 1)
    assert "--rewording, --mumble: Spanish" in plan.warnings[0]
    assert rewording_count(call.case) == 0
    (space,) = prepare({"suite": path}).space.cases.values()
    assert "fillers" in space.effects and not {"accent", "mumble", "rewording"} & {*space.effects}


def test_a_language_without_support_needs_a_voice_and_says_what_is_unchecked(suite, add_voice):
    add_voice("german", lambda name: SimpleNamespace(language="de", warning=None, fingerprint=""))
    path = suite("text\nBonjour\n")
    with pytest.raises(BadlineError, match=r"is in French.*--voice"):
        plan_of(path, language="fr")
    unchecked, mismatch = plan_of(path, language="fr", voice="german:a").open_voices()
    assert "not French" in unchecked and "speaks German, and is given French text" in mismatch


@pytest.mark.parametrize(
    ("text", "seems"),
    [
        ("text\n¿Cuánto debo este mes?\n", "Spanish"),
        ("text,Idioma\nSí,es\n", "Spanish"),
        ("text,lang\nBonjour,fr-FR\n", "French"),
        ("text,locale\nOne chili con carne for Los Angeles,en-GB\n", None),
        ("text,language\nQuiero pagar,es\n", None),
    ],
)
def test_a_case_that_does_not_name_its_language_is_not_played_as_english_in_silence(suite, text, seems):
    warnings = plan_of(suite(text)).warnings
    assert [f"seems to be in {seems}" in warning for warning in warnings] == [True] * bool(seems)


def test_a_dry_run_warns_too(suite, capsys):
    calls.run(suite("text\nQuiero pagar\n"), dry_run=True)
    assert "seems to be in Spanish" in capsys.readouterr().err


def test_probe_refuses_spanish(tmp_path):
    with pytest.raises(BadlineError, match="only English"):
        probe("demo-bank", "bundled:demo", tmp_path / "out", language="es", text_only=True)


@pytest.mark.slow
def test_a_generated_spanish_clip_is_heard_and_judged_in_spanish(suite, tmp_path, kokoro_voices):
    path = suite("text,reply_contains\nQuiero pagar 30 € hoy,treinta euros\n")
    generate(path, tmp_path / "clips", language="es", snr="clean", voice="kokoro:ef_dora")
    result = run(tmp_path / "clips", lambda text: text, tmp_path / "run").results[0]
    assert result.outcome == "pass"


@pytest.mark.slow
def test_doctor_tries_the_language_and_the_voices_of_the_suite(suite, kokoro_voices):
    suite("text,language,voice\nHola,es,kokoro:ef_dora\n")
    found = {}
    for check in checks(suite("suite: suite.csv\n", "badline.yaml")):
        found[check.name] = check
        if check.name == "replies":
            break
    assert {check.status for check in found.values()} == {"ok"}
    assert found["voices"].detail == "kokoro:ef_dora" and "mi cuenta" in found["recogniser"].detail
    assert "Spanish" in found["replies"].detail
