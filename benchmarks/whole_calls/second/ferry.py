"""A ferry company's brisk booking line, which confirms each answer in passing as it asks the next question."""

import calendar
import random
import re
from datetime import date
from typing import Any

SPEECH = """
hello: Westerly Ferries, good day to you. | Welcome aboard Westerly Ferries.
menu: Is it a new crossing, a change of date, a cancellation, or a dog to add to a booking?
start: Right you are, {task}. | No bother, {task} it is.
echo: {}, grand. | {}, got it. | Right, {}. | That's {}.
reference: Have you your booking reference there? | What's the six-character code at the top of your ticket?
reference: Read me the reference off your confirmation email, would you?
surname: And the lead passenger's surname? | What last name is that under? | Family name for the ticket?
origin: Where are you sailing from? | Which port are you leaving from? | Starting out from where?
destination: Where are you headed? | Which port are you crossing to? | And going over to where?
day: What day do you want to travel? | When are you looking to go? Just the date for now. | Sailing on which date?
time: Which sailing time? | What time do you want to be away? | And the departure you're after, what time is that?
adults: How many adults? | How many are travelling aged sixteen or over?
children: How many children, if any? | And the number of kids coming along?
vehicle: Are you bringing a vehicle? | Will there be a car going on board with you?
refund: Money back to your card, or a travel voucher? | I can do a voucher or refund the card. Which'll it be?
dogs: How many dogs are coming? | Kennels are one dog apiece, so how many will you need?
summary: So, {}. All in order? | I have {}. Happy for me to put that through? | Reading that back: {}. Okay?
book: {origin} {destination}, {day} at {time}, {adults} and {children}, {vehicle}, {surname}
change: {reference} moving to {day} at {time}
cancel: {reference} to be cancelled, with {refund}
kennel: kennels for {dogs} on {reference}
fix: What needs changing? | Which bit have I got wrong?
sorry: You broke up a bit there. | Missed that, sorry.
done: That's through. Check-in closes 45 minutes before any sailing. | All done, and an email's on its way.
offer: Fancy a Club Lounge pass at eighteen pounds a head? | Can I tempt you with our Sea Miles card while you're on?
more: Anything else for you? | Right so. Can I do anything else today?
bye: Safe travels. Goodbye. | Cheerio now, goodbye.
"""
# Each reason has its cue, its spoken name, its tool and the values that the tool needs.
TRIP = "origin destination day time adults children vehicle surname"
REASONS = {
    "cancel": ("cancel|refund", "a cancellation", "cancel_booking", "reference surname refund"),
    "kennel": (r"\bdogs?\b|kennel|\bpets?\b", "the kennels", "add_kennels", "reference surname dogs"),
    "change": ("change|move|different|amend|switch", "a change", "change_sailing", "reference day time"),
    "book": ("book|cross|ticket|sail|ferry", "a new crossing", "book_crossing", TRIP),
}
PORTS = "holyhead|dublin|liverpool|belfast|douglas|fishguard|rosslare|cairnryan|larne"
CHOICES = {"refund": ["card|money|original", "voucher|credit note"]}
COUNTS = {"adults": "adult|grown", "children": "child|kid", "dogs": "dog|kennel"}
FLAGS = {"vehicle": (r"vehicle|\bcar\b|\bvan\b", "with a vehicle", "on foot")}
LABELS = {"reference": "ref|code", "surname": "name", "origin": "from|origin|departure port", "destination": "destin"}
LABELS |= {"day": r"date|\bday", "time": "time", "vehicle": r"vehicle|\bcar\b", "refund": "refund", **COUNTS}
IDENTITY, OFFER = ["reference"], "accept_offer"
SMALL = "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen"
SMALL += " seventeen eighteen nineteen"
NTH = "zeroth first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth thirteenth fourteenth"
NTH += " fifteenth sixteenth seventeenth eighteenth nineteenth twentieth"
TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
NUMBERS = {w: str(n) for n, w in enumerate(SMALL.split())} | {w: f"{n}th" for n, w in enumerate(NTH.split())}
NUMBERS |= {w: f"{n}0~" for n, w in enumerate(TENS.split(), 2)} | {"thirtieth": "30th"}
MONTHS = [name[:3].lower() for name in calendar.month_name[1:]]
MONTH = "|".join([name.lower() for name in calendar.month_name[1:]] + MONTHS)
NATO = "alpha bravo charlie delta echo foxtrot golf hotel india juliet kilo lima mike november oscar papa quebec"
NATO += " romeo sierra tango uniform victor whiskey xray yankee zulu"
FILLER = "i it its is that the a an my our his her he she they we this and yes yeah no not oh um uh er erm well so ok"
FILLER += " okay sure sorry please thanks thank you hi hello name surname last full of course right would be let me"
FILLER += " see in on at for was called spelled spelt under actually said wrong pet owner town mr mrs ms am pm nope"
FILLER += " certainly absolutely cheers alright hmm ah great fine just sounds good yep again here there"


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
    typed = [r"(?P<y>\d{4})-(?P<m>\d\d)-(?P<d>\d\d)", r"(?P<d>\d\d?)/(?P<m>\d\d?)(?:/(?P<y>\d{4}))?"]
    worded = [rf"(?<![:\d]){day} (?:of )?{month}(?! \d\d?[snrt]){year}", rf"{month} (?:the )?{day}\b{year}"]
    for pattern in typed + worded:
        if m := re.search(rf"\b{pattern}", text):
            number = int(m["m"]) if m["m"].isdigit() else MONTHS.index(m["m"][:3]) + 1
            full = int((m["y"] or "2027").replace(" ", ""))  # The diary is fixed in 2027, so that calls repeat.
            if full and 1 <= number <= 12 and 1 <= int(m["d"]) <= calendar.monthrange(full, number)[1]:
                return date(full, number, int(m["d"])).isoformat(), text.replace(m[0], " ; ")
    return "", text


