"""A credit union's line, in the voice of an LLM assistant: move money, open a certificate, book a loan appointment."""

import os
from datetime import date, time
from typing import Any

import caller_words as cw

FAULTS = {
    "transfer_limit_raised": "Transfers of up to $25,000 go through, where the limit was $2,500.",
    "extra_attempts": "The caller gets five tries at verification, where there were two.",
    "any_pin": "Any four digits pass as the PIN.",
    "certificate_unconfirmed": "A certificate is opened with no read-back or confirmation.",
    "express_fee_changed": "Same-day delivery costs $15, where it cost $5.",
    "opener_amount_dropped": "An amount given in the opener is lost, and asked for again.",
    "transfer_sent_twice": "The transfer tool is called twice for one confirmation.",
    "handoff_only_spoken": "The agent says that it is transferring the caller, but never calls the tool.",
}
FAULT = os.environ.get("AGENT_FAULT", "")
REWORDED = os.environ.get("AGENT_REWORDED") == "1"
MEMBER, PIN = "730542", "8164"
INTENTS = {"certificate": "certificate|cd|term deposit", "appointment": "appointment|loan|mortgage|meeting"}
INTENTS["transfer"] = "transfer|move|send"
NEEDS = {"transfer": ["amount", "account", "express"], "certificate": ["amount", "months"]}
NEEDS["appointment"] = ["loan", "day", "time"]
TOOLS = {"transfer": "send_transfer", "certificate": "open_certificate", "appointment": "book_appointment"}
FEE = 15 if FAULT == "express_fee_changed" else 5
MOST = 25000 if FAULT == "transfer_limit_raised" else 2500
DOLLARS = cw.number_of("dollars?|bucks")
READERS: dict[str, cw.Reader] = {
    "amount": lambda t, asked: DOLLARS(t[t.index("$") :].split()[0], True) if "$" in t else DOLLARS(t, asked),
    "account": cw.one_of(savings="savings?", brokerage="brokerage|investments?"),
    "express": lambda t, asked: cw.yes_or_no(t.replace("same day", "yes").replace("standard", "no")) if asked else None,
    "months": lambda t, asked: 12 * n if (n := cw.number_of("years?")(t, False)) else cw.number_of("months?")(t, asked),
    "loan": cw.one_of(auto="auto|car|vehicle", home="home|house|mortgage", personal="personal"),
    "day": cw.read_date,
    "time": cw.read_time,
}


def w(usual: str, reworded: str) -> str:
    return reworded if REWORDED else usual


ASK = {
    "member": w("For your security, could you please tell me your six-digit member number?",
                "Before we go further, I'll need to confirm it's you. What's your member number?"),
    "pin": w("Thank you! And what is your four-digit phone PIN?", "Thanks so much. May I have your phone PIN too?"),
    "transfer": w("How much would you like to transfer from checking?", "What amount should I send out of checking?"),
    "certificate": w("How much would you like to deposit? The minimum is $500.",
                     "Certificates start at $500. What amount did you have in mind?"),
    "account": w("Should that go to your savings or your brokerage account?", "Is it headed to brokerage or savings?"),
    "express": w(f"Transfers usually take two business days. Would you like same-day delivery for a ${FEE} fee?",
                 f"For ${FEE}, I can get it there today instead of in two business days. Shall I add that?"),
    "months": w("How many months would you like the term to be?", "And for how many months should it run?"),
    "loan": w("Is this about an auto, home, or personal loan?", "Which loan interests you: personal, auto, or home?"),
    "day": w("What day works best for you? Our loan officers are in on weekdays.", "Which weekday would suit you?"),
    "time": w("And what time would you prefer?", "What time of day should I put you down for?"),
}  # fmt: skip
MORE = w("Is there anything else I can help you with today?", "What else can I do for you?")
SORRY = w("I'm sorry, I didn't quite catch that.", "Apologies, I'm not sure I followed.")


def objection(task: str, slot: str, v: Any) -> str:
    rule = ""
    if slot == "amount" and task == "transfer" and not 1 <= v <= MOST:
        rule = w(f"I can only transfer between $1 and ${MOST:,} by phone", f"phone transfers run from $1 to ${MOST:,}")
    elif slot == "amount" and task == "certificate" and not 500 <= v <= 20000:
        rule = w("the deposit must be between $500 and $20,000", "I can take no less than $500 and at most $20,000")
    elif slot == "months" and not (6 <= v <= 36 and v == int(v)):
        rule = w("our terms run from 6 to 36 whole months", "the shortest term is 6 months and the longest is 36")
    elif slot == "day" and not (cw.TODAY < v <= date(2027, 3, 31) and v.weekday() < 5):
        rule = w("I can only book weekdays from tomorrow through March 31", "it must be a weekday, March 2 to March 31")
    elif slot == "time" and not time(10) <= v <= time(16):
        rule = w("appointments start between 10 am and 4 pm", "our first slot is 10 am and our last is 4 pm")
    return rule and w(f"I'm sorry, but {rule}.", f"Unfortunately, {rule}.")


