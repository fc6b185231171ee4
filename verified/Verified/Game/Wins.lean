import Verified.Game.Basic
/-! Forced wins: a larger bound does no harm, and the two sides never both have one. -/
namespace Gamecert.Game
variable {g : Game} {player : Side} {position : Position} {turn moves : Nat}

theorem Wins.mono {more} (h : g.Wins player position turn moves) (le : moves ≤ more) : g.Wins player position turn more := by
  induction h generalizing more with
  | won won => exact .won won
  | move cell alive mover legal _ ih =>
    obtain _ | more := more
    · omega
    · exact .move cell alive mover legal (ih (by omega))
  | wait alive mover some _ ih => exact .wait alive mover some fun cell legal => ih cell legal le

theorem Wins.goes_on (h : g.Wins player position turn moves) (notYet : ¬ g.HasWon position player) :
    ¬ g.HasWon position player.other ∧ ∃ cell, g.Legal position turn cell := by
  cases h with
  | won won => contradiction
  | move cell alive _ legal => exact ⟨alive, cell, legal⟩
  | wait alive _ some => exact ⟨alive, some⟩

theorem Wins.after_move (h : g.Wins player position turn moves) (notYet : ¬ g.HasWon position player)
    (mover : g.mover turn = player) :
    ∃ cell fewer, moves = fewer + 1 ∧ g.Legal position turn cell ∧
      g.Wins player (position.place player cell) (turn + 1) fewer := by
  cases h with
  | won won => contradiction
  | move cell _ _ legal wins => exact ⟨cell, _, rfl, legal, wins⟩
  | wait _ other => simp [mover] at other

theorem Wins.after_reply (h : g.Wins player position turn moves) (notYet : ¬ g.HasWon position player)
    (mover : g.mover turn = player.other) (cell) (legal : g.Legal position turn cell) :
    g.Wins player (position.place player.other cell) (turn + 1) moves := by
  cases h with
  | won won => contradiction
  | move _ _ own => simp [mover] at own
  | wait _ _ _ all => exact all cell legal

/-- Play the two strategies against each other. One stone never wins for both sides. -/
theorem Wins.not_other {others} (h : g.Wins player position turn moves)
    (notBoth : ¬ (g.HasWon position player ∧ g.HasWon position player.other)) : ¬ g.Wins player.other position turn others := by
  induction h generalizing others with
  | won won => exact fun rival => (rival.goes_on fun lost => notBoth ⟨won, lost⟩).1 (by simpa using won)
  | move cell alive mover legal _ ih =>
    refine fun rival => ih (others := others) (fun both => alive (.of_place (cell := cell) (by simpa using both.2))) ?_
    simpa using rival.after_reply alive (by simpa using mover) cell legal
  | wait alive mover _ _ ih =>
    intro rival
    obtain ⟨cell, _, -, legal, wins⟩ := rival.after_move alive mover
    exact ih cell legal (fun both => (rival.goes_on alive).1 (by simpa using both.1.of_place)) wins

theorem CanWin.unbounded : ∀ {within}, g.CanWin player within → g.CanWin player none
  | none, h => h
  | some moves, h => ⟨moves, h⟩

theorem CanWin.relax : ∀ {within : Option Nat}, g.CanWin player (some moves) → within.all (moves ≤ ·) → g.CanWin player within
  | none, h, _ => h.unbounded
  | some _, h, le => Wins.mono h (by simpa using le)

theorem CanWin.not_other {within others} (h : g.CanWin player within) (v : g.Valid) : ¬ g.CanWin player.other others := by
  intro rival
  obtain ⟨_, wins⟩ := h.unbounded
  obtain ⟨_, loses⟩ := rival.unbounded
  refine wins.not_other ?_ loses
  cases player
  · exact v.notBothWon
  · exact fun both => v.notBothWon both.symm

end Gamecert.Game
