"""Makes sure that no result depends on the order of a set or a dict.

The compiled code goes through those in ascending order. CPython has its own order for a set, and
sympy's factorint lists large primes as it finds them. A loop that only adds up, collects, or looks
for one fixed answer does the same in any order. Any other loop over a set is refused, and one over
a dict or a list leaves the candidate to CPython if the order is in doubt.
"""

from dataclasses import replace

from ..ir.nodes import (
    FALSE,
    TRUE,
    Body,
    Constant,
    Do,
    Function,
    GiveUp,
    If,
    Jump,
    Loop,
    Statement,
    Value,
    handovers_in,
    made_by,
    makers_in,
    readers_in,
    rewritten,
    statements_in,
)
from ..ir.operations import containers, guards, walks
from ..ir.operations.sequences import SET_ORDER
from ..ir.refusal import Refusal, blaming
from ..ir.types import (
    Dict,
    Scalar,
    Sequence,
    Type,
    Walk,
    all_within,
    form_of,
    has_lookalikes,
    kind_of,
)

# Updates of one family commute with each other.
_FAMILIES = {"add": "sum", "sub": "sum"} | {
    name: name for name in ("mul", "and", "or", "xor", "gcd", "lcm")
}


def _is_unordered(type_: Type) -> bool:
    return (
        kind_of(type_) == "set" or isinstance(type_, Dict) or form_of(type_) == "UnsortedDivisors"
    )


def guarding_order(function: Function, ignoring_order: set[Value]) -> Body:
    """`ignoring_order` has the parameters that the library vouches for, such as that of max."""
    makers = makers_in(function.body)
    lists_may_be_shuffled = any(
        _is_unordered(function.type_of(step.operands[-1]))
        for step in makers.values()
        if step.operation.name in walks.GOING_THROUGH
    )

    def source_in_doubt(walk: Value) -> Type | None:
        type_ = function.type_of(walk)
        assert isinstance(type_, Walk)
        is_stored = kind_of(type_.source) in ("list", "tuple") and form_of(type_.source) is None
        in_doubt = lists_may_be_shuffled and is_stored and isinstance(type_.source, Sequence)
        return type_.source if in_doubt or _is_unordered(type_.source) else None

    def expect_order(statement: Statement, walk: Value, source: Type) -> Do:
        if kind_of(source) == "set":
            with blaming(statement.site):
                raise Refusal(SET_ORDER)
        return Do(statement.site, Value(), walks.EXPECT_ORDER, (walk,))

    def rule(statement: Statement) -> list[Statement]:
        match statement:
            case Do(what=walks.TAKE, operands=(walk,)) if source := source_in_doubt(walk):
                return [expect_order(statement, walk, source), statement]
            case Loop(walk=Value() as walk) if source := source_in_doubt(walk):
                turn = _Turn(function, statement, makers[walk].operands[0])
                if turn.commutes(ignoring_order):
                    return turn.in_any_order()
                guard = expect_order(statement, walk, source)
                return [replace(statement, body=(guard, *statement.body))]
        return [statement]

    return rewritten(function.body, rule)


