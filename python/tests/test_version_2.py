"""Checkpoints of version 2 resume with no flag, wherever that is safe.

The files in checkpoints/ and the hashes here were made by the release that wrote version 2.
"""

import shutil
import sys
from functools import cache
from math import isqrt
from pathlib import Path

import euler
import pytest
from euler.strings import function_from
from euler.version_2 import version_2_fingerprint
from support import OPTIONS

SAVED = Path(__file__).with_name("checkpoints")
WEIGHTS = [k * k % 11 for k in range(20)]


def weight(n):
    return WEIGHTS[n % 20]


def weighted(n):
    return weight(n) * isqrt(n % 20)


def weighted_total(limit):
    return limit // 20 * sum(map(weighted, range(20)))


def test_a_named_checkpoint_resumes(tmp_path):
    file = shutil.copy(SAVED / "weighted.json", tmp_path)
    found = euler.total(weighted, range(2000), checkpoint=file, **OPTIONS)
    assert (found.answer, found.report["resumed_from"]) == (weighted_total(2000), "1000")
    found = euler.total(weighted, range(3000), checkpoint=file, **OPTIONS)
    assert (found.answer, found.report["resumed_from"]) == (weighted_total(3000), "2000")


def test_so_does_one_of_a_string(tmp_path):
    file = shutil.copy(SAVED / "squares.json", tmp_path)
    text = "is_square(n) and sum(digits(n)) == 9"
    found = euler.hits(text, range(400), checkpoint=file, **OPTIONS)
    assert (found.answer, found.report["resumed_from"]) == ([9, 36, 81, 144, 225, 324], "100")


def test_an_automatic_checkpoint_resumes(tmp_path, monkeypatch):
    shutil.copytree(SAVED / "automatic", tmp_path / "euler")
    monkeypatch.setenv("XDG_STATE_HOME", str(tmp_path))
    found = euler.total(weighted, range(10**7), verify="sampled", **OPTIONS)
    assert (found.answer, found.report["resumed_from"]) == (weighted_total(10**7), "1698627")


def test_another_function_is_refused(tmp_path, monkeypatch):
    file = shutil.copy(SAVED / "weighted.json", tmp_path)
    monkeypatch.setitem(globals(), "WEIGHTS", [*WEIGHTS[:-1], 5])
    with pytest.raises(euler.BadInput, match="same_function=True"):
        euler.total(weighted, range(2000), checkpoint=file, **OPTIONS)


NAMES = {
    "LONG": [3**k for k in range(90)],
    "ROWS": [[k - 3] * k for k in range(12)],
    "PAIRS": {k: (k, str(k)) for k in (3, 1, 2)},
    "MIXED": [None, True, 5] * 5,
    "QUIET": False,
}
RELEASED = {
    "isprime(n**4 + 1) and n % (10**9 + 7) < 2**70": "c7ca4d237144",
    "is_cube(n) or divisor_sigma(n) > 2 * n or pow(n, -1, 2**200)": "01c911b51243",
    "sum(int(d) for d in str(n)) + sum(int(d) for d in str(n)[::-1])": "984e744513d5",
    "all(e == 1 and (n - 1) % (p - 1) == 0 for p, e in factorint(n).items())": "6ced8c9f61cf",
    "LONG[n] + ROWS[n][0] + PAIRS[n][0] + len(PAIRS.keys()) + (MIXED[n] or 0)": "36833cbea97c",
    "next(k for k in count(1) if gcd(k, n) in set(primerange(50)))": "daed925fa329",
    "max([k * int(d) for k, d in enumerate(f'{n:08b}')]) + len('{}!'.format(n))": "97a4280f4f92",
    "reduce(lambda a, b: a * b, filter(None, map(int, sorted(str(n), key=ord))))": "2f83ecc95840",
    "sum(a * b for a, b in combinations(range(n), 2)) + prod(islice(repeat(2), n))": "8403751b03c9",
    "def f(n):\n  a = []\n  a.extend(map(int, str(n)))\n  b, *c = a\n  a += c\n  return a.pop()": "9aecb6ae4bed",
    "def f(n):\n  while True:\n    n, d = divmod(n, 3)\n    if QUIET: print(d)\n    if d: break": "ba8033aabfdd",
    "def f(n):\n  import math\n  def g(x, k=2): return math.comb(x, k)\n  return g(n) + g(n, 3)": "0da9ee013c0f",
}


@pytest.mark.skipif(sys.version_info < (3, 11), reason="the release had other hashes there")
@pytest.mark.parametrize("text", RELEASED)
def test_the_hash_is_the_released_one(text):
    assert version_2_fingerprint(function_from(text, NAMES, 1), 1, True)[:12] == RELEASED[text]


@pytest.mark.parametrize(
    ("body", "safe", "unsafe"),
    [
        ("return weight(n) + weighted(n) + {}(n)", "weight", "alias"),
        ("return weight(n) - {}(n)", "isqrt", "root"),
        ("a = []; a.extend(d for d in str(n) if d not in {}); return len(a)", "'0'", "a"),
        ("a = []; a += (d for d in str(n) if d not in {}); return len(a)", "'0'", "a"),
        ("a = set(); a.update(d for d in str(n) if d not in {}); return len(a)", "'0'", "a"),
        ("a = [n, 1]; a.sort(key=lambda d: {}.count(d)); return a[0]", "[1]", "a"),
        ("a = {}(n); a.append(1); return len(a)", "listed", "cached"),
        ("return {}(n, n > 5)", "spelt", "remembered"),
        ("return {}.count(n)", "[1]", "b'1'"),
        ("return n in {}", "[1]", "b'1'"),
        ("return sum(x for x in range(3) for {} in range(n))", "y", "x"),
        ("return ({0}, 1) < ({0}, n)", "n", "{n}"),
        ("a = [n]; return sorted(({} for _ in 'x'), key=lambda d: len(a))[0]", "n", "a.pop()"),
        ("return sorted(({} for d in range(n)), key=lambda d: d * n)[0]", "d", "(n := d)"),
        ("a = [n]; return sum(x for x, y in zip(reversed(a), [{}]))", "n", "a.append(1) or 1"),
        ("return len(str(sum(range(n), {})))", "5", "n > 5"),
        ("return ({}(n) < 0) == n % 2", "abs", "mobius"),
        ("return n and {}(n - 1)", "abs", "f"),
        ("{} n", "return", "yield"),
    ],
)
def test_there_is_none_where_the_file_cannot_be_trusted(body, safe, unsafe):
    """It may hold the work of another function, or values that CPython would not give."""

    def listed(n):
        return [n]

    def spelt(n, k):
        return n + len(str(k))

    names = {"weight": weight, "weighted": weighted, "alias": weight, "root": isqrt}
    names |= {"listed": listed, "cached": cache(listed), "spelt": spelt, "remembered": cache(spelt)}
    trusted, distrusted = (
        version_2_fingerprint(function_from(f"def f(n): {body.format(x)}", names, 1), 1, True)
        for x in (safe, unsafe)
    )
    assert (len(trusted), distrusted) == (64, "")
