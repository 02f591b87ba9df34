"""A veterinary practice's chatty assistant, which gives its reasons and asks two things at once."""

import calendar
import random
import re
from datetime import date
from typing import Any

SPEECH = """
hello: Hi there, you've reached Willowbank Vets, I'm Poppy! | Hello, and thanks so much for calling Willowbank Vets!
menu: I can book or cancel a visit, sort out a repeat prescription, or register a new pet. What can I do for you?
start: Of course, I'd be happy to help with {task}. | Absolutely, let's get {task} sorted together.
thanks: Perfect, thank you! | Lovely, I've got that. | Great, that's really helpful. | Wonderful, thanks for that.
one: So that I get everything right on our records, {}? | Just so the team has what they need, {}? | Now, {}?
two: A couple of quick things so I can keep our notes straight: {}, and {}? | Let me ask, {}? And also, {}?
two: If you don't mind my asking, {}, and while we're at it, {}? That just saves you time at the desk.
owner: could I take your full name | who am I speaking with today | what's your own first and last name
phone: what's the best number to reach you on | which mobile should we text if anything changes
pet: what's your pet's name | what is your little one called | who's the patient
species: what kind of animal do you have | are we talking about a dog, a cat, a rabbit or a hamster
day: which day is the visit for | what date should I look at in the diary
time: what time would suit you best | when in the day would you like to come in
medicine: which medication do you need | what's the name of the medicine on the label
packs: how many packs would you like | how many boxes should we put aside
handover: would you prefer collection or delivery | will you collect it or shall we post it out
age: how old is your pet | roughly what age are they in years
insured: do you have pet insurance | are they covered by an insurance policy at the moment
summary: Let me just make sure I've got it all: {}. Does that sound right? | So that's {}. Shall I go ahead?
summary: Okay, here's what I have, and do tell me if anything's off. It's {}. Have I got that right?
book: a visit for {pet} the {species} on {day} at {time}, under {owner}
refill: {packs} of {medicine} for {pet}, for {handover}, under the name {owner}
cancel: a cancellation of {pet}'s visit on {day}, for {owner}
register: {pet}, a {age}-year-old {species} who is {insured}, with {owner} on the number ending {phone}
fix: Oh, I'm sorry about that! Which part should I change? | Thanks for catching that. What should it be instead?
sorry: Sorry, I don't think I quite caught that. | Oh dear, I missed that one, my apologies.
done: Brilliant, that's all taken care of! | There we go, it's all gone through for you.
offer: By the way, our Healthy Paws plan covers jabs and flea care for £14 a month. Would you like me to sign you up?
offer: Before you go, lots of owners love our monthly newsletter. Can I pop you on the list?
more: No problem at all! Is there anything else I can help with? | Of course. Was there anything more on your mind?
bye: Thanks so much for calling, and give them a cuddle from us. Bye for now! | Have a lovely day. Goodbye!
"""
# Each reason has its cue, its spoken name, its tool and the values that the tool needs.
REASONS = {
    "cancel": ("cancel|can't make|call off", "that cancellation", "cancel_visit", "owner pet day"),
    "refill": ("prescri|refill|tablets|medic", "a refill", "order_refill", "owner pet medicine packs handover"),
    "register": ("regist|join|new p", "your registration", "register_pet", "owner phone pet species age insured"),
    "book": ("book|appointment|visit|check|seen?\\b", "an appointment", "book_visit", "owner pet species day time"),
}
CHOICES = {
    "species": ["dog|puppy", "cat|kitten", "rabbit|bunny", "hamster"],
    "medicine": ["metacam", "apoquel", "insulin", "gabapentin", "prednisolone", "thyronorm"],
    "handover": ["collection|collect|pick", "delivery|deliver|post|send"],
}
FLAGS = {"insured": ("insur", "insured", "not insured")}
LABELS = {"owner": "my (full )?name|owner", "pet": "pet|called|patient", "day": r"date|\bday", "time": "time"}
LABELS |= {"phone": "phone|mobile|number", "packs": "pack|box|quantity", "age": r"\bage|\bold", "medicine": "medic"}
LABELS |= {"species": "species|animal", "handover": "collect|deliver", "insured": "insur"}
IDENTITY, OFFER = ["owner"], "accept_offer"
SMALL = "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen"
SMALL += " seventeen eighteen nineteen"
NTH = "zeroth first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth thirteenth fourteenth"
NTH += " fifteenth sixteenth seventeenth eighteenth nineteenth twentieth"
TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
NUMBERS = {w: str(n) for n, w in enumerate(SMALL.split())} | {w: f"{n}th" for n, w in enumerate(NTH.split())}
NUMBERS |= {w: f"{n}0~" for n, w in enumerate(TENS.split(), 2)} | {"thirtieth": "30th"}
MONTHS = [name[:3].lower() for name in calendar.month_name[1:]]
MONTH = "|".join([name.lower() for name in calendar.month_name[1:]] + MONTHS)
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
    known |= {word for options in CHOICES.values() for word in "|".join(options).split("|")}
    text = re.sub(r"[\w'-]+", lambda m: "_" if m[0].lower() in known or not m[0][0].isupper() else m[0], text)
    runs = re.finditer(r"[A-Z][\w'-]+(?: [A-Z][\w'-]+)*", text)
    return [m[0] for m in sorted(runs, key=lambda m: text[: m.start()].strip()[-1:] in ("", ".", "!", "?"))]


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
    if m := re.search(r"\b0(?:[ ,.-]*\d){10}", rest):
        found["phone"], rest = re.sub(r"\D", "", m[0]), rest.replace(m[0], " ; ")
    if "time" in slots:
        found["time"], rest = take_time(rest, "time" in asked)
    for slot, unit in (("packs", " (?:pack|box)"), ("age", "[ -]year")):
        if m := re.search(r"\b(\d\d?)\b" + ("" if slot in asked else unit), rest):
            found[slot] = m[1]
    for slot, cue in (("owner", "my name is|this is"), ("pet", "dog|cat|rabbit|hamster|called|for")):
        m = re.search(rf"\b(?i:{cue}),? ([A-Z].*)", text)
        heard = names(text if slot in asked else m[1] if m else "")
        found[slot] = next((name for name in heard if (" " in name) == (slot == "owner")), "")
    return {slot: found[slot] for slot in slots if found.get(slot)}


