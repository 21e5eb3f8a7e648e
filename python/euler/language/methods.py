"""The methods of numbers, strings, lists, sets and dicts."""

from __future__ import annotations

import ast
import string
from collections.abc import Callable
from dataclasses import replace
from typing import TYPE_CHECKING, Any

from ..front.refusal import Refusal
from . import operators, strings
from .code import Merge, Value
from .library.reductions import sorted_
from .library.registry import Rule
from .static_types import (
    BOOL,
    INT,
    TEXT,
    UNKNOWN,
    Dict,
    Sequence,
    Type,
    container,
    item_of,
    join,
    kind_of,
    require_comparable,
)
from .streams import IN_ORDER, collect, stream_of

if TYPE_CHECKING:
    from .translator import Translator
    from .variables import Thing

_METHODS: dict[str, dict[str, Callable[..., Any]]] = {}


def method(kinds: str, name: str) -> Callable[[Rule], Rule]:
    def register(function: Rule) -> Rule:
        for kind in kinds.split():
            _METHODS.setdefault(kind, {})[name] = function
        return function

    return register


def find(receiver: Value, name: str) -> Callable[..., Any]:
    kind = kind_of(receiver.type)
    known = _METHODS.get(kind, {})
    if name not in known:
        others = f"; it has {', '.join(sorted(known))}" if known else ""
        raise Refusal(f"a {kind} has no method {name!r} here{others}")
    return known[name]


@method("number", "bit_length")
def _bit_length(t: Translator, n: Value, /) -> Value:
    return t.code.let(INT, f"bit_length({n.number()})")


@method("number", "bit_count")
def _bit_count(t: Translator, n: Value, /) -> Value:
    return t.code.let(INT, f"count_ones({n.number()})")


# Strings


def _of_a_word(name: str, function: str, result: Type) -> None:
    @method("str", name)
    def call(t: Translator, text: Value, word: Thing, /) -> Value:
        return t.code.let(result, f"{function}({text.code}, {strings.text(t, word)})")


_of_a_word("count", "count_word", INT)
_of_a_word("find", "find_word", INT)
_of_a_word("rfind", "find_last_word", INT)
_of_a_word("index", "index_of_word", INT)
_of_a_word("startswith", "starts_with", BOOL)
_of_a_word("endswith", "ends_with", BOOL)
_of_a_word("strip", "stripped<true, true>", TEXT)
_of_a_word("lstrip", "stripped<true, false>", TEXT)
_of_a_word("rstrip", "stripped<false, true>", TEXT)
_of_a_word("split", "split", Sequence("list", TEXT))


@method("str", "replace")
def _replace(t: Translator, text: Value, old: Thing, new: Thing, /) -> Value:
    return t.code.let(
        TEXT, f"replaced({text.code}, {strings.text(t, old)}, {strings.text(t, new)})"
    )


@method("str", "zfill")
def _zfill(t: Translator, text: Value, width: Thing, /) -> Value:
    return t.code.let(TEXT, f"zero_filled({text.code}, {t.as_value(width).number()})")


@method("str", "join")
def _join(t: Translator, separator: Value, pieces: Thing, /) -> Value:
    result = t.code.declare(TEXT)
    is_first = t.code.declare(BOOL, "true").code

    def add(piece: Value) -> None:
        if separator.constant != "":
            t.code.emit(f"if (!{is_first}) extend({result.code}, {separator.code});")
        t.code.emit(f"{is_first} = false; extend({result.code}, {strings.text(t, piece)});")

    stream_of(t, pieces).run(add, IN_ORDER)
    return result


@method("str", "format")
def _format(t: Translator, template: Value, /, *arguments: Thing) -> Value:
    pieces, unused = [], iter(arguments)
    refusal = Refusal("format takes a constant such as '{:b}', and a number for each {}")
    if not isinstance(template.constant, str):
        raise refusal
    try:
        for literal, field, spec, conversion in string.Formatter().parse(template.constant):
            pieces += [t.constant(literal)] if literal else []
            if field is not None:
                argument = arguments[int(field)] if field else next(unused)
                pieces.append(strings.formatted(t, t.as_value(argument), conversion or spec))
    except (ValueError, IndexError, StopIteration):
        raise refusal from None
    return strings.joined(t, pieces)


# Lists and tuples


def _sought(t: Translator, whole: Value, item: Thing) -> str:
    items, type_ = t.code.sequence(whole)
    require_comparable(type_.item, t.as_value(item).type)
    return f"{items.code}, {t.as_value(item).code}"


@method("list tuple bytes", "count")
def _count(t: Translator, whole: Value, item: Thing, /) -> Value:
    return t.code.let(INT, f"count_item({_sought(t, whole, item)})")


@method("list tuple bytes", "index")
def _index(t: Translator, whole: Value, item: Thing, /) -> Value:
    return t.code.let(INT, f"Int(index_of({_sought(t, whole, item)}))")


@method("list set", "copy")
def _copy(t: Translator, whole: Value, /) -> Value:
    return collect(t, stream_of(t, whole), kind_of(whole.type))


def _changing(t: Translator, whole: Value, item: Type = UNKNOWN) -> Value:
    """The list or set, in a form that can change and can take such an item."""
    kind = kind_of(whole.type)
    if kind not in ("list", "set"):
        hint = "use a list" if kind == "dict" else "write list(...) around it"
        raise Refusal(f"a {kind} cannot be changed here; {hint}")
    type_ = container(kind, join(item_of(whole.type), container(kind, item).item))
    if whole.home:
        variable, slot = whole.home
        variable.widen(slot, type_)
        t.changed.append(variable)
        changing = replace(whole, type=type_)
    elif whole.fresh:
        changing = t.code.declare(type_)
        t.code.store(changing.code, whole)
    else:
        raise Refusal(
            f"only a {kind} that the function has made, and holds in a variable, can be changed: "
            f"candidates run side by side. Change a copy, as in items = {kind}(items)"
        )
    t.code.emit(f"expect(!{changing.code}.shared);")
    return changing


