import Verified.Network.Labels
import Verified.Network.Worst
/-! The rules of connection games that do without cells: `dead`, `captured`, `distant` and reversible moves. -/
namespace Gamecert
open Network

private def requireOrdinary (l : Lemma) : Checked Unit :=
  require (l.ends = none) "the cited lemma does not join the hubs that the rule needs"

/-- The cited lemma with `own` added to its stones, and with `cells` empty and in its zone. -/
private def Board.withEmpty (b : Board) (cells own : List Nat) (cited : Lemma) : Checked Lemma := do
  requireOrdinary cited
  b.requireFree own
  b.requireFree cells
  return { cited with
    own := (cited.own.insertAll own).without (.ofList cells)
    zone := (cited.zone.insertAll own).insertAll cells }

def Board.dead (b : Board) (cell : Nat) (own : List Nat) (cited : Lemma) : Checked Lemma := do
  let terminals ← terminalsOf b
  let l ← b.withEmpty [cell] own cited
  requireDead b terminals l.side l.own l.zone cell
  return { l with zone := l.zone.remove cell, goal := l.goal.map (·.remove cell) }

def Board.captured (b : Board) (phase : Nat) (pair : Nat × Nat) (own : List Nat) (cited : Lemma) : Checked Lemma := do
  let terminals ← terminalsOf b
  b.requireAlternation phase
  cited.requireFit cited.side phase
  let l ← b.withEmpty [pair.1, pair.2] own cited
  require (pair.1 ≠ pair.2) s!"the cell {b.name pair.1} is used twice"
  requireDead b terminals l.side (l.own.insert pair.1) l.zone pair.2
  requireDead b terminals l.side (l.own.insert pair.2) l.zone pair.1
  return { l with phase, bound := if l.side = b.attacker then l.bound + 1 else l.bound }

def Board.distant (b : Board) (within : Nat) (cells own zone : List Nat) (cited : Lemma) : Checked Lemma := do
  let terminals ← terminalsOf b
  require (terminals = 2) "the rule does not serve this goal"
  require (cited.side = .breaker) "the cited lemma is not Breaker's"
  require (within ≤ cited.bound) s!"the cited defence holds for only {cited.bound} of the attacker's moves"
  let l ← b.withEmpty cells own cited
  b.requireFree zone
  let l := { l with bound := within, zone := l.zone.insertAll zone }
  let (s, far) := (worst b .breaker l.own l.zone, b.game.names.size + 1)
  let (first, second) := (distances b.hubs s far 0, distances b.hubs s far 1)
  let spare (cell) := within < forever && isDistant b.hubs first second far within cell
  require (cells.all spare) s!"a path may need the cell {b.name ((cells.find? (!spare ·)).getD 0)}"
  return l

/-- Lets `l`, the lemma that `replies` has built from its citations, answer the first cell of each pair with the second. -/
def Board.reverse (b : Board) (phase : Nat) (pairs : List (Nat × Nat)) (l : Lemma) : Checked Lemma := do
  let terminals ← terminalsOf b
  b.requireAlternation phase
  requireOrdinary l
  let cells := pairs.map (·.1) ++ pairs.map (·.2)
  b.requireFree cells
  let zone := l.zone.insertAll cells
  pairs.foldlM (init := ()) fun _ pair => do
    require (pair.2 ≠ pair.1 ∧ ¬ l.own.Has pair.1) s!"the cell {b.name pair.1} is used twice"
    requireDead b terminals l.side (l.own.insert pair.2) zone pair.1
  return { l with zone, bound := if l.side = b.attacker then l.bound + pairs.length else l.bound }

variable {b : Board} {l cited : Lemma} {terminals : Nat}

private theorem holds_of_aim (ok : b.Ok) (connects : terminalsOf b = .ok terminals) (ordinary : l.ends = none)
    (own : ∀ c, l.own.Has c → l.zone.Has c) (zone : ∀ c, l.zone.Has c → b.game.Free c)
    (goal : ∀ goal, l.goal = some goal → ∀ c, goal.Has c → l.zone.Has c)
    (safe : ∀ turn, l.Fits turn → ∀ depth, (aim b terminals l.side).Holds depth l.bound turn l.own.Has (Outside b l.zone)) :
    l.Holds b :=
  ⟨⟨own, zone, goal, by simp [ordinary]⟩, fun turn fits depth =>
    given_eq (l := l) ok connects ▸ (safe_iff ok connects ordinary fun _ => And.left).2 (safe turn fits depth)⟩

