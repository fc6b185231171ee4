import Verified.Game.Claim
/-! From a race that the winner of a claim wins on the whole board to the claim itself. -/
namespace Gamecert.Opening

variable {g : Game} {claim : Claim} {side : Side} {turns : List Side} {allowed : Cells} {position : Position}

theorem take_turns {n m} (h : n ≤ m) : (g.turns 0 m).take n = g.turns 0 n := by
  simp [Game.turns, ← List.map_take, ← List.range_eq_range', List.take_range, Nat.min_eq_left h]

/-- The two strategies would meet in a play that both sides win first. -/
private theorem not_both_race (notBoth : ¬ (g.HasWon position side ∧ g.HasWon position side.other))
    (h : g.Race side turns allowed position) (n) : ¬ g.Race side.other (turns.take n) allowed position := fun k => by
  induction turns generalizing allowed position n with
  | nil => rw [List.take_nil] at k; exact notBoth ⟨h, k⟩
  | cons mover turns ih =>
    have one := h.not_lost
    have two := k.not_lost
    rw [Side.other_other] at two
    cases n with
    | zero => have : g.HasWon position side.other := k; grind
    | succ n =>
      have running : ¬ g.HasWon position side ∧ ¬ g.HasWon position side.other := by grind
      simp only [List.take_succ_cons, Game.Race, Side.other_other, running, false_or, not_false_eq_true, true_and] at h k
      by_cases eq : mover = side
      · subst eq
        simp only [if_true, Side.ne_other, if_false] at h k
        obtain ⟨cell, empty, ok, h⟩ := h
        exact ih (fun both => running.2 (Game.HasWon.of_place (by simpa using both.2))) h n (k cell empty ok)
      · obtain rfl := Side.eq_other.2 eq
        simp only [if_true, Side.other_ne, if_false] at h k
        obtain ⟨cell, empty, ok, k⟩ := k
        exact ih (fun both => running.1 both.1.of_place) (h cell empty ok) n k

theorem holds_of_race (ok : claim.Ok g) (h : g.Race claim.winner (g.turns 0 g.freeCount) claim.Allows g.start)
    (inTime : claim.winner = claim.attacker → claim.bounded = false) : claim.Holds g := by
  by_cases same : claim.winner = claim.attacker
  · exact ⟨_, Nat.le_refl _, ok.turns_eq (inTime same), iff_of_true (same ▸ h) same⟩
  · obtain ⟨n, le, count⟩ := ok.fits
    have := not_both_race (by have := ok.valid.notBothWon; cases claim.winner <;> grind) h n
    rw [take_turns le, Side.other_eq.2 same] at this
    exact ⟨n, le, count, iff_of_false this same⟩

/-- More choice for the first stone helps the side that places it. -/
theorem race_allowed {other : Cells} (h : g.Race side turns allowed position)
    (more : turns.head? = some side → ∀ c, g.Empty position c → allowed c → other c)
    (fewer : turns.head? = some side.other → ∀ c, other c → allowed c) : g.Race side turns other position := by
  cases turns with
  | nil => exact h
  | cons mover turns =>
    have := @Side.eq_other mover side
    simp only [Game.Race, List.head?_cons, Option.some.injEq] at *; grind

/-- When the next stone is known, a race is as good as the race after it. The winner picks it, or else there is no choice. -/
theorem race_cons {mover cell} (empty : g.Empty position cell) (ok : allowed cell)
    (only : mover ≠ side → ∀ c, allowed c → c = cell) (alive : ¬ g.HasWon position side.other)
    (h : g.Race side turns (fun _ => True) (position.place mover cell)) : g.Race side (mover :: turns) allowed position := by
  refine .inr ⟨alive, ?_⟩
  split
  · exact ⟨cell, empty, ok, h⟩
  · exact fun c _ a => only ‹_› c a ▸ h

theorem race_of_cons {mover cell} (empty : g.Empty position cell) (ok : allowed cell)
    (only : mover = side → ∀ c, allowed c → c = cell) (notYet : ¬ g.HasWon position side)
    (h : g.Race side (mover :: turns) allowed position) : g.Race side turns (fun _ => True) (position.place mover cell) := by
  have := (h.resolve_left notYet).2
  split at this
  · obtain ⟨c, _, a, h⟩ := this; exact only ‹_› c a ▸ h
  · exact this cell empty ok

end Gamecert.Opening
