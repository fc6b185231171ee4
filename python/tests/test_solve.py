"""The commands, their keywords and their results, on games that have names."""

import json
import pickle
import tomllib
from fractions import Fraction
from pathlib import Path

import pytest

import gamecert

ROOT = Path(__file__).parents[2]
KINDS = [
    ("mnk:3,3,3", True),
    ("hex:3", True),
    ("plane:3", True),
    ("nim@1,2,3", False),
    ("pyrat:3,3,1,0", False),
    (ROOT / "examples/arenas/bridge.json", True),
    ({"kind": "positional", "sets": [[1, 2], [3, 4]]}, False),
    (gamecert.family("mnk", 3, 3, 3), True),
    (gamecert.family("nim", 3, 4, 5), True),
    (gamecert.family("clique", 4, 3), False),
]


def test_the_package_has_the_version_of_the_library():
    assert gamecert.__version__ == tomllib.loads((ROOT / "Cargo.toml").read_text())["workspace"]["package"]["version"]


def test_a_game_is_solved_saved_and_checked(tmp_path):
    result = gamecert.solve("mnk:3,3,3", shortest=True)
    assert (result.wins, result.first_move, result.moves, result.checked) == (True, "b2", 4, True)
    for name in ("plain.cert", "packed.cert.zst"):
        result.save(tmp_path / name)
        again = gamecert.check(tmp_path / name, game="mnk:3,3,3")
        assert (again.valid, again.wins, again.moves, again.game_hash) == (True, True, 4, result.game_hash)
    assert (tmp_path / "plain.cert").read_bytes() == result.certificate


@pytest.mark.parametrize(("game", "wins"), KINDS, ids=str)
def test_every_kind_is_solved_and_checked(game, wins):
    result = gamecert.solve(game)
    assert (result.wins, result.checked, result.reason) == (wins, True, None)
    assert gamecert.check(result.certificate, game).wins is wins
    assert gamecert.check(result.certificate).wins is wins
    assert set(result.to_dict()) <= set(gamecert.Result.__annotations__)
    assert "<pre>" in result._repr_html_()
    with pytest.raises(gamecert.Rejected):
        gamecert.check(result.certificate, "mnk:2,2,2")


