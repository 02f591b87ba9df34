"""Running things. Names are imported on first use, since agents' worker processes and pytest load this package too."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from ..audio.support.errors import BadlineError
    from .jobs.compare import compare
    from .jobs.doctor import doctor
    from .jobs.evolve import evolve
    from .jobs.generate import generate
    from .jobs.keep import keep
    from .jobs.listen import listen
    from .jobs.merge import merge
    from .jobs.probe import probe
    from .jobs.run import run
    from .jobs.spec import spec_compile, spec_mutate, spec_regress
    from .jobs.spec_tests import spec_tests
    from .jobs.starting import demo, init
    from .records.run_folder import Run, load_run
    from .serving.server import serve

__all__ = [
    "BadlineError",
    "Run",
    "compare",
    "demo",
    "doctor",
    "evolve",
    "generate",
    "init",
    "keep",
    "listen",
    "load_run",
    "merge",
    "probe",
    "run",
    "serve",
    "spec_compile",
    "spec_mutate",
    "spec_regress",
    "spec_tests",
]

_MODULES = {
    "BadlineError": "..audio.support.errors",
    "Run": ".records.run_folder",
    "compare": ".jobs.compare",
    "demo": ".jobs.starting",
    "doctor": ".jobs.doctor",
    "evolve": ".jobs.evolve",
    "generate": ".jobs.generate",
    "init": ".jobs.starting",
    "keep": ".jobs.keep",
    "listen": ".jobs.listen",
    "load_run": ".records.run_folder",
    "merge": ".jobs.merge",
    "probe": ".jobs.probe",
    "run": ".jobs.run",
    "serve": ".serving.server",
    "spec_compile": ".jobs.spec",
    "spec_mutate": ".jobs.spec",
    "spec_regress": ".jobs.spec",
    "spec_tests": ".jobs.spec_tests",
}


def __getattr__(name: str) -> Any:
    if name not in _MODULES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(_MODULES[name], __name__), name)
