"""The examples of the manual's page run, and print what it shows."""

import doctest
import re
import shlex
import subprocess
import sys
from pathlib import Path

PAGE = Path(__file__).parents[3] / "docs/python.md"


def blocks(language: str) -> list[str]:
    found = re.findall(rf"^```{language}\n(.*?)^```", PAGE.read_text("utf-8"), re.M | re.S)
    assert found
    return found


def test_the_python_examples() -> None:
    examples = doctest.DocTestParser().get_doctest("\n".join(blocks("pycon")), {}, PAGE.name, "", 0)
    failed, attempted = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS).run(examples)
    assert attempted and not failed


def test_the_studys_command() -> None:
    (block,) = blocks("console")
    command, *shown = block.splitlines()
    arguments = shlex.split(command.removeprefix("$ python"))
    printed = subprocess.check_output([sys.executable, *arguments], text=True, timeout=120)
    assert printed.splitlines() == shown
