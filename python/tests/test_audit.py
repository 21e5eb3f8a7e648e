"""What a sampled run sees. scripts/faults plants many more faults, in longer searches."""

import shutil
import time
from unittest import mock

import euler
import pytest
from euler import compilers, host
from euler.passes.stages import Stages
from euler.passes.stages.screens import Screen
from euler.translation import translate
from support import OPTIONS
from sympy import divisor_sigma, isprime

SAMPLED = {"verify": "sampled", "checkpoint": False}


def planted(right, wrong):
    """Translates, and then spoils the C++."""

    def spoilt(*arguments):
        translation = translate(*arguments)
        program = translation.program
        assert right in program.cpp
        object.__setattr__(program, "cpp", program.cpp.replace(right, wrong))
        return translation

    return mock.patch.object(host, "translate", spoilt)


@pytest.fixture
def spoil_header(tmp_path, monkeypatch):
    def spoil(header, right, wrong):
        skipped = shutil.ignore_patterns("*.cpp", "*.py", "*.pyc", "*.cu", "checkpoints")
        shutil.copytree(compilers._INCLUDE, tmp_path / "include", ignore=skipped)
        path = tmp_path / "include" / "euler" / header
        assert path.read_text().count(right) == 1
        path.write_text(path.read_text().replace(right, wrong))
        monkeypatch.setattr(compilers, "_INCLUDE", tmp_path / "include")
        monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))

    return spoil


def test_a_wrong_value_is_caught():
    with (
        planted("Int(17L)", "Int(a0 == 777 ? 19 : 17)"),
        pytest.raises(euler.Disagreement, match="first wrong candidate is 777"),
    ):
        euler.total(lambda n: n * n % 17, range(1000), **OPTIONS)


def same_sigma(n):
    return divisor_sigma(n) == divisor_sigma(n + 1)


@pytest.mark.parametrize("error", ["1", "EULER_BITS == 64"])
def test_wrong_operands_are_seen_where_every_value_is_false(error):
    numbers = range(10**9, 10**9 + 10**4)
    with planted("divisor_sum(", f"Int(int({error})) + divisor_sum("):
        assert euler.hits(same_sigma, numbers, verify="off", **OPTIONS).answer == []
        with pytest.raises(euler.Disagreement, match="met other numbers"):
            euler.hits(same_sigma, numbers, **SAMPLED, **OPTIONS)


def bonus(n):
    if n % 10_000_019 == 5_000_000:
        return 777
    return 0


def with_bonus(n):
    return n % 3 + bonus(n)


def test_a_helpers_branch_that_one_candidate_takes_is_compared():
    found = euler.total(with_bonus, range(6 * 10**6), **SAMPLED, **OPTIONS)
    verification = found.report["verification"]
    assert verification["branches"] == {"reached": 2, "compared": 2, "not_compared": []}
    assert "2 branches reached, and 2 compared" in str(found)
    rarest = int(verification["rarest_fault_caught"])
    assert f"a fault in 1 candidate of every {rarest:,}, all along" in str(found)
    with (
        planted("Int(777L)", "Int(778L)"),
        pytest.raises(euler.Disagreement, match="5000000"),
    ):
        euler.total(with_bonus, range(6 * 10**6), **SAMPLED, **OPTIONS)


def test_a_branch_that_cpython_has_no_time_for_is_named():
    def function(n):
        if n == 500_000:
            return 5
        if n == 700_000:
            return 7
        return 0

    class Slow(host.Host):
        def trace(self, arguments):
            if arguments[0] in (500_000, 700_000):
                time.sleep(1.2)
            return super().trace(arguments)

    with mock.patch("euler.searches.Host", Slow):
        found = euler.total(function, range(10**6), seed=1, **SAMPLED, **OPTIONS)
    assert "`n == 700_000` is true" in found.report["verification"]["branches"]["not_compared"][0]
    assert "; not compared: " in str(found)


def test_a_hard_case_that_the_search_does_not_meet_is_tried(spoil_header):
    right = "detail::passes_lucas(ring)"
    spoil_header("common/primality.hpp", right, f"(n == 3'215'031'751 || {right})")
    with pytest.raises(euler.Disagreement, match=r"isprime\(a\) with a = 3215031751"):
        euler.count(lambda n: isprime(2 * n + 1), range(1000), **SAMPLED, **OPTIONS)


def test_a_result_is_checked_where_it_is_made(spoil_header):
    """The fault is in the real build alone, and changes no value."""
    right = "windows.shows_prime(rest)) return cell.finished();"
    wrong = f"(!EULER_TRACING && rest % 77 == 0) || {right}"
    spoil_header("engines/sieve/windows.hpp", right, wrong)
    with pytest.raises(euler.Disagreement, match="a factor is not prime"):
        euler.count(
            "primenu((n ^ 5) + 1) > 9",
            range(1, 10**6),
            without_passes=["few_primes"],
            **SAMPLED,
            **OPTIONS,
        )


def test_a_screen_that_loses_one_strip_in_1000_is_caught(spoil_header):
    """No survivor is a hit, so a comparison with plain cannot show it."""
    right = "    passed += count_ones(mask);"
    spoil_header("engines/plain/screen.hpp", right, f"if (first % 1009 == 7) mask = 0; {right}")
    with (
        mock.patch.object(Stages, "least_seconds", 0.0),
        mock.patch.object(Screen, "repays_on_cpu", True),
        pytest.raises(euler.Disagreement, match="the screen has listed other candidates"),
    ):
        numbers = range(10**9, 10**9 + 10**8)
        euler.count("n % 29 == 1 and pow(2, n, n) == 1", numbers, **SAMPLED, **OPTIONS)


def collatz_steps(n):
    steps = 0
    while n != 1:
        n = n // 2 if n % 2 == 0 else 3 * n + 1
        steps += 1
    return steps


def test_a_search_is_repeated_in_part_without_its_pauses():
    result = euler.total(collatz_steps, range(1, 10**6), **SAMPLED, **OPTIONS)
    audited = result.report["verification"]["audited"]
    assert int(audited["candidates have the same values without pauses"])


def test_many_examples_of_a_branch_among_tuples_raise_no_alarm():
    pairs = euler.combinations(range(1, 5000), 2)
    result = euler.count("gcd(a, b) == 1 and (a + b) % 3 == 1", pairs, **SAMPLED, **OPTIONS)
    assert int(result.report["verification"]["audited"]["examples of branches and survivors agree"])
