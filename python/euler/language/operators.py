"""Arithmetic, comparisons, and the operators of sequences and sets."""

from __future__ import annotations

import ast
from typing import TYPE_CHECKING

from ..front.refusal import DIVISION, Refusal
from .code import Value
from .static_types import (
    BOOL,
    INT,
    MIXED,
    Dict,
    Scalar,
    Tuple,
    container,
    join,
    kind_of,
    require_comparable,
)
from .streams import ANY_ORDER, Stream, stream_of

if TYPE_CHECKING:
    from .translator import Translator
    from .variables import Thing

_ARITHMETIC: dict[type[ast.operator], str] = {
    ast.Add: "{} + {}",
    ast.Sub: "{} - {}",
    ast.Mult: "{} * {}",
    ast.FloorDiv: "floor_divide({}, {})",
    ast.Mod: "floor_modulo({}, {})",
    ast.Pow: "power({}, {})",
    ast.LShift: "{} << {}",
    ast.RShift: "{} >> {}",
    ast.BitAnd: "{} & {}",
    ast.BitOr: "{} | {}",
    ast.BitXor: "bit_xor({}, {})",
}
_BITWISE: dict[type[ast.operator], str] = {ast.BitAnd: "&", ast.BitOr: "|", ast.BitXor: "^"}
_ORDERS: dict[type[ast.cmpop], str] = {
    ast.Eq: "equal({0}, {1})",
    ast.NotEq: "!equal({0}, {1})",
    ast.Lt: "less({0}, {1})",
    ast.Gt: "less({1}, {0})",
    ast.LtE: "!less({1}, {0})",
    ast.GtE: "!less({0}, {1})",
}
_INCLUSIONS: dict[type[ast.cmpop], str] = _ORDERS | {
    ast.Lt: "{0}.size() < {1}.size() && is_subset({0}, {1})",
    ast.Gt: "{1}.size() < {0}.size() && is_subset({1}, {0})",
    ast.LtE: "is_subset({0}, {1})",
    ast.GtE: "is_subset({1}, {0})",
}


def unary(t: Translator, operator: ast.unaryop, operand: Value) -> Value:
    number = operand.number()
    if isinstance(operator, ast.Invert):
        # Of Python's True it is -2, and of sympy's it is False. Only CPython knows which this is.
        return t.code.let(INT, f"-true_int({operand.code}) - 1")
    return t.code.let(INT, f"-{number}" if isinstance(operator, ast.USub) else number)


def modular_power(t: Translator, base: Value, exponent: Value, modulus: Value) -> Value:
    return t.code.let(INT, f"pow_mod({base.number()}, {exponent.number()}, {modulus.number()})")


def binary_expression(t: Translator, node: ast.BinOp) -> Value:
    match node:
        # The power alone would soon outgrow any width.
        case ast.BinOp(ast.BinOp(base, ast.Pow(), exponent) as power, ast.Mod(), modulus) if (
            t.folded(power) is None and t.folded(exponent) is None
        ):
            return modular_power(t, t.value(base), t.value(exponent), t.value(modulus))
        case ast.BinOp(_, ast.Div(), _):
            raise Refusal(DIVISION)
    return binary(t, node.op, t.value(node.left), t.value(node.right))


def binary(t: Translator, operator: ast.operator, a: Value, b: Value) -> Value:
    if isinstance(operator, ast.Div):
        raise Refusal(DIVISION)
    if isinstance(a.type, Scalar) and isinstance(b.type, Scalar) and type(operator) in _ARITHMETIC:
        return _arithmetic(t, type(operator), a, b)
    kinds = kind_of(a.type), kind_of(b.type)
    if kinds == ("set", "set") and isinstance(operator, (ast.Sub, *_BITWISE)):
        return combine_sets(t, type(operator), a, b)
    joinable = ("str", "list", "tuple")
    if isinstance(operator, ast.Add) and kinds[0] == kinds[1] and kinds[0] in joinable:
        return concatenate(t, kinds[0], [a, b])
    if isinstance(operator, ast.Mult) and "number" in kinds and {*kinds} & {*joinable}:
        items, times = (b, a) if kinds[0] == "number" else (a, b)
        items, type_ = t.code.sequence(items)
        result = t.code.declare(container(type_.kind, type_.item))
        t.code.emit(f"extend({result.code}, {items.code}, {times.number()});")
        return result
    hint = "; write an f-string" if kinds[0] == "str" and isinstance(operator, ast.Mod) else ""
    raise Refusal(f"this operator does not take a {kinds[0]} and a {kinds[1]}{hint}")


def _arithmetic(t: Translator, operator: type[ast.operator], a: Value, b: Value) -> Value:
    if operator is ast.Pow and isinstance(b.constant, int) and 0 <= b.constant <= 128:
        return t.code.let(INT, f"raise_to<{int(b.constant)}>({a.number()})")
    if operator is ast.Pow and a.constant == 2:
        return t.code.let(INT, f"Int(1) << {b.number()}")
    result = _ARITHMETIC[operator].format(a.number(), b.number())
    if operator not in _BITWISE or not {a.type, b.type} <= {BOOL, MIXED}:
        return t.code.let(INT, result)
    # Of two bools, these three give a bool.
    if a.type is BOOL and b.type is BOOL:
        return t.code.let(BOOL, f"{a.code} {_BITWISE[operator]} {b.code}")
    return t.code.let(MIXED, f"{{{result}, mixed({a.code}).is_bool && mixed({b.code}).is_bool}}")


