"""Finds a cheaper way to each power: b ** e % m never builds b ** e, 2 ** e is a shift, and
n ** 3 is two products."""

from dataclasses import replace

from ..ir.nodes import Constant, Do, Function, Statement, Value, makers_in, readers_in, rewritten
from ..ir.operations import numbers
from ..ir.types import INT

# Up to here the products and a division cost less than modular arithmetic.
_MOST_WRITTEN_OUT = 3


def _known(value: Value) -> int | None:
    return value.value if isinstance(value, Constant) and value.type is INT else None


def run(function: Function) -> Function:
    powers = {
        result: step
        for result, step in makers_in(function.body).items()
        if step.what is numbers.POWER
    }
    readers = readers_in(function.body)

    def is_only_reduced(power: Do) -> bool:
        exponent = _known(power.operands[1])
        match readers.get(power.result):
            case [Do(_, _, numbers.MODULO, (_, modulus))] if modulus is not power.result:
                is_small = exponent is not None and exponent <= _MOST_WRITTEN_OUT
                return not is_small and (_known(modulus) or 0) >= 0
        return False

    def rule(step: Statement) -> list[Statement]:
        if not isinstance(step, Do):
            return [step]
        if (
            step.what is numbers.MODULO
            and (power := powers.get(step.operands[0]))
            and is_only_reduced(power)
        ):
            return [
                replace(
                    step, what=numbers.POWER_MODULO, operands=(*power.operands, step.operands[1])
                )
            ]
        if step.what is not numbers.POWER:
            return [step]
        base, exponent = map(_known, step.operands)
        if is_only_reduced(step):
            return [Do(step.site, Value(), numbers.EXPECT_EXPONENT, step.operands[1:])]
        if exponent is not None and 0 <= exponent <= 128:
            return [replace(step, what=numbers.power_by(exponent))]
        return [replace(step, what=numbers.POWER_OF_TWO) if base == 2 else step]

    return replace(function, body=rewritten(function.body, rule))
