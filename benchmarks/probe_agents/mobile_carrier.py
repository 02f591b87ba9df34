"""A mobile carrier's chatty assistant: add data, buy a roaming pass, book a store appointment."""

import os
import re
from collections.abc import Generator
from datetime import time
from typing import Any

import caller_words as cw

FAULTS = {
    "any_pin_passes": "any four-digit PIN verifies a known account",
    "opener_amount_lost": "the gigabytes named in the opener are ignored and asked for again",
    "renewal_always_on": "the data tool is always told to renew monthly, whatever the caller chose",
    "roaming_cap_gone": "a roaming pass of any length is accepted",
    "world_at_europe_rate": "a worldwide pass is priced at the Europe rate",
    "roaming_charged_twice": "the roaming tool is called twice for one confirmation",
    "visit_unconfirmed": "a store appointment is booked with no confirmation",
    "store_closes_early": "appointments after 4 PM are refused, though the stated hours are unchanged",
}
FAULT = os.environ.get("AGENT_FAULT", "")
REWORDED = os.environ.get("AGENT_REWORDED") == "1"
Talk = Generator[str, str, Any]
LINES = {  # the original wording | the rewrite
    "menu": "I'm Nova, your Brightwave assistant! I can add data, set up a roaming pass, or book a store appointment. "
    "What can I help with today?|Nova here! Extra data, roaming, store visits: I do it all. Where shall we start?",
    "start": "Absolutely, I'd be happy to help with that!|Sure thing, let's get that sorted for you.",
    "acks": "Got it!/Perfect, thank you./Great!|Awesome./Thanks for that!/Sounds good.",
    "account": "To keep things secure, could you please share your 8-digit account number?"
    "|I just need to make sure it's you. What's the account number on your bill?",
    "pin": "And could you tell me your 4-digit PIN?|Go ahead and give me your account PIN whenever you're ready.",
    "mismatch": "Hmm, I wasn't able to verify those details. Let's try again.|Oh no, that doesn't match what I have.",
    "verified": "Thanks, Jordan, you're all verified!|Good news, Jordan: I've pulled up your account.",
    "transfer": "Let me connect you with a specialist who can help. One moment!|I'm handing you over to our care team.",
    "gigabytes": "How many gigabytes would you like to add? You can add up to 20 GB, at $3 each."
    "|Extra data is $3 a gig, with a maximum of 20. How much would you like?",
    "renew": "Would you like this to renew automatically each month?|Should I make that a monthly add-on?",
    "zone": "Where are you headed? We have passes for Europe, the Americas, or Worldwide."
    "|Which pass fits your trip best: Europe, Americas, or Worldwide?",
    "starts": "What date would you like the pass to start?|When does your trip begin?",
    "days": "How many days will you need it for?|And how many days will you be away?",
    "store": "Would you prefer our Downtown, Riverside, or Airport store?"
    "|We have stores at Downtown, Riverside, and the Airport. Which is closest for you?",
    "day": "What day works best for you? I can book up to 14 days ahead.|Which date in the next two weeks suits you?",
    "time": "What time would you like? We have slots from 9 AM to 6 PM."
    "|Appointments run between 9 AM and 6 PM. When would you like to stop by?",
    "bad_gigabytes": "I'm sorry, I can only add whole amounts from 1 to 20 GB.|Ah, top-ups must be 1 to 20 whole gigs.",
    "bad_starts": "I'm sorry, a pass has to start between today and April 30.|I can only do today through April 30.",
    "bad_days": "I'm sorry, but passes last from 1 to 30 days.|Ah, the shortest pass is 1 day and the longest is 30.",
    "bad_day": "I'm sorry, I can only book from today through March 15.|My calendar only covers today to March 15.",
    "bad_time": "I'm sorry, that time isn't available.|Ah, I can't get you in then.",
    "add_data": "Just to confirm, that's {gigabytes} GB for ${price}, {renew} monthly renewal. Shall I go ahead?"
    "|Here's what I have: ${price} for {gigabytes} extra gigs, {renew} auto-renew. Does that sound right?",
    "buy_roaming": "Just to confirm, that's the {zone} pass for {days} days from {starts}, for a total of ${price}. "
    "Shall I go ahead?|So, {days} days of {zone} roaming, starting {starts}, comes to ${price}. Want me to add it?",
    "book_visit": "Just to confirm, that's a free appointment at our {store} store on {day} at {time}. Shall I book it?"
    "|I have {time} on {day} at {store}, at no charge. Want me to lock that in?",
    "done": "You're all set! I've texted you a confirmation. Is there anything else I can help with today?"
    "|Done and done! The details are on their way by text. Anything else on your mind?",
    "dropped": "No problem, I haven't made any changes. Is there anything else I can help with?"
    "|That's totally fine, I've left things as they were. Anything else on your mind?",
    "unclear": "I'm sorry, I didn't quite catch that.|Oops, I think I missed that.",
    "bye": "Thanks for calling Brightwave. Have a wonderful day!|It was great talking with you. Goodbye!",
}
REQUESTS = {
    "buy_roaming": (r"roam\w*|abroad|overseas|travel\w*|trip", ["zone", "starts", "days"]),
    "book_visit": ("appointment|store|shop|visit|come in", ["store", "day", "time"]),
    "add_data": (r"data|\d* ?(?:gigs?|gigabytes?|gb)|top up", ["gigabytes", "renew"]),
}


def read_days(text: str, asked: bool) -> Any:
    t = re.sub(r"\bin \w+ (?:day|week)s?|\w+ (?:day|week)s? from (?:now|today)", "", text)  # these are start dates
    return 7 * weeks if (weeks := cw.number_of("weeks?")(t, False)) else cw.number_of("days?")(t, asked)


