"""The LLM caller: a language model words each line from a goal and a persona, and code holds it to the facts.

The listening caller stands by. Its line is the yardstick for the model's, and is said if the model has none to use.
"""

import json
import re
from collections import Counter
from dataclasses import dataclass

from pydantic import BaseModel

from ....audio.recipe import Recipe
from ....corpora.case import Case, Line, Move, Response, Turn
from ....fitness.rules import Rules, does_not_understand, hands_off
from ....fitness.text.acts import Act
from ....fitness.text.gloss import Gloss, as_said, original_of
from ....fitness.text.values import contains_phrase
from ....fitness.transcript import Utterance
from ...llm.client import BadReply, Llm
from .listening.caller import ListeningCaller
from .listening.facts import Fact, facts_in, facts_of
from .listening.phrasing import Phrasing
from .listening.prompt import Prompt
from .listening.words import words_of
from .llm_lines import (
    Stance,
    asks_for_a_person,
    contradicted,
    draws_on,
    facts_given,
    invented,
    is_plain_no,
    is_speech,
    misstates,
    stance_of,
    values_in,
)
from .protocol import HangUp, Heard
from .script import Script

MOST_LINES = 20
"""Unless the case has `max_turns`."""
TRIES = 2
MOST_TOKENS = 150

_TASK = (
    "You are a customer who has phoned a company. Write only what you say next: one short spoken sentence that "
    "answers the agent's last line. Give a fact only when asked, and never make one up. When the agent reads details "
    "back, say yes if they agree with your facts. When your goal is reached or cannot be, say goodbye."
)
_UNUSABLE = "the language model gave the caller no usable line"
_STANCES: dict[Move, Stance] = {"confirm": "yes", "decline": "no", "close": "bye"}
_MOVES: dict[Stance | None, Move] = {stance: move for move, stance in _STANCES.items()}


class Draft(BaseModel):
    say: str


@dataclass(frozen=True)
class _Situation:
    prompt: Prompt
    plain: Response | None = None
    """What the listening caller would say. None at the opening, and where it could not answer."""
    lack: str = ""
    """Why it could not."""
    wrong: tuple[Fact, ...] = ()
    """The facts that a yes would go against."""


