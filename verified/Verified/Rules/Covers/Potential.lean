import Verified.Rules.Covers.Groups
/-!
The rule `potential`, after Erdős and Selfridge: by taking a heaviest cell, the defender keeps the potential below 1,
which a full group has. Weights are in units of 2^-precision, rounded up.
-/
namespace Gamecert
namespace Covers

private def isAscending : List Nat → Bool
  | a :: b :: rest => a < b && isAscending (b :: rest)
  | _ => true

private theorem ascending {cells : List Nat} (h : isAscending cells) : cells.Pairwise (· < ·) := by
  fun_induction isAscending cells with
  | case1 a b rest ih => simp only [Bool.and_eq_true, decide_eq_true_eq, List.pairwise_cons] at *; grind
  | case2 cells short => match cells with
    | [] | [_] => simp
    | _ :: _ :: _ => exact (short _ _ _ rfl).elim

/-- Adds each group's weight to its cells. -/
private def addWeights (precision : Nat) (groups : List (List Nat)) (weights : Array Nat) : Array Nat :=
  groups.foldl (init := weights) fun weights group =>
    let weight := 2 ^ (precision - group.length)
    group.foldl (fun weights cell => weights.modify cell (· + weight)) weights

/-- The groups' total plus the heaviest cell is below 1. -/
private def isLight (cellCount precision : Nat) (groups : List (List Nat)) : Bool :=
  let room := 2 ^ precision - (groups.map fun group => 2 ^ (precision - group.length)).foldl (· + ·) 0
  0 < room && (addWeights precision groups (.replicate cellCount 0)).all (· < room)

section
open Classical
variable (precision : Nat) (groups : List (List Nat)) (X Y : Cells)

private noncomputable def weight (group : List Nat) : Nat :=
  if ∃ c ∈ group, X c then 0 else 2 ^ (precision - count (¬ Y ·) group)

private noncomputable def total : Nat := (groups.map (weight precision X Y)).sum

/-- The weight of the groups that a move touches. A pass touches none, and nor does a cell of the attacker's. -/
private noncomputable def load (move : Option Nat) : Nat :=
  (groups.map fun group => if ∃ c ∈ group, move = some c ∧ ¬ Y c then weight precision X Y group else 0).sum

end

variable {precision : Nat} {groups : List (List Nat)} {X Y : Cells}

private theorem sum_le {α} {items : List α} {f g : α → Nat} (h : ∀ a ∈ items, f a ≤ g a) :
    (items.map f).sum ≤ (items.map g).sum := by
  induction items <;> grind

private theorem sum_add {α} {items : List α} {f g : α → Nat} :
    (items.map f).sum + (items.map g).sum = (items.map fun a => f a + g a).sum := by
  induction items <;> grind

private theorem exists_greatest {α} [Inhabited α] (f : α → Nat) (n) (h : ∀ a, f a ≤ n) : ∃ a, ∀ b, f b ≤ f a := by
  induction n with
  | zero => exact ⟨default, fun b => by have := h b; omega⟩
  | succ n ih =>
    by_cases top : ∃ a, f a = n + 1
    · obtain ⟨a, eq⟩ := top
      exact ⟨a, eq ▸ h⟩
    · exact ih (by grind)

/-- The attacker's stone at most doubles the groups that it touches. -/
private theorem total_attack (distinct : ∀ group ∈ groups, group.Nodup) (move) :
    total precision groups X (Y.add move) ≤ total precision groups X Y + load precision groups X Y move := by
  rw [total, total, load, sum_add]
  refine sum_le fun group m => ?_
  by_cases guarded : ∃ c ∈ group, X c
  · simp only [weight, if_pos guarded, Nat.zero_le]
  simp only [weight, if_neg guarded]
  split
  · have := count_le_succ (X := (¬ Y.add move ·)) (Y := (¬ Y ·)) (distinct group m) (move.getD 0) (by grind)
    rw [← Nat.mul_two, ← Nat.pow_succ]
    exact Nat.pow_le_pow_right (by decide) (by split at this <;> omega)
  · rw [count_congr (X := (¬ Y.add move ·)) (Y := (¬ Y ·)) (by grind)]; exact Nat.le_refl _

private theorem weight_defend {group} (reply) : weight precision (X.add reply) Y group ≤ weight precision X Y group := by
  unfold weight; split
  · exact Nat.zero_le _
  · rw [if_neg (by grind)]; exact Nat.le_refl _

private theorem total_defend (reply) :
    total precision groups (X.add reply) Y + load precision groups X Y reply ≤ total precision groups X Y := by
  rw [total, total, load, sum_add]
  refine sum_le fun group _ => ?_
  split
  next touches => rw [weight, if_pos (touches.imp fun _ h => ⟨h.1, .inr h.2.1⟩)]; omega
  · exact weight_defend reply

private theorem load_defend (reply move) : load precision groups (X.add reply) Y move ≤ load precision groups X Y move :=
  sum_le fun group _ => by
    split
    · exact weight_defend reply
    · exact Nat.le_refl _

private theorem load_eq_zero {move} (h : ∀ c, move = some c → c ∈ groups.flatten → Y c) :
    load precision groups X Y move = 0 := by
  simp only [load, List.sum_eq_zero_iff_forall_eq_nat, List.forall_mem_map]
  exact fun group m => if_neg fun ⟨c, inside, eq, empty⟩ => empty (h c eq (List.mem_flatten_of_mem m inside))

