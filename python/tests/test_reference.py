"""The interpreter of python/reference/ gives CPython's values and traces. No compiler runs.

EULER_TEST_SEED picks another set of random functions, and EULER_TEST_PROGRAMS says how many.
"""

import gc
import itertools
import os
import random
import re
import time
from pathlib import Path

import pytest
import random_programs
import samples
import sympy
from euler import _native
from euler.emit.steps import key_of, steps_of
from euler.front.reading import Shape, read_function
from euler.ir.nodes import makers_in
from euler.ir.operation import Operation
from euler.ir.operations import sequences, texts, walks
from euler.strings import function_from
from euler.tracing import Tracer
from support import EDGES, RAISED, value_or_raised

SEED = int(os.environ.get("EULER_TEST_SEED", "0"))
PROGRAMS = int(os.environ.get("EULER_TEST_PROGRAMS", "200"))
WORD = 2**64
SOURCES = (Path(__file__).parents[1] / "reference").glob("*.cpp")
TWINS = {key for each in SOURCES for key in re.findall(r'"(\w+\(.*?\))"', each.read_text())}


def scramble(x):
    x = (x % WORD ^ x % WORD >> 30) * 0xBF58476D1CE4E5B9 % WORD
    x = (x ^ x >> 27) * 0x94D049BB133111EB % WORD
    return x ^ x >> 31


