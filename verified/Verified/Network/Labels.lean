import Verified.Network.Chain
/-! Lower bounds on the stones that join two hubs. A search finds them, and only the test of its result is proved. -/
namespace Gamecert.Network

/-- Breadth first, where held cells cost nothing. `cells` remain of the last hub, and `now` are more hubs at this `level`. -/
private def search (f : Family) (s : Stones) (far : Nat) (passed : Array Bool) (labels : Array Nat) (level : Nat) :
    (fuel : Nat) → (cells now later : List Nat) → Array Nat
  | 0, _, _, _ | _, [], [], [] => labels
  | fuel + 1, cell :: cells, now, later =>
    if passed.getD cell true then search f s far passed labels level fuel cells now later else
    let passed := passed.setIfInBounds cell true
    if s.held.contains cell then search f s far passed labels level fuel cells ((f.through cell).reverseAux now) later
    else if s.empty.contains cell then search f s far passed labels level fuel cells now ((f.through cell).reverseAux later)
    else search f s far passed labels level fuel cells now later
  | fuel + 1, [], hub :: now, later =>
    if labels.getD hub 0 = far then search f s far passed (labels.setIfInBounds hub level) level fuel (f.set hub) now later
    else search f s far passed labels level fuel [] now later
  | fuel + 1, [], [], later => search f s far passed labels (level + 1) fuel [] later []

/-- The least label of a hub of `cell`, and at most `far`. -/
def nearest (f : Family) (labels : Array Nat) (far cell : Nat) : Nat :=
  (f.through cell).foldl (fun low hub => min low (labels.getD hub 0)) far

private def differBy (f : Family) (labels : Array Nat) (far toll : Nat) (cells : CellSet) : Bool :=
  cells.toList.all fun cell =>
    let most := nearest f labels far cell + toll
    (f.through cell).all (labels.getD · 0 ≤ most)

/-- For each hub, the fewest further stones that join it to `start`, or `far`, which must exceed the number of cells. -/
def distances (f : Family) (s : Stones) (far start : Nat) : Array Nat :=
  let fuel := 3 * f.size * f.table.size + 3
  let labels := search f s far (.replicate f.table.size false) (.replicate f.size far) 0 fuel [] [start] []
  if labels.getD start 0 = 0 ∧ differBy f labels far 0 s.held ∧ differBy f labels far 1 s.empty then labels else #[]

variable {f : Family} {s : Stones} {own : Cells} {labels : Array Nat} {far start cell hub a b : Nat}

theorem nearest_le (m : cell ∈ f.set hub) : nearest f labels far cell ≤ labels.getD hub 0 := by
  have this (hubs : List Nat) (low) (h : low ≤ labels.getD hub 0 ∨ hub ∈ hubs) :
      hubs.foldl (fun low hub => min low (labels.getD hub 0)) low ≤ labels.getD hub 0 := by
    induction hubs generalizing low with
    | nil => exact h.resolve_right List.not_mem_nil
    | cons first hubs ih =>
      rcases h with h | _ | ⟨_, h⟩
      · exact ih _ (.inl (Nat.le_trans (Nat.min_le_left ..) h))
      · exact ih _ (.inl (Nat.min_le_right ..))
      · exact ih _ (.inr h)
  exact this _ _ (.inr (Family.mem_through.2 m))

private theorem le_of_differBy {toll cells} (h : differBy f labels far toll cells) (has : cells.Has cell)
    (inA : cell ∈ f.set a) (inB : cell ∈ f.set b) : labels.getD b 0 ≤ labels.getD a 0 + toll := by
  simp only [differBy, List.all_eq_true, CellSet.mem_toList, Family.mem_through, decide_eq_true_eq] at h
  exact Nat.le_trans (h cell has b inB) (Nat.add_le_add_right (nearest_le inA) _)

private theorem distances_feasible (h : distances f s far start = labels) :
    labels.getD start 0 = 0 ∧ ∀ cell a b, cell ∈ f.set a → cell ∈ f.set b →
      (s.held.Has cell → labels.getD b 0 ≤ labels.getD a 0) ∧ (s.empty.Has cell → labels.getD b 0 ≤ labels.getD a 0 + 1) := by
  simp only [distances] at h
  split at h <;> subst h
  · next test =>
    exact ⟨test.1, fun _ _ _ inA inB => ⟨(le_of_differBy test.2.1 · inA inB), (le_of_differBy test.2.2 · inA inB)⟩⟩
  · simp

