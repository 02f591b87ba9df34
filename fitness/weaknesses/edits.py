"""The edits that turn what was said into what was heard."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from difflib import SequenceMatcher
from functools import cache, lru_cache
from typing import NamedTuple

from ...corpora.values.tokens import tokens_of
from ..text.lost_words import bare_word
from ..text.wer import changed_words

LONGEST_SPLIT = 8
"""In words. A longer stretch that was all misheard stays one edit."""


class HeardLine(NamedTuple):
    name: str
    said: str
    heard: str


@dataclass(frozen=True)
class Edit:
    line: HeardLine
    said_span: tuple[int, int]
    """In words, as `str.split` gives them."""
    heard_span: tuple[int, int]
    has_number: bool
    is_only_spelling: bool
    """As "14" is for "fourteen". An agent can still fail on it."""

    @property
    def said(self) -> tuple[str, ...]:
        return _bare(self.line.said, self.said_span)

    @property
    def heard(self) -> tuple[str, ...]:
        return _bare(self.line.heard, self.heard_span)


def _bare(text: str, span: tuple[int, int]) -> tuple[str, ...]:
    return tuple(filter(None, map(bare_word, text.split()[slice(*span)])))


@lru_cache(maxsize=8192)
def edits_of(line: HeardLine, locale: str | None = None) -> tuple[Edit, ...]:
    """Case and punctuation are no edits. A number stays whole, and other words go one by one."""
    said, heard = ([bare_word(word) for word in text.split()] for text in (line.said, line.heard))
    lost, gained = changed_words(line.said, line.heard, locale)
    edits = []
    for kind, first, last, start, end in SequenceMatcher(None, said, heard, autojunk=False).get_opcodes():
        if kind == "equal":
            continue
        has_number = any(_has_number(" ".join(words), locale) for words in (said[first:last], heard[start:end]))
        is_whole = _has_number(" ".join(said[first:last]), locale) or max(last - first, end - start) > LONGEST_SPLIT
        parts = [(0, last - first, 0, end - start)] if is_whole else _word_by_word(said[first:last], heard[start:end])
        for a, b, c, d in parts:
            spans = (first + a, first + b), (start + c, start + d)
            is_error = any(marked for _, marked in (*lost[slice(*spans[0])], *gained[slice(*spans[1])]))
            in_number = has_number and (is_whole or _has_number(" ".join(heard[slice(*spans[1])]), locale))
            edits.append(Edit(line, *spans, in_number, not is_error))
    return tuple(edit for edit in edits if edit.said or edit.heard)


def with_only(line: HeardLine, kept: Collection[Edit], locale: str | None = None) -> str:
    """The transcript, with every edit but those put right."""
    said, words = line.said.split(), line.heard.split()
    for edit in reversed(edits_of(line, locale)):
        if edit not in kept:
            words[slice(*edit.heard_span)] = said[slice(*edit.said_span)]
    return " ".join(words)


def _has_number(text: str, locale: str | None) -> bool:
    return any(map(str.isdigit, text)) or any(token.is_number for token in tokens_of(text, locale))


def _word_by_word(said: Sequence[str], heard: Sequence[str]) -> Iterator[tuple[int, int, int, int]]:
    """Each word that was said gets the run of heard words that is spelled most like it, which may be none."""
    if len(said) < 2:
        yield 0, len(said), 0, len(heard)
        return

    @cache
    def best(word: int, start: int) -> tuple[float, tuple[int, ...]]:
        if word == len(said):
            return 0, ()
        options = []
        for end in range(start, len(heard) + 1) if word < len(said) - 1 else [len(heard)]:
            likeness = SequenceMatcher(None, said[word], "".join(heard[start:end])).ratio()
            rest, ends = best(word + 1, end)
            options.append((likeness + rest + 0.1 * (end - start == 1), (end, *ends)))
        return max(options)

    ends = best(0, 0)[1]
    yield from ((word, word + 1, start, end) for word, (start, end) in enumerate(zip((0, *ends), ends, strict=False)))
