"""Several devices in one process: two workers on one card, or on the CPU."""

import signal
from functools import cache

import euler
import pytest
from support import OPTIONS
from sympy import divisor_sigma, sieve


def on(devices):
    one = "gpu:0" if OPTIONS["device"] == "gpu" else "cpu"
    return {"device": ",".join([one] * devices), "threads": 1, "checkpoint": False}


def size():
    return 10**10 if OPTIONS["device"] == "gpu" else 3 * 10**6


@cache
def is_close(n):
    return divisor_sigma(n) == divisor_sigma(n + 1) or (n % 10**5 == 0 and 3**n % 1001 == 1)


def test_all_devices_work_and_the_answer_is_that_of_one():
    alone = euler.hits(is_close, range(1, size()), verify="sampled", **on(1))
    shared = euler.hits(is_close, range(1, size()), verify="sampled", **on(3))
    assert shared.answer == alone.answer and len(alone.answer) > 50
    assert len(shared.report["shares"]) > 1 and shared.report["ranks"] == 1
    assert sum(int(each["candidates"]) for each in shared.report["shares"]) == size() - 1


def whole_means():
    total = 0
    for k, p in enumerate(sieve, 1):
        total += p
        if total % k == 0:
            yield k


def test_each_device_has_running_sums_of_its_own():
    shared = euler.terms(whole_means, limit=5 * size(), verify="sampled", **on(2))
    assert shared.answer[:6] == [1, 23, 53, 853, 11869, 117267]
    assert shared.answer == euler.terms(whole_means, limit=5 * size(), **on(1)).answer


def test_the_first_fault_is_the_one_that_is_told():
    with pytest.raises(euler.CannotRun, match="300007"):
        euler.total(lambda n: 10**6 // (n % 400_000 - 300_007), range(10**7), **on(2))


def endless_past_4096_bits(n):
    x = n
    while n > 300:
        x = x % 2**5000 * 3 + 1
    return x


def test_an_interrupt_ends_the_calls_of_all_devices():
    def interrupt(*_):
        raise KeyboardInterrupt

    before = signal.signal(signal.SIGALRM, interrupt)
    signal.setitimer(signal.ITIMER_REAL, 6)
    with pytest.raises(KeyboardInterrupt):
        euler.total(endless_past_4096_bits, range(10**9), verify="off", **on(3))
    signal.signal(signal.SIGALRM, before)