/-- A chain climbs from each label to the next by another new stone. -/
theorem Chain.new_stones (h : Chain f own start hub) (usable : ∀ c, own c → s.held.Has c ∨ s.empty.Has c) (far) :
    ∃ cells : List Nat, cells.Nodup ∧ cells.length = (distances f s far start).getD hub 0 ∧
      ∀ c ∈ cells, own c ∧ ¬ s.held.Has c ∧ Touches f own start c := by
  generalize eq : distances f s far start = labels
  obtain ⟨zero, feasible⟩ := distances_feasible eq
  have key := h.along (fun hub => ∀ n ≤ labels.getD hub 0, ∃ cells : List Nat, cells.Nodup ∧ cells.length = n ∧
    ∀ c ∈ cells, own c ∧ ¬ s.held.Has c ∧ ∃ k, Chain f own start k ∧ c ∈ f.set k ∧ labels.getD k 0 < n) ?_ ?_
  · obtain ⟨cells, distinct, length, all⟩ := key _ (Nat.le_refl _)
    exact ⟨cells, distinct, length, fun c m => have ⟨o, new, k, chain, m, _⟩ := all c m; ⟨o, new, k, chain, m⟩⟩
  · exact fun n le => ⟨[], .nil, by simp only [List.length_nil]; omega, nofun⟩
  · intro cell b c chain ih owned inB inC n le
    by_cases low : n ≤ labels.getD b 0
    · exact ih n low
    have new : ¬ s.held.Has cell := fun held => by have := (feasible cell b c inB inC).1 held; omega
    have rise (k) (m : cell ∈ f.set k) := (feasible cell k c m inC).2 ((usable cell owned).resolve_left new)
    obtain ⟨cells, distinct, length, all⟩ := ih _ (Nat.le_refl _)
    refine ⟨cell :: cells, List.nodup_cons.2 ⟨fun m => ?_, distinct⟩, ?_, List.forall_mem_cons.2 ⟨?_, fun d m => ?_⟩⟩
    · obtain ⟨-, -, k, -, m, lt⟩ := all cell m
      have := rise k m; omega
    · have := rise b inB; rw [List.length_cons]; omega
    · exact ⟨owned, new, b, chain, inB, by omega⟩
    · obtain ⟨o, new, k, chain, m, lt⟩ := all d m
      exact ⟨o, new, k, chain, m, by omega⟩

/-- Every chain from hub 0 to hub 1 through `cell` takes more than `within` stones, by the distances from the two. -/
def isDistant (f : Family) (first second : Array Nat) (far within cell : Nat) : Bool :=
  let one := nearest f first far cell
  let other := nearest f second far cell
  far ≤ one || far ≤ other || within < one + 1 + other

/-- If a chain needed the cell, the two halves of it would have no stone in common. -/
private theorem Chain.without_distant {size within} {more : List Nat} (h : Chain f own 0 1)
    (distant : isDistant f (distances f s (size + 1) 0) (distances f s (size + 1) 1) (size + 1) within cell)
    (new : ¬ s.held.Has cell) (few : more.length ≤ within)
    (usable : ∀ c, own c → ¬ s.held.Has c → s.empty.Has c ∧ c ∈ more ∧ c < size) : Chain f (fun c => own c ∧ c ≠ cell) 0 1 := by
  by_cases owned : own cell
  case neg => exact h.mono (by grind)
  refine Classical.byContradiction fun cut => ?_
  obtain ⟨⟨a, toA, inA⟩, b, toB, inB⟩ :=
    (Chain.split (own := fun c => own c ∧ c ≠ cell) (cell := cell) (h.mono (by grind))).resolve_left cut
  obtain ⟨one, distinctOne, lengthOne, allOne⟩ := toA.new_stones (s := s) (by clear distant; grind) (size + 1)
  obtain ⟨other, distinctOther, lengthOther, allOther⟩ := toB.new_stones (s := s) (by clear distant; grind) (size + 1)
  have all : ∀ c ∈ one ++ other, (own c ∧ c ≠ cell) ∧ ¬ s.held.Has c := fun c m =>
    (List.mem_append.1 m).elim (fun m => ⟨(allOne c m).1, (allOne c m).2.1⟩) fun m => ⟨(allOther c m).1, (allOther c m).2.1⟩
  have distinct : (cell :: (one ++ other)).Nodup := by
    refine List.nodup_cons.2 ⟨fun m => (all cell m).1.2 rfl, List.nodup_append.2 ⟨distinctOne, distinctOther, ?_⟩⟩
    rintro c inOne _ inOther rfl
    obtain ⟨o, -, x, toX, inX⟩ := allOne c inOne
    obtain ⟨-, -, y, toY, inY⟩ := allOther c inOther
    exact cut ((toX.extend o inX inY).trans toY.symm)
  have used : ∀ c ∈ cell :: (one ++ other), c ∈ more ∧ c < size :=
    List.forall_mem_cons.2 ⟨(usable _ owned new).2, fun c m => (usable c (all c m).1.1 (all c m).2).2⟩
  have inMore := distinct.length_le_of_subset (l₂ := more) fun c m => (used c m).1
  have onBoard := distinct.length_le_of_subset (l₂ := List.range size) fun c m => List.mem_range.2 (used c m).2
  have := nearest_le (labels := distances f s (size + 1) 0) (far := size + 1) inA
  have := nearest_le (labels := distances f s (size + 1) 1) (far := size + 1) inB
  simp only [isDistant, Bool.or_eq_true, decide_eq_true_eq] at distant
  simp only [List.length_cons, List.length_append, List.length_range] at inMore onBoard
  omega

theorem Chain.without_all_distant {size within} {cells more : List Nat} (h : Chain f own 0 1)
    (distant : ∀ c ∈ cells, isDistant f (distances f s (size + 1) 0) (distances f s (size + 1) 1) (size + 1) within c)
    (new : ∀ c ∈ cells, ¬ s.held.Has c) (few : more.length ≤ within)
    (usable : ∀ c, own c → ¬ s.held.Has c → s.empty.Has c ∧ c ∈ more ∧ c < size) : Chain f (fun c => own c ∧ c ∉ cells) 0 1 := by
  induction cells with
  | nil => simpa using h
  | cons cell cells ih =>
    rw [List.forall_mem_cons] at distant new
    exact ((ih distant.2 new.2).without_distant distant.1 new.1 few fun c h => usable c h.1).mono (by simp +contextual)

end Gamecert.Network