def _do(t: Translator, statement: str) -> Value:
    t.code.emit(statement)
    return t.constant(None)


def set_item(t: Translator, whole: Value, index: Value, item: Value) -> None:
    if kind_of(whole.type) == "set":
        raise Refusal("a set has no indices")
    items = _changing(t, whole, item.type).code
    t.code.store(f"{items}[place_of({items}, {index.number()})]", item)


@method("list", "append")
@method("set", "add")
def _append(t: Translator, whole: Value, item: Thing, /) -> Value:
    item = t.as_value(item)
    t.code.share(item)
    return _do(t, f"{_changing(t, whole, item.type).code}.push({item.code});")


@method("list", "insert")
def _insert(t: Translator, whole: Value, index: Thing, item: Thing, /) -> Value:
    item = t.as_value(item)
    t.code.share(item)
    items = _changing(t, whole, item.type).code
    place = f"bound_of({t.as_value(index).number()}, {items}.size())"
    return _do(t, f"expect_order({items}); {items}.insert({place}, {item.code});")


@method("list", "extend")
def _extend(t: Translator, whole: Value, more: Thing, /) -> Value:
    more = collect(t, stream_of(t, more), "list")
    return _do(t, f"extend({_changing(t, whole, item_of(more.type)).code}, {more.code});")


@method("list", "pop")
def _pop(t: Translator, whole: Value, index: Thing | None = None, /) -> Value:
    items = _changing(t, whole)
    place = (t.constant(-1) if index is None else t.as_value(index)).number()
    taken = f"{items.code}.take(place_of({items.code}, {place}))"
    return t.code.let(item_of(items.type), taken, fresh=False)


@method("list", "remove")
def _remove(t: Translator, whole: Value, item: Thing, /) -> Value:
    items = _changing(t, whole)
    return _do(t, f"{items.code}.take(index_of({_sought(t, items, item)}));")


@method("list set", "clear")
def _clear(t: Translator, whole: Value, /) -> Value:
    return _do(t, f"{_changing(t, whole).code}.clear();")


@method("list", "reverse")
def _reverse(t: Translator, whole: Value, /) -> Value:
    return _do(t, f"reverse({_changing(t, whole).code});")


@method("list", "sort")
def _sort(
    t: Translator, whole: Value, /, *, key: Thing | None = None, reverse: Thing | None = None
) -> Value:
    items = _changing(t, whole)
    t.code.store(items.code, sorted_(t, items, key=key, reverse=reverse))
    return t.constant(None)


def update_in_place(t: Translator, operator: ast.operator, whole: Value, other: Thing) -> None:
    """As in items += more, which changes the list under all its names."""
    if isinstance(operator, ast.Add) and kind_of(whole.type) == "list":
        _extend(t, whole, other)
    else:
        result = operators.binary(t, operator, whole, t.as_value(other))
        t.code.store(_changing(t, whole, item_of(result.type)).code, result)


# Sets


def _as_set(t: Translator, items: Thing) -> Value:
    if isinstance(items, Value) and kind_of(items.type) == "set":
        return items
    return collect(t, stream_of(t, items), "set")


def _set_operation(name: str, operator: ast.operator | ast.cmpop) -> None:
    @method("set", name)
    def call(t: Translator, whole: Value, other: Thing, /) -> Value:
        if isinstance(operator, ast.cmpop):
            return t.code.let(BOOL, operators.compare(t, operator, whole, _as_set(t, other)))
        return operators.binary(t, operator, whole, _as_set(t, other))


_set_operation("union", ast.BitOr())
_set_operation("intersection", ast.BitAnd())
_set_operation("difference", ast.Sub())
_set_operation("symmetric_difference", ast.BitXor())
_set_operation("issubset", ast.LtE())
_set_operation("issuperset", ast.GtE())


@method("set", "isdisjoint")
def _isdisjoint(t: Translator, whole: Value, other: Thing, /) -> Value:
    shared = operators.binary(t, ast.BitAnd(), whole, _as_set(t, other))
    return t.code.let(BOOL, f"!{t.truth(shared)}")


@method("set", "update")
def _update(t: Translator, whole: Value, other: Thing, /) -> Value:
    update_in_place(t, ast.BitOr(), whole, _as_set(t, other))
    return t.constant(None)


@method("set", "discard")
def _discard(t: Translator, whole: Value, item: Thing, /) -> Value:
    _sought(t, whole, item)
    return _do(t, f"{_changing(t, whole).code}.discard({t.as_value(item).code});")


@method("set", "remove")
def _remove_member(t: Translator, whole: Value, item: Thing, /) -> Value:
    t.code.emit(f"expect(has_member({_sought(t, whole, item)}));")
    return _discard(t, whole, item)


# Dicts


def _view(name: str) -> None:
    @method("dict", name)
    def call(t: Translator, whole: Value, /) -> Value:
        assert isinstance(whole.type, Dict)
        return Value(whole.code, replace(whole.type, view=name))


_view("keys")
_view("values")
_view("items")


@method("dict", "get")
def _get(t: Translator, whole: Value, key: Thing, default: Thing | None = None, /) -> Value:
    assert isinstance(whole.type, Dict)
    key, result = t.as_value(key), Merge(t.code)
    with t.code.block(f"if ({operators.contains(t, whole, key)})"):
        result.set(t.code.let(whole.type.values.item, f"look_up({whole.code}, {key.code})", False))
    with t.code.block("else"):
        result.set(t.constant(None) if default is None else t.as_value(default))
    return result.value()
