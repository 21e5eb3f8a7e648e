"""Searches in the children of a process that has searched."""

import os
import shutil
import subprocess

import pytest
from euler.compilers import host_compiler
from support import OPTIONS, python

SCRIPT = f"""
import ctypes, multiprocessing, os, signal, sys, euler
DEVICE = {OPTIONS["device"]!r}

def search(device):
    signal.alarm(100)  # a child that hangs must not outlive the test
    try:
        for threads in 2, 5:  # with more than before, a pool has to start some
            options = dict(device=device, threads=threads, verify="sampled")
            total = euler.total("n % 7", range(7 * 10**5), **options)
        return total.answer, euler.primepi(10**9, **options)
    except euler.CannotRun as error:
        return error

def in_child(device, method="fork"):
    with multiprocessing.get_context(method).Pool(1) as pool:
        return pool.apply_async(search, [device]).get(30)
"""
RIGHT = str((21 * 10**5, 50847534))


def run(code, folder, **options):
    (folder / "script.py").write_text(f"{SCRIPT}\nif __name__ == '__main__':\n    {code}")
    done = python("script.py", cwd=folder, **options)
    if "built without MPI" in done.stderr:
        pytest.skip("this build has no MPI")
    assert done.returncode == 0, done.stderr
    return done.stdout.splitlines(), done.stderr


def test_after_a_search_on_the_cpu(tmp_path):
    """The parent's threads are gone, and the card has not been touched."""
    code = "for device in 'cpu', DEVICE: print(search('cpu'), in_child(device), sep='\\n')"
    assert run(code, tmp_path) == ([RIGHT] * 4, "")


def test_a_child_has_threads_of_its_own(tmp_path):
    threads = "len(os.listdir('/proc/self/task'))"
    code = f"search('cpu'); os.wait() if os.fork() else print(search('cpu'), {threads} >= 5)"
    assert run(code, tmp_path)[0] == [f"{RIGHT} True"]


def test_after_the_card_was_started(tmp_path):
    start = "search('gpu')"
    if OPTIONS["device"] == "cpu":  # a driver that answers as one does that has been started
        flags = ["-shared", "-Wl,-soname,libcuda.so.1", "-o", tmp_path / "driver", "-xc++", "-"]
        source = b'extern "C" int cuDeviceGetCount(int*) { return 0; }'
        subprocess.run([*host_compiler(), *flags], input=source, check=True)
        start = "ctypes.CDLL('./driver')"
    children = "in_child('auto'), in_child('gpu'), in_child(DEVICE, 'spawn'), search(DEVICE)"
    (auto, gpu, spawned, parent), notes = run(f"{start}; print({children}, sep='\\n')", tmp_path)
    assert [auto, spawned, parent] == [RIGHT] * 3
    assert "forked after its parent had started the GPU" in gpu
    assert "spawn" in gpu
    assert notes == f"note: running on the CPU: {gpu}\n"


def test_a_child_that_exits_leaves_its_parents_temporary_cache(tmp_path):
    (tmp_path / "file").touch()
    (tmp_path / "tmp").mkdir()
    variables = {"XDG_CACHE_HOME": str(tmp_path / "file"), "TMPDIR": str(tmp_path / "tmp")}
    code = "search('cpu'); os.fork() or sys.exit(); os.wait(); print(search('cpu'))"
    lines, notes = run(code, tmp_path, env=os.environ | variables)
    assert "are not being kept" in notes
    assert (lines, list((tmp_path / "tmp").iterdir())) == ([RIGHT], [])


@pytest.mark.skipif(shutil.which("mpirun") is None, reason="there is no mpirun")
def test_the_child_of_a_rank_works_alone(tmp_path):
    launcher = ["mpirun", "--allow-run-as-root", "--oversubscribe", "-n", "2"]
    code = "sys.stdout.write(f\"{search('cpu')}\\n{in_child('cpu')}\\n{search('cpu')}\\n\")"
    assert run(code, tmp_path, launcher=launcher)[0] == [RIGHT] * 6
