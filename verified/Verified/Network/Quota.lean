import Verified.Network.Chain
/-! The distance of a goal that asks for part of a set: a share of it, or a lead in it. -/
namespace Gamecert.Network

/-- Maker needs `wanted n` cells of a set of `n`. For a lead, one stone of Breaker's spoils a set. -/
def quotaDistance (sets : List (List Nat)) (isLead : Bool) (wanted : Nat → Nat) (s : Stones) : Option Nat :=
  let usable := s.held.union s.empty
  let isOpen (set : List Nat) := wanted set.length ≤ set.countP usable.contains && (!isLead || set.all usable.contains)
  ((sets.filter isOpen).map fun set => wanted set.length - set.countP s.held.contains).min?

def HasQuota (sets : List (List Nat)) (isLead : Bool) (wanted : Nat → Nat) (s : Stones) (own : Cells) : Prop :=
  ∃ set ∈ sets, wanted set.length ≤ count own set ∧ (isLead → ∀ c ∈ set, s.held.Has c ∨ s.empty.Has c)

variable {sets : List (List Nat)} {isLead : Bool} {wanted : Nat → Nat} {s : Stones}

theorem quotaDistance_le {more : Cells} {stones} (h : HasQuota sets isLead wanted s fun c => s.held.Has c ∨ more c)
    (few : ∀ set ∈ sets, count more set ≤ stones) (usable : ∀ c, more c → s.held.Has c ∨ s.empty.Has c) :
    ∃ d ≤ stones, quotaDistance sets isLead wanted s = some d := by
  obtain ⟨set, m, enough, unspoilt⟩ := h
  have lacks : wanted set.length - set.countP s.held.contains ≤ stones := by
    have : count s.held.Has set = set.countP s.held.contains := count_eq_countP (by simp)
    have := count_or_le (X := s.held.Has) (Y := more) (set := set)
    have := few set m
    omega
  have least {list : List Nat} {n} (m : n ∈ list) (le : n ≤ stones) : ∃ d ≤ stones, list.min? = some d := by
    obtain ⟨d, eq⟩ := Option.isSome_iff_exists.1 (List.isSome_min?_of_mem m)
    exact ⟨d, Nat.le_trans ((List.min?_eq_some_iff.1 eq).2 n m) le, eq⟩
  refine least (List.mem_map.2 ⟨set, List.mem_filter.2 ⟨m, ?_⟩, rfl⟩) lacks
  refine Bool.and_eq_true_iff.2 ⟨decide_eq_true (Nat.le_trans enough ?_), by cases isLead <;> simp_all⟩
  rw [← count_eq_countP (X := fun c => s.held.Has c ∨ s.empty.Has c) (by simp)]
  exact count_mono fun c _ own => own.elim .inl (usable c)

theorem quotaDistance_zero : quotaDistance sets isLead wanted s = some 0 ↔ HasQuota sets isLead wanted s s.held.Has := by
  constructor
  · intro h
    obtain ⟨set, m, zero⟩ := List.mem_map.1 (List.min?_mem h)
    obtain ⟨m, isOpen⟩ := List.mem_filter.1 m
    have : count s.held.Has set = set.countP s.held.contains := count_eq_countP (by simp)
    exact ⟨set, m, by omega, fun lead => by simpa [lead] using (Bool.and_eq_true_iff.1 isOpen).2⟩
  · intro h
    simpa using quotaDistance_le (sets := sets) (isLead := isLead) (wanted := wanted) (s := s) (more := fun _ => False)
      (stones := 0) (by simpa using h) (by simp [count_eq_zero]) nofun

end Gamecert.Network
