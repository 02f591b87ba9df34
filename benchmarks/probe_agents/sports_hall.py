"""A sports hall's booking line: a form filler with fixed wording."""

import os
import re
from datetime import date, timedelta
from typing import Any

FAULTS = {
    "four_hours": "A court can be booked for 4 hours, though the limit is 3.",
    "late_start": "The last start moves from 9 pm to 10 pm.",
    "any_players": "The limit of 6 players is dropped.",
    "top_up_edge": "A top-up of exactly 150 pounds, the limit, is refused.",
    "any_pin": "Any PIN is accepted.",
    "cancel_after_no": "A booking is cancelled although the caller says no to the read-back.",
    "wrong_hours": "book_court is always given 1 hour.",
    "double_top_up": "A top-up is charged twice.",
}
TODAY = date(2027, 3, 1)
MEMBERS = {"304917": "5823", "771260": "9046"}
REQUESTS = {"cancel_booking": r"cancel|call off", "top_up": r"top.{0,12}up|credit|add .*(money|card|£|pounds)"}
REQUESTS["book_court"] = r"book|reserve|court|play"
FORMS = {"book_court": ["date", "time", "hours", "players"], "cancel_booking": ["date"], "top_up": ["amount"]}
UNITS = {"hours": "hours?|hrs?", "players": "players?|people|of us", "amount": "pounds?|quid|dollars?"}
LINES = {
    "menu": ("You can book a court, cancel a booking or top up your card. Which do you want?",
             "I can book a court, cancel a booking or top up your card. What will it be?"),
    "member": ("Say your six-digit membership number.", "What is your membership number?"),
    "pin": ("Say your four-digit PIN.", "What is the PIN for that membership?"),
    "unknown": ("Membership not found.", "I have no such member."),
    "bad_pin": ("PIN incorrect.", "That PIN does not match."),
    "date": ("What date is the booking for?", "On which date is the session?"),
    "time": ("What start time?", "At what time will you start?"),
    "hours": ("For how many hours? The maximum is 3.", "You can have up to 3 hours. How many hours do you need?"),
    "players": ("How many players?", "How many people will be playing?"),
    "amount": ("How much do you want to add?", "What amount shall I put on the card?"),
    "bad_date": ("The diary is open from 1 March to 30 April 2027.", "I only have 1 March to 30 April 2027."),
    "bad_time": ("Sessions start between 7 am and 9 pm.", "The earliest start is 7 am and the latest is 9 pm."),
    "bad_hours": ("That length is not available.", "I cannot book that length."),
    "bad_players": ("That group size is not allowed on one court.", "One court cannot take that number."),
    "bad_amount": ("Top-ups must be between £5 and £150.", "I can only add from £5 to £150."),
    "book_court": ("One court on {date} at {time} for {hours} hours, {players} players. Is that correct?",
                   "That is {players} players for {hours} hours from {time} on {date}. Shall I book it?"),
    "cancel_booking": ("Cancel your booking on {date}. Is that correct?", "Shall I cancel your {date} session?"),
    "top_up": ("Add £{amount:.2f} to your card. Is that correct?", "Shall I put £{amount:.2f} on your card?"),
    "book_court_done": ("Court booked.", "The court is yours."),
    "cancel_booking_done": ("Booking cancelled.", "I have cancelled that session."),
    "top_up_done": ("Card topped up.", "The money is on your card."),
    "dropped": ("Nothing has been changed.", "I have left things as they were."),
    "again": ("Not understood.", "I missed that."),
    "more": ("Anything else?", "Do you need anything else?"),
    "transfer": ("Transferring you to reception.", "I am putting you through to the front desk."),
    "bye": ("Thank you. Goodbye.", "Thanks for calling. Bye."),
}  # fmt: skip
SMALL = "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen"
ORDINALS = "first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth thirteenth fourteenth"
WORDS = {w: n for n, w in enumerate(f"{SMALL} seventeen eighteen nineteen".split())}
WORDS |= {w: n for n, w in enumerate(f"{ORDINALS} fifteenth sixteenth seventeenth eighteenth nineteenth".split(), 1)}
WORDS |= {"twenty": 20, "thirty": 30, "forty": 40, "fifty": 50, "sixty": 60, "seventy": 70, "eighty": 80, "ninety": 90}
WORDS |= {"twentieth": 20, "thirtieth": 30}
MONTH = r"(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)(?:uary|ruary|ch|il|e|y|ust|tember|ober|ember)?\b"
NUMBER = r"(-?\d+(?:\.\d+)?)"
YES = r"\b(yes|yeah|yep|yup|sure|correct|right|ok|okay|fine|go ahead|please do|do it|confirm|perfect|sounds good)\b"
NO = r"\b(no(?! problem)|nope|nah|not|wrong|incorrect|don't|isn't|stop|wait|never ?mind)\b"
BYE = r"\b(bye|goodbye|that's (all|it|everything)|that is all|nothing( else)?|all set)\b"


