"""Finds the values that are polynomials in the candidate, however they were computed."""

from __future__ import annotations

import itertools
from dataclasses import dataclass
from math import gcd, lcm

from ...ir.nodes import Constant, Do, Function, Value, makers_in
from ...ir.types import INT, INTEGERS, Scalar

# The first is that of common/polynomial.hpp.
_MOST_DEGREE = 32
_MOST_BITS = 4096
_MOST_DIVISOR = 1024


@dataclass(frozen=True)
class Candidates:
    """What is known of them all: each is first + step k, and may be known to be prime."""

    first: int = 0
    step: int = 1
    are_primes: bool = False


@dataclass(frozen=True)
class Form:
    """A polynomial, with its constant first, over a divisor that leaves no remainder."""

    coefficients: tuple[int, ...]
    divisor: int = 1

    @staticmethod
    def reduced(coefficients: list[int], divisor: int) -> Form:
        while len(coefficients) > 1 and coefficients[-1] == 0:
            coefficients.pop()
        common = gcd(divisor, *coefficients)
        return Form(tuple(each // common for each in coefficients), divisor // common)

    @property
    def degree(self) -> int:
        return len(self.coefficients) - 1

    def __add__(self, other: Form) -> Form:
        divisor = lcm(self.divisor, other.divisor)
        pairs = itertools.zip_longest(self.coefficients, other.coefficients, fillvalue=0)
        sums = [a * divisor // self.divisor + b * divisor // other.divisor for a, b in pairs]
        return Form.reduced(sums, divisor)

    def __mul__(self, other: Form) -> Form:
        products = [0] * (self.degree + other.degree + 1)
        for i, a in enumerate(self.coefficients):
            for j, b in enumerate(other.coefficients):
                products[i + j] += a * b
        return Form.reduced(products, self.divisor * other.divisor)

    def floor_over(self, divisor: int, candidates: Candidates) -> Form | None:
        """It is a form if the remainder is always the same, and the sieve's wheel has its primes."""
        whole = divisor * self.divisor
        if not 0 < whole <= _MOST_DIVISOR or 30**10 % whole != 0:
            return None
        remainders = {
            sum(each * n**i for i, each in enumerate(self.coefficients)) % whole
            for n in range(whole)
            if (n - candidates.first) % gcd(candidates.step, whole) == 0
            and (gcd(n, whole) == 1 or not candidates.are_primes)
        }
        if len(remainders) != 1:
            return None
        constant, *rest = self.coefficients
        return Form.reduced([constant - remainders.pop(), *rest], whole)

    def __str__(self) -> str:
        terms = [
            f"{each} {'' if i == 0 else 'n' if i == 1 else f'n^{i}'}".strip()
            for i, each in reversed(list(enumerate(self.coefficients)))
            if each
        ]
        text = f" {' + '.join(terms)}".replace("+ -", "- ").replace(" 1 n", " n").strip()
        return text if self.divisor == 1 else f"({text}) / {self.divisor}"


CANDIDATE = Form((0, 1))
_MINUS_ONE = Form((-1,))


def _of_step(step: Do, operands: list[Form], candidates: Candidates) -> Form | None:
    a, b = operands[0], operands[-1]
    count = b.coefficients[0] if b.degree == 0 else -1
    match step.operation.name:
        case "int" | "pos" | "cached" | "cache_key" | "unless_fewer_primes":
            return a
        case "neg":
            return a * _MINUS_ONE
        case "add":
            return a + b
        case "sub":
            return a + b * _MINUS_ONE
        case "mul":
            return a * b
        case "pow" if 0 <= count <= _MOST_DEGREE and count * a.degree <= _MOST_DEGREE:
            power = Form((1,))
            for _ in range(count):
                power *= a
            return power
        case "lshift" if 0 <= count < _MOST_BITS:
            return a * Form((2**count,))
        case "rshift" if 0 <= count < 128:
            return a.floor_over(2**count, candidates)
        case "floordiv" | "floordiv_naturals":
            return a.floor_over(count, candidates)
    return None


def forms_in(function: Function, candidates: Candidates) -> dict[Value, Form]:
    """None of them is constant. There are none unless a candidate is one number."""
    if function.types_of(function.parameters) != [INT]:
        return {}
    forms = {function.parameters[0]: CANDIDATE}

    def form_of(value: Value) -> Form | None:
        type_ = function.type_of(value)
        if not (isinstance(type_, Scalar) and type_ and type_ in INTEGERS):
            return None
        return Form((int(value.value),)) if isinstance(value, Constant) else forms.get(value)

    for result, step in makers_in(function.body).items():
        read = step.operands[:1] if step.operation.name == "unless_fewer_primes" else step.operands
        operands = [form for each in read if (form := form_of(each))]
        if not operands or len(operands) < len(read):
            continue
        form = _of_step(step, operands, candidates)
        if (
            form
            and form.degree <= _MOST_DEGREE
            and form.divisor <= _MOST_DIVISOR
            and max(map(abs, form.coefficients)).bit_length() <= _MOST_BITS
        ):
            forms[result] = form
    return {value: form for value, form in forms.items() if form.degree > 0}
