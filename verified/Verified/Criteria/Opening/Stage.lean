import Verified.Criteria.Opening.First
/-! What holds after each stone of the opening: a criterion that is met from there on proves the claim. -/
namespace Gamecert.Opening

/-- A plan of Maker's that takes so many `stones`, after the `made` ones, keeps the bound. A Breaker who attacks sets none. -/
def inTime (claim : Claim) (made : Nat) (stones : Option Nat) : Bool :=
  claim.attacker = .breaker || !claim.bounded || stones.any (· + made ≤ claim.turns)

/-- The winner has placed `made` stones, and the next stone must go on an `allowed` cell. -/
structure Stage (g : Game) (claim : Claim) (made : Nat) (allowed : Cells) (s : Start) : Prop where
  game_eq : s.game = g
  claim_eq : s.claim = claim
  size : s.owners.size = g.names.size
  placed : ∀ side, ∀ cell ∈ g.placed side, s.position side cell
  room : s.turns.length ≤ g.empties s.position
  fills : claim.winner = .maker → s.turns.length = g.empties s.position
  defence : claim.winner = claim.attacker.other →
    ¬ g.HasWon (fun side => if side = claim.attacker then s.position side else g.start side) claim.attacker →
    (∀ n, (s.turns.take n).count claim.attacker ≤ s.stonesLeft → ¬ g.Race claim.attacker (s.turns.take n) allowed s.position) →
    claim.Holds g
  offence : claim.winner = .maker → g.breakerSets.getD [] = [] → ¬ g.HasWon s.position .breaker →
    ∀ stones, inTime claim made stones →
    (∀ n, (s.turns.length ≤ n ∨ ∃ k, stones = some k ∧ k ≤ (s.turns.take n).count .maker) →
      g.Race .maker (s.turns.take n) allowed s.position) → claim.Holds g

variable {g : Game} {claim : Claim} {made : Nat} {allowed : Cells} {s : Start}

theorem stage_first (ok : claim.Ok g) : Stage g claim 0 claim.Allows (first g claim) := by
  obtain ⟨short, n, le, count⟩ := horizon_spec ok
  have turns : (first g claim).turns = g.turns 0 (horizon g claim) := rfl
  have whole (maker : claim.winner = .maker) : horizon g claim = g.freeCount := by simp [horizon, maker]
  refine ⟨rfl, rfl, size_first, ?_, ?_, ?_, ?_, ?_⟩ <;>
    simp only [position_first ok.valid, turns, Game.length_turns, ok.valid.empties_start]
  · exact fun _ _ m => m
  · exact short
  · exact whole
  · intro defends _ h
    have := h n
    rw [take_turns le] at this
    exact ⟨n, by omega, count, iff_of_false (this (Nat.le_of_eq count)) (by simp [defends])⟩
  · intro maker _ _ stones early h
    by_cases unbounded : claim.winner = claim.attacker → claim.bounded = false
    · have := h _ (.inl (Nat.le_refl _))
      rw [take_turns (Nat.le_refl _), whole maker] at this
      exact holds_of_race ok (maker ▸ this) unbounded
    · have attacks : claim.attacker = .maker := by grind
      have bounded : claim.bounded := by grind
      have := h n
      rw [take_turns le, ← attacks, count] at this
      exact ⟨n, by omega, count, iff_of_true (this (.inr (by simpa [inTime, attacks, bounded, Option.any_eq_true] using early)))
        (by grind)⟩

