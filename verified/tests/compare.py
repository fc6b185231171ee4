"""Holds both checkers to the same verdicts: python3 compare.py GAMECERT GAMECERT-VERIFIED [unittest's arguments].

SEED picks other games and damage, and MUTATIONS says how many damaged certificates to compare.
Certificates on which the checkers differ are saved in target/differences.
"""

import hashlib
import json
import os
import random
import re
import subprocess
import sys
import tempfile
import threading
import unittest
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
sys.path.append(str(ROOT / "second-checker/tests"))

from command import EXAMPLE, LACKING, PROVED, REJECTED, Command, printed_lists, run, stated_lists  # noqa: E402
from damage import FIELDS  # noqa: E402
from mutate import REASONS, WiderDamage, damage_bytes  # noqa: E402
from solved import jobs, solve  # noqa: E402

SEED, MUTATIONS = int(os.environ.get("SEED", 1)), int(os.environ.get("MUTATIONS", 3000))
PARTS = [
    "breaker_sets",
    "first_moves",
    "length",
    "within",
    "moves",
    "moves_between",
    "outcome",
    "openings",
    "undecided",
]
# Each of these must occur in a certificate that both checkers accept.
FEATURES = [*FIELDS, "swap", "lrat", "also", "except", "reversible", "bars", "ends"]
FEATURES += [f"criterion {reason}" for reason in REASONS]
FEATURES += [f"goal {goal}" for goal in ("fill", "share", "lead", "connect")] + [f"claim {part}" for part in PARTS]
# The mutations of one certificate in a row, and the most lines that it may have.
CHAIN, LONGEST = 10, 2000


def written(lines):
    return "".join(json.dumps(line, separators=(",", ":")) + "\n" for line in lines).encode()


def parsed(text):
    return json.loads(b"[" + b",".join(text.splitlines()) + b"]")


def in_parallel(work, items):
    with ThreadPoolExecutor(2) as pool:
        return list(pool.map(work, items))


def features_of(text):
    """The text need not be JSON."""
    header, _, steps = text.partition(b"\n")
    found = {name.decode() for name in re.findall(rb'(?m)^\{"(\w+)"', steps)}
    found |= {f"criterion {name.decode()}" for name in re.findall(rb'"reason":\{?"(\w+)"', steps)}
    found |= {f"goal {name.decode()}" for name in re.findall(rb'"goal":\{"(\w+)"', header)}
    found |= {f"claim {name.decode()}" for name in re.findall(rb'"(\w+)":(?!null|\[\])', header)}
    found |= {name.decode() for name in re.findall(rb'"(also|except|reversible|bars|ends)":\[(?!\])', steps)}
    return found.intersection(FEATURES)


def boundaries():
    """The second checker's small cases, each of which turns on one clause of a rule."""
    return [written(case["lines"]) for case in parsed((ROOT / "second-checker/tests/boundaries.jsonl").read_bytes())]


