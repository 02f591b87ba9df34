"""The options of the spec jobs."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from ...corpora.specs.loading import sound_options
from ...corpora.specs.model import Spec
from .settings import (
    AgentKeywords,
    CommonOptions,
    Limits,
    LlmKeywords,
    Settings,
    from_folder,
    load_settings,
    refuse_idle_conditions,
)


class TestsOptions(LlmKeywords, total=False):
    config: str | Path | None
    seed: int
    overwrite: bool


class MutateOptions(CommonOptions, AgentKeywords, LlmKeywords, total=False):
    text_only: bool


class CompileOptions(MutateOptions, total=False):
    max_edits: int
    min_pass_rate: Limits
    max_wrong: Limits


def settings_for(spec: Spec, path: Path, options: Mapping[str, Any]) -> Settings:
    """Flags win over the spec's sound, which wins over a config file."""
    sound = {name: value for name, value in sound_options(spec).items() if options.get(name) is None}
    settings = load_settings({**options, **sound})
    refuse_idle_conditions(options, settings)
    return settings.model_copy(update={name: from_folder(path.parent, name, getattr(settings, name)) for name in sound})
