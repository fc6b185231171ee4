"""Runs the Python of the manual. A page's blocks share variables, and a `pycon` block must print what it shows."""

import doctest
import re
from pathlib import Path

import pytest

import gamecert

ROOT = Path(__file__).parents[2]
BLOCK = re.compile(r"^```(python|pycon)\n(.*?)^```", re.MULTILINE | re.DOTALL)


@pytest.mark.parametrize("page", ["README.md", "docs/python.md", "docs/tutorial.md"])
def test_each_block_runs(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    text, variables = (ROOT / page).read_text(), {"__name__": "manual"}
    blocks = list(BLOCK.finditer(text))
    assert blocks
    for block in blocks:
        line = text.count("\n", 0, block.start(2))
        if block[1] == "python":
            exec(compile("\n" * line + block[2], page, "exec"), variables)
        else:
            test = doctest.DocTestParser().get_doctest(block[2], variables, page, page, line)
            results = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS).run(test, clear_globs=False)
            assert results.attempted and not results.failed
            variables = test.globs


@pytest.mark.parametrize("module", [gamecert, gamecert._games, gamecert._sweep])
def test_each_docstring_prints_what_it_shows(module):
    results = doctest.testmod(module)
    assert results.attempted and not results.failed
