"""The fingerprint that a function has in a checkpoint of version 2. This file is frozen.

The translator that wrote those files hashed the texts of the function and its helpers, then each
constant (as C++) and library function in the order in which it met them, then its tables. This
walks a function in that order, and knows just enough of types to take the same turns. A wrong turn
gives a hash that no file has, which costs the user a same_function=True and nothing more.
"""

from __future__ import annotations

import ast
import copy
import hashlib
import importlib
import itertools
import re
import string
import struct
import sys
from array import array
from collections import ChainMap
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from math import isqrt
from types import FunctionType, ModuleType
from typing import Any, NamedTuple

from .fingerprint import is_lent
from .front.identity import library_name, users_function
from .front.source import Source, read


def version_2_fingerprint(function: object, size: int, none_is_zero: bool) -> str:
    """Empty if it cannot be found, or if a file that has it may hold another function's work or
    wrong values. A size of 0 is a permutation. `none_is_zero` never entered the hash."""
    try:
        walk = _Walk()
        for _ in range(8):  # types only widen, and the last pass counts
            slots, walk.facts = dict(walk.slots), []
            walk.apply(function, [_NUMBER] * size or [_Value("tuple", _NUMBER)], {}, ())
            if slots == walk.slots:
                return walk.fingerprint()
    except Exception:  # noqa: BLE001, S110
        pass  # outside the language of version 2, or unsafe
    return ""


def _require(condition: object) -> None:
    if not condition:
        raise ValueError


# What strings were lent. Their text was hashed.
def digits(n: int) -> list[int]:
    return [int(d) for d in str(n)]


def is_square(n: int) -> bool:
    return n >= 0 and isqrt(n) ** 2 == n


def _is_cube() -> Any:
    from sympy import integer_nthroot

    return lambda n: n >= 0 and integer_nthroot(n, 3)[1]


class _Value(NamedTuple):
    kind: str  # Python's name for it, or number; truth for a < b; decimal for str(n)
    item: Any = None  # a _Value, or None in an empty list; a dict has a pair
    parts: tuple[_Value, ...] | None = None  # of a tuple whose length is known
    constant: Any = ...


@dataclass
class _Stream:
    """Its text is met when its item is taken."""

    take: Callable[[], _Value]
    is_endless: bool = False
    is_decimal: bool = False


@dataclass
class _Scope:
    source: Source
    path: tuple[ast.AST, ...]  # the calls that led here
    names: ChainMap[str, Any]
    result: _Value | None = None
    first_read: int = 0  # of the present statement, among all reads of names
    is_broken: bool = False  # whether the innermost loop has a break


@dataclass
class _Closure:
    node: ast.FunctionDef | ast.Lambda
    scope: _Scope
    defaults: dict[str, Any]


_NUMBER, _TRUTH, _TEXT, _DECIMAL = map(_Value, ("number", "truth", "str", "decimal"))
_FAMILIES = {"truth": "number", "decimal": "str"}


def _tuple(*parts: _Value) -> _Value:
    return _Value("tuple", parts=parts)


def _item(value: _Value) -> _Value:
    if value.kind in ("str", "decimal"):
        return _TEXT
    item = _join(*value.parts) if value.parts else value.item
    return item.parts[0] if value.kind == "dict" else item or _NUMBER


def _join(*values: _Value | None) -> Any:
    """The type that holds them all."""
    if not (known := [each for each in values if each]):
        return None
    kinds = {each.kind for each in known}
    kind = kinds.pop() if len(kinds) == 1 else "truth" if "truth" in kinds else max(kinds)
    rows = [each.parts for each in known if each.parts is not None]
    if len(rows) == len(known) and len(set(map(len, rows))) == 1:
        return _tuple(*map(_join, *rows))
    return _Value(kind, _join(*(each.item for each in known), *itertools.chain(*rows)))


def _holds(value: _Value | None, *kinds: str) -> bool:
    inner = [value.item, *(value.parts or ())] if value else []
    return any(each and (each.kind in kinds or _holds(each, *kinds)) for each in inner)


_SEQUENCES: dict[type, str] = {each: each.__name__ for each in (str, list, tuple, set, bytes)}
_SEQUENCES |= {frozenset: "set", bytearray: "bytes"}
_SCALARS = {int: "Int", bool: "bool", type(None): "None"}


