"""A tool-hire counter: chatty, with wording and an order of questions that change from call to call."""

import itertools
import os
import random
import re
from dataclasses import dataclass, field
from datetime import date, timedelta
from typing import Any

FAULTS = {
    "long_hire": "The longest hire moves from 21 days to 28.",
    "early_pickup": "The earliest pick-up moves from 8 am to 7 am.",
    "extension_edge": "An extension of exactly 7 days, the limit, is refused.",
    "no_payment_cap": "Payments over 500 pounds are taken, not handed to the branch.",
    "second_code": "Any security code is accepted at the second try.",
    "pence_dropped": "take_payment is given whole pounds only.",
    "double_hire": "A hire is reserved twice.",
    "extend_after_no": "A hire is extended although the caller says no to the read-back.",
}
TODAY = date(2027, 3, 1)
ACCOUNTS = {"66315": "7408", "20984": "3391"}
TOOLS = r"drill|sander|ladder|cement mixer|pressure washer|generator|breaker"
JOBS = {
    "extend_hire": (r"extend|extension|longer|keep|(more|extra) days?", ["extra_days"]),
    "take_payment": (r"\bpay|settle|invoice|\bbill", ["amount"]),
    "reserve_tool": (rf"hire|rent|reserve|borrow|{TOOLS}", ["tool", "days", "date", "time"]),
}
# Each entry has four wordings: the first two are the usual ones, the last two the reworded copy's.
PHRASES = {
    "menu": "I can help you hire a tool, extend a hire or pay an invoice. What's it to be?"
    "|You can hire a tool, extend a hire or pay an invoice. Which are you after?"
    "|Do you want to hire a tool, extend a hire or pay an invoice?"
    "|This line lets you hire a tool, extend a hire or pay an invoice. What do you need?",
    "account": "What's your account number?|Give us your trade account number, would you?"
    "|Which account number is it under?|Can I grab the account number?",
    "code": "And your security code?|What's the four-digit security code?"
    "|I'll need your security code, please.|Can you read me the security code?",
    "tool": "Which tool do you need?|What kit are you after?|What tool shall I put aside?|What are you hiring?",
    "days": "How many days do you want it?|How long do you need it for?"
    "|How many days is the hire?|For how long, in days?",
    "date": "What date do you want it from?|Which day are you collecting?"
    "|What day does the hire start?|What's the start date?",
    "time": "What time will you pick it up?|What time should we expect you?"
    "|What time are you coming in?|Collection at what time?",
    "extra_days": "How many extra days? I can do up to 7.|I can add 7 days at most. How many more do you need?"
    "|Up to 7 more days is fine. How many?|How many days shall I add, 7 being the most?",
    "amount": "How much are you paying?|What amount shall I take?|How much shall I put through?|What's the amount?",
    "no_account": "Can't find that account.|That number's not on file.|No account there.|That one's not coming up.",
    "no_code": "That code's wrong.|That code doesn't match.|Not the code I've got.|That code's been rejected.",
    "no_days": "Can't do a hire that length.|That length's no good, sorry."
    "|We don't hire for that period.|That period won't go through, sorry.",
    "no_date": "I can only book 2 March to 31 March.|It has to be between 2 March and 31 March."
    "|The book's only open 2 March to 31 March.|Sorry, only dates from 2 March to 31 March.",
    "no_time": "Pick-ups are 8 am to 5 pm only.|Sorry, the counter's shut then."
    "|We only hand out between 8 am and 5 pm.|Nobody's in at that time, sorry.",
    "no_extra_days": "Can't add that many.|That won't go through.|I can't extend by that.|No can do, sorry.",
    "no_amount": "The minimum is £10.|I can't take less than £10.|It has to be at least £10.|Nothing under £10, sorry.",
    "check": "So that's {}. All good?|Right, {}. Shall I put it through?|I've got {}. Is that right?|That's {}. OK?",
    "done": "Sorted.|That's all gone through.|Done and dusted.|That's confirmed.",
    "fix": "What should I change?|Which bit is wrong?|What needs changing?|What have I got wrong?",
    "dropped": "OK, I've left it.|Fine, nothing's gone through.|Scrapped that.|Right, I won't do it.",
    "pardon": "Sorry, missed that.|Didn't catch that.|Say again.|You lost me there.",
    "more": "Anything else?|Need anything else today?|Anything else while you're on?|Was there anything else?",
    "branch": "I'll put you through to the branch.|That's one for the branch, transferring you now."
    "|Passing you over to the branch team.|Hang on, I'll connect you to the branch.",
    "bye": "Cheers, bye.|Thanks, bye now.|Ta, goodbye.|All the best, bye.",
}
CALL_NUMBERS = itertools.count()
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


@dataclass
class Job:
    name: str
    order: list[str]
    values: dict[str, Any] = field(default_factory=dict)

    def describe(self) -> str:
        v = self.values
        if self.name == "take_payment":
            return f"a payment of £{v['amount']:.2f}"
        if self.name == "extend_hire":
            return f"your hire extended by {v['extra_days']} days"
        return f"the {v['tool']} for {v['days']} days, collecting {v['date'].day} {v['date']:%B} at {v['time']}"


