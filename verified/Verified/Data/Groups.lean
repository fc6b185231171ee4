/-! Union-find, with union by rank. -/
namespace Gamecert

/-- Vertices in groups that only ever merge. A root is its own parent. -/
structure Groups where
  parents : Array Nat
  /-- These only keep the trees shallow. No proof depends on them. -/
  ranks : Array Nat
  acyclic : ∃ depth : Nat → Nat, ∀ v, parents.getD v v ≠ v → depth (parents.getD v v) < depth v

namespace Groups

/-- Every vertex alone. `capacity` only saves growing the table. -/
def new (capacity : Nat) : Groups :=
  ⟨.range capacity, .replicate capacity 0, id, by simp only [Array.getD_eq_getD_getElem?]; grind⟩

instance : Inhabited Groups := ⟨new 0⟩

/-- The vertex that stands for this one's group. -/
def find (groups : Groups) (vertex : Nat) : Nat :=
  if groups.parents.getD vertex vertex = vertex then vertex else groups.find (groups.parents.getD vertex vertex)
termination_by groups.acyclic.choose vertex
decreasing_by exact groups.acyclic.choose_spec _ ‹_›

variable {g : Groups} {a b x y vertex capacity : Nat}

private theorem parent_find : g.parents.getD (g.find vertex) (g.find vertex) = g.find vertex := by
  fun_induction g.find vertex <;> assumption

private theorem find_root (h : g.parents.getD vertex vertex = vertex) : g.find vertex = vertex := by rw [find, if_pos h]

private theorem find_parent : g.find (g.parents.getD vertex vertex) = g.find vertex := by
  by_cases h : g.parents.getD vertex vertex = vertex
  · rw [h]
  · rw [find.eq_1 g vertex, if_neg h]

@[simp] theorem find_new : (new capacity).find vertex = vertex :=
  find_root (by simp only [new, Array.getD_eq_getD_getElem?]; grind)

@[simp] theorem find_find : g.find (g.find vertex) = g.find vertex := find_root parent_find

private def setParent (parents : Array Nat) (a b : Nat) : Array Nat :=
  (if a < parents.size then parents else parents ++ Array.range' parents.size (a + 1 - parents.size)).setIfInBounds a b

private theorem getD_setParent {parents : Array Nat} :
    (setParent parents a b).getD x x = if x = a then b else parents.getD x x := by
  simp only [setParent, Array.getD_eq_getD_getElem?, Array.getElem?_setIfInBounds]
  by_cases h : a < parents.size
  · grind
  · simp only [h, if_false, Array.getElem?_append, Array.size_append, Array.size_range']; grind

private def raise (ranks : Array Nat) (vertex rank : Nat) : Array Nat :=
  (if vertex < ranks.size then ranks else ranks ++ Array.replicate (vertex + 1 - ranks.size) 0).modify vertex (max rank)

private abbrev AreRoots (g : Groups) (a b : Nat) : Prop := a ≠ b ∧ g.find a = a ∧ g.find b = b

/-- Hangs the root `a` below the root `b`. -/
private def link (g : Groups) (a b : Nat) (roots : g.AreRoots a b) : Groups where
  ranks := raise g.ranks b (g.ranks.getD a 0 + 1)
  parents := setParent g.parents a b
  acyclic := by
    obtain ⟨depth, lt⟩ := g.acyclic
    refine ⟨fun v => if g.find v = a then depth v + depth b + 1 else depth v, fun v => ?_⟩
    have := lt v
    have := @find_parent g v
    simp only [getD_setParent]
    unfold AreRoots at roots; grind

private theorem find_link {roots} : (g.link a b roots).find x = if g.find x = a then b else g.find x := by
  have parent (x) : (g.link a b roots).parents.getD x x = if x = a then b else g.parents.getD x x := getD_setParent
  have ⟨ne, rootA, rootB⟩ := roots
  fun_induction (g.link a b roots).find x with
  | case1 x h => have := parent x; have := @find_root g x; grind
  | case2 x h ih => have := parent x; have := @find_parent g x; grind

def join (groups : Groups) (a b : Nat) : Groups :=
  let a := groups.find a
  let b := groups.find b
  if same : a = b then groups
  else if groups.ranks.getD a 0 ≤ groups.ranks.getD b 0 then groups.link a b ⟨same, find_find, find_find⟩
  else groups.link b a ⟨Ne.symm same, find_find, find_find⟩

theorem find_join : (g.join a b).find x = (g.join a b).find y ↔
    g.find x = g.find y ∨ (g.find x = g.find a ∧ g.find y = g.find b) ∨ (g.find x = g.find b ∧ g.find y = g.find a) := by
  simp only [join]; split
  · grind
  · split <;> simp only [find_link] <;> grind

end Groups
end Gamecert
