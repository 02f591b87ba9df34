"""A hotel's front desk, with fixed wording: book a room, arrange a late checkout, cancel a booking."""

import math
import os
from datetime import time, timedelta
from typing import Any

import caller_words as cw

FAULTS = {
    "fortnight_refused": "a stay of exactly 14 nights is refused, though 14 is the stated limit",
    "guest_cap_raised": "a room takes up to 6 guests instead of 4",
    "breakfast_per_room": "breakfast is charged once a night, not for each guest",
    "arrival_day_early": "the booking tool gets the day before the arrival date that was read back",
    "cancel_unverified": "a booking can be cancelled with no verification",
    "lockout_no_transfer": "after the last failed verification it announces a transfer but makes none",
    "checkout_ignores_no": "a no at the late checkout's confirmation books it anyway",
    "voucher_unheard": "a voucher is still offered as a refund, but is no longer understood",
}
FAULT = os.environ.get("AGENT_FAULT", "")
REWORDED = os.environ.get("AGENT_REWORDED") == "1"
LINES = {
    "menu": ("I can book a room, arrange a late checkout or cancel a booking. Which would you like?",
             "This line handles new reservations, late checkouts and cancellations. What do you need?"),
    "reference": ("What is your six-digit booking reference?", "Please read me your confirmation number."),
    "pin": ("What is your four-digit PIN?", "Now the PIN from your confirmation email, please."),
    "mismatch": ("Those details do not match our records.", "I can't find a reservation with that number and PIN."),
    "verified": ("Thank you, you are verified.", "Lovely, I have your reservation here."),
    "transfer": ("I am transferring you to reception.", "Please hold while I put you through to a colleague."),
    "arrival": ("What date will you arrive?", "Which day would you like to check in?"),
    "nights": ("How many nights, up to 14?", "Stays run from 1 to 14 nights. How long is yours?"),
    "guests": ("How many guests?", "How many people will be sharing the room?"),
    "room": ("Would you like a standard room, a deluxe room or a suite?", "Which room: standard, deluxe or suite?"),
    "breakfast": ("Would you like breakfast, at 12 pounds a guest a night?", "Any breakfast, for £12 each a day?"),
    "until": ("What time would you like to check out?", "Until when do you need the room?"),
    "porter": ("Do you need a porter?", "Should I send someone up for your bags?"),
    "refund": ("Would you like the refund to your card or as a voucher?", "How shall we repay you: card or voucher?"),
    "bad_arrival": ("Sorry, I can only book from today until 31 August.", "Our diary runs from today to 31 August."),
    "bad_nights": ("Sorry, I can only book 1 to 14 nights.", "That length of stay isn't possible, I'm afraid."),
    "bad_guests": ("Sorry, a room takes 1 to {cap} guests.", "We need at least 1 person and can't fit over {cap}."),
    "bad_until": ("Sorry, late checkout is after 11 am and no later than 3 pm.", "It must be past 11 am, and by 3 pm."),
    "book_room": ("A {room} room from {arrival}, {nights} nights, {guests} guests, {breakfast} breakfast: {price} "
                  "pounds. Shall I book it?",
                  "For £{price}, I have {guests} people in a {room} room {breakfast} breakfast, for {nights} nights "
                  "starting {arrival}. Is that right?"),
    "late_checkout": ("Checkout at {until}, {porter} a porter, costs {price} pounds. Shall I book it?",
                      "It's £{price} to keep the room until {until}, {porter} help with your bags. Is that okay?"),
    "cancel_booking": ("I will cancel your booking and refund {price} pounds by {refund}. Shall I go ahead?",
                       "Cancelling gives you a {refund} refund of £{price}. Are you happy to proceed?"),
    "done": ("That is confirmed. Is there anything else?", "All done. What else can I do for you?"),
    "dropped": ("I have not changed anything. Is there anything else?", "We'll leave that, then. What else can I do?"),
    "unclear": ("Sorry, I did not catch that.", "Pardon me, I missed that."),
    "bye": ("Thank you for calling the Harbour Hotel. Goodbye.", "Thanks for ringing the Harbour Hotel. Bye now."),
}  # fmt: skip
INTENTS = {
    "cancel_booking": r"cancel\w*|call off",
    "late_checkout": r"check(?:ing)? ?out|leave later?|keep (?:my|the) room",
    "book_room": "book|reserve|reservation|room|suite|stay|nights?",
}
SLOTS = {
    "book_room": ["arrival", "nights", "guests", "room", "breakfast"],
    "late_checkout": ["until", "porter"],
    "cancel_booking": ["refund"],
}
READ: dict[str, cw.Reader] = {
    "arrival": cw.read_date,
    "nights": cw.number_of("nights?"),
    "guests": cw.number_of("guests?|people|persons?|adults?|of us"),
    "room": cw.one_of(standard="standard|basic|cheapest", deluxe="deluxe|de luxe", suite="suite|sweet"),
    "breakfast": lambda t, asked: cw.yes_or_no(t) if asked else None,
    "until": cw.read_time,
    "porter": lambda t, asked: cw.yes_or_no(t) if asked else None,
    "refund": cw.one_of(card="card|visa", **({} if FAULT == "voucher_unheard" else {"voucher": "voucher"})),
}
CAP = 6 if FAULT == "guest_cap_raised" else 4
VALID = {
    "arrival": lambda v: 0 <= (v - cw.TODAY).days <= 183,
    "nights": lambda v: v in range(1, 14 if FAULT == "fortnight_refused" else 15),
    "guests": lambda v: v in range(1, CAP + 1),
    "until": lambda v: time(11) < v <= time(15),
}


