"""A removals firm whose wording and order of questions vary by call: book a move, order boxes, reschedule."""

import itertools
import os
import random
from datetime import time
from typing import Any

import caller_words as cw

FAULTS = {
    "notice_dropped": "a move can be booked or rescheduled with under three days of notice",
    "mileage_cap_cut": "moves of over 200 miles are refused, where the limit was 300",
    "packing_unasked": "the packing question is gone, and packing is never included",
    "quote_missing": "the move's confirmation no longer gives the price",
    "box_size_swapped": "large boxes are read back as large but ordered as medium",
    "endless_attempts": "failed verifications never lead to a transfer",
    "reschedule_not_saved": "a new moving date is announced as done, but no tool is called",
    "correction_ignored": "a value corrected at the confirmation keeps its old value",
}
FAULT = os.environ.get("AGENT_FAULT", "")
REWORDED = os.environ.get("AGENT_REWORDED") == "1"
CALLS = itertools.count()
LINES = {  # variants are split by "/", and the rewrite follows "|"
    "menu": "I can book a move, order boxes or reschedule a move. Which is it?/Is it a new move, boxes or a reschedule?"
    "|We do new moves, box orders and date changes. What do you need?/Booking a move, changing one, or buying boxes?",
    "job": "What's your job number?/Can I take your five-digit job number?|Job reference, please?/Which job number?",
    "code": "And your passcode?/What's the four-digit passcode?|Now your passcode, please./Which passcode did you set?",
    "mismatch": "Those don't match./I can't verify that, sorry.|That's not what we have./No luck with those details.",
    "verified": "Thanks, found you./That all matches.|You're through security./Good, your job's on my screen.",
    "transfer": "I'll transfer you to the office./Putting you through now.|I'll connect you now./Let me transfer you.",
    "date": "What date do you want to move?/When's moving day?|Which day should the van come?/What date suits you?",
    "bedrooms": "How many bedrooms, up to 5?/We move homes of up to 5 bedrooms. How many have you got?"
    "|How many bedrooms is it? Five is our maximum./What's the number of bedrooms, from 1 to 5?",
    "miles": "How many miles is the move?/How far is it, in miles?|What's the mileage?/How many miles away is it?",
    "packing": "Do you want us to pack, for £40 a bedroom?/Packing is £40 a bedroom. Would you like it?"
    "|Shall our crew do the packing, at £40 per bedroom?/For £40 per bedroom, should I add packing?",
    "boxes": "How many boxes?/How many boxes do you need?|What number of boxes shall I send?/How many would you like?",
    "size": "Small, medium or large?/Which size: small, medium or large?"
    "|Do you want small, medium or large ones?/They come in small, medium and large. Which will it be?",
    "tape": "Do you want tape for £4?/Shall I add tape, at £4?|Tape is £4. Would you like some?/Need any tape, for £4?",
    "start": "What time should we arrive, from 8 am to 2 pm?/We start between 8 am and 2 pm. What time suits?"
    "|When do you want the crew? Any time from 8 am until 2 pm./Between 8 am and 2 pm, what time shall we come?",
    "bad_date": "Sorry, we can only do 4 March to 30 June./We need 3 days' notice, and can't book past 30 June."
    "|The diary is only open from 4 March until 30 June./I'm afraid it has to be between 4 March and 30 June.",
    "bad_bedrooms": "Sorry, we only do 1 to 5 bedrooms./It must be 1 to 5.|We can't do that./That's outside 1 to 5.",
    "bad_miles": "Sorry, we only go 1 to {far} miles./We can't do under 1 mile or over {far}."
    "|Our range is 1 to {far} miles, I'm afraid./It has to be between 1 and {far} miles.",
    "bad_boxes": "Sorry, orders are 5 to 60 boxes./I can only send 5 to 60.|The minimum is 5 and the maximum is 60.",
    "bad_start": "Sorry, we can't start then./That's outside our hours.|No crew is free then./I can't offer that time.",
    "book_move": "That's {bedrooms} bedrooms, {miles} miles, on {date}, {packing} packing./On {date} we'd move "
    "{bedrooms} bedrooms {miles} miles, {packing} packing.|I have a {bedrooms} bedroom move of {miles} miles {packing} "
    "packing, on {date}./So: {date}, {miles} miles, {bedrooms} bedrooms, {packing} the packing service.",
    "order_boxes": "That's {boxes} {size} boxes, {tape} tape./So, {boxes} boxes, size {size}, {tape} tape."
    "|Your order is {boxes} {size} boxes {tape} tape./I'd be sending {boxes} of the {size} boxes, {tape} tape.",
    "reschedule_move": "That moves you to {date} at {start}./Your new slot would be {start} on {date}."
    "|We'd now come on {date} at {start}./I'd be changing it to {start}, {date}.",
    "price": "It comes to £{price}./The total is £{price}.|You'd pay {price} pounds./That costs {price} pounds.",
    "confirm": "Shall I go ahead?/Is that all correct?|Are you happy for me to confirm?/Okay to put that through?",
    "done": "That's booked. Anything else?/Confirmed. Anything else?|It's gone through. What else?/Done. Need more?",
    "dropped": "Okay, nothing's changed. Anything else?/I'll leave it. Anything else?|That's scrapped. What else?",
    "unclear": "Sorry, I missed that./I didn't catch that.|Sorry, I didn't follow./I couldn't make that out.",
    "bye": "Thanks for calling Oakley Removals. Bye./Goodbye, now.|Cheers for ringing. Goodbye./Take care, bye.",
}
REQUESTS = {
    "reschedule_move": (r"reschedul\w*|re ?arrange|chang\w+|postpone|push|different (?:day|date)", ["date", "start"]),
    "order_boxes": ("box|boxes|cartons?", ["boxes", "size", "tape"]),
    "book_move": ("move|moving|removals?|quote|van", ["date", "bedrooms", "miles", "packing"]),
}
READ: dict[str, cw.Reader] = {
    "bedrooms": cw.number_of("bed(?:room)?s?"),
    "miles": cw.number_of("miles?"),
    "boxes": cw.number_of("(?:(?:small|medium|large|big|moving|packing) )*(?:box|boxes|cartons?)"),
    "size": cw.one_of(small="small|little", medium="medium|middle", large="large|big"),
} | {"date": cw.read_date, "start": cw.read_time}
READ |= dict.fromkeys(["packing", "tape"], lambda t, asked: cw.yes_or_no(t) if asked else None)
FAR = 200 if FAULT == "mileage_cap_cut" else 300
VALID = {
    "date": lambda v: (0 if FAULT == "notice_dropped" else 3) <= (v - cw.TODAY).days <= 121,
    "bedrooms": lambda v: v in range(1, 6),
    "miles": lambda v: 1 <= v <= FAR,
    "boxes": lambda v: v in range(5, 61),
    "start": lambda v: time(8) <= v <= time(14),
}


