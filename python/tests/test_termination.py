"""SIGTERM saves a search, and then does what it would have done."""

import json
import os
import shutil
import signal
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import euler
import pytest
from euler.progress import Console
from support import OPTIONS

# It says when it has done some work, and would not save by itself for ten minutes.
SCRIPT = f"""
import os, signal, sys, euler
from euler.progress import Console
OPTIONS = {OPTIONS}
os.environ.update(EULER_SAVE_INTERVAL="600", EULER_AUTOSAVE_AFTER="600")
def working(*_):
    Console.progress = lambda *_: None
    os.write(1, b"working\\n")
Console.progress = working
def handler(*_):
    print("handled", len(os.listdir("euler")) > 0)
"""
SEARCH = "euler.total('n % 7', range(10**18), verify='sampled', **OPTIONS)"


@pytest.fixture
def terminated(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_STATE_HOME", str(tmp_path))

    def run(code, launcher=()):
        command = [*launcher, sys.executable, "-c", SCRIPT + code]
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
        with subprocess.Popen(command, cwd=tmp_path, text=True, **pipes) as child:
            try:
                first_line = child.stdout.readline()
                child.terminate()
                out, errors = child.communicate(timeout=10)
            finally:
                child.kill()
        if "built without MPI" in errors:
            pytest.skip("this build has no MPI")
        assert first_line == "working\n", errors
        saved = [json.loads(file.read_text()) for file in tmp_path.glob("euler/*.json")]
        return child.returncode, out, errors, saved

    return run


def holds_the_right_total(saved):
    [file] = saved
    whole, rest = divmod(int(file["frontier"]), 7)
    return whole + rest > 0 and int(file["result"]["total"]) == 21 * whole + sum(range(rest))


@pytest.mark.parametrize("verify", ["off", "sampled", "full"])
def test_a_search_is_saved_and_the_process_ends_by_the_signal(verify, terminated):
    """With a full check, CPython is nearly always at work when it comes."""
    code, out, errors, saved = terminated(SEARCH.replace("sampled", verify))
    assert (code, out) == (-signal.SIGTERM, "")
    assert "stopped: interrupted; all candidates below" in errors
    assert "Traceback" not in errors
    assert holds_the_right_total(saved)


def test_so_is_a_sum(terminated):
    limit = 10**19 if OPTIONS["device"] == "gpu" else 10**15
    code, _, errors, [file] = terminated(f"euler.primepi({limit}, **OPTIONS)")
    assert code == -signal.SIGTERM
    assert "the same call resumes" in errors
    assert any(stage["frontier"] != stage["first"] for stage in file["stages"])


@pytest.mark.parametrize(("then", "exit_code"), [("sys.exit(7)", 7), ("None", -signal.SIGINT)])
def test_the_users_handler_runs_after_the_save(then, exit_code, terminated):
    setting = f"signal.signal(signal.SIGTERM, lambda *_: handler() or {then})\n"
    code, out, _, saved = terminated(setting + SEARCH)
    assert (code, out) == (exit_code, "handled True\n")
    assert holds_the_right_total(saved)


def test_while_compiling(terminated, tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path))
    stuck = "euler.cache.tempfile.mkstemp = lambda **_: working() or signal.pause()\n"
    code, _, errors, saved = terminated(stuck + SEARCH)
    assert (code, saved) == (-signal.SIGTERM, [])
    assert "Traceback" not in errors


@pytest.mark.skipif(shutil.which("mpirun") is None, reason="there is no mpirun")
def test_under_mpirun(terminated):
    launcher = ["mpirun", "--allow-run-as-root", "--oversubscribe", "-n", "2"]
    code, _, _, saved = terminated(SEARCH, launcher)
    assert code != 0
    assert holds_the_right_total(saved)


def test_a_search_on_another_thread_leaves_the_signal_alone(terminated):
    on_a_thread = (
        f"import threading\n(t := threading.Thread(target=lambda: {SEARCH})).start(); t.join()"
    )
    assert terminated(on_a_thread)[0] == -signal.SIGTERM
    with ThreadPoolExecutor() as threads:
        assert threads.submit(euler.primepi, 100, **OPTIONS).result() == 25


@pytest.mark.parametrize("handler", [signal.SIG_DFL, signal.SIG_IGN, print])
def test_the_handler_is_put_back(handler):
    before = signal.signal(signal.SIGTERM, handler)
    try:
        assert euler.primepi(100, **OPTIONS) == 25
        with pytest.raises(euler.BadInput):
            euler.prime(0, **OPTIONS)
        assert signal.getsignal(signal.SIGTERM) == handler
    finally:
        signal.signal(signal.SIGTERM, before)


def test_an_ignored_signal_stays_ignored(monkeypatch):
    monkeypatch.setattr(Console, "progress", lambda *_: os.kill(os.getpid(), signal.SIGTERM))
    before = signal.signal(signal.SIGTERM, signal.SIG_IGN)
    try:
        assert euler.total("n % 7", range(7000), **OPTIONS).answer == 21000
    finally:
        signal.signal(signal.SIGTERM, before)


def test_an_interrupt_during_the_first_automatic_save_is_not_lost(tmp_path, monkeypatch):
    def note(_, text):
        if text.startswith("saving progress"):
            raise KeyboardInterrupt

    monkeypatch.setattr(Console, "note", note)
    monkeypatch.setenv("XDG_STATE_HOME", str(tmp_path))
    monkeypatch.setenv("EULER_SAVE_INTERVAL", "0")
    monkeypatch.setenv("EULER_AUTOSAVE_AFTER", "0")
    with pytest.raises(KeyboardInterrupt, match="are saved in"):
        euler.total("n % 7", range(10**8), verify="off", **OPTIONS)
