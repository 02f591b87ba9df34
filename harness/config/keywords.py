"""Options as the keywords of a job's function."""

import inspect
import warnings
from collections.abc import Callable
from functools import wraps
from typing import ParamSpec, TypeVar

from .options import Settings, declared, default_of, help_of, options_of

Arguments = ParamSpec("Arguments")
Outcome = TypeVar("Outcome")


def takes_options(job: Callable[Arguments, Outcome]) -> Callable[Arguments, Outcome]:
    """List the options that are declared for a job in its signature and its help(), and warn of another job's.

    Another job's option is still passed on. An unknown one is an error when the settings are loaded.
    """
    signature, taken = inspect.signature(job), options_of(job.__name__)
    *own, rest = signature.parameters.values()
    lines = {name: help_of(name, option) for name, option in taken.items() if name not in signature.parameters}
    lines["config"] = "A badline.yaml to read. A keyword wins over it."

    @wraps(job)
    def checked(*arguments: Arguments.args, **keywords: Arguments.kwargs) -> Outcome:
        others = Settings.model_fields.keys() - lines.keys() - signature.parameters.keys()
        for name, value in keywords.items():
            if name in others and value is not None and (jobs := declared(name).jobs):
                takers = ", ".join(f"{one}()" for one in sorted(jobs))
                warnings.warn(f"{name} is not an option of {job.__name__}(). It is for {takers}.", stacklevel=2)
        return job(*arguments, **keywords)

    added = (inspect.Parameter(name, inspect.Parameter.KEYWORD_ONLY, default=None) for name in lines)
    vars(checked)["__signature__"] = signature.replace(parameters=[*own, *added, rest])
    listed = "\n".join(
        f"    {name}{'=False' * (name in taken and default_of(name) is True)}: {line}" for name, line in lines.items()
    )
    checked.__doc__ = f"{inspect.getdoc(job)}\n\nOptions, of which None leaves one at its default:\n{listed}"
    return checked
