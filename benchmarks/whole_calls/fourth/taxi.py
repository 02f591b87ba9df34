"""A British taxi firm's brisk booking line, which echoes what it has just taken down."""

import re

import parsing as p
from form import Field, Form, Task

STREETS = "mill lane|albert road|church street|park avenue|queens drive|orchard close"


def address(text: str, asked: bool) -> str | None:
    found = re.search(rf"\b(\d+(?: \d+)*),? ({STREETS})", p.numerals(text).replace("'", ""))
    return f"{found[1].replace(' ', '')} {found[2].title()}" if found else None


def party(text: str, asked: bool) -> str | None:
    text = re.sub("(just|only) (me|myself)", "1 person", p.numerals(text))
    found = re.search(r"\b([1-8]) (?:of us|people|person|passenger|adult)", text)
    found = found or re.search(r"passengers (?:is|should be) ([1-8])\b", text)
    found = found or (re.fullmatch(r"\D*\b([1-8])\b\D*", text) if asked else None)
    return found[1] if found else None


def say_day(value: str) -> str:
    month, date = value.split()
    ending = "th" if date in ("11", "12", "13") else {"1": "st", "2": "nd", "3": "rd"}.get(date[-1], "th")
    return f"the {date}{ending} of {month}"


FIELDS = {
    "pickup": Field(
        address,
        "pick|address",
        ("Where are we picking you up from?", "House number and street for the pick-up, please."),
        str,
    ),
    "destination": Field(
        p.choice("airport", "station", "hospital", "university", "theatre"),
        "destination|going",
        ("Where to?", "And where are you heading?", "Where's the driver dropping you off?"),
    ),
    "date": Field(
        p.day(day_first=True), "date|day", ("What day's that for?", "Which date do you want the car?"), say_day
    ),
    "time": Field(p.clock, "time", ("What time shall we have the car outside?", "For what time?"), p.say_clock),
    "passengers": Field(party, "passenger|people", ("How many of you are travelling?", "Number of passengers?")),
    "surname": Field(p.name, "name", ("What surname is it under?", "Can I take your surname?")),
    "reference": Field(
        p.digits(6),
        "reference|booking",
        ("Have you got the booking reference there? It's six digits.", "Read me the job number off your text, please."),
        " ".join,
    ),
    "item": Field(
        p.choice("umbrella", "wallet", "laptop", "keys", "rucksack", "glasses"),
        "item",
        ("What was it you left behind?", "What are we looking for?"),
    ),
    "travelled": Field(
        p.day(day_first=True), "date|day", ("When did you travel with us?", "What date was the journey?"), say_day
    ),
    "mobile": Field(
        p.digits(11),
        "mobile|phone|number",
        ("What number can we ring you back on?", "Give us a mobile for you, please."),
        lambda value: f"{value[:5]} {value[5:]}",
    ),
}
TASKS = {
    "cancel_taxi": Task(
        "cancel|call off|(no longer|n't) need",
        ("reference", "surname"),
        "cancelling booking {reference}, name of {surname}",
        "That's cancelled, and there's no charge.",
    ),
    "report_lost_item": Task(
        "lost|left|forgot",
        ("item", "travelled", "mobile", "surname"),
        "{item} left in the car on {travelled}, name of {surname}, and we ring you on {mobile}",
        "That's logged. We'll ask the driver and ring you back.",
    ),
    "book_taxi": Task(
        r"book|taxi|\bcab|\bcar\b|lift",
        ("pickup", "destination", "date", "time", "passengers", "surname"),
        "{pickup} to the {destination}, {date} at {time}, {passengers} travelling, name of {surname}",
        "That's booked. You'll get a text when the driver's on the way.",
    ),
}
LINES = {
    "hello": ("Beacon Cars.", "Hello, Beacon Cars, automated line."),
    "reason": ("Is it a new booking, a cancellation or lost property?", "What can we do for you?"),
    "thanks": ("Right.", "Lovely.", "Ta."),
    "check": ("So that's {}. All correct?", "Reading it back: {}. Happy with that?", "I've got {}, yeah?"),
    "fixed": ("Sorry about that.", "Changed."),
    "which": ("Which bit's wrong?", "What needs changing?"),
    "missed": ("Sorry, missed that.", "Didn't catch that."),
    "offer": (
        "Fancy a link to our app? It's ten percent off your next ride.",
        "Do you want to open an account with us?",
    ),
    "offer yes": ("I'll text you the link.",),
    "offer no": ("Fair enough.", "No bother."),
    "more": ("Anything else?", "Was there anything else you needed?"),
    "bye": ("Cheers, bye now.", "Thanks for ringing Beacon Cars. Bye."),
    "transfer": ("Putting you through to the office.",),
}


class Agent(Form):
    fields, tasks, lines = FIELDS, TASKS, LINES

    def prompt(self, missing: list[str]) -> str:
        echo = self.spoken().get(self.asked_before, "") if self.rng.random() < 0.4 else ""
        self.asked_before = missing[0]
        question = super().prompt(missing)
        return f"{echo[0].upper()}{echo[1:]}. {question}" if echo else question

    asked_before = ""