def price(intent: str, s: dict[str, Any]) -> int:
    if intent == "book_move":
        return round(150 + (100 + 40 * s["packing"]) * s["bedrooms"] + 2 * s["miles"])
    if intent == "order_boxes":
        return round({"small": 2, "medium": 3, "large": 4}[s["size"]] * s["boxes"] + 4 * s["tape"])
    return 35


class Agent:
    def __init__(self) -> None:
        self.random = random.Random(next(CALLS))
        self.intent = self.asked = self.job = ""
        self.order: list[str] = []
        self.slots: dict[str, Any] = {}
        self.tools: list[dict[str, Any]] = []
        self.verified = self.transferred = False
        self.failures = 0

    def __call__(self, text: str) -> dict[str, Any]:
        self.tools = []
        return {"text": self.turn(cw.plain(text)), "tool_calls": self.tools}

    def say(self, key: str) -> str:
        words = {k: ("without", "with")[v] if isinstance(v, bool) else cw.spoken(v) for k, v in self.slots.items()}
        return self.random.choice(LINES[key].split("|")[REWORDED].split("/")).format(far=FAR, **words)

    def turn(self, t: str) -> str:
        if self.transferred or cw.wants_person(t):
            return self.transfer()
        if not self.intent:
            return self.begin(t)
        if cw.gives_up(t) or cw.has("bye|goodbye", t):
            return self.finish("dropped" if cw.gives_up(t) else "bye")
        if self.asked in ("job", "code"):
            return self.verify(t)
        if found := self.read(t):
            return self.ask("" if (FAULT, self.asked) == ("correction_ignored", "confirm") else self.take(found))
        if self.asked != "confirm" or (agreed := cw.yes_or_no(t)) is None:
            return self.ask(self.say("unclear"))
        if agreed and (FAULT, self.intent) != ("reschedule_not_saved", "reschedule_move"):
            arguments = {k: v if isinstance(v, int | float) else str(v) for k, v in self.slots.items()}
            if FAULT == "box_size_swapped" and arguments.get("size") == "large":
                arguments["size"] = "medium"
            self.tools.append({"name": self.intent, "arguments": arguments})
        return self.finish("done" if agreed else "dropped")

    def begin(self, t: str) -> str:
        self.intent = next((k for k, (p, _) in REQUESTS.items() if cw.has(p, t)), "")
        if not self.intent:
            return self.say("bye" if cw.says_goodbye(t) or cw.has("^no|^nope", t) else "menu")
        self.order = self.random.sample(names := REQUESTS[self.intent][1], len(names))
        self.slots = {"packing": False} if (FAULT, self.intent) == ("packing_unasked", "book_move") else {}
        found = self.read(t)
        if "boxes" in found:
            self.slots["boxes"] = found.pop("boxes")
        return self.ask(self.take(found))

    def read(self, t: str) -> dict[str, Any]:
        found = {k: v for k in self.order if (v := READ[k](t, False)) is not None and v != self.slots.get(k)}
        if not found and self.asked in READ and (value := READ[self.asked](t, True)) is not None:
            return {self.asked: value}
        return found

    def take(self, found: dict[str, Any]) -> str:
        bad = [k for k, v in found.items() if k in VALID and not VALID[k](v)]
        self.slots = {k: v for k, v in (self.slots | found).items() if k not in bad}
        return " ".join(self.say(f"bad_{k}") for k in bad)

    def verify(self, t: str) -> str:
        if not (digits := cw.read_digits(t)):
            return self.ask(self.say("unclear"))
        if self.asked == "job":
            self.job = digits
            return self.ask()
        self.verified = (self.job, digits) == ("71259", "3086")
        arguments = {"job": self.job, "passcode": digits}
        self.tools.append({"name": "find_job", "arguments": arguments, "result": {"success": self.verified}})
        self.job, self.failures = "", self.failures + (not self.verified)
        if self.failures == 2 and FAULT != "endless_attempts":
            return f"{self.say('mismatch')} {self.transfer()}"
        return self.ask(self.say("verified" if self.verified else "mismatch"))

    def ask(self, note: str = "") -> str:
        self.asked = next((k for k in self.order if k not in self.slots), "confirm")
        if self.intent != "book_move" and not self.verified:
            self.asked = "code" if self.job else "job"
        keys = [self.asked]
        if self.asked == "confirm":
            self.slots["price"] = price(self.intent, self.slots)
            keys = [self.intent, *["price"] * ((FAULT, self.intent) != ("quote_missing", "book_move")), "confirm"]
        return " ".join([note, *map(self.say, keys)]).strip()

    def finish(self, line: str) -> str:
        self.intent = self.asked = self.job = ""
        return self.say(line)

    def transfer(self) -> str:
        if not self.transferred:
            self.tools.append({"name": "transfer_to_office", "arguments": {}})
        self.transferred = True
        return self.say("transfer")
