"""The course of a call that the agents share: reason, questions, read-back, offer and goodbye."""

import random
import re
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from parsing import Reader, yes_no

DONE = r"that's (all|it|everything)|that is all|that'll be all|nothing|all set|i'm (good|done|fine)|bye"


@dataclass(frozen=True)
class Field:
    read: Reader
    words: str  # How a caller refers to the field.
    prompts: tuple[str, ...]
    say: Callable[[str], str] = str


@dataclass(frozen=True)
class Task:
    words: str
    fields: tuple[str, ...]
    summary: str
    done: str


class Form:
    """A subclass gives its fields, its tasks by tool name, and its wordings."""

    fields: dict[str, Field]
    tasks: dict[str, Task]
    lines: dict[str, tuple[str, ...]]

    def __init__(self) -> None:
        self.rng = random.Random(0)
        self.state = "new"
        self.tool = self.asked = self.question = ""
        self.order: list[str] = []
        self.values: dict[str, str] = {}
        self.calls: list[dict[str, Any]] = []
        self.offered = False

    def __call__(self, text: str) -> dict[str, Any]:
        self.calls = []
        return {"text": self.turn(text.replace("\u2019", "'")).strip(), "tool_calls": self.calls}

    def line(self, key: str) -> str:
        return self.rng.choice(self.lines[key])

    def ask(self, state: str, question: str) -> str:
        self.state, self.question = state, question
        return question

    def reason(self, text: str) -> str | None:
        return next((tool for tool, task in self.tasks.items() if re.search(task.words, text.lower())), None)

    def greet(self, text: str) -> str:
        return f"{self.line('hello')} {self.start(text) or self.ask('reason', self.line('reason'))}"

    def start(self, text: str) -> str | None:
        if not (tool := self.reason(text)):
            return None
        self.tool, self.values, self.asked = tool, {}, ""
        self.order = self.rng.sample(self.tasks[tool].fields, len(self.tasks[tool].fields))
        self.take(text)
        return self.advance()

    def take(self, text: str, asked: str = "") -> bool:
        """Store the values in the text, and tell whether any was new."""
        before = dict(self.values)
        text = re.sub(r"(?i)\bnot (?!right|correct|quite)[^,;]*?(?=[,;]|\. | but | it's |$)", "", text)
        for part in re.split(r"(?i)\b(?:i mean|i meant|make that|sorry|actually|no wait)\b", text):
            found = {key: value for key in self.order if (value := self.fields[key].read(part, False))}
            if asked and asked not in found and not found.keys() & before.keys():
                value = self.fields[asked].read(part, True)
                found |= {asked: value} if value else {}
            self.values |= found
        return self.values != before

    def spoken(self) -> dict[str, str]:
        return {key: self.fields[key].say(value) for key, value in self.values.items()}

    def prompt(self, missing: list[str]) -> str:
        return self.rng.choice(self.fields[missing[0]].prompts)

    def advance(self) -> str:
        if missing := [key for key in self.order if key not in self.values]:
            self.asked = missing[0]
            return self.ask("field", self.prompt(missing))
        return self.ask("check", self.line("check").format(self.tasks[self.tool].summary.format(**self.spoken())))

    def correct(self, text: str) -> str:
        answer = yes_no(text)
        named = next((key for key in self.order if re.search(self.fields[key].words, text.lower())), "")
        if self.take(text):
            return f"{self.line('fixed')} {self.advance()}"
        if answer == "yes":
            return self.commit()
        if answer == "no" or self.state == "which":
            stated = re.search(r"(?i)(?:\bis|'s|\bbe|said|^no,) (?!wrong|not|incorrect|that|it)(.+)", text)
            fits = [key for key in self.order if stated and self.fields[key].read(stated[1], True)]
            key = named or (fits[0] if len(fits) == 1 else "")
            if stated and key in fits and self.take(stated[1], key):
                return f"{self.line('fixed')} {self.advance()}"
            if named:
                del self.values[named]
                return self.advance()
            return self.ask("which", self.line("which"))
        return f"{self.line('missed')} {self.question}"

    def commit(self) -> str:
        self.calls.append({"name": self.tool, "arguments": dict(self.values)})
        done = self.tasks[self.tool].done.format(**self.spoken())
        if not self.offered and self.rng.random() < 0.4:
            self.offered = True
            return f"{done} {self.ask('offer', self.line('offer'))}"
        return f"{done} {self.ask('more', self.line('more'))}"

    def turn(self, text: str) -> str:
        low = text.lower()
        if self.state == "new":
            self.rng.seed(low)
            return self.greet(text)
        if self.state == "over":
            return self.line("bye")
        if re.search(r"\b(operator|representative|human|real person|(to|with) (a person|someone|an agent))\b", low):
            self.calls.append({"name": "transfer_to_staff", "arguments": {}})
            return self.ask("over", self.line("transfer"))
        if re.search(r"(you|please) repeat|say (that|it) again|pardon|come again", low):
            return self.question
        if self.state in ("check", "which"):
            return self.correct(text)
        if self.state == "field" and self.take(text, self.asked):
            return f"{self.line('thanks')} {self.advance()}"
        if self.state == "offer" and (answer := "no" if re.search(DONE, low) else yes_no(text)):
            if answer == "yes":
                self.calls.append({"name": "accept_offer", "arguments": {}})
            return f"{self.line('offer ' + answer)} {self.ask('more', self.line('more'))}"
        if self.state == "more" and (re.search(DONE, low) or yes_no(text) == "no"):
            return self.ask("over", self.line("bye"))
        if self.state in ("reason", "more") and (started := self.start(text)):
            return started
        if self.state == "more" and yes_no(text) == "yes":
            return self.ask("reason", self.line("reason"))
        return f"{self.line('missed')} {self.advance() if self.state == 'field' else self.question}"
