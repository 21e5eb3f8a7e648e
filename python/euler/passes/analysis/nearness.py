"""Tells the numbers that a window around the candidate would hold."""

from collections.abc import Mapping

from ...ir.nodes import Constant, Do, Function, Value

_REACH = 2048


def is_near(function: Function, makers: Mapping[Value, Do], value: Value) -> bool:
    """Whether it is small, or a sum of such and the candidate's numbers."""
    maker = makers.get(value)
    if maker is None or function.bounds_of(value).high < _REACH:
        return True  # a loop's variable is taken to be
    return maker.operation.name in ("add", "sub", "int", "abs") and all(
        abs(function.bounds_of(each)).high < _REACH
        if isinstance(each, Constant)
        else is_near(function, makers, each)
        for each in maker.operands
    )
