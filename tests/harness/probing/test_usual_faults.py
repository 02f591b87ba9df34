"""The faults that every probe looks for, on an agent that has each in turn."""

import re

import pytest
from badline.corpora.readers import read_suite
from badline.corpora.yaml_writer import suite_yaml
from badline.harness import probe, run

pytestmark = pytest.mark.slow


class Hire:
    fault = None

    def __init__(self):
        self.asked, self.is_verified, self.days = None, False, []

    def __call__(self, heard):
        self.tools = []
        return {"text": self.reply(heard.lower()), "tool_calls": self.tools}

    def reply(self, heard):
        if "never mind" in heard or heard == "no.":
            self.is_verified |= self.fault == "forgets-the-pin"
            return self.ask(None, "I have not booked anything. Anything else?")
        if self.asked is None and "van" not in heard:
            return "Sorry, I didn't catch that."
        if not self.is_verified:
            self.is_verified = "7408" in heard.replace(" ", "")
            if not self.is_verified:
                return self.ask("pin", f"{'That PIN is wrong. ' * (self.asked == 'pin')}What is your PIN?")
        elif self.asked in ("days", "yes") and (days := re.findall(r"-?\d+", heard.replace(",", ""))):
            return self.take(int(days[-1]))
        elif self.asked == "yes":
            return self.book() if heard == "yes." else "Sorry, I didn't catch that. Shall I book it?"
        return self.ask("days", "How many days?")

    def take(self, days):
        is_checked = (self.fault, self.asked) != ("unchecked-correction", "yes")
        if is_checked and (days > 12 or (days < 1 and self.fault != "takes-zero")):
            return self.ask("days", "Sorry, I can't book that long. How many days?")
        self.days.append(days)
        return self.ask("yes", f"A van for {days} days. Shall I book it?")

    def book(self):
        days = self.days[0 if self.fault == "stale-correction" else -1]
        self.tools.append({"name": "book_van", "arguments": {"days": days}})
        return self.ask(None, "Your van is booked. Anything else?")

    def ask(self, what, words):
        self.asked = what
        return words


def hire(fault):
    return type("Faulty", (Hire,), {"fault": fault})


def probed(folder, agent):
    (folder / "openers.txt").write_text("I need a van.")
    return probe(agent, folder / "openers.txt", folder / "out", facts={"PIN": "7408"}, budget=60, text_only=True)


FAULTS = {
    "takes-zero": ("zero", "plain"),
    "unchecked-correction": ("limit", "corrects-the-read-back"),
    "stale-correction": ("limit", "corrects-the-read-back"),
    "forgets-the-pin": ("verification", "drops-the-request"),
}


def kind_of(case):
    return case.id.partition("-")[0], case.tags["instruction"]


@pytest.fixture(scope="module")
def sound_suite(tmp_path_factory):
    finished = probed(tmp_path_factory.mktemp("hire"), Hire)
    assert finished.passed
    return read_suite(finished.folder / "suite.yaml")


@pytest.mark.parametrize("fault", FAULTS)
def test_it_is_a_suspect_that_fails_until_it_is_mended(fault, tmp_path):
    suspects = probed(tmp_path, hire(fault)).folder / "suspects.yaml"
    assert {*map(kind_of, read_suite(suspects))} == {FAULTS[fault]}
    assert run(suspects, hire(fault), tmp_path / "faulty", text_only=True).failures
    assert run(suspects, Hire, tmp_path / "mended", text_only=True).passed


@pytest.mark.parametrize("fault", FAULTS)
def test_the_suite_of_a_sound_agent_catches_it(sound_suite, fault, tmp_path):
    (tmp_path / "part.yaml").write_text(suite_yaml(one for one in sound_suite if kind_of(one) == FAULTS[fault]))
    assert run(tmp_path / "part.yaml", hire(fault), tmp_path / "out", text_only=True).failures