@cache
def solved():
    numbered = enumerate(jobs(random.Random(SEED), rounds=max(25, MUTATIONS // 400)))
    return in_parallel(lambda job: solve(GAMECERT, SCRATCH / f"{job[0]}.cert", *job[1]), numbered)


def partial_answers():
    """A limit stops the solver at no fixed place, so these are whole answers with a claim taken out."""
    rng = random.Random(SEED)
    for text in solved():
        if text.count(b"\n") < LONGEST and features_of(text) & {"claim moves", "claim openings"}:
            (damage := WiderDamage(rng, parsed(text))).weaken_answer()
            yield written(damage.lines)


class Comparison(unittest.TestCase):
    def setUp(self):
        self.lock, self.tally, self.differences = threading.Lock(), Counter(), []

    def tearDown(self):
        self.assertFalse(
            self.differences, f"\n{len(self.differences)} differences\n" + "\n".join(self.differences[:20])
        )

    def count(self, column, rows):
        with self.lock:
            self.tally.update((row, column) for row in rows)

    def save(self, text, folder):
        path = ROOT / "target/differences" / folder / f"{hashlib.sha256(text).hexdigest()[:12]}.cert"
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(text)
        return path

    def compare(self, text):
        """Returns whether gamecert accepts. The other checker must agree, without a crash, and print the same claim."""
        theirs, ours = run(GAMECERT, "check", "--json", "-", stdin=text), run(Command.verified, "-", stdin=text)
        report = json.loads(theirs.stdout) if theirs.returncode in (PROVED, REJECTED) else {"valid": None}
        if report["valid"]:
            agree = (ours.returncode, ours.stderr) == (PROVED, b"")
            agree = agree and report["wins"] == (b" can force" in ours.stdout.partition(b"\n")[0])
            self.count("accepted", ["all", *features_of(text)])
        else:
            agree = theirs.returncode == REJECTED and ours.returncode in (REJECTED, LACKING)
            agree = agree and ours.stdout == b"" and ours.stderr.count(b"\n") == 1
        if not agree:
            said = [(result.returncode, (result.stderr + result.stdout)[:400]) for result in (theirs, ours)]
            self.differences.append(f"{self.save(text, '.')}\n  gamecert: {said[0]}\n  verified: {said[1]}")
        elif not report["valid"]:
            line, other = (int(re.search(r"\d+", message)[0]) for message in (report["error"], ours.stderr.decode()))
            lines = [*text.split(b"\n"), b"", b""]
            rows = ["all", *(["first line"] if line == 1 else features_of(lines[0] + b"\n" + lines[line - 1]))]
            self.count("rejected", rows)
            # The order of the checks may differ, but a later fault can also hide a step on which the checkers disagree.
            if line != other:
                self.count("at another line", rows)
                self.save(text, "lines")
        return report["valid"]

    def show_tally(self):
        columns = ["accepted", "rejected", "at another line"]
        print(f"\n{'':40}", *(f"{column:>16}" for column in columns), file=sys.stderr)
        for row in ["all", "first line", *FEATURES]:
            print(f"{row:40}", *(f"{self.tally[row, column]:16}" for column in columns), file=sys.stderr)

    def test_stored_certificates(self):
        def verdicts(path):
            text = subprocess.check_output(["zstd", "-dc", path]) if path.suffix == ".zst" else path.read_bytes()
            return json.loads(text.partition(b"\n")[0])["kind"], run(Command.verified, "-", stdin=text)

        paths = sorted([*(ROOT / "certificates").rglob("*.cert*"), *(ROOT / "tests/released").rglob("*.cert*")])
        self.assertGreater(len(paths), 20)
        for path, (kind, result) in zip(paths, in_parallel(verdicts, paths), strict=True):
            with self.subTest(path.name):
                self.assertEqual(result.returncode, PROVED if kind == "positional" else LACKING, result.stderr)
                if kind != "positional":
                    self.assertIn(f'the kind "{kind}"', result.stderr.decode())

    def test_printed_games(self):
        # The reader of the first line and the printer are outside the proof of soundness.
        texts = [*solved(), *partial_answers()]
        results = in_parallel(lambda text: run(Command.verified, "-", stdin=text), texts)
        for text, result in zip(texts, results, strict=True):
            if result.returncode == PROVED:
                self.assertEqual(printed_lists(result.stdout), stated_lists(json.loads(text.partition(b"\n")[0])))

    def test_verdicts(self):
        self.assertTrue(all(in_parallel(self.compare, solved())))
        others = [EXAMPLE, *boundaries(), *partial_answers()]
        valid = [text for text, good in zip(others, in_parallel(self.compare, others), strict=True) if good]
        small = [(text, features_of(text)) for text in solved() + valid if text.count(b"\n") <= LONGEST]
        # Each feature gets the same share of the damage, and among its certificates the short ones get most.
        pools = [pool for feature in FEATURES if (pool := [text for text, found in small if feature in found])]
        weighted = [(pool, [1 / len(text) for text in pool]) for pool in pools]

        def chain(start):
            rng = random.Random(f"{SEED} {start}")
            [text] = rng.choices(*weighted[start // CHAIN % len(weighted)])
            left = min(CHAIN, MUTATIONS - start)
            while left:
                if is_bytewise := rng.random() < 0.2:
                    damaged = damage_bytes(rng, text)
                else:
                    (damage := WiderDamage(rng, parsed(text))).apply()
                    damaged = written(damage.lines)
                if damaged != text:
                    left -= 1
                    # Damage that leaves a proof valid is kept and damaged again, which wears its slack away.
                    if self.compare(damaged) and not is_bytewise and damaged.count(b"\n") > 1:
                        text = damaged

        in_parallel(chain, range(0, MUTATIONS, CHAIN))
        self.show_tally()
        self.assertEqual([feature for feature in FEATURES if not self.tally[feature, "accepted"]], [])

    def test_the_container(self):
        for old, new, is_valid in [
            (b"\n", b"\r\n \t\f\r\n", True),
            (b"\n", b"\n\v\n", False),
            (b"\n{", b"\n\xef\xbb\xbf \f{", True),
            (b"\n{", b"\n \xef\xbb\xbf{", False),
            (b":", b" \t\r: ", True),
            (b":", b"\f:", False),
            (b'"move"', b'"\\u006dov\\u0065"', True),
            (b'"own":[0,1]', b'"own":[1,0,1]', True),
            (b'"own":[0,1]', b'"own":[0,1,]', False),
            (b'"own":[0,1]', b'"own":[-0,1]', False),
            (b'"own":[0,1]', b'"own":[00,1]', False),
            (b'"own":[0,1]', b'"own":[0,1.0]', False),
            (b'"own":[0,1]', b'"own":[4294967296,1]', False),
            (b'"own":[0,1]', b'"own":[4294967295,1]', False),
            (b'"own":[0,1]', b'"own":[' + b"9" * 1_000_000 + b"]", False),
            (b'"own":[0,1]', b'"own":' + b"[" * 1_000_000, False),
            (b'"own":[0,1]', b'"own":' + b'{"a":' * 1_000_000, False),
            (b'"own":[0,1]', b'"own":[' + b"0," * 1_000_000 + b"1]", True),
            (b'"player":"maker"', b'"player":"maker","within":4294967295', True),
            (b'"player":"maker"', b'"player":"maker","within":4294967296', False),
            (b'"cycle"', b'"length":4294967295,"cycle"', True),
            (b'"wins":true', b'"wins":true,"moves":null,"moves_between":[0,4294967295]', True),
            (b'"wins":true', b'"wins":true,"moves":2,"moves_between":[0,2]', False),
            (b'"wins":true', b'"wins":true,"undecided":null', False),
            (b'{"back":1}', b'{"cell":null,"also":[],"back":1}', True),
            (b'{"back":1}', b'{"back":1,"last":null}', False),
            (b'{"back":1}', b'{"back":1,"back":1}', False),
            (b'{"back":1}', b'{"back":1,"cell":null,"\\u0063ell":null}', False),
            (b'"a"', b'"\\ud83d\\ude00\\u0000\\b\\/\x7f"', True),
            (b'"a"', b'"' + b"\\n" * 1_000_000 + b'"', True),
            (b'"a"', b'"\\u0062"', False),
            (b'"a","b"', b'"\\uD83D\\uDE00","\xf0\x9f\x98\x80"', False),
            (b'"a"', b'"\\ud800"', False),
            (b'"a"', b'"\\udc00\\ud800"', False),
            (b'"a"', b'"\xed\xa0\x80"', False),
            (b'"a"', b'"\xc0\xaf"', False),
            (b'"a"', b'"\t"', False),
            (EXAMPLE, EXAMPLE.strip(), True),
            (EXAMPLE, b"\n" * 1_000_000 + EXAMPLE, True),
            (EXAMPLE, EXAMPLE + b"0", False),
            (EXAMPLE, b"", False),
        ]:
            with self.subTest(new[:60]):
                self.assertIn(old, EXAMPLE)
                self.assertEqual(self.compare(EXAMPLE.replace(old, new)), is_valid)


if __name__ == "__main__":
    if len(sys.argv) < 3:
        sys.exit(__doc__)
    GAMECERT, Command.verified = Path(sys.argv.pop(1)).resolve(), Path(sys.argv.pop(1)).resolve()
    with tempfile.TemporaryDirectory() as folder:
        SCRATCH = Command.scratch = Path(folder)
        unittest.main()
