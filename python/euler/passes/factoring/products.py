"""A product is factored by its factors, and a number that several functions factor, once.

Both are the work of a Factored; see common/factored.hpp. Making one costs nothing until a function
asks, so it can stand ahead of all that ask, whichever of them run.
"""

from __future__ import annotations

import itertools
from collections import Counter
from collections.abc import Hashable
from dataclasses import replace
from math import isqrt

from ...ir.inference import retyped
from ...ir.nodes import (
    Block,
    Body,
    Constant,
    Do,
    Function,
    If,
    Loop,
    Statement,
    Value,
    constant,
    made_by,
    makers_in,
    statements_in,
)
from ...ir.operation import Operation
from ...ir.operations import factors
from ...ir.types import INT, INTEGERS, Scalar
from .. import unused
from ..analysis.nearness import is_near

# The names of the operations that factor their first operand.
ASKING = frozenset(
    {"factorint", "primefactors", "totient", "mobius", "primenu", "primeomega"}
    | {"divisors", "proper_divisors", "unsorted_divisors", "streamed_divisors"}
    | {"divisor_count", "divisor_sigma"}
)

_TABLED = ("totient", "mobius", "primenu", "primeomega", "divisor_count")
_HIGHEST_POWER = 64
_MOST_RESIDUES = 5000  # that are tried, to prove a quotient exact
_POLYNOMIAL = ("add", "sub", "mul", "neg", "pow")

# The exponent of each part of a product. An int is a prime, and its exponent may be negative.
_Parts = dict[Value | int, int]


def _known(value: Value) -> int | None:
    return value.value if isinstance(value, Constant) and value.type is INT else None


def _primes_of(number: int) -> _Parts:
    parts: Counter[Value | int] = Counter()
    for p in range(2, isqrt(number) + 1):
        while number % p == 0:
            number //= p
            parts[p] += 1
    return parts + Counter([number] * (number > 1))


class _Expressions:
    """What the steps on integers say of their results."""

    def __init__(self, function: Function) -> None:
        self._makers = {
            result: step
            for result, step in makers_in(function.body).items()
            if step.operation.is_pure
            and all(is_integer(function, each) for each in (result, *step.operands))
        }
        self._numbers: dict[Hashable, Value] = {}
        self._firsts: dict[Value, Value] = {}
        for result, step in self._makers.items():
            key = step.operation.name, *map(self.first_like, step.operands)
            self._firsts[result] = self._numbers.setdefault(key, result)

    def first_like(self, value: Value) -> Value:
        """The same for all that are worked out alike, as where n + 1 is written twice."""
        if (number := _known(value)) is not None:
            return self._numbers.setdefault(number, value)
        return self._firsts.get(value, value)

    def parts_of(self, value: Value, depth: int = 8) -> _Parts:
        if 0 < (number := _known(value) or 0) < 2**24:
            return _primes_of(number)
        step = self._makers.get(value)
        if not step or len(step.operands) != 2 or depth == 0:
            return {value: 1}
        (a, b), number = step.operands, _known(step.operands[1]) or 0
        match step.operation.name:
            case "mul":
                terms = [(a, 1), (b, 1)]
            case "pow" if number > 0:
                terms = [(a, number)]
            case "floordiv" | "floordiv_naturals" if self._is_multiple(a, number):
                terms = [(a, 1), (b, -1)]
            case _:
                return {value: 1}
        parts: _Parts = {}
        for term, times in terms:
            for part, exponent in self.parts_of(term, depth - 1).items():
                parts[part] = parts.get(part, 0) + times * exponent
        return parts if all(each <= _HIGHEST_POWER for each in parts.values()) else {value: 1}

    def _is_multiple(self, product: Value, divisor: int) -> bool:
        """As n * (n + 1) is of 2, whatever the residues of its variables are."""
        steps: dict[Value, Do] = {}
        variables: set[Value] = set()
        unfollowed = [product]
        while unfollowed:
            step = self._makers.get(value := unfollowed.pop())
            name = step and step.operation.name
            is_term = (
                step
                and name in _POLYNOMIAL
                and (name != "pow" or 0 < (_known(step.operands[1]) or 0) <= _HIGHEST_POWER)
            )
            if step and is_term and value not in steps:
                steps[value] = step
                unfollowed += step.operands
            elif not is_term and _known(value) is None:
                variables.add(self.first_like(value))
        if not 1 < divisor ** max(len(variables), 1) <= _MOST_RESIDUES or divisor < 0:
            return False
        ordered = [step for result, step in self._makers.items() if result in steps]

        def residue(given: dict[Value, int]) -> int:
            def of(value: Value) -> int:
                return (
                    given[self.first_like(value)] if (number := _known(value)) is None else number
                )

            for step in ordered:
                given[self.first_like(step.result)] = (
                    step.operation.meaning(*map(of, step.operands)) % divisor
                )
            return of(product) % divisor

        choices = itertools.product(range(divisor), repeat=len(variables))
        return not any(residue(dict(zip(variables, each, strict=True))) for each in choices)


