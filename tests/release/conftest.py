import shutil
import socket

import pytest

from .surface import RELEASE, STORED


@pytest.fixture
def project(tmp_path, monkeypatch):
    """A user's folder, with the stored samples and the release's options files."""
    shutil.copytree(STORED, tmp_path, dirs_exist_ok=True)
    shutil.copytree(RELEASE, tmp_path, dirs_exist_ok=True)
    monkeypatch.chdir(tmp_path)
    return tmp_path


@pytest.fixture
def peer():
    """An address that takes connections and says nothing, since opening a model checks that it is there."""
    with socket.create_server(("127.0.0.1", 0)) as server:
        yield f"127.0.0.1:{server.getsockname()[1]}"
