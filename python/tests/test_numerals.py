"""Digits in registers give CPython's values and traces, however the search is spelt."""

import random

import pytest
from euler import cache, compilers
from euler.front.reading import Shape
from euler.passes import PASSES, after
from euler.translation import translate
from random_programs import function_of
from support import checker
from test_passes import check_stages

# An expression in n, and a pass that it must reach.
SPELLINGS = {
    "len(set(str(n))) + 16 * len({int(d) for d in str(abs(n))})": "masks",
    "set(str(n)) == set(str(n // 3))": "masks",
    "(set(str(n)) <= set('-0189')) + 2 * (set(decimal(n)) > {0, 1})": "masks",
    "set(str(n)).issubset('0129') + 2 * (n % 11 in set(decimal(n)))": "masks",
    "spelt(sorted(set(str(n) + str(n // 7)) ^ set('-12') - set(str(n % 99))))": "masks",
    "packed(sorted(set(sorted(digits(n)[1:])) & {0, 3, 9, 100}))": "masks",
    "packed(c in str(n) for c in '-01289a')": "masks",
    "(lambda s: packed(k in s for k in range(-1, 11)))(decimal(n))": "masks",
    "packed(str(n).count(str(k)) + (str(k) in str(n)) for k in range(-1, 12))": "",
    "sum(c in '-137' for c in str(n))": "masks",
    "sorted(str(n)) == sorted(str(abs(n))[::-1])": "digit_counts",
    "''.join(sorted(str(n))) == '1123'": "digit_counts",
    "spelt(sorted(str(n) + str(n % 10**20), reverse=True))": "digit_counts",
    "packed(sorted(decimal(n))) + sorted(decimal(n))[n % 2 - 1]": "digit_counts",
    "int(''.join(sorted(str(n)))) + len(set(sorted(str(n))))": "digit_counts",
    "grow(sorted(decimal(n % 999)), 12)": "digit_counts",
    "int(str(n // 10)[::-1])": "rearranged_digits",
    "spelt(str(n)[::-1] + str(n % 7)) + packed(reversed(decimal(n)))": "rearranged_digits",
    "str(n) == str(n)[::-1]": "palindromes",
    "(lambda k: int(str(k)[::-1]) != k)(abs(n))": "palindromes",
    "(lambda s: s != list(reversed(s)))(decimal(n))": "palindromes",
    "(lambda s: s == s[::-1])(bin(abs(n))[2:])": "palindromes",
    "(lambda s: s == s[::-1])(f'{n:x}')": "palindromes",
    "sum(int(d) ** len(str(n)) for d in str(n // 10**9))": "invariants",
    "sum(int(d) ** i for i, d in enumerate(str(n // 10**9)))": "digit_tables",
    "sum(factorial(d) + isprime(d) for d in decimal(n))": "digit_tables",
    "isqrt(abs(n)) + isqrt(abs(n))": "repeats",
    "packed(digits(n)) + sum(digits(n)[1:])": "digits",
    "packed(str(n).count(c) for c in '-0189a') + decimal(n).count(n % 12)": "digits",
    "packed(w in str(n) for w in ('0', '11', '-1', '99999999', '000000000', '', '1\\0'))": "",
    "bin(n).count('0') + f'{n:b}'.count('0')": "",
}
FUNCTIONS = [function_of(f"def f(n): return {text}\n") for text in SPELLINGS]


def numbers():
    """Of every length: the least, the greatest, any, a palindrome, and one that nearly is."""
    draw = random.Random(24)
    yield from (0, -1, -121, -3211, 1213, 3211, 2**64 - 1, 2**64, 2**128 - 1, -(10**20))
    for length in range(1, 39):
        text = str(draw.randrange(10 ** (length - 1), 10**length))
        mirrored = int(text[: length // 2] + text[: (length + 1) // 2][::-1])
        yield from (10 ** (length - 1), 10**length - 1, int(text), 10**length + 1)
        yield from (mirrored, mirrored + 10 ** (length // 2), 2**length + 1, 8**length - 1)


CASES = [(n,) for n in numbers()]


@pytest.fixture(scope="module")
def check():
    return checker(FUNCTIONS, CASES, together=len(FUNCTIONS))


@pytest.mark.parametrize("k", range(len(SPELLINGS)), ids=list(SPELLINGS))
def test_compiled(check, k):
    assert check(k) > 0.9


def read(function):
    return translate(function, Shape("ProgressionCursor", 1, False)).reading.function


@pytest.mark.parametrize(
    ("function", "name"), [*zip(FUNCTIONS, SPELLINGS.values(), strict=True)], ids=SPELLINGS
)
def test_passes(function, name):
    cases = [case for case in CASES[::3] if abs(case[0]) < 2**63]
    assert not name or name in check_stages(function, read(function), cases)[0]


@pytest.mark.parametrize(
    "text",
    [
        "(n * n + 1) % 7 + (n * n + 1) % 5",  # the C++ compiler merges such steps
        "sum(12 // (n % 3) + isqrt(n) for k in range(n % 3))",  # the loop may have no turn
        "sum(isqrt(n) if k > 8 else 0 for k in decimal(n))",
        "str(n) == str(n + 1)[::-1]",
        "int(str(n)[::-1]) == n",  # it raises for a negative n
    ],
)
def test_what_must_stay(text):
    ir = read(function_of(f"def f(n): return {text}\n"))
    for name in PASSES:
        before, ir = ir, after(name, ir)
        assert ir.body is before.body or name not in ("repeats", "invariants", "palindromes")


@pytest.mark.skipif(compilers.nvrtc_obstacle() is not None, reason="there is no NVRTC")
def test_the_table_of_powers_reaches_a_card():
    function = function_of("def f(n): return sum(d**n for d in decimal(n))\n")
    source = translate(function, Shape("NaturalCursor", 1, False)).program.cpp
    image = compilers.compiled(cache.open_folder(pytest.fail), source, 64, False, 75).read_bytes()
    assert (9**20).to_bytes(8, "little") in image or b".target sm_75" in image
