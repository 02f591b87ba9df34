"""A vet clinic's phone line, with fixed wording."""

import os
from datetime import time
from typing import Any

import caller_words as cw

FAULTS = {
    "late_slot_refused": "The last appointment, 5:30 pm, is refused although it is still offered.",
    "sundays_open": "Appointments are taken on Sundays.",
    "refill_unverified": "Refills no longer ask for the client number and PIN.",
    "extra_attempts": "Five failed checks are allowed before the transfer, not three.",
    "rabbit_price": "A rabbit's appointment costs 48 dollars, not 38.",
    "delivery_dropped": "order_refill always gets delivery=pickup, whatever was read back.",
    "boarding_twice": "book_boarding is called twice on one yes.",
    "weight_limit_moved": "Boarding takes pets up to 35 kilos, not 45.",
}
FAULT = os.environ.get("AGENT_FAULT", "")
REWORDED = os.environ.get("AGENT_REWORDED") == "1"
if FAULT and FAULT not in FAULTS:
    raise ValueError(f"unknown AGENT_FAULT: {FAULT}")

CLIENT, PIN = "482913", "5172"
LINES = {  # first wording | second wording
    "menu": "I can book an appointment, refill a prescription or book boarding. Which do you need?"
    "|This line handles vet visits, repeat medication and overnight stays. What are you calling about?",
    "client": "What is your six-digit client number?|Please read me the six figures on your clinic card.",
    "pin": "What is your four-digit PIN?|Now tell me your passcode, four figures long.",
    "mismatch": "Those details do not match our records.|I was unable to identify you from that.",
    "verified": "Thank you, you are verified.|Good, I have your file open.",
    "transfer": "I am transferring you to reception.|Hold the line for a colleague at the front desk.",
    "pet": "Is it for a dog, a cat or a rabbit?|Tell me the kind of animal: dog, cat or rabbit.",
    "date": "What day would you like?|Give me the date that suits you.",
    "time": "What time, between 8:30 am and 5:30 pm?|Visits start from 8:30 am until 5:30 pm. Name your hour.",
    "medicine": "Is that flea, thyroid or arthritis medicine?|Name the treatment: flea, thyroid or arthritis.",
    "months": "How many months' supply?|Tell me the number of months it should last.",
    "delivery": "Would you like pickup or mail?|Choose how it reaches you: by mail, or pickup from us.",
    "nights": "How many nights? We take up to 14.|Tell me the length of the stay, 14 nights at most.",
    "weight": "How much does your pet weigh, in kilos?|I need the animal's weight in kilograms.",
    "bad_date": "We book from tomorrow up to 30 days ahead.|The diary opens tomorrow and ends 30 days from now.",
    "bad_sunday": "We are closed on Sundays.|No vet works on a Sunday.",
    "bad_time": "We have no appointments at that time.|That falls outside surgery hours.",
    "bad_months": "I can only refill 1 to 3 months at once.|An order has to cover between 1 and 3 months.",
    "bad_nights": "I cannot book that number of nights.|A stay of that length is not possible.",
    "bad_weight": "We can only board pets from 1 to {top} kilos.|Our kennels suit animals between 1 and {top} kg.",
    "appointment": "That is an appointment for your {pet} on {date} at {time}, for {price} dollars. Shall I book it?"
    "|The vet would see the {pet} at {time} on {date}. The fee comes to ${price}. Are you happy with that?",
    "refill": "That is a {months}-month supply of {medicine} medicine by {delivery}, for {price} dollars. "
    "Shall I order it?"
    "|For ${price} you get {medicine} treatment, {months} months' worth, via {delivery}. All correct?",
    "boarding": "That is a {nights}-night stay from {date} for a pet of {weight} kilos, for {price} dollars. "
    "Shall I book it?"
    "|Arriving {date}, weight {weight} kg, number of nights {nights}: ${price} in all. Happy with that?",
    "done": "That is confirmed. Is there anything else?|It has gone through. Can I do more for you?",
    "change": "What would you like to change?|Tell me which detail is off.",
    "dropped": "I have cancelled that request. Is there anything else?|Nothing was saved. Can I do more for you?",
    "unclear": "Sorry, I did not catch that.|Pardon, I missed your answer.",
    "bye": "Thank you for calling Alder Vets. Goodbye.|All the best from the Alder team. Bye now.",
}
REQUESTS = {  # trigger, tool, slots
    "refill": (r"refill|prescription|medicine|medication|tablets|pills", "order_refill", "medicine months delivery"),
    "boarding": (r"board|boarding|kennels?|overnight|stays?", "book_boarding", "date nights weight"),
    "appointment": (r"appointment|check ?up|visits?|see (?:a|the) vet", "book_appointment", "pet date time"),
}
READERS: dict[str, cw.Reader] = {
    "pet": cw.one_of(dog="dog|puppy", cat="cat|kitten", rabbit="rabbit|bunny"),
    "date": cw.read_date,
    "time": cw.read_time,
    "medicine": cw.one_of(flea="fleas?|flee", thyroid="thyroid", arthritis="arthritis|joints?"),
    "months": cw.number_of("months?"),
    "delivery": cw.one_of(
        pickup="pick ?up|pick (?:it|them) up|collect|collection", mail="mail|mailed|post|posted|send"
    ),
    "nights": cw.number_of("nights?"),
    "weight": cw.number_of("kilos?|kilograms?|kg"),
}
TOP_WEIGHT = 35 if FAULT == "weight_limit_moved" else 45


