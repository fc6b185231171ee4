import Verified.Game.Determinacy
/-! Tiny games, decided from the definition with no certificate, and two general facts that any right definition must have. -/
namespace Gamecert.Examples
open Game

/-- A Maker-Breaker game on an empty board, with Maker first and alternating turns. -/
def plain (names : Array String) (goal : Goal) : Game :=
  { names, goal, breakerSets := none, placed := fun _ => [], opening := #[], cycle := #[.maker, .breaker],
    length := none, firstMoves := none }

/-- Maker needs `a`, and one of `b` and `c`. -/
def fork : Game := plain #["a", "b", "c"] (.fill [[0, 1], [0, 2]])

/-- Maker needs both cells. -/
def pair : Game := plain #["a", "b"] (.fill [[0, 1]])

/-- Either side wins by taking both cells. -/
def strongPair : Game := { pair with breakerSets := some [[0, 1]] }

/-- `a` lies on one border, and touches `b` and `c`, which lie on the other. -/
def bridge : Game := plain #["a", "b", "c"] (.connect (hubs := [[0, 1], [0, 2]]) (terminals := [[0], [1, 2]]))

attribute [local simp] plain fork pair strongPair HasWon Legal start

@[local simp] private theorem exists_of_two {a b : Nat} : ∃ cell, cell ≠ a → cell = b := ⟨b, fun _ => rfl⟩

theorem fork_valid : fork.Valid := by constructor <;> simp [lists, Goal.lists, Goal.Reached]

/-- Maker takes `a`, and then the cell that Breaker leaves. -/
private theorem a_then_another {goal : Goal} (enough : ∀ M B : Cells, M 0 → M 1 ∨ M 2 → goal.Reached M B) :
    (plain #["a", "b", "c"] goal).CanWin .maker (some 2) := by
  refine .move 0 (by simp [enough]) rfl (by simp) (.wait (by simp [enough]) rfl ⟨1, by simp⟩ fun reply legal => ?_)
  obtain rfl | rfl : reply = 1 ∨ reply = 2 := by have := legal.2.1 .maker; have := legal.1; simp at *; omega
  · exact .move 2 (by simp [enough]) (by simp [mover]) (by simp) (.won (by simp [enough]))
  · exact .move 1 (by simp [enough]) (by simp [mover]) (by simp) (.won (by simp [enough]))

theorem maker_wins_fork_in_two : fork.CanWin .maker (some 2) :=
  a_then_another fun M B a other => by simpa [Goal.Reached, a] using other

theorem maker_does_not_win_fork_in_one : ¬ fork.CanWin .maker (some 1) := by
  intro h
  obtain ⟨cell, moves, _, -, h⟩ := Wins.after_move h (by simp [Goal.Reached]) rfl
  have h := h.after_reply (by simp [Goal.Reached]; omega) rfl (if cell = 0 then 1 else 0) (by simp; grind)
  obtain ⟨_, _, _, -⟩ := h.after_move (by simp [Goal.Reached]; omega) rfl
  omega

theorem breaker_wins_pair : pair.CanWin .breaker (some 1) := by
  refine .wait (by simp [Goal.Reached]) rfl ⟨0, by simp⟩ fun cell legal => ?_
  obtain rfl | rfl : cell = 0 ∨ cell = 1 := by have : cell < 2 := legal.1; omega
  · exact .move 1 (by simp [Goal.Reached]) rfl (by simp) (.won (by simp [Goal.Reached]))
  · exact .move 0 (by simp [Goal.Reached]) rfl (by simp) (.won (by simp [Goal.Reached]))

/-- Breaker takes the other cell, and the board is full. -/
private theorem other_cell (breakerSets) : ¬ { pair with breakerSets }.CanWin .maker none := by
  intro ⟨_, h⟩
  obtain ⟨cell, _, -, legal, h⟩ := h.after_move (by simp [Goal.Reached]) rfl
  have : cell < 2 := legal.1
  have h := h.after_reply (by simp [Goal.Reached]; omega) rfl (1 - cell) (by simp; omega)
  obtain ⟨last, exist, empty, -⟩ := (h.goes_on (by simp [Goal.Reached]; omega)).2
  have maker := empty .maker
  have breaker := empty .breaker
  simp at exist maker breaker; omega

theorem maker_does_not_win_pair : ¬ pair.CanWin .maker none := other_cell none

theorem strongPair_is_drawn : ¬ strongPair.CanWin .maker none ∧ ¬ strongPair.CanWin .breaker none := by
  refine ⟨other_cell _, fun ⟨_, h⟩ => ?_⟩
  have h := h.after_reply (by simp) rfl 0 (by simp)
  obtain ⟨cell, _, -, legal, h⟩ := h.after_move (by simp) rfl
  obtain rfl : cell = 1 := by have taken := legal.2.1 .maker; have : cell < 2 := legal.1; simp at taken; omega
  obtain ⟨last, exist, empty, -⟩ := (h.goes_on (by simp)).2
  have maker := empty .maker
  have breaker := empty .breaker
  simp at exist maker breaker; omega

/-- The borders are the hubs 0 and 1. The path crosses the hub 2 or the hub 3. -/
theorem maker_wins_bridge : bridge.CanWin .maker (some 2) := a_then_another fun M _ a other => by
  have path : Joined [[0], [1, 2], [0, 1], [0, 2]] M 0 1 := other.elim
    (fun b => .step (b := 2) 1 (.step 0 (.stay 0) a (by simp) (by simp)) b (by simp) (by simp))
    (fun c => .step (b := 3) 2 (.step 0 (.stay 0) a (by simp) (by simp)) c (by simp) (by simp))
  exact fun
    | 0, _, 0, _ | 1, _, 1, _ => .stay _
    | 0, _, 1, _ => path
    | 1, _, 0, _ => path.symm

/-- The two sides never both win, whatever their bounds. -/
theorem never_both {g : Game} (valid : g.Valid) (a b : Option Nat) : ¬ (g.CanWin .maker a ∧ g.CanWin .breaker b) :=
  fun both => both.1.not_other valid both.2

/-- A Maker-Breaker game with no length is won by exactly one side. -/
theorem exactly_one {g : Game} (valid : g.Valid) (weak : g.breakerSets = none) (endless : g.length = none) :
    g.CanWin .breaker none ↔ ¬ g.CanWin .maker none :=
  have full : g.playLength = g.freeCount := by simp [playLength, endless]
  canWin_breaker_iff valid weak full (by rw [turnsWithin, full])

end Gamecert.Examples