def take_time(text: str, asked: bool) -> tuple[str, str]:
    text = re.sub(r"\b(noon|midday)\b", "12 pm", re.sub(r"(?<![a-z])([ap])\.? ?m\b\.?", r" \1m", text))
    before = r"(?:(half|quarter|\d\d?)(?: minutes)? (past|after|to) |(half) )?"
    pattern = rf"\b{before}([01]?\d|2[0-3])(?:[:. ]?(0 ?\d|[1-5]\d))?\b( *(?:[ap]m|o'?clock|in the \w+|at night))?"
    for m in re.finditer(pattern, text):
        if asked or m[2] or m[6] or ":" in m[0] or text[: m.start()].endswith("at "):
            hour, shift = int(m[4]), {"half": 30, "quarter": 15}.get(m[1] or m[3]) or int(m[1] or 0)
            late = re.search("pm|afternoon|evening|night", text) or (hour < 7 and not re.search("am|morn", m[6] or ""))
            minutes = (hour + 12 * bool(late and hour < 12)) * 60 + int((m[5] or "0").replace(" ", ""))
            minutes += -shift if m[2] == "to" else shift
            return f"{minutes // 60:02}:{minutes % 60:02}", text.replace(m[0], " ; ")
    return "", text


def names(text: str) -> list[str]:
    """Return the runs of words that may be names, the likeliest first."""
    text = re.sub(r"(?<![\w'])(?:[A-Za-z][ ,.-]+){2,}[A-Za-z]\b(?!')", lambda m: re.sub(r"\W", "", m[0]).title(), text)
    text = re.sub(r"'(s|m|d|ll|re|ve)\b|\w+n't", " ;", text.title().replace("'S", "'s") if text.islower() else text)
    known = {*FILLER.split(), *NUMBERS, *MONTH.split("|"), *(day.lower() for day in calendar.day_name)}
    known |= set(PORTS.split("|"))
    text = re.sub(r"[\w'-]+", lambda m: "_" if m[0].lower() in known or not m[0][0].isupper() else m[0], text)
    runs = re.finditer(r"[A-Z][\w'-]+(?: [A-Z][\w'-]+)*", text)
    return [m[0] for m in sorted(runs, key=lambda m: text[: m.start()].strip()[-1:] in ("", ".", "!", "?"))]


def take_code(text: str, shape: str) -> tuple[str, str]:
    """Find a code, whole or spelled, whose shape has A for each letter and 9 for each digit."""
    spelled = re.sub(r"\b([a-z]),? (?:as in|for) [a-z]+", r"\1", text.replace("x ray", "xray"))
    spelled = re.sub(r"[a-z]+", lambda m: m[0][0] if m[0] in NATO.split() else m[0], spelled)
    m = re.search(r"(?<![\w'])" + r"[ ,.-]*".join("[a-z]" if c == "A" else r"\d" for c in shape) + r"\b", spelled)
    return (re.sub(r"\W", "", m[0]).upper(), spelled.replace(m[0], " ; ")) if m else ("", text)


def hear(text: str, slots: list[str], asked: list[str]) -> dict[str, str]:
    """Find the slots' values. A bare number, name or yes counts only for a slot that was asked for."""
    found: dict[str, str] = {}
    for slot, (cue, _, _) in FLAGS.items():
        clause = re.search(rf"[^,.]*({cue})[^,.]*", text.lower())
        found[slot] = (yes_no(text) if slot in asked else "") or (yes_no(clause[0]) or "yes" if clause else "")
    text = re.sub(r"\bnot (?!right|correct|quite)[^,.]*", "", text)
    when, rest = take_date(figures(text))
    for slot, options in CHOICES.items():
        found[slot] = next((o.split("|")[0] for o in options if re.search(rf"\b({o})", rest)), "")
    found["day"] = when
    if "reference" in slots and not re.search(r"\b(at|is|to) \d{4}\b", rest):
        found["reference"], rest = take_code(rest, "AA9999")
    if "on foot" in rest or "foot passenger" in rest:
        found["vehicle"] = "no"
    ports = {"origin": rf"from ({PORTS})|({PORTS}) to\b", "destination": rf"(?:to|for) ({PORTS})"}
    cued = {slot: m[1] or m[2] for slot, pattern in ports.items() if (m := re.search(pattern, rest))}
    found |= cued or {slot: m[0] for slot in asked[:1] if slot in ports and (m := re.search(PORTS, rest))}
    rest = re.sub(r"\b(just me|only me|myself)\b", "1 adult", re.sub(r"\b(none|no(?= child| kid))\b", "0", rest))
    for slot, cue in COUNTS.items():
        if m := re.search(rf"\b(\d\d?) (?:{cue})", rest) or re.search(rf"(?:{cue})\w*(?: is| are|:) (\d\d?)\b", rest):
            found[slot], rest = m[1], rest.replace(m[0], " ; ")
    found["time"], rest = take_time(rest, "time" in asked)
    if len(asked) == 1 and asked[0] in COUNTS and (m := re.search(r"\b\d\d?\b", rest)):
        found.setdefault(asked[0], m[0])
    if "surname" in asked and not found.get("reference"):
        found["surname"] = next((name.split()[-1] for name in names(text)), "")
    return {slot: found[slot] for slot in slots if found.get(slot)}


