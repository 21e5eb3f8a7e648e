"""What the compiler tells the engine that it may drop. No compiler of C++ runs."""

import itertools
import random
from math import gcd, isqrt

import euler
import pytest
import random_programs
from euler.front.reading import Shape
from euler.ir.bounds import Bounds
from euler.ir.interpreter import GaveUp, Interpreter
from euler.passes.analysis.forms import Candidates
from euler.translation import translate
from support import RAISED, value_or_raised
from sympy import divisor_sigma, factorint, isprime

NUMBERS = Shape("NaturalCursor", 1, True, Bounds(0, 2**32 - 1))
OFFSETS = [0, 2, 6]


def forms_of(function, **facts):
    stages = translate(function, NUMBERS, (), Candidates(**facts)).stages
    return [str(form) for form in stages.primes]


def is_twin(n):
    return isprime(n) and isprime(n + 2)


def by_early_returns(n):
    if n % 2 == 0 or not isprime(n):
        return False
    if isprime(2 + n) == True:
        return isprime(6 + n)
    return None


def by_a_flag(n):
    good = True
    for k in OFFSETS:
        good = good and isprime(n + k)
    return 7 * n if good else 0


def by_a_chain(p):
    for _ in range(3):
        if not isprime(p):
            return False
        p = 2 * p + 1
    return True


@pytest.mark.parametrize(
    "function",
    [
        lambda n: is_twin(n) and isprime(n + 6),
        lambda n: all(isprime(n + k) for k in (0, 2, 6)),
        lambda n: all(map(isprime, [n, n + 2, n + 6])),
        lambda n: not any(not isprime(n + k) for k in OFFSETS),
        lambda n: isprime(n) & isprime(n + 2) & isprime(2 * (n + 3) - n),
        by_early_returns,
        by_a_flag,
    ],
)
def test_each_spelling_of_a_constellation_is_sieved(function):
    assert forms_of(function) == ["n", "n + 2", "n + 6"]