def say(key: str, **values: object) -> str:
    return LINES[key].split("|")[REWORDED].format(top=TOP_WEIGHT, **{k: cw.spoken(v) for k, v in values.items()})


class Agent:
    def __init__(self) -> None:
        self.request = self.asked = self.client = ""
        self.slots: dict[str, Any] = {}
        self.calls: list[dict[str, Any]] = []
        self.verified = self.transferred = False
        self.failures = 0

    def __call__(self, text: str) -> dict[str, Any]:
        self.calls = []
        return {"text": self.turn(cw.plain(text)), "tool_calls": self.calls}

    def turn(self, text: str) -> str:
        if self.transferred or cw.wants_person(text):
            return self.transfer()
        if not self.request:
            self.request = next((name for name, spec in REQUESTS.items() if cw.has(spec[0], text)), "")
            if not self.request:
                return say("bye" if cw.says_goodbye(text) or cw.yes_or_no(text) is False else "menu")
            self.client = cw.find_digits(text, 6) or ""
            return self.advance(self.fill(text)[1])
        if cw.gives_up(text):
            return self.finish("dropped")
        if self.asked in ("client", "pin"):
            return self.verify(cw.read_digits(text))
        before = dict(self.slots)
        heard, refusal = self.fill(text)
        if self.asked in ("confirm", "change") and not refusal and self.slots == before:
            return self.confirm(text)
        return self.advance(refusal if heard else say("unclear"))

    def verify(self, digits: str) -> str:
        if not digits or (self.asked == "client" and len(digits) != 6):
            return self.advance(say("unclear"))
        if self.asked == "client":
            self.client = digits
            return self.advance()
        self.verified = (self.client, digits) == (CLIENT, PIN)
        arguments = {"client_number": self.client, "pin": digits}
        self.calls.append({"name": "find_client", "arguments": arguments, "result": {"success": self.verified}})
        if self.verified:
            return self.advance(say("verified"))
        self.client, self.failures = "", self.failures + 1
        if self.failures >= (5 if FAULT == "extra_attempts" else 3):
            return f"{say('mismatch')} {self.transfer()}"
        return self.advance(say("mismatch"))

    def fill(self, text: str) -> tuple[bool, str]:
        names, correcting = REQUESTS[self.request][2].split(), self.asked in ("confirm", "change")
        found = {n: v for n in names if (v := READERS[n](text, False)) is not None}
        bare = next(n for n in names if n in ("time", "months", "nights")) if correcting else self.asked
        if not found and bare in names and (value := READERS[bare](text, True)) is not None:
            found[bare] = value
        refusal = ""
        for name, value in found.items():
            if not (correcting and name == "time") and (problem := self.problem(name, value)):
                refusal = say(problem)
                self.slots.pop(name, None)
            else:
                self.slots[name] = value
        return bool(found), refusal

    def problem(self, name: str, value: Any) -> str:
        if name == "date":
            if not 1 <= (value - cw.TODAY).days <= 30:
                return "bad_date"
            closed = self.request == "appointment" and value.weekday() == 6 and FAULT != "sundays_open"
            return "bad_sunday" if closed else ""
        if name == "time":
            fine = time(8, 30) <= value <= time(17, 29 if FAULT == "late_slot_refused" else 30)
        elif name == "weight":
            fine = 1 <= value <= TOP_WEIGHT
        else:
            fine = name not in ("months", "nights") or value in range(1, 4 if name == "months" else 15)
        return "" if fine else f"bad_{name}"

    def advance(self, lead: str = "") -> str:
        exempt = self.request == "boarding" or (self.request == "refill" and FAULT == "refill_unverified")
        if not (self.verified or exempt):
            self.asked = "pin" if self.client else "client"
        else:
            self.asked = next((n for n in REQUESTS[self.request][2].split() if n not in self.slots), "confirm")
        line = say(self.request, price=self.price(), **self.slots) if self.asked == "confirm" else say(self.asked)
        return f"{lead} {line}".strip()

    def price(self) -> int:
        s = self.slots
        if self.request == "appointment":
            return {"dog": 55, "cat": 45, "rabbit": 48 if FAULT == "rabbit_price" else 38}[s["pet"]]
        if self.request == "refill":
            monthly = {"flea": 18, "thyroid": 26, "arthritis": 34}[s["medicine"]]
            return monthly * s["months"] + (6 if s["delivery"] == "mail" else 0)
        return s["nights"] * (40 if s["weight"] > 20 else 30)

    def confirm(self, text: str) -> str:
        answer = cw.yes_or_no(text)
        if answer and self.asked == "confirm":
            arguments = {k: v if isinstance(v, int | float) else str(v) for k, v in self.slots.items()}
            if self.request == "refill" and FAULT == "delivery_dropped":
                arguments["delivery"] = "pickup"
            call = {"name": REQUESTS[self.request][1], "arguments": {**arguments, "price": self.price()}}
            self.calls += [call] * (2 if self.request == "boarding" and FAULT == "boarding_twice" else 1)
            return self.finish("done")
        if named := next((n for n in self.slots if cw.has("date|day" if n == "date" else n, text)), None):
            del self.slots[named]
            return self.advance()
        if cw.has("cancel", text) or (answer is False and self.asked == "change"):
            return self.finish("dropped")
        if answer is False:
            self.asked = "change"
            return say("change")
        return self.advance(say("unclear"))

    def finish(self, line: str) -> str:
        self.request, self.asked, self.slots = "", "", {}
        return say(line)

    def transfer(self) -> str:
        if not self.transferred:
            self.calls.append({"name": "transfer_to_reception", "arguments": {}})
        self.transferred = True
        return say("transfer")
