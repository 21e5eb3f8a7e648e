"""Numbers as text: str, format and f-strings."""

from __future__ import annotations

import ast
import re
from typing import TYPE_CHECKING

from ..front.refusal import Refusal
from . import operators
from .code import Value
from .static_types import DECIMAL, TEXT, Scalar, Sequence, kind_of

if TYPE_CHECKING:
    from .translator import Translator
    from .variables import Thing

_BITS = {"b": 1, "o": 3, "x": 4}


def text(t: Translator, thing: Thing) -> str:
    value = t.as_value(thing)
    if value.type is Scalar.UNKNOWN:
        return f"converted<Text>({value.code})"
    if kind_of(value.type) != "str":
        raise Refusal(
            f"a str is needed here, not a {kind_of(value.type)}; write str(...) around it"
        )
    return value.code


def numeral(t: Translator, number: str, letter: str, prefixed: bool = False) -> Value:
    if letter not in _BITS:
        return t.code.let(DECIMAL, f"decimal({number})")
    form = f"Binary<{_BITS[letter]}, {str(prefixed).lower()}>"
    return t.code.let(Sequence("str", form=form), f"{{{number}}}")


def formatted(t: Translator, value: Value, spec: object) -> Value:
    if kind_of(value.type) == "str" and spec == "":
        return value
    if not isinstance(value.type, Scalar):
        raise Refusal(f"a {kind_of(value.type)} cannot be made a str; write ''.join(map(str, ...))")
    match = re.fullmatch(r"(?:0([1-9][0-9]*))?([dbox]?)", spec) if isinstance(spec, str) else None
    if match is None:
        raise Refusal("a format must be a constant such as 'd', 'b', 'o', 'x' or '08b'")
    result = numeral(t, f"true_int({value.code})", match[2])
    if match[1]:
        return t.code.let(TEXT, f"zero_filled({result.code}, {t.constant(int(match[1])).code})")
    return result


def joined(t: Translator, pieces: list[Value]) -> Value:
    return pieces[0] if len(pieces) == 1 else operators.concatenate(t, "str", pieces)


def formatted_string(t: Translator, node: ast.JoinedStr) -> Value:
    pieces = []
    for piece in node.values:
        match piece:
            case ast.FormattedValue(value, -1, spec):
                operand = t.value(value)
                folded = t.folded(spec) if spec else None
                pieces.append(formatted(t, operand, folded and folded.value if spec else ""))
            case ast.Constant(constant):
                pieces.append(t.constant(constant))
            case _:
                raise Refusal("!r, !s and = are not supported in an f-string; leave them out")
    return joined(t, pieces)
