"""A cake shop's phone line, with fixed, brisk wording: order a cake, move a collection, cancel an order."""

import os
from datetime import time
from typing import Any

import caller_words as cw

FAULTS = {
    "notice_off_by_one": "A date only two days ahead is accepted, though three days' notice is stated.",
    "servings_cap_lowered": "The largest cake serves 48, where it served 60.",
    "sunday_open": "Collections are accepted on Sundays, when the shop is shut.",
    "message_not_charged": "An iced message no longer adds $4 to the price.",
    "cancel_skips_pin": "Cancelling needs only the order number.",
    "move_not_saved": "The agent says that the collection is moved, but never calls the tool.",
    "lemon_sent_as_carrot": "A lemon cake is read back as lemon, but ordered as carrot.",
    "person_ignored_midway": "Asking for a person works only when no request is under way.",
}
FAULT = os.environ.get("AGENT_FAULT", "")
REWORDED = os.environ.get("AGENT_REWORDED") == "1"
SECRETS = {"number": "48213", "pin": "5926"}
INTENTS = {
    "cancel": r"cancel|call off|refund",
    "move": r"move|change|reschedule|rearrange|postpone|different (?:day|date|time)",
    "order": r"order|buy|cakes?",
}
NEEDS = {"order": ["servings", "flavour", "day", "message"], "move": ["day", "time"], "cancel": ["refund"]}
TOOLS = {"order": "place_order", "move": "move_collection", "cancel": "cancel_order"}
READERS: dict[str, cw.Reader] = {
    "servings": cw.number_of("people|persons?|guests?|servings?|portions?|slices?"),
    "flavour": cw.one_of(chocolate="choc|chocolate", lemon="lemon", carrot="carrot"),
    "day": cw.read_date,
    "time": cw.read_time,
    "message": lambda t, asked: cw.yes_or_no(t) if asked else None,
    "refund": cw.one_of(card="card|money back", voucher="voucher|store credit"),
}
LINES = {
    "menu": ("Crumb's Cakes. Order a cake, move a collection or cancel an order?",
             "Crumb's here. I take cake orders, collection changes and cancellations. Which is it?"),
    "number": ("Five-digit order number?", "What's the order number? Five digits."),
    "pin": ("Four-digit PIN from your receipt?", "And the PIN on the receipt? Four digits."),
    "mismatch": ("No match.", "That's not what I have."),
    "locked": ("Can't verify you. Transferring you to the counter.", "Too many tries. Putting you through to staff."),
    "person": ("Transferring you to the counter.", "Putting you through to staff."),
    "servings": ("For how many people?", "How many servings?"),
    "flavour": ("Chocolate, lemon or carrot?", "Pick a flavour: carrot, chocolate or lemon."),
    "day": ("Collection date? We need 3 days' notice.", "What day will you collect? At least 3 days from today."),
    "time": ("What time? We're open 9 am to 5 pm.", "Pick-up time? Between 9 am and 5 pm."),
    "message": ("Iced message on top for $4?", "Want writing on it? That's $4 extra."),
    "refund": ("Refund to your card, less $10, or a full voucher?", "Voucher in full, or card with a $10 fee?"),
    "size": ("Our cakes serve 6 to {} people.", "Can't do that size. Minimum 6 servings, maximum {}."),
    "soon": ("Too soon.", "Can't bake it by then."),
    "far": ("We only book up to 30 April.", "Too far off. The last date is 30 April."),
    "sunday": ("We're closed on Sundays.", "No Sunday pick-ups."),
    "shut": ("We're closed then.", "That's outside shop hours."),
    "order": ("One {flavour} cake for {servings}, {message}, collect {day}. ${price}. Place the order?",
              "That's ${price}: {servings} servings, {flavour}, {message}, ready {day}. Go ahead?"),
    "move": ("Collection moves to {day} at {time}. Confirm?", "New pick-up: {time}, {day}. Go ahead?"),
    "cancel": ("Cancelling, with a ${price} {refund} refund. Confirm?", "${price} back by {refund}. Cancel the order?"),
    "place_order": ("Order placed. Anything else?", "Your cake's booked. Need anything more?"),
    "move_collection": ("Collection moved. Anything else?", "Pick-up's changed. Need anything more?"),
    "cancel_order": ("Order cancelled. Anything else?", "That's cancelled. Need anything more?"),
    "dropped": ("OK, nothing done. Anything else?", "Fine, I've left it. Need anything more?"),
    "missed": ("Didn't catch that.", "Sorry, missed that."),
    "bye": ("Thanks. Goodbye.", "Cheers, bye."),
}  # fmt: skip


