"""Opening the language model for a job's calls, only if one of its cases needs it."""

from collections.abc import Collection, Iterable
from contextlib import AbstractContextManager, nullcontext

from ...audio.support.errors import BadlineError
from ...corpora.case import Case
from ..config.llm import LlmOptions
from ..llm.client import Llm, optional_llm


def check_llm_is_given(cases: Iterable[Case], is_given: bool) -> None:
    for case in () if is_given else (case for case in cases if case.needs_llm):
        part = "a goal" if case.goal else "a persona" if case.persona else "criteria"
        instead = "a text and facts" if case.has_llm_caller else "reply_like or reply_contains"
        raise BadlineError(
            f'Case "{case.id}" has {part}, and so needs a language model. Add --llm with its address, such as '
            f"http://localhost:8080/v1, or set llm in badline.yaml. To do without one, give the case {instead} instead."
        )


def unread_prose(cases: Collection[Case], is_given: bool) -> list[str]:
    """A warning if a table's column, which is a tag there, may have been meant for the model."""
    names = ("criteria", "goal", "persona") if is_given else ("criteria",)
    return [
        f'"{name}" is only a tag here, and no language model reads it. For that, make it a key of a case in YAML.'
        for name in names
        if any(name in case.tags and not case.needs_llm for case in cases)
    ]


def llm_for(cases: Collection[Case], options: LlmOptions) -> AbstractContextManager[Llm | None]:
    """badline.yaml may name a model for other jobs, which need not be running."""
    check_llm_is_given(cases, options.llm is not None)
    return optional_llm(options) if any(case.needs_llm for case in cases) else nullcontext()
