"""A car insurer's formal claims line, which verifies the caller and mostly asks by statement."""

import calendar
import random
import re
from datetime import date
from typing import Any

SPEECH = """
hello: You are through to Harbour Mutual motor claims. Calls are recorded for training and fraud prevention.
hello: Thank you for calling the Harbour Mutual claims department.
menu: Please state whether you wish to report an accident, arrange a glass repair, pay an excess, or hire a car.
start: I can assist with {task}. Some security details are required first. | Certainly, {task}. Security comes first.
thanks: Thank you. | That has been noted. | I have recorded that.
policy: Please provide your policy number. | I will need the eight digits shown on your certificate of insurance.
surname: Kindly state the policyholder's surname. | May I have your last name as it appears on the policy?
born: Please confirm your date of birth. | For data protection purposes, I need to know when you were born.
day: Please tell me the date on which the incident occurred. | On what date did this happen?
town: I now need the town or city where it took place. | In which town did the collision occur?
injured: Was anybody hurt? | I am required to ask whether anyone sustained an injury.
drivable: Is the vehicle still safe to drive? | Please advise whether the car can be driven.
plate: Please give the registration of the vehicle. | The next item is the car's number plate.
glass: Would you describe the damage as a chip, a crack, or shattered? | Is the glass chipped, cracked or shattered?
visit: Please name a convenient date for the technician to attend. | On which day should our fitter call?
amount: Please state the sum you wish to pay today. | How much of the excess will you be settling?
start_day: From what date will you require the car? | I need the day on which the hire should begin.
days: For how many days will it be needed? | Please indicate the length of the hire in days.
gearbox: Do you require a manual or an automatic? | Please specify the transmission, either manual or automatic.
check: I have that as {}. Is that accurate? | Allow me to repeat that: {}. Please confirm.
summary: The record will read as follows: {}. Do you confirm that this is true and complete?
summary: I am about to submit {}. Please say yes to proceed, or tell me what is incorrect.
accident: an incident in {town} on {day}, with {injured}, and the vehicle {drivable}
windscreen: {glass} glass on {plate}, to be attended on {visit}
excess: a payment of {amount} from the card held on file
hire: one {gearbox} car for {days} days from {start_day}
fix: I apologise. Which detail requires amendment? | Please tell me which item is incorrect.
sorry: I am afraid I did not understand. | I beg your pardon.
done: That has been submitted, and you will have written confirmation within 2 working days. | That is now complete.
offer: You are eligible for breakdown cover at £6.50 per month. Do you wish to add it to your policy?
offer: We are inviting customers to take part in a brief satisfaction survey. Would you be willing?
more: Understood. Is there any other matter I can assist with? | Very well. Will there be anything else?
bye: Thank you for calling Harbour Mutual. Goodbye. | That concludes the call. Goodbye.
"""
# Each reason has its cue, its spoken name, its tool and the values that the tool needs beside the caller's identity.
REASONS = {
    "excess": (r"excess|\bpay", "your excess", "pay_excess", "amount"),
    "hire": ("hire|courtesy|replacement car", "a hire car", "book_hire_car", "start_day days gearbox"),
    "windscreen": ("glass|windscreen|window", "a glass repair", "book_glass_repair", "plate glass visit"),
    "accident": (r"accident|crash|\bhit|colli|claim", "a new claim", "open_claim", "day town injured drivable"),
}
CHOICES = {"glass": ["chipped|chip", "cracked|crack", "shattered|smash"], "gearbox": ["manual", "automatic|auto"]}
FLAGS = {"injured": ("hurt|injur", "injuries", "no injuries")}
FLAGS |= {"drivable": ("drive?able|be driven|still drive", "fit to drive", "unfit to drive")}
LABELS = {"day": "date", "visit": "date", "start_day": "date|start", "town": "town|city|place|location"}
LABELS |= {"plate": "reg|plate", "glass": "damage", "amount": "amount|sum", "days": "days|length", "gearbox": "gear"}
LABELS |= {"injured": "hurt|injur", "drivable": "driv"}
IDENTITY, CHECKED, OFFER = ["policy", "surname", "born"], ["policy", "surname", "born", "plate"], "accept_offer"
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


