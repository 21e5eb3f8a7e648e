"""Built-in functions of numbers, and those of math and operator."""

from __future__ import annotations

import ast
from typing import TYPE_CHECKING

from ...front.refusal import Refusal
from .. import operators, strings
from ..code import Value
from ..static_types import BOOL, CHAR, INT, kind_of
from ..streams import ANY_ORDER
from .registry import Spread, rule

if TYPE_CHECKING:
    from ..translator import Translator
    from ..variables import Thing


def number(t: Translator, thing: Thing | None, otherwise: int = 0) -> str:
    return (t.constant(otherwise) if thing is None else t.as_value(thing)).number()


def _of_numbers(name: str, function: str, count: int) -> None:
    @rule(name)
    def call(t: Translator, /, *arguments: Thing) -> Value:
        if len(arguments) != count:
            raise Refusal(f"{name.partition('.')[2]} takes {count} here, not {len(arguments)}")
        return t.code.let(INT, f"{function}({', '.join(number(t, each) for each in arguments)})")


_of_numbers("builtins.abs", "abs", 1)
_of_numbers("math.isqrt", "isqrt", 1)
_of_numbers("math.factorial", "factorial", 1)
_of_numbers("math.comb", "comb", 2)
_of_numbers("math.perm", "perm", 2)


def _of_many(function: str, start: int, *names: str) -> None:
    @rule(*names)
    def call(t: Translator, /, *arguments: Thing) -> Value:
        result = t.code.declare(INT, number(t, None, start)).code

        def include(item: Value) -> None:
            t.code.emit(f"{result} = {function}({result}, {item.number()});")

        for argument in arguments:
            if isinstance(argument, Spread):
                argument.run(include, ANY_ORDER)
            elif argument is arguments[0] and len(arguments) > 1:
                t.code.emit(f"{result} = {number(t, argument)};")
            else:
                include(t.as_value(argument))
        return t.code.let(INT, f"abs({result})")


_of_many("gcd", 0, "math.gcd", "sympy.igcd")
_of_many("lcm", 1, "math.lcm", "sympy.ilcm")


def _operator(name: str, operator: ast.operator) -> None:
    @rule(f"operator.{name}")
    def call(t: Translator, a: Thing, b: Thing, /) -> Value:
        return operators.binary(t, operator, t.as_value(a), t.as_value(b))


_operator("add", ast.Add())
_operator("sub", ast.Sub())
_operator("mul", ast.Mult())
_operator("and_", ast.BitAnd())
_operator("or_", ast.BitOr())
_operator("xor", ast.BitXor())


@rule("builtins.divmod")
def divmod_(t: Translator, a: Thing, b: Thing, /) -> Value:
    operands = t.as_value(a), t.as_value(b)
    return t.code.pack(
        [operators.binary(t, each, *operands) for each in (ast.FloorDiv(), ast.Mod())]
    )


@rule("builtins.pow")
def pow_(t: Translator, /, base: Thing, exp: Thing, mod: Thing | None = None) -> Value:
    base, exp = t.as_value(base), t.as_value(exp)
    if mod is None:
        return operators.binary(t, ast.Pow(), base, exp)
    if isinstance(exp.constant, int) and exp.constant < 0:
        base = t.code.let(INT, f"mod_inverse({base.number()}, {number(t, mod)})")
        exp = t.constant(-exp.constant)
    return operators.modular_power(t, base, exp, t.as_value(mod))


@rule("builtins.bool")
def bool_(t: Translator, x: Thing, /) -> Value:
    return t.code.let(BOOL, t.truth(t.as_value(x)))


@rule("builtins.int")
def int_(t: Translator, x: Thing, /, base: Thing | None = None) -> Value:
    x = t.as_value(x)
    if base is None and kind_of(x.type) != "str":
        return t.code.let(INT, x.number())
    return t.code.let(INT, f"parse({strings.text(t, x)}, {number(t, base, 10)})")


@rule("builtins.str", "builtins.format")
def str_(t: Translator, x: Thing, spec: Thing | None = None, /) -> Value:
    return strings.formatted(t, t.as_value(x), "" if spec is None else t.as_value(spec).constant)


def _numeral(name: str, letter: str) -> None:
    @rule(f"builtins.{name}")
    def call(t: Translator, n: Thing, /) -> Value:
        return strings.numeral(t, number(t, n), letter, prefixed=True)


_numeral("bin", "b")
_numeral("oct", "o")
_numeral("hex", "x")


@rule("builtins.ord")
def ord_(t: Translator, character: Thing, /) -> Value:
    return t.code.let(INT, f"code_of({strings.text(t, character)})")


@rule("builtins.chr")
def chr_(t: Translator, code: Thing, /) -> Value:
    return t.code.let(CHAR, f"character({number(t, code)})")
