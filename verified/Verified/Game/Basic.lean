import Verified.Data.Count
/-! Terms for a game's cells, sets and turns, and the plain facts about them. -/
namespace Gamecert

namespace Side
@[simp, grind =] theorem other_other {s : Side} : s.other.other = s := by cases s <;> rfl
@[simp, grind .] theorem other_ne {s : Side} : s.other ≠ s := by cases s <;> decide
@[simp] theorem ne_other {s : Side} : s ≠ s.other := by cases s <;> decide
@[simp, grind =] theorem other_maker : maker.other = breaker := rfl
@[simp, grind =] theorem other_breaker : breaker.other = maker := rfl
theorem eq_other {s t : Side} : s = t.other ↔ s ≠ t := by cases s <;> cases t <;> decide
theorem other_eq {s t : Side} : s.other = t ↔ s ≠ t := by cases s <;> cases t <;> decide

def name : Side → String
  | maker => "Maker"
  | breaker => "Breaker"
end Side

namespace Joined
variable {hubs : List (List Nat)} {X Y : Cells} {a b c : Nat}

theorem mono (h : Joined hubs X a b) (le : ∀ c, X c → Y c) : Joined hubs Y a b := by
  induction h with
  | stay => exact .stay _
  | step cell _ own inB inC ih => exact .step cell ih (le _ own) inB inC

theorem trans (h : Joined hubs X a b) (k : Joined hubs X b c) : Joined hubs X a c := by
  induction k with
  | stay => exact h
  | step cell _ own inB inC ih => exact .step cell ih own inB inC

theorem symm (h : Joined hubs X a b) : Joined hubs X b a := by
  induction h with
  | stay => exact .stay _
  | step cell _ own inB inC ih => exact (Joined.step cell (.stay _) own inC inB).trans ih
end Joined

/-- More stones of Maker's, or fewer of Breaker's, never undo a goal. -/
theorem Goal.Reached.mono {goal : Goal} {M B M' B' : Cells} (h : goal.Reached M B)
    (more : ∀ c, M c → M' c) (fewer : ∀ c, B' c → B c) : goal.Reached M' B' := by
  have le (set) : count M set ≤ count M' set := count_mono fun c _ => more c
  cases goal with
  | fill sets => exact h.imp fun set h => ⟨h.1, fun c m => more c (h.2 c m)⟩
  | share sets p q => exact h.imp fun set h => ⟨h.1, Nat.le_trans h.2 (Nat.mul_le_mul_left _ (le set))⟩
  | lead sets m => exact h.imp fun set h => ⟨h.1, Nat.le_trans h.2.1 (le set), fun c m b => h.2.2 c m (fewer c b)⟩
  | connect => exact fun a ha b hb => (h a ha b hb).mono more

@[simp, grind =] theorem Position.place_apply {position : Position} {side cell s c} :
    position.place side cell s c ↔ position s c ∨ (s = side ∧ c = cell) := Iff.rfl

namespace Game
variable (g : Game)

noncomputable def empties (position : Position) : Nat := count (g.Empty position) (List.range g.names.size)

def freeCount : Nat := g.names.size - (g.placed .maker).length - (g.placed .breaker).length

