"""The suite's own rules, on a small suite in another process."""

import os
import shutil
import signal
import subprocess
import sys
from pathlib import Path

import pytest

pytestmark = pytest.mark.slow

USES = """
import socket, subprocess, sys, threading, pytest

@pytest.fixture
def server():
    with socket.create_server(("127.0.0.1", 0)):
        yield

def test_plain(tmp_path): (tmp_path / "file").touch()
def test_model(tmp_path): (tmp_path / "models--a--b").touch()
def test_socket(server): pass
def test_process():
    thread = threading.Thread(target=subprocess.run, args=([sys.executable, "-c", ""],))
    thread.start()
    thread.join()

@pytest.mark.slow
def test_marked(server): pass
"""
NEEDS = """
import os

def test_plain(): pass
def test_installed_later(need): need(os.path.exists("extra"), "needs an extra")
def test_never_installed(need): need(False, "needs the impossible")
"""
INTERRUPTS = """
import signal, subprocess, sys, pytest

@pytest.mark.slow
def test_here_and_in_a_child():
    with pytest.raises(KeyboardInterrupt):
        signal.raise_signal(signal.SIGINT)
    assert subprocess.run([sys.executable, "-c", "import signal; signal.raise_signal(2)"]).returncode
"""


@pytest.fixture
def outcomes(tmp_path):
    shutil.copy(Path(__file__).with_name("conftest.py"), tmp_path)

    def of(source, *flags, **options):
        (tmp_path / "test_it.py").write_text(source)
        command = [sys.executable, "-m", "pytest", "-v", *flags]
        environment = os.environ | {"PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1", "PYTEST_ADDOPTS": ""}
        said = subprocess.run(command, cwd=tmp_path, env=environment, capture_output=True, text=True, **options).stdout
        lines = (line.split() for line in said.splitlines() if line.startswith("test_it.py::"))
        return {name.removeprefix("test_it.py::test_"): outcome for name, outcome, *_ in lines}

    return of


def test_a_test_that_is_not_marked_slow_may_use_no_model_socket_or_process(outcomes):
    failed = {"model": "FAILED", "socket": "ERROR", "process": "FAILED"}
    assert outcomes(USES) == {"plain": "PASSED", "marked": "PASSED", **failed}


def test_only_what_was_skipped_is_run_again_and_must_now_pass(outcomes, tmp_path):
    assert outcomes(NEEDS) == {"plain": "PASSED", "installed_later": "SKIPPED", "never_installed": "SKIPPED"}
    (tmp_path / "extra").touch()
    assert outcomes(NEEDS, "--last-skipped") == {"installed_later": "PASSED", "never_installed": "FAILED"}
    assert outcomes(NEEDS.replace("never", "renamed"), "--last-skipped") == {}


def test_ctrl_c_works_though_pytest_starts_with_it_ignored(outcomes):
    started = outcomes(INTERRUPTS, preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_IGN))
    assert started == {"here_and_in_a_child": "PASSED"}
