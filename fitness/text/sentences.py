import re

from .gloss import Gloss

_SENTENCE_END = re.compile(
    r"(?<=[.?!])(?<!\b[ap]\.m\.)(?<!\b[DM]r\.)(?<!\bMs\.)(?<!\bMrs\.)(?<!\bSr\.)(?<!\b[DS]ra\.)\s+"
)


def sentences(text: str) -> list[str]:
    if isinstance(text, Gloss):
        return list(text.sentences) or [text] * bool(text)
    return [sentence for sentence in _SENTENCE_END.split(" ".join(text.replace("\u2019", "'").split())) if sentence]
