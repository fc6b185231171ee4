import Verified.Network.Labels
/-! A lower bound on the further stones that join all the terminals. -/
namespace Gamecert.Network

/-- One terminal of each group. -/
private def leaders (f : Family) (g : Groups) (terminals : Nat) : List Nat :=
  let last := (List.range terminals).foldl (fun last t => last.setIfInBounds (g.find t) t) (Array.replicate f.size 0)
  (List.range terminals).filter fun t => last.getD (g.find t) 0 = t

/-- A stone on `k` hubs merges at most `k` groups into one. -/
private def stonesToMerge (f : Family) (g : Groups) (terminals : Nat) : Nat :=
  let most := max ((f.table.toList.map List.length).max?.getD 0) 2 - 1
  ((leaders f g terminals).length - 1 + (most - 1)) / most

/-- No fewer further stones join the terminals on a board of `size` cells, and none are needed exactly when this is 0. -/
def distance (f : Family) (terminals size : Nat) (s : Stones) : Option Nat :=
  let g := s.groups f
  if (List.range terminals).all (g.find 0 = g.find ·) then some 0 else
  let labels := distances f s (size + 1) 0
  let farthest := ((List.range terminals).map (labels.getD · 0)).max?.getD 0
  if size < farthest then none
  else some (max (max 1 farthest) (if terminals = 2 then 0 else stonesToMerge f g terminals))

variable {f : Family} {s : Stones} {terminals size : Nat} {more : List Nat}

/-- Each edge costs at most one of some vertices that lie in different groups. -/
private theorem length_le_of_merged {list : List (Nat × Nat)} {g : Groups} {apart : List Nat}
    (different : apart.Pairwise (g.find · ≠ g.find ·))
    (merged : ∀ a ∈ apart, ∀ b ∈ apart, (merge g list).find a = (merge g list).find b) : apart.length ≤ list.length + 1 := by
  have single {g : Groups} {apart : List Nat} (different : apart.Pairwise (g.find · ≠ g.find ·))
      (same : ∀ a ∈ apart, ∀ b ∈ apart, g.find a = g.find b) : apart.length ≤ 1 :=
    match apart with
    | [] | [_] => by simp
    | a :: b :: _ => absurd (same a (by simp) b (by simp)) (List.rel_of_pairwise_cons different (by simp))
  induction list generalizing g apart with
  | nil => exact single different merged
  | cons edge list ih =>
    let lost (a) : Bool := g.find a = g.find edge.2
    have one := single (different.filter lost) (by simp only [List.mem_filter, lost]; grind)
    have rest := ih (g := g.join edge.1 edge.2) (apart := apart.filter (!lost ·))
      (List.pairwise_filter.2 (different.imp (by simp only [ne_eq, Groups.find_join, lost]; grind)))
      fun a ha b hb => merged a (List.mem_filter.1 ha).1 b (List.mem_filter.1 hb).1
    have := (List.filter_append_perm lost apart).length_eq
    simp only [List.length_append, List.length_cons] at *
    omega

private theorem stonesToMerge_le (h : Connected f terminals fun c => s.held.Has c ∨ c ∈ more) :
    stonesToMerge f (s.groups f) terminals ≤ more.length := by
  simp only [stonesToMerge]
  generalize eq : max ((f.table.toList.map List.length).max?.getD 0) 2 - 1 = most
  have each (cell) : (edges f cell).length ≤ most := by
    unfold edges; split
    · exact Nat.zero_le _
    · next first rest hubs =>
      have m : first :: rest ∈ f.table.toList := by
        rw [Family.through, Array.getD_eq_getD_getElem?, Option.getD_eq_iff] at hubs
        exact Array.mem_toList_iff.2 (Array.mem_of_getElem? (by simpa using hubs))
      have := List.le_max?_getD_of_mem (k := 0) (List.mem_map_of_mem (f := List.length) m)
      simp only [List.length_map, List.length_cons] at *; omega
  have all (cells : List Nat) : (cells.flatMap (edges f)).length ≤ most * cells.length := by
    induction cells with
    | nil => simp
    | cons c cells ih => have := each c; rw [List.flatMap_cons, List.length_append, List.length_cons, Nat.mul_succ]; omega
  have := length_le_of_merged (list := more.flatMap (edges f)) (g := s.groups f) (apart := leaders f (s.groups f) terminals) ?_ ?_
  · have := all more
    rw [Nat.div_le_iff_le_mul_add_pred (by omega)]; omega
  · refine List.pairwise_filter.2 (List.nodup_range.imp fun ne ha hb same => ne ?_)
    rw [same] at ha
    exact (of_decide_eq_true ha).symm.trans (of_decide_eq_true hb)
  · intro a ha b hb
    have chain := h a (List.mem_range.1 (List.mem_filter.1 ha).1) b (List.mem_range.1 (List.mem_filter.1 hb).1)
    have := (find_groups (cells := s.held.toList ++ more)).2 (chain.mono (by simp))
    simpa only [Stones.groups, groups, merge, List.flatMap_append, List.foldl_append] using this

private theorem all_joined :
    (List.range terminals).all ((s.groups f).find 0 = (s.groups f).find ·) ↔ Connected f terminals s.held.Has := by
  simp [connected_iff, Stones.find_groups]

theorem distance_zero : distance f terminals size s = some 0 ↔ Connected f terminals s.held.Has := by
  simp only [distance, all_joined.symm]
  split <;> simp [*]

theorem distance_le (h : Connected f terminals fun c => s.held.Has c ∨ c ∈ more) (fits : more.length ≤ size)
    (usable : ∀ c ∈ more, s.held.Has c ∨ s.empty.Has c) : ∃ d ≤ more.length, distance f terminals size s = some d := by
  simp only [distance]
  split
  · exact ⟨0, Nat.zero_le _, rfl⟩
  next apart =>
  have positive : 0 < more.length := List.length_pos_iff.2 fun nil => apart (all_joined.2 (h.mono (by simp [nil])))
  have near : ((List.range terminals).map ((distances f s (size + 1) 0).getD · 0)).max?.getD 0 ≤ more.length := by
    cases farthest : List.max? (α := Nat) _ with
    | none => exact Nat.zero_le _
    | some d =>
      obtain ⟨t, m, rfl⟩ := List.mem_map.1 (List.max?_mem farthest)
      obtain ⟨cells, distinct, length, all⟩ :=
        (connected_iff.1 h t (List.mem_range.1 m)).new_stones (s := s) (fun c own => own.elim .inl (usable c)) (size + 1)
      exact length ▸ distinct.length_le_of_subset fun c m => (all c m).1.resolve_left (all c m).2.1
  have := stonesToMerge_le h
  rw [if_neg (by omega)]
  exact ⟨_, by split <;> omega, rfl⟩

end Gamecert.Network
