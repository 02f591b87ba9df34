"""An American self-storage firm's chatty assistant, which often asks for two things at once."""

import re

import parsing as p
from form import Field, Form, Task


def size(text: str, asked: bool) -> str | None:
    found = re.search(r"\b(5|10) ?(?:x|by|foot by) ?(5|10|15|20)\b", p.numerals(text))
    return f"{found[1]} by {found[2]}" if found else None


FIELDS = {
    "size": Field(
        size,
        "size",
        (
            "How much space are you thinking? We have 5 by 5, 5 by 10, 10 by 10 and 10 by 20 units.",
            "What size unit did you have in mind?",
        ),
    ),
    "site": Field(
        p.choice("Riverside", "Midtown", "Oak Park"),
        "location|facility",
        (
            "Which of our locations is most convenient for you: Riverside, Midtown, or Oak Park?",
            "Which facility would you like to store with?",
        ),
    ),
    "start": Field(
        p.day(),
        "date|day",
        (
            "When are you hoping to move in?",
            "What day would you like the rental to start? It's fine to change it later.",
        ),
    ),
    "name": Field(
        p.name, "name", ("Could I get your first and last name?", "Who do I have the pleasure of speaking with today?")
    ),
    "phone": Field(
        p.digits(10),
        "phone|cell",
        ("What's the best number to reach you at?", "Could you share a cell number so I can text you a confirmation?"),
        lambda value: f"{value[:3]}-{value[3:6]}-{value[6:]}",
    ),
    "unit": Field(
        p.digits(3, "unit"),
        "unit",
        ("Which unit are you renting with us?", "Could you tell me your unit number? You'll find it on your lease."),
    ),
    "amount": Field(
        p.money,
        "amount|pay",
        ("How much would you like to put toward your balance today?", "What amount should I run for you?"),
    ),
    "card": Field(
        p.digits(4, "card|ending|last 4"),
        "card|ending",
        (
            "What are the last four digits of the card you'd like to use?",
            "I can use a card you have on file. Could you give me its last four?",
        ),
    ),
    "zip": Field(
        p.digits(5),
        "zip",
        (
            "For security, could you confirm your billing ZIP code?",
            "Just to verify it's you, what ZIP do we have on file?",
        ),
    ),
    "end": Field(
        p.day(),
        "date|day",
        ("When do you expect to have everything cleared out?", "What will your last day with us be?"),
    ),
}
PAIRS = {
    "name": "your full name",
    "phone": "a good callback number",
    "unit": "your unit number",
    "zip": "your billing ZIP code",
    "start": "your move-in date",
    "end": "your move-out date",
    "size": "the unit size you need",
}
TASKS = {
    "schedule_move_out": Task(
        "mov(e|ing).out|vacat|notice|end my|cancel",
        ("unit", "end", "zip", "name"),
        "{name}, you're moving out of unit {unit} on {end}, and your ZIP code is {zip}",
        "You're all set! Your move-out is scheduled for {end}. Just remember to take your lock with you.",
    ),
    "take_payment": Task(
        r"\bpay|bill|balance",
        ("unit", "amount", "card", "zip"),
        "that's ${amount} for unit {unit}, on the card ending in {card}, with billing ZIP {zip}",
        "Great news, your payment of ${amount} went through! A receipt is on its way.",
    ),
    "reserve_unit": Task(
        "reserv|rent|stor(e|age)|need a|book",
        ("size", "site", "start", "name", "phone"),
        "a {size} unit at {site} starting {start}, under {name}, and your number is {phone}",
        "Wonderful, your unit is reserved! We'll hold it for 7 days past your start date, with nothing due today.",
    ),
}
LINES = {
    "hello": (
        "Hi, this is Sage, the virtual assistant at Keystone Storage! I'd be happy to help.",
        "Thanks for calling Keystone Storage! I'm Sage, an AI assistant.",
    ),
    "reason": (
        "I can reserve a unit, take a payment, or schedule a move-out. What brings you in today?",
        "Could you tell me a little more about what you need?",
    ),
    "thanks": ("Perfect, thank you!", "Got it, that's really helpful.", "Great, I've made a note of that."),
    "check": (
        "Let me make sure I have everything right: {}. Does that all sound good?",
        "Quick recap before I finalize this: {}. Shall I go ahead?",
    ),
    "fixed": ("Thanks for catching that!", "Of course, I've updated it."),
    "which": ("I apologize for the mix-up! What should I change?", "No problem. Which detail did I get wrong?"),
    "missed": ("I'm sorry, I didn't quite catch that.", "Hmm, I may have missed that."),
    "offer": (
        "By the way, we have a moving supplies bundle for just $39. Want me to set one aside for you?",
        "While I have you, would you be interested in joining our referral program?",
    ),
    "offer yes": ("Awesome, I've added that!",),
    "offer no": ("No worries at all!", "Totally understand."),
    "more": ("Is there anything else I can do for you today?", "What else can I help with, or is that everything?"),
    "bye": ("Thanks for choosing Keystone Storage. Have a wonderful day!", "It was a pleasure. Take care, bye!"),
    "transfer": ("Absolutely, I'm connecting you with a team member now.",),
}


class Agent(Form):
    fields, tasks, lines = FIELDS, TASKS, LINES
    second = ""

    def prompt(self, missing: list[str]) -> str:
        self.second = ""
        if len(missing) > 1 and set(missing[:2]) <= PAIRS.keys() and self.rng.random() < 0.6:
            self.second = missing[1]
            wording = self.rng.choice(("Could you give me {} and {}?", "Next I'll just need {}, along with {}."))
            return wording.format(PAIRS[missing[0]], PAIRS[missing[1]])
        return super().prompt(missing)

    def take(self, text: str, asked: str = "") -> bool:
        changed = super().take(text, asked)
        if self.state == "field" and self.second and self.second not in self.values:
            if value := self.fields[self.second].read(text, True):
                self.values[self.second] = value
            return changed or bool(value)
        return changed
