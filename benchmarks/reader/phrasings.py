"""Reads a file of labelled phrasings, whose format is given at the top of act_phrasings.txt."""

import random
import re
from dataclasses import dataclass
from pathlib import Path

from badline.fitness.text.acts import Act

_CHOICE = re.compile(r"\{([^{}]*)\}")
_NAME = re.compile(r"<(\w+)>")


@dataclass(frozen=True)
class Labelled:
    text: str
    acts: frozenset[Act]
    unsure: frozenset[Act] = frozenset()
    """Acts that may hold or not."""


def read_phrasings(path: Path) -> tuple[list[Labelled], dict[str, str]]:
    """The lines, and what each name in them stands for."""
    lines, names, heading = [], {}, []
    for line in path.read_text(encoding="utf-8").splitlines():
        if defined := re.fullmatch(r"(\w+) = (.*)", line):
            names[defined[1]] = "{" + defined[2] + "}"
        elif line.startswith("["):
            heading = line.strip("[]").split()
        elif line and not line.startswith("#"):
            sure = frozenset(Act[one] for one in heading if not one.endswith("?"))
            lines.append(Labelled(line, sure, frozenset(Act[one[:-1]] for one in heading if one.endswith("?"))))
    return lines, names


def draw(template: str, names: dict[str, str], chance: random.Random) -> str:
    while "{" in template or "<" in template:
        while "{" in template:
            template = _CHOICE.sub(lambda found: chance.choice(found[1].split("|")), template)
        template = _NAME.sub(lambda found: names[found[1]], template)
    return re.sub(r" (?=[.,?])", "", " ".join(template.split()))
