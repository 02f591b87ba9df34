"""A definition as its file has it, so that an edit changes nothing else."""

import copy
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from ...demo_agents.definition import Definition
from ...demo_agents.interpreter import Interpreter
from ...demo_agents.loading import parse_definition

Keys = tuple[str | int, ...]


@dataclass(frozen=True)
class Draft:
    content: Mapping[str, Any]

    @cached_property
    def definition(self) -> Definition:
        """Raises BadlineError if the content is no definition."""
        return parse_definition(self.content, "the edited definition")

    @cached_property
    def interpreter(self) -> Interpreter:
        return Interpreter(self.definition)

    def at(self, *keys: str | int) -> Any:
        """None if it is not there."""
        value: Any = self.content
        for key in keys:
            value = value[int(key)] if isinstance(value, list) else (value or {}).get(key)
        return value

    def setting(self, keys: Keys, value: Any) -> "Draft":
        """None removes the key."""
        content = copy.deepcopy(self.content)
        parent: Any = content
        *outer, last = keys
        for key in outer:
            parent = parent[int(key)] if isinstance(parent, list) else parent.setdefault(key, {})
        if value is None:
            parent.pop(last, None)
        else:
            parent[last] = value
        return Draft(content)

    def adding(self, keys: Keys, *items: str) -> "Draft":
        return self.setting(keys, list(dict.fromkeys([*(self.at(*keys) or ()), *items])))


Change = tuple[str, Draft]
"""What was changed, in words, and the result."""
