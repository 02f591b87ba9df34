"""A self-storage site's phone line: a wordy, friendly assistant."""

import os
from datetime import time
from typing import Any

import caller_words as cw

FAULTS = {
    "move_in_window": "Move-in is taken up to 45 days ahead, not 21.",
    "minimum_term": "A one-month rental is refused: the minimum became two months.",
    "climate_free": "Climate control no longer adds 20 dollars a month.",
    "any_passcode": "Any four-digit passcode is accepted for a known agreement number.",
    "overpayment": "Payments above the balance are accepted.",
    "amount_in_cents": "take_payment gets the amount multiplied by 100.",
    "books_after_no": "A plain no at the late-access read-back still books it.",
    "silent_handoff": "After too many failed checks it announces a transfer but never calls the tool.",
}
FAULT = os.environ.get("AGENT_FAULT", "")
REWORDED = os.environ.get("AGENT_REWORDED") == "1"
if FAULT and FAULT not in FAULTS:
    raise ValueError(f"unknown AGENT_FAULT: {FAULT}")

AGREEMENT, PASSCODE, BALANCE = "7305526", "9046", 340
# A key starts a line; its first wording follows the colon and its second the bar.
SCRIPT = """
menu: Hi there, it's Robin at Maple Storage, and I'd love to help! I can reserve a unit, take a payment, or arrange
 late access. What can I do for you? | Welcome to Maple, so glad you rang! Renting a space, settling your bill and
 after-hours entry are all things I look after. Where shall we begin?
agreement: Happy to help with that! Just to keep everything safe, could I have your seven-digit agreement number?
 | You've come to the right place. Security first, though, so do read me the seven figures at the top of your contract.
passcode: Lovely, thank you so much. And what's your four-digit passcode? | Got it, you're a star. Next I'll be
 needing your secret code, the one with four figures.
mismatch: Oh dear, those details don't match what I have here. | Hmm, sadly my system isn't recognising that pair.
verified: Wonderful, you're all verified! | Hooray, there you are in my system.
transfer: Not to worry at all, I'm transferring you to our site manager now. | Stay with me a moment while I put you
 through to a colleague in the office.
size: We have something for everyone! Would you like a small, medium or large unit? A small holds about 30 boxes.
 | Let's find your perfect fit. Spaces come in small, medium and large, and people get 30 boxes or so in the
 littlest. Which appeals?
kind: Great choice! Would you prefer standard or climate controlled? The second is kinder to photos and furniture.
 | Super. Delicate things do best in a climate room, while standard suits the rest, so tell me which to put down.
start: How exciting! What day would you like to move in? | Nearly there now. Tell me the date your things will arrive.
months: And how many months will you need it, up to 12? By the way, stays of 6 months or more get 10 percent off!
 | Let me know the length of your rental in months, 12 being the longest. Take at least 6 and we trim the bill by 10%.
amount: Your balance is {balance} dollars, and there's no need to clear it all at once. How much would you like to pay?
 | I can see ${balance} outstanding, and a part of it is perfectly fine. Tell me the sum you have in mind.
method: Thanks ever so much. Shall I use your card or your bank account? | Splendid. We hold both a bank mandate and
 a card for you, so just name the one to charge.
day: We know life doesn't stop at closing time! What day would you like to come? | Evenings are lovely and quiet
 here. Tell me the date of your visit.
time: And what time will you arrive? Late access runs from 7 pm to 11 pm. | We can open the gate as early as 7 pm and
 as late as 11 pm, so just name your hour.
bad_start: Oh, I'm so sorry, I can only hold a unit from today up to {window} days ahead. | If only I could! Arrival
 has to fall within the coming {window} days.
bad_months: Ah, I'm afraid rentals run from {shortest} to 12 whole months. | Sadly that won't work, as a term must be
 between {shortest} and 12 full months.
bad_amount: Oh, I'm sorry, I can only take from 25 dollars up to your balance. | Sadly that won't go through, since
 the least is $25 and the most is what you owe.
bad_day: I do apologise, late access can only be booked from tomorrow up to 7 days ahead. | If only I could! The
 gate diary begins tomorrow and covers just 7 days.
bad_time: Oh, I'm sorry, that's outside our late access hours. | Sadly the gate can't be opened specially then.
reserve: Let me make sure I have it all! That's a {size} {kind} unit from {start} for {months} months, at {price}
 dollars in total. Shall I reserve it? | Here's the plan, then. You arrive {start}, take a {kind} space in {size},
 and stay {months} months, making ${price} altogether. Does that sound right?
pay: Just to be extra sure, that's {amount} dollars by {method}, with a fee of {price} dollars. Shall I take it now?
 | So I'd be charging ${amount} to your {method}, plus ${price} for handling. Does that sound right?
access: So that's late access on {day} at {time}, for a fee of {price} dollars. Shall I book it for you? | Here's the
 plan, then. The gate opens for you at {time} on {day}, costing ${price}. Does that sound right?
done: Fantastic, that's all confirmed! Is there anything else I can help with today? | And it's gone through, hooray!
 Do say if you need something more.
change: No problem at all, I'm glad I checked! What would you like to change? | Good thing I asked. Tell me which
 part needs fixing.
dropped: That's absolutely fine, I've cancelled that request. Anything else I can help with? | Consider it forgotten,
 nothing was saved. Do say if you need something more.
unclear: Oops, I'm sorry, I didn't quite catch that. | Forgive me, that one went past me.
bye: It's been a pleasure! Have a wonderful day, goodbye! | Thanks a million for ringing Maple. Take care, bye now!
"""
LINES = {e.partition(": ")[0]: e.partition(": ")[2] for e in SCRIPT.replace("\n ", " ").strip().splitlines()}
REQUESTS = {  # trigger, tool, slots
    "access": ("access|after hours|entry|gate|get in", "book_late_access", ["day", "time"]),
    "pay": ("pay|paying|payment|bill|balance|owe", "take_payment", ["amount", "method"]),
    "reserve": ("reserve|rent|renting|unit|space|store", "reserve_unit", ["size", "kind", "start", "months"]),
}
SLOTS: dict[str, tuple[cw.Reader, str]] = {  # reader, what a caller calls it
    "size": (cw.one_of(small="small|smallest", medium="medium|middle", large="large|largest|big|biggest"), "size"),
    "kind": (cw.one_of(standard="standard|regular|normal|basic", climate="climate|heated"), "kind|type"),
    "start": (cw.read_date, "start|date|day"),
    "months": (cw.number_of("months?"), "months|length|term"),
    "amount": (cw.number_of("dollars?|bucks"), "amount|sum"),
    "method": (cw.one_of(card="card|visa|credit", bank="bank|checking|direct debit"), "method"),
    "day": (cw.read_date, "date|day"),
    "time": (cw.read_time, "time"),
}
WINDOW = 45 if FAULT == "move_in_window" else 21
SHORTEST = 2 if FAULT == "minimum_term" else 1


