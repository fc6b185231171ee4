"""Fresh certificates of small games, which between them use every goal, rule, criterion and part of an answer."""

import json
import subprocess
from itertools import combinations

from games import CONVENTIONS, NAMED, SIDES, random_flags, random_game

BY_CRITERION = [
    "solve mnk:5,5,5",
    "solve mnk:4,4,4 --first breaker",
    "solve mnk:4,4,4 --bias 1:2",
    "solve mnk:5,5,5 --lead 5 --bias 1:2",
    "solve mnk:5,5,5 --fraction 4/5 --bias 1:3",
    "solve mnk:4,4,2",
    "solve clique:7,3",
    "solve fano",
    "solve connectivity:4",
    "solve connectivity:3 --first breaker",
    "solve shannon:4,1,2 --first breaker",
    "analyse progression:9,3",
    "analyse progression:9,3 --strong",
    "analyse fano --strong",
]


def switching_game(rng):
    """The edges of a multigraph, for Lehman's theorem."""
    vertices = range(rng.randint(3, 6))
    edges = rng.choices(list(combinations(vertices, 2)), k=rng.randint(len(vertices), 2 * len(vertices)))
    stars = [[cell for cell, edge in enumerate(edges) if vertex in edge] for vertex in vertices]
    ends = rng.choice([2, 2, len(stars)])
    game = {"cells": list(range(len(edges))), "terminals": stars[:ends], "hubs": stars[ends:]}
    return game | placed_stones(rng, game["cells"]) | {"schedule": {"cycle": rng.sample(SIDES, 2)}}


def lopsided_game(rng):
    """A few long sets, or many short ones, so that a potential often decides."""
    cells = list(range(rng.randint(6, 9)))
    count, sizes = rng.choice([(4, [3, 4, 5]), (6, [4, 5, 6]), (12, [2, 3, 3]), (25, [3])])
    game = {"cells": cells, "sets": [rng.sample(cells, rng.choice(sizes)) for _ in range(count)]}
    game |= rng.choice([{}, {}, {}, {"fraction": "3/4"}, {"lead": rng.choice([3, 4])}])
    cycle = SIDES + rng.choices(SIDES, k=rng.choice([0, 0, 1, 2]))
    return game | placed_stones(rng, cells) | {"schedule": {"cycle": rng.sample(cycle, len(cycle))}}


def placed_stones(rng, cells):
    return {
        f"{side}_owns": [cell] for side, cell in zip(SIDES, rng.sample(cells, 2), strict=True) if rng.random() < 0.2
    }


def jobs(rng, rounds):
    """The arguments of gamecert, each with the game for its standard input."""
    yield from ((["solve", *game.split(), "--engine", "search"], None) for game in NAMED)
    yield from ((command.split(), None) for command in BY_CRITERION)
    for _ in range(rounds):
        yield from ((["solve", "-", *random_flags(rng)], random_game(rng, convention)) for convention in CONVENTIONS)
        yield ["solve", "-", "--player", rng.choice(SIDES)], switching_game(rng)
        yield ["solve", "-", *random_flags(rng)[4:]], lopsided_game(rng)


def solve(gamecert, path, arguments, game):
    command = [gamecert, *arguments, "--threads", "1", "--cert", path]
    result = subprocess.run(command, input=json.dumps(game).encode(), capture_output=True, timeout=600, check=False)
    assert result.returncode == 0, (arguments, game, result.stderr)
    return path.read_bytes()