def hash_of(number):
    """BigInt::low_bits, and then trace() of common/traced.hpp."""
    rest = 0
    for i in range(2, (number.bit_length() + 63) // 64):
        rest = scramble(rest + (abs(number) >> 64 * i) + i)
    bits = number - rest if number < 0 else number + rest
    return scramble(scramble(bits + 1) + (bits >> 64))


def compare(function, reading, cases, takes_one_tuple=False):
    """Returns how many values the reference gave, and how many CPython has."""
    assert {key_of(each.operation) for each in makers_in(reading.function.body).values()} <= TWINS
    tracer, given, due = Tracer(reading.sources, reading.marks), 0, 0
    for case, ours in zip(cases, _native.recompute(steps_of(reading.function), cases), strict=True):
        arguments = (case,) if takes_one_tuple else case
        value = value_or_raised(function, *arguments)
        given, due = given + (ours is not None), due + (value != RAISED)
        if ours is not None:
            assert ours[0] == value, f"at {case}"
            assert ours[1] == sum(map(hash_of, tracer.trace(arguments))) % WORD, f"trace at {case}"
    return given, due


def read(text, size=1, **names):
    function = function_from(text, {"sympy": sympy, **names}, None)
    return function, read_function(function, Shape("ProgressionCursor", size, False))


def check_all(text, cases, **names):
    cases = [case if isinstance(case, tuple) else (case,) for case in cases]
    given, due = compare(*read(text, len(cases[0]), **names), cases)
    assert given == due > 0


def results_of(text, *numbers):
    found = _native.recompute(steps_of(read(text)[1].function), [(n,) for n in numbers])
    return [each and each[0] for each in found]


def test_every_operation_has_a_twin():
    only_from_passes = {"floordiv_naturals", "mod_naturals", "power_of_two", "power_modulo"}
    only_from_passes |= {"expect_exponent", "sum_of_digits", "ask_ahead", "skip_composites"}
    only_from_passes |= {"waits", "put_back"}
    made_on_demand = [sequences.pack(2), sequences.unpacked(1), texts.formatted(8, "")]
    made_on_demand += map(walks.listed, ["list", "tuple"])
    operations = made_on_demand + [each for each in gc.get_objects() if type(each) is Operation]
    keys = {key_of(each) for each in operations if each.name not in {"pass", *only_from_passes}}
    assert len(keys) > 150
    assert keys - TWINS == set()


@pytest.mark.parametrize("name", [name for name in vars(samples) if name.startswith("of_")])
def test_sample(name):
    function = getattr(samples, name)
    reading = read_function(function, Shape("ProgressionCursor", 1, False))
    given, due = compare(function, reading, [(n,) for n in [*range(-6, 40), 10**12 + 39]])
    assert given > 0.9 * due


def test_random_functions():
    given, due = 0, 0
    for text, function, translation in itertools.islice(random_programs.accepted(SEED), PROGRAMS):
        cases = [
            case for case in random_programs.arguments(text, 16) if max(map(abs, case)) < 2**127
        ]
        try:
            found = compare(function, translation.reading, cases)
        except Exception:
            print(text)
            raise
        given, due = given + found[0], due + found[1]
    assert given > 0.9 * due, "too much was left to CPython to prove anything"


@pytest.mark.parametrize(
    "expression",
    [
        *("a + b", "a - b", "a * b * a", "a // b", "a % b", "a * a * b // (b + 1) % (a - 1)"),
        *("a & b", "a | b", "a * a ^ b", "~a - -b", "abs(a) >> b % 130", "a >> b % 130"),
        *("a << b % 128", "a ** (b % 70)", "a < b", "gcd(a, b) + lcm(a, b)", "isqrt(a * b)"),
        *("pow(a, abs(b), abs(a + b) + 1)", "pow(3, abs(a), b * b + 1)", "pow(a, -1, abs(b) + 2)"),
        *("int(str(a * b))", "int(f'{a * b:070x}', 16)", "len(bin(a) + oct(b) + f'{a:030}')"),
        *("a.bit_count() + b.bit_length()", "sympy.jacobi_symbol(a, b)"),
        *("sympy.integer_nthroot(a, b % 9)[0]", "sum(range(a, a + 3 * b, b))"),
        "sum(b % 3 * [a])",
    ],
)
def test_the_edges_of_each_width(expression):
    edges = [n for n in EDGES if -(2**127) <= n < 2**127]
    check_all(f"lambda a, b: {expression}", itertools.product(edges, edges))


@pytest.mark.parametrize("bits", [21, 24, 32, 40, 63, 64, 82, 127, 128, 200])
def test_primes_around_a_power_of_two(bits):
    check_all(f"lambda n: sympy.isprime(2**{bits} + n)", range(-1500, 1500))


def test_strong_pseudoprimes():
    known = [3215031751, 341550071728321, 3825123056546413051, 318665857834031151167461]
    known += [3317044064679887385961981, 2**64 + 1, 2**67 - 1, 2**101 - 1, (2**61 - 1) ** 2]
    known += [
        25326001,
        4759123141,
        1122004669633,
        2152302898747,
    ]  # the middle two end a row of bases
    check_all("lambda n: sympy.isprime(n)", known)
    check_all("lambda p: sympy.isprime(2**p - 1)", sympy.primerange(620))


_FACTORS = "lambda n: sum(p * e * e for p, e in sympy.factorint(n).items())"


@pytest.mark.parametrize(
    "first", [2**21, 2**24 - 300, 3**20 - 1000, 4099**2 - 2000, 10**10, 2**42 + 10**8]
)
def test_a_run_that_is_sieved(first):
    check_all(
        "lambda n: sympy.isprime(n - 300) + 2 * sympy.isprime(n)", range(first, first + 20000)
    )
    check_all(_FACTORS, range(first, first + 2000))


def test_roots_beside_squares():
    roots = [*range(1, 50), 94906265, 94906267, 2**31 - 1, 2**31, 2**32]
    check_all("lambda n: isqrt(n)", [root * root + step for root in roots for step in (-1, 0, 1)])


def test_hard_factors():
    draw = random.Random(SEED)
    primes = [sympy.nextprime(draw.getrandbits(bits)) for bits in range(10, 33)]
    numbers = [p**k * q for p in primes for q in (1, 4093, 4099, primes[9]) for k in (1, 2, 3)]
    check_all(_FACTORS, [n for n in [*numbers, WORD - 1, WORD - 59] if n < WORD])


def test_tables():
    tables = {"A": [n % 3 == 0 for n in range(99)], "B": list(range(99)), "C": bytes(range(99))}
    tables |= {"D": list(range(-50, 49)), "E": [(-7) ** n for n in range(99)]}
    check_all("lambda n: (A[n] is True) + B[n] + C[n] + D[n] + E[n]", range(-101, 101), **tables)


@pytest.mark.parametrize("sign", ["<", "<=", "==", "!=", ">=", ">"])
def test_inclusion(sign):
    check_all(
        f"lambda a, b: set(digits(a)) {sign} set(digits(b))",
        itertools.product(range(-1, 24), repeat=2),
    )


def test_none_counts_as_zero_only_among_hits():
    function, _ = read("lambda n: n or None")
    programs = (
        steps_of(read_function(function, Shape("NaturalCursor", 1, is_zero)).function)
        for is_zero in (False, True)
    )
    assert [_native.recompute(each, [(0,)]) for each in programs] == [[None], [(0, hash_of(0))]]


def test_permutations():
    function, reading = read("lambda p: p[0] * p.index(2) + (p < p[::-1])", size=0)
    assert compare(function, reading, list(itertools.permutations(range(4))), True) == (24, 24)


def test_an_order_in_doubt_gives_nothing():
    assert results_of("lambda n: list(sympy.factorint(n))[0]", 15, 10007 * 10009) == [3, None]
    assert results_of("lambda n: list({n, 8})[0]", 8, 1) == [8, None]
    assert results_of("lambda n: sorted({n, 8}, key=lambda k: k % 2)[0]", 1, 2) == [8, None]


def test_too_much_work_gives_nothing():
    started = time.monotonic()
    assert results_of("lambda n: sum(k % 2 for k in range(n))", 10**15, 10) == [None, 5]
    assert results_of("lambda n: len([0] * n)", 10**15, 10) == [None, 10]
    assert results_of("lambda n: 3**n % 10", 10**15, 4) == [None, 1]
    assert time.monotonic() - started < 20
