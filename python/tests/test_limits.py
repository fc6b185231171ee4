"""Limits, Ctrl-C, progress and threads. Hex on 11 by 11 stands for work that never ends."""

import _thread
import multiprocessing
import threading

import pytest

import gamecert
from gamecert import _progress

ENDLESS = "hex:11"


@pytest.mark.parametrize(
    ("game", "flags", "word"), [(ENDLESS, {"timeout": 0.05}, "time"), ("mnk:900,900,5", {"memory": "1M"}, "memory")]
)
def test_a_limit_gives_no_answer_and_the_next_call_works(game, flags, word, tmp_path):
    result = gamecert.solve(game, **flags)
    assert (result.wins, result.checked, result.certificate) == (None, False, None)
    assert word in result.reason and "unknown" in result._repr_html_()
    with pytest.raises(gamecert.InputError, match="no certificate"):
        result.save(tmp_path / "none.cert")
    assert gamecert.solve("hex:2").wins is True


def test_a_limit_on_a_check_neither_accepts_nor_rejects():
    result = gamecert.check(gamecert.solve("hex:3").certificate, timeout=0)
    assert (result.valid, result.wins, result.checked) == (None, None, False) and "time" in result.reason


def test_a_limit_on_a_page_is_an_exception():
    with pytest.raises(gamecert.LimitReached):
        gamecert.view(ENDLESS, timeout=0)


def test_what_the_process_held_before_does_not_count():
    ballast = b"x" * (300 << 20)
    assert gamecert.solve("hex:4", memory="100M").wins is True and ballast


def test_another_thread_runs_during_a_solve_and_ctrl_c_stops_it():
    # The timer's thread needs the interpreter's lock to do this.
    threading.Timer(0.3, _thread.interrupt_main).start()
    with pytest.raises(KeyboardInterrupt):
        gamecert.solve(ENDLESS, timeout=60)
    assert gamecert.solve("hex:2").wins is True


def test_a_function_hears_of_progress_and_can_stop_the_work():
    seen = []

    def listen(progress):
        seen.append(progress)
        if progress.positions and len(seen) > 1:
            raise LookupError

    with pytest.raises(LookupError):
        gamecert.solve(ENDLESS, progress=listen, timeout=60)
    assert seen[0].seconds < seen[-1].seconds


def test_progress_is_one_line_that_is_wiped_at_the_end(capsys, monkeypatch):
    monkeypatch.setattr(_progress, "QUIET_SECONDS", 0)
    gamecert.solve(ENDLESS, timeout=1, progress=True)
    shown = capsys.readouterr().err
    assert "positions" in shown and "\n" not in shown and shown.endswith(" \r")


@pytest.mark.filterwarnings("ignore:.*fork.*:DeprecationWarning")
def test_a_pool_of_processes_solves_games():
    games = [gamecert.family("domination", [(0, leaf) for leaf in range(1, size)]) for size in (2, 3, 4)]
    with multiprocessing.Pool(2) as pool:
        assert [result.first_move for result in pool.map(gamecert.solve, games)] == [None, 0, 0]
