import Verified.Lemma.Safe
/-! Two plans on cells that do not overlap can be followed at once, when the turns alternate. -/
namespace Gamecert.Links

/-- The contest in which an attacker must get `good` cells, and either side must keep such cells from the opponent. -/
def keep (s : Seat) (good : Cells → Prop) : Contest where
  zone := s.game.Free
  won X _ := s.side = s.attacker ∧ good X
  lost _ Y := ¬ good (¬ Y ·)

def Upward (good : Cells → Prop) : Prop := ∀ X X' : Cells, good X → (∀ c, X c → X' c) → good X'

/-- The bound of two plans together. -/
def together (s : Seat) (one other : Nat) : Nat := if s.side = s.attacker then one + other else min one other

variable {s : Seat} {good good' : Cells → Prop} {depth stones stones' turn phase : Nat} {X Y X' Y' : Cells}

theorem keep_trivial (all : ∀ X, good X) : s.Safe (keep s good) depth stones turn X Y := by
  by_cases attacks : s.side = s.attacker
  · exact .of_won ⟨attacks, all _⟩ (· (all _))
  · exact .of_invariant (fun _ _ _ _ => True) attacks (fun _ lost => lost (all _)) (fun _ _ _ => ⟨none, nofun, trivial⟩)
      (fun _ _ _ _ _ => trivial) trivial

