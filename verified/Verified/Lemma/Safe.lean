import Verified.Game.Basic
/-!
The game in which lemmas hold. It has no last turn, either side may pass, and to name a cell that one has is a pass too.
-/
namespace Gamecert

/-- The side that a plan is for, in a task with this attacker. -/
structure Seat where
  game : Game
  attacker : Side
  side : Side

/-- What a plan may take and must achieve. `won` and `lost` take the side's stones, and then the opponent's. -/
structure Contest where
  zone : Cells
  won : Cells → Cells → Prop
  lost : Cells → Cells → Prop

namespace Seat
variable (s : Seat)

/-- The attacker's stones that are left after a move of `mover`. -/
def left (stones : Nat) (mover : Side) : Nat := if mover = s.attacker then stones - 1 else stones

/--
`s.Safe C depth stones turn X Y`: holding `X` against `Y`, the side can avoid defeat for `depth` turns.

Play ends when the side has won, or when the attacker has used up its `stones`. The latter is a defeat for an attack.
So an attack, like a defence, is a plan that is safe at every depth.
-/
def Safe (C : Contest) : (depth stones turn : Nat) → (X Y : Cells) → Prop
  | 0, _, _, _, _ => True
  | depth + 1, stones, turn, X, Y => ¬ C.lost X Y ∧ (C.won X Y ∨
    if stones = 0 then s.side ≠ s.attacker
    else if s.game.mover turn = s.side then
      ∃ move : Option Nat, (∀ c, move = some c → C.zone c ∧ ¬ Y c) ∧
        Safe C depth (s.left stones s.side) (turn + 1) (X.add move) Y
    else ∀ move : Option Nat, (∀ c, move = some c → s.game.Free c ∧ ¬ X c) →
        Safe C depth (s.left stones s.side.other) (turn + 1) X (Y.add move))

