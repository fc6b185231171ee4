"""Replays an uncompressed certificate: python3 check.py FILE, or - for standard input.

Exit codes: 0 verified, 1 rejected, 2 bad usage or an unreadable file, 3 it uses something that this checker lacks.
"""

import sys
from collections.abc import Callable, Iterator

from connection_rules import captured, dead, distant
from drawing import planar
from game import MAKER, Game
from lemmas import Lemma, Proof
from links import links
from plane import tile_game
from reading import Fields, Lacking, Reader, Rejected, require, typed
from rules import close, embedding, image, move, narrow, pairing, parts, potential, reached, replies, slow, symmetry
from weights import refute_pairing

VERIFIED, REJECTED, BAD_USAGE, LACKING = range(4)
RULES: dict[str, Callable[[Proof, Fields], Lemma | None]] = {
    rule.__name__: rule
    for rule in (reached, slow, pairing, potential, move, replies, narrow, parts, symmetry, embedding, image, close)
    + (dead, captured, distant, links, planar)
}


def replay(reader: Reader) -> int:
    """Returns the number of steps, if they prove all that the first line says."""
    header = reader.line()
    require(header.number("gamecert") == 1, "the version is not 1")
    if (kind := typed(header.take("kind"), str)) not in ("positional", "plane", "pairing"):
        raise Lacking(f"the kind {kind!r:.40}")
    statement = header.child("claim")
    if kind == "positional":
        game = Game(statement.child("game"))
        claims = list(game.claims(statement.child("question"), statement.child("answer")))
        steps = sum(replay_claim(Proof(game, claim), reader) for claim in claims)
    elif kind == "plane":
        game = tile_game(statement, reader)
        steps = 1 + replay_claim(Proof(game, game.claim(MAKER, None, wins=False)), reader)
    else:
        refute_pairing(statement, reader)
        steps = 1
    require(reader.next_line() is None, "the file goes on after the last claim")
    return steps


def replay_claim(proof: Proof, reader: Reader) -> int:
    name, steps = "", 0
    while name != "close":
        name, step = reader.line().variant()
        if name not in RULES:
            raise Lacking(f"the rule {name!r:.40}")
        proof.lemmas.append(RULES[name](proof, step))
        steps += 1
    return steps


def verdict(lines: Iterator[bytes]) -> tuple[int, str]:
    reader = Reader(lines)
    try:
        return VERIFIED, f"verified: {replay(reader)} steps prove the claim of the first line"
    except Rejected as fault:
        return REJECTED, f"rejected: line {reader.line_number}: {fault}"
    except Lacking as name:
        return LACKING, f"no verdict: line {reader.line_number}: this checker lacks {name}"


def main(arguments: list[str]) -> int:
    if len(arguments) != 1 or arguments[0] in ("-h", "--help"):
        print(__doc__, end="", file=sys.stderr)
        return BAD_USAGE
    try:
        with sys.stdin.buffer if arguments == ["-"] else open(arguments[0], "rb") as file:
            code, message = verdict(file)
    except (OSError, MemoryError) as error:
        code, message = BAD_USAGE, f"error: {str(error) or 'out of memory'}"
    print(message, file=sys.stderr if code else sys.stdout)
    return code


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
