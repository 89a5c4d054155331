"""The base of the classes that hold an object of the compiled module."""

from typing import Generic, Self, TypeVar

Native = TypeVar("Native")


class Compiled(Generic[Native]):
    """Holds one compiled object."""

    _compiled: Native

    @classmethod
    def _wrap(cls, native: Native) -> Self:
        wrapper = cls.__new__(cls)
        wrapper._compiled = native
        return wrapper
