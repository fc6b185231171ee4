import Verified.Rules.Reach
/-! The rules `reached` and `slow`, whose plans take no cell. -/
namespace Gamecert
namespace Board

def uniformNeeds (b : Board) (opponent : Side) (need : Nat) (zone : CellSet) : Array Nat :=
  match b.family opponent with
  | some f => f.sets.map (beyondZone · need zone)
  | none => #[]

def reached (b : Board) (side : Side) (own zone : List Nat) : Checked Lemma := do
  let zone ← b.freeCells (own ++ zone)
  let own := CellSet.ofList own
  let theirs := b.free.without zone
  require (b.hasReached own theirs side) s!"{side.name} has not reached the goal"
  require ((b.family side.other).isSome ∨ !b.hasReached theirs own side.other)
    s!"{side.other.name} may have reached the goal already"
  let bound := if side = b.attacker then 0 else forever
  return { side, phase := none, bound, own, zone, needs := b.uniformNeeds side.other 1 zone, goal := some own }

def requireSlow (b : Board) (bound : Nat) (own zone : CellSet) (bars : List (List Nat)) : Checked Unit := do
  if b.attacker = .breaker ∧ (b.family .breaker).isNone then
    _ ← b.distinctCells bars.flatten
    require (bars.all fun bar => b.makerHas (own.insertAll bar) (b.free.without (own.insertAll bar)))
      "a bar does not give Maker the goal"
    require (bound < bars.length) "the attacker may be fast enough"
  else
    require bars.isEmpty "bars serve only against an attacker who blocks"
    require ((b.family b.attacker).isSome ∨ (b.makerDistance (b.free.without zone) own).all (bound < ·))
      "the attacker may be fast enough"

def slow (b : Board) (within : Option Nat) (own zone : List Nat) (bars : List (List Nat)) : Checked Lemma := do
  let bound := within.getD forever
  let zone ← b.freeCells (own ++ zone ++ bars.flatten)
  let own := CellSet.ofList own
  b.requireSlow bound own zone bars
  return { side := b.attacker.other, phase := none, bound, own, zone, needs := b.uniformNeeds b.attacker (outOfReach bound) zone }

variable {b : Board} {l : Lemma}

private theorem overrun_uniform {opponent f i need zone} {Y : Cells} (family : b.family opponent = some f) (lt : i < f.size)
    (h : Overrun (f.set i) ((b.uniformNeeds opponent need zone).getD i 0) zone.Has Y) :
    need < blocked ∧ need ≤ count Y (f.set i) := by
  have lt : i < f.sets.size := lt
  rw [show (b.uniformNeeds opponent need zone).getD i 0 = beyondZone (f.set i) need zone by
    simp [uniformNeeds, family, Family.set, lt]] at h
  have : count zone.Has (f.set i) = (f.set i).countP zone.contains := count_eq_countP (by simp)
  have := count_mono h.2.1
  unfold Overrun beyondZone at h; grind

theorem reached_sound {side own zone} (ok : b.Ok) (h : b.reached side own zone = .ok l) : l.Holds b := by
  simp only [reached, bind_ok, freeCells_ok, require_ok, pure_ok, exists_unit, ok.free] at h
  obtain ⟨_, ⟨free, rfl⟩, has, first, rfl⟩ := h
  refine ⟨⟨by grind, by grind, by grind, by simp⟩, fun turn _ depth => ?_⟩
  have owned (c) (h : (CellSet.ofList own).Has c) : b.game.Free c := by grind
  have makers := makerHas_sound (maker := .ofList own) (breaker := b.free.without (.ofList (own ++ zone))) ok
    (by grind) (by simp +contextual [ok.free])
  cases family : b.family side.other with
  | some f =>
    have reaches : b.Reaches side (CellSet.ofList own).Has := by
      unfold Reaches
      cases mine : b.family side with
      | some g => cases side <;> exact Fills.of_isFilled mine (by simpa [hasReached, makerHas, mine] using has)
      | none =>
        have := ok.family_breaker mine
        obtain rfl : side = .breaker := by cases side <;> simp_all
        obtain ⟨attacks, blocks⟩ := blocks_of_hasReached ok mine owned has
        exact ⟨attacks, fun fills => blocks (by simpa [MakerHas, show b.family .maker = _ from family] using fills.free ok)⟩
    rw [contest_race family, given_race family]
    refine .of_won ⟨_, rfl, reaches.mono (by simp)⟩ ?_
    rintro (⟨i, lt, overrun⟩ | ⟨-, hopeless⟩)
    · simpa [count_eq_zero.2] using (overrun_uniform family lt overrun).2
    · exact hopeless ⟨_, rfl, reaches.mono (by simp)⟩
  | none =>
    rw [contest_plain family, given_plain family]
    cases side with
    | maker =>
      exact .of_won (b.makerHas_mono (makers has) (by simp) (by simp +contextual [ok.free]))
        (not_not_intro (b.makerHas_mono (makers has) (by grind) (by simp +contextual [ok.free])))
    | breaker =>
      refine .of_won (blocks_of_hasReached ok (ok.family_breaker family) owned has) fun lost => ?_
      have := makerHas_complete (maker := b.free.without (.ofList (own ++ zone))) ok (.inr family)
        (by simp +contextual [ok.free]) owned (b.makerHas_mono lost (by simp +contextual [ok.free]) fun _ => id)
      simp_all [hasReached]

