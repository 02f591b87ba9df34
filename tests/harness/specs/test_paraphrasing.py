import contextlib

import pytest
from badline.corpora.specs.model import Spec
from badline.harness.config.llm import LlmOptions
from badline.harness.llm.client import open_llm
from badline.harness.specs import paraphrasing

pytestmark = pytest.mark.slow

SOURCE = "I'd like a refund of {amount}."
GOOD = ["Please refund me {amount}.", "Can I get {amount} refunded?"]
SPEC = Spec.model_validate(
    {
        "version": 1,
        "name": "shop",
        "slots": {
            "amount": {"type": "amount", "examples": ["20"], "asked_by": "how much"},
            "method": {"type": "choice", "values": {"card": ["visa"], "voucher": []}, "asked_by": "which way"},
        },
        "decisions": {"answer": {}},
        "requests": {"refund": {"slots": ["amount"], "start": "end", "phrasings": [SOURCE, "A hidden wording."]}},
        "tree": {"end": {"decision": "answer"}},
    }
)


def paraphrases(server, source=SOURCE):
    with contextlib.closing(open_llm(LlmOptions(llm=server.url))) as llm:
        return paraphrasing.paraphrases(llm, SPEC, "refund", source)


def test_it_stops_at_the_count_and_shows_no_other_phrasing(scripted_llm):
    server = scripted_llm({"rewordings": [GOOD[0], GOOD[0].upper(), GOOD[1], "Give me a {amount} refund."]})
    assert paraphrases(server) == GOOD
    [request] = server.requests
    assert "hidden" not in str(request.body)


@pytest.mark.parametrize(
    "bad",
    [
        "Please give me a refund.",
        "Please refund me {sum}.",
        "Please refund me {amount} {}.",
        "Please refund me {amount} dollars.",
        "Please refund me {amount} for two items.",
        "Please refund {amount} to my Visa.",
        "Please don't refund me {amount}.",
        "I'd like a refund of {amount}, please.",
        "The weather costs {amount} on the moon.",
        "",
    ],
)
def test_one_that_fails_a_check_is_dropped(scripted_llm, bad):
    assert paraphrases(scripted_llm({"rewordings": [bad, GOOD[1]]})) == [GOOD[1]]


def test_a_negation_must_stay(scripted_llm):
    server = scripted_llm({"rewordings": ["The refund has come through.", "The refund never came through."]})
    assert paraphrases(server, "My refund hasn't arrived.") == ["The refund never came through."]


def test_a_model_that_cannot_answer_gives_none(scripted_llm):
    assert paraphrases(scripted_llm("I cannot.")) == []