def names(text: str) -> list[str]:
    """Return the runs of words that may be names, the likeliest first."""
    text = re.sub(r"(?<![\w'])(?:[A-Za-z][ ,.-]+){2,}[A-Za-z]\b(?!')", lambda m: re.sub(r"\W", "", m[0]).title(), text)
    text = re.sub(r"'(s|m|d|ll|re|ve)\b|\w+n't", " ;", text.title().replace("'S", "'s") if text.islower() else text)
    known = {*FILLER.split(), *NUMBERS, *MONTH.split("|"), *(day.lower() for day in calendar.day_name)}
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
    found |= {slot: when for slot in ("day", "visit", "start_day") if "born" not in asked}
    found["born"] = when if "born" in asked and when < "2012" else ""
    if m := re.search(r"(?<!\d)\d(?:[ ,.-]*\d){7}(?![ ,-]*\d)", rest):
        found["policy"], rest = re.sub(r"\D", "", m[0]), rest.replace(m[0], " ; ")
    if "plate" in asked:
        found["plate"], rest = take_code(rest, "AA99AAA")
    rest = re.sub(r"\b(a|\d) weeks?", lambda m: f"{7 * int(m[1].replace('a', '1'))} days", rest)
    if m := re.search(r"\b(\d\d?)\b" + ("" if "days" in asked else " days"), rest):
        found["days"] = m[1]
    m = re.search(r"(\d+)(?:(\.| point )(\d ?\d?)|(?: pounds?,?)?(?: and)? (\d\d?)\b)?", rest)
    if m and ("amount" in asked or re.search("£|pound", rest)):
        found["amount"] = f"{m[1]}.{m[3].replace(' ', '').ljust(2, '0') if m[3] else (m[4] or '').zfill(2)}"
    found |= {slot: name for slot in ("surname", "town") if slot in asked for name in names(text)[:1]}
    return {slot: found[slot] for slot in slots if found.get(slot)}


def spoken(slot: str, value: str) -> str:
    if slot in FLAGS:
        return FLAGS[slot][1 if value == "yes" else 2]
    if slot in ("born", "day", "visit", "start_day"):
        day = int(value[8:])
        nth = NTH.split()[day] if day <= 20 else f"{TENS.split()[day // 10 - 2]}-{NTH.split()[day % 10]}"
        return f"the {'thirtieth' if day == 30 else nth} of {date.fromisoformat(value):%B %Y}"
    if slot in ("policy", "plate"):
        return " ".join(SMALL.split()[int(c)] if c.isdigit() else c for c in value)
    if slot == "amount":
        return f"{value[:-3]} pounds" + (f" and {int(value[-2:])} pence" if int(value[-2:]) else "")
    return f"{value}, spelled {'-'.join(filter(str.isalpha, value.upper()))}" if slot == "surname" else value


class Agent:
    def __init__(self) -> None:
        self.stage = self.reason = self.last = ""
        self.random = random.Random(0)
        self.values: dict[str, str] = {}
        self.slots: list[str] = []
        self.asked: list[str] = []
        self.unchecked: list[str] = []
        self.calls: list[dict[str, Any]] = []
        self.verified = False

    def __call__(self, text: str) -> dict[str, Any]:
        self.random.seed(self.last + text)
        self.calls, text = [], text.replace("\u2019", "'").strip()
        if re.search(r"\b(human|operator|representative|(a|real) person|an agent)\b", text.lower()):
            self.calls.append({"name": "transfer_to_staff", "arguments": {}})
            self.stage, self.last = "bye", "Please hold while I transfer you to a claims handler."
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
        slots, self.verified = IDENTITY + slots, False
        self.slots = sorted(slots, key=lambda slot: (slot not in IDENTITY, self.random.random()))
        self.values = hear(text, self.slots, [])
        self.unchecked = [slot for slot in self.values if slot in CHECKED]
        return f"{self.say('start').format(task=REASONS[self.reason][1])} {self.advance()}"

    def advance(self) -> str:
        if self.unchecked:
            self.asked = self.unchecked[:1]
            return self.go("check").format(spoken(self.asked[0], self.values[self.asked[0]]))
        if not self.verified and all(slot in self.values for slot in IDENTITY):
            self.verified = True
            self.calls.append({"name": "verify_policyholder", "arguments": {s: self.values[s] for s in IDENTITY}})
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
        return f"{self.say('thanks' if found else 'sorry')} {self.advance()}"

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
