"""The advice of all of a job's weaknesses, as one file that a person or a script can apply."""

from collections.abc import Iterable, Sequence

import yaml

from ...fitness.weaknesses.weakness import Weakness

HEADER = """\
# What to do about the weaknesses, the worst first.
#   boost: words for the recogniser's key terms.
#   examples: sentences to add to the agent's examples, under the intent that was meant, or else the case's id.
#     Read them first: badline leaves out those that it can tell are another request, and it cannot always tell.
#   read_back: values to read back to the caller.
#   confirm: actions to check with the caller before they are done.
"""


def advice_yaml(weaknesses: Sequence[Weakness]) -> str:
    """It is empty if there is no advice. Any YAML reader gets every text back as text."""
    advice = [weakness.advice for weakness in weaknesses]
    intents = _once(intent for one in advice for intent in one.examples)
    content = {
        "boost": _once(word for one in advice for word in one.boost),
        "examples": {
            intent: _once(text for one in advice for text in one.examples.get(intent, ())) for intent in intents
        },
        "read_back": _once(name for one in advice for name in one.read_back),
        "confirm": _once(name for one in advice for name in one.confirm),
    }
    if not any(content.values()):
        return ""
    return HEADER + yaml.safe_dump(content, sort_keys=False, allow_unicode=True, default_style='"', width=10_000)


def _once(texts: Iterable[str]) -> list[str]:
    return list(dict.fromkeys(texts))
