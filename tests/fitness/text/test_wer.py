import pytest
from badline.fitness.text.wer import changed_words, word_error_rate, word_errors


@pytest.mark.parametrize(
    ("said", "heard"),
    [
        ("send fifty dollars", "Send $50."),
        ("four seven one two three four five", "471-2345"),
        ("ending in 4821", "ending in 4,821"),
        ("I would like what is not mine", "I'd like what isn\u2019t mine"),
        ("I cannot, it is gone", "I can't; it's gone"),
        ("okay", "OK"),
        ("it's D-I-A-Z", "It's Diaz."),
        ("D I A Z", "D-I-A-Z"),
        ("a new checkbook", "a new check book"),
        ("at three thirty pm", "at 3.30 p.m."),
        ("five percent", "5%"),
    ],
)
def test_formatting_is_free(said, heard):
    assert word_error_rate(said, heard) == word_error_rate(heard, said) == 0
    assert not any(changed for side in changed_words(said, heard) for _, changed in side)


@pytest.mark.parametrize(
    ("said", "heard", "counts"),
    [
        ("account 00471234", "account 00471284", (1, 9)),
        ("four seven one", "47", (1, 3)),
        ("4-8-2-1", "48. 21.", (0, 4)),
        ("send fifty dollars", "send $15", (1, 3)),
        ("send 50 to 4715", "send 15 to 4715", (1, 7)),
        ("that isn't right", "That is right.", (1, 4)),
        ("yes", "yes it is", (2, 1)),
        ("мой баланс", "мой счёт", (1, 2)),
        ("check my balance", "", (3, 3)),
        ("", "thank you", (2, 0)),
        ("", "...", (0, 0)),
    ],
)
def test_errors_are_counted_in_spoken_words(said, heard, counts):
    assert word_errors(said, heard) == counts
    assert word_error_rate(said, heard) == counts[0] / max(counts[1], 1)


def test_changes_are_marked_on_the_words_as_written():
    said, heard = changed_words("Send fifty dollars to four seven one", "send $50 - to 4-9-1, please")
    assert [word for word, changed in said if changed] == ["seven"]
    assert heard == [("send", False), ("$50", False), ("-", False), ("to", False), ("4-9-1,", True), ("please", True)]
    assert changed_words("Hello there", "") == ([("Hello", True), ("there", True)], [])
