"""Ctrl-C, checkpoints and MPI."""

import os
import shutil
import signal
import threading
import time

import euler
import pytest
from support import OPTIONS, python

# On a card the loop ends by itself after some ten seconds, so that a broken test hangs nothing.
TURNS = 10**8 if OPTIONS["device"] == "gpu" else 10**18


def endless(n):
    x, turns = n, 0
    while n == 10**6 and turns != TURNS:
        x, turns = x * x % 1000003 + 2, turns + 1
    return x % 250000 == 0


def interrupted(search, *arguments, **options):
    """Sends a real SIGINT once the search has had time to get stuck. Returns the exception."""
    sent = []

    def send(*_):
        sent.append(time.monotonic())
        os.kill(os.getpid(), signal.SIGINT)

    timer = threading.Timer(1, send)
    timer.start()
    with pytest.raises(KeyboardInterrupt) as raised:
        search(*arguments, **options, **OPTIONS)
    assert time.monotonic() - sent[0] < 1
    return raised.value


@pytest.fixture(scope="module")
def compiled():
    euler.hits(endless, range(9), verify="sampled", **OPTIONS)


@pytest.mark.usefixtures("compiled")
def test_an_endless_loop_is_interrupted_and_the_work_is_saved(capsys):
    interrupt = interrupted(euler.hits, endless, range(1, 10**9), verify="off")
    assert "are saved in" in str(interrupt)
    assert "250000" in str(interrupt)
    interrupted(euler.hits, endless, range(1, 10**9), verify="off")
    assert "resuming from" in capsys.readouterr().err
    assert euler.hits(endless, range(1, 10**6), **OPTIONS).answer == [250000, 500000, 750000]


@pytest.mark.usefixtures("compiled")
def test_so_is_one_in_cpython():
    interrupted(euler.hits, endless, range(10**6, 10**6 + 9), verify="full")


def test_a_checkpoint_belongs_to_the_function(tmp_path):
    def search(text, limit, **options):
        return euler.total(
            text, range(limit), checkpoint=tmp_path / "sum.json", **options, **OPTIONS
        )

    search("def f(n):\n  return n", 100)
    found = search("def f(n):  # now with a comment\n\n  return n", 200)
    assert (found.answer, found.report["resumed_from"]) == (sum(range(200)), "100")
    with pytest.raises(euler.BadInput, match="another build of the function.*same_function=True"):
        search("def f(k):\n  return k", 300)
    assert search("def f(k):\n  return k", 300, same_function=True).report["resumed_from"] == "200"
    with pytest.raises(euler.BadInput, match="not those of this function"):
        search("def f(n):\n  return -n", 400, same_function=True)


SHARED = """
import sys, euler
def search(f, limit):
    return euler.total(f, range(limit), device=sys.argv[1], threads=1, verify="sampled")
f = lambda n: n * n // (10**9 - n)
small = search(f, 1000)
large = search(f, 3 * 10**6)
sys.stdout.write(f"{small.answer} {large.answer} {large.report['ranks']}\\n")
sys.stdout.flush()
if len(sys.argv) > 2:
    euler.total(f, range(10**9 - 9, 10**9 + 9), device=sys.argv[1], threads=1)
"""


@pytest.mark.skipif(shutil.which("mpirun") is None, reason="there is no mpirun")
def test_under_mpirun_every_rank_gets_each_answer_and_an_error_ends_the_job():
    launcher = ["mpirun", "--allow-run-as-root", "--oversubscribe", "-n", "2"]
    done = python("-c", SHARED, OPTIONS["device"], launcher=launcher)
    if "built without MPI" in done.stderr:
        pytest.skip("this build has no MPI")
    expected = sum(n * n // (10**9 - n) for n in range(3 * 10**6))
    assert (done.returncode, done.stdout) == (0, f"0 {expected} 2\n" * 2), done.stderr
    done = python("-c", SHARED, OPTIONS["device"], "fail", launcher=launcher)
    assert done.returncode == 3
    assert "candidate 1000000000: ZeroDivisionError" in done.stderr
