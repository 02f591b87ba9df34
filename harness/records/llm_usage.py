"""What a job asked of a language model."""

from pydantic import BaseModel


class Usage(BaseModel):
    calls: int = 0
    """Requests that reached the endpoint."""
    cached: int = 0
    prompt_tokens: int = 0
    completion_tokens: int = 0