class Agent:
    def __init__(self) -> None:
        self.fault = os.environ.get("AGENT_FAULT", "")
        self.offset = 2 * (os.environ.get("AGENT_REWORDED") == "1")
        self.random = random.Random(next(CALL_NUMBERS))
        self.job: Job | None = None
        self.account = self.topic = ""
        self.cleared = False
        self.strikes = 0
        self.calls: list[dict[str, Any]] = []

    def __call__(self, text: str) -> dict[str, Any]:
        self.calls = []
        topics = self.decide(in_figures(text)).split()
        if topics[-1] == "branch" and self.topic != "branch":
            self.use("transfer_to_branch", {})
        self.topic = topics[-1]
        said = " ".join(PHRASES[t].split("|")[self.offset + self.random.randrange(2)] for t in topics)
        if self.job and self.topic == "check":
            said = said.format(self.job.describe())
        return {"text": re.sub(r"\b1 days", "1 day", said), "tool_calls": self.calls}

    def use(self, name: str, values: dict[str, Any]) -> None:
        self.calls.append({"name": name, "arguments": {k: str(v) if k == "date" else v for k, v in values.items()}})

    def decide(self, text: str) -> str:
        if self.topic in ("branch", "bye"):
            return self.topic
        if re.search(r"\b(human|agent|operator|manager|(a|real) person|someone)\b", text):
            return "branch"
        if self.job and re.search(r"never ?mind|forget it|cancel|leave it|bye\b", text):
            self.job = None
            return "dropped more"
        if not self.job:
            name = next((name for name, (cue, _) in JOBS.items() if re.search(cue, text)), "")
            if not name:
                return "bye" if re.search(BYE, text) or (self.topic == "more" and re.search(NO, text)) else "menu"
            self.job = Job(name, self.random.sample(JOBS[name][1], len(JOBS[name][1])))
            if self.account:
                self.cleared = True
        job = self.job
        changed = self.note(job, text)
        if not self.cleared and (step := self.identify(text)):
            return step
        if self.topic in ("check", "fix") and not changed:
            return self.settle(job, text)
        if job.values.get("amount", 0) > 500 and self.fault != "no_payment_cap":
            return "branch"
        for slot, (low, high) in self.limits().items():
            if slot in job.values and not low <= job.values[slot] <= high:
                del job.values[slot]
                return f"no_{slot} {slot}"
        topic = next((slot for slot in job.order if slot not in job.values), "check")
        return f"pardon {topic}" if topic == self.topic and not changed else topic

    def limits(self) -> dict[str, tuple[Any, Any]]:
        return {
            "days": (1, 28 if self.fault == "long_hire" else 21),
            "date": (TODAY + timedelta(1), date(2027, 3, 31)),
            "time": ("07:00" if self.fault == "early_pickup" else "08:00", "17:00"),
            "extra_days": (1, 6 if self.fault == "extension_edge" else 7),
            "amount": (10, float("inf")),
        }

    def note(self, job: Job, text: str) -> bool:
        heard: dict[str, Any] = {"tool": (re.findall(TOOLS, text) or [None])[0]}
        heard["date"], text = take_date(text)
        if m := re.search(r"(-?\d+) (?:more |extra )?days?", text):
            heard["days"] = heard["extra_days"] = int(m[1])
            text = text.replace(m[0], " ")
        if m := re.search(rf"[£$]{NUMBER}|{NUMBER} (?:pounds?|quid|dollars?)", text):
            heard["amount"] = float(m[1] or m[2])
        heard["time"], text = take_time(text, self.topic == "time")
        slot = job.order[0] if self.topic in ("check", "fix") and len(job.order) == 1 else self.topic
        if slot in ("days", "extra_days", "amount") and (m := re.search(NUMBER, text)):
            heard.setdefault(slot, float(m[1]) if slot == "amount" else int(float(m[1])))
        before = dict(job.values)
        job.values |= {k: v for k, v in heard.items() if v is not None and k in job.order}
        return job.values != before

    def identify(self, text: str) -> str:
        asked = self.topic in ("account", "code")
        numbers = re.findall(r"\d{3,}" if asked else r"account\D{0,12}(\d{5})\b", take_date(text)[1])
        if numbers and not self.account:
            number = max(numbers, key=len)
            numbers.remove(number)
            self.use("find_account", {"account": number})
            if number not in ACCOUNTS:
                self.strikes += 1
                return "no_account branch" if self.strikes >= 3 else "no_account account"
            self.account, self.strikes = number, 0
        if not self.account or not numbers:
            return "code" if self.account else "account"
        self.cleared = numbers[-1] == ACCOUNTS[self.account] or (self.fault == "second_code" and self.strikes == 1)
        if self.cleared:
            return ""
        self.strikes += 1
        return "no_code branch" if self.strikes >= 2 else "no_code code"

    def settle(self, job: Job, text: str) -> str:
        if re.search(NO, text) and (self.fault, job.name) != ("extend_after_no", "extend_hire"):
            if self.topic == "check":
                return "fix"
            self.job = None
            return "dropped more"
        if self.topic == "fix":
            slot = next((slot for slot in job.order if slot.split("_")[-1] in text), "")
            job.values.pop(slot, None)
            return slot or "check"
        if not re.search(f"{YES}|{NO}|all good", text):
            return "pardon check"
        if self.fault == "pence_dropped" and "amount" in job.values:
            job.values["amount"] = int(job.values["amount"])
        for _ in range(2 if (self.fault, job.name) == ("double_hire", "reserve_tool") else 1):
            self.use(job.name, job.values)
        self.job = None
        return "done more"
