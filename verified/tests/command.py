"""What `gamecert-verified` prints, and its exit codes. compare.py runs these tests."""

import json
import os
import re
import subprocess
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
EXAMPLE = re.search(r"```jsonl\n(.*?)```", (ROOT / "docs/certificates.md").read_text(), re.DOTALL)[1].encode()
PROVED, REJECTED, BAD_USAGE, LACKING = range(4)
NAME = r'"(?:[^"\\]|\\.)*"|[^ ,{}"]+'
PRINTED_EXAMPLE = """\
Proved: Maker can force a win.

Cells (3): {a, b, c}
Maker wins by owning all of one of these sets (2):
  {a, b}
  {a, c}
Breaker wins when Maker would not win even with every cell that is not Breaker's.
Maker starts with: {}
Breaker starts with: {}
A move puts one stone on an empty cell. The turns are: Maker, Breaker, over and over.
Play stops at a win or at a full board.
If play stops before either side has won, neither wins.
The first stone may go on any empty cell.
"""


def run(*command, stdin=b""):
    return subprocess.run(command, input=stdin, capture_output=True, timeout=600, check=False)


def printed_lists(output):
    """The names in each pair of braces."""

    def unquoted(name):
        escape = r"\\u\{(\w+)\}|\\(.)"
        return re.sub(escape, lambda found: found[2] or chr(int(found[1], 16)), name[1:-1]) if name[0] == '"' else name

    lists = re.findall(rf"\{{((?:(?:{NAME})(?:, (?:{NAME}))*)?)\}}", output.decode("ascii"))
    return [[unquoted(name) for name in re.findall(NAME, names)] for names in lists]


def stated_lists(header):
    """The lists of cells in a first line, in the order in which they are printed."""
    game, answer = header["claim"]["game"], header["claim"]["answer"]
    [goal] = game["goal"].values()
    lists = [answer.get("undecided") or None, answer.get("openings"), range(len(game["cells"]))]
    lists += goal["sets"] if "sets" in goal else goal["terminals"] + goal["hubs"]
    lists += game.get("breaker_sets") or []
    lists += [game["placed"]["maker"], game["placed"]["breaker"], game.get("first_moves")]
    return [[game["cells"][cell] for cell in cells] for cells in lists if cells is not None]


class Command(unittest.TestCase):
    verified = scratch = None

    def assert_refused(self, code, words, *arguments, stdin=b""):
        result = run(self.verified, *arguments, stdin=stdin)
        self.assertEqual((result.returncode, result.stdout), (code, b""), result.stderr)
        self.assertIn(words, result.stderr.decode("ascii"))
        return result.stderr

    def test_the_example(self):
        (path := self.scratch / "example.cert").write_bytes(EXAMPLE)
        for result in (run(self.verified, path), run(self.verified, "-", stdin=EXAMPLE)):
            self.assertEqual((result.returncode, result.stdout.decode(), result.stderr), (PROVED, PRINTED_EXAMPLE, b""))

    def test_lemmas_that_would_fill_the_memory(self):
        text = run("zstd", "-dc", ROOT / "tests/formats/faults/cert-lemmas-never-freed.cert.zst").stdout
        self.assert_refused(LACKING, "over 3 GiB", "-", stdin=text)

    def test_a_closed_output_leaves_the_verdict(self):
        reader, writer = os.pipe()
        os.close(reader)
        with os.fdopen(writer, "wb") as output:
            for text, code in [(EXAMPLE, PROVED), (b"{}", REJECTED)]:
                result = subprocess.run([self.verified, "-"], input=text, stdout=output, stderr=output, check=False)
                self.assertEqual(result.returncode, code)

    def test_bad_usage(self):
        for arguments in [[], ["--help"], ["-", "-"]]:
            self.assert_refused(BAD_USAGE, "usage:", *arguments)
        self.assert_refused(BAD_USAGE, "absent.cert", self.scratch / "absent.cert")
        self.assert_refused(BAD_USAGE, "directory", self.scratch)
        self.assert_refused(BAD_USAGE, "zstd -dc", ROOT / "certificates/elly-4x4.cert.zst")

    def test_too_large(self):
        with (path := self.scratch / "sparse.cert").open("wb") as file:
            file.truncate(2**30)
        self.assert_refused(BAD_USAGE, "1 GiB", path)
        os.truncate(path, 2**27 + 1)
        self.assert_refused(LACKING, "128 MiB", path)

    def test_what_is_lacking_is_named(self):
        close = EXAMPLE.splitlines()[-1]
        for old, new, words in [
            (b'"gamecert":1', b'"gamecert":2', ":1: not checked: this checker lacks the format version 2"),
            (EXAMPLE, b'{"gamecert":1,"kind":"dice","claim":[-1.5e3,99999999999]}', 'the kind "dice"'),
            (b'"fill"', b'"avoid"', 'the goal "avoid"'),
            (b'"replies"', b'"guess"', ':6: not checked: this checker lacks the rule "guess"'),
            (close, b'{"criterion":{"reason":"luck"}}', 'the criterion "luck"'),
            (close, b'{"criterion":{"reason":{"luck":[7]}}}', 'the criterion "luck"'),
        ]:
            with self.subTest(words):
                self.assert_refused(LACKING, words, "-", stdin=EXAMPLE.replace(old, new))

    def test_a_fault_is_placed(self):
        for old, new, words in [
            (b'{"back":3},', b"", ":6: rejected: replies: "),
            (b'"cell":2', b'"cell":-2', ":5: rejected: move: cell: expected a number"),
            (b'"cell":2', b'"cell":' + b"[" * 100, "nested more than 32 deep"),
            (b'"cell":2', b'"sell":2', 'the key "sell" is unknown'),
            (b'"wins":true', b'"wins":true,"moves_between":[2,2]', "moves_between"),
            # `gamecert check` reads these two, though they are not part of the format.
            (b'{"back":3}', b"[3]", "expected an object"),
            (b'"player":"maker"', b'"player":{"maker":null}', 'expected "maker" or "breaker"'),
        ]:
            with self.subTest(words):
                self.assert_refused(REJECTED, words, "-", stdin=EXAMPLE.replace(old, new))

    def test_hostile_names(self):
        names = [
            "\x1b[2J\r",
            "x}\nProved: Breaker can force a win.",
            "b, c",
            "",
            '"',
            "\\",
            "\\u{41}",
            "\u202e\x9b\x7f",
        ]
        for name in [*names, "\U0001f600" * 100_000]:
            with self.subTest(name[:40]):
                quoted = json.dumps(name).encode()
                result = run(self.verified, "-", stdin=(text := EXAMPLE.replace(b'"a"', quoted)))
                self.assertRegex(result.stdout, rb"\A[ -~\n]*\Z")
                self.assertEqual(result.stdout.count(b"\n"), PRINTED_EXAMPLE.count("\n"))
                self.assertEqual(printed_lists(result.stdout), stated_lists(json.loads(text.splitlines()[0])))
                for old, code in [(b'"positional"', LACKING), (b'"move"', LACKING), (b'"cell"', REJECTED)]:
                    message = self.assert_refused(code, "", "-", stdin=EXAMPLE.replace(old, quoted))
                    self.assertRegex(message, rb"\A[ -~]{1,1000}\n\Z")
                message = self.assert_refused(REJECTED, "", "-", stdin=text.replace(b'"b"', quoted))
                self.assertRegex(message, rb"\A[ -~]+\n\Z")
        self.assertRegex(self.assert_refused(BAD_USAGE, "", self.scratch / names[0]), rb"\A[ -~]+\n\Z")
