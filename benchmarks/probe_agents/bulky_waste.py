"""A council's waste line: a polite assistant whose conversation is one coroutine."""

import os
import re
from collections.abc import Generator
from datetime import date, timedelta
from typing import Any

FAULTS = {
    "seven_items": "A collection takes 7 items, though the limit is 6.",
    "heavy_items": "The weight above which the crew desk takes over moves from 40 kg to 60 kg.",
    "no_notice": "The rule of three days' notice is dropped.",
    "short_skip": "The longest skip hire falls from 14 days to 10.",
    "near_passcode": "A passcode with a wrong last digit is accepted.",
    "endless_tries": "Wrong passcodes never lead to a handoff.",
    "stale_correction": "A correction is read back, but the tool gets the first value.",
    "sacks_after_no": "Sacks are ordered although the caller says no to the read-back.",
}
TODAY = date(2027, 3, 1)
RESIDENTS = {"52081473": "6194", "90347718": "2750"}
UNITS = {
    "items": r"(?:[a-z]+ )?(?:items?|things?|pieces?|chairs?|sofas?|mattress(?:es)?)",
    "weight_kg": r"kg|kilos?|kilograms?",
    "days": r"days?",
    "sacks": r"(?:[a-z]+ ){0,2}(?:sacks?|bags?)",
}
NEEDS = {"hire_skip": ["date", "days"], "order_sacks": ["sacks"], "book_collection": ["items", "weight_kg", "date"]}
CUES = {
    "hire_skip": r"\bskip",
    "order_sacks": r"sack|\bbags?\b|garden",
    "book_collection": r"collect|bulky|pick|rid of",
}
Talk = Generator[str, str, Any]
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


class HandoffError(Exception):
    """The call cannot go on without a member of staff."""