def in_figures(text: str) -> str:
    """Lower-case the text and write its spoken numbers in figures."""
    text = text.lower().replace("\u2019", "'").replace("a.m.", "am").replace("p.m.", "pm")
    text = re.sub(r"(?<=[a-z])-(?=[a-z])|\b(?:that|this|which) one\b", " ", re.sub(r"(?<=\d),(?=\d{3})", "", text))
    text = re.sub(r"\ban? (?=hour|day|week|hundred|thousand)", "one ", text).replace("a couple of", "two")
    text = re.sub(r"\b(noon|midday)\b", "12 pm", text).replace("a fortnight", "14 days")
    tens, units = "|".join(w for w in WORDS if w.endswith("ty")), "|".join(w for w in WORDS if 0 < WORDS[w] < 10)
    text = re.sub(rf"\b({tens}) ({units})\b", lambda m: str(WORDS[m[1]] + WORDS[m[2]]), text)
    text = re.sub(r"[a-z]+", lambda m: str(WORDS.get(m[0], m[0])), text)
    for word, size in (("hundred", 100), ("thousand", 1000)):
        text = re.sub(rf"(\d+) {word}(?: (?:and )?(\d+))?", lambda m, k=size: str(int(m[1]) * k + int(m[2] or 0)), text)
    text = re.sub(r"\b\d(?:[ ,-]+(?:\d|oh)\b){3,}", lambda m: re.sub(r"\D", "", m[0].replace("oh", "0")), text)
    text = re.sub(r"(\d+) (?:pounds|dollars) (?:and )?(\d\d?)\b", lambda m: f"£{m[1]}.{int(m[2]):02}", text)
    text = re.sub(r"(\d+) weeks?", lambda m: f"{int(m[1]) * 7} days", text)
    return re.sub(r"half past (\d+)", r"\1:30", re.sub(r"(\d) point (\d)", r"\1.\2", text))


def take_date(text: str) -> tuple[date | None, str]:
    """Return the date in the text, and the rest of the text."""
    year = r"(?:,? (20\d\d))?"
    if m := re.search(r"(\d{4})-(\d\d)-(\d\d)", text):
        y, month, day = m.groups()
    elif m := re.search(rf"\b(\d\d?)(?:st|nd|rd|th)? (?:of )?{MONTH}{year}", text):
        day, month, y = m.groups()
    elif m := re.search(rf"\b{MONTH} (?:the )?(\d\d?)(?:st|nd|rd|th)?\b{year}", text):
        month, day, y = m.groups()
    else:
        return (TODAY + timedelta(1) if "tomorrow" in text else TODAY if "today" in text else None), text
    rest = text.replace(m[0], " ")
    try:
        return date(
            int(y or TODAY.year), int(month) if month.isdigit() else MONTH.index(month) // 4 + 1, int(day)
        ), rest
    except ValueError:
        return None, rest


def take_time(text: str, asked: bool) -> tuple[str | None, str]:
    """Return the time of day as HH:MM, and the rest of the text."""
    half = r"am\b|pm\b|in the morning|in the afternoon|in the evening|at night"
    m = re.search(rf"\b(\d\d?)(?:[:. ]([0-5]\d))? ?(?:o'clock )?({half})", text)
    m = m or re.search(r"\b(\d\d?):([0-5]\d)()", text) or re.search(r"\b(\d\d?)() o'clock()", text)
    m = m or re.search(r"\b(?:at )" + "?" * asked + r"(\d\d?)(?: ([0-5]\d))?()\W*$", text)
    if not m or int(m[1]) > 23:
        return None, text
    hour = int(m[1])
    if m[3]:
        hour = hour % 12 + (0 if m[3] in ("am", "in the morning") else 12)
    elif hour < 7 and not m[1].startswith("0"):
        hour += 12
    return f"{hour:02}:{m[2] or '00'}", text.replace(m[0], " ")


