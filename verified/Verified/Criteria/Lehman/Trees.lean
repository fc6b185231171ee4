import Verified.Criteria.Lehman.Graph
/-! Maker wins with two disjoint trees on the same vertices, by mending each from the other (Lehman, 1964). -/
namespace Gamecert.Lehman

/-- Maker's stones, and the cells of the tree that Breaker has left. -/
def usable (position : Position) (tree : List Nat) : Cells :=
  fun cell => ¬ position .breaker cell ∧ (position .maker cell ∨ cell ∈ tree)

def Spans (graph : Graph) (vertices : List Nat) (own : Cells) : Prop := ∀ a ∈ vertices, ∀ b ∈ vertices, graph.Joins own a b

/-- What holds of the two trees throughout the play. -/
structure Trees (g : Game) (graph : Graph) (vertices one other : List Nat) : Prop where
  describes : graph.Describes g
  terminals : ∀ a < graph.terminals, a ∈ vertices
  edges : ∀ cell ∈ one ++ other, graph.IsEdge cell ∧ ∀ a, cell ∈ graph.hubs.set a → a ∈ vertices
  distinct : (one ++ other).Nodup

def BothSpan (graph : Graph) (vertices one other : List Nat) (position : Position) : Prop :=
  Spans graph vertices (usable position one) ∧ Spans graph vertices (usable position other)

variable {g : Game} {graph : Graph} {vertices one other : List Nat} {position : Position} {X Y : Cells} {cell : Nat}

theorem Spans.mono (h : Spans graph vertices X) (le : ∀ c, X c → Y c) : Spans graph vertices Y :=
  fun a ha b hb => (h a ha b hb).mono le

/-- An edge is not needed if its ends are joined without it. -/
theorem Spans.without (h : Spans graph vertices X) (edge : graph.IsEdge cell) (le : ∀ c, X c → c ≠ cell → Y c)
    (joined : graph.Joins Y (graph.ends cell).1 (graph.ends cell).2) : Spans graph vertices Y := fun a ha b hb =>
  (h a ha b hb).bypass fun c p q own inP inQ => by
    by_cases eq : c = cell
    · subst eq
      rcases edge.mem.1 inP with rfl | rfl <;> rcases edge.mem.1 inQ with rfl | rfl
      · exact .stay _
      · exact joined
      · exact joined.symm
      · exact .stay _
    · exact Graph.joins_cell (le c own eq) inP inQ

/-- The loss of an edge leaves at most two halves. -/
theorem halves {a} (edge : graph.IsEdge cell) (le : ∀ c, X c → c ≠ cell → Y c) (h : graph.Joins X (graph.ends cell).1 a) :
    graph.Joins Y (graph.ends cell).1 a ∨ graph.Joins Y (graph.ends cell).2 a := by
  induction h with
  | stay => exact .inl (.stay _)
  | step c _ own inB inC ih =>
    by_cases eq : c = cell
    · rw [Family.getD_toList, eq, edge.mem] at inC
      rcases inC with rfl | rfl
      · exact .inl (.stay _)
      · exact .inr (.stay _)
    · exact ih.imp (.step c · (le c own eq) inB inC) (.step c · (le c own eq) inB inC)

namespace Trees

theorem swap (t : Trees g graph vertices one other) : Trees g graph vertices other one :=
  ⟨t.describes, t.terminals, fun c m => t.edges c (by grind), List.perm_append_comm.nodup_iff.1 t.distinct⟩

/-- When Breaker cuts one tree, an edge of the other joins its halves. -/
theorem mend (t : Trees g graph vertices one other) (both : BothSpan graph vertices one other position)
    (empty : g.Empty position cell) (m : cell ∈ one) :
    BothSpan graph vertices one other (position.place .breaker cell) ∨ ∃ reply ∈ other,
      g.Empty (position.place .breaker cell) reply ∧
      BothSpan graph vertices one other ((position.place .breaker cell).place .maker reply) := by
  obtain ⟨edge, among⟩ := t.edges cell (by simp [m])
  have first := among _ (edge.mem.2 (.inl rfl))
  have second := among _ (edge.mem.2 (.inr rfl))
  have : cell ∉ other := fun h => (List.nodup_append.1 t.distinct).2.2 _ m _ h rfl
  have := empty.2 .maker
  have intact : Spans graph vertices (usable (position.place .breaker cell) other) := both.2.mono (by grind [usable])
  let Y := usable (position.place .breaker cell) one
  have le : ∀ c, usable position one c → c ≠ cell → Y c := by grind [usable]
  by_cases round : ∀ c p q, usable (position.place .breaker cell) other c →
      c ∈ graph.hubs.set p → c ∈ graph.hubs.set q → graph.Joins Y p q
  · exact .inl ⟨both.1.without edge le ((intact _ first _ second).bypass round), intact⟩
  simp only [Classical.not_forall] at round
  obtain ⟨reply, p, q, own, inP, inQ, apart⟩ := round
  have new : ¬ usable (position.place .breaker cell) one reply := fun h => apart (Graph.joins_cell h inP inQ)
  have listed : reply ∈ other := by grind [usable]
  have among := (t.edges reply (by simp [listed])).2
  refine .inr ⟨reply, listed, ⟨t.describes.exist inP, fun side => by cases side <;> grind [usable]⟩,
    ?_, intact.mono (by grind [usable])⟩
  let Z := usable ((position.place .breaker cell).place .maker reply) one
  have more : ∀ c, Y c → Z c := by grind [usable]
  have link : graph.Joins Z p q := Graph.joins_cell (by grind [usable]) inP inQ
  refine both.1.without edge (fun c h ne => more c (le c h ne)) ?_
  rcases halves edge le (both.1 _ first _ (among p inP)) with toP | toP <;>
    rcases halves edge le (both.1 _ first _ (among q inQ)) with toQ | toQ
  · exact (apart (toP.symm.trans toQ)).elim
  · exact ((toP.mono more).trans link).trans (toQ.mono more).symm
  · exact ((toQ.mono more).trans link.symm).trans (toP.mono more).symm
  · exact (apart (toP.symm.trans toQ)).elim