def concatenate(t: Translator, kind: str, pieces: list[Value]) -> Value:
    if pieces and all(isinstance(piece.type, Tuple) for piece in pieces):
        return t.code.pack([part for piece in pieces for part in piece.named().split()])
    sequences = [t.code.sequence(piece) for piece in pieces]
    type_ = container(kind, Scalar.UNKNOWN)
    for _, each in sequences:
        type_ = container(kind, join(type_.item, each.item))
    result = t.code.declare(type_)
    for piece, _ in sequences:
        t.code.emit(f"extend({result.code}, {piece.code});")
    return result


def combine_sets(t: Translator, operator: type[ast.operator], a: Value, b: Value) -> Value:
    require_comparable(a.type, b.type)
    item = join(t.code.sequence(a)[1].item, t.code.sequence(b)[1].item)
    result = t.code.declare(container("set", item))
    parts = {
        ast.BitAnd: [(a, b, "true")],
        ast.Sub: [(a, b, "false")],
        ast.BitXor: [(a, b, "false"), (b, a, "false")],
        ast.BitOr: [(a, a, "true"), (b, a, "false")],
    }
    for items, other, in_other in parts[operator]:
        t.code.emit(f"add_sifted({result.code}, {items.code}, {other.code}, {in_other});")
    return result


def comparison(t: Translator, node: ast.Compare) -> Value:
    """In a < b < c, c is not evaluated unless a < b."""
    result = t.code.declare(BOOL)
    with t.code.region() as settled:
        left: Thing = t.value(node.left, traced=True)
        for operator, operand in zip(node.ops, node.comparators, strict=True):
            right = t.expression(operand, traced=True)
            t.code.emit(f"{result.code} = {compare(t, operator, t.as_value(left), right)};")
            if operand is not node.comparators[-1]:
                t.code.emit(f"if (!{result.code}) {settled.jump()}")
            left = right
    return t.code.let(BOOL, result.code)


def compare(t: Translator, operator: ast.cmpop, a: Value, right: Thing) -> str:
    negation = "!" if isinstance(operator, ast.NotIn | ast.IsNot) else ""
    if isinstance(operator, ast.In | ast.NotIn):
        return f"{negation}({contains(t, right, a)})"
    b = t.as_value(right)
    if isinstance(operator, ast.Is | ast.IsNot):
        return f"{negation}({_is(a, b)})"
    require_comparable(a.type, b.type)
    if isinstance(a.type, Tuple) != isinstance(b.type, Tuple) and not isinstance(a.type, Scalar):
        a, b = (t.code.sequence(x)[0] if isinstance(x.type, Tuple) else x for x in (a, b))
    forms = _INCLUSIONS if kind_of(a.type) == kind_of(b.type) == "set" else _ORDERS
    return forms[type(operator)].format(a.code, b.code)


def _is(a: Value, b: Value) -> str:
    if b.constant is not None and not isinstance(b.constant, bool):
        raise Refusal("`is` takes None, True or False on its right; compare numbers with ==")
    if not isinstance(a.type, Scalar):
        return "false"
    if b.constant is None:
        return f"mixed({a.code}).is_none"
    return f"mixed({a.code}).is_bool && equal({a.code}, {b.code})"


def contains(t: Translator, whole: Thing, item: Value) -> str:
    if isinstance(whole, Stream) or (isinstance(whole, Value) and isinstance(whole.type, Dict)):
        return _found_in_stream(t, whole, item)
    items, type_ = t.code.sequence(t.as_value(whole))
    require_comparable(item.type, type_.item)
    if isinstance(item.type, Tuple) and not isinstance(type_.item, Tuple):
        item = t.code.sequence(item)[0]
    if type_.kind == "str" and item.type is not Scalar.UNKNOWN:
        return f"!find_word({items.code}, {item.code}).negative()"
    if type_.kind == "range":
        return f"{items.code}.holds({item.number()})"
    if type_.kind == "set":
        return f"has_member({items.code}, {item.code})"
    return f"find_item({items.code}, {item.code}) < {items.code}.size()"


def _found_in_stream(t: Translator, whole: Stream | Value, item: Value) -> str:
    match whole:
        case Value(code, Dict(keys, _, "dict" | "keys")):
            require_comparable(item.type, keys.item)
            return f"has_member({code}.keys, {item.code})"
    found = t.code.declare(BOOL, "false").code
    with t.code.region() as done:

        def look(each: Value) -> None:
            test = compare(t, ast.Eq(), item, each)
            t.code.emit(f"if (({found} = {test})) {done.jump()}")

        stream_of(t, whole).run(look, ANY_ORDER)
    return found