def is_integer(function: Function, value: Value) -> bool:
    type_ = function.type_of(value)
    return isinstance(type_, Scalar) and type_ in INTEGERS


class _Rewriter:
    def __init__(self, function: Function) -> None:
        self._function, expressions = function, _Expressions(function)
        self._first_like = expressions.first_like
        asked = {
            step: expressions.parts_of(step.operands[0])
            for step in makers_in(function.body).values()
            if _asks(step) and is_integer(function, step.operands[0])
        }
        makers = makers_in(function.body)

        def question(step: Do) -> object:
            """To look one function of a near number up twice is quicker than to factor it."""
            is_tabled = step.operation.name in _TABLED and is_near(
                function, makers, step.operands[0]
            )
            return step.operation.name if is_tabled else step

        questions = {
            (each, question(step))
            for step, parts in asked.items()
            for each in self._numbers_among(parts)
        }
        times = Counter(number for number, _ in questions)
        self.askers = {
            step: parts
            for step, parts in asked.items()
            if any(exponent > 0 for exponent in parts.values())
            and (parts != {step.operands[0]: 1} or times[self._first_like(step.operands[0])] > 1)
        }

    def _numbers_among(self, parts: _Parts) -> list[Value]:
        return [self._first_like(each) for each in parts if isinstance(each, Value)]

    def _wanted_in(self, body: Body) -> list[Value]:
        steps = (each for each in statements_in(body) if isinstance(each, Do))
        return [each for step in steps for each in self._numbers_among(self.askers.get(step, {}))]

    def rewritten(self, body: Body, known: dict[Value, Value], made: dict[Value, Value]) -> Body:
        """`known` has the numbers that can be read here and `made` their Factored, by first_like."""
        known, made, result = dict(known), dict(made), list[Statement]()
        for place, statement in enumerate(body):
            for number in self._wanted_in((statement,)):
                at_hand = number if isinstance(number, Constant) else known.get(number)
                is_due = isinstance(statement, Do | Loop) or number in self._wanted_in(
                    body[place + 1 :]
                )
                if at_hand and is_due and number not in made:
                    made[number] = Value()
                    result.append(Do(statement.site, made[number], factors.FACTORED, (at_hand,)))
            own = {self._first_like(each): each for each in made_by(statement)}
            if isinstance(statement, If | Block | Loop):
                within = known | own if isinstance(statement, Loop) else known
                result.append(replace(statement, body=self.rewritten(statement.body, within, made)))
            elif isinstance(statement, Do) and statement in self.askers:
                result += self._asking(statement, made)
            else:
                result.append(statement)
            known |= own
        return tuple(result)

    def _asking(self, step: Do, made: dict[Value, Value]) -> list[Statement]:
        steps: list[Statement] = []

        def do(operation: Operation, *operands: Value) -> Value:
            steps.append(Do(step.site, result := Value(), operation, operands))
            return result

        if self._function.bounds_of(step.operands[0]).low < 0:
            do(factors.EXPECT_NATURAL, step.operands[0])  # a Factored has no sign
        product: Value | None = None
        for part, exponent in sorted(self.askers[step].items(), key=lambda each: each[1] < 0):
            if exponent == 0:
                continue
            if isinstance(part, int):
                term = do(factors.PRIME_POWER, constant(part), constant(abs(exponent)))
            else:
                term = made[self._first_like(part)]
                term = do(factors.factored_power(exponent), term) if exponent > 1 else term
            join = factors.PRODUCT if exponent > 0 else factors.QUOTIENT
            product = do(join, product, term) if product else term
        assert product
        operands = product, *step.operands[1:]
        return [*steps, replace(step, what=factors.of_factored(step.operation), operands=operands)]


def _asks(step: Do) -> bool:
    """With a modulus, divisor_count factors a quotient."""
    return step.operation.name in ASKING and "modulus" not in step.operation.parameters


def run(function: Function) -> Function:
    if not any(map(_asks, makers_in(function.body).values())):
        return function
    rewriter = _Rewriter(function)
    if not rewriter.askers:
        return function
    body = rewriter.rewritten(function.body, {each: each for each in function.parameters}, {})
    return unused.run(retyped(function, body))
