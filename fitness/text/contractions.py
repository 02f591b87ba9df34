"""English contractions, written out."""

import re

_IRREGULAR = {
    "cant": "can not",
    "cannot": "can not",
    "wont": "will not",
    "shant": "shall not",
    "im": "i am",
    "ive": "i have",
    **{
        f"{word}s": f"{word} is" for word in ("it", "that", "what", "there", "here", "where", "who", "how", "he", "she")
    },
}
_NEGATED = re.compile(r"(do|does|did|is|are|was|were|has|have|had|could|would|should|must|need)nt")
_CLITICS = {"ll": "will", "re": "are", "ve": "have", "d": "would"}
_CONTRACTION = re.compile(r"\b(?:[a-z]+['\u2019][a-z]+|cannot)\b", re.IGNORECASE)
_HAS = re.compile(r"(?<=[a-z])['\u2019]s(?= (?:(?:not|just|now|already) )?(?:been|gone|got)\b)", re.IGNORECASE)


def long_form(word: str, written: str) -> str:
    """`word` is in lower case and has no apostrophe, so only `written` tells "we'll" from "well"."""
    if negated := _NEGATED.fullmatch(word):
        return f"{negated[1]} not"
    if clitic := re.search(r"['\u2019](ll|re|ve|d)$", written.lower()):
        return f"{word.removesuffix(clitic[1])} {_CLITICS[clitic[1]]}"
    return _IRREGULAR.get(word, word)


def expanded(text: str) -> str:
    def written_out(found: re.Match[str]) -> str:
        words = long_form(re.sub(r"\W", "", found[0].lower()), found[0])
        return words if " " in words else found[0]

    return _CONTRACTION.sub(written_out, _HAS.sub(" has", text))
