"""A newcomer's first two jobs: the demo, and a starter project."""

import shutil
from pathlib import Path
from typing import Any

from ...audio.support.errors import BadlineError
from ..calls.parallel import Progress
from ..demo_agents.factory import TOOL_ROLES
from ..records.run_folder import Run
from .lifecycle import STOPS
from .out_folder import unused_folder
from .run import run

STARTER = Path(__file__).with_name("starter")
STARTER_FILES = ("badline.yaml", "suite.csv", "agent.py")

DEMO_FOLDER = Path("badline-demo")
DEMO_SUITE = "bundled:tour"
DEMO_AGENT = "demo-bank"
# The noise and the voice are drawn for each case.
DEMO_OPTIONS: dict[str, Any] = {
    "snr": (20, 5),
    "tempo": (1, 1.2),
    "pitch": (0, -2),
    "min_pass_rate": 0.9,
    "tool_roles": TOOL_ROLES,
    "concurrency": 8,  # More calls than cores, so that the recogniser has batches.
}


def demo(
    out: str | Path | None = None,
    *,
    overwrite: bool = False,
    finer_causes: bool = True,
    progress: Progress | None = None,
) -> Run:
    """The whole main job on bundled prompts and whole calls, against the demo bank."""
    folder = out or (DEMO_FOLDER if overwrite else unused_folder(DEMO_FOLDER))
    try:
        return run(
            DEMO_SUITE,
            DEMO_AGENT,
            folder,
            progress=progress,
            overwrite=overwrite,
            finer_causes=finer_causes,
            **DEMO_OPTIONS,
        )
    except STOPS as error:
        error.__notes__ = []  # They advise --resume, which the demo is too short to have.
        raise


def init(folder: str | Path = ".") -> list[Path]:
    """Write a config file, a suite and an agent to start from. No file is replaced."""
    paths = [Path(folder) / name for name in STARTER_FILES]
    if existing := [str(path) for path in paths if path.exists()]:
        raise BadlineError(
            f"{', '.join(existing)}: already there, so nothing was written. Name a new folder: badline init DIR"
        )
    Path(folder).mkdir(parents=True, exist_ok=True)
    for path in paths:
        shutil.copyfile(STARTER / path.name, path)
    return paths
