"""Every construct gives CPython's value, and nearly always without CPython's help."""

import random

import pytest
import samples
from support import EDGES, Batch, checker
from sympy import factorint

SAMPLES = [function for name, function in vars(samples).items() if name.startswith("of_")]

_random = random.Random(1)
NUMBERS = [*range(-12, 150), *(_random.randrange(10 ** _random.randint(3, 18)) for _ in range(90))]
NUMBERS += [963761198400, 2**64 - 1, 2**64, 10**20 + 39, -(10**25)]


@pytest.fixture(scope="module")
def check():
    return checker(SAMPLES, [(n,) for n in NUMBERS])


@pytest.mark.parametrize("k", range(len(SAMPLES)), ids=[each.__name__ for each in SAMPLES])
def test_sample(check, k):
    assert check(k) > 0.9


def changed_under_either_name(n):
    a = [n % 5]
    b = a if n % 2 else [7]
    b.append(1)
    return len(a)


def changed_in_a_tuple(n):
    a = [n]
    pair = (a, 1)
    a.append(2)
    return len(pair[0])


def read_while_it_is_sorted(n):
    items = samples.decimal(n)
    items.sort(key=items.count)
    return items[0]


def sympys_truth_as_a_number(n):
    return ((samples.mobius(n) < 0) == n % 2) + ((samples.totient(n) > 3) is True)


def appended_in_a_sets_order(n):
    items = []
    sum(items.append(k) or 0 for k in {n, 8})
    return items[0]


def raises_for_one_member(n):
    return any(12 // k for k in {-5, n % 2, 16})


def two_types_at_once(n):
    x = n
    if n % 2:
        x = str(n)
    return len(x)


def in_sympys_order(n):
    return samples.packed(factorint(n))


def in_a_sets_order(n):
    return list({n % 100, 64, 8})[0]  # noqa: RUF015


def too_long(n):
    return len(samples.digits(7) * (n % 1000))


def bool_as_text(n):
    return len(str(n % 2 == 0 or 5))


def inverted_truth(n):
    return ~(samples.totient(n) > 100)


def test_what_the_compiled_code_cannot_follow_is_left_to_cpython():
    functions = [changed_under_either_name, changed_in_a_tuple, read_while_it_is_sorted]
    functions += [sympys_truth_as_a_number, appended_in_a_sets_order, raises_for_one_member]
    functions += [two_types_at_once]
    functions += [in_sympys_order, in_a_sets_order, too_long, bool_as_text, inverted_truth]
    semiprimes = [p * q for p in (100003, 999983, 15485863) for q in (1299709, 7368787, 32452843)]
    assert any(list(factorint(n)) != sorted(factorint(n)) for n in semiprimes)
    batch = Batch(functions, [(n,) for n in [*range(250, 300), *semiprimes]]).run()
    for k in range(len(functions)):
        batch.check(k)
        assert batch.left_to_cpython[k] > 0


OPERATIONS = [
    lambda a, b: a + b,
    lambda a, b: a - b,
    lambda a, b: a * b,
    lambda a, b: a // b,
    lambda a, b: a % b,
    lambda a, b: a & b,
    lambda a, b: a | b,
    lambda a, b: a ^ b,
    lambda a, b: a >> b,
    lambda a, b: a << (b if b < 200 else 5),
    lambda a, b: a ** (b if -9 < b < 130 else 2),
    lambda a, b: pow(a, abs(b), b + 2),
    lambda a, b: ~a + -b + abs(a),
    lambda a, b: (a < b) + 2 * (a <= b) + 4 * (a == b) + 8 * (min(a, b) == a),
    lambda a, b: samples.gcd(a, b) - samples.isqrt(abs(a)),
    lambda a, b: samples.integer_nthroot(a, b % 70)[0],
    lambda a, b: samples.spelt(str(a) + hex(b)) + int(str(a)),
    lambda a, b: sum(samples.decimal(a)) + len(str(b)) + a.bit_length() + b.bit_count(),
    lambda a, b: sum(range(a, a + 3)) + (b in range(a, -a, -3)),
]


def test_operators_at_the_edges_of_each_width_and_sign():
    batch = Batch(OPERATIONS, [(a, b) for a in EDGES for b in EDGES]).run()
    for k in range(len(OPERATIONS)):
        assert batch.check(k) > 0.2, k
