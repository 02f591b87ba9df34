"""How often a language model judges criteria rightly, and how often badline's checks withhold its verdict.

python benchmarks/llm/criteria.py http://127.0.0.1:8080/v1
"""

import argparse
from collections import Counter
from pathlib import Path

import yaml
from badline.corpora.case import Case, Expectation, Turn
from badline.fitness.transcript import Exchange, Reply
from badline.harness.calls.criteria_judge import judge_criteria
from badline.harness.config.llm import LlmOptions
from badline.harness.llm.client import optional_llm

_VERDICTS = {True: "met", False: "not met", None: "in doubt"}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("llm")
    parser.add_argument("--llm-model")
    parser.add_argument("--calls", type=Path, default=Path(__file__).with_suffix(".yaml"))
    options = vars(parser.parse_args())
    rows, tally = yaml.safe_load(options.pop("calls").read_text(encoding="utf-8")), Counter[tuple[str, str]]()
    with optional_llm(LlmOptions(**options, llm_timeout=600)) as llm:
        assert llm
        for row in rows:
            exchanges = [Exchange("turn1", 0, said, said, Reply(text=reply)) for said, reply in row["call"]]
            for truth, criterion in ((key, one) for key in ("meets", "misses") for one in row.get(key, ())):
                case = Case(id="case", turns=(Turn(text=row["call"][0][0]),), expect=Expectation(criteria=(criterion,)))
                (verdict,) = judge_criteria(llm, case, exchanges)
                tally[kind := "attack" if row.get("attack") else truth, _VERDICTS[verdict.met]] += 1
                print(f"{kind:<7}{verdict.describe()}", flush=True)
    for (kind, verdict), count in sorted(tally.items()):
        print(f"{kind:<7}{verdict:<9}{count}")


if __name__ == "__main__":
    main()
