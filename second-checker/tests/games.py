"""Seeded small games, with the flags that make `gamecert solve` ask each kind of question."""

SIDES = ["maker", "breaker"]
CONVENTIONS = ["maker-breaker", "strong", "two families", "share", "lead", "connect"]

# Large enough for symmetries, embeddings, parts, bars, drawings and the rules for connections.
NAMED = [
    "mnk:3,3,3 --strong --outcome --openings",
    "mnk:3,3,3 --player breaker --first breaker --shortest",
    "mnk:4,3,3 --strong --shortest",
    "mnk:4,4,4 --first breaker",
    "mnk:4,3,3 --bias 1:2",
    "mnk:4,4,4 --player breaker --shortest",
    "mnk:4,4,4 --strong --outcome",
    "mnk:4,4,4 --fraction 3/4 --shortest",
    "mnk:4,4,4 --lead 3",
    "mnk:5,5,4",
    "mnk:6,6,4 --maker-owns c3 --breaker-owns d3",
    "clique:5,3 --shortest",
    "clique:5,3 --strong --outcome",
    "progression:9,3 --strong --outcome",
    "hex:3 --shortest",
    "hex:3 --openings",
    "hex:3,4",
    "hex:4 --within 4",
    "hex:5 --first breaker --maker-owns b2",
    "hex:4 --shortest",
    "hex:3 --player breaker --first breaker --shortest",
    "hex:4,5",
    "hex:5",
    "hex:5 --first breaker",
    "hex:5 --within 6",
    "connectivity:4 --first breaker --shortest",
]


def random_game(rng, convention):
    cells = list(range(rng.randint(3, 9)))

    def family(most, sizes):
        return [rng.sample(cells, min(rng.choice(sizes), len(cells))) for _ in range(rng.randint(2, most))]

    game = {"cells": cells}
    if convention == "connect":
        game["hubs"] = family(10, [2, 2, 2, 3])
        game["terminals"] = family(rng.choice([2, 2, 4]), [1, 2, 2, 3])
    else:
        game["sets"] = family(9, [2, 3, 3, 3, 4])
    if convention == "strong":
        game["strong"] = True
    if convention == "two families":
        game["breaker_sets"] = family(6, [2, 3, 3, 4])
    if convention == "share":
        game["fraction"] = rng.choice(["1/2", "2/3", "3/4"])
    if convention == "lead":
        game["lead"] = rng.randint(2, 3)

    cycle = SIDES + rng.choices(SIDES, k=rng.choice([0, 0, 0, 1, 2]))
    opening = rng.choices(SIDES, k=rng.choice([0, 0, 1, 2]))
    game["schedule"] = {"opening": opening, "cycle": rng.sample(cycle, len(cycle))}
    if rng.random() < 0.2:
        game["schedule"]["length"] = rng.randint(1, len(cells))
    free = rng.sample(cells, len(cells))
    for side in SIDES:
        if rng.random() < 0.2:
            game[f"{side}_owns"] = [free.pop()]
    if rng.random() < 0.2:
        game["first_moves"] = free[: rng.randint(1, len(free))]
    return game


def random_flags(rng):
    flags = ["--player", rng.choice(["maker", *SIDES]), "--engine", rng.choice(["search"] * 4 + ["minimax", "auto"])]
    if rng.random() < 0.3:
        flags += ["--within", str(rng.randint(0, 5))]
    return flags + [flag for flag in ("--shortest", "--outcome", "--openings") if rng.random() < 0.2]
