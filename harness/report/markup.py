"""Markdown in which users' and agents' text stays text."""

import re
from collections.abc import Iterable, Sequence

from ..records.safe_text import one_line

FAILURES_SHOWN = 10
BLOCK_LINES_SHOWN = 40


def literal(text: str) -> str:
    """A code span, in which no markup, link or @mention of a user's or an agent's takes effect."""
    flat = one_line(text).replace("\\|", "\\ |").replace("|", "\\|")
    fence = "`" * (max(map(len, re.findall("`+", flat)), default=0) + 1)
    return f"{fence} {flat} {fence}" if flat.strip() else ""


def code_block(lines: Sequence[str], language: str) -> str:
    text = "\n".join(map(one_line, lines[:BLOCK_LINES_SHOWN]))
    return fenced(text, language) + and_more(len(lines), BLOCK_LINES_SHOWN) if text.strip() else ""


def fenced(text: str, language: str) -> str:
    """The fence is longer than any run of backticks inside, so no line can close it."""
    fence = "`" * max(3, max(map(len, re.findall("`+", text)), default=0) + 1)
    return f"{fence}{language}\n{text}\n{fence}"


def table(header: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    return "\n".join(f"| {' | '.join(row)} |" for row in (header, ["---"] * len(header), *rows))


def and_more(total: int, shown: int = FAILURES_SHOWN) -> str:
    return f"\n\nAnd {total - shown} more." if total > shown else ""
