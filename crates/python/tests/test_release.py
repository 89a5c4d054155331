"""Every public name of release 0.1.0 is still there, and takes the calls that it took."""

import dataclasses
import importlib
import inspect
from collections.abc import Iterator
from pathlib import Path

RELEASE = Path(__file__).parents[3] / "tests/release/python.txt"
MODULES = ["bluff", "bluff.cards", "bluff.dice", "bluff.matrix", "bluff.study"]


def facts(name: str, thing: object) -> Iterator[str]:
    """What a caller may rely on, a line each."""
    yield name
    if dataclasses.is_dataclass(thing):
        yield from (f"{name}.{field.name}" for field in dataclasses.fields(thing))
    elif inspect.isclass(thing):
        for member in vars(thing):
            if member == "__init__" or not member.startswith("_"):
                yield from facts(f"{name}.{member}", getattr(thing, member))
    elif inspect.isroutine(thing):
        parameters = inspect.signature(thing).parameters.values()
        for place, parameter in enumerate(parameters):
            where = "*" if parameter.kind >= parameter.KEYWORD_ONLY else place
            yield f"{name}({where} {parameter.name})"
        required = [each.name for each in parameters if each.default is each.empty]
        yield f"{name} needs {', '.join(required) or 'nothing'}"


def interface() -> list[str]:
    modules = map(importlib.import_module, MODULES)
    return [
        fact
        for module in modules
        for name in module.__all__
        for fact in facts(f"{module.__name__}.{name}", getattr(module, name))
    ]


def test_nothing_that_was_released_is_gone() -> None:
    assert not set(RELEASE.read_text().splitlines()) - set(interface())
