"""The tuned method's passes for factors and divisors, in the order in which they run."""

from ...ir.nodes import Pass

# The names of the operations that factor their first operand, where that is a number.
FACTORING = frozenset(
    {"factorint", "primefactors", "totient", "mobius", "primenu", "primeomega", "factored"}
    | {"divisors", "proper_divisors", "unsorted_divisors", "streamed_divisors"}
    | {"divisor_count", "proper_divisor_count", "divisor_sigma"}
)

PASSES: dict[str, Pass] = {}
