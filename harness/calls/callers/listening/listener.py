"""What the caller decides to do about each reply. It has no words of its own: `caller` adds those."""

import re
from collections import Counter
from collections.abc import Sequence

from .....audio.language import find_values
from .....fitness.text.acts import Act
from .....fitness.text.values import contains_phrase
from .asked import facts_asked, names, only_one_of_type, part_asked
from .decision import Decision, Do
from .facts import Fact
from .prompt import Prompt
from .read_back import SameWord, check_read_back
from .wanted import chance_wanted, choose, nearest_fact, undoes

LIKELY = 0.5
POSSIBLE = 0.35
UNLIKELY = 0.05
PROBABLE = 0.75
SURE = 0.9

_ASKS_OUTRIGHT = re.compile(r"\b(what|which|who|where|when|how|your|enter|say|tell)\b", re.IGNORECASE)
_SET_AMOUNT = re.compile(r"\b(full|whole|entire|total|minimum) (balance|amount|payment|bill)\b|\bin full\b", re.I)
_WHAT_IS_WRONG = re.compile(r"\b(chang|correct|fix|wrong|should (it|that) be)", re.IGNORECASE)


class Listener:
    def __init__(self, request: str, facts: Sequence[Fact], checks: bool, same_word: SameWord = str.__eq__) -> None:
        self.facts = list(facts)
        self._request, self._checks, self._same_word = request, checks, same_word
        self._last = Decision(Do.REQUEST, [fact for fact in facts if contains_phrase(request, fact.text, fact.locale)])
        self._interrupted_for, self._objected_to, self._asked_by_name = set[str](), set[str](), set[str]()
        self._confirmed = set[str]()
        self._given = Counter(fact.name for fact in self._last.facts)
        self._has_agreed = self._has_answered = self._is_served = False

    @property
    def is_served(self) -> bool:
        return self._is_served

    def decide(self, prompt: Prompt, is_lost: bool) -> Decision | None:
        """None to hang up. `is_lost` says that the agent did not understand the last line."""
        if self._last.kind is Do.CLOSE:
            return None
        prompt = prompt.as_request() if self._asks_for_a_fact(prompt, is_lost) else prompt
        self._is_served |= prompt.reports_success and (self._has_agreed or not (prompt.requests or prompt.is_read_back))
        decision = self._decide(prompt, is_lost)
        if decision and decision.kind not in (Do.REPEAT, Do.WAIT, Do.PARDON):
            self.said(decision)
        return decision

    def said(self, decision: Decision) -> None:
        self._last = decision
        self._has_agreed = decision.kind in (Do.CONFIRM, Do.ACCEPT)
        self._has_answered |= decision.kind is Do.GIVE
        self._confirmed |= {fact.name for fact in decision.facts if decision.kind is Do.CONFIRM}
        self._is_served &= decision.kind is not Do.GIVE
        self._given.update(fact.name for fact in decision.facts if decision.kind is not Do.CONFIRM)

    def _asks_for_a_fact(self, prompt: Prompt, is_lost: bool) -> bool:
        """A question that is about a fact, and gives no value for it, asks for it. That is surer than the reader."""
        if not (question := prompt.closing_question) or (prompt.requests == [question] and not prompt.is_read_back):
            return False
        asked = self._likely(self._chances([question]), prompt)
        if prompt.yes_no_question and not prompt.is_read_back and any(fact.flag is not None for fact in asked):
            return False
        check = check_read_back(question, self.facts, self._same_word)
        stated = [*check.present, *(fact for fact in check.wrong(LIKELY) if not fact.is_words)]
        is_unread = not (prompt.yes_no_question or self._is_served)
        is_named = any(names(question, fact) or fact.name not in self._given for fact in asked)
        was_no_yes_or_no = is_lost and self._last.kind in (Do.CONFIRM, Do.ACCEPT, Do.DECLINE) and not check.present
        if stated and not was_no_yes_or_no:
            return False
        return is_named if asked else is_unread and bool(self._by_type([question]))

    def _by_type(self, sentences: Sequence[str]) -> list[Fact]:
        left = [fact for fact in self.facts if fact.name not in self._given]
        # One that was only ever given by a guess may have been given too early.
        guessed = [fact for fact in self.facts if fact.name not in self._asked_by_name | self._confirmed]
        return only_one_of_type(sentences, left) or only_one_of_type(sentences, guessed)

    def _on_offer(self, prompt: Prompt) -> list[Fact]:
        """A fact that is among the things just listed, as in "We have tea and coffee. Which would you like?"."""
        listed = prompt.text if re.search(r"\bwhich\b", " ".join(prompt.requests), re.I) else ""
        left = [fact for fact in self.facts if fact.name not in self._given and fact.flag is None]
        return [fact for fact in left if contains_phrase(listed, fact.text, fact.locale)][:1]

    def _is_in_doubt(self, fact: Fact) -> bool:
        """A stray word is unlikely to stand for a fact that never came up, or one that was read back already."""
        is_settled = fact.is_words and fact.name in self._confirmed
        return not self._has_answered or (fact.name in self._given and not is_settled)

    def _decide(self, prompt: Prompt, is_lost: bool) -> Decision | None:
        is_new_offer = self._is_served and not prompt.has(Act.READS_BACK)
        if prompt.is_read_back and not is_new_offer:
            return self._on_read_back(prompt, prompt.proposal)
        if self._restates_facts(prompt):
            return self._on_read_back(prompt, prompt.text)._replace(question=prompt.text)
        if wrong := self._misstated(prompt):
            return Decision(Do.CORRECT, wrong)
        is_open = prompt.has(Act.INVITES) and not prompt.yes_no_question
        if is_open and self._last.kind in (Do.CORRECT, Do.REJECT) and not (self._is_served or prompt.options):
            return Decision(Do.REQUEST)
        if is_open and (self._is_served or prompt.asks_for_more) and not is_lost:
            return Decision(Do.CLOSE)
        chances = self._chances(prompt.questions, is_lost or prompt.has(Act.FAILED))
        if prompt.options and (decision := self._on_menu(prompt, chances, is_lost)):
            return decision
        question = " ".join(prompt.requests)
        is_general = _WHAT_IS_WRONG.search(question) and not any(names(question, fact) for fact in self.facts)
        if self._last.kind is Do.CORRECT and is_general:
            return Decision(Do.NAME, self._last.facts)
        if decision := self._on_request(prompt, chances, is_lost):
            return decision
        if prompt.yes_no_question:
            return self._on_yes_or_no(prompt, prompt.yes_no_question)
        if is_open:
            return self._on_invitation(prompt, is_lost)
        return self._on_unclear(prompt, chances, is_lost)

    def _restates_facts(self, prompt: Prompt) -> bool:
        """Whether it is a read-back that is not worded as one, such as "York at 6 pm on Monday?"."""
        is_sure_to_ask = any(_ASKS_OUTRIGHT.search(one) for one in prompt.requests) or prompt.has(Act.OFFERS)
        if self._is_served or self._has_agreed or is_sure_to_ask or (prompt.has(Act.HOLDS) and self._has_answered):
            return False
        check = check_read_back(prompt.text, self.facts, self._same_word)
        stated = {*check.present, *check.wrong(LIKELY)}
        asked = self._likely(self._chances(prompt.questions or [prompt.yes_no_question or ""]), prompt)
        return stated.issuperset(asked) and prompt.may_read_back(len(stated))

    def _on_read_back(self, prompt: Prompt, proposal: str) -> Decision:
        if not self._checks:
            return Decision(Do.CONFIRM)
        check = check_read_back(proposal, self.facts, self._same_word)
        if not check.present and undoes(
            " ".join([*prompt.sentences(Act.READS_BACK), *prompt.statements[-1:]]), self._request
        ):
            return Decision(Do.REJECT)
        # A word is easily taken for a wrong name, so it takes more to object to one that the agent stands by.
        wrong = [fact for fact in check.wrong(POSSIBLE) if not (fact.is_words and proposal in self._objected_to)]
        # A fact that is given rightly is seldom given wrongly as well.
        wrong = [fact for fact in wrong if fact not in check.present or fact in check.wrong(PROBABLE)]
        if wrong := check.wrong(SURE) or [fact for fact in wrong if self._is_in_doubt(fact)]:
            self._objected_to.add(proposal)
            return Decision(Do.CORRECT, wrong)
        if not check.present and chance_wanted(proposal, self._request) < UNLIKELY:
            return Decision(Do.REJECT)
        further = [one for one in prompt.requests if one not in prompt.sentences(Act.READS_BACK)]
        asked = self._likely(self._chances(further), prompt)
        if asked := [fact for fact in asked if fact not in check.present]:
            return Decision(Do.GIVE, [*(fact for fact in check.present if fact.name not in self._given), *asked])
        return Decision(Do.CONFIRM, check.present)

    def _on_request(self, prompt: Prompt, chances: dict[str, float], is_lost: bool) -> Decision | None:
        question, asked = " ".join(prompt.requests), self._likely(chances, prompt)
        if prompt.yes_no_question and not prompt.options:  # It states them, and so does not ask for them.
            asked = [fact for fact in asked if not contains_phrase(question, fact.text, fact.locale)]
        guesses = [fact for fact in asked if chances.get(fact.name, 1) < SURE and not names(question, fact)]
        if not (is_lost or prompt.has(Act.FAILED) or self._last.kind is Do.CORRECT):
            # One that was asked for by name, and taken, is not what a question in other words is after.
            asked = [fact for fact in asked if fact not in guesses or fact.name not in self._asked_by_name]
        self._asked_by_name |= {fact.name for fact in asked if names(question, fact)}
        is_guess = any(fact.name not in self._asked_by_name for fact in guesses)
        if not asked and not (is_lost or prompt.has(Act.FAILED)):
            asked, is_guess = (
                self._by_type(prompt.requests)
                or self._on_offer(prompt)
                or [*filter(None, [self._by_elimination(chances)])],
                True,
            )
        return Decision(Do.GIVE, asked, question=question * is_guess) if asked else None

    def _misstated(self, prompt: Prompt) -> list[Fact]:
        """Of the facts just given, as in "Fifty dollars, then. On what date?". The caller breaks in once for each."""
        given = self._last.facts if self._last.kind in (Do.GIVE, Do.CORRECT) else ()
        given = [fact for fact in given if fact.name not in self._interrupted_for and not fact.is_words]
        if not (self._checks and given and prompt.statements) or self._is_served or prompt.is_read_back:
            return []
        check = check_read_back(" ".join(prompt.statements), self.facts, self._same_word)
        wrong = [fact for fact in check.wrong(LIKELY) if fact in given and fact not in check.present]
        self._interrupted_for |= {fact.name for fact in wrong}
        return wrong if prompt.requests or prompt.yes_no_question else []

    def _on_menu(self, prompt: Prompt, chances: dict[str, float], is_lost: bool) -> Decision | None:
        is_keyed = any(option.key for option in prompt.options)
        if not (is_keyed or prompt.requests or prompt.has(Act.INVITES, Act.NOT_UNDERSTOOD, Act.OFFERS)):
            return None
        if self._is_served and not is_lost:
            return None if prompt.requests and not is_keyed else Decision(Do.CLOSE)
        corrected = self._last.facts if self._last.kind is Do.CORRECT and _WHAT_IS_WRONG.search(prompt.text) else ()
        option, fact = choose(prompt.options, self._request, self.facts, chances, corrected)
        if option and fact:
            others = [one for one in self._likely(chances, prompt) if one.name != fact.name]
            others = [one for one in others if one.kind != fact.kind or not nearest_fact(prompt.options, [one], ())]
            return (
                Decision(Do.GIVE, [fact, *others]) if others and not is_keyed else Decision(Do.CHOOSE, [fact], option)
            )
        if not option and not is_keyed and (fact := nearest_fact(prompt.options, self.facts, self._given)):
            return None if self._likely(chances, prompt) else Decision(Do.GIVE, [fact], question=prompt.last_sentence)
        if not option and is_keyed and len(prompt.options) > 1 and not self._likely(chances, prompt, SURE):
            return Decision(Do.GIVE_UP, question=" ".join(prompt.requests) or prompt.text)
        if not option or (self._likely(chances, prompt) and not (is_keyed or corrected)) or len(prompt.options) < 2:
            return None
        has_come_back = self._has_answered or self._last.option == option
        if has_come_back and not is_lost and not corrected and (prompt.informs or prompt.has(Act.FAILED)):
            return Decision(Do.CLOSE)
        return Decision(Do.CHOOSE, option=option)

    def _on_yes_or_no(self, prompt: Prompt, question: str) -> Decision:
        chances = self._chances([question])
        asked = self._likely(chances, prompt)
        if not asked and not self._is_served and (left := self._by_elimination(chances)) and left.flag is not None:
            asked = [left]
        if self._is_served or prompt.has(Act.OFFERS):
            asked = [fact for fact in asked if chances.get(fact.name, 1) > SURE or names(prompt.proposal, fact)]
        if flags := [fact for fact in asked if fact.flag is not None]:
            return Decision(Do.ACCEPT if flags[0].flag else Do.DECLINE, flags[:1])
        if self._is_served:
            return Decision(Do.CLOSE if prompt.asks_for_more else Do.DECLINE)
        # What follows a yes and a word of acknowledgement is an extra, unless it is plainly the request.
        is_new = any(fact.name not in self._given for fact in asked)
        is_extra = self._last.kind is Do.CONFIRM and not is_new and bool(prompt.statements)
        is_offer = is_extra or prompt.has(Act.OFFERS)
        check = check_read_back(prompt.proposal, self.facts, self._same_word)
        may_be_a_fact = not is_offer and any(one.flag is not None and one.name not in self._given for one in self.facts)
        is_wanted = chance_wanted(question, self._request) > (SURE if is_extra or may_be_a_fact else LIKELY)
        if wrong := [fact for fact in check.wrong(LIKELY) if is_wanted or fact in asked]:
            return Decision(Do.CORRECT, wrong)
        amounts = [fact for fact in self.facts if fact.kind == "money" and fact not in check.present]
        if _SET_AMOUNT.search(question) and len(amounts) == 1 and amounts[0].name not in self._given:
            return Decision(Do.CORRECT, amounts)
        if is_wanted or (not is_extra and any(fact in check.present for fact in asked)):
            return Decision(Do.ACCEPT)
        if is_offer:
            return Decision(Do.DECLINE)
        return Decision(Do.GIVE, asked) if asked else Decision(Do.GIVE_UP, question=question)

    def _on_invitation(self, prompt: Prompt, is_lost: bool) -> Decision:
        if not is_lost and (prompt.informs or prompt.has(Act.FAILED)) and self._has_answered:
            return Decision(Do.CLOSE)
        return Decision(Do.REQUEST)

    def _on_unclear(self, prompt: Prompt, chances: dict[str, float], is_lost: bool) -> Decision | None:
        if prompt.requests and self._last.kind in (Do.CORRECT, Do.REJECT) and "instead" in prompt.last_sentence:
            return Decision(Do.REQUEST)
        if is_lost and self._last.kind is Do.CONFIRM and self._last.question:
            return None  # It was no read-back after all, and wanted no answer.
        if is_lost or (prompt.has(Act.FAILED) and prompt.requests and self._last.kind is Do.GIVE):
            return Decision(Do.REPEAT)
        if self._is_served:
            return Decision(Do.CLOSE) if prompt.requests else None
        if prompt.requests:
            return Decision(Do.GIVE_UP, question=" ".join(prompt.requests))
        if prompt.has(Act.HOLDS) and not prompt.informs:
            return Decision(Do.WAIT)
        if prompt.has(Act.CLOSES, Act.FAILED, Act.SUCCEEDED):
            return None
        # A question that the reader missed may still name a fact beyond doubt.
        chances = self._chances([prompt.last_sentence])
        is_question = prompt.last_sentence.endswith("?")
        asked = self._likely(chances, prompt, SURE)
        is_new = any(fact.name not in self._given for fact in asked) and not find_values(prompt.last_sentence)
        if asked and (is_question or is_new or not prompt.informs):
            return Decision(Do.GIVE, [fact for fact in asked if fact not in self._last.facts] or asked)
        return Decision(Do.PARDON) if is_question else None

    def _chances(self, sentences: Sequence[str], is_asked_again: bool = False) -> dict[str, float]:
        """What was just said is likely to be wanted once more, if the agent says that it missed it."""
        just_said = Counter(fact.name for fact in self._last.facts if is_asked_again or self._last.kind is Do.CORRECT)
        return facts_asked(sentences, self.facts, self._given - just_said)

    def _by_elimination(self, chances: dict[str, float]) -> Fact | None:
        """The fact that is likely once those that were given already are set aside."""
        given = sum(chance for name, chance in chances.items() if name in self._given)
        left = [fact for fact in self.facts if fact.name not in self._given]
        best = max(left, key=lambda fact: chances.get(fact.name, 0), default=None)
        return best if best and chances.get(best.name, 0) > POSSIBLE * max(0.3, 1 - given) else None

    def _likely(self, chances: dict[str, float], prompt: Prompt, least: float = LIKELY) -> list[Fact]:
        """Where rivals share a question between them, the likeliest is still better than none."""
        by_name = {fact.name: fact for fact in self.facts}
        asked = [by_name[name] for name, chance in chances.items() if chance > least]
        if chances and not asked and least == LIKELY:
            best = by_name[max(chances, key=chances.__getitem__)]
            asked = [best] * (sum(chances[name] for name in chances if by_name[name].kind == best.kind) > LIKELY)
        return part_asked(asked, self.facts, " ".join(prompt.requests))
