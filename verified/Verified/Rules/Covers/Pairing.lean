import Verified.Rules.Covers.Groups
/-! The rule `pairing`: the defender answers each stone on a pair with the other cell. -/
namespace Gamecert

def Board.pairing (b : Board) (phase : Nat) (pairs : List (Nat × Nat)) : Checked Lemma := do
  let groups := pairs.map fun pair => [min pair.1 pair.2, max pair.1 pair.2]
  Covers.defence b phase (← b.distinctCells groups.flatten) groups

private theorem same_group {groups : List (List Nat)} (distinct : groups.flatten.Nodup) {one other c}
    (m : one ∈ groups) (m' : other ∈ groups) (h : c ∈ one) (h' : c ∈ other) : one = other := by
  induction groups with
  | nil => cases m
  | cons group groups ih =>
    simp only [List.flatten_cons, List.nodup_append, List.mem_flatten] at distinct
    grind

private theorem guard {groups : List (List Nat)} (distinct : groups.flatten.Nodup)
    (pairs : ∀ group ∈ groups, ∃ u v, group = [u, v]) :
    Covers.Guard groups fun X Y => ∀ group ∈ groups, ∀ c ∈ group, Y c → ∃ d ∈ group, X d where
  start := by simp
  intact ready group m full := by
    obtain ⟨u, v, rfl⟩ := pairs group m
    exact ready _ m u (by simp) (full u (by simp))
  answer {X Y} ready move := by
    by_cases hit : ∃ group ∈ groups, ∃ c ∈ group, move = some c ∧ ¬ ∃ d ∈ group, X d
    · obtain ⟨group, m, c, inside, rfl, unguarded⟩ := hit
      obtain ⟨d, partner, ne⟩ : ∃ d ∈ group, c ≠ d := by
        have : group.Nodup := (List.sublist_flatten_of_mem m).nodup distinct
        obtain ⟨u, v, rfl⟩ := pairs group m
        simp at this ⊢; omega
      refine ⟨some d, ?_, fun other m' e inside' taken => ?_⟩
      · rintro _ ⟨⟩
        exact ⟨List.mem_flatten_of_mem m partner, fun h => h.elim (unguarded <| ready _ m d partner ·) (by simpa)⟩
      · rcases taken with old | ⟨⟨⟩⟩
        · exact (ready _ m' e inside' old).imp fun _ h => ⟨h.1, .inl h.2⟩
        · exact ⟨d, same_group distinct m m' inside inside' ▸ partner, .inr rfl⟩
    · refine ⟨none, by simp, fun group m c inside taken => ?_⟩
      rw [Cells.add_none]
      exact taken.elim (ready group m c inside) fun now => Classical.not_not.1 fun h => hit ⟨group, m, c, inside, now, h⟩

theorem Board.pairing_sound {b : Board} {l : Lemma} {phase pairs} (ok : b.Ok) (h : b.pairing phase pairs = .ok l) :
    l.Holds b := by
  obtain ⟨zone, cells, h⟩ := bind_ok.1 h
  obtain ⟨distinct, free, cells⟩ := distinctCells_ok cells
  refine Covers.defence_sound ok (guard distinct fun group m => ?_) free cells h
  obtain ⟨pair, _, rfl⟩ := List.mem_map.1 m
  exact ⟨_, _, rfl⟩

end Gamecert
