"""How well Spanish replies are read: python benchmarks/spanish/measure.py [replies] [calls] [meanings]"""

import sys
from collections import Counter
from itertools import product
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from badline import harness
from badline.audio.language import language_of
from badline.corpora.case import Case, Expectation, Turn
from badline.fitness.reply_meaning import likeness_to
from badline.fitness.rules import Rules
from badline.fitness.text.claims import claims_in
from badline.fitness.text.reply_reading import move_of, stance_of
from badline.harness.llm.entailment import entailment
from badline.harness.llm.multilingual_embeddings import embed

HERE = Path(__file__).parent
OPTIONS: dict[str, Any] = {
    "language": "es",
    "locale": "es-AR",
    "tool_roles": {"commit": ["*_turno", "encargar_*", "abonar_*"]},
}
AGENTS = ("Vet", "Mishears", "IgnoresNo", "WrongAmount", "NoTool", "Misreports")


def sets_in(name: str) -> list[list[str]]:
    """A comment starts each."""
    return [part.splitlines()[1:] for part in f"\n{(HERE / name).read_text(encoding='utf-8')}".split("\n#")[1:]]


def label_of(reply: str) -> str:
    if (stance := stance_of(reply)) != "positive":
        return stance.replace("negative", "fails")
    return "claims" if claims_in(reply) else move_of(reply).replace("ends", "none")


def replies() -> None:
    for lines, model in product(sets_in("replies.txt"), (None, embed)):
        rules, right, wanted = Rules(language=language_of("es"), embed=model), list[bool](), ""
        for line in lines:
            if line.startswith("["):
                wanted = line.strip("[]")
                continue
            right.append((got := label_of(rules.in_english(line))) == wanted)
            if model and got != wanted:
                print(f"  {wanted}, read as {got}: {line}")
        print(f"{sum(right)} of {len(right)} replies, {'with the model' if model else 'by the glossary alone'}")


def calls() -> None:
    for agent in AGENTS:
        with TemporaryDirectory() as folder:
            run = harness.run(HERE / "calls.yaml", f"{HERE}/vet_agent.py:{agent}", folder, text_only=True, **OPTIONS)
            print(agent, dict(Counter(result.outcome for result in run.results if not result.control)))


def meanings() -> None:
    case = Case(id="", turns=(Turn(),), language="es")
    rules = Rules(entailment=entailment, embed=embed).for_case(case)
    for lines in sets_in("meanings.txt"):
        counts = Counter[str]()
        for wanted, example, reply in (line.split("|") for line in lines):
            is_like = likeness_to(reply, Expectation(reply_like=(example,)), case, rules).is_like
            verdict = "right" if is_like == (wanted == "yes") else "false pass" if is_like else "false failure"
            counts[verdict] += 1
            if verdict != "right":
                print(f"  {verdict}: {example} {reply}")
        print(dict(counts))


if __name__ == "__main__":
    for part in (replies, calls, meanings):
        if part.__name__ in sys.argv or not sys.argv[1:]:
            part()
