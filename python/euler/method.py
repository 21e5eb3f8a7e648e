"""Says in plain words what the tuned method does with a function."""

from .ir.nodes import Do, Function, Loop
from .passes.analysis.costs import Costs, outside_loops
from .passes.stages.primes import SHOWN_OR
from .translation import Translation


def costliest_place(function: Function) -> str:
    """By estimate. In a loop, it is the step that holds half of a turn, if one does."""
    costs = Costs(function)

    def cost(statement: Do | Loop) -> int:
        is_sieved = isinstance(statement, Do) and str(statement.operation.cpp).startswith(SHOWN_OR)
        return costs.of(statement) // (4 if is_sieved else 1)

    worst = max(outside_loops(function.body), key=cost, default=None)
    while isinstance(worst, Loop):
        inner = max(outside_loops(worst.body), key=cost, default=None)
        if inner is None or 2 * cost(inner) < costs.of_turn(worst):
            break
        worst = inner
    if worst is None:
        return ""
    is_one_line = worst.site.place.startswith("<string") and worst.site.place.endswith("line 1")
    return f"`{worst.site.text()}`" + ("" if is_one_line else f" ({worst.site.place})")


def method_text(translation: Translation) -> str:
    """Before a run. Its report says which of the stages turned out to repay."""
    stages = translation.stages
    lines = list(translation.applied)
    if stages.primes:
        forms = " or ".join(map(str, stages.primes))
        lines.append(f"a sieve drops each candidate at which a small prime divides {forms}")
    if stages.factored:
        lines.append(f"a sieve factors {' and '.join(map(str, stages.factored))}, if that repays")
    if stages.screen and stages.screen.most_passing:
        lines.append(stages.screen.says)
    if stages.screen and stages.screen.asks_ahead:
        lines.append("numbers that no sieve holds are gathered, and factored together")
    listed = "".join(f"- {line}\n" for line in lines or ["nothing: it runs as written"])
    place = costliest_place(translation.function)
    return (
        f"Applied:\n{listed}"
        + f"By estimate, most of the time that is left goes to {place}\n" * bool(place)
    )