def spoken(slot: str, value: str) -> str:
    if slot in FLAGS:
        return FLAGS[slot][1 if value == "yes" else 2]
    if slot == "day":
        return f"{date.fromisoformat(value):%A} {int(value[8:])} {date.fromisoformat(value):%B}"
    if slot == "time":
        return f"{int(value[:2]) % 12 or 12}.{value[3:]}{'am' if value < '12' else 'pm'}".replace(".00", "")
    if slot == "reference":
        return "booking " + " ".join(NATO.split()[ord(c) - 65].title() if c.isalpha() else c for c in value)
    if slot in COUNTS:
        word = "no" if value == "0" else dict(enumerate(SMALL.split())).get(int(value), value)
        return f"{word} {slot.removesuffix('s').removesuffix('ren') if value == '1' else slot}"
    forms = {"origin": f"from {value.title()}", "destination": f"to {value.title()}", "surname": f"name of {value}"}
    return forms.get(slot) or ("a travel voucher" if value == "voucher" else "the money back on your card")


class Agent:
    def __init__(self) -> None:
        self.stage = self.reason = self.last = ""
        self.random = random.Random(0)
        self.values: dict[str, str] = {}
        self.slots: list[str] = []
        self.asked: list[str] = []
        self.echoed: list[str] = []
        self.calls: list[dict[str, Any]] = []

    def __call__(self, text: str) -> dict[str, Any]:
        self.random.seed(self.last + text)
        self.calls, text = [], text.replace("\u2019", "'").strip()
        if re.search(r"\b(human|operator|representative|(a|real) person|an agent)\b", text.lower()):
            self.calls.append({"name": "transfer_to_staff", "arguments": {}})
            self.stage, self.last = "bye", "Hold on and I'll put you through to the port office."
        elif not self.stage:
            self.last = f"{self.say('hello')} {self.begin(text)}"
        elif not re.search(r"repeat that|say that again|\bpardon|come again", text.lower()):
            self.last = self.respond(text)
        return {"text": re.sub(r"(^|[.?!] )([a-z])", lambda m: m[0].upper(), self.last), "tool_calls": self.calls}

    def say(self, key: str) -> str:
        return self.random.choice(" | ".join(re.findall(rf"^{key}: (.*)", SPEECH, re.MULTILINE)).split(" | "))

    def go(self, stage: str) -> str:
        self.stage = stage
        return self.say(stage)

    def begin(self, text: str) -> str:
        self.reason = next((name for name, (cue, *_) in REASONS.items() if re.search(cue, text.lower())), "")
        if not self.reason:
            return self.go("menu")
        slots = REASONS[self.reason][3].split()
        self.slots = sorted(slots, key=lambda slot: (slot not in IDENTITY, self.random.random()))
        self.values = hear(text, self.slots, [])
        return f"{self.say('start').format(task=REASONS[self.reason][1])} {self.advance()}"

    def advance(self) -> str:
        self.echoed = []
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
        if self.stage in ("summary", "fix"):
            return self.review(text, answer)
        if self.stage == "offer":
            self.calls += [{"name": OFFER, "arguments": {}}] if answer == "yes" else []
            return self.go("bye" if "bye" in text.lower() else "more")
        finished = answer == "no" or re.search(r"bye|that's (all|it|everything)|all set|thank|good", text.lower())
        return self.go("bye") if finished or self.stage == "bye" else self.begin(text)

    def collect(self, text: str) -> str:
        doubted = self.echoed if re.match(r"(no|sorry|actually|wait|that's (not|wrong))\b", text.lower()) else []
        found = self.changes(text, doubted, [slot for slot in doubted if slot not in FLAGS])
        found = found or self.changes(text, self.slots, self.asked)
        if not found and self.asked == ["children"] and yes_no(text) == "no":
            found = {"children": "0"}
        if not found:
            self.values = {slot: value for slot, value in self.values.items() if slot not in doubted}
            return f"{self.say('sorry')} {self.advance()}"
        self.values |= found
        question = self.advance()
        self.echoed = list(found) if self.stage == "ask" else []
        echo = ", ".join(spoken(slot, found[slot]) for slot in self.echoed)
        return f"{self.say('echo').format(echo)} {question}" if echo else question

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
