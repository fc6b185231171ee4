"""Damage beyond the second checker's: to criteria, to refutations, and to the bytes of a certificate."""

import re
from base64 import b64decode, b64encode
from itertools import pairwise

from damage import FIELDS, Damage

REASONS = ["potential", "pair_degree", "trees", "forests", "cut", "uncolourable_names_no_move"]
NOISE = [bytes([byte]) for byte in b'019-+.eE ,:"\\{}[]=A/\n\r\t\f\v\0\x7f\xff\x80']
NOISE += [
    b"",
    b"",
    b"\xef\xbb\xbf",
    b"\xc3\xa9",
    b"\xc0\xaf",
    b"\xed\xa0\x80",
    b"\xf4\x90\x80\x80",
    b"\xf0\x9f\x98\x80",
]
NOISE += [b"\\n", b"\\/", b"\\x", b"\\u00e9", b"\\u0000", b"\\u12", b"\\ud83d", b"\\ude00", b"\\uD83D\\uDE00", b"null"]


def is_refutation(line):
    return "swap" in line or "lrat" in line


class WiderDamage(Damage):
    def apply(self):
        changes = [super().apply] * 12 + [self.close_by_criterion]
        if self.rule == "criterion":
            changes += [self.change_criterion, self.change_sets, self.change_rules, self.nudge, self.resize] * 3
        if self.rule == "lrat":
            changes += [self.change_lrat, self.change_lrat, self.split_lrat] * 8
        self.rng.choice(changes)()

    def claim_spans(self):
        ends, lines = [], [*self.lines, {}]
        for index, (line, following) in enumerate(pairwise(lines), 1):
            if ("close" in line or "criterion" in line or is_refutation(line)) and not is_refutation(following):
                ends.append(index)
        return [range(start, end) for start, end in pairwise([1, *ends])]

    def set_field(self):
        if self.rule in FIELDS:
            super().set_field()
        elif self.rule == "criterion":
            self.change_criterion()
        else:
            self.lines[self.at] = {"swap": self.rng.randint(0, self.size)}

    def reason(self):
        rng, name = self.rng, self.rng.choice(REASONS if "connect" in self.game["goal"] else REASONS[:2])
        edges = rng.sample(range(self.size), rng.randint(0, self.size))
        halves = [edges[::2], edges[1::2]]
        details = {"trees": halves, "forests": {"ends": self.value("ends"), "forests": halves}, "cut": edges[::2]}
        return {name: details[name]} if name in details else name

    def change_criterion(self):
        if self.rng.random() < 0.5:
            self.step["opening"] = self.cells(0, 1, 1, 1, 2)
        else:
            self.step["reason"] = self.rng.choice([self.reason(), self.reason(), self.rng.choice(REASONS)])

    def close_by_criterion(self):
        """Puts a criterion in the place of a claim's whole proof."""
        span = self.rng.choice(self.claim_spans())
        self.lines[span.start : span.stop] = [{"criterion": {"opening": self.cells(0, 1), "reason": self.reason()}}]

    def change_lrat(self):
        rng, proof = self.rng, b64decode(self.step)
        at = rng.randint(0, len(proof))
        near = [(byte + rng.choice([-2, -1, 1, 2])) % 256 for byte in proof[at : at + 1]]
        noise = bytes(rng.choice([near, near, [], [0], [rng.randrange(64)], [*proof[at - 1 : at]], [0x80], [0xFF] * 4]))
        self.lines[self.at]["lrat"] = b64encode(proof[:at] + noise + proof[at + rng.randint(0, 1) :]).decode()

    def split_lrat(self):
        """Ends a line after some number 0, which may or may not end a step."""
        proof = b64decode(self.step)
        at = self.rng.choice([0, *(found.end() for found in re.finditer(b"\0", proof))])
        self.lines[self.at : self.at + 1] = [{"lrat": b64encode(part).decode()} for part in (proof[:at], proof[at:])]


def damage_bytes(rng, text):
    """One change, in the first line about half the time."""
    lines = text.splitlines(keepends=True)
    index = rng.choice([0, rng.randrange(len(lines))])
    line = lines[index]

    def rewrite(pattern, change):
        if not (matches := list(re.finditer(pattern, line))):
            return line
        found = rng.choice(matches)
        return line[: found.start()] + change(found[0]) + line[found.end() :]

    changes = [
        (rb"(?s).?", lambda byte: rng.choice(NOISE) + rng.choice([b"", byte])),
        (rb"(?s).?", lambda byte: bytes(old ^ 1 << rng.randrange(8) for old in byte)),
        (rb'\A|\Z|(?=\n)|(?<=[\[\]{},:"])', lambda _: rng.choice(NOISE)),
        (rb'(?<=")\w+(?="[,\]])', lambda name: name + rng.choice(NOISE)),
        (rb"[a-z]", lambda letter: b"\\u%04x" % ord(letter)),
        (rb"\d+", lambda n: rng.choice([b"0" + n, b"-" + n, n + b".0", n + b"e0", b"%d" % (int(n) + 2**32)])),
        (rb'"\w+":(\w+|"\w*"|\[[\d,]*\])', lambda field: field + b"," + field),
        (rb'(?<=:)(\w+|"\w*"|\[[\d,]*\])', lambda _: b"null"),
        (rb'.=*(?="\}\n)', lambda end: rng.choice([end[:1], end + b"=", bytes([end[0] ^ 1]) + end[1:]])),
    ]
    lines[index] = rewrite(*rng.choice(changes))
    damaged = b"".join(lines)
    return damaged[: rng.randrange(len(damaged) + 1)] if rng.random() < 0.03 else damaged