class _Turn:
    """The body of a loop whose items may come in another order than CPython's."""

    def __init__(self, function: Function, loop: Loop, source: Value) -> None:
        self._function, self._loop, self._source = function, loop, source
        self._statements = list(statements_in(loop.body))
        self._readers = readers_in(loop.body)
        self._made = {value for each in (loop, *self._statements) for value in made_by(each)}
        labels = {
            getattr(each, "label", None)
            for each in (loop, *self._statements)
            if not isinstance(each, Jump)
        }
        self._exits = [
            each for each in self._statements if isinstance(each, Jump) and each.label not in labels
        ]
        self._changes = [
            each
            for each in self._statements
            if isinstance(each, Do)
            and (each.operation.adds or each.what is walks.TAKE)
            and each.operands[0] not in self._made
        ]

    def _type(self, value: Value) -> Type:
        """The guards of inner loops have made a few values that have no type yet."""
        return (
            self._function.type_of(value)
            if isinstance(value, Constant) or value in self._function.types
            else Scalar.BOOL
        )

    def commutes(self, ignoring_order: set[Value]) -> bool:
        def is_vouched_for(parameter: Value) -> bool:
            type_ = self._type(parameter)
            has_sets = any(kind_of(each) == "set" for each in all_within(type_))
            return parameter in ignoring_order and not has_lookalikes(type_) and not has_sets

        return (
            all(
                is_vouched_for(each) or self._only_accumulates(each)
                for each in self._loop.parameters
            )
            and all(map(self._only_collects, self._changes))
            and len({(each.label, each.arguments) for each in self._exits}) <= 1
            and not any(self._changes or self._made & {*each.arguments} for each in self._exits)
        )

    def _only_collects(self, change: Do) -> bool:
        whole = change.operands[0]
        is_apart = whole is not self._source and all(
            isinstance(each, Do) and each.what is change.what and whole not in each.operands[1:]
            for each in self._readers[whole]
            if getattr(each, "what", None) is not containers.MARK_SHUFFLED
        )
        if change.what is containers.ADD_MEMBER:
            return is_apart and not has_lookalikes(self._type(whole))
        return is_apart and change.what in (
            containers.APPEND,
            containers.EXTEND,
            containers.MARK_SHUFFLED,
        )

    def _only_accumulates(self, parameter: Value) -> bool:
        """Whether it is only ever updated in one commuting way, or only set to one constant."""
        handovers = [each for each in handovers_in((self._loop,)) if each[2] is not self._loop]
        chain, unfollowed = {parameter}, [parameter]  # all that is computed from it
        ways: set[object] = set()
        while unfollowed:
            value = unfollowed.pop()
            following = [target for target, argument, _ in handovers if argument is value]
            for reader in self._readers.get(value, ()):
                if isinstance(reader, If) or reader in self._exits:
                    return False
                if isinstance(reader, Do) and reader.what is not guards.SEE:
                    name = reader.operation.name
                    if name not in _FAMILIES or (name == "sub" and reader.operands[0] is not value):
                        return False
                    ways.add(_FAMILIES[name])
                    following.append(reader.result)
            unfollowed += [each for each in following if each not in chain]
            chain.update(following)
        for target, argument, _ in handovers:
            if target in chain and argument not in chain:
                if not isinstance(argument, Constant):
                    return False
                ways.add(argument)
        steps = (each for each in self._statements if isinstance(each, Do) and each.result in chain)
        return (
            isinstance(self._type(parameter), Scalar)
            and len(ways) <= 1
            and chain & {*self._loop.parameters} == {parameter}
            and all(sum(operand in chain for operand in each.operands) == 1 for each in steps)
        )

    def in_any_order(self) -> list[Statement]:
        loop, site, walk = self._loop, self._loop.site, self._loop.walk
        assert walk
        lists = dict.fromkeys(
            each.operands[0] for each in self._changes if each.what is not containers.ADD_MEMBER
        )
        marks = [Do(site, Value(), containers.MARK_SHUFFLED, (each, walk)) for each in lists]
        if not (self._exits and self._may_raise()):
            return [*marks, loop]

        # CPython might meet an item that raises before the one that settles the matter. So where
        # the order is in doubt, the loop tries every item, untraced, and leaves only then.
        is_settled, in_doubt = Value(), Value()

        def rule(statement: Statement) -> list[Statement]:
            if isinstance(statement, Jump) and statement.label is loop.label:
                return [replace(statement, arguments=(*statement.arguments, is_settled))]
            if not (isinstance(statement, Jump) and statement in self._exits):
                return [statement]
            go_on = (
                Do(site, Value(), guards.MUTE, (is_settled,)),
                Jump(site, loop.label, (*loop.parameters, TRUE)),
            )
            return [If(site, in_doubt, True, go_on), statement]

        patient = replace(
            loop,
            parameters=(*loop.parameters, is_settled),
            starts=(*loop.starts, FALSE),
            body=rewritten(loop.body, rule),
        )
        leave = Do(site, Value(), guards.UNMUTE, ()), replace(self._exits[0])
        return [
            Do(site, in_doubt, walks.IS_SHUFFLED, (walk,)),
            patient,
            If(site, is_settled, True, leave),
        ]

    def _may_raise(self) -> bool:
        return any(
            isinstance(each, GiveUp)
            or (
                isinstance(each, Do)
                and each.operation.may_raise(list(map(self._type, each.operands)))
            )
            for each in self._statements
        )
