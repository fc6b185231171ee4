"""Who wins the Maker-Breaker domination game on each graph of a graph6 file?

nauty-geng -c 8 > graphs8.g6 && python domination.py graphs8.g6
"""

import sys
import time
from collections import Counter

import networkx as nx

import gamecert


def winner(graph: nx.Graph) -> str:
    """Staller is Maker: she wants a vertex and all its neighbours."""
    game = gamecert.family("domination", graph)
    starting, replying = (gamecert.solve(game, first=first).wins for first in ("maker", "breaker"))
    if starting is None or replying is None:
        return "unknown"
    return "Staller" if replying else "the first player" if starting else "Dominator"


def main(path: str) -> None:
    found = nx.read_graph6(path)
    graphs = found if isinstance(found, list) else [found]
    started = time.perf_counter()
    for name, count in Counter(map(winner, graphs)).most_common():
        print(f"{count:7,}  {name}")
    print(f"{len(graphs):,} graphs, each with both sides starting, in {time.perf_counter() - started:.1f} s")


if __name__ == "__main__":
    main(sys.argv[1])
