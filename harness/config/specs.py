"""A spec's sound, as options."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from ...corpora.specs.loading import sound_options
from ...corpora.specs.model import Spec
from .options import Settings
from .settings import from_folder, load_settings, refuse_idle_conditions


def settings_for(spec: Spec, path: Path, options: Mapping[str, Any]) -> Settings:
    """Flags win over the spec's sound, which wins over a config file."""
    sound = {name: value for name, value in sound_options(spec).items() if options.get(name) is None}
    settings = load_settings({**options, **sound})
    refuse_idle_conditions(options, settings)
    return settings.model_copy(update={name: from_folder(path.parent, name, getattr(settings, name)) for name in sound})
