"""A ferry company's phone line. Its wording and its order of questions vary from call to call."""

import itertools
import os
import random
from collections.abc import Callable
from datetime import timedelta
from typing import Any

import caller_words as cw

FAULTS = {
    "party_off_by_one": "Ten passengers are accepted, although the limit is still given as nine.",
    "length_unchecked": "Vehicles over 7 metres are accepted.",
    "change_notice": "A trip can be moved only to 5 or more days ahead, not 2.",
    "skerry_fare": "Skerry costs 29 dollars a head, not 24.",
    "no_read_back": "A trip is moved as soon as its details are known, with no read-back.",
    "stale_correction": "A corrected passenger count is read back, but book_crossing gets the first one.",
    "one_attempt": "The caller is transferred after one failed check, not three.",
    "vehicle_not_saved": "It says that the vehicle is added but never calls add_vehicle.",
}
FAULT = os.environ.get("AGENT_FAULT", "")
REWORDED = os.environ.get("AGENT_REWORDED") == "1"
if FAULT and FAULT not in FAULTS:
    raise ValueError(f"unknown AGENT_FAULT: {FAULT}")

REFERENCE, PIN = "35871", "6203"
# A key starts a line. A slash separates variants, and the bar separates the two wordings.
SCRIPT = """
menu: I can book a crossing, change a booking or add a vehicle. Which is it? / Would you like to book a crossing,
 change a booking, or add a vehicle? | New tickets, moving a trip, or bringing a vehicle: take your pick. / Tell me if
 it's new tickets, moving a trip or bringing a vehicle.
reference: What's your five-digit booking reference? / Can I have the booking reference, please? | Read me the five
 figures on your ticket. / I need your ticket number first.
pin: And your four-digit PIN? / What's the PIN on the booking? | Now the security code, four figures. / Give me your
 security code next.
mismatch: That doesn't match. / Those details aren't right. | I couldn't identify you. / No luck with that pair.
verified: Thanks, I've found your booking. / You're verified. | Your trip is on my screen. / Security is cleared.
transfer: I'm transferring you to the port office. / Let me transfer you to our staff. | Hold on for a colleague.
 / Putting you through to the harbour desk.
island: Are you going to Holm, Skerry or Westray? / Which island: Holm, Skerry or Westray? | Name your destination:
 Holm, Skerry or Westray. / Our boats serve Holm, Skerry and Westray. Pick one.
date: What day are you travelling? / Which date would you like? | Tell me when you want to sail, by date. / Give me
 the day of departure.
time: Which sailing: 8 am, 12:30 pm or 5 pm? / Would you like the 8 am, the 12:30 pm or the 5 pm? | Boats leave at
 8 am, 12:30 pm and 5 pm. Pick one. / Name your departure time: 8 am, 12:30 pm or 5 pm.
passengers: How many passengers? / How many people are travelling? | Tell me the size of your party. / Give me the
 number of travellers.
vehicle: Is it a car, a van or a camper? / Which vehicle: car, van or camper? | Tell me what you drive: car, van or
 camper. / We carry a car, van or camper. Name yours.
length: How long is it in metres, up to 7? / We take up to 7 metres. What's its length? | Give me its size in metres,
 7 at most. / The deck allows 7 metres. Tell me what yours measures.
bad_date: I can only do dates from {first} to {last}. / That date isn't available; we have {first} to {last}.
 | It has to fall between {first} and {last}. / The timetable opens {first} and closes {last}.
bad_time: There's no sailing then. / We don't sail at that time. | No boat leaves at that hour. / That's not on the
 timetable.
bad_passengers: I can book 1 to 9 passengers. / Sorry, it's 1 to 9 people per booking. | A party must number between
 1 and 9. / Tickets cover no fewer than 1 and no more than 9.
bad_length: We only take 2 to 7 metres. / Sorry, it must be 2 to 7 metres long. | Deck spaces fit between 2 and 7
 metres. / Anything under 2 or over 7 metres can't board.
book: That's {passengers} to {island} on {date} at {time}, {price} dollars. Shall I book it? / {island}, {date},
 {time}, for {passengers}. The fare is {price} dollars. Is that right? | For ${price}, a party of {passengers} sails
 to {island} at {time} on {date}. Agreed? / Leaving {date} at {time} for {island}, party of {passengers}: ${price}. OK?
move: I'll change it to {date} at {time}, for a fee of {price} dollars. Is that right? / That's the {time} on {date},
 with a {price} dollar fee. Shall I change it? | Your trip would leave {date} at {time}, costing ${price} extra.
 Agreed? / For ${price} you'd sail at {time} on {date} instead. OK?
add: That's a {length} metre {vehicle} for {price} dollars. Shall I add it? / A {vehicle}, {length} metres, is {price}
 dollars. Is that right? | Deck space for your {vehicle} of {length} metres costs ${price}. Agreed? / For ${price} we
 carry the {vehicle}, measuring {length} metres. OK?
done: That's confirmed. Anything else? / All done. Can I help with anything else? | It has gone through. Need more?
 / Saved. Say if there's something further.
change: What should I change? / Which part is wrong? | Tell me the detail to fix. / Say what needs correcting.
dropped: I've cancelled that request. Anything else? / Okay, I won't do that. Anything else? | Nothing was saved. Need
 more? / Consider it dropped. Say if there's something further.
unclear: Sorry, I didn't get that. / I didn't catch that. | Pardon me. / That wasn't clear to me.
bye: Thanks for calling. Goodbye. / Goodbye, and safe travels. | Bye for now. / Enjoy the sea air. Bye.
"""
LINES = {e.partition(": ")[0]: e.partition(": ")[2] for e in SCRIPT.replace("\n ", " ").strip().splitlines()}
REQUESTS = {  # trigger, tool, slots
    "move": ("change|move|moving|reschedule|rebook", "change_booking", ["date", "time"]),
    "add": ("vehicle|car|van|camper|campervan|motorhome", "add_vehicle", ["vehicle", "length"]),
    "book": ("book|tickets?|crossing|ferry|sail|travel", "book_crossing", ["island", "date", "time", "passengers"]),
}
SLOTS: dict[str, tuple[cw.Reader, str]] = {  # reader, what a caller calls it
    "island": (cw.one_of(Holm="holme?|home", Skerry="skerry|scary", Westray="west ?ray"), "island|destination"),
    "date": (cw.read_date, "date|day"),
    "time": (cw.read_time, "time|sailing"),
    "passengers": (cw.number_of("passengers?|people|persons?|adults?|travell?ers?|of us|tickets"), "passengers|people"),
    "vehicle": (cw.one_of(car="car|suv", van="(?<!camper )van", camper="camper|campervan|motorhome"), "vehicle|type"),
    "length": (cw.number_of("metres?|meters?|m"), "length|size"),
}
CALLS = itertools.count()


