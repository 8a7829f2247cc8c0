"""Every iteration ends: with its result, or with this error."""

from collections.abc import Iterator

# A series that shrinks by 0.9999 a step, the largest damping allowed, needs 250,000.
MAX_STEPS = 300_000


def not_converged(what: str) -> RuntimeError:
    return RuntimeError(
        f"{what} did not converge. That happens where katz_beta or damping is very close to its "
        "limit, or where the weights span very many orders of magnitude."
    )


def bounded_steps(what: str, limit: int = MAX_STEPS) -> Iterator[int]:
    """Step numbers for a loop that returns once it has converged."""
    yield from range(min(limit, MAX_STEPS))
    raise not_converged(what)
