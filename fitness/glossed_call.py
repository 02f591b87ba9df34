"""A call as the judge's English rules read it."""

from collections.abc import Sequence
from dataclasses import replace

from .rules import Rules
from .text.gloss import gloss, gloss_of_value
from .transcript import Exchange, ToolCall


def glossed_call(exchanges: Sequence[Exchange], rules: Rules) -> tuple[Sequence[Exchange], Rules]:
    """Arguments are glossed as the replies are, so that the two can still be compared."""
    language, locale = rules.language, rules.values.locale
    if not language.is_glossed:
        return exchanges, rules

    def tool_call(call: ToolCall) -> ToolCall:
        texts = {name: value for name, value in call.arguments.items() if isinstance(value, str)}
        english = {name: gloss_of_value(text, language, locale) for name, text in texts.items()}
        return call.model_copy(update={"arguments": call.arguments | english})

    def exchange(one: Exchange) -> Exchange:
        calls = one.reply.tool_calls and tuple(map(tool_call, one.reply.tool_calls))
        reply = one.reply.model_copy(update={"text": rules.in_english(one.reply.text), "tool_calls": calls})
        return replace(one, said=gloss(one.said, language, locale), reply=reply)

    return [*map(exchange, exchanges)], rules.for_glosses()
