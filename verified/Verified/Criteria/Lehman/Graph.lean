import Verified.Criteria.Lehman.Forest
import Verified.Criteria.Start
import Verified.Data.CellSet
import Verified.Data.Family
/-! A connection seen as a graph, whose vertices are the hubs and whose edges are the free cells in two of them. -/
namespace Gamecert.Lehman

/-- The vertices are the terminals and then the hubs. -/
structure Graph where
  hubs : Family
  terminals : Nat

namespace Graph
variable (graph : Graph)

def new (s : Start) : Checked Graph :=
  match s.game.goal with
  | .connect hubs terminals => do
    let hubs := Family.new (terminals ++ hubs).toArray
    require ((List.range s.owners.size).all fun cell => (s.owner cell).isSome || (hubs.through cell).length ≤ 2)
      "a free cell lies in more than two hubs"
    pure ⟨hubs, terminals.length⟩
  | _ => .error "the criterion does not serve this goal"

def ends (cell : Nat) : Nat × Nat :=
  match graph.hubs.through cell with
  | [a, b] => (a, b)
  | _ => (0, 0)

def IsEdge (cell : Nat) : Prop := graph.hubs.through cell = [(graph.ends cell).1, (graph.ends cell).2]
  deriving Decidable

/-- Requires free edges, each named once, and returns them as a set. -/
def take (s : Start) (cells : List Nat) : Checked CellSet :=
  cells.foldlM (init := .empty) fun taken cell => do
    require (cell < s.owners.size ∧ s.owner cell = none ∧ graph.IsEdge cell ∧ ¬ taken.Has cell)
      s!"cell number {cell} is not a free edge, or is named twice"
    pure (taken.insert cell)

def joinAll (groups : Groups) (pairs : List (Nat × Nat)) : Groups := pairs.foldl (fun groups (a, b) => groups.join a b) groups

/-- Each hub through the cell, paired with the first. -/
def star (cell : Nat) : List (Nat × Nat) := (graph.hubs.through cell).map ((graph.hubs.through cell).headD 0, ·)

/-- What these cells join. -/
def parts (cells : List Nat) : Groups := joinAll (.new graph.hubs.size) (cells.flatMap graph.star)

abbrev Joins (own : Cells) (a b : Nat) : Prop := Joined graph.hubs.sets.toList own a b

/-- All hubs through the cell are in one group. -/
def Inside (groups : Groups) (cell : Nat) : Prop :=
  ∀ a b, cell ∈ graph.hubs.set a → cell ∈ graph.hubs.set b → groups.find a = groups.find b

structure Describes (g : Game) : Prop where
  noRace : g.breakerSets = none
  exist : ∀ {cell hub}, cell ∈ graph.hubs.set hub → cell < g.names.size
  reached : ∀ {M B}, g.goal.Reached M B ↔ ∀ a < graph.terminals, ∀ b < graph.terminals, graph.Joins M a b

variable {graph} {s : Start} {X Y : Cells} {groups : Groups} {a b cell : Nat} {cells : List Nat}

theorem describes_new (valid : s.game.Valid) (h : new s = .ok graph) : graph.Describes s.game := by
  unfold new at h; split at h
  next hubs terminals goal =>
    simp only [bind_ok, pure_ok] at h
    obtain ⟨_, _, rfl⟩ := h
    refine ⟨by simpa [goal] using valid.race, fun {cell hub} m => ?_, by simp [goal, Goal.Reached, Joins]⟩
    have listed := Family.mem_sets.2 ⟨hub, Family.lt_size m, rfl⟩
    rw [Family.sets_new, List.mem_toArray] at listed
    exact valid.exist _ (by simp only [Game.lists, goal, Goal.lists]; grind) cell m
  next => simp at h

theorem take_ok {taken} (ok : s.Ok) (h : graph.take s cells = .ok taken) :
    cells.Nodup ∧ (∀ c, taken.Has c ↔ c ∈ cells) ∧ ∀ c ∈ cells, s.game.Empty s.position c ∧ graph.IsEdge c := by
  refine foldlM_ok (fun done (taken : CellSet) =>
    done.Nodup ∧ (∀ c, taken.Has c ↔ c ∈ done) ∧ ∀ c ∈ done, s.game.Empty s.position c ∧ graph.IsEdge c) h (by simp) ?_
  intro done cell before after _ ih step
  simp only [bind_ok, require_ok, pure_ok] at step
  obtain ⟨_, ⟨lt, free, edge, fresh⟩, rfl⟩ := step
  have : s.game.Empty s.position cell := ⟨ok.size ▸ lt, by simp [Start.position, free]⟩
  exact ⟨by grind [List.nodup_append], by grind, by grind⟩

