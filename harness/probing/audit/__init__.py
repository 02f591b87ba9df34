"""Checking a probe's tests against the agent's spec or definition, which the prober itself never sees."""

from pathlib import Path

from ....audio.support.errors import BadlineError
from ....corpora.readers.yaml_file import load_yaml
from ....corpora.specs.loading import load_spec
from ...demo_agents.loading import parse_definition
from .auditor import Auditor
from .from_definition import source_of_definition
from .from_spec import source_of_spec

SPEC_KEYS = {"requests", "tree", "decisions"}
DEFINITION_KEYS = {"intents", "replies"}
_REMEDY = "Give a spec, which has requests and tree, or an agent's definition, which has intents and replies."


def load_auditor(path: Path) -> Auditor:
    """For a spec, or an agent's definition file."""
    if not path.is_file():
        raise BadlineError(f"{path}: no such file to audit against. {_REMEDY}")
    document = load_yaml(path)
    keys = set(document) if isinstance(document, dict) else set()
    is_spec, is_definition = bool(keys & SPEC_KEYS), bool(keys & DEFINITION_KEYS)
    if is_spec == is_definition:
        problem = "has keys of both a spec and a definition" if is_spec else "is neither a spec nor a definition"
        raise BadlineError(f"{path}: this {problem}. {_REMEDY}")
    if is_spec:
        return Auditor(source_of_spec(load_spec(path), path.name))
    return Auditor(source_of_definition(parse_definition(document, str(path)), path.name))
