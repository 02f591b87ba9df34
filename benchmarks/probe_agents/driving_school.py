"""A driving school's line, whose wording and order of questions vary: book a lesson, buy hours, book a mock test."""

import itertools
import os
import random
from datetime import time
from typing import Any

import caller_words as cw

FAULTS = {
    "opener_unchecked": "Values taken from the opener skip the limits.",
    "discount_lost": "Blocks of ten hours or more are charged at the full hourly rate.",
    "horizon_shortened": "Lessons can be booked only 14 days ahead, where it was 28.",
    "gearbox_not_asked": "A lesson's gearbox is no longer asked for, and defaults to manual.",
    "no_still_buys": "Saying no at the confirmation of a block of hours buys it anyway.",
    "never_locks_out": "A wrong pupil number can be retried for ever, with no transfer.",
    "underage_mock": "Sixteen-year-olds can book a mock test, where the minimum age was 17.",
    "pickup_crashes": "Confirming a lesson with a home pick-up raises an exception.",
}
FAULT = os.environ.get("AGENT_FAULT", "")
REWORDED = os.environ.get("AGENT_REWORDED") == "1"
CALLS = itertools.count()
PUPIL = "39027"
INTENTS = {"mock": "mock|practice test|test", "block": "block|bundle|package|buy|top up|prepay"}
INTENTS["lesson"] = "lessons?|drive|driving"
NEEDS = {"lesson": ["day", "time", "length", "gearbox", "pickup"], "block": ["hours", "gearbox"]}
NEEDS["mock"] = ["age", "day", "theory"]
TOOLS = {"lesson": "book_lesson", "block": "buy_hours", "mock": "book_mock_test"}
READERS: dict[str, cw.Reader] = {
    "day": cw.read_date,
    "time": cw.read_time,
    "length": cw.number_of("hours?"),
    "hours": cw.number_of("hours?"),
    "age": cw.number_of("years? old"),
    "gearbox": cw.one_of(manual="manual|stick", automatic="auto|automatic"),
    "pickup": lambda t, asked: cw.yes_or_no(t) if asked else None,
    "theory": lambda t, asked: cw.yes_or_no(t) if asked else None,
}
# Each line has two usual wordings, then two reworded ones.
LINES = {
    "menu": "I can book a lesson, sell you a block of hours or book a mock test. Which would you like?"
    "|Is it a lesson, a block of hours or a mock test?|Are you after a mock test, a lesson or a block of hours?"
    "|We do lessons, blocks of hours and mock tests. What'll it be?",
    "ok": "Right.|Okay.|Lovely.|Good stuff.",
    "missed": "Sorry, I missed that.|I didn't get that.|Pardon, I didn't follow.|That didn't come through.",
    "pupil": "What's your five-digit pupil number?|Can I take your pupil number?"
    "|Read me your pupil number, please.|Which pupil number are you under?",
    "unknown": "I can't find that number.|That doesn't match a pupil.|No pupil has that number.|That's not on file.",
    "office": "I'll transfer you to the office.|Putting you through to the office."
    "|Let me connect you to a colleague.|I'm passing you over to our staff.",
    "day": "What day would you like?|Which date suits you?|What date shall I look at?|Which day were you thinking?",
    "time": "What time should it start?|What start time suits?|What time do you want to set off?|Starting what time?",
    "length": "How many hours, from 1 to 3?|Lessons last 1 to 3 hours. How long would you like?"
    "|How long a lesson? Anything from 1 to 3 hours.|Between 1 and 3 hours, how many do you want?",
    "hours": "How many hours do you want?|How many hours shall I add?|What number of hours?|How big a block, in hours?",
    "gearbox": "Manual or automatic?|Is that in a manual or an automatic?"
    "|Which gearbox, automatic or manual?|Do you drive automatic or manual?",
    "pickup": "Would you like picking up from home, for $6?|Home pick-up is $6 more. Do you want it?"
    "|Shall we collect you at home for an extra $6?|For $6 we can come to your door. Want that?",
    "age": "How old are you?|What's your age?|Can I ask your age?|And you're how old?",
    "theory": "Have you passed your theory test?|Do you have a theory test pass?"
    "|Is your theory test already passed?|Did you pass the theory test yet?",
    "no_theory": "Sorry, you need a theory pass first.|I can't book a mock test without a theory pass."
    "|The theory test has to come first, I'm afraid.|No mock tests until the theory is passed, sorry.",
    "range": "Sorry, that has to be {}.|I can only do {}.|That won't work, it must be {}.|I'm afraid we only take {}.",
    "confirm": "So that's {}. Shall I confirm it?|I have {}. Is that right?"
    "|To recap: {}. Happy to go ahead?|Here it is: {}. Shall I put that through?",
    "done": "That's booked.|All confirmed.|That's gone through.|Done, it's on your record.",
    "dropped": "Okay, I haven't booked anything.|Fine, I've dropped that.|Nothing's been booked.|I'll leave it, then.",
    "more": "Anything else?|Can I help with anything else?|Was there something more?|Need anything further?",
    "bye": "Goodbye.|Thanks, bye.|Bye for now.|Drive safely, goodbye.",
}


