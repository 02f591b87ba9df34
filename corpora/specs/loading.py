"""Reading a spec file."""

from pathlib import Path

from pydantic import ValidationError

from ...audio.support.errors import BadlineError
from ..grid import Conditions
from ..readers.model_file import Problem, explained, read_model
from ..readers.yaml_file import load_yaml
from .checks import problems_in
from .model import SPEC_FORMAT, Spec


def load_spec(path: Path) -> Spec:
    document = load_yaml(path)
    if isinstance(document, dict) and "intents" in document and "requests" not in document:
        raise BadlineError(
            f"{path}: this is an agent's definition, not a spec. Name the spec, and give this as --agent."
        )
    return read_model(Spec, path, SPEC_FORMAT, lambda spec: [*_in_sound(spec), *problems_in(spec)])


def sound_options(spec: Spec) -> dict[str, str]:
    return {name.replace("-", "_"): ",".join(values) for name, values in spec.sound.items()}


def _in_sound(spec: Spec) -> list[Problem]:
    try:
        Conditions.model_validate(sound_options(spec))
    except ValidationError as error:
        return [(("sound", *where), text) for where, text in explained(Conditions, error)]
    return []
