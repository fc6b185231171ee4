import Verified.Network.Chain
/-! Dead cells, which no chain between terminals needs. -/
namespace Gamecert.Network

/-- Whether the terminals and other empty cells that `cell` touches all touch one another. Each is taken as a list of groups. -/
def isDead (f : Family) (terminals : Nat) (s : Stones) (cell : Nat) : Bool :=
  let g := s.groups f
  let around := CellSet.ofList ((f.through cell).map g.find)
  let ends := (CellSet.ofList ((List.range terminals).map g.find)).toList.map ([·])
  let others := (s.empty.remove cell).toList.map fun c => (f.through c).map g.find
  let near := (ends ++ others).filter (·.any around.contains)
  near.all fun one =>
    let one := CellSet.ofList one
    near.all (·.any one.contains)

variable {f : Family} {s : Stones} {own : Cells} {terminals cell : Nat} {one other : List Nat}

/-- These are the hubs of a terminal, or of another empty cell, that `cell` touches. -/
private def Neighbour (f : Family) (terminals : Nat) (s : Stones) (cell : Nat) (hubs : List Nat) : Prop :=
  ((∃ t < terminals, hubs = [t]) ∨ ∃ c, s.empty.Has c ∧ c ≠ cell ∧ hubs = f.through c) ∧
    ∃ hub ∈ hubs, Touches f s.held.Has hub cell

private theorem neighbours_touch (dead : isDead f terminals s cell) (first : Neighbour f terminals s cell one)
    (second : Neighbour f terminals s cell other) : ∃ a ∈ one, ∃ b ∈ other, Chain f s.held.Has a b := by
  simp only [isDead, List.all_eq_true] at dead
  generalize eq : List.filter _ _ = near at dead
  have listed {hubs} (h : Neighbour f terminals s cell hubs) : hubs.map (s.groups f).find ∈ near := by
    obtain ⟨kind, hub, m, k, chain, inK⟩ := h
    refine eq ▸ List.mem_filter.2 ⟨?_, List.any_eq_true.2 ⟨_, List.mem_map_of_mem m, ?_⟩⟩
    · rcases kind with ⟨t, lt, rfl⟩ | ⟨c, empty, ne, rfl⟩
      · exact List.mem_append_left _ (List.mem_map.2 ⟨(s.groups f).find t, by simpa using ⟨t, lt, rfl⟩, rfl⟩)
      · exact List.mem_append_right _ (List.mem_map.2 ⟨c, by simp [empty, ne], rfl⟩)
    · simpa using ⟨k, inK, Stones.find_groups.2 chain.symm⟩
  obtain ⟨b, inOther, a, inOne, same⟩ := by simpa using dead _ (listed first) _ (listed second)
  exact ⟨a, inOne, b, inOther, Stones.find_groups.1 same⟩

/-- A chain comes to the cell by one neighbour and leaves it by another, so it can go straight from the one to the other. -/
theorem Connected.without_dead (h : Connected f terminals (own.add cell)) (dead : isDead f terminals s cell)
    (holds : ∀ c, s.held.Has c → own c) (usable : ∀ c, own c → s.held.Has c ∨ s.empty.Has c) : Connected f terminals own := by
  by_cases owned : own cell
  · exact h.mono (by grind)
  have arrives (start) (lt : start < terminals) (touches : Touches f own start cell) :
      ∃ hubs, Neighbour f terminals s cell hubs ∧ ∀ hub ∈ hubs, Chain f own start hub := by
    obtain ⟨last, chain, m⟩ := touches
    refine chain.along (fun last => Touches f s.held.Has last cell →
      ∃ hubs, Neighbour f terminals s cell hubs ∧ ∀ hub ∈ hubs, Chain f own start hub) ?_ ?_ ⟨last, .refl, m⟩
    · exact fun touches => ⟨[start], ⟨.inl ⟨start, lt, rfl⟩, start, .head _, touches⟩, by simpa using .refl⟩
    · intro link b c chain ih linked inB inC touches
      rcases usable link linked with held | empty
      · exact ih (touches.imp fun _ k => ⟨(Chain.refl.extend held inB inC).trans k.1, k.2⟩)
      · exact ⟨f.through link, ⟨.inr ⟨link, empty, fun same => owned (same ▸ linked), rfl⟩, c, Family.mem_through.2 inC, touches⟩,
          fun hub m => chain.extend linked inB (Family.mem_through.1 m)⟩
  refine fun a ha b hb => (h a ha b hb).split.elim id fun ⟨fromA, fromB⟩ => ?_
  obtain ⟨one, first, toOne⟩ := arrives a ha fromA
  obtain ⟨other, second, toOther⟩ := arrives b hb fromB
  obtain ⟨x, inOne, y, inOther, across⟩ := neighbours_touch dead first second
  exact ((toOne x inOne).trans (across.mono holds)).trans (toOther y inOther).symm

end Gamecert.Network
