"""docs/cli.md is made from `--help`. To write it again: python tests/cli/test_reference.py"""

import inspect
import io
import re
from contextlib import redirect_stdout, suppress
from pathlib import Path

import build_lists.cli
import wordfreq_lite
import wordfreq_lite.cli

DOCS = Path(__file__).parents[2] / "docs"
PROGRAMS = {"wordfreq-lite": wordfreq_lite.cli.main, "wordfreq-build": build_lists.cli.main}
INTRODUCTION = """# Command reference

Results go to standard output, in UTF-8 under any locale. A mistake gives one line on standard
error and a non-zero exit status. `python -m wordfreq_lite` and `python -m build_lists` are the
same as the two commands.

This page is their `--help`. `python tests/cli/test_reference.py` writes it.
"""


def sections(program, *words):
    with redirect_stdout(io.StringIO()) as out, suppress(SystemExit):
        PROGRAMS[program]([*words, "--help"])
    text = out.getvalue()
    yield f"{'###' if words else '##'} {' '.join((program, *words))}\n\n```text\n{text}```\n"
    commands = re.search(r"^commands:\n(?:.+\n)+", text, re.MULTILINE)
    for name in re.findall(r"^    (\w[\w-]*)", commands[0] if commands else "", re.MULTILINE):
        yield from sections(program, *words, name)


def reference():
    return "\n".join([INTRODUCTION, *(part for name in PROGRAMS for part in sections(name))])


def words_of(text):
    """Python versions wrap lines differently."""
    return text.split()


def test_the_command_reference_is_current(monkeypatch):
    monkeypatch.setenv("COLUMNS", "80")
    monkeypatch.setenv("PYTHON_COLORS", "0")
    assert words_of((DOCS / "cli.md").read_text("utf-8")) == words_of(reference()), __doc__


def test_the_api_reference_has_every_name_and_parameter():
    text = " ".join((DOCS / "api.md").read_text("utf-8").split())
    for name in wordfreq_lite.__all__:
        assert f"`{name}" in text
        if inspect.isfunction(function := getattr(wordfreq_lite, name)):
            signature = inspect.signature(function)
            bare = [p.replace(annotation=p.empty) for p in signature.parameters.values()]
            assert f"`{name}{inspect.Signature(bare)}`" in text


if __name__ == "__main__":
    (DOCS / "cli.md").write_text(reference(), "utf-8", newline="\n")