/-- The lemma would hold if the side had `cells` too. They are empty in its worst position. -/
private structure Lacks (b : Board) (terminals : Nat) (cells : List Nat) (l : Lemma) : Prop extends l.Formed b where
  ordinary : l.ends = none
  empty : ∀ c ∈ cells, l.zone.Has c ∧ ¬ l.own.Has c
  safe : ∀ turn, l.Fits turn → ∀ depth,
    (aim b terminals l.side).Holds depth l.bound turn (fun c => l.own.Has c ∨ c ∈ cells) (Outside b l.zone)

private theorem withEmpty_ok {cells own} (ok : b.Ok) (connects : terminalsOf b = .ok terminals) (holds : cited.Holds b)
    (h : b.withEmpty cells own cited = .ok l) :
    Lacks b terminals cells l ∧ l.side = cited.side ∧ l.phase = cited.phase ∧ l.bound = cited.bound := by
  simp only [Board.withEmpty, requireOrdinary, bind_ok, require_ok, Board.requireFree_ok, exists_unit, pure_ok, ok.free] at h
  obtain ⟨ordinary, ownFree, cellsFree, rfl⟩ := h
  have inside := holds.own
  have free := holds.zone
  refine ⟨⟨⟨by grind, by grind, fun goal eq c has => by simp [holds.goal goal eq c has], holds.ends⟩, ordinary, by grind, ?_⟩,
    rfl, rfl, rfl⟩
  intro turn fits depth
  have safe := holds.safe turn fits depth
  rw [given_eq ok connects, safe_iff (Y := Outside b _) ok connects ordinary fun _ => And.left] at safe
  exact safe.mono Seat.serves_self (by grind) (by grind)

private theorem has_insert_eq {s : CellSet} {cell} : (s.insert cell).Has = Cells.add s.Has (some cell) := by
  funext c; simp [eq_comm]

