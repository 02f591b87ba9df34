"""A parcel carrier's directed-dialogue IVR, with spoken menus and keypad entry."""

import calendar
import random
import re
from datetime import date
from typing import Any

SPEECH = """
hello: Redwing Parcel. | Redwing Parcel automated service. Calls may be recorded.
menu: Main menu. Say redelivery, hold a package, report damage, or schedule a pickup.
menu: For redelivery, press 1. To hold a package, press 2. To report damage, press 3. For a pickup, press 4.
start: {task}. | Okay, {task}.
tracking: Using your keypad, enter the ten-digit tracking number, followed by the pound key.
tracking: Key in the number under the barcode on your label, then press pound. | Enter your tracking number now.
zip: ZIP code? | Say or enter the five-digit ZIP code for the address. | Next, the ZIP.
day: What day? Say a month and day, like June fifth. | Say the date you want the driver to come. | Which date?
window: Morning, afternoon, or evening? | Choose a delivery window. You can say morning, afternoon, or evening.
window: For morning, press 1. For afternoon, press 2. For evening, press 3.
location: Which counter: Downtown, Riverside, or Northgate? | Say one of these. Downtown. Riverside. Northgate.
location: Press 1 for Downtown, 2 for Riverside, or 3 for Northgate.
phone: Enter a ten-digit callback number. | Say or key in your phone number, area code first.
value: State the value of the contents in dollars and cents. | How much was the item worth? | Amount of claim?
packaging: Do you still have the packaging? Yes or no. | If you kept the box, press 1. If not, press 2.
count: How many packages? | Number of pieces? | Say the number of boxes going out.
heavy: Is anything over fifty pounds? | Any heavy items? Say yes or no.
check: I heard {}. Correct? | {}. If that's right, press 1. If not, press 2. | That was {}, right?
summary: {}. Is that correct? | To confirm. {}. Press 1 to submit or 2 to make a change.
redeliver: Redelivery {day}, in the {window}
hold: Hold at {location}, callback {phone}
damage: Claim for {value}, packaging {packaging}
pickup: Pickup {day}, piece count {count}, {heavy}
fix: Which item is wrong? | Say the item to change.
sorry: Invalid entry. | Sorry, I didn't get that.
done: Request accepted. | Done. Your confirmation number is 7 7 3 0 2.
offer: Redwing Plus members skip the line for $4.99 a month. To join, press 1. Otherwise, press 2.
offer: Stay on the line for a two-question survey? Yes or no.
more: Anything else? | Do you need anything else today?
bye: Goodbye. | Thank you for calling Redwing. Goodbye.
"""
# Each reason has its cue, its spoken name, its tool and the values that the tool needs.
REASONS = {
    "damage": ("damage|broken|smashed|crushed", "damage report", "report_damage", "tracking value packaging"),
    "hold": (r"\bhold|\bheld|counter", "package hold", "hold_package", "tracking location phone"),
    "redeliver": ("deliver|missed", "redelivery", "schedule_redelivery", "tracking zip day window"),
    "pickup": ("pick|collect|send|ship", "new pickup", "schedule_pickup", "zip count day heavy"),
}
MENU = {"1": "redelivery", "2": "hold", "3": "damage", "4": "pickup"}
CHOICES = {"window": ["morning", "afternoon", "evening"], "location": ["downtown", "riverside", "northgate"]}
LENGTHS = {"tracking": 10, "phone": 10, "zip": 5}
FLAGS = {"packaging": ("packaging|box", "kept", "discarded"), "heavy": ("heavy|over 50", "heavy", "nothing heavy")}
LABELS = {"day": "date|day", "window": "window|time", "location": "location|counter", "count": "count|number|pieces"}
LABELS |= {"phone": "phone|number", "value": "value|amount|claim", "packaging": "packaging|box", "heavy": "heavy"}
IDENTITY, CHECKED, OFFER = ["tracking"], ["tracking", "zip", "value"], "accept_offer"
SMALL = "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen"
SMALL += " seventeen eighteen nineteen"
NTH = "zeroth first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth thirteenth fourteenth"
NTH += " fifteenth sixteenth seventeenth eighteenth nineteenth twentieth"
TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
NUMBERS = {w: str(n) for n, w in enumerate(SMALL.split())} | {w: f"{n}th" for n, w in enumerate(NTH.split())}
NUMBERS |= {w: f"{n}0~" for n, w in enumerate(TENS.split(), 2)} | {"thirtieth": "30th"}
MONTHS = [name[:3].lower() for name in calendar.month_name[1:]]
MONTH = "|".join([name.lower() for name in calendar.month_name[1:]] + MONTHS)