/-- The side only passes. -/
private theorem safe_of_idle {s : Seat} {C : Contest} {depth stones turn} {X Y : Cells} (defends : s.side ≠ s.attacker)
    (h : ∀ more : Cells, more.AtMost stones → (∀ c, more c → s.game.Free c ∧ ¬ X c) → ¬ C.lost X fun c => Y c ∨ more c) :
    s.Safe C depth stones turn X Y := by
  refine .of_invariant (fun k _ X' Y' => X' = X ∧ k ≤ stones ∧ ∃ more : Cells, Y' = (fun c => Y c ∨ more c) ∧
    more.AtMost (stones - k) ∧ ∀ c, more c → s.game.Free c ∧ ¬ X c) defends ?_ (fun i _ _ => ⟨none, by simp, by simpa using i⟩) ?_
    ⟨rfl, Nat.le_refl _, fun _ => False, by simp, Cells.atMost_empty (by simp), by simp⟩
  · rintro k _ _ _ ⟨rfl, -, more, rfl, few, legal⟩
    exact h more (few.mono (by omega)) legal
  · rintro k _ _ _ ⟨rfl, le, more, rfl, few, legal⟩ some - move ok
    exact ⟨rfl, by omega, more.add move, by simp [or_assoc, funext_iff], (few.add move).mono (by omega), by grind⟩

private theorem untouched_bar {bars : List (List Nat)} {more : Cells} (few : count more bars.flatten < bars.length) :
    ∃ bar ∈ bars, ∀ c ∈ bar, ¬ more c := by
  induction bars with
  | nil => simp at few
  | cons bar bars ih =>
    have : count more (bar :: bars).flatten = count more bar + count more bars.flatten := List.countP_append
    by_cases zero : count more bar = 0
    · exact ⟨bar, by simp, count_eq_zero.1 zero⟩
    · exact (ih (by simp only [List.length_cons] at few; omega)).imp fun _ h => ⟨by simp [h.1], h.2⟩

theorem slow_sound {within own zone bars} (ok : b.Ok) (h : b.slow within own zone bars = .ok l) : l.Holds b := by
  simp only [slow, bind_ok, freeCells_ok, pure_ok, exists_unit, ok.free] at h
  obtain ⟨Z, ⟨free, isZone⟩, slow, rfl⟩ := h
  have inZone (c) : Z.Has c ↔ c ∈ own ∨ c ∈ zone ∨ c ∈ bars.flatten := by simp [← isZone]
  simp only [List.mem_append, or_assoc, ← inZone] at free
  refine ⟨⟨by simp +contextual [inZone], free, by simp, by simp⟩, fun turn _ depth => safe_of_idle (by simp)
    fun more few legal => ?_⟩
  simp only [seat_game, CellSet.has_ofList] at legal
  cases family : b.family b.attacker with
  | some f =>
    rw [contest_race (f := f) (by simpa), given_race (f := f) (by simpa)]
    rintro (⟨i, lt, overrun⟩ | ⟨attacks, -⟩)
    · have := overrun_uniform (Y := more) family lt (by simpa [Lemma.need] using overrun)
      have := few _ (ok.set_nodup family i)
      simp only [outOfReach] at *; omega
    · simp at attacks
  | none =>
    rw [contest_plain (by simpa), given_plain (by simpa)]
    cases attacker : b.attacker with
    | maker =>
      rw [attacker] at family
      intro lost
      obtain ⟨distance, le, found⟩ := makerDistance_le (maker := b.free.without Z) (breaker := .ofList own) ok family
        (by simp +contextual [ok.free, inZone]) (by simp +contextual [inZone, free]) few (by simpa using legal)
        (b.makerHas_mono lost (by simp [ok.free]) fun _ => id)
      simp [requireSlow, attacker, family, found] at slow
      simp only at le; omega
    | breaker =>
      rw [attacker] at family
      simp only [requireSlow, attacker, family, Option.isNone_none, and_self, if_true, bind_ok, require_ok, exists_unit] at slow
      obtain ⟨_, distinct, win, many⟩ := slow
      obtain ⟨bar, m, untouched⟩ := untouched_bar (Nat.lt_of_le_of_lt (few _ (distinctCells_ok distinct).1) many)
      have inside (c) (h : c ∈ own ∨ c ∈ bar) : Z.Has c := by simp only [inZone, List.mem_flatten]; grind
      have := ok.free
      have has := makerHas_sound ok (by grind) (by grind) (List.all_eq_true.1 win bar m)
      exact not_not_intro (b.makerHas_mono has (by grind) (by grind))

end Board
end Gamecert
