"""Removes the steps that have no effect, cannot raise, and whose results nobody reads."""

from dataclasses import replace

from ..ir.nodes import Do, Function, Statement, Value, read_by, rewritten, statements_in


def run(function: Function) -> Function:
    read: set[Value] = set()
    unused: set[Statement] = set()
    for statement in reversed(list(statements_in(function.body))):
        if isinstance(statement, Do) and statement.result not in read:
            operation = statement.operation
            if operation.is_pure and not operation.may_raise(function.types_of(statement.operands)):
                unused.add(statement)
                continue
        read.update(read_by(statement))

    def rule(statement: Statement) -> list[Statement]:
        return [] if statement in unused else [statement]

    return replace(function, body=rewritten(function.body, rule))