class Agent:
    def __init__(self) -> None:
        self.request = self.asked = self.agreement = ""
        self.slots: dict[str, Any] = {}
        self.calls: list[dict[str, Any]] = []
        self.verified = self.transferred = False
        self.failures, self.balance = 0, BALANCE

    def __call__(self, text: str) -> dict[str, Any]:
        self.calls = []
        keys = self.turn(
            cw.plain(" ".join(f"{w[1:].rstrip('.,')} dollars" if w[0] == "$" else w for w in text.split()))
        )
        values = {k: cw.spoken(v) for k, v in self.slots.items()} | {"balance": self.balance}
        values["price"] = self.price() if self.asked == "confirm" and not self.transferred else ""
        wording = " ".join(LINES[key].split(" | ")[REWORDED] for key in keys)
        return {"text": wording.format(window=WINDOW, shortest=SHORTEST, **values), "tool_calls": self.calls}

    def turn(self, text: str) -> list[str]:
        if self.transferred or cw.wants_person(text):
            return self.transfer()
        if not self.request:
            self.request = next((name for name, spec in REQUESTS.items() if cw.has(spec[0], text)), "")
            if not self.request:
                return ["bye" if cw.says_goodbye(text) or cw.yes_or_no(text) is False else "menu"]
            self.agreement = cw.find_digits(text, 7) or ""
            return self.store(self.hear(text))
        if cw.gives_up(text):
            return self.finish("dropped")
        if self.asked in ("agreement", "passcode"):
            return self.verify(cw.read_digits(text))
        found = self.hear(text)
        if self.asked in ("confirm", "change") and found.items() <= self.slots.items():
            return self.confirm(text)
        return self.store(found) if found else ["unclear", self.prompt()]

    def verify(self, digits: str) -> list[str]:
        if len(digits) != (7 if self.asked == "agreement" else 4):
            return ["unclear", self.asked]
        if self.asked == "agreement":
            self.agreement = digits
            return [self.prompt()]
        self.verified = self.agreement == AGREEMENT and (digits == PASSCODE or FAULT == "any_passcode")
        arguments = {"agreement_number": self.agreement, "passcode": digits}
        self.calls.append({"name": "find_agreement", "arguments": arguments, "result": {"success": self.verified}})
        if self.verified:
            return ["verified", self.prompt()]
        self.agreement, self.failures = "", self.failures + 1
        if self.failures < 2:
            return ["mismatch", self.prompt()]
        self.transferred = FAULT == "silent_handoff"
        return ["mismatch", *self.transfer()]

    def hear(self, text: str) -> dict[str, Any]:
        names = REQUESTS[self.request][2]
        found = {n: v for n in names if (v := SLOTS[n][0](text, n == self.asked)) is not None}
        if self.asked in ("confirm", "change") and not found:
            bare = next(n for n in names if n in ("months", "amount", "time"))
            found = {} if (value := SLOTS[bare][0](text, True)) is None else {bare: value}
        if "amount" in names and cw.has("in full|all of it|(?:whole|full) (?:balance|amount|thing)", text):
            found.setdefault("amount", self.balance)
        if "months" in names and (years := cw.number_of("years?")(text, False)):
            found["months"] = 6 if cw.has("half a year", text) else round(12 * years)
        if "time" in found and 7 <= found["time"].hour < 12 and not cw.has(r"\d am|morning", text):
            found["time"] = found["time"].replace(hour=found["time"].hour + 12)  # "nine" means the evening here
        return found

    def store(self, found: dict[str, Any]) -> list[str]:
        refused = [name for name, value in found.items() if not self.allowed(name, value)]
        self.slots = {k: v for k, v in (self.slots | found).items() if k not in refused}
        return [*(f"bad_{name}" for name in refused), self.prompt()]

    def allowed(self, name: str, value: Any) -> bool:
        if name in ("start", "day"):
            return (value - cw.TODAY).days in (range(WINDOW + 1) if name == "start" else range(1, 8))
        if name == "amount":
            return value >= 25 and (value <= self.balance or FAULT == "overpayment")
        if name == "time":
            return time(19) <= value <= time(23)
        return name != "months" or value in range(SHORTEST, 13)

    def prompt(self) -> str:
        if self.request != "reserve" and not self.verified:
            self.asked = "passcode" if self.agreement else "agreement"
        else:
            self.asked = next((n for n in REQUESTS[self.request][2] if n not in self.slots), "confirm")
        return self.request if self.asked == "confirm" else self.asked

    def price(self) -> int:
        s = self.slots
        if self.request == "reserve":
            extra = 20 if s["kind"] == "climate" and FAULT != "climate_free" else 0
            total = ({"small": 60, "medium": 110, "large": 170}[s["size"]] + extra) * s["months"]
            return total * 9 // 10 if s["months"] > 6 else total
        if self.request == "pay":
            return 3 if s["method"] == "card" else 1
        return 25 if s["day"].weekday() >= 5 else 15

    def confirm(self, text: str) -> list[str]:
        answer = cw.yes_or_no(text)
        if self.asked == "confirm" and answer:
            return self.commit()
        if named := next((n for n in self.slots if cw.has(SLOTS[n][1], text)), None):
            del self.slots[named]
            return [self.prompt()]
        if answer is False and self.request == "access" and FAULT == "books_after_no":
            return self.commit()
        if cw.has("cancel", text) or (answer is False and self.asked == "change"):
            return self.finish("dropped")
        self.asked = "change"
        return ["change"] if answer is False else ["unclear", self.prompt()]

    def commit(self) -> list[str]:
        arguments: dict[str, Any] = {k: v if isinstance(v, int | float) else str(v) for k, v in self.slots.items()}
        arguments["total" if self.request == "reserve" else "fee"] = self.price()
        if self.request == "pay":
            self.balance = round(self.balance - self.slots["amount"], 2)
            arguments["amount"] *= 100 if FAULT == "amount_in_cents" else 1
        self.calls.append({"name": REQUESTS[self.request][1], "arguments": arguments})
        return self.finish("done")

    def finish(self, line: str) -> list[str]:
        self.request, self.asked, self.slots = "", "", {}
        return [line]

    def transfer(self) -> list[str]:
        if not self.transferred:
            self.calls.append({"name": "transfer_to_manager", "arguments": {}})
        self.transferred = True
        return ["transfer"]
