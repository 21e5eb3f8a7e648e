"""A loop that only adds up the digits of a number becomes a few products of whole words."""

from dataclasses import replace

from ..ir.nodes import Do, Function, Jump, Loop, Statement, Value, makers_in, rewritten
from ..ir.operations.numbers import ADD
from ..ir.operations.texts import SUM_OF_DIGITS
from ..ir.types import form_of


def run(function: Function) -> Function:
    makers = makers_in(function.body)

    def rule(statement: Statement) -> list[Statement]:
        match statement:
            case Loop(
                site,
                label,
                (total,),
                (start,),
                Value() as walk,
                item,
                (Do() as step, Jump() as jump),
            ):
                digits = makers[walk].operands[0]
                is_sum = step.what is ADD and {*step.operands} == {total, item}
                is_sum &= (jump.label, jump.arguments) == (label, (step.result,))
                if is_sum and form_of(function.type_of(digits)) == "Digits":
                    summed = Do(site, Value(), SUM_OF_DIGITS, (digits,))
                    return [summed, Do(site, total, ADD, (start, summed.result))]
        return [statement]

    return replace(function, body=rewritten(function.body, rule))
