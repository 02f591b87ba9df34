import os
from pathlib import Path
from types import SimpleNamespace

import pytest


@pytest.fixture(scope="session")
def need():
    """Skip for a user who lacks something optional. CI has everything, so there it is a failure."""

    def check(present, reason):
        if not present:
            (pytest.fail if os.environ.get("BADLINE_NO_SKIPS") else pytest.skip)(reason)

    return check


@pytest.fixture(scope="session")
def reference_data():
    folder = os.environ.get("BADLINE_REFERENCE_DATA")
    if not folder:
        pytest.skip("needs public reference data: set BADLINE_REFERENCE_DATA (see docs/development.md)")
    return Path(folder)


@pytest.fixture
def add_voice(monkeypatch):
    from badline.audio.voices import ENGINES

    def add(name, engine):
        entry = SimpleNamespace(load=lambda: engine, dist=SimpleNamespace(name="tests", version="1"))
        monkeypatch.setitem(ENGINES.installed, name, [entry])

    return add
