import Verified.Game.Claim
import Verified.Lemma.Safe
/-! A safe plan decides the real race, in which nobody may pass. -/
namespace Gamecert

/-- `R` relates the attacker's real stones left, the plan's position and the real one. -/
structure Seat.Follows (s : Seat) (C : Contest) (R : Nat → Cells → Cells → Position → Prop) : Prop where
  won : ∀ {k X Y position}, R k X Y position → C.won X Y → s.game.HasWon position s.side
  lost : ∀ {k X Y position}, R k X Y position → s.game.HasWon position s.side.other → C.lost X Y
  full : ∀ {k X Y position}, R k X Y position → s.side = s.attacker → s.game.empties position = 0 → ¬ C.lost X Y →
    s.game.HasWon position s.side
  own : ∀ {k X Y position}, R k X Y position → 0 < s.game.empties position →
    ∀ move : Option Nat, (∀ c, move = some c → C.zone c ∧ ¬ Y c) →
    ∃ cell, s.game.Empty position cell ∧ R (s.left k s.side) (X.add move) Y (position.place s.side cell)
  their : ∀ {k X Y position}, R k X Y position → (s.side ≠ s.attacker → k ≠ 0) → ∀ cell, s.game.Empty position cell →
    (s.game.Free cell ∧ ¬ X cell) ∧ R (s.left k s.side.other) X (Y.add cell) (position.place s.side.other cell)

/-- An attack needs no bound if the turns fill the board. -/
theorem Seat.Follows.race {s : Seat} {C R} (follows : s.Follows C R) {n stones turn X Y position}
    (safe : s.Safe C (n + 1) stones turn X Y) (r : R ((s.game.turns turn n).count s.attacker) X Y position)
    (room : n ≤ s.game.empties position)
    (enough : s.Serves stones ((s.game.turns turn n).count s.attacker) ∨ (s.side = s.attacker ∧ n = s.game.empties position)) :
    s.game.Race s.attacker (s.game.turns turn n) (fun _ => True) position ↔ s.side = s.attacker := by
  induction n using Nat.strongRecOn generalizing stones turn X Y position with | ind n ih
  have alive : ¬ s.game.HasWon position s.side.other := fun won => safe.1 (follows.lost r won)
  have rival : s.side ≠ s.attacker → s.attacker = s.side.other := fun d => (Side.other_eq.2 d).symm
  by_cases won : s.game.HasWon position s.side
  · refine ⟨fun race => Decidable.byContradiction fun d => ?_, fun attacks => .of_won (attacks ▸ won)⟩
    simpa [rival d, alive, won] using race.not_lost
  have step := safe.2.resolve_left fun h => won (follows.won r h)
  by_cases over : s.side ≠ s.attacker ∧ (s.game.turns turn n).count s.attacker = 0
  · exact ⟨fun race => (alive (rival over.1 ▸ race.won_of_no_turns over.2 (by simpa) (by simp))).elim, fun h => (over.1 h).elim⟩
  have some : stones ≠ 0 := fun zero => by rw [if_pos zero] at step; unfold Serves at enough; grind
  rw [if_neg some] at step
  cases n with
  | zero =>
    simp only [Game.turns_zero, List.count_nil, Serves] at over enough
    exact (won (follows.full r (by grind) (by grind) safe.1)).elim
  | succ n =>
    rw [Game.turns_succ] at r enough over ⊢
    have fewer : (s.game.turns (turn + 1) n).count s.attacker =
        s.left ((s.game.mover turn :: s.game.turns (turn + 1) n).count s.attacker) (s.game.mover turn) := by
      unfold left; grind
    have next {cell X' Y'} (empty : s.game.Empty position cell) (safe : s.Safe C (n + 1) (s.left stones (s.game.mover turn))
        (turn + 1) X' Y')
        (r : R _ X' Y' (position.place (s.game.mover turn) cell)) := by
      have := Game.empties_place (side := s.game.mover turn) empty
      exact ih n (Nat.lt_succ_self n) safe r (by omega) (by rw [fewer]; unfold Serves left at *; grind)
    simp only [Game.Race]
    split at step <;> rename_i mover
    · obtain ⟨move, legal, safe⟩ := step
      obtain ⟨cell, empty, r⟩ := follows.own r (by omega) move legal
      have after := next empty (mover ▸ safe) (by rw [fewer, mover]; rw [mover] at r; exact r)
      by_cases attacks : s.side = s.attacker
      · simp only [attacks, iff_true, mover, if_true] at after alive ⊢
        exact .inr ⟨alive, cell, empty, trivial, after⟩
      · simp only [attacks, iff_false, mover, if_false] at after ⊢
        exact fun h => h.elim (rival attacks ▸ alive) fun h => after (h.2 cell empty trivial)
    · have mover := Side.eq_other.2 mover
      have after (cell) (empty : s.game.Empty position cell) :=
        have h := follows.their r (by grind) cell empty
        next empty (mover ▸ step cell (by simpa using h.1)) (by rw [fewer, mover]; rw [mover] at h; exact h.2)
      by_cases attacks : s.side = s.attacker
      · simp only [attacks, iff_true, mover, Side.other_ne, if_false] at after alive ⊢
        exact .inr ⟨alive, fun cell empty _ => after cell empty⟩
      · simp only [attacks, iff_false, if_pos (mover.trans (rival attacks).symm)] at after ⊢
        exact fun h => h.elim (rival attacks ▸ alive) fun ⟨_, cell, empty, _, race⟩ => after cell empty race

end Gamecert