def line(key: str) -> str:
    return LINES[key][REWORDED]


def refusal(slot: str, value: Any) -> str:
    most = 48 if FAULT == "servings_cap_lowered" else 60
    if slot == "servings" and value not in range(6, most + 1):
        return line("size").format(most)
    if slot == "day":
        ahead = (value - cw.TODAY).days
        if ahead < (2 if FAULT == "notice_off_by_one" else 3):
            return line("soon")
        if ahead > 60:
            return line("far")
        if value.weekday() == 6 and FAULT != "sunday_open":
            return line("sunday")
    return line("shut") if slot == "time" and not time(9) <= value <= time(17) else ""


class Agent:
    def __init__(self) -> None:
        self.task = self.asked = ""
        self.slots: dict[str, Any] = {}
        self.passed: set[str] = set()
        self.failures = self.price = 0
        self.transferred = False
        self.calls: list[dict[str, Any]] = []

    def __call__(self, text: str) -> dict[str, Any]:
        self.calls = []
        return {"text": self.turn(cw.plain(text)).strip(), "tool_calls": self.calls}

    def turn(self, t: str) -> str:
        if self.transferred:
            return line("person")
        if cw.wants_person(t) and not (self.task and FAULT == "person_ignored_midway"):
            return self.transfer("person")
        if not self.task:
            self.task = next((name for name, words in INTENTS.items() if cw.has(words, t)), "")
            if not self.task:
                return line("bye" if cw.says_goodbye(t) or cw.has("^no|^nope", t) else "menu")
            return f"{self.fill(t)} {self.ask()}"
        if cw.gives_up(t) and not (self.task == "cancel" and cw.has("cancel", t)):
            return self.finish("dropped")
        if self.asked in SECRETS:
            return self.verify(cw.read_digits(t))
        before = dict(self.slots)
        problem = self.fill(t)
        if problem or self.slots != before:
            return f"{problem} {self.ask()}"
        if self.asked == "confirm" and (agreed := cw.yes_or_no(t)) is not None:
            return self.commit() if agreed else self.finish("dropped")
        return self.finish("bye") if cw.says_goodbye(t) else f"{line('missed')} {self.ask()}"

    def fill(self, t: str) -> str:
        problems = []
        for slot in NEEDS[self.task]:
            if (value := READERS[slot](t, self.asked == slot)) is None:
                continue
            self.slots[slot] = value
            if problem := refusal(slot, value):
                problems.append(problem)
                del self.slots[slot]
        return " ".join(problems)

    def verify(self, digits: str) -> str:
        if not digits:
            return f"{line('missed')} {self.ask()}"
        found = digits == SECRETS[self.asked]
        self.calls.append({"name": "find_order", "arguments": {self.asked: digits}, "result": {"success": found}})
        if found:
            self.passed.add(self.asked)
            return self.ask()
        self.failures += 1
        return self.transfer("locked") if self.failures == 3 else f"{line('mismatch')} {self.ask()}"

    def ask(self) -> str:
        checks = [] if self.task == "order" else list(SECRETS)
        if self.task == "cancel" and FAULT == "cancel_skips_pin":
            checks.remove("pin")
        self.asked = next((k for k in checks + NEEDS[self.task] if k not in {*self.passed, *self.slots}), "confirm")
        if self.asked != "confirm":
            return line(self.asked)
        s = self.slots
        if self.task == "cancel":
            self.price = 62 if s["refund"] == "card" else 72
        elif self.task == "order" and not self.price:
            self.price = 3 * s["servings"] + (4 if s["message"] and FAULT != "message_not_charged" else 0)
        shown = {k: cw.spoken(v) for k, v in s.items()} | {"message": "with a message" if s.get("message") else "plain"}
        return line(self.task).format(price=self.price, **shown)

    def commit(self) -> str:
        arguments = self.slots | ({"amount": self.price} if self.price else {})
        if FAULT == "lemon_sent_as_carrot" and arguments.get("flavour") == "lemon":
            arguments["flavour"] = "carrot"
        if not (self.task == "move" and FAULT == "move_not_saved"):
            self.calls.append({"name": TOOLS[self.task], "arguments": arguments})
        return self.finish(TOOLS[self.task])

    def finish(self, key: str) -> str:
        self.task, self.asked, self.slots, self.price = "", "", {}, 0
        return line(key)

    def transfer(self, key: str) -> str:
        self.transferred = True
        self.calls.append({"name": "transfer_to_counter", "arguments": {}})
        return line(key)
