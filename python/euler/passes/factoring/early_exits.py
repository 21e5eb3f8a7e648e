"""A loop over a number's primes leaves as soon as the matter is settled.

front/order.py has it try the other primes first, in case CPython meets one that raises. That is
needless where the bounds show that none can, given that a prime is at least 2.
"""

from collections.abc import Iterator
from dataclasses import replace

from ...ir.inference import retyped, typed
from ...ir.nodes import (
    FALSE,
    Body,
    Constant,
    Do,
    Function,
    GiveUp,
    Loop,
    Statement,
    Value,
    made_by,
    makers_in,
    rewritten,
    statements_in,
    substituted,
)
from ...ir.operations.factors import PRIME
from ...ir.operations.walks import IS_SHUFFLED
from ...ir.tidy import tidied
from ...ir.types import Dict, Tuple, Walk, form_of
from .. import ranges
from .products import is_integer


def _own_keys(function: Function) -> Iterator[tuple[Value, Value]]:
    """Each value that a loop goes through, with its item."""
    makers = makers_in(function.body)
    marked = {step.operands[0]: result for result, step in makers.items() if step.what is PRIME}
    for loop in statements_in(function.body):
        if isinstance(loop, Loop) and loop.walk:
            yield makers[loop.walk].operands[0], marked.get(loop.item, loop.item)


def _is_natural(function: Function, value: Value) -> bool:
    return is_integer(function, value) and function.bounds_of(value).low >= 0


def may_raise(function: Function, body: Body) -> bool:
    """Beside what the bounds show: an entry has two items, a dict has each of its own keys, and a
    natural number is written in digits alone."""

    def is_safe(step: Do) -> bool:
        match step.operation.name, function.types_of(step.operands), step.operands:
            case "expect_length", [Tuple(items), _], (_, Constant(value=length)):
                return bool(length == len(items))
            case "item", [Dict(), _], (whole, key) if (whole, key) in _own_keys(function):
                return True
            case "digit_values", _, (text,) if maker := makers_in(function.body).get(text):
                return maker.operation.name == "str" and _is_natural(function, maker.operands[0])
        return not function.may_raise(step)

    return any(
        isinstance(each, GiveUp) or (isinstance(each, Do) and not is_safe(each))
        for each in statements_in(body)
    )


def _primes_in(function: Function) -> Iterator[Value]:
    """The keys that loops take from the result of a factorint."""
    for loop in statements_in(function.body):
        if not (isinstance(loop, Loop) and loop.walk):
            continue
        match function.type_of(loop.walk):
            case Walk(Dict(keys, _, view)) if form_of(keys) == "PerPrime<u64>":
                if view in ("dict", "keys"):
                    yield loop.item
                for result, step in makers_in(loop.body).items():
                    if (view, step.operation.name, step.operands) == (
                        "items",
                        "item_0",
                        (loop.item,),
                    ):
                        yield result


def _with_bounded_primes(function: Function) -> Function:
    marked = {each: Value() for each in _primes_in(function)}

    def rule(statement: Statement) -> list[Statement]:
        for value in marked.keys() & made_by(statement):
            mark = Do(statement.site, marked[value], PRIME, (value,))
            if isinstance(statement, Loop):
                return [replace(statement, body=(mark, *statement.body))]
            return [statement, mark]
        return [statement]

    body = rewritten(substituted(function.body, marked), rule)
    return typed(ranges.run(retyped(function, body)))


def run(function: Function) -> Function:
    doubts = {
        step.operands[0]: result
        for result, step in makers_in(function.body).items()
        if step.what is IS_SHUFFLED
    }
    if not doubts:
        return function
    bounded = _with_bounded_primes(function)
    needless = {
        doubts[loop.walk]: FALSE
        for loop in statements_in(bounded.body)
        if isinstance(loop, Loop) and loop.walk in doubts and not may_raise(bounded, loop.body)
    }
    if not needless:
        return function

    def rule(step: Statement) -> list[Statement]:
        return [] if isinstance(step, Do) and step.result in needless else [step]

    return replace(bounded, body=tidied(rewritten(substituted(bounded.body, needless), rule)))
