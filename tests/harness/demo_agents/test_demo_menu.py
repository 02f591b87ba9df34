import pytest
from badline.harness.demo_agents import demo_agent


@pytest.fixture(scope="module")
def talk():
    new_call = demo_agent("demo-menu")
    return lambda *turns: list(map(new_call(), turns))


@pytest.mark.parametrize(
    ("text", "intent"),
    [
        ("1", "balance"),
        ("Five.", "pay_bill"),
        ("Yes, what is my balance?", "balance"),
        ("Transfer me to someone", "agent"),
        ("That isn't right", "no"),
        ("15213", "zip_code"),
        ("0", "agent"),
        ("Am I overdrawn?", None),
        ("D-I-A-Z", None),
        ("", None),
    ],
)
def test_it_knows_keys_and_keywords_only(talk, text, intent):
    assert talk(text)[0]["intent"] == intent


def test_a_transfer_by_keypad(talk):
    *_, read_back, done = talk("4", "4821", "50", "2", "1")
    assert "Is that right" in read_back["text"]
    arguments = {"amount": 50, "from_account": "savings", "to_account": "checking"}
    assert done["tool_calls"] == [{"name": "transfer_funds", "arguments": arguments}]


def test_key_two_declines(talk):
    done = talk("6", "4821", "2")[-1]
    assert (done["intent"], done["tool_calls"]) == ("no", [])


def test_it_takes_one_value_at_a_time(talk):
    first, second = talk("Transfer $50 to savings", "4821")
    assert (first["intent"], first["slots"]) == ("transfer", {})
    assert "amount" in second["text"]


def test_a_miss_reads_out_the_options(talk):
    assert "press 1 for" in talk("Hmm")[0]["text"]


def test_star_is_the_decimal_point(talk):
    assert talk("5", "4821", "85*20")[-1]["slots"] == {"amount": 85.2}