def test_a_bad_proof_is_rejected_with_its_line():
    proof = gamecert.solve("mnk:3,3,3", shortest=True).certificate
    for bad in (proof.replace(b'"moves":4', b'"moves":3'), proof[: len(proof) // 2], b""):
        with pytest.raises(gamecert.Rejected, match=r"^line \d+"):
            gamecert.check(bad)
    with pytest.raises(gamecert.Rejected, match="another game"):
        gamecert.check(proof, "mnk:3,3,3", first="breaker")


@pytest.mark.parametrize(
    ("game", "flags", "fields"),
    [
        ("mnk:3,3,3", {"strong": True, "outcome": True}, {"outcome": "draw"}),
        ("mnk:3,3,3", {"within": 3}, {"wins": False, "within": 3}),
        ("mnk:3,3,3", {"player": "breaker", "first": 1}, {"wins": True, "player": "breaker"}),
        ("mnk:3,3,3", {"bias": (1, 2)}, {"wins": False}),
        ("mnk:3,3,3", {"fraction": Fraction(2, 3), "shortest": True}, {"moves": 2}),
        ("mnk:3,3,3", {"lead": 2, "shortest": True}, {"moves": 2}),
        ("mnk:3,3,3", {"maker_owns": "a1,a2", "within": 1}, {"first_move": "a3"}),
        ("mnk:3,3,3", {"breaker_owns": ["b2"]}, {"wins": False}),
        ("mnk:3,3,3", {"strong": True, "moves": ["b2", "b1"]}, {"wins": True}),
        ("mnk:3,3,3", {"strong": True, "moves": "1.b2 2.a1"}, {"wins": False}),
        ("mnk:3,3,3", {"engine": "sat", "sat_solver": "varisat", "threads": 1, "seed": 7}, {"engine": "sat"}),
        ("mnk:3,3,3", {"no_check": True, "without": ["pairing"], "within": None}, {"checked": False}),
        ("nim", {"heaps": [3, 4, 5]}, {"first_move": "1,4,5", "value": 2}),
        ("nim", {"heaps": (1, 1), "misere": True}, {"wins": True}),
        ("pyrat:3,3,1,0", {"opponent": "greedy"}, {"opponent": "greedy"}),
        (ROOT / "examples/arenas/loop.pg", {"target": 4, "shortest": True}, {"moves": 2}),
        (ROOT / "examples/arenas/tree.json", {"depth": 1}, {"value": 7.5, "estimate": True}),
    ],
)
def test_keywords_are_the_flags(game, flags, fields):
    result = gamecert.solve(game, **flags)
    assert {key: getattr(result, key) for key in fields} == fields


@pytest.mark.parametrize(
    ("convention", "role", "wins"),
    [
        ("avoider-enforcer", "avoider", False),
        ("avoider-avoider", "first", False),
        ("waiter-client", "waiter", False),
        ("client-waiter", "client", True),
        ("maker-maker", "maker", False),
    ],
)
def test_conventions_have_their_roles(convention, role, wins):
    result = gamecert.solve("mnk:3,3,3", convention=convention)
    assert (result.player, result.wins) == (role, wins)
    assert gamecert.check(result.certificate, "mnk:3,3,3", convention=convention, player=role).wins is wins
    assert result._repr_html_().count("<polygon") == 9
    with pytest.raises(gamecert.Rejected):
        gamecert.check(result.certificate, "mnk:3,3,3")


def test_the_other_commands(tmp_path):
    files = {key: tmp_path / key for key in ("cert", "dimacs", "lrat")}
    assert gamecert.colour("fano", **files).colourable is False
    assert gamecert.check(files["cert"], "fano").colourable is False
    assert "p cnf 7 14" in files["dimacs"].read_text() and files["lrat"].read_text()
    assert gamecert.pairing("mnk:5,5,5").pairable is True
    analysis = gamecert.analyse("mnk:6,6,6")
    assert analysis.engine == "erdos-selfridge" and set(analysis.to_dict()) <= set(gamecert.Result.__annotations__)
    values = gamecert.grundy("subtraction:1,2", upto=5)
    assert (values.values, values.period) == ([0, 1, 2, 0, 1, 2], 3)
    assert gamecert.regions(ROOT / "examples/arenas/bridge.json").undecided == ["ford", "toll"]
    assert "digraph" in gamecert.regions("nim@2", to="dot").text
    assert gamecert.solve(json.loads(gamecert.convert("mnk:3,3,3", "json", first="breaker"))).wins is False
    assert gamecert.encode("hex:2", "qcir").startswith("#QCIR")
    assert "<html" in gamecert.view("hex:2")


def test_a_wrong_keyword_is_a_type_error_with_a_hint():
    with pytest.raises(TypeError, match="solve.*'shortst'; did you mean 'shortest'"):
        gamecert.solve("hex:2", shortst=True)
    with pytest.raises(TypeError, match=r"'upto'; that is for grundy\(\)"):
        gamecert.solve("nim@1", upto=3)


@pytest.mark.parametrize(
    ("game", "flags", "message"),
    [
        ("mnk:3,3", {}, "mnk:W,H,K"),
        ("no/such.txt", {}, "no/such.txt"),
        ("nul\0.txt", {}, "cannot be read"),
        ("clique:4..5,3", {}, "2 games"),
        ([[1, 2]], {}, r"Game\(sets"),
        ({"sets": [[object()]]}, {}, "no form in JSON"),
        ("hex:2", {"within": -1}, "within"),
        ("hex:2", {"within": 1.5}, "within"),
        ("hex:2", {"strong": "no"}, "strong"),
        ("hex:2", {"timeout": float("nan")}, "timeout"),
        ("hex:2", {"memory": "much"}, "memory"),
        ("hex:2", {"threads": 0}, "threads"),
        ("hex:2", {"bias": (0, 1)}, "bias"),
        ("hex:2", {"player": "nobody"}, "maker"),
        ("hex:2", {"player": "waiter"}, "waiter"),
        ("hex:2", {"convention": "none"}, "avoider-enforcer"),
        ("hex:2", {"engine": "magic"}, "minimax"),
        ("hex:2", {"heaps": [1]}, "impartial"),
        ("hex:2", {"moves": {"a1", "b1"}}, "order"),
        ("hex:2", {"cert": "no/such/folder.cert"}, "cannot be written"),
    ],
)
def test_bad_input_is_a_value_error_that_says_why(game, flags, message):
    with pytest.raises(gamecert.InputError, match=message) as caught:
        gamecert.solve(game, **flags)
    assert isinstance(caught.value, ValueError)


def test_a_certificate_is_not_written_over_its_game(tmp_path):
    game = tmp_path / "game.txt"
    game.write_text("a b\na c\n")
    with pytest.raises(gamecert.InputError):
        gamecert.solve(game, cert=game)
    assert gamecert.solve(game, format="plain").first_move == "a"


def test_a_warning_points_at_the_caller():
    with pytest.warns(UserWarning, match="restricts the first move") as caught:
        gamecert.solve(gamecert.Game([[1, 2], [1, 3]], first_moves=[1]), maker_owns=[2])
    assert caught[0].filename == __file__


def test_a_result_has_no_truth_value_and_no_misspelt_field():
    result = gamecert.solve("mnk:2,2,3")
    with pytest.raises(TypeError, match="wins"):
        bool(result)
    assert not hasattr(result, "win") and result.openings is None
    assert "Maker cannot force a win" in repr(result) and "Certificate checked" in str(result)


def test_games_and_results_can_be_pickled(tmp_path):
    game = pickle.loads(pickle.dumps(gamecert.Game([[(0,), 1], [(0,), 2]])))
    result = gamecert.solve(game)
    copy = pickle.loads(pickle.dumps(result))
    assert (copy.first_move, copy.to_dict(), copy._repr_html_()) == ((0,), result.to_dict(), result._repr_html_())
    copy.save(tmp_path / "copy.cert")
    assert gamecert.check(tmp_path / "copy.cert", game).first_move == (0,)