def figures(text: str) -> str:
    """Lower the text and write its number words as digits."""
    text = re.sub(r"(?<=[a-z])-(?=[a-z])", " ", re.sub(r"(?<=\d),(?=\d{3}\b)", "", text.lower()))
    text = re.sub(r"[a-z]+", lambda m: NUMBERS.get(m[0], m[0]), text)
    text = re.sub(r"0~ ([1-9])(?!\d)", r"\1", text).replace("~", "")
    text = re.sub(r"\b(double|triple) (\d)", lambda m: m[2] * (2 if m[1] == "double" else 3), text)
    text = re.sub(r"(?<=\d )oh\b|(?<=\d, )oh\b|\boh(?= \d| oh)", "0", text)
    for word, size in (("hundred", 100), ("thousand", 1000)):
        pattern = rf"\b(\d+|a) {word}(?:,?(?: and)? (\d{{1,3}})\b)?"
        text = re.sub(pattern, lambda m, size=size: str(int(m[1].replace("a", "1")) * size + int(m[2] or 0)), text)
    return text


def yes_no(text: str) -> str:
    text = re.sub("no problem|why not", "sure", text.lower())
    if re.search(r"\b(yes|yeah|yep|yup|aye)\b", text):
        return "yes"
    if re.search(r"\b(no|nope|nah|not|never|none|nobody|nothing|wrong|incorrect|without|pass|cannot)\b|n't", text):
        return "no"
    agree = r"right|correct|sure|ok|okay|absolutely|indeed|exactly|perfect|good|fine|ahead|please do|confirm\w*|i do"
    return "yes" if re.search(rf"\b({agree}|that's it|of course|i am|i have|we are|it is|it can)\b", text) else ""


def take_date(text: str) -> tuple[str, str]:
    """Return the date in the text, or an empty string, and the rest of the text."""
    day, month = r"(?P<d>\d\d?)(?:st|nd|rd|th)?", rf"(?P<m>{MONTH})\b\.?"
    year = r"(?:,? (?:of )?(?P<y>(?:19|20) ?\d ?\d)\b)?"
    typed = [r"(?P<y>\d{4})-(?P<m>\d\d)-(?P<d>\d\d)", r"(?P<m>\d\d?)/(?P<d>\d\d?)(?:/(?P<y>\d{4}))?"]
    worded = [rf"(?<![:\d]){day} (?:of )?{month}(?! \d\d?[snrt]){year}", rf"{month} (?:the )?{day}\b{year}"]
    for pattern in typed + worded:
        if m := re.search(rf"\b{pattern}", text):
            number = int(m["m"]) if m["m"].isdigit() else MONTHS.index(m["m"][:3]) + 1
            full = int((m["y"] or "2027").replace(" ", ""))  # The diary is fixed in 2027, so that calls repeat.
            if full and 1 <= number <= 12 and 1 <= int(m["d"]) <= calendar.monthrange(full, number)[1]:
                return date(full, number, int(m["d"])).isoformat(), text.replace(m[0], " ; ")
    return "", text


def hear(text: str, slots: list[str], asked: list[str]) -> dict[str, str]:
    """Find the slots' values. A bare number or yes counts only for a slot that was asked for."""
    found: dict[str, str] = {}
    for slot, (cue, _, _) in FLAGS.items():
        clause = re.search(rf"[^,.]*({cue})[^,.]*", text.lower())
        found[slot] = (yes_no(text) if slot in asked else "") or (yes_no(clause[0]) or "yes" if clause else "")
    text = re.sub(r"\bnot (?!right|correct|quite)[^,.]*", "", text)
    when, rest = take_date(figures(text))
    for slot, options in CHOICES.items():
        found[slot] = next((o.split("|")[0] for o in options if re.search(rf"\b({o})", rest)), "")
        if slot in asked and (key := re.fullmatch(r"\D*([123])(?:th 1|th)?\D*", rest)):
            found[slot] = found[slot] or options[int(key[1]) - 1]
    found["day"] = when
    runs = [re.sub(r"\D", "", run) for run in re.findall(r"\d[\d ,.()-]*", rest)]
    for slot, length in LENGTHS.items():
        if slot in asked or slot in rest:
            found[slot] = next((run for run in runs if len(run) == length), "")
    if m := re.search(r"\b(\d\d?)\b" + ("" if "count" in asked else " (?:package|box|parcel)"), rest):
        found["count"] = m[1]
    m = re.search(r"(\d+)(?:(\.| point )(\d ?\d?)|(?: dollars?,?)?(?: and)? (\d\d?)\b)?", rest)
    if m and ("value" in asked or re.search(r"\$|dollar", rest)):
        found["value"] = f"{m[1]}.{m[3].replace(' ', '').ljust(2, '0') if m[3] else (m[4] or '').zfill(2)}"
    return {slot: found[slot] for slot in slots if found.get(slot)}


def spoken(slot: str, value: str) -> str:
    if slot in FLAGS:
        return FLAGS[slot][1 if value == "yes" else 2]
    if slot == "day":
        return f"{date.fromisoformat(value):%A, %B} {int(value[8:])}"
    if slot == "value":
        return f"{value[:-3]} dollars" + (f" and {int(value[-2:])} cents" if int(value[-2:]) else "")
    return " ".join(value) if slot in LENGTHS else value


