"""The examples in the README and the manual run, and print what the pages show.

A page's examples run in order, in a folder that has only `examples`, with nothing on stdin.

- `sh` blocks hold a command a line. `console` blocks hold `$ command` and its stdout, in which
  `...` stands for anything. A command must exit 0, unless it is shown to print `error:`.
- `$ cat FILE` creates the file that it shows, if no command has made it.
- A `bluff …` span in prose is run too, unless it only names a command or has a placeholder.
- `pycon` blocks are doctests.

These run otherwise than they are written:

- `cargo run --release -- X` runs as `bluff X`.
- `bluff dice solve` is cut short, unless its output is shown.
- A command that ends with the comment `# slow` only has its flags checked.
- `bluff serve` listens on a free loopback port until the page ends, and `curl` goes to it.
- `NOT_RUN` lists those that install, build or test.
"""

import doctest
import os
import re
import shlex
import subprocess
import sys
from collections.abc import Iterator
from contextlib import ExitStack
from pathlib import Path

import pytest

from test_commands import BINARY

ROOT = Path(__file__).parents[3]
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/**/*.md"))]
each_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(ROOT)))

NOT_RUN = re.compile(r"cargo (install|build|bench|test|run .*-p )|pip install|tar |scripts/|\.ci/")
CODE = re.compile(r"^ *```(\w*)\n(.*?)^ *```|`([^`]+)`", re.M | re.S)
INCOMPLETE = re.compile(r"^bluff (cards|dice|matrix|tree)( \w+)?$|\b[A-Z]+\b|[…\[]| -$")
USUAL_URL = "http://127.0.0.1:8642/"
OURS = r"(bluff([-_]\w+)?|dice|zerosum|gametree|cardgame)"


def examples(text: str) -> Iterator[tuple[str, str | None]]:
    """Each command, with the output that the page shows for it."""
    for language, block, span in CODE.findall(text):
        if language == "console":
            for example in re.split(r"^\$ ", block, flags=re.M)[1:]:
                command, _, shown = example.partition("\n")
                yield command, shown
        elif language == "sh":
            yield from ((line.strip(), None) for line in block.splitlines() if line.strip())
        elif block:
            assert not re.search(r"^(\$|bluff|cargo) ", block, re.M), f"fence as sh: {block}"
        elif span.startswith(("bluff ", "cargo run ")) and not INCOMPLETE.search(span):
            yield " ".join(span.split()), None


def serve(command: str, servers: ExitStack) -> str:
    """Starts the server on loopback, and gives its URL."""
    words = shlex.split(re.sub(r"--(host|port)[ =]\S+", "", command), comments=True)
    server = subprocess.Popen([*words, "--port", "0"], stdout=subprocess.PIPE, text=True)
    servers.enter_context(server)
    servers.callback(server.kill)
    url = server.stdout.readline().strip()
    assert re.fullmatch(r"http://127\.0\.0\.1:\d+/", url), command
    return url


def run(command: str, shown: str | None) -> str:
    """Runs a command in the shell, checks its exit code, and gives what it printed."""
    command = re.sub(r" +# slow$", " --help", command)
    if shown is None and "bluff dice solve" in command:
        command = re.sub(r" --time-limit \S+", "", command)
        command = command.replace("dice solve", "dice solve --time-limit 0.2")
    shell = ["bash", "-e", "-o", "pipefail", "-c", command]
    done = subprocess.run(shell, input="", capture_output=True, encoding="utf-8", timeout=120)
    refused = (shown or "").startswith("error:")
    assert done.returncode == (2 if refused else 0), f"{command}\n{done.stderr}"
    return done.stderr if refused else done.stdout


@each_page
def test_the_commands(page: Path, tmp_path_factory, monkeypatch) -> None:
    programs = tmp_path_factory.mktemp("bin")
    (programs / "bluff").symlink_to(BINARY)
    path = [str(programs), str(Path(sys.executable).parent), os.environ["PATH"]]
    monkeypatch.setenv("PATH", os.pathsep.join(path))
    Path("examples").symlink_to(ROOT / "examples")
    url = None
    with ExitStack() as servers:
        for command, shown in examples(page.read_text("utf-8")):
            command = command.replace("cargo run --release -- ", "bluff ")
            if NOT_RUN.match(command):
                continue
            if shown and command.startswith("cat ") and not Path(command[4:]).exists():
                Path(command[4:]).write_text(shown, "utf-8")
            if command.startswith("curl "):
                assert url and command.startswith(f"curl {USUAL_URL}"), "not this page's server"
                command = command.replace(USUAL_URL, f"--fail --noproxy '*' {url}")
            if command.startswith("bluff serve"):
                url, printed = serve(command, servers), f"{USUAL_URL}\n"
            else:
                printed = run(command, shown)
            if shown is not None:
                pattern = ".*".join(map(re.escape, re.split(r"\.\.\.\n?", shown)))
                assert re.fullmatch(pattern, printed, re.S), f"{command}\n{printed}"


def test_the_python_examples() -> None:
    code = [code for page in PAGES for code in CODE.findall(page.read_text("utf-8"))]
    text = "\n".join(block for language, block, _ in code if language == "pycon")
    session = doctest.DocTestParser().get_doctest(text, {}, "the manual", "", 0)
    failed, attempted = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS).run(session)
    assert attempted and not failed


@each_page
def test_the_links(page: Path) -> None:
    for link in re.findall(r"\]\((?!\w+:)([^)]+)\)", CODE.sub("", page.read_text("utf-8"))):
        name, _, anchor = link.partition("#")
        target = page.parent / name if name else page
        assert target.exists(), link
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text("utf-8").lower(), re.M)
            assert anchor in [re.sub(r"[^\w -]", "", h).replace(" ", "-") for h in headings], link


@each_page
def test_nothing_of_ours_comes_from_a_registry(page: Path) -> None:
    """There, our names are other people's."""
    text = page.read_text("utf-8")
    installs = r"\b(?:pip[3x]? install|uv add|cargo (?:install|add)) [^`#\n]*"
    for command in re.findall(installs, text):
        if not re.search(r"--(git|path)\b", command):
            assert not re.search(rf"[ '\"]{OURS}(?![\w./-])", command), command
    assert not re.search(rf"^{OURS} *=(?!.*\b(git|path) *=)", text, re.M)