def allowed(task: str, slot: str, v: Any, slots: dict[str, Any]) -> str:
    """What is allowed, if this value is not."""
    ahead = 14 if task == "lesson" and FAULT == "horizon_shortened" else 28
    youngest = 16 if FAULT == "underage_mock" else 17
    if slot == "day" and not 1 <= (v - cw.TODAY).days <= ahead:
        return f"a date from tomorrow up to {1 + ahead} March"
    if slot == "time" and (v < time(8) or v.hour + v.minute / 60 + slots.get("length", 1) > 19):
        return "a lesson that starts from 8 am and ends by 7 pm"
    if slot == "length" and not 1 <= v <= 3:
        return "1 to 3 hours"
    if slot == "hours" and not (5 <= v <= 30 and isinstance(v, int)):
        return "a block of 5 to 30 whole hours"
    return f"a driver aged {youngest} to 99" if slot == "age" and not youngest <= v <= 99 else ""


class Agent:
    def __init__(self) -> None:
        number = next(CALLS)
        self.words, self.order = random.Random(f"words {number}"), random.Random(f"order {number}")
        self.task = self.asked = ""
        self.plan: list[str] = []
        self.slots: dict[str, Any] = {}
        self.known = self.gone = False
        self.tries = 0
        self.calls: list[dict[str, Any]] = []

    def __call__(self, text: str) -> dict[str, Any]:
        self.calls = []
        return {"text": " ".join(self.hear(cw.plain(text))), "tool_calls": self.calls}

    def say(self, key: str, detail: str = "") -> str:
        return LINES[key].split("|")[2 * REWORDED + self.words.randrange(2)].format(detail)

    def hear(self, t: str) -> list[str]:
        if self.gone or cw.wants_person(t):
            return [self.transfer()]
        if not self.task:
            return self.start(t)
        if cw.gives_up(t) or cw.has("bye|goodbye", t):
            return self.end("dropped")
        if self.asked == "pupil":
            return self.identify(cw.read_digits(t))
        before = dict(self.slots)
        refusals = self.take(t)
        if self.slots.get("theory") is False:
            return self.end("no_theory")
        if refusals or self.slots != before:
            return [*(refusals or [self.say("ok")]), self.question()]
        if self.asked != "confirm" or (agreed := cw.yes_or_no(t)) is None:
            return [self.say("missed"), self.question()]
        if not agreed and not (self.task == "block" and FAULT == "no_still_buys"):
            return self.end("dropped")
        if self.slots.get("pickup") and FAULT == "pickup_crashes":
            raise KeyError("address")
        self.calls.append({"name": TOOLS[self.task], "arguments": self.slots | {"price": self.quote()[1]}})
        return self.end("done")

    def start(self, t: str) -> list[str]:
        self.task = next((name for name, words in INTENTS.items() if cw.has(words, t)), "")
        if not self.task:
            return [self.say("bye" if cw.says_goodbye(t) or cw.has("^no|^nope", t) else "menu")]
        self.plan = self.order.sample(NEEDS[self.task], len(NEEDS[self.task]))
        if self.task == "lesson" and FAULT == "gearbox_not_asked":
            self.slots["gearbox"] = "manual"
        return [*(self.take(t, check=FAULT != "opener_unchecked") or [self.say("ok")]), self.question()]

    def take(self, t: str, check: bool = True) -> list[str]:
        refusals = []
        for slot in NEEDS[self.task]:
            if (value := READERS[slot](t, slot == self.asked)) is not None:
                self.slots[slot] = value
                if check and (limit := allowed(self.task, slot, value, self.slots)):
                    refusals.append(self.say("range", limit))
                    del self.slots[slot]
        return refusals

    def identify(self, digits: str) -> list[str]:
        if not digits:
            return [self.say("missed"), self.question()]
        self.known, self.tries = digits == PUPIL, self.tries + 1
        self.calls.append({"name": "find_pupil", "arguments": {"number": digits}, "result": {"success": self.known}})
        if not self.known and self.tries >= 3 and FAULT != "never_locks_out":
            return [self.say("unknown"), self.transfer()]
        return [self.say("ok" if self.known else "unknown"), self.question()]

    def question(self) -> str:
        self.asked = next((slot for slot in self.plan if slot not in self.slots), "confirm")
        if self.task != "mock" and not self.known:
            self.asked = "pupil"
        if self.asked != "confirm":
            return self.say(self.asked)
        what, price = self.quote()
        return self.say("confirm", f"{what}, for ${price:g}")

    def quote(self) -> tuple[str, float]:
        s = self.slots
        if self.task == "mock":
            return f"a mock test on {cw.spoken(s['day'])}", 55
        rate = 44 if s["gearbox"] == "automatic" else 40
        if self.task == "block":
            rate -= 4 if s["hours"] >= 10 and FAULT != "discount_lost" else 0
            return f"a block of {s['hours']} hours, {s['gearbox']}", rate * s["hours"]
        what = f"a {s['length']} hour {s['gearbox']} lesson on {cw.spoken(s['day'])} at {cw.spoken(s['time'])}"
        return what + (" with home pick-up" if s["pickup"] else ""), rate * s["length"] + 6 * s["pickup"]

    def end(self, key: str) -> list[str]:
        self.task, self.asked, self.slots = "", "", {}
        return [self.say(key), self.say("more")]

    def transfer(self) -> str:
        if not self.gone:
            self.calls.append({"name": "transfer_to_office", "arguments": {}})
        self.gone = True
        return self.say("office")
