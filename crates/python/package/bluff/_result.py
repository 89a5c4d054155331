"""Typed results, made from the commands' JSON by each field's annotation."""

import dataclasses
import json
import math
from collections.abc import Callable
from decimal import Decimal
from fractions import Fraction
from functools import cache
from types import NoneType, UnionType
from typing import (
    Any,
    Self,
    TypeAlias,
    Union,
    dataclass_transform,
    get_args,
    get_origin,
    get_type_hints,
)

import numpy as np
from numpy.typing import NDArray

Floats: TypeAlias = NDArray[np.float64]
Fractions: TypeAlias = NDArray[np.object_]
"""An array of `fractions.Fraction`."""

LINE_WIDTH = 88
ITEMS_SHOWN = 8
ENTRIES_SHOWN = 64
DIGITS_SHOWN = 60


@dataclass_transform(frozen_default=True, kw_only_default=True, eq_default=False)
class Result:
    """A frozen dataclass whose fields are a command's JSON. It pickles, and compares by value."""

    def __init_subclass__(cls) -> None:
        dataclasses.dataclass(cls, frozen=True, kw_only=True, eq=False, repr=False)

    @classmethod
    def _parse(cls, document: str, **ready: object) -> Self:
        return cls._build(json.loads(document), **ready)

    @classmethod
    def _build(cls, data: dict[str, Any], **ready: object) -> Self:
        """Converts `data`, apart from the fields that are `ready`."""
        kind: type = cls
        wanted = (item for item in _converters(kind).items() if item[0] not in ready)
        # A field whose name is a keyword ends in an underscore.
        fields = {name: convert(data.get(name.removesuffix("_"))) for name, convert in wanted}
        return cls(**fields, **ready)

    def __eq__(self, other: object) -> bool:
        if type(other) is not type(self):
            return NotImplemented
        return all(_equal(value, vars(other)[name]) for name, value in vars(self).items())

    def __repr__(self) -> str:
        fields = [
            f"{name}=" + _show(value).replace("\n", "\n" + _hang(name, value))
            for name, value in vars(self).items()
            if value is not None and not (isinstance(value, tuple) and not value)
        ]
        return _enclose(f"{type(self).__name__}(", fields, ")")


@cache
def _converters(cls: type) -> dict[str, Callable[[Any], Any]]:
    return {name: _converter(hint) for name, hint in get_type_hints(cls).items()}


def _converter(hint: Any) -> Callable[[Any], Any]:
    if get_origin(hint) in (Union, UnionType):
        (kind,) = (kind for kind in get_args(hint) if kind is not NoneType)
        convert = _converter(kind)
        return lambda value: None if value is None else convert(value)
    if get_origin(hint) is tuple:
        convert = _converter(get_args(hint)[0])
        return lambda items: tuple(map(convert, items or ()))
    if hint == Floats:
        return lambda rows: np.array(rows, dtype=np.float64)
    if hint == Fractions:
        return lambda rows: np.frompyfunc(_fraction, 1, 1)(np.array(rows, dtype=object))
    if hint is Fraction:
        return _fraction
    if isinstance(hint, type) and issubclass(hint, Result):
        return hint._build
    return lambda value: value


def _fraction(text: str) -> Fraction:
    # `int` refuses more than 4,300 digits of text, which exact values pass. `Decimal` does not.
    numerator, _, denominator = text.partition("/")
    return Fraction(int(Decimal(numerator)), int(Decimal(denominator or 1)))


def _equal(left: Any, right: Any) -> bool:
    if isinstance(left, np.ndarray) and isinstance(right, np.ndarray):
        return np.array_equal(left, right, equal_nan=left.dtype != object)
    return (left is None) == (right is None) and bool(left == right)


def _show(value: object) -> str:
    if isinstance(value, Fraction):
        digits = math.ceil(value.denominator.bit_length() * math.log10(2))
        digits += math.ceil(value.numerator.bit_length() * math.log10(2))
        return str(value) if digits <= DIGITS_SHOWN else f"<fraction of about {digits} digits>"
    if isinstance(value, np.ndarray):
        return np.array2string(
            value,
            max_line_width=LINE_WIDTH,
            precision=6,
            suppress_small=True,
            separator=", ",
            formatter={"object": _show},
            threshold=ENTRIES_SHOWN,
        )
    if isinstance(value, tuple):
        items = [_show(item) for item in value[:ITEMS_SHOWN]]
        more = [f"... {len(value) - ITEMS_SHOWN} more"] if len(value) > ITEMS_SHOWN else []
        if len(items) == 1 and "\n" not in items[0]:
            return f"({items[0]},)"
        return _enclose("(", items + more, ")")
    return repr(value)


def _hang(name: str, value: object) -> str:
    """The indent that keeps an array's rows under each other."""
    return " " * len(f"{name}=") if isinstance(value, np.ndarray) else ""


def _enclose(opening: str, items: list[str], closing: str) -> str:
    line = opening + ", ".join(items) + closing
    if len(line) <= LINE_WIDTH and "\n" not in line:
        return line
    body = "".join(f"\n{item}," for item in items).replace("\n", "\n    ")
    return f"{opening}{body}\n{closing}"