@pytest.mark.parametrize(
    ("function", "forms"),
    [
        (by_a_chain, ["n", "2 n + 1", "4 n + 3"]),
        (lambda n: all(isprime(2**i * n - 1) for i in range(1, 3)), ["2 n - 1", "4 n - 1"]),
        (lambda n: isprime((n + 1) ** 3 - n**3), ["3 n^2 + 3 n + 1"]),
        (lambda n: isprime(n * (n + 1) // 2 + 1), ["(n^2 + n + 2) / 2"]),
        (lambda n: isprime(n) and isprime(n // 2), ["n", "(n - 1) / 2"]),
        (lambda n: isprime(n // 2), []),
        (lambda n: not isprime(n), []),
        (lambda n: isprime(n) or isprime(n + 2), []),
        (lambda n: isprime(n) and not isprime(n + 2), ["n"]),
        (lambda n: isprime(n) + isprime(n + 2), []),
        (lambda n: n if isprime(n) else -1, []),
        (lambda n: n == 9 or isprime(n), []),
        # Python raises at a composite before it comes to the test, or after it.
        (lambda n: 100 // (n - 8) != 3 and isprime(n), []),
        (lambda n: 100 % n > 0 and isprime(n), []),
        (lambda n: isprime(n) & (100 // (n - 8) != 3), []),
        (lambda n: isprime(n) and 100 // (n - 7) != 3, ["n"]),
        (lambda n: 100 % (n + 1) > 0 and isprime(n), ["n"]),
    ],
)
def test_only_what_must_be_prime_is_sieved(function, forms):
    assert forms_of(function) == forms


def test_a_quotient_is_a_form_where_the_candidates_leave_one_remainder():
    assert forms_of(lambda p: isprime((p - 1) // 2), are_primes=True) == ["(n - 1) / 2"]
    assert forms_of(lambda p: isprime((p - 1) // 4), are_primes=True) == []
    assert forms_of(lambda n: isprime(n // 4), first=7, step=8) == ["(n - 3) / 4"]


def screened(screen, *arguments):
    try:
        return bool(Interpreter(screen.function).run(*arguments[: len(screen.function.parameters)]))
    except GaveUp:
        return True  # the engine then does without the screen


def random_filter(draw, variables):
    def number(depth):
        if depth == 0:
            return draw.choice([*variables * 3, "1", "2", "3", "6"])
        template = draw.choice(["({} + {})", "({} - {})", "({} * {})", "({} + {})", "({} // {})"])
        return template.format(number(depth - 1), number(draw.randrange(depth)))

    def test(depth):
        if depth == 0:
            forms = ["isprime({})"] * 5 + ["{} % 3 == 1", "divisor_sigma({}) % 4 == 0"]
            forms += [
                "all(isprime({} + k) for k in (0, 2))",
                "isqrt({}) % 2",
                "12 % {} == 0",
                "gcd({}, 6) == 1",
            ]
            return draw.choice(forms).format(number(draw.randrange(3)))
        forms = ["({} and {})"] * 6 + ["({} or {})", "(not {} and {})", "({} if {} else 0)"]
        return draw.choice(forms).format(test(depth - 1), test(draw.randrange(depth)))

    lines = [f"if not {test(0)}: return {draw.choice(['0', 'False', 'None', '0', '1'])}"]
    body = "".join(f"    {line}\n" for line in [*lines * draw.randrange(2), f"return {test(2)}"])
    header = "from math import gcd, isqrt\nfrom sympy import isprime, divisor_sigma\n"
    return f"{header}def f({', '.join(variables)}):\n{body}"


def test_what_is_dropped_is_zero_in_cpython():
    """Also where CPython raises: such a candidate must reach the real launch."""
    draw, by_sieve, by_screen = random.Random(1), 0, 0
    for _ in range(150):
        text = random_filter(draw, ["n"])
        function = random_programs.function_of(text)
        stages = translate(function, NUMBERS).stages
        for n in range(60):
            values = [
                sum(each * n**i for i, each in enumerate(form.coefficients)) // form.divisor
                for form in stages.primes
            ]
            is_sieved_out = not all(map(isprime, values))
            is_screened_out = stages.screen is not None and not screened(stages.screen, n)
            if is_sieved_out or is_screened_out:
                assert value_or_raised(lambda n: function(n) or 0, n) == 0, f"{text}at {n}"  # noqa: B023
            by_sieve, by_screen = by_sieve + is_sieved_out, by_screen + is_screened_out
    assert min(by_sieve, by_screen) > 1000


def test_a_dropped_block_is_all_zero_in_cpython():
    draw, dropped = random.Random(2), 0
    shape = Shape("TupleCursor<2>", 2, True, Bounds(0, 2**32 - 1))
    for _ in range(100):
        text = random_filter(draw, ["a", "a", "b"]).replace("a, a, b", "a, b")
        function = random_programs.function_of(text)
        screen = translate(function, shape).stages.screen
        for a, b in itertools.product(range(12), repeat=2) if screen else ():
            if not screened(screen, a, b):
                value = value_or_raised(lambda a, b: function(a, b) or 0, a, b)  # noqa: B023
                assert value == 0 != RAISED, f"{text}at {a}, {b}"
                dropped += 1
    assert dropped > 1000


def is_square(n):
    return isqrt(n) ** 2 == n


def test_explain_says_what_applies_and_where_the_time_goes():
    def brick(a, b, c):
        return is_square(a * a + c * c) and is_square(a * a + b * b) and gcd(a, b, c) == 1

    assert "dropped together" in repr(euler.explain(brick, euler.combinations(range(1, 99), 3)))
    said = repr(euler.explain(lambda n: n % 30 == 1 and divisor_sigma(n * n + 1) % n == 0))
    assert "a sieve factors n^2 + 1" in said
    assert "a first stage" in said
    assert "goes to `divisor_sigma(n * n + 1)` (" in said
    assert "cheap tests" in repr(euler.explain("pow(2, n, n) == 2 and n % 100 == 1"))
    assert "first stage" not in repr(euler.explain(lambda n: not isprime(n) and len(factorint(n))))
    assert "runs as written" in repr(euler.explain(by_a_chain, algorithm="plain"))