/-- If Breaker's stone needs a reply, one of the two stones is in the first tree. -/
theorem answer (t : Trees g graph vertices one other) (both : BothSpan graph vertices one other position)
    (empty : g.Empty position cell) :
    BothSpan graph vertices one other (position.place .breaker cell) ∨ ∃ reply, (cell ∈ one ∨ reply ∈ one) ∧
      g.Empty (position.place .breaker cell) reply ∧
      BothSpan graph vertices one other ((position.place .breaker cell).place .maker reply) := by
  by_cases inOne : cell ∈ one
  · exact (t.mend both empty inOne).imp id (.imp fun _ h => ⟨.inl inOne, h.2⟩)
  by_cases inOther : cell ∈ other
  · exact (t.swap.mend both.symm empty inOther).imp And.symm (.imp fun _ h => ⟨.inr h.1, h.2.1, h.2.2.symm⟩)
  have := empty.2 .maker
  exact .inl ⟨both.1.mono (by grind [usable]), both.2.mono (by grind [usable])⟩

theorem reached {B} (t : Trees g graph vertices one other) (h : Spans graph vertices X) : g.goal.Reached X B :=
  t.describes.reached.2 fun a ha b hb => h a (t.terminals a ha) b (t.terminals b hb)

theorem not_lost (t : Trees g graph vertices one other) (h : Spans graph vertices X) (le : ∀ c, X c → ¬ position .breaker c) :
    ¬ g.HasWon position .breaker := by
  simpa [Game.HasWon, t.describes.noRace] using t.reached (h.mono le)

theorem won (t : Trees g graph vertices one other) (both : BothSpan graph vertices one other position)
    (full : ∀ c ∈ one, ¬ g.Empty position c) : g.HasWon position .maker := by
  refine t.reached (both.1.mono fun c h => h.2.elim id fun m => Classical.not_not.1 fun free => full c m ⟨?_, ?_⟩)
  · exact t.describes.exist ((t.edges c (by simp [m])).1.mem.2 (.inl rfl))
  · rintro (_ | _)
    · exact free
    · exact h.1

private theorem count_place_le (side) : count (g.Empty (position.place side cell)) one ≤ count (g.Empty position) one :=
  count_mono fun _ _ h => (Game.empty_place.1 h).1

private theorem count_place_lt (side) (empty : g.Empty position cell) (m : cell ∈ one) :
    count (g.Empty (position.place side cell)) one < count (g.Empty position) one := by
  induction one with
  | nil => simp at m
  | cons c one ih =>
    have := @count_place_le g one position cell side
    have := @Game.empty_place g position side cell c
    simp only [count_cons]; grind

/-- Maker has a turn for each empty cell of the first tree, or else the board fills. -/
theorem race (t : Trees g graph vertices one other) (turns : List Side) {position : Position} (single : Single .breaker turns)
    (both : BothSpan graph vertices one other position)
    (time : count (g.Empty position) one ≤ turns.count .maker ∨ g.empties position ≤ turns.length) :
    g.Race .maker turns (fun _ => True) position := by
  by_cases full : ∀ c ∈ one, ¬ g.Empty position c
  · exact .of_won (t.won both full)
  simp only [Classical.not_forall, Classical.not_not] at full
  obtain ⟨free, listed, isFree⟩ := full
  have fewer := count_place_lt .maker isFree listed
  have := Game.empties_place (side := .maker) isFree
  have alive := t.not_lost both.1 fun _ h => h.1
  match turns with
  | [] => grind
  | .maker :: turns =>
    exact .inr ⟨alive, free, isFree, trivial,
      t.race turns single.tail ⟨both.1.mono (by grind [usable]), both.2.mono (by grind [usable])⟩ (by grind)⟩
  | .breaker :: turns =>
    refine .inr ⟨alive, fun cell empty _ => ?_⟩
    have := Game.empties_place (side := .breaker) empty
    have := @count_place_le g one position cell .breaker
    rcases t.answer both empty with both | ⟨reply, inOne, isEmpty, both⟩
    · exact t.race turns single.tail both (by grind)
    have := Game.empties_place (side := .maker) isEmpty
    have := @count_place_le g one (position.place .breaker cell) reply .maker
    have := inOne.imp (count_place_lt .breaker empty) (count_place_lt .maker isEmpty)
    match turns with
    | [] => grind
    | mover :: turns =>
      obtain rfl : mover = .maker := single.next
      exact .inr ⟨t.not_lost both.1 (by grind [usable]), reply, isEmpty, trivial, t.race turns single.tail.tail both (by grind)⟩
termination_by turns.length

end Trees
end Gamecert.Lehman
