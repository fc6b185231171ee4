import Verified.Lemma.Meaning
/-! What `pairing` and `potential` share: a defence that gets a cell of each of some groups. -/
namespace Gamecert.Covers

/-- The attacker never moves twice running, from this phase on. -/
def isCalm (g : Game) (attacker : Side) (phase : Nat) : Bool :=
  let first := min phase g.opening.size
  (List.range' first (g.phases - first)).all fun turn => g.mover turn ≠ attacker ∨ g.mover (turn + 1) ≠ attacker

theorem calm {g : Game} {attacker phase} (valid : g.Valid) (h : isCalm g attacker phase) (turn)
    (later : min phase g.opening.size ≤ turn) : g.mover turn ≠ attacker ∨ g.mover (turn + 1) ≠ attacker := by
  induction turn using Nat.strongRecOn with | _ turn ih
  by_cases early : turn < g.phases
  · simp only [isCalm, List.all_eq_true, List.mem_range'_1, decide_eq_true_eq] at h
    exact h turn (by omega)
  · have := valid.cycle
    unfold Game.phases at early
    obtain ⟨before, rfl⟩ : ∃ before, turn = before + g.cycle.size := ⟨turn - g.cycle.size, by omega⟩
    rw [Nat.add_right_comm, Game.mover_add_cycle (by omega), Game.mover_add_cycle (by omega)]
    exact ih before (by omega) (by omega)

/-- A set that holds a whole group needs nothing more. The groups are ascending, as the sets are. -/
def needs (f : Family) (groups : List (List Nat)) : Array Nat :=
  groups.foldl (init := .replicate f.size blocked) fun needs group =>
    (group.head?.elim [] f.through).foldl (init := needs) fun needs i =>
      if needs.getD i 0 ≠ 0 ∧ group.isSublist (f.set i) then needs.setIfInBounds i 0 else needs

theorem holds_group {f : Family} {groups} :
    ∀ i < f.size, (needs f groups).getD i 0 < blocked → ∃ group ∈ groups, group ⊆ f.set i := by
  let P (needs : Array Nat) := ∀ i < f.size, needs.getD i 0 < blocked → ∃ group ∈ groups, group ⊆ f.set i
  refine List.foldlRecOn (motive := P) _ _ (fun i lt => by simp [lt]) fun needs before group m => ?_
  refine List.foldlRecOn (motive := P) _ _ before fun needs before j _ => ?_
  split
  next h =>
    intro i lt low
    by_cases same : j = i
    · exact ⟨group, m, same ▸ (List.isSublist_iff_sublist.1 h.2).subset⟩
    · exact before i lt (by simpa [same] using low)
  · exact before

def defence (b : Board) (phase : Nat) (zone : CellSet) (groups : List (List Nat)) : Checked Lemma := do
  let f ← expect (b.family b.attacker) "the rule does not serve this goal"
  let _ ← b.mover phase
  require (isCalm b.game b.attacker phase) "the attacker moves twice running"
  return { side := b.attacker.other, phase, bound := forever, own := .empty, zone, needs := needs f groups }

/-- `Ready` holds of the defender's stones and the attacker's whenever the attacker is to move. One stone restores it. -/
structure Guard (groups : List (List Nat)) (Ready : Cells → Cells → Prop) : Prop where
  start : Ready (fun _ => False) fun _ => False
  intact : ∀ {X Y}, Ready X Y → ∀ group ∈ groups, (∀ c ∈ group, Y c) → ∃ c ∈ group, X c
  answer : ∀ {X Y}, Ready X Y → ∀ move, ∃ reply : Option Nat,
    (∀ c, reply = some c → c ∈ groups.flatten ∧ ¬ Y.add move c) ∧ Ready (X.add reply) (Y.add move)

theorem defence_sound {b : Board} {phase groups Ready l} {zone : CellSet} (ok : b.Ok) (guard : Guard groups Ready)
    (free : ∀ c ∈ groups.flatten, b.free.Has c) (cells : ∀ c, zone.Has c ↔ c ∈ groups.flatten)
    (h : defence b phase zone groups = .ok l) : l.Holds b := by
  simp only [defence, bind_ok, expect_ok, require_ok, pure_ok, exists_unit] at h
  obtain ⟨f, family, _, _, isCalm, rfl⟩ := h
  refine ⟨⟨by simp, fun c h => (ok.free c).1 (free c ((cells c).1 h)), by simp, by simp⟩, fun turn fits depth => ?_⟩
  obtain rfl : phase = turn := by simpa [Lemma.Fits] using fits
  rw [Board.contest_race (f := f) (by simpa), Board.given_race (f := f) (by simpa),
    show CellSet.empty.Has = fun _ => False by funext c; simp]
  refine Seat.Safe.of_invariant (fun _ t X Y => phase ≤ t ∧ (∀ c, X c → ¬ Y c) ∧ (b.game.mover t = b.attacker → Ready X Y) ∧
    ∃ reply : Option Nat, (∀ c, reply = some c → c ∈ groups.flatten ∧ ¬ Y c) ∧ Ready (X.add reply) Y)
    (by simp) ?_ ?_ ?_ ⟨Nat.le_refl _, by simp, fun _ => guard.start, none, by simp, by simpa using guard.start⟩
  · rintro _ _ X Y ⟨_, apart, _, reply, legal, ready⟩ (⟨i, lt, low, named, _⟩ | ⟨attacks, _⟩)
    · obtain ⟨group, m, inside⟩ := holds_group i lt low
      have full (c) (h : c ∈ group) : Y c := named c (inside h) ((cells c).2 (List.mem_flatten_of_mem m h))
      obtain ⟨c, m, own⟩ := guard.intact ready group m full
      exact own.elim (apart c · (full c m)) fun h => (legal c h).2 (full c m)
    · simp at attacks
  · rintro _ _ X Y ⟨later, apart, _, reply, legal, ready⟩ _ _
    exact ⟨reply, fun c h => (legal c h).imp_left (cells c).2, by omega, fun c h => h.elim (apart c) (legal c · |>.2),
      fun _ => ready, none, by simp, by simpa⟩
  · rintro _ t X Y ⟨later, apart, ready, _⟩ _ attacks move legal
    have := (calm ok.valid isCalm t (by omega)).resolve_left (· attacks)
    exact ⟨by omega, fun c own h => h.elim (apart c own) fun h => (legal c h).2 own, (absurd · this),
      guard.answer (ready attacks) move⟩

end Gamecert.Covers
