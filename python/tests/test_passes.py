"""The IR means what the function means in CPython, before and after each pass. No compiler runs.

EULER_TEST_SEED picks another set of random functions, and EULER_TEST_PROGRAMS says how many.
"""

import itertools
import numbers
import os
import random
from collections import Counter

import pytest
import random_programs
import samples
from euler.front.reading import Shape, read_function
from euler.ir.constants import plain, scalar_class
from euler.ir.interpreter import GaveUp, Interpreter
from euler.ir.nodes import UNSET
from euler.ir.operations.guards import MUTE, SEE, UNMUTE
from euler.ir.printer import text_of
from euler.ir.types import Dict, Real, Scalar, Tuple, Walk, item_of, kind_of
from euler.passes import PASSES, after
from euler.tracing import numbers_in
from support import RAISED, value_or_raised

SEED = int(os.environ.get("EULER_TEST_SEED", "0"))
PROGRAMS = int(os.environ.get("EULER_TEST_PROGRAMS", "300"))


def check_value(content, type_, bounds):
    if isinstance(type_, Scalar):
        assert scalar_class(type(content)) in type_, f"{content!r} is no {type_}"
        assert content is None or bounds is None or plain(content) in bounds, (
            f"{content} is outside {bounds}"
        )
    elif isinstance(type_, Real):
        is_int = scalar_class(type(content)) is not None
        assert isinstance(content, numbers.Rational) == (type_.kind == "fraction") or is_int
        assert type_.may_be_int or not isinstance(content, int)
    elif isinstance(type_, Tuple):
        assert isinstance(content, tuple) or type_.may_be_sympys
        for pair in zip(content, type_.items, strict=True):
            check_value(*pair, bounds)
    elif not isinstance(type_, Walk):
        kind = type(content).__name__.replace("frozen", "").replace("bytearray", "bytes")
        assert kind in (getattr(type_, "class_", "") or kind, kind_of(type_))
        for item in itertools.islice(content, 0 if kind == "str" else 30):
            check_value(item, item_of(type_), None if isinstance(type_, Dict) else bounds)


class Inspector(Interpreter):
    """Holds each value against its type and its bounds, and keeps the trace."""

    def run(self, *arguments):
        self.trace, self.muted = [], 0
        try:
            return super().run(*arguments), sorted(self.trace)
        except GaveUp:
            return None

    def write(self, maker, value, content):
        if content is not UNSET.value and not getattr(
            getattr(maker, "what", None), "returns_first", False
        ):
            check_value(content, self.function.type_of(value), self.function.bounds.get(value))
        super().write(maker, value, content)

    def apply(self, step, operands):
        if step.what is SEE and not self.muted:
            self.trace += numbers_in(operands[0])
        self.muted += (step.what is MUTE and not operands[0]) - (step.what is UNMUTE)
        return super().apply(step, operands)


def check_stages(function, ir, cases):
    """Returns the names of the passes that changed the IR, and how many values it gave."""
    expected = [value_or_raised(function, *case) for case in cases]
    before = [Inspector(ir).run(*case) for case in cases]
    for case, outcome, value in zip(cases, before, expected, strict=True):
        assert outcome is None or outcome[0] == value != RAISED, f"at {case}"
    changing = set()
    for name in PASSES:
        text, ir = text_of(ir), after(name, ir)
        if text_of(ir) != text:
            changing.add(name)
            for case, outcome, value in zip(cases, before, expected, strict=True):
                now = Inspector(ir).run(*case)
                # A pass may find a value where the IR gave up, as for a list that nobody reads.
                assert now == outcome or (outcome is None and now[0] == value), f"{name}, at {case}"
    return changing, len(before) - before.count(None), len(expected) - expected.count(RAISED)


@pytest.mark.parametrize("name", [name for name in vars(samples) if name.startswith("of_")])
def test_sample(name):
    function = getattr(samples, name)
    ir = read_function(function, Shape("ProgressionCursor", 1, False)).function
    _, given, due = check_stages(function, ir, [(n,) for n in [*range(-6, 25), 10**12 + 39]])
    assert given > 0.9 * due


def test_random_functions():
    changing, given, due = set(), 0, 0
    # The others are for a search of single numbers; see test_random_loops. Too few random functions
    # compare a count of primes with a high number; see test_factoring.py.
    wanted = set(PASSES) - {"refills", "prime_walks", "few_primes"}
    programs = itertools.islice(random_programs.accepted(SEED), 4 * PROGRAMS)
    for count, (text, function, translation) in enumerate(programs):
        if count >= PROGRAMS and changing >= wanted:
            break
        cases = [
            case for case in random_programs.arguments(text, 16) if max(map(abs, case)) < 2**64
        ]
        try:
            found = check_stages(function, translation.reading.function, cases)
        except Exception:
            print(text)
            raise
        changing, given, due = changing | found[0], given + found[1], due + found[2]
    assert changing >= wanted, "a pass was never tried"
    assert given > 0.9 * due, "too much was left to CPython to prove anything"


def test_random_loops():
    """Over a range, with tests of its items for primality. Some have work to do at a composite."""
    draw, changing = random.Random(SEED), Counter()
    for _ in range(60):
        walk = draw.choice(
            ["count(2)", "count(3, 2)", "range(4, n, 2)", "range(-2, n)", "range(3, n, 2)"]
        )
        test = draw.choice(["{p} and {t}", "{t} and {p}", "{p} or {t}", "not (not {p} or {t})"])
        test = test.format(p="isprime(q)", t=draw.choice(["(n + q) % 5 < 2", "n % (q - 9) == 1"]))
        lines = [draw.choice(["pass", "pass", "total += 1", "if isprime(q): total += q"])]
        lines += [f"if {test}: return q + total", draw.choice(["pass", "if q > 40: break"])]
        lines[-1] = "if isprime(q) and q > 40: break" if lines[-1] == "pass" else lines[-1]
        text = "def f(n):\n    total = 0\n" + f"    for q in {walk}:\n"
        text += "".join(f"        {line}\n" for line in lines) + "    return total\n"
        function = random_programs.function_of(
            f"from itertools import count\nfrom sympy import isprime\n{text}"
        )
        ir = read_function(function, Shape("NaturalCursor", 1, False)).function
        found = check_stages(function, ir, [(n,) for n in range(0, 50, 7)])[0]
        changing.update(found)
        # The interpreter skips nothing, so this asks CPython whether a composite is passed over.
        if "prime_walks" in found:
            only_primes = text.replace(
                ":\n        ", ":\n        if not isprime(q): continue\n        ", 1
            )
            other = random_programs.function_of(
                f"from itertools import count\nfrom sympy import isprime\n{only_primes}"
            )
            assert all(value_or_raised(function, n) == value_or_raised(other, n) for n in range(50))
    assert min(changing["prime_walks"], changing["refills"]) > 3
