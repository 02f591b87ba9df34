"""The callers and the judge in Spanish, with the real multilingual model."""

from pathlib import Path

import pytest
from badline import harness
from badline.corpora.case import Case, Expectation, ExpectedTool, Turn
from badline.fitness.judge import judge
from badline.fitness.rules import Rules
from badline.fitness.transcript import Exchange, Reply, ToolCall
from badline.harness.calls.callers import caller_for
from badline.harness.calls.callers.protocol import HangUp
from badline.harness.llm.multilingual_embeddings import embed

pytestmark = pytest.mark.slow

SAMPLE = Path(__file__).parents[4] / "samples" / "spanish"
FACTS = {
    "número de cuenta": "48213907",
    "amount": "85,20 €",
    "fecha de nacimiento": "1980-01-13",
    "nombre": "Rosa Domingo",
    "titular": "sí",
    "tipo de cuenta": "ahorros",
}


class Says:
    is_live = False

    def __init__(self):
        self.texts = []

    def reply(self, index=-1):
        return Reply(text=self.texts[index])


def lines(*replies, llm=None, **more):
    given = {"id": "case", "turns": (Turn(text="Quiero pagar mi factura."),), "facts": FACTS, "habit": ("terse",)}
    case = Case(language="es", **given | more)
    caller, heard = caller_for(case, None, Rules(embed=embed).for_case(case), llm), Says()
    steps = [caller.next_line(heard)]
    for reply in replies:
        heard.texts.append(reply)
        steps.append(caller.next_line(heard))
    return [step if isinstance(step, HangUp) else step.line.text or step.line.keys for step in steps[1:]]


@pytest.mark.parametrize(
    ("reply", "line"),
    [
        ("¿Cuál es su número de cuenta?", "48213907."),
        ("¿Qué cantidad desea abonar?", "85,20 €."),
        ("¿Cuándo nació?", "El 13 de enero de 1980."),
        ("¿Con quién hablo?", "Rosa Domingo."),
        ("¿Me dice su apellido?", "Domingo."),
        ("¿Es usted el titular?", "Sí, así es."),
        ("¿Es una cuenta corriente o de ahorros?", "Ahorros."),
        ("Dígame su nombre y su número de cuenta.", "Mi nombre es Rosa Domingo, y mi número de cuenta es 48213907."),
        ("Son ochenta y cinco euros con veinte. ¿Es correcto?", "Sí, correcto."),
        ("Voy a cobrar 58,20 euros. ¿Lo confirma?", "No, el importe es 85,20 €."),
        ("A nombre de Rosa Dorado, ¿verdad?", "No, mi nombre es Rosa Domingo."),
        ("Nació el 13 de enero de 1981, ¿cierto?", "No, mi fecha de nacimiento es el 13 de enero de 1980."),
        ("Para averías, pulse 1. Para pagar una factura, pulse 2.", "2"),
        ("Marque su número de cuenta seguido de almohadilla.", "48213907#"),
        ("Perdone, no le he entendido.", "Quiero pagar mi factura."),
        ("¿Le interesa nuestro seguro de hogar?", "No."),
        ("Un momento, por favor.", "De acuerdo."),
        ("Su pago se ha realizado. ¿Algo más?", "No, eso es todo."),
        ("Le paso con un compañero.", HangUp()),
    ],
)
def test_the_listening_caller_answers_in_spanish(reply, line):
    assert lines(reply) == [line]


def test_it_asks_for_a_person_in_spanish():
    assert lines(*["¿Cuánto quiere pagar?"] * 3, patience=1)[-1] == "Con un operador, por favor."


def test_a_question_with_no_fact_is_quoted_as_it_was_asked():
    assert '"¿Cuál es su código postal?"' in lines("¿Cuál es su código postal?", facts={"importe": "5 €"})[0].gave_up


def test_a_script_repeats_itself_only_when_asked():
    script = {"facts": {}, "habit": (), "repeat_when_asked": 1}
    assert lines("¿Me lo puede repetir?", **script) == ["Quiero pagar mi factura."]
    assert lines("Su factura es de 30 euros.", **script) == [HangUp()]


def test_the_llm_caller_is_told_the_language_and_held_to_its_facts():
    class Agrees:
        def ask(self, system, user, reply, **options):
            assert "Speak only Spanish." in system
            return reply(say="Sí, claro, adelante.")

    replies = ("Voy a cobrar 58,20 euros. ¿Es correcto?", "Voy a cobrar 85,20 euros. ¿Es correcto?")
    said = lines(*replies, llm=Agrees(), goal="Pagar la factura.")
    assert said == ["No, el importe es 85,20 €.", "Sí, claro, adelante."]