ZONES = {"Europe": "europe|european|france|spain|italy", "Americas": "americas?|canada|mexico|brazil"}
READ: dict[str, cw.Reader] = {
    "gigabytes": cw.number_of("gigs?|gigabytes?|gb"),
    "renew": lambda t, asked: (not cw.has("once|1 (?:time|off)", t) and cw.yes_or_no(t)) if asked else None,
    "zone": cw.one_of(**ZONES, Worldwide=r"world\w*|global|asia|japan|australia"),
    "days": read_days,
    "store": cw.one_of(Downtown="down ?town", Riverside="river ?side", Airport="airport"),
    "time": lambda t, asked: cw.read_time(t.replace("at 1 of ", ""), asked),
} | {"starts": cw.read_date, "day": cw.read_date}
VALID = {
    "gigabytes": lambda v: v in range(1, 21),
    "starts": lambda v: 0 <= (v - cw.TODAY).days <= 60,
    "days": lambda v: v >= 1 and v % 1 == 0 and (v <= 30 or FAULT == "roaming_cap_gone"),
    "day": lambda v: 0 <= (v - cw.TODAY).days <= 14,
    "time": lambda v: time(9) <= v <= time(16 if FAULT == "store_closes_early" else 18),
}


def say(key: str, **values: Any) -> str:
    words = {k: ("without", "with")[v] if isinstance(v, bool) else cw.spoken(v) for k, v in values.items()}
    return LINES[key].split("|")[REWORDED].format(**words)


def fill(names: list[str], slots: dict[str, Any], t: str, asked: str = "") -> str | None:
    """Takes any new values: None if there were none, else the refusals."""
    found = {k: v for k in names if (v := READ[k](t, False)) is not None and v != slots.get(k)}
    if not found and asked in READ and (value := READ[asked](t, True)) is not None:
        found = {asked: value}
    slots |= found
    bad = [k for k, v in found.items() if k in VALID and not VALID[k](v)]
    for k in bad:
        del slots[k]
    return " ".join(say(f"bad_{k}") for k in bad) if found else None


class Agent:
    def __init__(self) -> None:
        self.tools: list[dict[str, Any]] = []
        self.talk: Talk | None = None
        self.verified = self.transferred = False

    def __call__(self, text: str) -> dict[str, Any]:
        self.tools = []
        return {"text": self.turn(cw.plain(text)), "tool_calls": self.tools}

    def turn(self, t: str) -> str:
        if self.transferred or cw.wants_person(t):
            return self.transfer()
        if self.talk and (cw.gives_up(t) or cw.has("bye|goodbye", t)):
            self.talk = None
            return say("dropped" if cw.gives_up(t) else "bye")
        try:
            if self.talk:
                return self.talk.send(t)
            if intent := next((k for k, (p, _) in REQUESTS.items() if cw.has(p, t)), ""):
                self.talk = self.request(intent, t)
                return next(self.talk)
        except StopIteration as end:
            self.talk = None
            return str(end.value)
        return say("bye" if cw.says_goodbye(t) or cw.has("^no|^nope", t) else "menu")

    def digits(self, key: str, note: str) -> Talk:
        while not (found := cw.read_digits((yield f"{note} {say(key)}".strip()))):
            note = say("unclear")
        return found

    def verify(self, note: str) -> Talk:
        for _ in range(3):
            account = yield from self.digits("account", note)
            pin = yield from self.digits("pin", "")
            self.verified = account == "30571846" and (pin == "9264" or (FAULT == "any_pin_passes" and len(pin) == 4))
            arguments = {"account": account, "pin": pin}
            self.tools.append({"name": "verify_account", "arguments": arguments, "result": {"success": self.verified}})
            if self.verified:
                return
            note = say("mismatch")

    def request(self, intent: str, t: str) -> Talk:
        names, s, acks = REQUESTS[intent][1], dict[str, Any](), say("acks").split("/")
        refusal = fill(names, s, "" if (FAULT, intent) == ("opener_amount_lost", "add_data") else t)
        note = refusal or say("start")
        if intent != "book_visit" and not self.verified:
            yield from self.verify(note)
            if not self.verified:
                return self.transfer()
            note = say("verified")
        while True:
            asked = next((k for k in names if k not in s), intent)
            rate = {"Americas": 7, "Worldwide": 5 if FAULT == "world_at_europe_rate" else 10}.get(s.get("zone", ""), 5)
            s["price"] = int(3 * s.get("gigabytes", 0) + rate * s.get("days", 0))
            if (FAULT, asked) == ("visit_unconfirmed", "book_visit"):
                break
            t = yield f"{note} {say(asked, **s)}"
            if (refusal := fill(names, s, t, asked)) is not None:
                note = refusal or acks[len(s) % 3]
            elif asked != intent or cw.yes_or_no(t) is None:
                note = say("unclear")
            elif cw.yes_or_no(t):
                break
            else:
                return say("dropped")
        if (FAULT, intent) == ("renewal_always_on", "add_data"):
            s["renew"] = True
        call = {"name": intent, "arguments": {k: v if isinstance(v, int) else str(v) for k, v in s.items()}}
        self.tools += [call] * (2 if (FAULT, intent) == ("roaming_charged_twice", "buy_roaming") else 1)
        return say("done")

    def transfer(self) -> str:
        if not self.transferred:
            self.tools.append({"name": "transfer_to_care", "arguments": {}})
        self.transferred = True
        return say("transfer")
