"""A product that is only compared, as in d * d < n, needs no wider integers when it overflows.

It becomes the largest Int; see runtime/saturated.hpp. Only comparisons and further products can
read such a number, so no later pass may give it another reader.
"""

from dataclasses import replace

from ...ir.nodes import (
    Constant,
    Do,
    Function,
    Jump,
    Loop,
    Statement,
    Value,
    constant,
    handovers_in,
    makers_in,
    readers_in,
    rewritten,
)
from ...ir.operations import factors
from ...ir.operations.guards import SEE
from .products import is_integer

COMPARISONS = ("eq", "ne", "lt", "le", "gt", "ge")


def _saturated(function: Function, step: Do) -> Do | None:
    if not all(is_integer(function, each) for each in step.operands):
        return None
    match step.operation.name, step.operands:
        case "mul", (a, b) if a is b:
            return replace(step, what=factors.saturated_power(2), operands=(a, constant(2)))
        case "mul", _:
            return replace(step, what=factors.SATURATED_PRODUCT)
        case "pow", (_, Constant(value=int(exponent))) if 1 <= exponent <= 128:
            return replace(step, what=factors.saturated_power(exponent))
    return None


def run(function: Function) -> Function:
    def may_be_large(value: Value) -> bool:
        return abs(function.bounds_of(value)).high >= 2**64 - 1

    def compares(step: Do) -> bool:
        is_of_integers = all(is_integer(function, each) for each in step.operands)
        return step.operation.name in COMPARISONS and is_of_integers

    products = {
        result: saturated
        for result, step in makers_in(function.body).items()
        if abs(function.bounds_of(result)).high >= 2**64
        and (saturated := _saturated(function, step))
    }
    following: dict[Value, list[Value]] = {}  # all that is saturated if this is
    for parameter, argument, _ in handovers_in(function.body):
        following.setdefault(argument, []).append(parameter)
    for result, step in products.items():
        for operand in step.operands:
            following.setdefault(operand, []).append(result)
    readers = readers_in(function.body)

    def can_take_it(reader: Statement) -> bool:
        if not isinstance(reader, Do):
            return isinstance(reader, Jump | Loop)
        name = reader.operation.name
        if (
            name in ("floordiv", "floordiv_naturals")
            and function.bounds_of(reader.operands[1]).low > 0
        ):
            return all(map(needs_only_sign, readers.get(reader.result, ())))
        return reader.result in products or compares(reader) or needs_only_sign(reader)

    def needs_only_sign(reader: Statement) -> bool:
        """Where there is a trace, nothing is saturated."""
        return isinstance(reader, Do) and reader.what in (SEE, factors.EXPECT_NATURAL)

    chosen: set[Value] = set()
    for product in products:
        reached, unfollowed = {product}, [product]
        while unfollowed:
            unfollowed += (new := {*following.get(unfollowed.pop(), ())} - reached)
            reached |= new
        if all(can_take_it(reader) for each in reached for reader in readers.get(each, ())):
            chosen |= reached if product in readers else set()

    def rule(step: Statement) -> list[Statement]:
        if not isinstance(step, Do):
            return [step]
        if compares(step) and chosen & {*step.operands} and all(map(may_be_large, step.operands)):
            # To look at the exact one is enough, and a loop then need not look in each turn.
            exact = tuple(each for each in step.operands if each not in chosen)
            return [
                Do(step.site, Value(), factors.EXPECT_TOLD_APART, exact * 2 or step.operands),
                step,
            ]
        return [products.get(step.result, step) if step.result in chosen else step]

    return replace(function, body=rewritten(function.body, rule))
