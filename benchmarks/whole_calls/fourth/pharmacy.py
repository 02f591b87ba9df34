"""An American pharmacy's speech IVR, with a menu and a keypad step."""

import re

import parsing as p
from form import Field, Form, Task

FIELDS = {
    "rx": Field(
        p.digits(7),
        "prescription|rx",
        (
            "Using your telephone keypad, enter the seven-digit prescription number, followed by the pound sign.",
            "Please key in the Rx number from the top left of your label, then press pound.",
        ),
        " ".join,
    ),
    "born": Field(
        p.birth_date,
        "birth|born",
        (
            "Please say the patient's date of birth, including the year. For example, July fourth, nineteen seventy.",
            "To locate your profile, I'll need your birth date. Please say it now.",
        ),
        p.say_date,
    ),
    "method": Field(
        p.choice(delivery="deliver|mail|ship", pickup="pick|collect|in.store"),
        "deliver|pick",
        (
            "Will this be for pickup or delivery?",
            "To get it at the counter, say pickup. To have it sent to your home, say delivery.",
        ),
    ),
    "drug": Field(
        p.choice("lisinopril", "metformin", "atorvastatin", "albuterol", "sertraline"),
        "medic|drug",
        ("Say the name of the medication.", "Which medication are we transferring?"),
    ),
    "source": Field(
        p.choice("Walgreens", "Costco", "Kroger", "Walmart", "Safeway"),
        "pharmacy",
        ("Which pharmacy has the prescription now?", "Tell me the name of the pharmacy you are transferring from."),
    ),
    "phone": Field(
        p.digits(10),
        "phone",
        (
            "Say or enter a ten-digit phone number where we can reach you.",
            "What's your daytime telephone number, area code first?",
        ),
        " ".join,
    ),
    "vaccine": Field(
        p.choice("flu", "shingles", "tetanus", "COVID"),
        "vaccine|shot",
        (
            "Which vaccine do you need? You can say flu, COVID, shingles, or tetanus.",
            "We offer flu, shingles, tetanus and COVID shots. Which one would you like?",
        ),
    ),
    "date": Field(
        p.day(),
        r"\bday|date(?! of)",
        ("On what date would you like to come in?", "Say the month and day for your appointment."),
    ),
    "time": Field(
        p.clock,
        "time",
        ("What time of day? Please include AM or PM.", "The clinic is open 8 AM to 7 PM. What time would you like?"),
        p.say_clock,
    ),
}
TASKS = {
    "transfer_prescription": Task(
        "transfer|mov(e|ing)|switch",
        ("drug", "source", "born", "phone"),
        "{drug}, from {source}, date of birth {born}, phone number {phone}",
        "Your transfer request has been submitted. Please allow two business days.",
    ),
    "book_vaccine": Task(
        "vaccin|shot|immuniz|booster",
        ("vaccine", "date", "time", "born"),
        "a {vaccine} shot on {date} at {time}, for the patient born {born}",
        "Your appointment is scheduled. Please bring your insurance card.",
    ),
    "refill": Task(
        "refill|renew|r[ua]n(ning)? (out|low)",
        ("rx", "born", "method"),
        "prescription {rx}, date of birth {born}, for {method}",
        "Your refill has been ordered.",
    ),
}
LINES = {
    "hello": (
        "Thank you for calling Maple Grove Pharmacy. If this is a medical emergency, hang up and dial 911.",
        "Welcome to Maple Grove Pharmacy. Please listen carefully, as our options have changed.",
    ),
    "reason": (
        "For refills, press 1. To transfer a prescription, press 2. For vaccine appointments, press 3.",
        "Main menu. Say refill or press 1. Say transfer or press 2. Say vaccines or press 3.",
    ),
    "thanks": ("Thank you.", "Okay.", ""),
    "check": (
        "I have {}. If this is correct, say yes or press 1. Otherwise, say no or press 2.",
        "That was {}. Did I get that right?",
    ),
    "fixed": ("My mistake.", "Let's try that again."),
    "which": ("Which item is incorrect?", "Please say the item you need to change."),
    "missed": ("I'm sorry, I didn't get that.", "That was not a valid response."),
    "offer": (
        "Would you like to enroll in Maple Rewards today? Say yes or no.",
        "To hear about our savings club, say yes. Otherwise, say no.",
    ),
    "offer yes": ("We will text you the details.",),
    "offer no": ("All right.", "Okay."),
    "more": (
        "Is there anything else I can help you with?",
        "If you're finished, say goodbye. Do you need anything else?",
    ),
    "bye": ("Thank you for calling Maple Grove Pharmacy. Goodbye.", "Be well. Goodbye."),
    "transfer": ("Please hold while I transfer you to the pharmacy staff.",),
}
KEYS = {"reason": {"1": "refill", "2": "transfer", "3": "vaccine"}, "check": {"1": "yes", "2": "no"}}


class Agent(Form):
    fields, tasks, lines = FIELDS, TASKS, LINES
    opener = ""

    def greet(self, text: str) -> str:
        self.opener = text
        return f"{self.line('hello')} {self.ask('reason', self.line('reason'))}"

    def start(self, text: str) -> str | None:
        """Keep what the caller said before the menu, if it was about the task that they then chose."""
        if self.reason(text) and self.reason(text) == self.reason(self.opener):
            text, self.opener = f"{self.opener} {text}", ""
        return super().start(text)

    def turn(self, text: str) -> str:
        if key := re.fullmatch(r"(?:option |number |press )?(\d)(?:,? please)?[#.]?", p.numerals(text).strip()):
            text = "operator" if key[1] == "0" else KEYS.get(self.state, {}).get(key[1], text)
        return super().turn(text)