/-- A plan for `stones` of the attacker's serves for `stones'` too. -/
def Serves (stones stones' : Nat) : Prop := if s.side = s.attacker then stones ≤ stones' else stones' ≤ stones

variable {s} {C D : Contest} {depth stones stones' turn : Nat} {X Y X' Y' : Cells}

@[simp] theorem serves_self : s.Serves stones stones := by simp [Serves]

theorem Safe.of_won (won : C.won X Y) (lost : ¬ C.lost X Y) : s.Safe C depth stones turn X Y := by
  cases depth <;> simp [Safe, *]

theorem Safe.shallower (h : s.Safe C (depth + 1) stones turn X Y) : s.Safe C depth stones turn X Y := by
  induction depth generalizing stones turn X Y with
  | zero => trivial
  | succ depth ih =>
    refine ⟨h.1, h.2.imp_right fun h => ?_⟩
    by_cases zero : stones = 0 <;> by_cases own : s.game.mover turn = s.side <;>
      simp only [zero, own, if_true, if_false] at h ⊢
    · exact h
    · exact h
    · exact h.imp fun _ h => ⟨h.1, ih h.2⟩
    · exact fun move ok => ih (h move ok)

/-- Only the turns ahead matter. -/
theorem Safe.at_turn {turn'} (h : s.Safe C depth stones turn X Y)
    (same : ∀ j, s.game.mover (turn + j) = s.game.mover (turn' + j)) : s.Safe C depth stones turn' X Y := by
  suffices s.Safe C depth stones turn X Y ↔ s.Safe C depth stones turn' X Y from this.1 h
  clear h
  induction depth generalizing stones turn turn' X Y with
  | zero => rfl
  | succ depth ih =>
    have later (j) : s.game.mover (turn + 1 + j) = s.game.mover (turn' + 1 + j) := by
      simpa [Nat.add_assoc] using same (1 + j)
    simp only [Safe, ih later, show s.game.mover turn = s.game.mover turn' from same 0]

/--
The side plays `D` by following its plan for `C` on an imagined board. `R` relates the attacker's real stones left, the
imagined position and the real one.
-/
theorem Safe.simulate (R : Nat → Cells → Cells → Cells → Cells → Prop)
    (won : ∀ {k X Y X' Y'}, R k X Y X' Y' → C.won X Y → D.won X' Y')
    (lost : ∀ {k X Y X' Y'}, R k X Y X' Y' → D.lost X' Y' → C.lost X Y)
    (own : ∀ {k X Y X' Y'}, R k X Y X' Y' → k ≠ 0 → ∀ move : Option Nat, (∀ c, move = some c → C.zone c ∧ ¬ Y c) →
      ∃ real : Option Nat, (∀ c, real = some c → D.zone c ∧ ¬ Y' c) ∧ R (s.left k s.side) (X.add move) Y (X'.add real) Y')
    (their : ∀ {k X Y X' Y'}, R k X Y X' Y' → k ≠ 0 → ∀ real : Option Nat, (∀ c, real = some c → s.game.Free c ∧ ¬ X' c) →
      ∃ move : Option Nat, (∀ c, move = some c → s.game.Free c ∧ ¬ X c) ∧ R (s.left k s.side.other) X (Y.add move)
        X' (Y'.add real))
    (h : s.Safe C depth stones turn X Y) (serves : s.Serves stones stones') (r : R stones' X Y X' Y') :
    s.Safe D depth stones' turn X' Y' := by
  induction depth generalizing stones stones' turn X Y X' Y' with
  | zero => trivial
  | succ depth ih =>
    refine ⟨fun l => h.1 (lost r l), h.2.imp (won r) fun h => ?_⟩
    have after (mover) : s.Serves (s.left stones mover) (s.left stones' mover) := by
      unfold Serves left at *; grind
    by_cases zero' : stones' = 0
    · rw [if_pos zero']; intro attacks
      have : stones = 0 := by unfold Serves at serves; grind
      exact (if_pos this ▸ h) attacks
    have zero : stones ≠ 0 := fun zero => by rw [if_pos zero] at h; unfold Serves at serves; grind
    by_cases mine : s.game.mover turn = s.side <;> simp only [zero, zero', mine, if_true, if_false] at h ⊢
    · obtain ⟨move, ok, safe⟩ := h
      exact (own r zero' move ok).imp fun _ real => ⟨real.1, ih safe (after _) real.2⟩
    · intro real ok
      obtain ⟨move, ok, r⟩ := their r zero' real ok
      exact ih (h move ok) (after _) r

/-- A defence by an invariant of the attacker's stones left, the turn and the position. -/
theorem Safe.of_invariant (I : Nat → Nat → Cells → Cells → Prop) (defends : s.side ≠ s.attacker)
    (lost : ∀ {k t X Y}, I k t X Y → ¬ C.lost X Y)
    (own : ∀ {k t X Y}, I k t X Y → k ≠ 0 → s.game.mover t = s.side →
      ∃ move : Option Nat, (∀ c, move = some c → C.zone c ∧ ¬ Y c) ∧ I k (t + 1) (X.add move) Y)
    (their : ∀ {k t X Y}, I k t X Y → k ≠ 0 → s.game.mover t = s.attacker →
      ∀ move : Option Nat, (∀ c, move = some c → s.game.Free c ∧ ¬ X c) → I (k - 1) (t + 1) X (Y.add move))
    (h : I stones turn X Y) : s.Safe C depth stones turn X Y := by
  have other : s.side.other = s.attacker := Side.other_eq.2 defends
  induction depth generalizing stones turn X Y with
  | zero => trivial
  | succ depth ih =>
    refine ⟨lost h, .inr ?_⟩
    by_cases zero : stones = 0 <;> by_cases mine : s.game.mover turn = s.side <;>
      simp only [zero, mine, left, defends, other, if_true, if_false, ne_eq, not_false_eq_true]
    · exact (own h zero mine).imp fun _ h => ⟨h.1, ih h.2⟩
    · exact fun move ok => ih (their h zero (other ▸ Side.eq_other.2 mine) move ok)

end Seat
end Gamecert
