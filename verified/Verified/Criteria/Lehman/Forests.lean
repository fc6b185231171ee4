import Verified.Criteria.Lehman.Concede
/-! Breaker keeps two terminals apart with two disjoint forests, by cutting each cycle that Maker closes (Lehman, 1964). -/
namespace Gamecert.Lehman

/-- The terminals `a` and `b` are apart, and with a link between them the edges that are left form two forests. -/
inductive Guarded (g : Game) (graph : Graph) (a b : Nat) (position : Position) : Prop
  | mk {groups : Groups} {one other : List Nat} (concedes : Concedes g graph position groups (one ++ other))
    (apart : groups.find a ≠ groups.find b)
    (first : isForest graph.ends (groups.join a b) one) (second : isForest graph.ends (groups.join a b) other)

variable {g : Game} {graph : Graph} {position : Position} {groups : Groups} {one other : List Nat} {a b cell : Nat}

private theorem erase_both (distinct : (one ++ other).Nodup) :
    (one ++ other).erase cell = one.erase cell ++ other.erase cell := by
  have ⟨first, second, _⟩ := List.nodup_append.1 distinct
  rw [distinct.erase_eq_filter, first.erase_eq_filter, second.erase_eq_filter, List.filter_append]

private theorem Concedes.swap (c : Concedes g graph position groups (one ++ other)) :
    Concedes g graph position groups (other ++ one) :=
  ⟨c.describes, List.perm_append_comm.nodup_iff.1 c.distinct, fun cell m => c.free cell (by grind),
    fun cell m => c.inside cell (by grind)⟩

namespace Guarded

theorem not_won (h : Guarded g graph a b position) (ha : a < graph.terminals) (hb : b < graph.terminals) :
    ¬ g.HasWon position .maker :=
  have ⟨concedes, apart, _, _⟩ := h
  concedes.not_won ha hb apart

theorem delete (h : Guarded g graph a b position) (empty : g.Empty position cell) :
    Guarded g graph a b (position.place .breaker cell) :=
  have ⟨concedes, apart, first, second⟩ := h
  ⟨erase_both concedes.distinct ▸ concedes.delete empty, apart, isForest_erase first _, isForest_erase second _⟩

/-- Maker's edge from one forest closes at most one cycle in the other, and Breaker cuts it. -/
private theorem cut_cycle (concedes : Concedes g graph position groups (one ++ other)) (apart : groups.find a ≠ groups.find b)
    (first : isForest graph.ends (groups.join a b) one) (second : isForest graph.ends (groups.join a b) other) (m : cell ∈ one) :
    Guarded g graph a b (position.place .maker cell) ∨ ∃ reply, g.Empty (position.place .maker cell) reply ∧
      Guarded g graph a b ((position.place .maker cell).place .breaker reply) := by
  obtain ⟨noLoop, first⟩ := isForest_cons.1 (isForest_contract first m)
  obtain ⟨reply, second⟩ :=
    isForest_join second (List.nodup_append.1 concedes.distinct).2.1 (graph.ends cell).1 (graph.ends cell).2
  have first := isForest_finer first finer_swap
  have second := isForest_finer second finer_swap
  have apart := fun same => noLoop (exchange apart same)
  have concedes := concedes.contract (List.mem_append_left _ m)
  rw [List.erase_append_left _ m] at concedes
  by_cases listed : reply ∈ other
  · have empty := (concedes.free reply (List.mem_append_right _ listed)).1
    exact .inr ⟨reply, empty, erase_both concedes.distinct ▸ concedes.delete empty, apart, isForest_erase first _, second⟩
  · exact .inl ⟨concedes, apart, first, List.erase_of_not_mem listed ▸ second⟩

theorem answer (h : Guarded g graph a b position) (empty : g.Empty position cell) :
    Guarded g graph a b (position.place .maker cell) ∨ ∃ reply, g.Empty (position.place .maker cell) reply ∧
      Guarded g graph a b ((position.place .maker cell).place .breaker reply) := by
  obtain ⟨concedes, apart, first, second⟩ := h
  refine Classical.byCases (fun m => ?_) fun m => .inl ⟨concedes.elsewhere empty m, apart, first, second⟩
  exact (List.mem_append.1 m).elim (cut_cycle concedes apart first second) (cut_cycle concedes.swap apart second first)

theorem not_race (ha : a < graph.terminals) (hb : b < graph.terminals) (turns : List Side) {position : Position}
    (h : Guarded g graph a b position) (single : Single .maker turns) (room : turns.length ≤ g.empties position) :
    ¬ g.Race .maker turns (fun _ => True) position := fun race => by
  match turns with
  | [] => exact h.not_won ha hb race
  | .breaker :: turns =>
    obtain ⟨cell, empty⟩ := g.exists_empty (position := position) (by grind)
    have := Game.empties_place (side := .breaker) empty
    exact not_race ha hb turns (h.delete empty) single.tail (by grind)
      ((race.resolve_left (h.not_won ha hb)).2 cell empty trivial)
  | .maker :: turns =>
    obtain ⟨cell, empty, _, race⟩ := (race.resolve_left (h.not_won ha hb)).2
    have := Game.empties_place (side := .maker) empty
    rcases h.answer empty with h | ⟨reply, empty, h⟩
    · exact not_race ha hb turns h single.tail (by grind) race
    have := Game.empties_place (side := .breaker) empty
    have notYet : ¬ g.HasWon (position.place .maker cell) .maker := fun won =>
      have ⟨concedes, _, _, _⟩ := h
      h.not_won ha hb <| concedes.describes.reached.2 fun a ha b hb =>
        (concedes.describes.reached.1 won a ha b hb).mono fun _ => .inl
    match turns with
    | [] => exact notYet race
    | mover :: turns =>
      obtain rfl : mover = .breaker := single.next
      exact not_race ha hb turns h single.tail.tail (by grind) ((race.resolve_left notYet).2 reply empty trivial)
termination_by turns.length

end Guarded
end Gamecert.Lehman