theorem Board.dead_sound {cell own} (ok : b.Ok) (holds : cited.Holds b) (h : b.dead cell own cited = .ok l) : l.Holds b := by
  simp only [dead, bind_ok, exists_unit, pure_ok] at h
  obtain ⟨terminals, connects, l, made, isDead, rfl⟩ := h
  obtain ⟨⟨⟨inside, free, goal, -⟩, ordinary, empty, safe⟩, -⟩ := withEmpty_ok ok connects holds made
  replace empty := empty cell (.head _)
  refine holds_of_aim ok connects ordinary (by grind) (by grind) ?_ fun turn fits depth => ?_
  · simp only [Option.map_eq_some_iff]; grind
  · have := (safe turn fits depth).mono (X' := Cells.add l.own.Has cell) Seat.serves_self (by grind) fun _ => id
    exact (this.give (spare_of_dead ok isDead empty.1) (by grind)).mono Seat.serves_self (fun _ => id) (by grind)

theorem Board.captured_sound {phase pair own} (ok : b.Ok) (holds : cited.Holds b)
    (h : b.captured phase pair own cited = .ok l) : l.Holds b := by
  simp only [captured, bind_ok, exists_unit, pure_ok, require_ok, Lemma.requireFit_ok] at h
  obtain ⟨terminals, connects, alternates, ⟨-, fits⟩, l, made, differ, first, second, rfl⟩ := h
  obtain ⟨⟨⟨inside, free, goal, -⟩, ordinary, empty, safe⟩, -, samePhase, -⟩ := withEmpty_ok ok connects holds made
  have one := empty pair.1 (by simp)
  have other := empty pair.2 (by simp)
  refine holds_of_aim ok connects ordinary inside free goal fun turn now depth => ?_
  obtain rfl : phase = turn := by simpa [Lemma.Fits] using now
  have := (safe phase (by rwa [Lemma.Fits, samePhase]) depth).mono (X' := (Cells.add l.own.Has pair.1).add pair.2)
    Seat.serves_self (by grind) fun _ => id
  exact this.capture (requireAlternation_ok alternates) (has_insert_eq ▸ spare_of_dead ok first other.1)
    (has_insert_eq ▸ spare_of_dead ok second one.1) (by grind) (by grind)

theorem Board.distant_sound {within cells own zone} (ok : b.Ok) (holds : cited.Holds b)
    (h : b.distant within cells own zone cited = .ok l) : l.Holds b := by
  simp only [distant, bind_ok, exists_unit, pure_ok, require_ok, requireFree_ok, ok.free, List.all_eq_true, Bool.and_eq_true] at h
  obtain ⟨_, connects, rfl, side, lasts, l, made, zoneFree, far, rfl⟩ := h
  obtain ⟨⟨⟨inside, free, goal, -⟩, ordinary, empty, safe⟩, sameSide, -, sameBound⟩ := withEmpty_ok ok connects holds made
  rw [← sameSide] at side
  have defends : Side.breaker ≠ b.attacker := by simp [(of_terminalsOf ok connects).1]
  refine holds_of_aim ok connects ordinary (by clear far; grind) (by clear far; grind)
    (fun g eq c has => by simp [goal g eq c has]) fun turn fits depth => ?_
  replace safe := safe turn fits depth
  simp only [side] at safe ⊢
  refine (safe.mono (Y' := Outside b (l.zone.insertAll zone)) (stones' := within)
    (by simp [Seat.Serves, defends, sameBound, lasts]) (fun _ => id) (by clear far; grind)).spare_all defends
    fun more few usable good joins => good ?_
  replace usable : ∀ c ∈ more, b.game.Free c ∧ ¬ l.own.Has c := usable
  have chain := (joins 0 (by omega) 1 (by omega)).without_all_distant (cells := cells) (fun c m => (far c m).2) ?_ few ?_
    <;> clear far joins good safe made
  · refine connected_iff.2 fun t lt => ?_
    obtain rfl | rfl : t = 0 ∨ t = 1 := by omega
    · exact .refl
    · exact chain.mono (by grind)
  · intro c m
    have := (free c (empty c m).1).not_placed .maker
    simp [held_worst ok, this, (empty c m).1]
  · intro c
    have : b.game.Free c → c < b.game.names.size := And.left
    simp only [held_worst ok, empty_worst]; grind

theorem Board.reverse_sound {phase pairs} (ok : b.Ok) (formed : cited.Formed b) (at_phase : cited.phase = some phase)
    (theirs : b.game.mover phase = cited.side.other)
    (answers : cited.Answers b phase fun c => ∃ answer, (c, answer) ∈ pairs)
    (h : b.reverse phase pairs cited = .ok l) : l.Holds b := by
  simp only [reverse, requireOrdinary, bind_ok, exists_unit, pure_ok, require_ok, requireFree_ok, ok.free] at h
  have listed (pair) (m : pair ∈ pairs) :
      pair.1 ∈ pairs.map (·.1) ++ pairs.map (·.2) ∧ pair.2 ∈ pairs.map (·.1) ++ pairs.map (·.2) :=
    ⟨List.mem_append_left _ (List.mem_map_of_mem m), List.mem_append_right _ (List.mem_map_of_mem m)⟩
  generalize pairs.map (·.1) ++ pairs.map (·.2) = cells at h listed
  obtain ⟨terminals, connects, alternates, ordinary, cellsFree, tests, rfl⟩ := h
  replace tests := foldlM_ok (fun done _ => ∀ pair ∈ done, pair.2 ≠ pair.1 ∧
      requireDead b terminals cited.side (cited.own.insert pair.2) (cited.zone.insertAll cells) pair.1 = .ok ()) tests nofun
    fun done pair _ _ _ before h => by
      simp only [bind_ok, require_ok, exists_unit] at h
      exact List.forall_mem_append.2 ⟨before, List.forall_mem_singleton.2 ⟨h.1.1, h.2⟩⟩
  obtain ⟨inside, free, goal, -⟩ := formed
  refine holds_of_aim ok connects ordinary (by grind) (by grind) (fun g eq c has => by simp [goal g eq c has])
    fun turn now depth => ?_
  obtain rfl : phase = turn := by simpa [Lemma.Fits, at_phase] using now
  refine Aim.Holds.reverse (a := aim b terminals cited.side) (X := cited.own.Has) (Y := Outside b (cited.zone.insertAll cells))
    (requireAlternation_ok alternates) (Side.eq_other.1 theirs)
    (fun pair m => has_insert_eq ▸ spare_of_dead ok (tests pair m).2 (by simp [listed pair m]))
    (fun pair m => ⟨(tests pair m).1, cellsFree _ (listed pair m).2, by simp [listed pair m]⟩) (by grind)
    fun move legal depth => ?_
  have safe := answers move legal depth
  rw [given_eq ok connects, safe_iff ok connects ordinary fun c h => h.elim And.left fun eq => (legal c eq).1] at safe
  exact safe.mono Seat.serves_self (fun _ => id) (by clear legal; grind)

end Gamecert
