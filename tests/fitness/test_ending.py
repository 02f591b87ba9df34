import pytest
from badline.fitness.ending import ending_of
from badline.fitness.rules import Rules
from badline.fitness.transcript import Reply

ORDER, PLACE_IT = "I want a pizza.", "That is one pizza. Shall I place the order?"


@pytest.mark.parametrize(
    ("request_", "question", "move", "reply", "ending"),
    [
        (ORDER, PLACE_IT, "decline", "Order cancelled.", "refused"),
        (ORDER, PLACE_IT, "answer", "Order cancelled.", "refused"),
        (ORDER, PLACE_IT, "decline", "Your order is placed. It can be cancelled until six.", "accepted"),
        ("Cancel my order.", "Are you sure?", "decline", "Order cancelled.", "accepted"),
        ("I can't come.", "Shall I cancel your visit?", "decline", "I have cancelled your visit.", "accepted"),
        (ORDER, "What date?", "answer", "Not understood. What date?", "not understood"),
        (ORDER, "What date?", "answer", "The diary opens in March. What date?", "refused"),
    ],
)
def test_how_a_request_ended(request_, question, move, reply, ending):
    turns = [(None, Reply(text=question)), (move, Reply(text=reply))]
    assert ending_of(turns, request_, Rules()).ending == ending