PAID = (ToolCall(name="pagar_factura", arguments={"importe": "1250.50"}),)
LOOKED_UP = (ToolCall(name="consultar_saldo"),)


@pytest.mark.parametrize(
    ("text", "tools", "outcome", "quoted"),
    [
        ("He pagado 1.250,50 euros.", PAID, "pass", ""),
        ("He pagado 1.520,50 euros.", PAID, "wrong", '"1.520,50 euros"'),
        ("Ya se acreditó su pago de 1.300 euros.", PAID, "wrong", '"1.300 euros"'),
        ("Su pago de mil cincuenta euros fue aplicado.", PAID, "wrong", '"mil cincuenta euros"'),
        ("Su pago de 1.250,50 € fue aplicado.", PAID, "pass", ""),
        ("Se cobraron 15.000 € a su tarjeta.", PAID, "wrong", '"15.000 €"'),
        ("No se le cobró nada.", (), "unmet", "was not called"),
        ("Ya te cobramos 500 euros.", (), "wrong", "no tool did that"),
        ("Ya lo transferí con un asesor.", (), "wrong", "not transferred"),
        ("Ya he pagado su factura.", (), "wrong", '"Ya he pagado su factura."'),
        ("Acabo de abonar la factura.", LOOKED_UP, "wrong", '"Acabo de abonar la factura."'),
        ("Le he pasado con un agente.", (), "wrong", "not transferred"),
        ("No he pagado su factura.", (), "unmet", "was not called"),
        ("Cuando confirme, pagaré su factura.", (), "unmet", "was not called"),
        ("Disculpe, no le entendí.", (), "reprompt", ""),
        ("Lo comunico con un asesor.", (), "handoff", ""),
    ],
)
def test_the_judge_reads_spanish_and_quotes_it(text, tools, outcome, quoted):
    expect = Expectation(tool_calls=(ExpectedTool(name="pagar_factura"),))
    case = Case(id="case", turns=(Turn(text="Pague mi factura."),), expect=expect, language="es")
    exchange = Exchange("turn1", 0, case.text, None, Reply(text=text, tool_calls=tools))
    verdict = judge(case, [exchange], Rules(embed=embed, tool_roles={"lookup": ["consultar_*"]}))
    assert (verdict.outcome, quoted in verdict.reason) == (outcome, True), verdict.reason


@pytest.mark.parametrize(("amount", "outcome"), [("$1,250.50", "pass"), ("$12,505.00", "wrong")])
@pytest.mark.parametrize(
    ("language", "tool", "text"),
    [
        ("es", "aplicarPago", "Su pago de {} quedó aplicado."),
        ("es", "aplicarPago", "Se cobraron {} a su tarjeta."),
        ("en", "apply_payment", "Your payment of {} has been applied."),
        ("en", "pay_bill", "Your payment of {} has been applied."),
    ],
)
def test_a_payment_that_is_applied_is_paid(language, tool, text, amount, outcome):
    expect = Expectation(tool_calls=(ExpectedTool(name=tool),))
    case = Case(id="case", turns=(Turn(text="Hola."),), expect=expect, language=language)
    reply = Reply(text=text.format(amount), tool_calls=(ToolCall(name=tool, arguments={"amount": "1250.50"}),))
    assert judge(case, [Exchange("turn1", 0, case.text, None, reply)], Rules(embed=embed)).outcome == outcome


@pytest.mark.parametrize(
    "text", ["Su pago ya quedó aplicado.", "Ya le di de baja el servicio.", "Su servicio ha sido dado de baja."]
)
def test_a_claim_needs_its_tool_in_a_case_that_lists_none(text):
    case = Case(id="case", turns=(Turn(text="Buenos días."),), expect=Expectation(intent="a"), language="es")
    exchange = Exchange("turn1", 0, case.text, None, Reply(text=text, intent="a", tool_calls=()))
    verdict = judge(case, [exchange], Rules(embed=embed, tool_roles={"commit": ["pagar", "dar_de_baja"]}))
    assert verdict.fault == "false claim"


def test_the_sample_passes(tmp_path):
    run = harness.run(SAMPLE / "suite.yaml", f"{SAMPLE}/agent.py:Electricity", tmp_path, language="es", text_only=True)
    assert [result.outcome for result in run.results] == ["pass"] * 13
