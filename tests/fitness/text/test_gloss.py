import random
import unicodedata

import pytest
from badline.audio.language import language_of
from badline.audio.language.languages import supported_languages
from badline.audio.language.phrases import phrases_of
from badline.corpora.case import Case, Expectation, Turn
from badline.fitness.reply_meaning import likeness_to
from badline.fitness.rules import Rules, hands_off
from badline.fitness.text.gloss import as_said, gloss
from badline.fitness.text.meaning import Inference
from badline.fitness.tool_roles import actions_of, likely_role
from badline.fitness.transcript import Reply

SPANISH = language_of("es")


@pytest.mark.parametrize(
    ("text", "english"),
    [
        ("No he podido cancelar su cita.", "I could not cancel your appointment."),
        ("Pagué 1.250,50 € el 4 de marzo.", "I paid €1250.50 March 4."),
        ("¿Cuál es su número de socio?", "What is your member number?"),
        ("¿cual es su numero de socio?", "what is your member number?"),
        (unicodedata.normalize("NFD", "Sí, si quiere."), "Yes, if you want."),
    ],
)
def test_gloss(text, english):
    assert gloss(text, SPANISH) == english


def test_a_part_is_traced_to_the_words_that_it_came_from():
    reply = Rules(language=SPANISH).in_english("Vale. He cobrado cuarenta euros. ¿Algo más?")
    assert [as_said(part, reply) for part in ("€40", "Anything else?", "absent")] == [
        "cuarenta euros",
        "¿Algo más?",
        "absent",
    ]


def test_any_text_can_be_read():
    chance, parts = random.Random(0), [*'¿?¡!.,$€:-\n"', " ", " ", "de", "se", "número", "uno", "3", "marzo", "ñ", "漢"]
    for _ in range(300):
        text = chance.choice(["", " "]).join(chance.choices(parts, k=chance.randint(0, 9)))
        reply = Rules(language=SPANISH).in_english(text)
        assert all(as_said(word, reply) for word in reply.split())


def test_english_is_left_alone():
    assert type(Rules().in_english("No, a me.")) is str


def test_every_language_has_each_of_the_callers_phrases():
    for language in supported_languages().values():
        assert phrases_of(language).caller.keys() >= phrases_of(language_of("en")).caller.keys()


def test_a_users_pattern_is_searched_for_in_the_words_as_said():
    rules = Rules(language=SPANISH, handoff_patterns=("no cuelgue, por favor",))
    assert hands_off(Reply(text="No cuelgue, por favor."), rules)


def test_a_tool_may_be_named_in_spanish():
    assert (likely_role("consultarSaldo", {}), actions_of("anular_pedido")) == ("lookup", {"cancel"})


def test_meaning_is_judged_on_the_spanish_and_a_hedge_is_noticed():
    def entailment(premise, hypothesis):
        return Inference(float("anul" in premise and hypothesis == "Su cita está cancelada."), 0)

    case, expect = Case(id="", turns=(Turn(),), language="es"), Expectation(reply_like=("Su cita está cancelada.",))
    rules = Rules(entailment=entailment).for_case(case)
    replies = ("He anulado su cita.", "Quizás se haya anulado su cita.")
    assert [likeness_to(reply, expect, case, rules).is_like for reply in replies] == [True, False]