/-- A better position serves too, and so does an aim that follows with the help of cells that are `held` already. -/
theorem keep_mono (h : s.Safe (keep s good) depth stones turn X Y) (up : Upward good) (held : Cells)
    (follows : ∀ Z : Cells, (∀ c, held c → Z c) → good Z → good' Z) (serves : s.Serves stones stones')
    (more : ∀ c, X c → X' c) (fewer : ∀ c, Y' c → Y c) (holds : ∀ c, held c → X' c ∧ ¬ Y' c) :
    s.Safe (keep s good') depth stones' turn X' Y' :=
  h.simulate (C := keep s good) (fun _ X Y X' Y' => (∀ c, X c → X' c) ∧ (∀ c, Y' c → Y c) ∧ ∀ c, held c → X' c ∧ ¬ Y' c)
    (fun r won => ⟨won.1, follows _ (fun c h => (r.2.2 c h).1) (up _ _ won.2 r.1)⟩)
    (fun r lost kept => lost (follows _ (fun c h => (r.2.2 c h).2) (up _ _ kept fun c => mt (r.2.1 c))))
    (fun r _ move ok => ⟨move, fun c m => ⟨(ok c m).1, mt (r.2.1 c) (ok c m).2⟩, by grind⟩)
    (fun r _ move ok => ⟨move, by grind, by grind⟩) serves ⟨more, fewer, holds⟩

theorem keep_better (h : s.Safe (keep s good) depth stones turn X Y) (up : Upward good)
    (more : ∀ c, X c → X' c) (fewer : ∀ c, Y' c → Y c) : s.Safe (keep s good) depth stones turn X' Y' :=
  keep_mono h up (fun _ => False) (fun _ _ => id) Seat.serves_self more fewer nofun

/--
The first plan is at the real turn, and the second waits for the opponent. Each sees the opponent on all cells of the other.
The side answers by the plan that can see the opponent's stone, unless one plan has won and leaves all turns to the other.
-/
theorem keep_both {one other : Cells → Prop} {k₁ k₂ : Nat} {Y₁ Y₂ : Cells}
    (alternate : ∀ turn, phase ≤ turn → s.game.mover (turn + 1) = (s.game.mover turn).other) (waits : s.game.mover phase ≠ s.side)
    (first : s.Safe (keep s one) depth k₁ turn X Y₁) (second : s.Safe (keep s other) depth k₂ phase X Y₂)
    (up₁ : Upward one) (up₂ : Upward other) (both : ∀ Z, one Z → other Z → good Z)
    (later : phase ≤ turn) (serves : s.Serves (together s k₁ k₂) stones)
    (busy : s.game.mover turn = s.side → ¬ (s.side = s.attacker ∧ one X))
    (seen : ∀ c, Y c → Y₁ c ∧ Y₂ c ∧ ¬ X c) (apart : ∀ c, s.game.Free c → X c ∨ Y₁ c ∨ Y₂ c) :
    s.Safe (keep s good) depth stones turn X Y := by
  induction depth generalizing one other k₁ k₂ stones turn X Y Y₁ Y₂ with
  | zero => trivial
  | succ depth ih =>
    have same (theirs : s.game.mover turn ≠ s.side) (j) : s.game.mover (turn + j) = s.game.mover (phase + j) := by
      induction j with
      | zero => exact (Side.eq_other.2 theirs).trans (Side.eq_other.2 waits).symm
      | succ j ih => rw [← Nat.add_assoc, ← Nat.add_assoc, alternate _ (by omega), alternate _ (by omega), ih]
    have held (c) (h : X c) : X c ∧ ¬ Y c := ⟨h, fun y => (seen c y).2.2 h⟩
    simp only [Seat.Serves, together] at serves
    by_cases won₂ : s.side = s.attacker ∧ other X
    · exact keep_mono first up₁ X (fun Z more h => both Z h (up₂ _ _ won₂.2 more))
        (by simp only [Seat.Serves, won₂.1, if_true] at serves ⊢; omega) (fun _ => id) (fun c y => (seen c y).1) held
    by_cases won₁ : s.side = s.attacker ∧ one X
    · exact keep_mono (second.at_turn fun j => (same (busy · won₁) j).symm) up₂ X (fun Z more => both Z (up₁ _ _ won₁.2 more))
        (by simp only [Seat.Serves, won₁.1, if_true] at serves ⊢; omega) (fun _ => id) (fun c y => (seen c y).2.1) held
    refine ⟨fun lost => first.1 fun kept₁ => second.1 fun kept₂ => lost (both _
      (up₁ _ _ kept₁ fun c => mt fun y => (seen c y).1) (up₂ _ _ kept₂ fun c => mt fun y => (seen c y).2.1)), .inr ?_⟩
    have goes₁ := first.2.resolve_left won₁
    have goes₂ := second.2.resolve_left won₂
    have enough : (stones = 0 → s.side ≠ s.attacker) ∧ (stones ≠ 0 → k₁ ≠ 0 ∧ k₂ ≠ 0) := by
      have spent₁ (zero : k₁ = 0) : s.side ≠ s.attacker := by rwa [if_pos zero] at goes₁
      have spent₂ (zero : k₂ = 0) : s.side ≠ s.attacker := by rwa [if_pos zero] at goes₂
      clear ih goes₁ goes₂ same seen apart held alternate both; grind
    by_cases zero : stones = 0
    · rw [if_pos zero]; exact enough.1 zero
    obtain ⟨left₁, left₂⟩ := enough.2 zero
    have after (mover) : s.Serves (together s (s.left k₁ mover) k₂) (s.left stones mover) ∧
        s.Serves (together s (s.left k₂ mover) k₁) (s.left stones mover) := by
      by_cases attacks : s.side = s.attacker <;> by_cases spends : mover = s.attacker <;>
        simp only [Seat.Serves, together, Seat.left, attacks, spends, if_true, if_false] at serves ⊢ <;> omega
    rw [if_neg left₁] at goes₁
    rw [if_neg zero]
    by_cases mine : s.game.mover turn = s.side
    · rw [if_pos mine] at goes₁ ⊢
      obtain ⟨move, ok, safe⟩ := goes₁
      refine ⟨move, fun c m => ⟨(ok c m).1, fun y => (ok c m).2 (seen c y).1⟩, ?_⟩
      exact ih safe (keep_better second.shallower up₂ (fun _ => .inl) fun _ => id) up₁ up₂ both (by omega) (after _).1
        (by simp [alternate turn later, mine])
        (fun c y => have ⟨y₁, y₂, free⟩ := seen c y; ⟨y₁, y₂, (·.elim free fun m => (ok c m).2 y₁)⟩)
        fun c free => (apart c free).imp_left .inl
    rw [if_neg mine] at goes₁ ⊢
    intro move ok
    by_cases hidden : ∀ c, move = some c → Y₂ c
    · exact ih (goes₁ move ok) second.shallower up₁ up₂ both (by omega) (after _).1 (fun _ => won₁)
        (fun c y => y.elim (fun y => (seen c y).imp_left .inl) fun m => ⟨.inr m, hidden c m, (ok c m).2⟩)
        fun c free => (apart c free).imp_right (·.imp_left .inl)
    · rw [if_neg left₂, if_neg waits] at goes₂
      have hidden (c) (m : move = some c) : Y₁ c :=
        ((apart c (ok c m).1).resolve_left (ok c m).2).resolve_right fun y => hidden (by simpa [m] using y)
      exact ih ((goes₂ move ok).at_turn fun j => by simpa only [Nat.add_assoc] using (same mine (1 + j)).symm)
        (first.shallower.at_turn (same mine)) up₂ up₁ (fun Z h k => both Z k h) (by omega) (after _).2 (fun _ => won₂)
        (fun c y => y.elim (fun y => have ⟨y₁, y₂, free⟩ := seen c y; ⟨.inl y₂, y₁, free⟩)
          fun m => ⟨.inr m, hidden c m, (ok c m).2⟩)
        fun c free => (apart c free).imp_right (·.symm.imp_left .inl)

end Gamecert.Links