class Agent:
    def __init__(self) -> None:
        self.fault = os.environ.get("AGENT_FAULT", "")
        self.wording = int(os.environ.get("AGENT_REWORDED") == "1")
        self.request = self.asked = self.member = self.ended = ""
        self.verified = False
        self.failures = 0
        self.form: dict[str, Any] = {}
        self.calls: list[dict[str, Any]] = []

    def __call__(self, text: str) -> dict[str, Any]:
        self.calls = []
        keys = [self.ended] if self.ended else self.step(in_figures(text))
        self.asked = keys[-1]
        if self.asked in ("transfer", "bye"):
            self.ended = self.asked
        shown = dict(self.form)
        if "date" in shown:
            shown["date"] = f"{shown['date'].day} {shown['date']:%B}"
        if "time" in shown:
            hour, minute = shown["time"].split(":")
            shown["time"] = f"{int(hour) % 12 or 12}:{minute} {'am' if int(hour) < 12 else 'pm'}"
        said = " ".join(LINES[key][self.wording].format(**shown) for key in keys)
        return {"text": re.sub(r"\b(1 hour|1 player)s", r"\1", said), "tool_calls": self.calls}

    def tool(self, name: str, **arguments: Any) -> None:
        self.calls.append({"name": name, "arguments": arguments})

    def read(self, text: str) -> dict[str, Any]:
        found: dict[str, Any] = {}
        found["date"], text = take_date(text)
        text = re.sub(r"[£$]" + NUMBER, r"\1 pounds", text)
        for slot, unit in UNITS.items():
            if m := re.search(rf"{NUMBER} ?(?:{unit})\b", text):
                found[slot], text = float(m[1]), text.replace(m[0], " ")
        found["time"], text = take_time(text, self.asked == "time")
        if self.asked in UNITS and (m := re.search(NUMBER, text)):
            found.setdefault(self.asked, float(m[1]))
        found = {k: int(v) if isinstance(v, float) and v.is_integer() else v for k, v in found.items()}
        return {k: v for k, v in found.items() if v is not None and k in FORMS[self.request]}

    def allowed(self, slot: str, value: Any) -> bool:
        low, high = {
            "date": (TODAY, date(2027, 4, 30)),
            "time": ("07:00", "22:00" if self.fault == "late_start" else "21:00"),
            "hours": (1, 4 if self.fault == "four_hours" else 3),
            "players": (1, float("inf") if self.fault == "any_players" else 6),
            "amount": (5, 149.99 if self.fault == "top_up_edge" else 150),
        }[slot]
        return low <= value <= high

    def step(self, text: str) -> list[str]:
        if re.search(r"\b(human|agent|operator|reception|(a|real) person|someone)\b", text):
            self.tool("transfer_to_reception")
            return ["transfer"]
        if re.search(r"what can you|what do you do|options", text):
            return ["menu", self.asked] if self.request else ["menu"]
        if not self.request:
            self.request = next((name for name, words in REQUESTS.items() if re.search(words, text)), "")
            self.form = {}
            if not self.request:
                return ["bye"] if re.search(BYE, text) or (self.asked == "more" and re.search(NO, text)) else ["menu"]
        found = self.read(text)
        if self.asked in FORMS:
            return self.confirm(text, found)
        if re.search(r"never ?mind|forget it|bye\b", text):
            self.request = ""
            return ["dropped", "more"]
        self.form |= found
        if not self.verified and (keys := self.verify(text)):
            return keys
        for slot, value in list(self.form.items()):
            if not self.allowed(slot, value):
                del self.form[slot]
                return [f"bad_{slot}", slot]
        wanted = next((slot for slot in FORMS[self.request] if slot not in self.form), self.request)
        return ["again", wanted] if wanted == self.asked else [wanted]

    def verify(self, text: str) -> list[str]:
        codes = re.findall(r"\d{3,}" if self.asked in ("member", "pin") else r"\d{6}", take_date(text)[1])
        problem = ""
        if codes and not self.member:
            number = max(codes, key=len)
            codes = [code for code in codes if len(code) == 4]
            self.tool("find_member", number=number)
            self.member, problem = (number, "") if number in MEMBERS else ("", "unknown")
        if codes and self.member:
            self.verified = codes[-1] == MEMBERS[self.member] or self.fault == "any_pin"
            self.tool("check_pin", pin=codes[-1])
            if self.verified:
                return []
            problem = "bad_pin"
        self.failures += bool(problem)
        if self.failures == 3:
            self.tool("transfer_to_reception")
            return [problem, "transfer"]
        return [key for key in (problem, "pin" if self.member else "member") if key]

    def confirm(self, text: str, found: dict[str, Any]) -> list[str]:
        request = self.request
        if any(self.form[slot] != value for slot, value in found.items()):
            self.form |= found
            return [request]
        refused = re.search(NO, text)
        if not refused and not re.search(YES, text):
            return ["again", request]
        self.request = ""
        if refused and (self.fault, request) != ("cancel_after_no", "cancel_booking"):
            return ["dropped", "more"]
        arguments = {k: str(v) if k == "date" else v for k, v in self.form.items()}
        if self.fault == "wrong_hours" and request == "book_court":
            arguments["hours"] = 1
        for _ in range(2 if (self.fault, request) == ("double_top_up", "top_up") else 1):
            self.tool(request, **arguments)
        return [f"{request}_done", "more"]
