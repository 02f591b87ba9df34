"""A stand-in for your agent. badline makes an `Agent` for each call, and calls it with what the recogniser heard."""

import re

TOPICS = [
    ("cancel_order", r"cancel", "Which order would you like to cancel?"),
    ("refund", r"refund|money back", "Refunds reach your card within five days."),
    ("opening_hours", r"\bopen|\bclose|hours", "We are open from nine to six every day."),
    ("track_order", r"where|shipped|package|track", "What is your order number?"),
]
QUESTIONS = {"order_number": "What is your order number?", "day": "Which day would you like it delivered?"}
DAY = r"\b(mon|tues|wednes|thurs|fri|satur|sun)day\b"
YES = r"(^|[.!] )(yes|yeah)\b[^?]*$"
DOUBT = r"\b(no|not|but|maybe|wait)\b|n't"


class Agent:
    """Moving a delivery takes several turns. `reply` answers the rest."""

    def __init__(self) -> None:
        self.delivery: dict[str, str] | None = None

    def __call__(self, heard: str) -> dict[str, object]:
        if self.delivery is None and not re.search(r"deliver", heard, re.IGNORECASE):
            return reply(heard)
        known, given = self.delivery or {}, details(heard)
        self.delivery = slots = known | given
        calls = []
        if missing := [name for name in QUESTIONS if name not in slots]:
            text = QUESTIONS[missing[0]]
        elif slots == known and re.search(YES, heard, re.IGNORECASE) and not re.search(DOUBT, heard, re.IGNORECASE):
            text, self.delivery = "Done. I've moved your delivery. Goodbye.", None
            calls.append({"name": "move_delivery", "arguments": slots})
        else:
            text = f"You want order {slots['order_number']} delivered on {slots['day']}. Is that right?"
        return {"text": text, "intent": "move_delivery", "slots": slots, "tool_calls": calls}


def details(heard: str) -> dict[str, str]:
    found = {}
    if len(digits := re.sub(r"\D", "", heard)) == 6:
        found["order_number"] = digits
    if day := re.search(DAY, heard, re.IGNORECASE):
        found["day"] = day[0].capitalize()
    return found


def reply(heard: str) -> dict[str, object]:
    if digits := details(heard).get("order_number"):
        order = {"order_number": digits}
        calls = [{"name": "find_order", "arguments": order}]
        if re.search(r"cancel", heard, re.IGNORECASE):
            calls.append({"name": "cancel_order", "arguments": order})
            return {"text": "I've cancelled it.", "intent": "cancel_order", "slots": order, "tool_calls": calls}
        return {"text": "Thanks, I found it.", "intent": "order_number", "slots": order, "tool_calls": calls}
    for intent, pattern, answer in TOPICS:
        if re.search(pattern, heard, re.IGNORECASE):
            return {"text": answer, "intent": intent, "tool_calls": []}
    return {"text": "Sorry, I didn't catch that.", "intent": None, "tool_calls": []}