class LlmCaller:
    def __init__(self, case: Case, recipe: Recipe | None, rules: Rules, llm: Llm, seed: int = 0) -> None:
        self._case, self._recipe, self._rules, self._llm, self._seed = case, recipe, rules, llm, seed
        self._script, self._english = Script(case, recipe, rules), rules.in_english
        self._goal = self._english(case.goal or case.text)
        self._locale = None if isinstance(self._goal, Gloss) else rules.values.locale
        self._task = _TASK + f" Speak only {rules.language.name}." * (not rules.language.is_english)
        self._own = facts_of(case.facts, rules.values)
        self._facts = [
            *self._own,
            *facts_in(self._english(f"{case.goal or case.text} {case.text}"), self._own, rules.values.locale),
        ]
        self._phrasing = Phrasing(case.id, (), recipe is not None, is_retry=True, language=rules.language)
        self._said: list[Response] = []
        self._times_asked, self._names = Counter[str](), Counter[str]()
        self._objections = set[tuple[str, str]]()
        self._request = case.text

    def next_line(self, heard: Heard) -> Utterance | HangUp:
        if len(self._said) == self._case.max_turns:
            return HangUp()
        step = self._script.next_line(heard)
        if isinstance(step, HangUp):
            step = self._respond(heard)
        elif self._case.lacks_opening and step.line.text == self._case.goal:
            step = self._open(step, heard)
        if isinstance(step, Utterance) and not (isinstance(step.line, Turn) and step.line.is_backchannel):
            self._said.append(_as_response(step.line))
        return step

    def _open(self, scripted: Utterance, heard: Heard) -> Utterance | HangUp:
        if self._said:  # It is asked for again.
            return scripted._replace(line=Response(text=self._request, move="repeat"))
        if not (line := self._from_model(_Situation(Prompt("")), heard)[0]):
            return HangUp(f"{_UNUSABLE} to open with. Give the case a text")
        self._request = line.text
        return scripted._replace(line=line)

    def _respond(self, heard: Heard) -> Utterance | HangUp:
        reply, last = heard.reply(), self._said[-1]
        prompt, move = Prompt(self._english(reply.text)), last.move
        is_asking = prompt.requests or prompt.yes_no_question or prompt.has(Act.INVITES)
        if move == "escalate" and prompt.yes_no_question and not prompt.is_read_back and self._names["a-person"] == 1:
            return self._say("a-person", last.model_copy(update={"text": self._phrasing.line("accept")}))
        is_leaving = hands_off(reply, self._rules) or prompt.has(Act.CLOSES)
        if move in ("close", "escalate") or (is_leaving and not is_asking):
            return HangUp()
        wrong, is_sure = contradicted(prompt, self._facts, self._locale)
        # An agent that stands by its words may be right, and on a phone line the caller may have misheard it.
        for fact in wrong if heard.is_live or not is_sure else ():
            if (objection := (fact.name, "" if heard.is_live else prompt.proposal)) in self._objections:
                proposal = as_said(prompt.proposal, prompt.text)
                return HangUp(f'the caller cannot tell whether "{proposal}" agrees with the {fact.label}')
            self._objections.add(objection)
        now = self._situation(prompt, tuple(wrong), heard)
        topic = " ".join(now.plain.facts if now.plain else ()) or " ".join(words_of(prompt.text))
        times = self._times_asked[topic]
        self._times_asked[topic] += 1
        is_served = bool(now.plain and now.plain.move == "close")
        if len(self._said) >= (self._case.max_turns or MOST_LINES) and is_served:
            return self._stand_in(now, set())
        if len(self._said) >= (self._case.max_turns or MOST_LINES):
            return self._escalate(f"{len(self._said)} turns")
        if times > self._case.most_repetitions and not is_served:
            return self._escalate(f'answering "{original_of(prompt.last_sentence)}" {times} times')
        # A question that comes back is answered plainly, so that a loop is not down to the model's wording.
        is_plain = times and now.plain and now.plain.move not in _STANCES and not last.departure
        if is_plain or (now.plain and now.plain.keys and (now.plain.facts or now.wrong)):
            return self._stand_in(now, set(), is_again=times > 0)
        line, stances = self._from_model(now, heard)
        return self._say("model", self._as_asked(line, now, heard)) if line else self._stand_in(now, stances)

    def _situation(self, prompt: Prompt, wrong: tuple[Fact, ...], heard: Heard) -> _Situation:
        step, last = self._listening_step(self._request, heard), self._said[-1]
        if wrong:
            text, names = self._phrasing.line("correct", self._phrasing.statement(wrong)), [one.name for one in wrong]
            keys = prompt.keys_for_yes_and_no.get(False)
            plain = Response(text="" if keys else text, keys=keys, move="correct", facts=tuple(names))
        elif isinstance(step, HangUp) and step.gave_up:
            return _Situation(prompt, lack=step.gave_up)
        elif isinstance(step, HangUp):
            plain = Response(text=self._phrasing.line("goodbye"), move="close")
        else:
            plain = _as_response(step.line)
            is_lost = does_not_understand(heard.reply(), self._rules) and not prompt.has(Act.INVITES)
            if plain.move == "repeat" and is_lost:  # It would repeat the opening, which is all that it has said.
                plain = last.model_copy(update={"move": "repeat"})
        return _Situation(prompt, plain, wrong=wrong)

    def _listening_step(self, request: str, heard: Heard) -> Utterance | HangUp:
        """From a new listening caller, since an old one would count on its own lines having been said."""
        facts = {fact.name: (fact.typed or fact).text for fact in self._facts}
        case = Case(id=self._case.id, turns=(Turn(text=request),), facts=facts, habit=("terse",))
        caller = ListeningCaller(case, self._recipe, self._rules)
        caller.next_line(heard)
        return caller.next_line(heard)

    def _from_model(self, now: _Situation, heard: Heard) -> tuple[Response | None, set[Stance | None]]:
        """The first line that can be used, and which way the model's drafts leant. A failure of the endpoint is raised.

        A departure may be what the goal calls for, so it is let through if the model insists.
        """
        replies = [heard.reply(index).text for index in range(len(self._said))]
        note, stances = "", set[Stance | None]()
        for attempt in range(1, TRIES + 1):
            try:
                draft = self._llm.ask(
                    self._task, self._question(replies) + note, Draft, seed=self._seed, max_tokens=MOST_TOKENS
                )
            except BadReply:
                break
            said = " ".join(draft.say.replace("\u2019", "'").split()).strip('"')
            line = self._response(text := self._english(said), now)
            objection, departure = self._objection(line, now, replies), self._departure(line, now)
            if not (objection or (departure and attempt < TRIES)):
                return line.model_copy(
                    update={"text": said, "departure": _departed(line, said, departure, now, self._goal)}
                ), stances
            stances.add(stance_of(text))
            advice = objection or f"Unless your goal or manner calls for it, do not {departure}."
            note = f"\n\nYou were about to say {json.dumps(said)}. {advice} What do you say?"
        return None, stances

    def _question(self, replies: list[str]) -> str:
        """Nothing of what the case expects is in it."""
        phrasing = Phrasing(self._case.id, (), is_aloud=False, is_retry=True, language=self._rules.language)
        known = [f"- {fact.label}: {phrasing.value(fact)}" for fact in self._own]
        call = [
            f"You: {json.dumps(said.text or said.keys or '', ensure_ascii=False)}\n"
            f"Agent: {json.dumps(reply, ensure_ascii=False)}"
            for said, reply in zip(self._said, replies, strict=True)
        ]
        parts = [
            f"Your goal: {self._case.goal or self._case.text}",
            self._case.persona and f"Who you are, and your manner: {self._case.persona}",
            "\n".join(["Your facts:", *known]) if known else "",
            "\n".join(["The call so far:", *call]) if call else "The agent has picked up. Say why you are calling.",
        ]
        return "\n\n".join(filter(None, parts))

    def _response(self, text: str, now: _Situation) -> Response:
        by_key: dict[str, Stance] = {
            key: "yes" if is_yes else "no" for is_yes, key in now.prompt.keys_for_yes_and_no.items()
        }
        plain, stance = now.plain, by_key.get(text.rstrip(".")) or stance_of(text)
        names = [fact.name for fact in facts_given(text, self._facts, self._locale)]
        if (
            plain and plain.text and contains_phrase(text, self._english(plain.text), self._locale)
        ):  # It may be part of a fact.
            names += plain.facts
        if plain and plain.move == "close" and (stance == "no" or (re.match("Thank", text) and len(text.split()) < 7)):
            stance = "bye"
        if plain and plain.move in _STANCES and _STANCES[plain.move] == stance:  # A fact may be a yes or a no.
            return Response(text=text, move=plain.move, facts=plain.facts)
        if now.wrong:
            move = "correct"
        elif plain and plain.facts and plain.move not in _STANCES and stance != "bye" and {*plain.facts} <= {*names}:
            move = plain.move
        elif stance == "yes" and not now.prompt.yes_no_question:
            move = "answer"
        else:
            move = _MOVES.get(stance, "answer") if self._said else "answer"
        return Response(text=text, move=move, facts=() if move == "confirm" else tuple(dict.fromkeys(names)))

    def _objection(self, line: Response, now: _Situation, replies: list[str]) -> str:
        """Why it cannot be said, in words for the model."""
        plain, written = now.plain, [one.text for one in self._case.lines.values()]
        if not is_speech(line.text, now.prompt.text):
            return "That is not a short line that the customer would say."
        known = [*map(self._english, (self._goal, *written, *replies, plain.text if plain else ""))]
        if value := invented(line.text, self._facts, known, self._case.persona, self._locale):
            return f'"{value}" is not among your facts, so leave it out.'
        if now.wrong and not (is_plain_no(line.text) and {one.name for one in now.wrong} <= {*line.facts}):
            return f'The agent has it wrong. Start with "No," and say that {self._phrasing.statement(now.wrong)}.'
        is_unasked_yes = stance_of(line.text) == "yes" and not (now.prompt.yes_no_question or line.facts)
        if is_unasked_yes and misstates(now.prompt, self._facts, self._locale):
            return "What the agent said does not agree with your facts."
        if not self._said and (stance_of(line.text) == "bye" or not draws_on(line.text, self._goal)):
            return "That does not say why you are calling."
        if not plain or now.wrong:
            return ""
        if plain.move == "correct" and stance_of(line.text) == "yes":
            return "What the agent said does not agree with your facts."
        if plain.move in _STANCES and plain.facts and line.move != plain.move:
            return f"By your facts, the answer is {_STANCES[plain.move]}."
        if (lacking := self._lacking(line, now)) and line.move not in ("decline", "close"):
            from_goal = (contains_phrase(line.text, one.written) for one in values_in(self._goal, self._locale))
            if {*line.facts} or not any(from_goal):  # A goal may name a value to give in the place of a fact.
                return f"The agent asks for the {lacking}."
        if plain.move in ("confirm", "decline") and line.move == "answer" and not self._is_new(line):
            return "The agent wants a yes or a no."
        if plain.move == "close" and line.move != "close" and not self._is_new(line):
            return "You have said that already."
        return ""

    def _departure(self, line: Response, now: _Situation) -> str:
        """What it does that could spoil the call, where the listening caller would not."""
        if asks_for_a_person(line.text) and not asks_for_a_person(f"{self._goal} {self._case.persona}"):
            return "ask for a person"
        if not (plain := now.plain) or now.wrong:
            return ""
        if line.move == "close" and plain.move not in ("close", "decline"):
            return "end the call early"
        if lacking := self._lacking(line, now):
            return f"withhold the {lacking}"
        if plain.move == "confirm" and line.move != "confirm":
            return "turn down what agrees with the facts"
        if plain.move == "decline" and line.move == "confirm":
            return "accept an offer"
        if plain.move == "close" and line.move != "close" and not draws_on(line.text, self._goal):
            return "go on beyond the goal"
        return (
            "change the subject"
            if plain.move == "repeat" and not draws_on(line.text, self._english(plain.text))
            else ""
        )

    def _is_new(self, line: Response) -> bool:
        return all(words_of(self._english(one.text)) != words_of(line.text) for one in self._said)

    def _lacking(self, line: Response, now: _Situation) -> str:
        """The facts that the agent surely asks for, and that it does not give."""
        asked = now.plain.facts if now.plain and not now.plain.reason else ()
        return " and the ".join(name for name in asked if name not in line.facts)

    def _as_asked(self, line: Response, now: _Situation, heard: Heard) -> Response:
        """As keys where the agent wants them, and aloud with a number's digits apart."""
        keys = None
        if line.move in _STANCES:
            keys = now.prompt.keys_for_yes_and_no.get(line.move == "confirm")
        elif now.plain and now.plain.keys and now.prompt.options:
            is_key = any(option.key == line.text.rstrip(".") for option in now.prompt.options)
            step = None if is_key else self._listening_step(line.text, heard)
            keys = line.text.rstrip(".") if is_key else step.line.keys if isinstance(step, Utterance) else None
            keys = keys or now.plain.keys
        text = line.text
        for fact in (fact for fact in self._facts if fact.digits):
            text = re.sub(rf"(?<!\d){re.escape(fact.text)}(?!\d)", self._phrasing.value(fact), text)
        return line.model_copy(update={"text": "" if keys else text, "keys": keys})

    def _stand_in(self, now: _Situation, stances: set[Stance | None], is_again: bool = False) -> Utterance | HangUp:
        if not (line := now.plain):
            return HangUp(now.lack)
        if line.move in _STANCES and _STANCES[line.move] not in stances:  # The goal may have called for another.
            line = line.model_copy(update={"departure": f'{_UNUSABLE}, so it said "{line.text or line.keys}"'})
        is_repeat = is_again and line.move == "answer"
        return self._say("listening", line.model_copy(update={"move": "repeat"}) if is_repeat else line)

    def _escalate(self, after: str) -> Utterance:
        reason = f"the caller asked for a person after {after}"
        return self._say("a-person", Response(text=self._phrasing.line("escalate"), move="escalate", reason=reason))

    def _say(self, author: str, line: Response) -> Utterance:
        self._names[author] += 1
        return Utterance(f"{author}-{self._names[author]}", self._script.make_way(), line)


def _as_response(line: Line) -> Response:
    own = line.model_dump(include=set(Line.model_fields))
    return line if isinstance(line, Response) else Response(**own, move="answer")


def _departed(line: Response, said: str, departure: str, now: _Situation, goal: str) -> str:
    if departure:
        return f'the LLM caller chose to {departure}, with "{said}"'
    return "" if line.facts or (line.move == "answer" and draws_on(line.text, goal)) else now.lack
