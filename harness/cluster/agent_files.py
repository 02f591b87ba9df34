"""Which of the user's files an agent is made of, and what cannot be sent at all."""

import ast
import os
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from ...audio.recognisers.whisper_weights import SIZES
from ...audio.support.errors import BadlineError
from ..agents.importing import agents_file
from ..agents.kinds import DEFINITION_SUFFIXES, PYTHON_SPEC
from ..config.addresses import is_phone_address
from ..config.settings import Settings
from .shared_files import SharedFiles, shared_files_of, unreadable

MOST_MODULES = 2000
MOST_MODULE_BYTES = 20_000_000
_DEFINED = "demo-bank:"


@dataclass(frozen=True)
class PortableAgent:
    spec: str | None
    shared: SharedFiles | None = None

    @property
    def files(self) -> list[SharedFiles]:
        return [self.shared] if self.shared else []

    def spec_at(self, path: Path) -> str:
        """Its name for a worker that has the main file at this path."""
        assert self.spec and self.shared
        prefix = next((prefix for prefix in ("audio:", _DEFINED) if self.spec.startswith(prefix)), "")
        return f"{prefix}{path}{self.spec.removeprefix(prefix).removeprefix(self.shared.name)}"


def pack_agent(agent: str | Callable[..., Any] | None) -> PortableAgent:
    """A name that is no kind of agent goes as it is, for the workers to refuse in the usual words."""
    if agent is None:
        return PortableAgent(None)
    if not isinstance(agent, str):
        name = getattr(agent, "__name__", type(agent).__name__)
        raise BadlineError(
            f"--cluster: the agent {name} is an object in this process, and cannot be sent to the workers. "
            'Put it in a file, and name it as "bot.py:reply".'
        )
    spec = agent.strip()
    if "://" in spec or is_phone_address(spec) or spec.startswith("demo-menu:"):
        return PortableAgent(spec)
    if spec.startswith(_DEFINED) or spec.endswith(DEFINITION_SUFFIXES):
        name = spec.removeprefix(_DEFINED)
        return PortableAgent(spec, shared_files_of(name, Path(name).expanduser()) if name else None)
    if (match := PYTHON_SPEC.fullmatch(spec)) and (file := _main_file(match["source"])):
        return PortableAgent(spec, _modules(match["source"], file))
    return PortableAgent(spec)


def check_recogniser(settings: Settings, agent: str | None) -> None:
    """A model's folder may hold gigabytes, which every worker would convert again for every job."""
    unused = settings.text_only or (agent or "").startswith("audio:")
    kind, _, name = settings.asr.partition(":")
    source = (name or "base") if kind in ("whisper", "openai-whisper") else settings.asr
    stem, _, window = source.rpartition("@")
    source = stem if stem and window.isdecimal() else source
    if not unused and source not in SIZES and Path(source).is_dir():
        raise BadlineError(
            f'--cluster: the recogniser in the folder "{source}" cannot be sent to the workers. '
            "Give --asr a published model, such as whisper:base, or serve yours at an OpenAI-compatible URL."
        )


def _main_file(source: str) -> Path | None:
    """None for a module that is not in the current folder, which the workers must have installed."""
    if source.endswith(".py"):
        return agents_file(source)
    stem = Path.cwd().joinpath(*source.split("."))
    return next(filter(Path.is_file, (stem / "__init__.py", stem.with_name(f"{stem.name}.py"))), None)


def _modules(name: str, main: Path) -> SharedFiles:
    """The agent's package or the modules beside it, and whatever it imports from there or from the current folder.

    Only Python files go, since any other file may hold a key.
    """
    root, package = main.parent, None
    while (root / "__init__.py").is_file() and root.name.isidentifier():
        root, package = root.parent, root
    found: dict[str, Path] = {}
    size = 0

    def add(path: Path, base: Path) -> bool:
        nonlocal size
        if (relative := path.relative_to(base).as_posix()) in found:
            return False
        found[relative], size = path, size + path.stat().st_size
        if len(found) > MOST_MODULES or size > MOST_MODULE_BYTES:
            raise BadlineError(
                f"--cluster: {name} and the modules beside it are over the limit of {MOST_MODULES:,} files or "
                f"{MOST_MODULE_BYTES / 1e6:g} MB. Give the agent a folder of its own, or install it on the workers "
                "and name it as module:reply."
            )
        return True

    unread = [path for path in (_python_files(package) if package else [main]) if add(path, root)]
    sought = {package.name if package else main.stem}
    while unread:
        for module in _imported(unread.pop()) - sought:
            sought.add(module)
            for base in (root, Path.cwd()):  # In the order of the agent's sys.path.
                files = [*filter(Path.is_file, [base / f"{module}.py"]), *_python_files(base / module)]
                if added := [path for path in files if add(path, base)]:
                    unread += added
                    break
    for path in filter(Path.is_file, main.parent.glob("[!.]*.py")):  # They may be imported by a computed name.
        add(path, root)
    return SharedFiles(
        name, main.relative_to(root).as_posix(), {relative: str(path) for relative, path in found.items()}
    )


def _python_files(package: Path) -> Iterator[Path]:
    for folder, inner, names in os.walk(package):
        inner[:] = [name for name in inner if name.isidentifier() and not Path(folder, name, "pyvenv.cfg").exists()]
        paths = (Path(folder, name) for name in names if name.endswith(".py") and not name.startswith("."))
        yield from filter(Path.is_file, paths)


def _imported(path: Path) -> set[str]:
    """The top-level names in its absolute imports."""
    try:
        nodes = list(ast.walk(ast.parse(path.read_bytes())))
    except (SyntaxError, ValueError):
        return set()  # Importing it says what is wrong.
    except OSError as error:
        raise unreadable(str(path), error) from error
    names = [alias.name for node in nodes if isinstance(node, ast.Import) for alias in node.names]
    names += [node.module for node in nodes if isinstance(node, ast.ImportFrom) and node.module and not node.level]
    return {name.partition(".")[0] for name in names}
