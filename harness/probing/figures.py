"""The figures in a text, for telling whether one was made up."""

from ...fitness.text.tokens import tokens_of


def figures_in(*texts: str) -> set[str]:
    """In one spelling each. An ordinal in words, as in "first class", is seldom a figure and is left out."""
    return {
        token.text
        for text in texts
        for token in tokens_of(text)
        if token.kind in ("quantity", "digits") or any(map(str.isdecimal, text[token.start : token.end]))
        if token.kind != "currency"
    }
