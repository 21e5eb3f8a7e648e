"""A set of digits is made as a mask, eight digits at a time. A constant that is compared with one,
or that a character is looked for in, becomes a mask too."""

from dataclasses import replace
from typing import Any

from ...ir.inference import retyped
from ...ir.nodes import Do, Function, Loop, Statement, Value, makers_in, statements_in
from ...ir.operations.comparisons import CONTAINS
from ...ir.operations.numerals import DIGIT_SET, is_of_digits, mask_literal
from ...ir.types import CHAR, Sequence, Type, form_of, is_mutable, item_of
from .collecting import collectings, with_replacements
from .steps import constant_in, with_steps_replaced

_COMPARISONS = ("eq", "ne", "lt", "le", "gt", "ge")
_COMBINATIONS = ("and", "or", "sub", "xor")


def _is_mask(type_: Type) -> bool:
    is_set = isinstance(type_, Sequence) and type_.kind == "set"
    return is_set and (form_of(type_) == "Mask" or (form_of(type_), item_of(type_)) == (None, CHAR))


def _made_at_once(function: Function) -> Function:
    replacements: dict[Statement, list[Statement]] = {}
    for each in collectings(function, "set"):
        made = replace(each.making, what=DIGIT_SET, operands=(each.digits,))
        replacements |= {each.making: [made], each.filling: []}
    for step in makers_in(function.body).values():
        if step.operation.name == "to_set" and is_of_digits(function.type_of(step.operands[0])):
            replacements[step] = [replace(step, what=DIGIT_SET)]
    return with_replacements(function, replacements)


def _searched_as_sets(function: Function) -> Function:
    """Digits that a loop searches again and again get their mask before it."""
    makers = makers_in(function.body)
    replacements: dict[Statement, list[Statement]] = {}
    masks: dict[Do, Do] = {}  # by the step that makes the digits
    for loop in (each for each in statements_in(function.body) if isinstance(each, Loop)):
        inside = makers_in(loop.body)
        for step in (each for each in inside.values() if each.operation.name == "contains"):
            (whole, item), types = step.operands, function.types_of(step.operands)
            is_outside = whole in makers and whole not in inside
            if is_outside and is_of_digits(types[0]) and types[1] == item_of(types[0]):
                maker = makers[whole]
                mask = masks.setdefault(maker, Do(maker.site, Value(), DIGIT_SET, (whole,)))
                replacements[maker] = [maker, mask]
                replacements[step] = [replace(step, what=CONTAINS, operands=(mask.result, item))]
    return with_replacements(function, replacements)


def _codes(items: Any, item: Type) -> set[int] | None:
    """The bits for a constant whose items are all of this type, if a mask can hold them."""
    if not (isinstance(items, str | tuple | list | set | frozenset) and len(items) <= 128):
        return None
    if item == CHAR:
        fits = all(type(each) is str and len(each) == 1 for each in items)
        return set(map(ord, items)) if fits else None
    fits = all(type(each) is int and 0 <= each < 128 for each in items)
    return set(map(int, items)) if fits else None


def _with_literals(function: Function) -> Function:
    makers = makers_in(function.body)

    def with_literal(step: Do, place: int, item: Type) -> list[Statement] | None:
        value = step.operands[place]
        if not (codes := _codes(constant_in(function, makers, value), item)):
            return None
        literal = Do(step.site, Value(), mask_literal(item, codes), ())
        operands = (*step.operands[:place], literal.result, *step.operands[place + 1 :])
        return [literal, replace(step, operands=operands)]

    def rule(step: Do) -> list[Statement] | None:
        name, types = step.operation.name, function.types_of(step.operands)
        if name == "to_set" and (
            codes := _codes(constant_in(function, makers, step.operands[0]), CHAR)
        ):
            return [replace(step, what=mask_literal(CHAR, codes), operands=())]
        if name == "contains" and types[1] == CHAR:
            return with_literal(replace(step, what=CONTAINS), 0, CHAR)
        if name in _COMPARISONS + _COMBINATIONS and _is_mask(types[0]):
            return with_literal(step, 1, item_of(types[0]))
        # A combination is frozen if its first set is, and a literal is not.
        may_come_first = name in _COMPARISONS or (name in _COMBINATIONS and is_mutable(types[0]))
        if may_come_first and _is_mask(types[1]):
            return with_literal(step, 0, item_of(types[1]))
        return None

    return with_steps_replaced(function, rule)


def run(function: Function) -> Function:
    for rule in (_made_at_once, _searched_as_sets):
        function = retyped(function, rule(function).body)
    return _with_literals(function)
