"""How to reach the model that writes, calls or judges for badline."""

from typing import Annotated

from pydantic import Field

from ...corpora.option import COMPILING, EVOLVE, LLM, PROBE, RUN, SPEC, SPEC_TESTS, Option
from .agent import Seconds, StrictOptions

_JOBS = RUN | EVOLVE | PROBE | SPEC | SPEC_TESTS
_WRITERS = RUN | EVOLVE | PROBE | COMPILING | SPEC_TESTS
_ENDPOINT = "An OpenAI-compatible endpoint, such as http://localhost:8080/v1."


class LlmOptions(StrictOptions):
    llm: Annotated[str | None, Option(_JOBS, _ENDPOINT, "URL", LLM, flag=_WRITERS, secret=True)] = None
    llm_model: Annotated[str | None, Option(_JOBS, "The model to ask for there.", "NAME", LLM, flag=_WRITERS)] = None
    llm_key_env: Annotated[
        str | None, Option(_JOBS, "The environment variable that holds its key.", flag=False, decides=False)
    ] = None
    llm_timeout: Annotated[
        Seconds, Option(_JOBS, "For each request. Default: {default}.", flag=False, decides=False)
    ] = 120
    llm_budget: Annotated[
        int,
        Field(ge=0),
        Option(_JOBS, "The most requests to send. Cached replies are free. Default: {default}.", "N", LLM),
    ] = 1000
    llm_cache: Annotated[bool, Option(_JOBS, "Send every request, and cache no reply.", flag=False)] = True