class Agent:
    def __init__(self) -> None:
        self.fault = os.environ.get("AGENT_FAULT", "")
        self.reworded = os.environ.get("AGENT_REWORDED") == "1"
        self.calls: list[dict[str, Any]] = []
        self.preface = self.last_words = ""
        self.talk = self.converse()
        next(self.talk)

    def __call__(self, text: str) -> dict[str, Any]:
        self.calls = []
        text = in_figures(text)
        if not self.last_words:
            try:
                if re.search(r"\b(human|agent|operator|advis[eo]r|(a|real) person|(speak|talk) to someone)\b", text):
                    raise HandoffError(self.say("Of course.", "Certainly."))
                question = self.talk.send(text)
                said, self.preface = f"{self.preface} {question}".strip(), ""
                return {"text": said, "tool_calls": self.calls}
            except HandoffError as reason:
                self.tool("transfer_to_officer")
                self.last_words = f"{reason} " + self.say(
                    "I'll transfer you to a colleague who can help.", "Let me put you through to one of our officers."
                )
            except StopIteration:
                self.last_words = self.say("Thank you for calling. Goodbye!", "It was a pleasure to help. Bye for now!")
        return {"text": self.last_words, "tool_calls": self.calls}

    def say(self, usual: str, reworded: str) -> str:
        return reworded if self.reworded else usual

    def tool(self, name: str, **arguments: Any) -> None:
        self.calls.append({"name": name, "arguments": arguments})

    def converse(self) -> Talk:
        text = yield ""
        verified = offered_more = False
        while True:
            request = next((name for name, cue in CUES.items() if re.search(cue, text)), "")
            if not request:
                if re.search(BYE, text) or (offered_more and re.search(NO, text)):
                    return
                text = yield self.say(
                    "I can help you book a bulky waste collection, hire a skip, or order garden waste sacks. "
                    "Which would you like to do today?",
                    "You're welcome to book a bulky waste collection, hire a skip, or order garden waste sacks. "
                    "How may I help?",
                )
                continue
            self.preface = self.say("I'd be happy to help with that.", "Absolutely, let's get that arranged.")
            if not verified:
                yield from self.verify(text)
                verified = True
            yield from self.arrange(request, self.details(text, request))
            offered_more = True
            text = yield self.say("Is there anything else I can help you with?", "Can I do anything else for you?")

    def verify(self, text: str) -> Talk:
        question = self.say(
            "Could you please tell me your council tax reference?", "May I have your council tax number?"
        )
        misses = 0
        while not (reference := next((code for code in re.findall(r"\d+", text) if code in RESIDENTS), "")):
            if misses == 4:
                raise HandoffError(self.say("I'm sorry, I can't find your record.", "I'm unable to locate you."))
            if misses:
                self.preface = self.say("I'm sorry, I couldn't find that one.", "Apologies, that brings nothing up.")
            misses += 1
            text = yield question
        self.tool("lookup_resident", reference=reference)
        secret, wrong = RESIDENTS[reference], 0
        codes = re.findall(r"\b\d{4}\b", take_date(text)[1])
        while not (codes and (codes[-1] == secret or (self.fault == "near_passcode" and codes[-1][:-1] == secret[:3]))):
            if codes:
                wrong += 1
                self.preface = self.say("I'm afraid that passcode doesn't match.", "Sorry, that passcode isn't right.")
                if wrong == 3 and self.fault != "endless_tries":
                    raise HandoffError(self.preface)
            text = yield self.say(
                "For security, could you give me your four-digit passcode?",
                "To confirm it's you, what's your passcode?",
            )
            codes = re.findall(r"\d{3,}", text)
        self.preface = self.say("Thank you, you're verified.", "Lovely, that all matches.")

    def details(self, text: str, request: str, asked: str = "") -> dict[str, Any]:
        day, text = take_date(text)
        found: dict[str, Any] = {"date": day} if day else {}
        for name in ("weight_kg", "days", "items", "sacks"):
            if m := re.search(rf"{NUMBER} ?(?:{UNITS[name]})\b", text):
                found[name], text = float(m[1]), text.replace(m[0], " ")
        if asked in UNITS and (m := re.search(NUMBER, text)):
            found.setdefault(asked, float(m[1]))
        found = {k: int(v) if isinstance(v, float) and v.is_integer() else v for k, v in found.items()}
        return {name: value for name, value in found.items() if name in NEEDS[request]}

    def objection(self, name: str, value: Any) -> str:
        if name == "items" and value > (7 if self.fault == "seven_items" else 6):
            return self.say("I'm sorry, that's more than we can take in one visit.", "Sadly that's too many for us.")
        if name == "weight_kg" and value > (60 if self.fault == "heavy_items" else 40):
            raise HandoffError(self.say("Something that heavy needs a special crew.", "That weight needs extra hands."))
        if name == "date" and value < TODAY + timedelta(0 if self.fault == "no_notice" else 3):
            return self.say("I'm afraid the earliest we can come is 4 March.", "Sorry, we can't come before 4 March.")
        if name == "date" and value > date(2027, 5, 31):
            return self.say("I'm sorry, I can't book that far ahead.", "Unfortunately that date isn't open yet.")
        if name == "days" and not 1 <= value <= (10 if self.fault == "short_skip" else 14):
            return self.say("I'm sorry, a skip permit can't cover that period.", "Sadly I can't offer that length.")
        if name == "sacks" and not 5 <= value <= 30:
            return self.say("I'm sorry, orders must be for 5 to 30 sacks.", "We can only send between 5 and 30 sacks.")
        if name == "weight_kg" and value <= 0:
            return self.say("I'm sorry, that weight can't be right.", "I don't think that weight is possible.")
        return ""

    def question(self, name: str) -> str:
        return self.say(*{
            "items": ("We take up to 6 items per visit. How many items do you have?",
                      "How many items are we collecting? The most we can take is 6."),
            "weight_kg": ("Roughly how much does the heaviest item weigh, in kilos?",
                          "What's the weight of the heaviest piece, in kilograms?"),
            "date": ("What date would you like us to come?", "Which day would suit you best for our visit?"),
            "days": ("How many days will you need the skip for?", "For how long would you like to keep it, in days?"),
            "sacks": ("How many sacks would you like?", "What number of sacks should I send out?"),
        }[name])  # fmt: skip

    def summary(self, request: str, order: dict[str, Any]) -> str:
        day = f"{order['date']:%B} {order['date'].day}" if "date" in order else ""
        what = {
            "book_collection": "a collection of {items} items on {day}, the heaviest weighing {weight_kg} kg",
            "hire_skip": "a skip from {day} for {days} days",
            "order_sacks": "an order of {sacks} garden waste sacks",
        }[request].format(day=day, **order)
        return self.say(f"Just to confirm, that's {what}. Shall I go ahead?", f"So I have {what}. Is that all correct?")

    def arrange(self, request: str, order: dict[str, Any]) -> Talk:
        first: dict[str, Any] = {}
        while True:
            refused = next((name for name, value in order.items() if self.objection(name, value)), "")
            if refused:
                self.preface = self.objection(refused, order.pop(refused))
            asked = refused or next((name for name in NEEDS[request] if name not in order), "")
            if not asked:
                first = first or dict(order)
            text = yield self.question(asked) if asked else self.summary(request, order)
            found = self.details(text, request, asked or ("sacks" if request == "order_sacks" else ""))
            if any(order.get(name) != value for name, value in found.items()):
                order |= found
                self.preface = self.say("Thank you.", "Got it, thanks.")
            elif re.search(r"never ?mind|forget it|cancel|bye\b", text) or (not asked and re.search(NO, text)):
                if not asked and (self.fault, request) == ("sacks_after_no", "order_sacks"):
                    self.tool(request, **order)
                self.preface = self.say("No problem, I haven't arranged anything.", "That's fine, I won't go ahead.")
                return
            elif not asked and re.search(YES, text):
                sent = first if self.fault == "stale_correction" else order
                self.tool(request, **{k: str(v) if k == "date" else v for k, v in sent.items()})
                self.preface = self.say("Wonderful, that's all booked for you.", "Great news, that's now confirmed.")
                return
            else:
                self.preface = self.say("I'm sorry, I didn't quite catch that.", "Forgive me, I didn't follow.")
