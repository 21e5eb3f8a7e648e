"""Fills in the C++ template of an operation.

{a} is the operand a, in the way that the operation takes it, and {a:number} names another way.
{natural} is the type that the operation gives. A template with {result} is a statement, which fills
a variable that starts empty; so is one that gives None. Any other is an expression.
"""

from collections.abc import Callable
from dataclasses import dataclass

from ..ir.types import TRUTHS, Scalar, Tuple, Type, item_of, storable
from .spelling import spelt


@dataclass(frozen=True)
class Operand:
    code: str
    type: Type
    usual_way: str
    converted: Callable[[str, Type], str]  # makes a variable of another type, and gives its name

    def __format__(self, way: str) -> str:
        way, type_ = way or self.usual_way, self.type
        is_int = spelt(type_) == "Int"
        if way in ("number", "integer") and not is_int:
            return f"{'number' if way == 'number' else 'true_int'}({self.code})"
        if way == "flag" and not (isinstance(type_, Scalar) and type_ in TRUTHS):
            return f"truth({self.code})"
        if way == "sequence" and isinstance(type_, Tuple):
            return self._as(Tuple((item_of(type_),) * len(type_.items)))
        return self._as(storable(type_)) if way == "kept" else self.code

    def _as(self, type_: Type) -> str:
        return self.code if spelt(type_) == spelt(self.type) else self.converted(self.code, type_)
