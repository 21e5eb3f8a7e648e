"""The passes of passes/factoring/ apply to every spelling, and to nothing that only looks alike."""

import random

import pytest
from euler.front.reading import Shape, read_function
from euler.passes import factoring
from euler.strings import function_from
from support import checker
from test_passes import check_stages

IMPORTS = {}
exec("from sympy import *\nfrom math import gcd, isqrt, prod", IMPORTS)  # noqa: S102

# The body of a function of n, and the passes that must change it. No other of them may.
CASES = {
    # Leaving early
    "all(e == 1 and (n - 1) % (q - 1) == 0 for q, e in factorint(n).items())": "early_exits",
    "any(n // (q - 1) == 7 for q in factorint(n))": "early_exits",
    "any(n // (e - 1) == 7 for e in factorint(n).values())": "",
    "any(n // (q - 2) == 7 for q, e in factorint(n).items())": "",
    "any(n // (e - 1) == 7 for q, e in factorint(n).items())": "",
    "f = factorint(n)\nreturn all(f[q] == 1 and n % (q - 1) for q in f)": "early_exits",
    # Divisors in any order
    "sum(d for d in divisors(n) if d * d < n)": "divisors saturation",
    "sum(divisors(n)[:-1]) + len(divisors(n)[1:-1])": "divisors products",
    "sum(d % 7 for d in sorted(divisors(n))[1:])": "divisors",
    "max(d for d in proper_divisors(n) if d % 3) if n > 1 else 0": "divisors",
    "any(d + n // d == 50 for d in divisors(n, generator=True))": "early_exits divisors",
    "ds = divisors(n, proper=n % 2)\nreturn (n in ds) + 2 * (n // 3 - 4 in ds)": "divisors",
    "few = [d for d in divisors(n) if d < 50]\nreturn sum(few) * len(few)": "divisors",
    "len({d % 10 for d in divisors(n)})": "divisors",
    "t = 0\nfor d in divisors(n):\n if d > isqrt(abs(n)): break\n t += d\nreturn t": "divisors",
    "t = 0\nfor d in divisors(n):\n if d**2 < n: t += d\n else: return t\nreturn -1": "divisors saturation",
    "all(sum(map(int, str(d))) % 4 for d in divisors(n))": "divisors",
    # Divisors whose order shows
    "all(sum(map(int, str(10**6 - d))) % 6 for d in divisors(n))": "",
    "divisors(n)[n % 2]": "",
    "sum(divisors(n)[2:])": "",
    "sum(proper_divisors(n)[:-1])": "",
    "sum(divisors(n)[:-1][:-1])": "",
    "next(d for d in divisors(n) if d > 5)": "",
    "any(12 // (d - 6) == -4 for d in divisors(n))": "",
    "[d for d in divisors(n) if d < 50][-1]": "",
    "t = 0\nfor d in divisors(n):\n if d % 5 == 0: break\n t += d\nreturn t": "",
    "t = 0\nfor d in divisors(n):\n if d < 3: break\n t += d\nreturn t": "",
    "t = 0\nfor d in divisors(n):\n t += d\n if d > 9: break\nreturn t": "",
    "t = 0\nfor d in divisors(n):\n if d > 9: return d\n t += d\nreturn t": "",
    # Products, and numbers that are factored twice
    "divisor_count(n) * 1000 + divisor_sigma(n) % 1000": "products",
    "(n > 2 and primenu(n + 1) > 2) or totient(n + 1) + mobius(n + 1)": "products",
    "t = 0\nfor k in (1, 2):\n n += k\n t += totient(n) + primenu(n)\nreturn t + totient(n)": "products",
    "divisor_count(n * (n + 1) // 2)": "products",
    "totient(n * (n - 1) * (n - 2) // 6) % 2**60": "products",
    "divisor_sigma(12 * n, 2) % 999 if n < 2**40 else 0": "products",
    "primeomega(n**5) + (int(primenu(n * (n + 1) * (n + 2))) > 15)": "products",
    "sum(factorint(n * n * (n + 3), multiple=True))": "products",
    "sum(q * e for q, e in factorint(-n * (3 - n)).items())": "products",
    "prod(primefactors(n * (n + 1))) < 7 * n": "products",
    "sum(divisors(n % 10**6 * 360))": "divisors products",
    "totient(n * (n + 2) // 2 % 2**60 + 1) + totient(n % 2**30 * (n % 99) // 2 + 1)": "",
    "totient((n % 2**30 + 2) * (n % 2**30 + 4) // 2)": "",
    "totient(n) + totient(n + 1)": "",
    # Counts of primes
    "100 * len(factorint(n)) + sum(factorint(n + 1).values())": "prime_counts",
    "len(primefactors(n)) if n % 2 else len(factorint(n - 2, multiple=True))": "prime_counts",
    "f = factorint(n)\nreturn sum(f.values()) + len(f) + sum(f)": "",
    "primeomega(n * n - 1) == 9 or not 8 > primenu(n * n + 14)": "few_primes",
    "sum(factorint(n**3 + n + 2).values()) > 10": "few_primes",
    "k = n % 12\nreturn len(primefactors(n * n + 210)) != k": "few_primes",
    "len(factorint(n * n - 9, multiple=True)) <= 12": "few_primes",
    "primeomega(n * n + 1) == 2 or primeomega(n + 1) == 9": "",
    "k = primeomega(n * n - 1)\nreturn k if k < 9 else 0": "",
    "f = factorint(n * n - 1)\nreturn len(f) < 9 and max(f)": "",
    # Products that are only compared
    "(n * n * n > 2**64 - 1) + 2 * (n * -n == 1 - 2**64) + 4 * (n**3 <= n * (n + 9))": "saturation",
    "n * n - 1 > 2**64": "",
    "s = n * n\nreturn s > 9 and s % 7": "",
}


def function_of(text):
    body = text if "\n" in text else f"return {text}"
    lines = "".join(f" {line}\n" for line in body.splitlines())
    return function_from(f"def f(n):\n{lines}", IMPORTS, 1)


FUNCTIONS = [function_of(text) for text in CASES]

_random = random.Random(24)
NUMBERS = [*range(-3, 64), 561, 720720, 9699690 * 667, 1753 * 1759, 2**32 - 1, 2**32, 963761198400]
NUMBERS += [_random.randrange(10 ** _random.randint(3, 11)) for _ in range(24)]


@pytest.mark.parametrize("text", CASES)
def test_a_pass_applies_where_it_should(text):
    function = function_of(text)
    ir = read_function(function, Shape("NaturalCursor", 1, False)).function
    changing, _, _ = check_stages(function, ir, [(n,) for n in (*range(13), 360, 561)])
    # A product that has been taken apart may or may not be left for `saturation` to find.
    optional = {"saturation"} if "products" in changing else set()
    assert changing & set(factoring.PASSES) - optional == set(CASES[text].split())


@pytest.fixture(scope="module")
def check():
    return checker(FUNCTIONS, [(n,) for n in NUMBERS], together=len(CASES), on_card=4)


@pytest.mark.parametrize("k", range(len(CASES)), ids=list(CASES))
def test_the_compiled_code_gives_the_value_and_the_trace(check, k):
    assert check(k) > 0.9
