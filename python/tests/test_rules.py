"""Games by their rules, and the examples."""

import _thread
import itertools
import pickle
import random
import threading

import pytest
from chomp import winning_moves
from connect_four import ConnectFour
from openspiel_adapter import OpenSpiel

import gamecert
from gamecert import InputError, check, solve


class Pile(gamecert.Rules):
    """The players take matches in turn, and whoever takes the last wins."""

    def __init__(self, size, amounts=(1, 2)):
        self.start, self.amounts = (size, 0), amounts

    def player(self, position):
        return position[1]

    def moves(self, position):
        size, mover = position
        return {("take", amount): (size - amount, 1 - mover) for amount in self.amounts if amount <= size}


class Endless(gamecert.Rules):
    start = 1

    def player(self, position):
        return position.bit_length() % 2

    def moves(self, position):
        return {"left": 2 * position, "right": 2 * position + 1}


def changed(rules, **methods):
    vars(rules).update(methods)
    return rules


def test_rules_are_solved_and_the_proof_is_tied_to_them(tmp_path):
    result = solve(Pile(10), shortest=True, openings=True, cert=tmp_path / "pile.cert.zst")
    assert (result.wins, result.first_move, result.moves, result.checked) == (True, ("take", 1), 4, True)
    assert result.openings == {("take", 1): True, ("take", 2): False}
    assert set(result.to_dict()) <= set(gamecert.Result.__annotations__)
    for proof in result.certificate, tmp_path / "pile.cert.zst":
        again = check(proof, game=Pile(10))
        assert (again.valid, again.first_move, again.move_at((8, 0))) == (True, ("take", 1), ("take", 2))
    for game, flags in (Pile(9), {}), (Pile(10, (1, 2, 3)), {}), (Pile(10), {"player": 1}), ("nim@10", {}), (None, {}):
        with pytest.raises(gamecert.Rejected):
            check(result.certificate, game, **flags)
    assert pickle.loads(pickle.dumps(result)).first_move == ("take", 1)
    assert "wins" in result._repr_html_()


def test_play_may_begin_elsewhere():
    assert solve(Pile(10), start=(9, 0)).wins is False
    assert solve(Pile(10), moves=[("take", 2), ("take", 1)]).first_move == ("take", 1)
    assert solve(Pile(10), moves=iter([("take", 2)]), player=1).first_move == ("take", 2)
    with pytest.raises(InputError, match=r"move 2, \('take', 3\)"):
        solve(Pile(10), moves=[("take", 1), ("take", 3)])


def test_labels_that_print_alike_stay_apart():
    for good, bad in itertools.permutations([1, "1", "'1'"], 2):
        rules = changed(Pile(2), moves=lambda at, a=good, b=bad: {b: (0, 0), a: (0, 1)} if at[0] else {})
        assert solve(rules, openings=True).openings == {good: True, bad: False}


def test_rules_agree_with_the_same_game_as_an_arena():
    rng, outcomes = random.Random(0), set()
    for _ in range(150):
        winner = {node: rng.choice([0, 1, None]) for node in rng.sample(range(1, 9), 3)}
        moves = {node: rng.sample(range(9), rng.randrange(1, 4)) for node in range(9) if node not in winner}
        owner, ends = (
            {node: rng.randrange(2) for node in moves},
            {k: "draw" if v is None else v for k, v in winner.items()},
        )
        rules = changed(
            Pile(0), start=0, player=owner.get, end=ends.get, moves=lambda at, m=moves: {n: n for n in m[at]}
        )
        games = rules, gamecert.Arena(moves, start=0, owner=owner, winner=winner)
        ours, theirs = (solve(game, outcome=True, shortest=True) for game in games)
        assert (ours.outcome, ours.moves) == (theirs.outcome, theirs.moves)
        outcomes.add(ours.outcome)
    assert outcomes == {"win", "draw", "loss"}


@pytest.mark.parametrize("method", ["player", "moves", "end"])
def test_an_exception_in_the_rules_comes_back_as_it_is(method):
    error, honest = ZeroDivisionError("mine"), getattr(Pile(10), method)

    def failing(position):
        if position[0] < 5:
            raise error
        return honest(position)

    rules, proof = changed(Pile(10), **{method: failing}), solve(Pile(10)).certificate
    for run in (lambda: solve(rules), lambda: check(proof, rules)):
        with pytest.raises(ZeroDivisionError) as caught:
            run()
        assert caught.value is error and caught.traceback[-1].name == "failing"


def test_so_does_one_in_a_comparison_of_positions():
    class Touchy(tuple):
        __hash__ = tuple.__hash__

        def __eq__(self, other):
            raise LookupError

    with pytest.raises(LookupError):
        solve(changed(Pile(10), moves=lambda at: {k: Touchy(v) for k, v in Pile(0).moves(at).items()}))
    assert solve(Pile(10)).wins is True


def test_rules_that_change_their_mind_are_refused():
    calls = itertools.count()
    with pytest.raises(InputError, match="twice"):
        solve(changed(Pile(10), moves=lambda at: {next(calls): after for after in Pile(0).moves(at).values()}))


@pytest.mark.parametrize(
    ("methods", "message"),
    [
        ({"player": lambda at: 2}, r"player\(\(3, 0\)\) must be 0 or 1"),
        ({"moves": lambda at: [(1, 1)]}, "must be a dict"),
        ({"moves": lambda at: {"go": [1, 1]}}, "hashable"),
        ({"moves": lambda at: {"go": ([1], 1)}}, "hashable"),
        ({"end": lambda at: False}, "must be None, 0, 1 or 'draw'"),
    ],
)
def test_an_answer_with_no_clear_meaning_is_refused(methods, message):
    with pytest.raises(InputError, match=message):
        solve(changed(Pile(3), **methods))


def test_what_has_no_meaning_for_rules_is_refused_by_name():
    with pytest.raises(InputError, match="`strong`"):
        solve(Pile(3), strong=True)
    with pytest.raises(InputError, match="regions"):
        gamecert.regions(Pile(3))
    with pytest.raises(InputError, match="waiter"):
        solve(Pile(3), player="waiter")


@pytest.mark.parametrize(("flags", "word"), [({"timeout": 0.1}, "time"), ({"memory": "1M"}, "memory")])
def test_a_limit_gives_no_answer(flags, word):
    result = solve(Endless(), **flags)
    assert result.wins is None and word in result.reason


def test_ctrl_c_stops_the_search():
    with pytest.raises(KeyboardInterrupt):
        solve(Endless(), progress=lambda _: _thread.interrupt_main())


def test_a_long_game_needs_no_deep_stack():
    results, usual = [], threading.stack_size(256 << 10)
    thread = threading.Thread(target=lambda: results.append(solve(Pile(20_001, [1])).wins))
    thread.start()
    threading.stack_size(usual)
    thread.join()
    assert results == [True]


def test_connect_four_on_4_by_4_is_a_draw():
    assert solve(ConnectFour(4, 4), outcome=True).outcome == "draw"


def test_chomp_on_a_square_and_on_two_rows():
    assert (winning_moves(4, 4), winning_moves(2, 5)) == ([(2, 2)], [(2, 5)])


def test_games_of_openspiel():
    assert solve(OpenSpiel("tic_tac_toe"), outcome=True).outcome == "draw"
    assert solve(OpenSpiel("tic_tac_toe", by_board=True), outcome=True).outcome == "draw"
    result = solve(OpenSpiel("hex(board_size=3)"))
    assert check(result.certificate, OpenSpiel("hex(board_size=3)")).wins is True
    with pytest.raises(InputError, match="chance"):
        OpenSpiel("kuhn_poker")