theorem IsEdge.mem (edge : graph.IsEdge cell) : cell ∈ graph.hubs.set a ↔ a = (graph.ends cell).1 ∨ a = (graph.ends cell).2 := by
  rw [← Family.mem_through, edge]; simp

theorem joins_cell (own : X cell) (inA : cell ∈ graph.hubs.set a) (inB : cell ∈ graph.hubs.set b) : graph.Joins X a b :=
  .step cell (.stay _) own (Family.getD_toList ▸ inA) (Family.getD_toList ▸ inB)

/-- A path may be led round each of its cells. -/
theorem Joins.bypass (h : graph.Joins X a b)
    (round : ∀ cell p q, X cell → cell ∈ graph.hubs.set p → cell ∈ graph.hubs.set q → graph.Joins Y p q) : graph.Joins Y a b := by
  induction h with
  | stay => exact .stay _
  | step cell _ own inB inC ih => rw [Family.getD_toList] at inB inC; exact ih.trans (round _ _ _ own inB inC)

theorem Joins.find_eq (h : graph.Joins X a b) (inside : ∀ cell, X cell → graph.Inside groups cell) :
    groups.find a = groups.find b := by
  induction h with
  | stay => rfl
  | step cell _ own inB inC ih => rw [Family.getD_toList] at inB inC; exact ih.trans (inside _ own _ _ inB inC)

private theorem find_joinAll {pairs} (h : groups.find a = groups.find b ∨ (a, b) ∈ pairs) :
    (joinAll groups pairs).find a = (joinAll groups pairs).find b := by
  induction pairs generalizing groups with
  | nil => simpa [joinAll] using h
  | cons pair pairs ih => exact ih (groups := groups.join pair.1 pair.2) (by rw [Groups.find_join]; grind)

theorem inside_parts (m : cell ∈ cells) : graph.Inside (graph.parts cells) cell := by
  have first (a) (h : cell ∈ graph.hubs.set a) :
      (graph.parts cells).find ((graph.hubs.through cell).headD 0) = (graph.parts cells).find a :=
    find_joinAll (.inr (List.mem_flatMap.2 ⟨cell, m, List.mem_map.2 ⟨a, Family.mem_through.2 h, rfl⟩⟩))
  exact fun a b inA inB => (first a inA).symm.trans (first b inB)

theorem joins_of_parts (same : (graph.parts cells).find a = (graph.parts cells).find b) : graph.Joins (· ∈ cells) a b := by
  refine List.foldlRecOn (motive := fun groups : Groups => ∀ a b, groups.find a = groups.find b → graph.Joins (· ∈ cells) a b)
    _ _ (fun a b same => ?_) (fun groups ih pair m a b same => ?_) a b same
  · obtain rfl : a = b := by simpa using same
    exact .stay _
  · obtain ⟨cell, own, m⟩ := List.mem_flatMap.1 m
    obtain ⟨hub, through, rfl⟩ := List.mem_map.1 m
    have first : (graph.hubs.through cell).headD 0 ∈ graph.hubs.through cell := by
      cases eq : graph.hubs.through cell <;> simp [eq] at through ⊢
    have link := joins_cell (X := (· ∈ cells)) own (Family.mem_through.1 first) (Family.mem_through.1 through)
    rcases Groups.find_join.1 same with same | ⟨left, right⟩ | ⟨left, right⟩
    · exact ih _ _ same
    · exact ((ih _ _ left).trans link).trans (ih _ _ right).symm
    · exact ((ih _ _ left).trans link.symm).trans (ih _ _ right).symm

end Graph

/-- `side` never moves twice running. -/
def Single (side : Side) (turns : List Side) : Prop := ∀ i, turns[i]? = some side → turns[i + 1]? ≠ some side

variable {side mover : Side} {turns : List Side}

theorem Single.tail (h : Single side (mover :: turns)) : Single side turns := fun i => h (i + 1)

theorem Single.next (h : Single side (side :: mover :: turns)) : mover = side.other := Side.eq_other.2 (by simpa using h 0)

theorem Single.take (h : Single side turns) (n) : Single side (turns.take n) := fun i => by have := h i; grind

end Gamecert.Lehman
