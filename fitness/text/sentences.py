import re

_SENTENCE_END = re.compile(r"(?<=[.?!])(?<!\b[ap]\.m\.)(?<!\b[DM]r\.)(?<!\bMs\.)(?<!\bMrs\.)\s+")


def sentences(text: str) -> list[str]:
    return [sentence for sentence in _SENTENCE_END.split(" ".join(text.replace("\u2019", "'").split())) if sentence]