def spoken(slot: str, value: str) -> str:
    if slot in FLAGS:
        return FLAGS[slot][1 if value == "yes" else 2]
    if slot == "day":
        suffix = {1: "st", 2: "nd", 3: "rd", 21: "st", 22: "nd", 23: "rd", 31: "st"}.get(int(value[8:]), "th")
        return date.fromisoformat(value).strftime(f"%A the {int(value[8:])}{suffix} of %B")
    if slot == "time":
        hour, part = SMALL.split()[int(value[:2]) % 12 or 12], "morning" if value < "12" else "afternoon"
        forms = {"00": f"{hour} o'clock", "15": f"quarter past {hour}", "30": f"half past {hour}"}
        return forms.get(value[3:], f"{int(value[:2]) % 12 or 12}{value[2:]}") + f" in the {part}"
    forms = {"phone": value[-4:], "packs": "a single pack" if value == "1" else f"{value} packs"}
    return (forms | {"medicine": value.title()}).get(slot, value)


class Agent:
    def __init__(self) -> None:
        self.stage = self.reason = self.last = ""
        self.random = random.Random(0)
        self.values: dict[str, str] = {}
        self.slots: list[str] = []
        self.asked: list[str] = []
        self.calls: list[dict[str, Any]] = []

    def __call__(self, text: str) -> dict[str, Any]:
        self.random.seed(self.last + text)
        self.calls, text = [], text.replace("\u2019", "'").strip()
        if re.search(r"\b(human|operator|representative|(a|real) person|an agent)\b", text.lower()):
            self.calls.append({"name": "transfer_to_staff", "arguments": {}})
            self.stage, self.last = "bye", "Of course, I'll pop you through to our reception team now."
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
        missing = [slot for slot in self.slots if slot not in self.values]
        self.stage, self.asked = "ask", missing[: self.random.choice([1, 2, 2, 2])]
        if self.asked:
            return self.say("two" if self.asked[1:] else "one").format(*map(self.say, self.asked))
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
        found = self.changes(text, self.slots, self.asked)
        self.values |= found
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