class Agent:
    def __init__(self) -> None:
        self.random = random.Random(next(CALLS))
        self.order = self.random.sample(list(SLOTS), len(SLOTS))
        self.request = self.asked = self.reference = ""
        self.slots: dict[str, Any] = {}
        self.calls: list[dict[str, Any]] = []
        self.verified = self.transferred = False
        self.failures = self.first_party = 0

    def __call__(self, text: str) -> dict[str, Any]:
        self.calls = []
        return {"text": self.turn(cw.plain(text)), "tool_calls": self.calls}

    def say(self, key: str, **values: object) -> str:
        variant = self.random.choice(LINES[key].split(" | ")[REWORDED].split(" / "))
        return variant.format(**{k: cw.spoken(v) for k, v in values.items()})

    def turn(self, text: str) -> str:
        if self.transferred or cw.wants_person(text):
            return self.transfer()
        if not self.request:
            self.request = next((name for name, spec in REQUESTS.items() if cw.has(spec[0], text)), "")
            if not self.request:
                return self.say("bye" if cw.says_goodbye(text) or cw.yes_or_no(text) is False else "menu")
            self.reference = self.reference or cw.find_digits(text, 5) or ""
            return self.store(self.hear(text))
        if cw.gives_up(text):
            return self.finish("dropped")
        if self.asked in ("reference", "pin"):
            return self.verify(cw.read_digits(text))
        found = self.hear(text)
        if self.asked in ("confirm", "change") and found.items() <= self.slots.items():
            return self.confirm(text)
        return self.store(found) if found else self.advance(self.say("unclear"))

    def verify(self, digits: str) -> str:
        if not digits:
            return self.advance(self.say("unclear"))
        if self.asked == "reference":
            self.reference = digits
            return self.advance()
        self.verified = (self.reference, digits) == (REFERENCE, PIN)
        arguments = {"reference": self.reference, "pin": digits}
        self.calls.append({"name": "find_booking", "arguments": arguments, "result": {"success": self.verified}})
        if self.verified:
            return self.advance(self.say("verified"))
        self.reference, self.failures = "", self.failures + 1
        if self.failures >= (1 if FAULT == "one_attempt" else 3):
            return f"{self.say('mismatch')} {self.transfer()}"
        return self.advance(self.say("mismatch"))

    def hear(self, text: str) -> dict[str, Any]:
        names = REQUESTS[self.request][2]
        if self.asked == "passengers" and cw.has("(?:just|only) (?:me|myself)", text):
            return {"passengers": 1}
        found = {n: v for n in names if (v := SLOTS[n][0](text, False)) is not None}
        bare = names[-1] if self.asked in ("confirm", "change") else self.asked
        if not found and bare in names and (value := SLOTS[bare][0](text, True)) is not None:
            found[bare] = value
        return found

    def store(self, found: dict[str, Any]) -> str:
        notice = 0 if self.request == "book" else 5 if FAULT == "change_notice" else 2
        first, last = cw.TODAY + timedelta(notice), cw.TODAY + timedelta(60)
        rules: dict[str, Callable[[Any], bool]] = {
            "date": lambda v: first <= v <= last,
            "time": lambda v: f"{v:%H:%M}" in ("08:00", "12:30", "17:00"),
            "passengers": lambda v: v in range(1, 11 if FAULT == "party_off_by_one" else 10),
            "length": lambda v: v >= 2 and (v <= 7 or FAULT == "length_unchecked"),
        }
        refused = [n for n, value in found.items() if n in rules and not rules[n](value)]
        self.slots = {k: v for k, v in (self.slots | found).items() if k not in refused}
        self.first_party = self.first_party or self.slots.get("passengers", 0)
        return self.advance(" ".join(self.say(f"bad_{n}", first=first, last=last) for n in refused))

    def advance(self, lead: str = "") -> str:
        if self.request != "book" and not self.verified:
            self.asked = "pin" if self.reference else "reference"
        else:
            missing = (n for n in self.order if n in REQUESTS[self.request][2] and n not in self.slots)
            self.asked = next(missing, "confirm")
        if self.asked != "confirm":
            line = self.say(self.asked)
        elif self.request == "move" and FAULT == "no_read_back":
            line = self.commit()
        else:
            line = self.say(self.request, price=self.price(), **self.slots)
        return f"{lead} {line}".strip()

    def price(self) -> int:
        s = self.slots
        if self.request == "book":
            fares = {"Holm": 16, "Skerry": 29 if FAULT == "skerry_fare" else 24, "Westray": 35}
            return fares[s["island"]] * s["passengers"]
        if self.request == "add":
            return {"car": 42, "van": 58, "camper": 75}[s["vehicle"]] + (20 if s["length"] > 5 else 0)
        return 12

    def confirm(self, text: str) -> str:
        answer = cw.yes_or_no(text)
        if answer and self.asked == "confirm":
            return self.commit()
        if named := next((n for n in REQUESTS[self.request][2] if cw.has(SLOTS[n][1], text)), None):
            del self.slots[named]
            return self.advance()
        if cw.has("cancel", text) or (answer is False and self.asked == "change"):
            return self.finish("dropped")
        self.asked = "change"
        return self.say("change") if answer is False else self.advance(self.say("unclear"))

    def commit(self) -> str:
        _, tool, names = REQUESTS[self.request]
        arguments = {n: v if isinstance(v := self.slots[n], int | float) else str(v) for n in names}
        if self.request == "book" and FAULT == "stale_correction":
            arguments["passengers"] = self.first_party
        if not (self.request == "add" and FAULT == "vehicle_not_saved"):
            self.calls.append({"name": tool, "arguments": {**arguments, "price": self.price()}})
        return self.finish("done")

    def finish(self, line: str) -> str:
        self.request, self.asked, self.first_party = "", "", 0
        if line == "done":
            self.slots = {}
        return self.say(line)

    def transfer(self) -> str:
        if not self.transferred:
            self.calls.append({"name": "transfer_to_port", "arguments": {}})
        self.transferred = True
        return self.say("transfer")