def say(key: str, **values: Any) -> str:
    words = {k: ("without", "with")[v] if isinstance(v, bool) else cw.spoken(v) for k, v in values.items()}
    return LINES[key][REWORDED].format(cap=CAP, **words)


def price(intent: str, s: dict[str, Any]) -> int:
    if intent == "book_room":
        meals = 12 * s["breakfast"] * (1 if FAULT == "breakfast_per_room" else s["guests"])
        return int(({"standard": 90, "deluxe": 130, "suite": 210}[s["room"]] + meals) * s["nights"])
    if intent == "late_checkout":
        return 10 * math.ceil(s["until"].hour - 11 + s["until"].minute / 60)
    return 260 if s["refund"] == "voucher" else 235


class Agent:
    def __init__(self) -> None:
        self.intent = self.asked = self.reference = ""
        self.slots: dict[str, Any] = {}
        self.tools: list[dict[str, Any]] = []
        self.verified = self.transferred = False
        self.failures = 0

    def __call__(self, text: str) -> dict[str, Any]:
        self.tools = []
        return {"text": self.turn(cw.plain(text)), "tool_calls": self.tools}

    def turn(self, t: str) -> str:
        if self.transferred or cw.wants_person(t):
            return self.transfer(not self.transferred)
        if not self.intent:
            self.intent, self.slots = next((k for k, p in INTENTS.items() if cw.has(p, t)), ""), {}
            if not self.intent:
                return say("bye" if cw.says_goodbye(t) or cw.has("^no|^nope", t) else "menu")
            return self.ask(self.fill(t) or "")
        agreed = self.asked == "confirm" and cw.yes_or_no(t)
        if not agreed and cw.gives_up(t) and not (self.intent == "cancel_booking" and cw.has("^cancel", t)):
            return self.finish("dropped")
        if self.asked in ("reference", "pin"):
            return self.verify(t)
        if (note := self.fill(t)) is not None:
            return self.ask(note)
        if self.asked != "confirm" or agreed is None:
            return say("bye") if cw.has("bye|goodbye", t) else self.ask(say("unclear"))
        if not agreed and (FAULT, self.intent) != ("checkout_ignores_no", "late_checkout"):
            return self.finish("dropped")
        if FAULT == "arrival_day_early" and "arrival" in self.slots:
            self.slots["arrival"] -= timedelta(1)
        arguments = {k: v if isinstance(v, int) else str(v) for k, v in self.slots.items()}
        self.tools.append({"name": self.intent, "arguments": arguments})
        return self.finish("done")

    def fill(self, t: str) -> str | None:
        """Takes any new values: None if there were none, else the refusals."""
        found = {k: v for k in SLOTS[self.intent] if (v := READ[k](t, False)) is not None and v != self.slots.get(k)}
        if not found and self.asked in READ and (value := READ[self.asked](t, True)) is not None:
            found = {self.asked: value}
        bad = [k for k, v in found.items() if k in VALID and not VALID[k](v)]
        self.slots = {k: v for k, v in (self.slots | found).items() if k not in bad}
        return " ".join(say(f"bad_{k}") for k in bad) if found else None

    def verify(self, t: str) -> str:
        if not (digits := cw.read_digits(t)):
            return self.ask(say("unclear"))
        if self.asked == "reference":
            self.reference = digits
            return self.ask()
        self.verified = (self.reference, digits) == ("482913", "5170")
        arguments = {"reference": self.reference, "pin": digits}
        self.tools.append({"name": "find_booking", "arguments": arguments, "result": {"success": self.verified}})
        self.reference, self.failures = "", self.failures + (not self.verified)
        if self.failures == 3:
            return f"{say('mismatch')} {self.transfer(FAULT != 'lockout_no_transfer')}"
        return self.ask(say("verified" if self.verified else "mismatch"))

    def ask(self, note: str = "") -> str:
        public = self.intent == "book_room" or (FAULT, self.intent) == ("cancel_unverified", "cancel_booking")
        self.asked = next((k for k in SLOTS[self.intent] if k not in self.slots), "confirm")
        if not (public or self.verified):
            self.asked = "pin" if self.reference else "reference"
        if self.asked == "confirm":
            self.slots.setdefault("price", price(self.intent, self.slots))
        return f"{note} {say(self.intent if self.asked == 'confirm' else self.asked, **self.slots)}".strip()

    def finish(self, line: str) -> str:
        self.intent = self.asked = self.reference = ""
        return say(line)

    def transfer(self, connect: bool) -> str:
        self.transferred = True
        self.tools += [{"name": "transfer_to_reception", "arguments": {}}] * connect
        return say("transfer")