/-- The movers of `n` turns, from the turn `first` on. -/
def turns (first n : Nat) : List Side := (List.range' first n).map g.mover

/-- A phase is the number of a turn in the opening or in the first cycle. -/
def phases : Nat := g.opening.size + g.cycle.size

def next (phase : Nat) : Nat := if phase + 1 < g.phases then phase + 1 else g.opening.size

/-- The sets that `side` wins by filling, if that is how it wins. -/
def setsOf : Side → Option (List (List Nat))
  | .maker => match g.goal with
    | .fill sets => some sets
    | _ => none
  | .breaker => g.breakerSets

variable {g} {position position' : Position} {side : Side} {cell : Nat}

theorem free_iff : g.Free cell ↔ cell < g.names.size ∧ cell ∉ g.placed .maker ∧ cell ∉ g.placed .breaker :=
  and_congr_right' ⟨fun h => ⟨h _, h _⟩, fun h s => by cases s <;> simp [start, h]⟩

theorem Free.not_placed (h : g.Free cell) (side) : cell ∉ g.placed side := h.2 side

@[simp] theorem turns_zero {first} : g.turns first 0 = [] := rfl

theorem turns_succ {first n} : g.turns first (n + 1) = g.mover first :: g.turns (first + 1) n := by
  simp [turns, List.range'_succ]

@[simp] theorem length_turns {first n} : (g.turns first n).length = n := by simp [turns]

theorem mover_add_cycle {turn} (h : g.opening.size ≤ turn) : g.mover (turn + g.cycle.size) = g.mover turn := by
  have : turn + g.cycle.size - g.opening.size = turn - g.opening.size + g.cycle.size := by omega
  simp only [mover, this, Nat.add_mod_right]; grind

theorem mover_next {phase} (h : phase < g.phases) (j) : g.mover (g.next phase + j) = g.mover (phase + 1 + j) := by
  unfold next; split
  · rfl
  · rw [← mover_add_cycle (by omega)]; congr 1; unfold phases at *; omega

theorem hasWon_of_setsOf {sets} (h : g.setsOf side = some sets) :
    g.HasWon position side ↔ ∃ set ∈ sets, ∀ cell ∈ set, position side cell := by
  cases side <;> simp only [setsOf] at h
  · split at h <;> simp_all [HasWon, Goal.Reached]
  · simp [HasWon, h]

theorem mem_lists_of_setsOf {sets set} (h : g.setsOf side = some sets) (m : set ∈ sets) : set ∈ g.lists := by
  cases side <;> simp only [setsOf] at h
  · split at h <;> simp_all [lists, Goal.lists]
  · simp [lists, h, m]

theorem Valid.nodup (v : g.Valid) {list} (m : list ∈ g.lists) : list.Nodup :=
  (v.ascending list m).imp Nat.ne_of_lt

/-- An extra stone never hurts its owner. -/
theorem HasWon.mono (h : g.HasWon position side) (more : ∀ c, position side c → position' side c)
    (fewer : ∀ c, position' side.other c → position side.other c) : g.HasWon position' side := by
  cases side
  · exact Goal.Reached.mono h more fewer
  · simp only [HasWon] at *; split at h
    · grind
    · exact fun reached => h (reached.mono (by grind) more)

/-- Nobody wins by a stone of the opponent's. -/
theorem HasWon.of_place (h : g.HasWon (position.place side.other cell) side) : g.HasWon position side :=
  h.mono (by simp) (by grind)

theorem empty_place {c} : g.Empty (position.place side cell) c ↔ g.Empty position c ∧ c ≠ cell := by
  simp only [Empty, Position.place_apply]; grind

theorem empties_place (h : g.Empty position cell) : g.empties (position.place side cell) + 1 = g.empties position := by
  have key (cells : List Nat) : count (g.Empty (position.place side cell)) cells + count (· = cell) cells =
      count (g.Empty position) cells := by
    induction cells with
    | nil => rfl
    | cons c cells ih => simp only [count_cons]; have := @empty_place g position side cell c; grind
  rw [empties, empties, ← key, count_single List.nodup_range]; simp [h.1]

theorem empties_eq_zero : g.empties position = 0 ↔ ∀ cell, ¬ g.Empty position cell := by
  simp only [empties, count_eq_zero, List.mem_range]
  exact ⟨fun h c e => h c e.1 e, fun h c _ => h c⟩

theorem exists_empty (h : 0 < g.empties position) : ∃ cell, g.Empty position cell :=
  Classical.not_forall_not.1 fun none => by simp [empties_eq_zero.2 none] at h

theorem Valid.empties_start (v : g.Valid) : g.empties g.start = g.freeCount := by
  have placed (side) : count (· ∈ g.placed side) (List.range g.names.size) = (g.placed side).length := by
    have m : g.placed side ∈ g.lists := by cases side <;> simp [lists]
    rw [count_eq_countP (p := (· ∈ g.placed side)) (by simp), List.countP_eq_length_filter]
    refine ((List.perm_ext_iff_of_nodup (List.nodup_range.filter _) (v.nodup m)).2 ?_).length_eq
    simpa using v.exist _ m
  have key (cells : List Nat) (h : ∀ c ∈ cells, c < g.names.size) :
      count g.Free cells + count (· ∈ g.placed .maker) cells + count (· ∈ g.placed .breaker) cells = cells.length := by
    induction cells with
    | nil => rfl
    | cons c cells ih => simp only [count_cons]; have := @free_iff g c; have := v.apart c; grind
  have := key (List.range g.names.size) (by simp)
  simp only [placed, List.length_range] at this
  show count g.Free _ = _
  unfold freeCount; omega

end Game
end Gamecert