class Agent:
    def __init__(self) -> None:
        self.stage = self.reason = self.last = ""
        self.random = random.Random(0)
        self.values: dict[str, str] = {}
        self.slots: list[str] = []
        self.asked: list[str] = []
        self.unchecked: list[str] = []
        self.calls: list[dict[str, Any]] = []

    def __call__(self, text: str) -> dict[str, Any]:
        self.random.seed(self.last + text)
        self.calls, text = [], text.replace("\u2019", "'").strip()
        if self.stage in ("check", "summary", "offer", "more") or (self.stage == "ask" and self.asked[0] in FLAGS):
            text = {"1": "yes", "2": "no"}.get(figures(text).strip("#."), text)
        if re.search(r"\b(human|operator|representative|(a|real) person|an agent)\b", text.lower()):
            self.calls.append({"name": "transfer_to_staff", "arguments": {}})
            self.stage, self.last = "bye", "Transferring. Please hold."
        elif not self.stage:
            menu = self.random.random() < 0.3  # Some calls get the menu whatever the caller opened with.
            self.last = f"{self.say('hello')} {self.go('menu') if menu else self.begin(text)}"
        elif not re.search(r"repeat that|say that again|\bpardon|come again", text.lower()):
            self.last = self.respond(text)
        return {"text": re.sub(r"(^|[.?!] )([a-z])", lambda m: m[0].upper(), self.last), "tool_calls": self.calls}

    def say(self, key: str) -> str:
        return self.random.choice(" | ".join(re.findall(rf"^{key}: (.*)", SPEECH, re.MULTILINE)).split(" | "))

    def go(self, stage: str) -> str:
        self.stage = stage
        return self.say(stage)

    def begin(self, text: str) -> str:
        text = MENU.get(figures(text).strip("#."), text)
        self.reason = next((name for name, (cue, *_) in REASONS.items() if re.search(cue, text.lower())), "")
        if not self.reason:
            return self.go("menu")
        slots = REASONS[self.reason][3].split()
        self.slots = sorted(slots, key=lambda slot: (slot not in IDENTITY, self.random.random()))
        self.values = hear(text, self.slots, [])
        self.unchecked = [slot for slot in self.values if slot in CHECKED]
        return f"{self.say('start').format(task=REASONS[self.reason][1])} {self.advance()}"

    def advance(self) -> str:
        if self.unchecked:
            self.asked = self.unchecked[:1]
            return self.go("check").format(spoken(self.asked[0], self.values[self.asked[0]]))
        self.stage, self.asked = "ask", [slot for slot in self.slots if slot not in self.values][:1]
        if self.asked:
            return self.say(self.asked[0])
        details = self.say(self.reason).format(**{slot: spoken(slot, value) for slot, value in self.values.items()})
        return self.go("summary").format(details)

    def changes(self, text: str, slots: list[str], asked: list[str]) -> dict[str, str]:
        return {slot: value for slot, value in hear(text, slots, asked).items() if value != self.values.get(slot)}

    def respond(self, text: str) -> str:
        answer = yes_no(text)
        if self.stage == "menu":
            return self.begin(text)
        if self.stage == "ask":
            return self.collect(text)
        if self.stage == "check":
            if found := self.changes(text, self.asked, self.asked if answer != "yes" else []):
                self.values |= found
            elif answer and self.unchecked.pop(0) and answer == "no":
                del self.values[self.asked[0]]
            return self.advance()
        if self.stage in ("summary", "fix"):
            return self.review(text, answer)
        if self.stage == "offer":
            self.calls += [{"name": OFFER, "arguments": {}}] if answer == "yes" else []
            return self.go("bye" if "bye" in text.lower() else "more")
        finished = answer == "no" or re.search(r"bye|that's (all|it|everything)|all set|thank|good", text.lower())
        return self.go("bye") if finished or self.stage == "bye" else self.begin(text)

    def collect(self, text: str) -> str:
        found = self.changes(text, self.slots, self.asked)
        self.values |= found
        self.unchecked += [slot for slot in found if slot in CHECKED]
        return self.advance() if found else f"{self.say('sorry')} {self.advance()}"

    def review(self, text: str, answer: str) -> str:
        if answer == "yes" and not re.search(r"\b(but|except|actually)\b", text.lower()):
            self.calls.append({"name": REASONS[self.reason][2], "arguments": dict(self.values)})
            return f"{self.say('done')} {self.go('offer')}"
        slots = [slot for slot in self.slots if slot in LABELS]
        named = [slot for slot in slots if re.search(LABELS[slot], text.lower())]
        found = self.changes(text, slots, [])
        found = found or self.changes(text, slots, [slot for slot in named or slots if slot not in FLAGS])
        if not found and not named:
            return self.go("fix") if self.stage == "summary" and answer else self.advance()
        self.values = {slot: value for slot, value in self.values.items() if found or slot not in named} | found
        return self.advance()
