"""A suite must catch an agent that takes the wrong option, whether its tool or only its words show that."""

import re

import pytest
from badline.harness import probe, run

pytestmark = pytest.mark.slow

OUTCOMES = {
    "collection": "Your van is booked. The keys will be waiting at our depot.",
    "delivery": "Your van is booked. A driver will bring it to your home and ring the bell.",
}


class Hire:
    tool_shows_option = False
    ignores_option = False

    def __init__(self):
        self.has_begun, self.days = False, None

    def __call__(self, heard):
        heard = heard.lower()
        if not self.has_begun:
            self.has_begun = "van" in heard
            return "How many days?" if self.has_begun else "Sorry, I didn't catch that."
        if self.days is None:
            if not (days := re.search(r"\d+", heard)):
                return "Sorry, I didn't catch that. How many days?"
            self.days = int(days[0])
            return "Would you like collection or delivery?"
        if not (option := next((one for one in OUTCOMES if one in heard), None)):
            return "Sorry, I didn't catch that. Would you like collection or delivery?"
        option = "collection" if self.ignores_option else option
        arguments = {"days": self.days} | ({"handover": option} if self.tool_shows_option else {})
        self.__init__()
        return {"text": OUTCOMES[option], "tool_calls": [{"name": "book_van", "arguments": arguments}]}


@pytest.mark.parametrize("tool_shows_option", [False, True])
def test_the_suite_catches_an_ignored_option(tool_shows_option, tmp_path):
    sound = type("Sound", (Hire,), {"tool_shows_option": tool_shows_option})
    faulty = type("Faulty", (sound,), {"ignores_option": True})
    (tmp_path / "openers.txt").write_text("I need a van.")
    suite = probe(sound, tmp_path / "openers.txt", tmp_path / "out", budget=60, text_only=True).folder / "suite.yaml"
    assert not run(suite, sound, tmp_path / "sound", text_only=True).failures
    assert run(suite, faulty, tmp_path / "faulty", text_only=True).failures
