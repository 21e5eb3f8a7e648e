"""Follows every path through some IR at once, knowing only which values are true or false."""

from collections.abc import Mapping

from ...ir.nodes import (
    FALSE,
    TRUE,
    UNSET,
    Block,
    Body,
    Constant,
    Do,
    Function,
    If,
    Jump,
    Label,
    Loop,
    Return,
    Value,
    makers_in,
)
from ...ir.operations import guards, walks
from ...ir.types import Scalar

_KEEPING_TRUTH = ("bool", "int", "answer", "cached", "cache_key")


def changes_something(step: Do) -> bool:
    return step.operation.adds is not None or step.what in (walks.TAKE, walks.HAS_MORE)


class Forecast:
    """FALSE stands for 0, False and None alike, and TRUE for any other number."""

    def __init__(self, function: Function, body: Body, assumed: Mapping[Value, bool]) -> None:
        self.may_raise = False
        self.has_effect = False
        self.returned: set[Value] = set()
        self.jumps: dict[Label, list[tuple[Value, ...]]] = {}  # out of the body
        self._function = function
        self._makers = makers_in(function.body)
        self._known: dict[Value, Value] = {}
        self._assumed = {value: TRUE if holds else FALSE for value, holds in assumed.items()}
        self._follow(body)

    def _stand_in(self, value: Value) -> Value:
        if isinstance(value, Constant):
            is_number = value is not UNSET and isinstance(value.type, Scalar)
            return (TRUE if value.value else FALSE) if is_number else value
        known = self._assumed.get(value) or self._known.get(value)
        return self._stand_in(known) if known else value

    def _follow(self, body: Body) -> None:
        tested: list[Value] = []  # known for the rest of this body
        for statement in body:
            if not self._goes_on(statement, tested):
                break
        for value in tested:
            del self._known[value]

    def _goes_on(self, statement: object, tested: list[Value]) -> bool:
        match statement:
            case Do():
                self._step(statement)
                return True
            case If():
                return self._branch(statement, tested)
            case Block(label=label, parameters=parameters):
                self._follow(statement.body)
                arrivals = self.jumps.pop(label, [])
                for parameter, *arguments in zip(parameters, *arrivals, strict=True):
                    if len(set(arguments)) == 1:
                        self._known[parameter] = arguments[0]
                return bool(arrivals)
            case Loop(label=label, walk=walk):
                self._follow(statement.body)
                self.jumps.pop(label, None)
                return not is_endless(statement, self._makers) and walk is not None
            case Jump(_, label, arguments):
                self.jumps.setdefault(label, []).append(tuple(map(self._stand_in, arguments)))
            case Return(_, value):
                self.returned.add(self._stand_in(value))
            case _:
                self.may_raise = True
        return False

    def _branch(self, branch: If, tested: list[Value]) -> bool:
        test = self._stand_in(branch.test)
        taken, passed = (TRUE, FALSE) if branch.is_taken_when else (FALSE, TRUE)
        if test is taken:
            self._follow(branch.body)
        elif test is not passed:
            self._known[test] = taken
            self._follow(branch.body)
            self._known[test] = passed
            tested.append(test)
        return test is not taken

    def _step(self, step: Do) -> None:
        self.may_raise |= step.what is not guards.ANSWER_OR_ZERO and self._function.may_raise(step)
        self.has_effect |= changes_something(step)
        name, operands = step.operation.name, list(map(self._stand_in, step.operands))
        if not all(isinstance(each, Scalar) for each in self._function.types_of(step.operands)):
            return
        if name in (*_KEEPING_TRUTH, "not") and operands[0] in (TRUE, FALSE):
            self._known[step.result] = TRUE if (operands[0] is TRUE) != (name == "not") else FALSE
        elif name in ("and", "mul") and FALSE in operands:
            self._known[step.result] = FALSE
        elif name in ("eq", "ne") and set(operands) == {TRUE, FALSE}:
            self._known[step.result] = TRUE if name == "ne" else FALSE


def is_endless(loop: Loop, makers: Mapping[Value, Do]) -> bool:
    """Whether only a jump can end it."""
    return loop.walk is None or makers[loop.walk].what is walks.COUNT


def is_zero_if(function: Function, assumed: Mapping[Value, bool]) -> bool:
    """Whether CPython is then sure to return 0, and not to raise on its way."""
    forecast = Forecast(function, function.body, assumed)
    return not forecast.may_raise and forecast.returned <= {FALSE}