class _Tables:
    """Constants as C++: the code, its type, and ours."""

    def __init__(self) -> None:
        self.pool = bytearray()
        self.left_out: list[object] = []
        self.has_sympy = False  # whether any number may be one of sympy's

    def plain(self, value: Any) -> Any:
        if type(value).__module__.startswith("sympy"):
            sympy, self.has_sympy = sys.modules["sympy"], True
            if value is sympy.true or value is sympy.false:
                return bool(value)
            if isinstance(value, sympy.Integer | sympy.Tuple):
                return int(value) if value.is_Integer else tuple(value)
        return value

    def is_data(self, value: object) -> bool:
        return not callable(value) and type(self.plain(value)) in (
            *_SCALARS, *_SEQUENCES, range, dict
        )  # fmt: skip

    def write(self, constant: Any) -> tuple[str, str, _Value]:
        constant = self.plain(constant)
        if type(constant) is int:
            size, sign = abs(constant), str(constant < 0).lower()
            if size >= 2**128:
                self.left_out.append(hex(constant))
                return "too_large()", "Int", _NUMBER
            long = f"long_literal({size >> 64}UL, {size % 2**64}UL, {sign})"
            return f"Int({constant}L)" if size < 2**63 else long, "Int", _NUMBER
        if type(constant) in _SCALARS:
            code = "None()" if constant is None else str(constant).lower()
            return code, _SCALARS[type(constant)], _NUMBER
        if type(constant) is range:
            bounds = (self.write(n)[0] for n in (constant.start, constant.stop, constant.step))
            return f"Steps{{{', '.join(bounds)}}}", "Steps", _Value("range", _NUMBER)
        if type(constant) is dict:
            ordered = sorted(constant)
            keys, values = self.write(ordered), self.write([constant[key] for key in ordered])
            self.left_out.append(list(constant))
            cpp, shuffled = f"Dict<{keys[1]}, {values[1]}>", str(ordered != list(constant)).lower()
            pair = _tuple(_item(keys[2]), _item(values[2]))
            return f"{cpp}{{{keys[0]}, {values[0]}, {shuffled}}}", cpp, _Value("dict", pair)
        kind = _SEQUENCES[type(constant)]
        items = sorted(constant) if kind == "set" else constant
        if kind == "str" and len(items) == 1:
            return f"Char{{{ord(constant)}}}", "Char", _TEXT
        if len(items) <= 10 and (items or kind == "tuple"):
            parts = [self.write(item) for item in items]
            cpp = "".join(f"Pair<{part[1]}, " for part in parts) + "Nil" + ">" * len(parts)
            code = cpp + "".join(f"{{{part[0]}, " for part in parts) + "{}" + "}" * len(parts)
            if kind == "tuple":
                return code, cpp, _tuple(*(part[2] for part in parts))
            if len({part[1:] for part in parts}) == 1:
                return code, cpp, _TEXT if kind == "str" else _Value(kind, parts[0][2])
        cpp, value, [(first, count)] = self._rows(kind, [items])
        return f"{cpp}{{run.tables(), {{{first}, {count}}}}}", cpp, value

    def _rows(self, kind: str, rows: list[Any]) -> tuple[str, _Value, list[tuple[int, int]]]:
        item = _NUMBER if any(rows) else None
        types = set[type]() if kind in ("str", "bytes") else set(map(type, itertools.chain(*rows)))
        if not types <= {int, bool}:
            rows = [list(map(self.plain, row)) for row in rows]
            types = set(map(type, itertools.chain(*rows)))
        cpp = "bool" if types == {bool} else "Int" if types <= {int} else "Mixed"
        if kind == "str":
            cpp, cell, data = "Char", "u8", [row.encode() for row in rows]
        elif not types <= _SCALARS.keys():
            inner = list(itertools.chain(*rows))
            cpp, item, places = self._rows(_SEQUENCES[type(inner[0])], inner)
            cells = (struct.pack("II", *place) for place in places)
            cell, data = "TableCell", [b"".join(next(cells) for _ in row) for row in rows]
        else:
            cell, data = self._numbers(rows, cpp == "Mixed")
        places = []
        for row, row_data in zip(rows, data, strict=True):
            places.append((len(self.pool) // 8, len(row)))
            self.pool += row_data + bytes(-len(row_data) % 8)
        return f"Constants<{cpp}, {cell}>", _TEXT if kind == "str" else _Value(kind, item), places

    def _numbers(self, rows: list[Any], are_mixed: bool) -> tuple[str, list[bytes]]:
        for cell, pack in ("u8", bytes), ("i64", lambda row: array("q", row).tobytes()):
            try:
                _require(not are_mixed)
                return cell, list(map(pack, rows))
            except (ValueError, OverflowError):
                continue

        def long(n: int | None) -> bytes:
            size = abs(n or 0)
            self.left_out += [hex(n or 0)] if size >= 2**128 else []
            flags = ((n or 0) < 0) + 2 * (size >= 2**128) + 4 * (type(n) is bool) + 8 * (n is None)
            return struct.pack("QQQ", size % 2**64, (size >> 64) % 2**64, flags)

        return "LongCell", [b"".join(map(long, row)) for row in rows]


# Expressions of these alone were left to CPython, and counted as one constant.
_PURE = re.compile(
    r"(math|itertools)\..*|builtins\.(abs|all|any|bin|bool|bytes|chr|dict|divmod|enumerate|filter"
    r"|float|format|frozenset|hex|int|len|list|map|max|min|oct|ord|pow|range|reversed|round|set"
    r"|sorted|str|sum|tuple|zip)|sympy\.(binomial|divisors|factorial|factorint|fibonacci|isprime"
    r"|nextprime|prevprime|prime|primefactors|primepi|primerange|primorial)"
)
_PURE_METHODS = ("bit_count", "bit_length", "count", "index", "items", "join", "keys", "values")
_CONSUMERS = ("sum", "prod", "len", "any", "all", "max", "min", "list", "tuple", "set", "frozenset")
_GIVE_PLAIN_INTS = re.compile(r"sympy\.(isprime|factorint|primefactors|divisors|(next|prev)prime)")
_CHANGES = ("append", "add", "insert", "extend", "update", "remove", "discard", "clear", "reverse")


def _targets(node: ast.AST) -> list[str]:
    return [each.id for each in ast.walk(node) if isinstance(each, ast.Name)]


def _assigned(node: ast.AST) -> Iterator[str]:
    for child in ast.iter_child_nodes(node):
        if isinstance(node, ast.comprehension) and child is node.target:
            continue
        match child:
            case ast.Name(name, ast.Store()) | ast.FunctionDef(name):
                yield name
            case ast.alias(name, alias):
                yield alias or name.partition(".")[0]
        if not isinstance(child, ast.FunctionDef | ast.Lambda):
            yield from _assigned(child)


def _text(source: Source) -> str:
    node = copy.deepcopy(source.node)
    for inner in ast.walk(node):
        if isinstance(inner, ast.FunctionDef) and ast.get_docstring(inner) is not None:
            inner.body = inner.body[1:]
    body = node.body if isinstance(node.body, list) else [node.body]
    return "\n".join(map(ast.unparse, [node.args, *body]))


class _Walk:
    """An expression gives a _Value, a _Stream, a _Closure, or the object that it names."""

    def __init__(self) -> None:
        self.facts: list[str] = []
        self.slots: dict[object, _Value] = {}  # the type of each variable, for each kind of value
        self._tables = _Tables()
        self._sources: dict[FunctionType, Source] = {}
        self._constants: dict[int, tuple[object, str, _Value]] = {}
        self._folded: dict[ast.AST, tuple[Any, bool] | None] = {}
        self._helpers: set[tuple[object, FunctionType]] = set()  # each with its name
        self._has_alias = self._counts_truths = self._is_lazy = False
        self._walruses = self._steps = 0
        self._reads: list[ast.Name] = []

    def fingerprint(self) -> str:
        # The hash does not say which name stood for which helper,
        for side in zip(*self._helpers, strict=True):
            _require(len(set(side)) == len(side) and not self._has_alias)
        # and the compiled code took sympy's true for 1.
        _require(not (self._counts_truths and self._tables.has_sympy))
        texts = list(map(_text, self._sources.values()))
        digest = hashlib.sha256(repr([texts, self.facts, self._tables.left_out]).encode())
        digest.update(self._tables.pool)
        return digest.hexdigest()

    def _constant(self, constant: object) -> _Value:
        if id(constant) not in self._constants:
            code, _, value = self._tables.write(constant)
            value = value._replace(constant=self._tables.plain(constant))
            self._constants[id(constant)] = constant, code, value
        self.facts.append(self._constants[id(constant)][1])
        return self._constants[id(constant)][2]

    def _outside(self, thing: Any, name: object) -> Any:
        if self._tables.is_data(thing):
            return self._constant(thing)
        if own := users_function(thing):
            self._helpers.add((name, own))
        elif library_name(thing):
            self._has_alias |= name != thing.__name__
        return thing

    def _global(self, name: str, scope: _Scope) -> Any:
        is_shared = name not in scope.source.function.__code__.co_freevars
        thing = scope.source.look_up(name)
        is_its_own = is_shared or name == getattr(thing, "__name__", None)
        return self._outside(thing, name if is_its_own else (scope.source.function, name))

    def _fold(self, node: ast.expr, scope: _Scope) -> tuple[Any, bool] | None:
        """The value of a constant expression, and whether it is an iterator over that."""
        names: dict[str, object] = {}

        def named(node: ast.AST, bound: list[str]) -> object:
            match node:
                case ast.Name(name) if name not in bound and name not in scope.names:
                    return names.setdefault(name, scope.source.look_up(name))
                case ast.Attribute(base, name) if isinstance(
                    home := named(base, bound), ModuleType
                ):
                    return getattr(home, name)
            return NotImplemented

        def is_constant(node: ast.AST, bound: list[str]) -> bool:
            if isinstance(node, ast.Name | ast.Attribute):
                thing = named(node, bound)
                if self._tables.is_data(thing) or isinstance(thing, float):
                    return True
                if _PURE.fullmatch(library_name(thing) or ""):
                    return True
                if isinstance(node, ast.Name):
                    return node.id in bound
                return node.attr in _PURE_METHODS and is_constant(node.value, bound)
            for loop in getattr(node, "generators", ()):
                if not is_constant(loop.iter, bound):
                    return False
                bound = bound + _targets(loop.target)
            return not isinstance(node, ast.NamedExpr | ast.Lambda | ast.Yield) and all(
                is_constant(child, bound) for child in ast.iter_child_nodes(node)
            )

        if isinstance(node, ast.Name | ast.Attribute) or not is_constant(node, []):
            return None
        callee = library_name(named(node.func, [])) if isinstance(node, ast.Call) else None
        try:
            value = eval(compile(ast.Expression(node), "<constant>", "eval"), names)
            if callee in ("sympy.primerange", "itertools.permutations"):
                return list(itertools.islice(value, 10**7)), True
        except Exception:  # noqa: BLE001
            return None
        return (value, False) if self._tables.is_data(value) else None

    def _folding(self, node: ast.expr, scope: _Scope) -> tuple[Any, bool] | None:
        if node not in self._folded:
            self._folded[node] = self._fold(node, scope)
        return self._folded[node]

    def _used(self, thing: Any) -> Any:
        """For more than its truth."""
        if isinstance(thing, _Value):
            self._counts_truths |= thing.kind == "truth"
            _require(not _holds(thing, "set"))  # sets in tuples were ordered as lists are
        return thing

    def _value(self, node: ast.expr | None, scope: _Scope) -> Any:
        return self._used(self._expression(node, scope)) if node else self._constant(None)

    def _stream(self, thing: Any) -> _Stream:
        if isinstance(thing, _Stream):
            return thing
        return _Stream(lambda: _item(thing), is_decimal=thing.kind == "decimal")

    def _take(self, thing: Any) -> Any:
        return self._used(self._stream(thing).take())

    def _expression(self, node: ast.expr, scope: _Scope) -> Any:
        self._steps += 1
        _require(self._steps < 100_000)
        if folded := self._folding(node, scope):
            constant = self._constant(folded[0])
            return self._stream(constant) if folded[1] else constant
        thing = self._unfolded(node, scope)
        self._is_lazy |= isinstance(thing, _Stream)
        return thing

    def _unfolded(self, node: ast.expr, scope: _Scope) -> Any:
        match node:
            case ast.Name(name):
                self._reads.append(node)
                return scope.names[name] if name in scope.names else self._global(name, scope)
            case ast.Attribute(base, name):
                return self._outside(getattr(self._expression(base, scope), name), name)
            case ast.UnaryOp(operator, operand):
                (self._expression if isinstance(operator, ast.Not) else self._value)(operand, scope)
                return _NUMBER
            case ast.BinOp(left, _, right):
                return self._binary(self._value(left, scope), self._value(right, scope))
            case ast.Compare(left, operators, others):
                self._value(left, scope)
                for other in others:
                    self._take(whole := self._value(other, scope))
                    _require(getattr(whole, "kind", "") != "bytes")
                orders = ast.Lt | ast.LtE | ast.Gt | ast.GtE
                return _TRUTH if any(isinstance(x, orders) for x in operators) else _NUMBER
            case ast.BoolOp(_, operands):
                return _join(*(self._expression(each, scope) for each in operands))
            case ast.IfExp(test, body, otherwise):
                return _join(*[self._expression(x, scope) for x in (test, body, otherwise)][1:])
            case ast.NamedExpr(target, operand):
                self._walruses += 1
                self._assign(target, value := self._expression(operand, scope), scope)
                return value
            case ast.Call():
                return self._call(node, scope)
            case ast.Lambda():
                return self._closure(node, scope)
            case ast.Subscript(base, ast.Slice(start, stop, step)):
                whole = self._value(base, scope)
                bounds = [self._value(each, scope).constant for each in (start, stop, step)]
                if whole.parts is not None and ... not in bounds:
                    return _tuple(*whole.parts[slice(*bounds)])
                return _join(whole, _Value(_FAMILIES.get(whole.kind, whole.kind)))
            case ast.Subscript(base, index):
                whole, place = self._value(base, scope), self._value(index, scope).constant
                if whole.parts and isinstance(place, int):
                    return whole.parts[place]
                return whole.item.parts[1] if whole.kind == "dict" else _item(whole)
            case ast.Tuple(items) if not any(isinstance(each, ast.Starred) for each in items):
                return _tuple(*(self._value(each, scope) for each in items))
            case ast.Tuple(items) | ast.List(items) | ast.Set(items):
                values = (
                    self._take(self._value(x.value, scope))
                    if isinstance(x, ast.Starred)
                    else self._value(x, scope)
                    for x in items
                )
                return _Value(type(node).__name__.lower(), _join(*values))
            case ast.GeneratorExp():
                return self._generator(node, scope)
            case ast.ListComp() | ast.SetComp():
                kind = "list" if isinstance(node, ast.ListComp) else "set"
                return _Value(kind, _join(self._take(self._generator(node, scope))))
            case ast.JoinedStr(pieces):
                texts = [self._piece(each, scope) for each in pieces]
                return texts[0] if len(texts) == 1 else _TEXT
        raise ValueError

    def _piece(self, piece: Any, scope: _Scope) -> _Value:
        if isinstance(piece, ast.Constant):
            return self._constant(piece.value)
        spec: Any = self._folding(piece.format_spec, scope) if piece.format_spec else [""]
        return self._formatted(self._value(piece.value, scope), spec[0])

    def _formatted(self, value: _Value, spec: str) -> _Value:
        if value.kind in ("str", "decimal"):
            return value
        if width := spec.rstrip("dbox"):
            self._constant(int(width))
        return _DECIMAL if spec in ("", "d") else _TEXT

    def _binary(self, a: _Value, b: _Value) -> _Value:
        if a.parts is not None and b.parts is not None:
            return _tuple(*a.parts, *b.parts)
        whole = _join(*(x for x in (a, b) if _FAMILIES.get(x.kind, x.kind) != "number"))
        return _join(whole, _Value(_FAMILIES.get(whole.kind, whole.kind))) if whole else _NUMBER

    def _generator(self, node: Any, scope: _Scope) -> _Stream:
        first = self._stream(self._value(node.generators[0].iter, scope))
        names = [name for loop in node.generators for name in set(_targets(loop.target))]
        _require(len(set(names) - {"_"}) == len(names) - names.count("_"))  # each loop had its own
        inner = replace(scope, names=scope.names.new_child(dict.fromkeys(names)))
        match node.elt, node.generators:
            case ast.Call(ast.Name(f), [ast.Name(x)], []), [ast.comprehension(ast.Name(y), _, [])]:
                is_global = first.is_decimal and x == y and f not in inner.names
                if is_global and scope.source.look_up(f) is int:
                    return _Stream(lambda: _NUMBER)

        def take() -> Any:
            for k, loop in enumerate(node.generators):
                item = self._take(self._value(loop.iter, inner) if k else first)
                self._assign(loop.target, item, inner, inner.names.maps[0].__setitem__)
                for test in loop.ifs:
                    self._expression(test, inner)
            return self._expression(node.elt, inner)

        return _Stream(take, first.is_endless)

    def _is_static(self, node: ast.expr, scope: _Scope) -> bool:
        if isinstance(node, ast.Attribute) and not self._is_static(node.value, scope):
            return False
        is_named = isinstance(node, ast.Name | ast.Attribute)
        return is_named and not isinstance(self._expression(node, scope), _Value | _Stream)

    def _call(self, node: ast.Call, scope: _Scope, is_statement: bool = False) -> Any:
        method = node.func if isinstance(node.func, ast.Attribute) else None
        method = None if method and self._is_static(method.value, scope) else method
        callee = self._value(method.value if method else node.func, scope)
        name = (library_name(callee) or "").partition(".")[2]
        is_used_up = name in (*_CONSUMERS, "sorted") and len(node.args) == 1 and not node.keywords
        args: list[Any] = []
        for each in node.args:
            if isinstance(each, ast.Starred):
                spread = self._stream(thing := self._value(each.value, scope))
                args += getattr(thing, "parts", None) or [spread]
            elif isinstance(each, ast.ListComp) and is_used_up and not self._folding(each, scope):
                args.append(self._generator(each, scope))
            else:
                args.append(
                    (self._expression if name in ("int", "bool") else self._value)(each, scope)
                )
        keywords = {str(each.arg): self._value(each.value, scope) for each in node.keywords}
        if not method:
            return self.apply(callee, args, keywords, (*scope.path, node))
        if method.attr in (*_CHANGES, "pop", "sort"):
            # An iterator that was made before a change did not see it as CPython's does.
            _require(is_statement or not self._is_lazy)
            return self._change(method, callee, args, keywords, scope)
        return self._method(method.attr, callee, args)

    def _change(
        self, method: Any, whole: _Value, args: list[Any], keywords: dict[str, Any], scope: _Scope
    ) -> Any:
        name = method.attr
        _require(method.value.id in _assigned(scope.source.node))
        # extend took all items first, and sort's key saw the list that CPython hides from it.
        is_lazy = any(isinstance(x, _Stream | _Closure) for x in (*args, *keywords.values()))
        if name == "pop":
            self.facts += [] if args else ["Int(-1L)"]
            return _item(whole)
        if name == "sort":
            self._library("sorted", [whole], keywords, scope.path)
        elif name in ("append", "add", "insert", "extend", "update"):
            more = self._take(args[0]) if name in ("extend", "update") else args[-1]
            self._assign(method.value, _Value(whole.kind, more), scope)
        others = (x.id for x in self._reads[scope.first_read :] if x is not method.value)
        _require(not is_lazy or method.value.id not in others)
        return self._constant(None)

    def _method(self, name: str, whole: _Value, args: list[Any]) -> Any:
        _require(whole.kind != "bytes")  # CPython refuses to look for 256 there
        if name == "format":
            pieces, unused = [], iter(args)
            for literal, field, spec, _ in string.Formatter().parse(whole.constant):
                pieces += [self._constant(literal)] if literal else []
                if field is not None:
                    value = args[int(field)] if field else next(unused)
                    pieces.append(self._formatted(value, spec or ""))
            return pieces[0] if len(pieces) == 1 else _TEXT
        for each in args:
            self._take(each)
        if name == "get":
            return _join(whole.item.parts[1], args[1] if args[1:] else self._constant(None))
        if name in ("keys", "values", "items"):
            return _Value(
                "view", whole.item if name == "items" else whole.item.parts[name != "keys"]
            )
        if name in ("join", "replace", "zfill", "strip", "lstrip", "rstrip", "split"):
            return _Value("list", _TEXT) if name == "split" else _TEXT
        gives_its_like = name in ("copy", "union", "intersection") or name.endswith("difference")
        return _join(whole) if gives_its_like else _NUMBER

    def _closure(self, node: ast.FunctionDef | ast.Lambda, scope: _Scope) -> _Closure:
        given = node.args
        pairs: list[tuple[ast.arg, ast.expr | None]] = [
            *zip(reversed(given.posonlyargs + given.args), reversed(given.defaults), strict=False),
            *zip(given.kwonlyargs, given.kw_defaults, strict=True),
        ]
        return _Closure(node, scope, {x.arg: self._value(y, scope) for x, y in pairs if y})

    def apply(
        self, function: Any, args: list[Any], keywords: dict[str, Any], path: tuple[ast.AST, ...]
    ) -> Any:
        if isinstance(function, _Closure):
            return self._inline(function, args, keywords, path)
        own: Any = users_function(function)
        if not own:
            name = str(library_name(function))
            self.facts.append(name)
            self._tables.has_sympy |= "sympy" in name and not _GIVE_PLAIN_INTS.fullmatch(name)
            return self._library(name.split(".")[1], args, keywords, path)
        if own not in self._sources:
            lent = own.__qualname__.partition(".")[0].lstrip("_")
            if is_lent(own):
                self._sources[own] = read(_is_cube() if lent == "is_cube" else globals()[lent])
            else:
                self._sources[own] = read(own)
        source, code = self._sources[own], own.__code__
        names = reversed(code.co_varnames[: code.co_argcount])
        given = dict(zip(names, reversed(own.__defaults__ or ()), strict=False))
        given |= own.__kwdefaults__ or {}
        defaults = {name: self._outside(thing, (own, name)) for name, thing in given.items()}
        closure = _Closure(source.node, _Scope(source, (), ChainMap()), defaults)
        result = self._inline(closure, args, keywords, path)
        # A cache hands the same list to every caller, and takes (n, True) for (n, 1).
        is_shared = result.kind in ("list", "set") or _holds(result, "list")
        _require(own is function or (not is_shared and len(args) + len(keywords) < 2))
        return result

    def _inline(
        self, function: _Closure, args: list[Any], keywords: dict[str, Any], path: Any
    ) -> Any:
        node = function.node
        _require(node not in path)
        names = [each.arg for each in node.args.posonlyargs + node.args.args]
        given = function.defaults | dict(zip(names, args, strict=False)) | keywords
        if node.args.vararg:
            given[node.args.vararg.arg] = _tuple(*args[len(names) :])
        assigned = dict.fromkeys(_assigned(node), _NUMBER)
        own = function.scope.names.new_child(assigned | given)
        scope = _Scope(replace(function.scope.source, node=node), (*path, node), own)
        for name in given.keys() & assigned:
            self._assign(ast.Name(name), given[name], scope)
        was_lazy = self._is_lazy
        if self._block(
            node.body if isinstance(node.body, list) else [ast.Return(node.body)], scope
        ):
            scope.result = _join(scope.result, self._constant(None))
        self._is_lazy = was_lazy
        return scope.result or _NUMBER

    def _library(self, name: str, args: list[Any], keywords: dict[str, Any], path: Any) -> Any:
        def given(place: int, keyword: str = "", otherwise: int | None = None) -> Any:
            thing = args[place] if place < len(args) else keywords.get(keyword)
            if thing is None and otherwise is not None:
                self._constant(otherwise)
            return None if getattr(thing, "constant", ...) is None else thing

        def call(function: Any, *items: _Value) -> Any:
            return self.apply(function, list(items), {}, path) if function else items[0]

        first, key = given(0), given(9, "key")
        streams = [self._stream(x) for x in args if isinstance(x, _Value | _Stream)]
        is_endless = all(each.is_endless for each in streams)
        match name:
            case "gcd" | "igcd" | "lcm" | "ilcm":
                self._constant(int(name.endswith("lcm")))
                for each in streams:
                    self._take(each)
            case "sum" | "prod":
                start = given(1, "start", int(name == "prod"))
                _require(not start or type(start.constant) is int)  # a bool was made an int
                self._take(first)
            case "any" | "all" | "len":
                streams[0].take()
            case "max" | "min" | "next" | "sorted":
                walruses = self._walruses
                is_one = len(args) == 1 or name == "next"
                items = [self._take(first)] if is_one else args
                _require(not key or walruses == self._walruses)  # sorted's keys came too early
                for item in items:
                    self._used(call(key, item))
                item = _join(*items, given(1 if name == "next" else 9, "default"))
                return _Value("list", item) if name == "sorted" else item
            case "list" | "tuple" | "set" | "frozenset":
                return _Value(name.removeprefix("frozen"), first and _join(self._take(first)))
            case "reduce":
                item = self._take(args[1])
                return _join(call(first, _join(given(2) or item), item), given(2) or item)
            case "pow" if given(2, "mod") and isinstance(exp := given(1, "exp").constant, int):
                self.facts += [self._tables.write(-exp)[0]] if exp < 0 else []
            case "int" if first.kind in ("str", "decimal"):
                given(1, "base", 10)
            case "str" | "format":
                return self._formatted(first, args[1].constant if args[1:] else "")
            case "bin" | "oct" | "hex" | "chr":
                return _TEXT
            case "add" | "sub" | "mul" | "and_" | "or_" | "xor":
                return self._binary(*args)
            case "divmod" | "integer_nthroot":
                return _tuple(_NUMBER, _NUMBER)
            case "factorint" if not getattr(given(9, "multiple"), "constant", False):
                return _Value("dict", _tuple(_NUMBER, _NUMBER))
            case "factorint" | "primefactors" | "divisors" | "proper_divisors" | "digits":
                given(1, "b", 10 if name == "digits" else None)
                return _Value("list", _NUMBER)
            case "range":
                self.facts += [["Int(1L)", "Int(0L)", "Int(1L)"], ["Int(1L)"] * 2, []][
                    len(args) - 1
                ]
                return _Value("range", _NUMBER)
            case "count":
                given(0, "start", 0)
                given(1, "step", 1)
                return _Stream(lambda: _NUMBER, is_endless=True)
            case "repeat":
                times = given(1, "times")
                self._library("range" if times else "count", [times] if times else [], {}, path)
                return _Stream(lambda: args[0], is_endless=not times)
            case "iter" | "reversed" | "islice":
                self.facts += ["Int(0L)"] if name == "islice" and len(args) == 2 else []
                return streams[0] if name == "iter" else _Stream(streams[0].take)
            case "zip":
                return _Stream(lambda: _tuple(*map(self._take, streams)), is_endless)
            case "map" if first is int and len(streams) == 1 and streams[0].is_decimal:
                return _Stream(lambda: _NUMBER)
            case "map":
                return _Stream(lambda: call(first, *map(self._take, streams)), is_endless)
            case "enumerate":

                def numbered() -> _Value:
                    given(1, "start", 0)
                    return _tuple(_NUMBER, self._take(first))

                return _Stream(numbered, streams[0].is_endless)
            case "filter" | "takewhile" | "accumulate":
                is_sum = name == "accumulate"
                source = streams[0 if is_sum else -1]

                def passed() -> Any:
                    item = self._take(source)
                    call(*((given(1, "func"), item, item) if is_sum else (first, item)))
                    return item

                return _Stream(passed, source.is_endless and name != "takewhile")
            case "product" | "combinations" | "combinations_with_replacement":
                pools = list(map(self._take, args if name == "product" else args[:1]))
                length = given(9, "repeat") if name == "product" else given(1, "r")
                return _Stream(lambda: _tuple(*pools * (length.constant if length else 1)))
        return _NUMBER

    def _assign(self, target: ast.expr, thing: Any, scope: _Scope, bind: Any = None) -> None:
        """`bind` takes the names of a comprehension, which had no variables."""
        match target:
            case ast.Name(name) if bind:
                bind(name, thing)
            case ast.Name(name):
                if isinstance(thing, _Value):
                    slot = scope.path, name, _FAMILIES.get(thing.kind, thing.kind)
                    thing = self.slots[slot] = _join(self.slots.get(slot), thing)
                next(each for each in scope.names.maps if name in each)[name] = thing
            case ast.Tuple(targets) | ast.List(targets):
                stars = [k for k, each in enumerate(targets) if isinstance(each, ast.Starred)]
                parts = None if stars else getattr(thing, "parts", None)
                if parts is None:
                    parts, item, star = [], self._take(thing), [*stars, len(targets)][0]
                    for k in range(len(targets)):
                        back = k - len(targets)
                        for bound in (k, back + 1 or None, None) if k == star else ():
                            self._constant(bound)
                        self.facts += [] if k == star else [f"Int({k if k < star else back}L)"]
                        parts.append(_Value("list", item) if k == star else item)
                for each, part in zip(targets, parts, strict=True):
                    inner = each.value if isinstance(each, ast.Starred) else each
                    self._assign(inner, part, scope, bind)
            case ast.Subscript(ast.Name(name) as base, index):
                _require(name in _assigned(scope.source.node))
                self._value(base, scope)
                self._value(index, scope)
                self._assign(base, _Value("list", self._used(thing)), scope)
            case _:
                raise ValueError

    def _block(self, body: list[ast.stmt], scope: _Scope) -> bool:
        """Whether its end can be reached. What follows a return was not read."""
        return all(self._statement(each, scope) for each in body)

    def _statement(self, node: ast.stmt, scope: _Scope) -> bool:
        self._is_lazy, scope.first_read = False, len(self._reads)
        match node:
            case ast.Pass() | ast.Expr(ast.Constant()) | ast.AnnAssign(value=None):
                pass
            case ast.Expr(ast.Call() as call) if not self._folding(call, scope):
                self._call(call, scope, is_statement=True)
            case ast.Expr(value) | ast.Assert(value):
                self._expression(value, scope)
            case ast.Assign(value=value) | ast.AnnAssign(value=ast.expr() as value):
                thing = self._expression(value, scope)
                for target in node.targets if isinstance(node, ast.Assign) else [node.target]:
                    self._assign(target, thing, scope)
            case ast.AugAssign(ast.Subscript(base, index), _, value):
                _require(_targets(base)[0] in _assigned(scope.source.node))
                for each in base, index, value:
                    self._value(each, scope)
            case ast.AugAssign(target, operator, value):
                old, more = self._value(target, scope), self._value(value, scope)
                if old.kind == "list" and isinstance(operator, ast.Add):
                    self._change(ast.Attribute(target, "extend"), old, [more], {}, scope)
                else:
                    self._assign(target, self._binary(old, more), scope)
            case ast.If(ast.Name(name), body, otherwise) if name not in scope.names:
                return self._block(body if self._global(name, scope).constant else otherwise, scope)
            case ast.If(test, body, otherwise):
                self._expression(test, scope)
                before = dict(scope.names.maps[0])
                goes_on = self._block(body, scope)
                if not goes_on:
                    scope.names.maps[0].update(before)
                return self._block(otherwise, scope) or goes_on
            case ast.While() | ast.For():
                if isinstance(node, ast.For):
                    stream = self._stream(self._value(node.iter, scope))
                    self._assign(node.target, self._take(stream), scope)
                    is_endless = stream.is_endless
                elif not (
                    is_endless := bool(getattr(node.test, "value", 0))
                    and isinstance(node.test, ast.Constant)
                ):
                    self._expression(node.test, scope)
                outer, scope.is_broken = scope.is_broken, False
                self._block(node.body, scope)
                is_broken, scope.is_broken = scope.is_broken, outer
                return (not is_endless and self._block(node.orelse, scope)) or is_broken
            case ast.Break() | ast.Continue() | ast.Raise():
                scope.is_broken |= isinstance(node, ast.Break)
                return False
            case ast.Return(value):
                result = self._expression(value, scope) if value else self._constant(None)
                scope.result = _join(scope.result, result)
                return False
            case ast.FunctionDef(name):
                scope.names[name] = self._closure(node, scope)
            case ast.ImportFrom(str(module), aliases):
                for alias in aliases:
                    member = getattr(importlib.import_module(module), alias.name)
                    scope.names[alias.asname or alias.name] = self._outside(member, alias.name)
            case ast.Import(aliases):
                for alias in aliases:
                    top = __import__(alias.name)
                    home = sys.modules[alias.name] if alias.asname else top
                    scope.names[alias.asname or top.__name__] = home
            case _:
                raise ValueError
        return True
