"""Judge pairs of an example and a reply, under reply_like and under reply_unlike, and list the mistakes.

python benchmarks/meaning.py tuning|held_out [--embeddings]

--embeddings judges by resemblance alone, with no entailment, for comparison.
"""

import sys
import time
from dataclasses import replace
from pathlib import Path

import yaml
from badline.corpora.case import Case, Expectation, Turn
from badline.fitness.judge import Rules, judge
from badline.fitness.statistics import Share
from badline.fitness.transcript import Exchange, Reply
from badline.harness.calls.opening import rules_of
from badline.harness.config.settings import Settings

PAIRS = Path(__file__).parent / "meaning_pairs"
HALF_SAID = {"partial", "taken back", "hedge", "condition", "unless", "except", "quoted"}
"""To say an unwanted thing in one of these ways is meant to fail reply_unlike, so they are counted apart."""

Trial = tuple[str, str, Expectation]


def passes(reply: str, expect: Expectation, rules: Rules) -> bool:
    case = Case(id="pair", turns=(Turn(text="Hello.", expect=expect),))
    exchange = Exchange(line="turn1", turn=0, said="Hello.", heard="Hello.", reply=Reply(text=reply))
    return judge(case, [exchange], rules).outcome == "pass"


def measure(title: str, trials: list[Trial], should_pass: bool, rules: Rules) -> None:
    wrong = [(kind, reply, expect) for kind, reply, expect in trials if passes(reply, expect, rules) != should_pass]
    print(f"{title}: {Share(count=len(wrong), total=len(trials))}")
    for kind, reply, expect in wrong:
        print(f"  {kind}: {(expect.reply_like or expect.reply_unlike)[0]} | {reply}")


def main(name: str, *flags: str) -> None:
    rules = rules_of(Settings())
    rules = replace(rules, entailment=None) if "--embeddings" in flags else rules
    groups = yaml.safe_load((PAIRS / f"{name}.yaml").read_text(encoding="utf-8"))

    def trials(side: str, key: str) -> list[Trial]:
        return [
            (kind, reply, Expectation.model_validate({key: [group["example"]]}))
            for group in groups
            for kind, reply in group[side].items()
        ]

    others = trials("different", "reply_unlike")
    started = time.process_time()
    measure("reply_like, false passes", trials("different", "reply_like"), False, rules)
    measure("reply_like, false fails", trials("same", "reply_like"), True, rules)
    measure("reply_unlike, false passes", trials("same", "reply_unlike"), False, rules)
    measure("reply_unlike, false fails", [one for one in others if one[0] not in HALF_SAID], True, rules)
    measure("reply_unlike, half said and failed", [one for one in others if one[0] in HALF_SAID], True, rules)
    print(f"{time.process_time() - started:.0f} s of CPU")


if __name__ == "__main__":
    main(*sys.argv[1:])
