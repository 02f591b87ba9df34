"""The agents under test. Every kind fits the protocol in `protocol.py`, and `open_agent` picks the kind."""

from ..config.agent import AgentOptions
from .kinds import open_agent

__all__ = ["AgentOptions", "open_agent"]