private theorem exists_heaviest (precision groups X Y) : ∃ reply : Option Nat,
    (∀ c, reply = some c → c ∈ groups.flatten ∧ ¬ Y c) ∧
      ∀ move, load precision groups X Y move ≤ load precision groups X Y reply := by
  obtain ⟨reply, heaviest⟩ := exists_greatest (load precision groups X Y) _ fun move =>
    Nat.le_trans (Nat.le_add_left ..) (total_defend move)
  by_cases legal : ∀ c, reply = some c → c ∈ groups.flatten ∧ ¬ Y c
  · exact ⟨reply, legal, heaviest⟩
  · rw [load_eq_zero (move := reply) (by grind)] at heaviest
    exact ⟨none, by simp, fun move => Nat.le_trans (heaviest move) (Nat.zero_le _)⟩

private theorem weight_start {group} :
    weight precision (fun _ => False) (fun _ => False) group = 2 ^ (precision - group.length) := by
  simp [weight, count_eq_length.2 (show ∀ c ∈ group, (fun _ => True) c by simp)]

private theorem getElem?_addWeights (distinct : ∀ group ∈ groups, group.Nodup) (weights cell) :
    (addWeights precision groups weights)[cell]? =
      weights[cell]?.map (· + load precision groups (fun _ => False) (fun _ => False) (some cell)) := by
  have one (w) (group : List Nat) (weights : Array Nat) :
      (group.foldl (fun weights cell => weights.modify cell (· + w)) weights)[cell]? =
        weights[cell]?.map (· + group.count cell * w) := by
    induction group generalizing weights with
    | nil => simp
    | cons c group ih =>
      rw [List.foldl_cons, ih, Array.getElem?_modify, List.count_cons]
      cases weights[cell]? <;> grind
  induction groups generalizing weights with
  | nil => simp [addWeights, load]
  | cons group groups ih =>
    rw [List.forall_mem_cons] at distinct
    refine (ih distinct.2 _).trans ?_
    rw [one, distinct.1.count]
    cases weights[cell]? with
    | none => rfl
    | some w => by_cases m : cell ∈ group <;> simp [load, weight_start, m, Nat.add_assoc]

private theorem start_light {cellCount} (distinct : ∀ group ∈ groups, group.Nodup) (exist : ∀ c ∈ groups.flatten, c < cellCount)
    (light : isLight cellCount precision groups) (move) :
    total precision groups (fun _ => False) (fun _ => False) + load precision groups (fun _ => False) (fun _ => False) move <
      2 ^ precision := by
  simp only [isLight, ← List.sum_eq_foldl_nat, Bool.and_eq_true, decide_eq_true_eq, Array.all_eq_true'] at light
  rw [total, List.map_congr_left fun _ _ => weight_start]
  by_cases named : ∃ c, move = some c ∧ c ∈ groups.flatten
  · obtain ⟨c, rfl, m⟩ := named
    have := getElem?_addWeights (precision := precision) distinct (.replicate cellCount 0) c
    rw [Array.getElem?_replicate, if_pos (exist c m), Option.map_some] at this
    have := light.2 _ (Array.mem_of_getElem? this)
    omega
  · rw [load_eq_zero fun c eq m => named ⟨c, eq, m⟩]; omega

/-- Whatever the attacker takes next, the potential stays below 1. -/
private theorem guard {cellCount} (distinct : ∀ group ∈ groups, group.Nodup) (exist : ∀ c ∈ groups.flatten, c < cellCount)
    (light : isLight cellCount precision groups) :
    Guard groups fun X Y => ∀ move, total precision groups X Y + load precision groups X Y move < 2 ^ precision where
  start := start_light distinct exist light
  intact {X Y} ready group m full := Classical.not_not.1 fun unguarded => by
    have whole : weight precision X Y group = 2 ^ precision := by
      rw [weight, if_neg unguarded, count_eq_zero.2 (by simpa using full)]; rfl
    have := ready none
    obtain ⟨before, after, rfl⟩ := List.append_of_mem m
    simp only [total, List.map_append, List.map_cons, List.sum_append_nat, List.sum_cons] at this
    omega
  answer {X Y} ready move := by
    obtain ⟨reply, legal, heaviest⟩ := exists_heaviest precision groups X (Y.add move)
    refine ⟨reply, legal, fun next => ?_⟩
    calc _ ≤ _ := Nat.add_le_add_left (Nat.le_trans (load_defend reply next) (heaviest next)) _
      _ ≤ _ := total_defend reply
      _ ≤ _ := total_attack distinct move
      _ < _ := ready move

end Covers

def Board.potential (b : Board) (phase : Nat) (groups : List (List Nat)) : Checked Lemma := do
  let groups := groups.map (·.mergeSort)
  let zone ← b.freeCells groups.flatten
  require (groups.all Covers.isAscending) "a cell is used twice in a group"
  -- The unit is no finer than the longest group needs, so that the numbers stay small.
  let precision := min 90 (groups.foldl (fun longest group => max longest group.length) 0)
  require (Covers.isLight b.game.names.size precision groups) "the potential plus the heaviest cell's weight is not below 1"
  Covers.defence b phase zone groups

theorem Board.potential_sound {b : Board} {l : Lemma} {phase groups} (ok : b.Ok) (h : b.potential phase groups = .ok l) :
    l.Holds b := by
  simp only [potential, bind_ok, freeCells_ok, require_ok, exists_unit, List.all_eq_true] at h
  obtain ⟨_, ⟨free, rfl⟩, ascending, light, h⟩ := h
  have distinct (group : List Nat) (m) : group.Nodup := (Covers.ascending (ascending group m)).imp Nat.ne_of_lt
  exact Covers.defence_sound ok (Covers.guard distinct (fun c m => ((ok.free c).1 (free c m)).1) light) free
    (fun _ => CellSet.has_ofList) h

end Gamecert