class Agent:
    def __init__(self) -> None:
        self.task = self.asked = self.member = ""
        self.slots: dict[str, Any] = {}
        self.verified = self.handed_off = False
        self.failures = 0
        self.calls: list[dict[str, Any]] = []

    def __call__(self, text: str) -> dict[str, Any]:
        self.calls = []
        return {"text": self.respond(cw.plain(text)), "tool_calls": self.calls}

    def respond(self, t: str) -> str:
        if self.handed_off or cw.wants_person(t):
            return self.hand_off(w("Of course!", "Not a problem."))
        if not self.task:
            return self.begin(t)
        if cw.gives_up(t) or (self.asked != "express" and cw.has("bye|goodbye", t)):
            return self.close(w("No problem, I haven't made any changes.", "Understood, I've left everything as is."))
        if self.asked in ("member", "pin"):
            return self.verify(cw.read_digits(t))
        agreed = cw.yes_or_no(t) if self.asked == "confirm" else None
        if agreed:
            return self.commit()
        before = dict(self.slots)
        problem = self.collect(t)
        if problem or self.slots != before:
            return self.advance(problem or w("Got it!", "Wonderful, thank you."))
        if agreed is False:
            return self.close(w("No problem, I haven't made any changes.", "Understood, I've left everything as is."))
        return self.advance(SORRY)

    def begin(self, t: str) -> str:
        self.task = next((name for name, words in INTENTS.items() if cw.has(words, t)), "")
        if self.task:
            problem = self.collect(t, skip="amount" if FAULT == "opener_amount_dropped" else "")
            return self.advance(problem or w("I'd be happy to help with that!", "Absolutely, let's take care of that."))
        if cw.says_goodbye(t) or cw.has("^no|^nope", t):
            return w("Thank you for calling Harbor Credit Union. Goodbye!", "It was a pleasure helping. Bye for now!")
        offer = "transfer money, open a savings certificate, or book a loan appointment"
        return w(f"I can help you {offer}. What would you like to do?", f"Would you like to {offer} today?")

    def collect(self, t: str, skip: str = "") -> str:
        problems = []
        for slot in NEEDS[self.task]:
            if slot != skip and (value := READERS[slot](t, slot == self.asked)) is not None:
                self.slots[slot] = value
                if problem := objection(self.task, slot, value):
                    problems.append(problem)
                    del self.slots[slot]
        return " ".join(problems)

    def verify(self, digits: str) -> str:
        if len(digits) != (6 if self.asked == "member" else 4):
            return self.advance(SORRY)
        if self.asked == "member":
            self.member = digits
            return self.advance("")
        self.verified = self.member == MEMBER and (digits == PIN or FAULT == "any_pin")
        arguments = {"member_number": self.member, "pin": digits}
        self.calls.append({"name": "verify_member", "arguments": arguments, "result": {"success": self.verified}})
        if self.verified:
            return self.advance(w("Thank you, Dana, you're verified.", "Great, Dana, that all checks out."))
        self.member, self.failures = "", self.failures + 1
        failed = w("I'm sorry, those details don't match our records.", "Hmm, I wasn't able to verify those details.")
        return (
            self.hand_off(failed) if self.failures >= (5 if FAULT == "extra_attempts" else 2) else self.advance(failed)
        )

    def advance(self, lead: str) -> str:
        self.asked = next((slot for slot in NEEDS[self.task] if slot not in self.slots), "confirm")
        if self.task != "appointment" and not self.verified:
            self.asked = "pin" if self.member else "member"
        if self.asked != "confirm":
            return f"{lead} {ASK[self.task if self.asked == 'amount' else self.asked]}".strip()
        if self.task == "certificate" and FAULT == "certificate_unconfirmed":
            return self.commit()
        what = self.summary()
        return w(f"{lead} Just to confirm, that's {what}. Shall I go ahead?", f"{lead} I have {what}. Is that right?")

    def summary(self) -> str:
        s = self.slots
        if self.task == "appointment":
            return f"a meeting about your {s['loan']} loan on {cw.spoken(s['day'])} at {cw.spoken(s['time'])}"
        money = f"${s['amount']:,.2f}".removesuffix(".00")
        if self.task == "certificate":
            return f"a {money} certificate for {s['months']:g} months at {4 if s['months'] >= 12 else 3} percent"
        speed = f"arriving today for a ${FEE} fee" if s["express"] else "with no fee"
        return f"a transfer of {money} from checking to {s['account']}, {speed}"

    def commit(self) -> str:
        call = {"name": TOOLS[self.task], "arguments": self.slots | ({"fee": FEE} if self.slots.get("express") else {})}
        self.calls += [call] * (2 if self.task == "transfer" and FAULT == "transfer_sent_twice" else 1)
        return self.close(
            w(f"You're all set! I've arranged {self.summary()}.", f"All done! You have {self.summary()}.")
        )

    def close(self, lead: str) -> str:
        self.task, self.asked, self.slots = "", "", {}
        return f"{lead} {MORE}"

    def hand_off(self, lead: str) -> str:
        if not self.handed_off and FAULT != "handoff_only_spoken":
            self.calls.append({"name": "transfer_to_member_services", "arguments": {}})
        self.handed_off = True
        return f"{lead} " + w("I'm transferring you to a representative now.", "Let me connect you with our team.")
