"""A solve that Ctrl-C has ended."""

from typing import Generic, TypeVar

Found = TypeVar("Found")


class Interruption(KeyboardInterrupt, Generic[Found]):
    """Holds the `solution` so far."""

    def __init__(self, solution: Found) -> None:
        super().__init__(solution)
        self.solution = solution

    @classmethod
    def _unless_stopped(cls, solution: Found, stop: BaseException | None) -> Found:
        """Gives the solution, or raises what stopped its solve."""
        if stop is not None:
            raise cls(solution) if isinstance(stop, KeyboardInterrupt) else stop
        return solution
