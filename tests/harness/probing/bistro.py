"""A restaurant's line that words each reply afresh, asks in any order, and reports its tools."""

import random
import re
from itertools import count

WORDS = {
    "member": ("What's your member number?", "Please give me your membership number.", "Read me your member ID."),
    "party": ("How many people will there be?", "How many guests should we expect?", "How big is your party?"),
    "time": ("What time would you like?", "At what time will you arrive?", "And what time suits you?"),
    "seat": ("Would you like inside or terrace?", "Do you prefer inside or terrace?"),
    "unknown": ("That doesn't match our records.", "I couldn't find that number."),
    "large": ("Sorry, we seat up to 10.", "I'm afraid I can't book more than 10 guests."),
    "late": ("Sorry, we can't take a booking that late.", "I'm afraid the kitchen is closed by then."),
    "confirm": (
        "A table for {party} at {time}{deposit}. Shall I book it?",
        "{party} at {time}{deposit}. Is that right?",
    ),
    "booked": ("Your table is booked.", "Done, I've reserved it for you.", "You're all set."),
    "dropped": ("Okay, I haven't booked anything.", "No problem, nothing was reserved."),
    "person": ("Let me transfer you to our host.", "I'm putting you through to a colleague."),
    "lost": ("Sorry, I didn't catch that.", "Sorry, I didn't understand."),
}
_calls = count()


class Bistro:
    fault = None

    def __init__(self):
        self.chance = random.Random(next(_calls))
        self.wanted = ["member", *self.chance.sample(["party", "time", "seat"], 3)]
        self.known, self.asked, self.misses = {}, None, 0

    def __call__(self, heard):
        self.tools = []
        return {"text": self.reply(heard.lower()), "tool_calls": self.tools}

    def say(self, name, **values):
        return self.chance.choice(WORDS[name]).format(**values)

    def reply(self, heard):
        if self.asked is None and "table" not in heard:
            return self.say("lost")
        if self.asked == "confirm":
            return self.book(heard)
        if self.asked == "member":
            digits = re.sub(r"\D", "", heard)
            if digits == "55120" or (self.fault == "any-member" and len(digits) == 5):
                self.known["member"] = digits
            else:
                self.misses += 1
                return self.say("person") if self.misses == 3 else f"{self.say('unknown')} {self.say('member')}"
        else:
            self.hear(heard)
        return self.go_on()

    def hear(self, heard):
        if times := re.findall(r"(\d+)(?::(\d\d))? ([ap])m", heard):
            hour, minutes, half = times[-1]
            self.known["time"] = int(hour) % 12 + 12 * (half == "p") + int(minutes or 0) / 60
        counts = re.findall(r"\d[\d,]*", heard) if self.asked == "party" else re.findall(r"for (\d[\d,]*)", heard)
        if counts:
            self.known["party"] = int(counts[-1].replace(",", ""))
        if seats := re.findall("inside|terrace", heard):
            self.known["seat"] = seats[-1]

    def go_on(self):
        if not 0 < self.known.get("party", 1) <= 10 + (self.fault == "seats-eleven"):
            return self.end("large")
        if self.known.get("time", 0) > 21.5 + (self.fault == "books-late"):
            return self.end("late")
        if wanted := next((one for one in self.wanted if one not in self.known), None):
            apology, self.asked = f"{self.say('lost')} " * (wanted == self.asked), wanted
            return apology + self.say(wanted)
        self.asked = "confirm"
        hour, minutes = divmod(round(self.known["time"] * 60), 60)
        time = f"{hour % 12 or 12}:{minutes:02} {'am' if hour < 12 else 'pm'}"
        deposit = f", with a ${45 if self.fault == 'deposit' else 25} deposit" * (self.known["party"] > 6)
        return self.say("confirm", party=self.known["party"], time=time, deposit=deposit)

    def book(self, heard):
        is_no = re.search(r"\b(no(?! problem)|not|don't|never)\b", heard) and self.fault != "ignores-no"
        if is_no:
            return self.end("dropped")
        if not re.search(r"\b(yes|sure|no)\b", heard):
            return f"{self.say('lost')} Shall I book it?"
        party = self.known["party"] + (self.fault == "books-for-one-more")
        self.tools.append({"name": "book_table", "arguments": {"party": party}})
        return self.end("booked")

    def end(self, name):
        self.known, self.asked = {}, None
        return f"{self.say(name)} Anything else?"