/-- The next stone is the winner's choice, or the loser's only move. -/
theorem Stage.place {mover cell} (stage : Stage g claim made allowed s) (next : s.turns.head? = some mover)
    (empty : g.Empty s.position cell) (ok : allowed cell) (only : mover ≠ claim.winner → ∀ c, allowed c → c = cell) :
    Stage g claim (if mover = claim.winner then made + 1 else made) (fun _ => True) (place mover cell s) := by
  obtain ⟨rest, turns⟩ := List.head?_eq_some_iff.1 next
  have tail : (Opening.place mover cell s).turns = rest := by simp [Opening.place, turns]
  have left : (Opening.place mover cell s).stonesLeft = if mover = claim.attacker then s.stonesLeft - 1 else s.stonesLeft := by
    simp [Opening.place, stage.claim_eq]
  have position := position_place (side := mover) (stage.size ▸ empty.1) (empty_iff.1 empty).2
  have fewer := Game.empties_place (side := mover) empty
  obtain ⟨game_eq, claim_eq, size, placed, room, fills, defence, offence⟩ := stage
  simp only [turns, List.length_cons] at room fills defence offence
  refine ⟨game_eq, claim_eq, by simpa [Opening.place], ?_, ?_, ?_, ?_, ?_⟩ <;> simp only [position, tail, left]
  · exact fun side c m => .inl (placed side c m)
  · omega
  · intro maker; have := fills maker; omega
  · intro defends before h
    have notYet : ¬ g.HasWon s.position claim.attacker := fun won =>
      before (won.mono (by simp +contextual) (by simpa [Game.start] using placed _))
    refine defence defends (fun won => before (won.mono (by simp +contextual) (by simp))) fun n count race => ?_
    cases n with
    | zero => exact notYet race
    | succ n =>
      refine h n ?_ (race_of_cons empty ok (fun eq => only (by simp [eq, defends])) notYet race)
      simp only [List.take_succ_cons, List.count_cons, beq_iff_eq] at count
      split <;> simp only [*, if_true, if_false] at count <;> omega
  · intro maker noRace alive stones early h
    have alive : ¬ g.HasWon s.position .breaker := fun won => alive (by
      cases sets : g.breakerSets <;> simp only [Game.HasWon, sets] at won ⊢
      · exact fun reached => won (reached.mono (by grind) (by grind))
      · simp_all)
    rw [maker] at only early
    refine offence maker noRace alive (stones.map (· + if mover = .maker then 1 else 0)) ?_ fun n enough => ?_
    · cases stones <;> simp [inTime] at early ⊢ <;> grind
    cases n with
    | zero =>
      obtain ⟨rfl, rfl⟩ : stones = some 0 ∧ mover = .breaker := by cases stones <;> cases mover <;> simp at enough ⊢; exact enough
      exact Game.HasWon.of_place (side := .maker) (h 0 (by simp))
    | succ n =>
      refine race_cons empty ok only alive (h n ?_)
      cases stones <;> simpa [List.count_cons] using enough

theorem Stage.ok (stage : Stage g claim made allowed s) (valid : g.Valid) (done : s.turns.head? ≠ some claim.winner) : s.Ok := by
  obtain ⟨rfl, rfl, size, placed, room, -⟩ := stage
  exact ⟨valid, size, placed, room, done⟩

theorem Stage.holds_of_defended (stage : Stage g claim made allowed s) (ok : s.Ok) (defence : s.IsDefence) (h : s.Defended) :
    claim.Holds g := by
  obtain ⟨rfl, rfl, -, -, -, -, carry, -⟩ := stage
  refine carry defence.defends h.before fun n count race => h.after n count (race_allowed race (by simp) fun head => ?_)
  have := ok.loserFirst
  rw [defence.defends] at this
  rw [List.head?_take] at head; grind

theorem Stage.holds_of_forced {stones} (stage : Stage g claim made allowed s) (ok : s.Ok) (offence : s.IsOffence)
    (early : inTime claim made stones) (h : s.Forced stones) : claim.Holds g := by
  obtain ⟨rfl, rfl, -, -, -, -, -, carry⟩ := stage
  refine carry offence.maker offence.noRace (fun lost => ?_) stones early fun n enough =>
    race_allowed (h n enough) (fun head => ?_) (by simp)
  · have won := (h _ (.inl (Nat.le_refl _))).not_lost.resolve_right (not_not_intro lost)
    have := offence.noRace
    cases sets : s.game.breakerSets <;> simp only [Game.HasWon, sets] at lost
    · exact lost (Goal.Reached.mono won (by simp +contextual [Start.position]) fun _ b => b)
    · simp_all
  · have := ok.loserFirst
    rw [offence.maker] at this
    rw [List.head?_take] at head; grind

end Gamecert.Opening
