"""A stand-in for your agent. badline calls `reply` with what the recogniser heard."""

import re

TOPICS = [
    ("cancel_order", r"cancel", "Which order would you like to cancel?"),
    ("refund", r"refund|money back", "Refunds reach your card within five days."),
    ("opening_hours", r"\bopen|\bclose|hours", "We are open from nine to six every day."),
    ("track_order", r"where|shipped|package|track", "What is your order number?"),
]


def reply(heard: str) -> dict[str, object]:
    digits = re.sub(r"\D", "", heard)
    if len(digits) == 6:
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
