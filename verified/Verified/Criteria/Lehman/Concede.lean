import Verified.Criteria.Lehman.Graph
/-! Breaker concedes all cells but some listed edges, and fights only for those. -/
namespace Gamecert.Lehman

/-- What Maker would join with all the cells that are neither Breaker's nor `listed`. -/
def Graph.conceded (graph : Graph) (s : Start) (listed : CellSet) : Groups :=
  graph.parts ((List.range s.owners.size).filter fun cell => s.owner cell != some .breaker && !listed.contains cell)

/-- Maker can join no two of the groups, except by the `edges`. -/
structure Concedes (g : Game) (graph : Graph) (position : Position) (groups : Groups) (edges : List Nat) : Prop where
  describes : graph.Describes g
  distinct : edges.Nodup
  free : ∀ cell ∈ edges, g.Empty position cell ∧ graph.IsEdge cell
  inside : ∀ cell ∉ edges, position .maker cell ∨ ¬ position .breaker cell → graph.Inside groups cell

variable {g : Game} {graph : Graph} {position : Position} {groups : Groups} {edges : List Nat} {cell : Nat}

theorem concedes_start {s : Start} {listed} (ok : s.Ok) (describes : graph.Describes s.game)
    (h : graph.take s edges = .ok listed) : Concedes s.game graph s.position (graph.conceded s listed) edges := by
  obtain ⟨distinct, has, free⟩ := Graph.take_ok ok h
  refine ⟨describes, distinct, free, fun cell unlisted owner a b inA => Graph.inside_parts ?_ a b inA⟩
  have : s.owner cell ≠ some .breaker := by simp only [Start.position] at owner; grind
  simp [ok.size, describes.exist inA, has, unlisted, this]

namespace Concedes

theorem not_won {a b} (c : Concedes g graph position groups edges) (ha : a < graph.terminals) (hb : b < graph.terminals)
    (apart : groups.find a ≠ groups.find b) : ¬ g.HasWon position .maker := fun won =>
  apart <| (c.describes.reached.1 won a ha b hb).find_eq fun cell own =>
    c.inside cell (fun m => (c.free cell m).1.2 _ own) (.inl own)

private theorem free_erase (c : Concedes g graph position groups edges) (side) :
    ∀ edge ∈ edges.erase cell, g.Empty (position.place side cell) edge ∧ graph.IsEdge edge := fun edge m =>
  have ⟨ne, m⟩ := c.distinct.mem_erase_iff.1 m
  ⟨Game.empty_place.2 ⟨(c.free edge m).1, ne⟩, (c.free edge m).2⟩

theorem delete (c : Concedes g graph position groups edges) (empty : g.Empty position cell) :
    Concedes g graph (position.place .breaker cell) groups (edges.erase cell) := by
  refine ⟨c.describes, c.distinct.erase _, c.free_erase _, fun other unlisted owner => ?_⟩
  have := empty.2 .maker
  rw [c.distinct.mem_erase_iff] at unlisted
  exact c.inside other (by grind) (by grind)

theorem contract (c : Concedes g graph position groups edges) (m : cell ∈ edges) :
    Concedes g graph (position.place .maker cell) (groups.join (graph.ends cell).1 (graph.ends cell).2) (edges.erase cell) := by
  refine ⟨c.describes, c.distinct.erase _, c.free_erase _, fun other unlisted owner a b inA inB => ?_⟩
  rw [c.distinct.mem_erase_iff] at unlisted
  by_cases eq : other = cell
  · rw [eq, (c.free cell m).2.mem] at inA inB
    rw [Groups.find_join]; grind
  · exact finer_join _ _ (c.inside other (by grind) (by grind) a b inA inB)

theorem elsewhere (c : Concedes g graph position groups edges) (empty : g.Empty position cell) (m : cell ∉ edges) :
    Concedes g graph (position.place .maker cell) groups edges := by
  have := empty.2 .breaker
  exact ⟨c.describes, c.distinct, List.erase_of_not_mem m ▸ c.free_erase (cell := cell) .maker,
    fun other unlisted owner => c.inside other unlisted (by grind)⟩

end Concedes
end Gamecert.Lehman
