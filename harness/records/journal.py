"""A job's records, each on disk as soon as it is known, so that nothing finished is lost however the job ends."""

import os
import threading
from collections.abc import Callable, Iterator, Sequence
from copy import copy
from pathlib import Path
from typing import Any, Generic, Self, TypeVar

from pydantic import BaseModel

from ...audio.support.cache import digest
from ...corpora.generated import ManifestEntry
from ...corpora.lazy import Packed, at_places
from ...corpora.stored import json_line, parse_stored, read_json_lines
from .llm_usage import Usage
from .results import Result

JOURNAL_FILE = "journal.jsonl"
JOURNAL_FORMAT = 1


class Answered(BaseModel):
    version: int = JOURNAL_FORMAT
    id: str
    """A hash of the question."""
    answer: Any
    llm: Usage | None = None
    """What the job had spent by then."""


Record = TypeVar("Record", Result, ManifestEntry)
Entry = TypeVar("Entry", Result, ManifestEntry, Answered)
Answer = TypeVar("Answer", bound=BaseModel)


class Journal(Generic[Entry]):
    """Any thread may append."""

    def __init__(self, model: type[Entry], path: Path, newest: int) -> None:
        self._model, self.path, self._newest = model, path, newest
        self._lock = threading.Lock()

    def append(self, record: Entry) -> None:
        line = json_line(record)
        with self._lock, self.path.open("ab", buffering=0) as file:
            start = file.seek(0, os.SEEK_END)
            try:
                while line:
                    line = line[file.write(line) :]
            except OSError as error:
                file.truncate(start)  # If room is freed, the next line must not follow half of this one.
                error.filename = str(self.path)
                raise

    def __iter__(self) -> Iterator[Entry]:
        """Half a line, which a killed job may leave, is cut off."""
        if self.path.exists():
            with self.path.open("r+b") as file:
                file.truncate(sum(len(line) for line in file if line.endswith(b"\n")))
            yield from read_json_lines(self._model, self.path, self._newest)

    def latest(self) -> Sequence[Entry]:
        """A record replaces any earlier one with its id."""
        places: dict[str, int] = {}

        def noted() -> Iterator[Entry]:
            for place, record in enumerate(self):
                places[record.id] = place
                yield record

        return at_places(Packed(self._model, noted()), places.values())


class Replay:
    """For a job that chooses its calls as it goes, by nothing but the answers to those before.

    Started again, it asks the same questions, and gets the journal's answers until they run out.
    """

    def __init__(self, path: Path, usage: Callable[[], Usage | None]) -> None:
        self._journal, self._usage = Journal(Answered, path, JOURNAL_FORMAT), usage
        self._subject: object = None
        answers: dict[str, list[Any]] = {}
        self.spent = Usage()
        """On a language model, before the job was stopped."""
        for entry in self._journal:
            answers.setdefault(entry.id, []).append(entry.answer)
            self.spent = entry.llm or self.spent
        self._earlier = {key: iter(own) for key, own in answers.items()}

    def about(self, *subject: object) -> Self:
        """The same journal, for questions whose answers depend on this too."""
        narrowed = copy(self)
        narrowed._subject = subject
        return narrowed

    def answer(
        self, question: object, model: type[Answer], ask: Callable[[], Answer], stands: Callable[[Answer], object]
    ) -> Answer:
        """An earlier answer that `stands`, or else a new one. Each serves once, so a repeat is still a repeat."""
        key = digest(self._subject, question)
        while (stored := next(self._earlier.get(key, iter(())), None)) is not None:
            if stands(answer := parse_stored(model, stored, str(self._journal.path), JOURNAL_FORMAT)):
                return answer
        answer = ask()
        self._journal.append(Answered(id=key, answer=answer, llm=self._usage()))
        return answer
