"""The tuned method finds what CPython does, on ranges long enough for each of its stages to run."""

import itertools
from math import isqrt
from unittest import mock

import euler
import pytest
from euler.passes.stages import Stages
from euler.passes.stages.screens import Screen
from support import OPTIONS
from sympy import divisor_count, isprime, nextprime

SAMPLED = {**OPTIONS, "verify": "sampled", "checkpoint": False}
FULL = {**SAMPLED, "verify": "full"}


@pytest.fixture(autouse=True)
def _screens_start_at_once():
    with (
        mock.patch.object(Stages, "least_seconds", 0.0),
        mock.patch.object(Screen, "repays_on_cpu", True),
    ):
        yield


def has_applied(result, words):
    return any(words in line for line in result.report["applied"])


@pytest.mark.parametrize(
    ("text", "over"),
    [
        # Each has hits at which a value is itself a sieving prime.
        ("isprime(2 * n + 1)", euler.primes(300_000)),
        ("isprime((n - 1) // 2)", euler.primes(300_000)),
        ("isprime(n * n + n + 41) and isprime(n + 2)", range(-70_001, 70_000, 2)),
        # The values fall through the sieving primes, to 1, 0 and below.
        ("isprime(100_003 - n)", range(130_000)),
        # 3 always divides one of these, and 101 the other.
        ("all(isprime(n + k) for k in (0, 2, 4)) or False", range(100_000)),
        ("isprime(101 * n - 10_100_000 + 101)", range(130_000)),
    ],
)
def test_sieved_hits_are_cpythons(text, over):
    result = euler.hits(text, over, **FULL)
    assert result.answer
    assert has_applied(result, "a sieve drops")
    assert int(result.report["coverage"]["skipped"]) > 1000


def test_numbers_that_are_near_no_batch_get_a_table_of_all_primes():
    def function(n):
        return sum(isprime(n * k + 2**k) for k in range(2, 8))

    over = range(150_000)
    result = euler.total(function, over, **SAMPLED)
    assert result.answer == sum(map(function, over))
    assert has_applied(result, "all primes")


def test_values_past_64_bits_are_sieved_and_screened():
    # The screen moves to 128 bits in a slice's second batch, and a card's batches are long.
    over = range(10**9, 10**9 + 2_000_000)
    result = euler.count("isprime(n**4 + 1)", over, **SAMPLED)
    assert has_applied(result, "n^4 + 1")
    assert has_applied(result, "quick tests")
    plain = euler.count("isprime(n**4 + 1)", over, algorithm="plain", **SAMPLED)
    assert result.answer == plain.answer


def signed_gap(n):
    return nextprime(n) - n - 30 if isprime(n) and isprime(3 * n + 2) else 0


@pytest.mark.parametrize("keep", ["maximum", "minimum", "records", "least", "total", "first"])
def test_each_keep_finds_the_same_among_survivors_in_any_order(keep):
    over = range(10**6 + 3, 3 * 10**6)
    tuned, plain = (
        getattr(euler, keep)(signed_gap, over, algorithm=each, **SAMPLED)
        for each in ("tuned", "plain")
    )
    assert (tuned.answer, tuned.report["digest"]) == (plain.answer, plain.report["digest"])
    assert keep == "first" or has_applied(tuned, "a sieve drops")
    assert not plain.report["applied"]


def test_a_zero_is_kept_where_it_is_the_best():
    def negative_at_primes(n):
        return -n if isprime(n + 2) else 0

    assert euler.maximum(negative_at_primes, range(3, 200_000, 2), **FULL).answer == (7, 0)


def test_a_screen_packs_the_survivors_of_a_filter():
    result = euler.total("n % 64 == 1 and pow(3, n, n + 2)", range(1, 200_000), **FULL)
    assert has_applied(result, "a first stage")


def test_python_raises_at_a_candidate_that_a_sieve_would_drop():
    with pytest.raises(euler.CannotRun, match="ZeroDivisionError"):
        euler.count("7 // (n - 90_000) < 9 and isprime(n)", range(1, 100_000), **SAMPLED)


def is_square(n):
    return isqrt(n) ** 2 == n


def brick(a, b, c):
    return is_square(a * a + c * c) and is_square(a * a + b * b) and divisor_count(a + b) + c


@pytest.mark.parametrize(
    "over",
    [
        euler.combinations(range(1, 110), 3),
        euler.product(range(1, 60), range(2, 60, 2), range(3, 400, 3)),
    ],
)
def test_blocks_of_tuples_are_dropped_together(over):
    result = euler.total(brick, over, **FULL)
    assert result.answer > 0
    assert has_applied(result, "dropped together")


def collatz_steps(n):
    steps = 0
    while n != 1:
        n = n // 2 if n % 2 == 0 else 3 * n + 1
        steps += 1
    return steps


def least_multiplier(n):
    return next(k for k in itertools.count(1) if isprime(k * n + 1))


def least_goldbach_prime(n):
    return next(q for q in itertools.count(2) if isprime(q) and isprime(n - q))


@pytest.mark.parametrize(
    ("function", "over"),
    [
        (collatz_steps, range(1, 20_000)),
        (collatz_steps, range(2**63, 2**63 + 3000)),  # it widens while it is paused
        (least_goldbach_prime, range(4, 100_000, 2)),
        (least_multiplier, range(10**6, 10**6 + 30_000)),
    ],
)
def test_a_paused_loop_resumes_where_it_was(function, over):
    assert has_applied(euler.records(function, over, **FULL), "takes the next candidate")


def test_a_lean_build_leaves_what_no_window_holds_to_the_real_one(monkeypatch):
    monkeypatch.setattr("euler.host._is_large", lambda _: True)

    def with_rare_far_tests(n):
        step = 10**6 if n % 50_021 == 0 else 1
        return divisor_count(n + 1) + 2 * isprime(n + step)

    result = euler.total(with_rare_far_tests, range(10**7, 10**7 + 3 * 10**6), **SAMPLED)
    plain = euler.total(
        with_rare_far_tests, range(10**7, 10**7 + 3 * 10**6), algorithm="plain", **SAMPLED
    )
    assert result.answer == plain.answer
    assert "look up in 64 bits" in result.report["kernels"]
