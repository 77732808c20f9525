"""Run the `pycon` and `console` examples of the manual, and write their output into its pages.

python -m tools.examples [PAGE...]
"""

import contextlib
import doctest
import io
import os
import re
import shutil
import subprocess
import sys
import tempfile
import traceback
from functools import partial
from pathlib import Path

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
BLOCK = re.compile(r"^(```(pycon|console)\n)(.*?)^```$", re.MULTILINE | re.DOTALL)
_COMMAND = re.compile(r"^(\$ ((?:.*\\\n)*.*)\n)((?:(?!\$ ).*\n)*)", re.MULTILINE)
_STATEMENT = re.compile(r"^((>>> .*\n(?:\.\.\.(?: .*)?\n(?= *\S))*))((?:(?!>>> ).*\n)*)", re.M)
_LOOSE = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE


def refreshed(page: Path) -> str:
    """Give a page with the output that its examples have now.

    They run in order, in one scratch folder. Output that still fits is left as it is written, so
    `...` may stand for lines that are left out. A command that fails raises RuntimeError.
    """
    names: dict[str, object] = {}

    def block(found: re.Match[str]) -> str:
        start, kind, body = found.groups()
        if kind == "console":
            return start + _COMMAND.sub(lambda step: _step(step, _shell(step[2])), body) + "```"
        run = partial(_python, names)
        return start + _STATEMENT.sub(lambda step: _step(step, run(step[2])), body) + "```"

    with tempfile.TemporaryDirectory() as scratch, contextlib.chdir(scratch):
        shutil.copytree(ROOT / "examples", "examples")
        return BLOCK.sub(block, page.read_text("utf-8"))


def _step(step: re.Match[str], output: str) -> str:
    shown = step[3].strip("\n") + "\n" * bool(step[3].strip())
    return (
        step[0] if doctest.OutputChecker().check_output(shown, output, _LOOSE) else step[1] + output
    )


def _shell(command: str) -> str:
    path = os.pathsep.join((os.path.dirname(sys.executable), os.environ["PATH"]))
    done = subprocess.run(
        ["bash", "-c", command],
        capture_output=True,
        encoding="utf-8",
        env=os.environ | {"PATH": path},
        stdin=subprocess.DEVNULL,
        check=False,
    )
    if done.returncode:
        raise RuntimeError(f"{command}\n{done.stderr}")
    return done.stdout


def _python(names: dict[str, object], statement: str) -> str:
    source = "".join(line[4:] + "\n" for line in statement.splitlines())
    with contextlib.redirect_stdout(io.StringIO()) as output:
        try:
            exec(compile(source, "<example>", "single"), names)
        except Exception as error:
            print(
                "Traceback (most recent call last):",
                *traceback.format_exception_only(error),
                sep="\n",
                end="",
            )
    return output.getvalue()


if __name__ == "__main__":
    for page in map(Path.resolve, map(Path, sys.argv[1:] or PAGES)):
        page.write_text(refreshed(page), "utf-8", newline="\n")
