import Verified.Data.Groups
/-! Forests of edges between groups of vertices, and the exchange of one edge for another. -/
namespace Gamecert.Lehman

variable (ends : Nat → Nat × Nat)

/-- Each edge in turn joins two groups that were apart. -/
def isForest (groups : Groups) : List Nat → Bool
  | [] => true
  | edge :: edges =>
    groups.find (ends edge).1 != groups.find (ends edge).2 && isForest (groups.join (ends edge).1 (ends edge).2) edges

/-- Adds to `sum` the size of a largest forest among the edges. -/
def rank (groups : Groups) (sum : Nat) : List Nat → Nat
  | [] => sum
  | edge :: edges =>
    if groups.find (ends edge).1 = groups.find (ends edge).2 then rank groups sum edges
    else rank (groups.join (ends edge).1 (ends edge).2) (sum + 1) edges

def Finer (g h : Groups) : Prop := ∀ x y, g.find x = g.find y → h.find x = h.find y

variable {ends} {g h : Groups} {a b c d edge : Nat} {edges : List Nat}

theorem finer_join : Finer g (g.join a b) := fun _ _ same => Groups.find_join.2 (.inl same)

theorem find_join_ends : (g.join a b).find a = (g.join a b).find b := Groups.find_join.2 (.inr (.inl ⟨rfl, rfl⟩))

theorem Finer.trans {k} (first : Finer g h) (second : Finer h k) : Finer g k := fun x y same => second x y (first x y same)

theorem Finer.join_left (finer : Finer g h) (same : h.find a = h.find b) : Finer (g.join a b) h := fun x y joined => by
  rcases Groups.find_join.1 joined with xy | ⟨xa, yb⟩ | ⟨xb, ya⟩
  · exact finer _ _ xy
  · rw [finer _ _ xa, finer _ _ yb, same]
  · rw [finer _ _ xb, finer _ _ ya, same]

theorem Finer.join (finer : Finer g h) : Finer (g.join a b) (h.join a b) := (finer.trans finer_join).join_left find_join_ends

theorem finer_swap : Finer ((g.join a b).join c d) ((g.join c d).join a b) :=
  finer_join.join.join_left (finer_join _ _ find_join_ends)

/-- If one edge closes a cycle with another, then the other closes one with it. -/
theorem exchange (apart : g.find c ≠ g.find d) (same : (g.join a b).find c = (g.join a b).find d) :
    (g.join c d).find a = (g.join c d).find b := by
  simp only [Groups.find_join] at *; grind

theorem isForest_cons : isForest ends g (edge :: edges) ↔
    g.find (ends edge).1 ≠ g.find (ends edge).2 ∧ isForest ends (g.join (ends edge).1 (ends edge).2) edges := by
  simp [isForest]

theorem isForest_finer (forest : isForest ends h edges) (finer : Finer g h) : isForest ends g edges := by
  induction edges generalizing g h with
  | nil => rfl
  | cons edge edges ih =>
    rw [isForest_cons] at *
    exact ⟨fun same => forest.1 (finer _ _ same), ih forest.2 finer.join⟩

theorem isForest_erase (forest : isForest ends g edges) (edge) : isForest ends g (edges.erase edge) := by
  induction edges generalizing g with
  | nil => rfl
  | cons first edges ih =>
    rw [isForest_cons] at forest
    rw [List.erase_cons]; split
    · exact isForest_finer forest.2 finer_join
    · exact isForest_cons.2 ⟨forest.1, ih forest.2⟩

/-- Any edge of a forest may come first. -/
theorem isForest_contract (forest : isForest ends g edges) (m : edge ∈ edges) : isForest ends g (edge :: edges.erase edge) := by
  induction edges generalizing g with
  | nil => simp at m
  | cons first edges ih =>
    by_cases eq : first = edge
    · simpa [eq] using forest
    · obtain ⟨apart, forest⟩ := isForest_cons.1 forest
      obtain ⟨still, forest⟩ := isForest_cons.1 (ih forest (by grind))
      rw [List.erase_cons_tail (by simpa using eq), isForest_cons, isForest_cons]
      exact ⟨fun same => still (finer_join _ _ same), fun same => still (exchange apart same), isForest_finer forest finer_swap⟩

/-- Merging two groups closes at most one cycle, which the loss of one edge opens again. -/
theorem isForest_join (forest : isForest ends g edges) (distinct : edges.Nodup) (a b) :
    ∃ edge, isForest ends (g.join a b) (edges.erase edge) := by
  induction edges generalizing g with
  | nil => exact ⟨0, rfl⟩
  | cons first edges ih =>
    obtain ⟨apart, forest⟩ := isForest_cons.1 forest
    rw [List.nodup_cons] at distinct
    by_cases same : (g.join a b).find (ends first).1 = (g.join a b).find (ends first).2
    · exact ⟨first, by simpa using isForest_finer forest (finer_join.join_left (exchange apart same))⟩
    · obtain ⟨edge, rest⟩ := ih forest distinct.2
      have rest := isForest_finer rest finer_swap
      refine ⟨edge, ?_⟩
      by_cases eq : first = edge
      · subst eq
        rw [List.erase_of_not_mem distinct.1] at rest
        simpa using isForest_finer rest finer_join
      · rw [List.erase_cons_tail (by simpa using eq)]
        exact isForest_cons.2 ⟨same, rest⟩

theorem exists_forest (ends g sum edges) :
    ∃ forest : List Nat, forest.Sublist edges ∧ isForest ends g forest ∧ rank ends g sum edges = sum + forest.length := by
  fun_induction rank ends g sum edges with
  | case1 => exact ⟨[], .slnil, rfl, rfl⟩
  | case2 _ _ _ _ _ ih => exact ih.imp fun _ h => ⟨h.1.cons _, h.2⟩
  | case3 _ _ edge _ apart ih =>
    obtain ⟨forest, sub, is, eq⟩ := ih
    exact ⟨edge :: forest, by simpa using sub, isForest_cons.2 ⟨apart, is⟩, by grind⟩

end Gamecert.Lehman
