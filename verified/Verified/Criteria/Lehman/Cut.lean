import Verified.Criteria.Lehman.Concede
/-! Joining k parts takes k - 1 edges of a cut, and Breaker takes one at each turn until none is left. -/
namespace Gamecert.Lehman

variable {g : Game} {graph : Graph} {position : Position} {groups : Groups} {cut wanted : List Nat}

/-- The terminals in `wanted` are apart from each other and from the first. -/
theorem Concedes.not_won_of_wanted (c : Concedes g graph position groups cut) (forest : isForest (0, ·) groups wanted)
    (terminals : ∀ a ∈ wanted, a < graph.terminals) (some : 0 < wanted.length) : ¬ g.HasWon position .maker :=
  match wanted with
  | a :: _ => have lt := terminals a (by simp); c.not_won (by omega) lt (isForest_cons.1 forest).1

theorem Concedes.not_race {turns : List Side} (c : Concedes g graph position groups cut) (forest : isForest (0, ·) groups wanted)
    (distinct : wanted.Nodup) (terminals : ∀ a ∈ wanted, a < graph.terminals)
    (few : (turns.take cut.length).count .maker < wanted.length) (room : turns.length ≤ g.empties position) :
    ¬ g.Race .maker turns (fun _ => True) position := by
  induction turns generalizing position groups cut wanted with
  | nil => exact c.not_won_of_wanted forest terminals (by omega)
  | cons mover turns ih =>
    intro race
    have race := (race.resolve_left (c.not_won_of_wanted forest terminals (by omega))).2
    have after {cell} (empty : g.Empty position cell) : turns.length ≤ g.empties (position.place mover cell) := by
      have := Game.empties_place (side := mover) empty
      rw [List.length_cons] at room; omega
    cases mover with
    | breaker =>
      cases cut with
      | nil =>
        obtain ⟨cell, empty⟩ := g.exists_empty (position := position) (by grind)
        exact ih (c.delete empty) forest distinct terminals few (after empty) (race cell empty trivial)
      | cons cell cut =>
        have empty := (c.free cell (by simp)).1
        exact ih (c.delete empty) forest distinct terminals (by simpa using few) (after empty) (race cell empty trivial)
    | maker =>
      obtain ⟨cell, empty, _, race⟩ := race
      by_cases m : cell ∈ cut
      · obtain ⟨joined, forest⟩ := isForest_join forest distinct (graph.ends cell).1 (graph.ends cell).2
        refine ih (c.contract m) forest (distinct.erase _) (fun a m => terminals a (List.mem_of_mem_erase m)) ?_
          (after empty) race
        have := List.le_length_erase (a := joined) (l := wanted)
        obtain ⟨n, length⟩ := Nat.exists_eq_add_one.2 (List.length_pos_of_mem m)
        rw [length, List.take_succ_cons, List.count_cons_self] at few
        rw [List.length_erase_of_mem m, length, Nat.add_sub_cancel]; omega
      · refine ih (c.elsewhere empty m) forest distinct terminals (Nat.lt_of_le_of_lt ?_ few) (after empty) race
        cases cut.length with
        | zero => exact Nat.le_refl _
        | succ n =>
          have : turns[n]?.toList.count .maker ≤ 1 := Nat.le_trans List.count_le_length Option.length_toList_le
          rw [List.take_succ_cons, List.count_cons_self, List.take_add_one, List.count_append]; omega

end Gamecert.Lehman
