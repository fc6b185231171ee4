import Verified.Lemma.Board
import Verified.Rules.Planar.Faces
import Verified.Rules.Planar.Parity
/-! A drawing of a connection game in the plane. Its faces are the hubs by which Breaker's stones join. -/
namespace Gamecert
namespace Planar

/-- The vertices are the hubs and then the cells. An edge joins the terminals, and one joins each hub to each of its cells. -/
def edgesOf (hubs : Family) : List Edge :=
  (0, 1) :: (List.range hubs.size).flatMap fun hub => (hubs.set hub).map fun cell => (hub, hubs.size + cell)

theorem mem_edgesOf {hubs : Family} {hub cell} (h : cell ∈ hubs.set hub) : (hub, hubs.size + cell) ∈ edgesOf hubs :=
  .tail _ (List.mem_flatMap.2 ⟨hub, List.mem_range.2 (Family.lt_size h), List.mem_map.2 ⟨cell, h, rfl⟩⟩)

theorem nodup_edgesOf {hubs : Family} (two : 2 ≤ hubs.size) (distinct : ∀ set ∈ hubs.sets, set.Nodup) : (edgesOf hubs).Nodup := by
  refine List.nodup_cons.2 ⟨by simp; omega, List.pairwise_flatMap.2 ⟨fun hub m => ?_, List.nodup_range.imp (by grind)⟩⟩
  exact List.pairwise_map.2 ((distinct _ (Family.mem_sets.2 ⟨hub, List.mem_range.1 m, rfl⟩)).imp (by simp))

/-- Each edge at the vertex has the face of the one before it on its far side. -/
def goesRound (sides : Edge → Nat × Nat) (vertex : Nat) : List Nat → Bool
  | one :: next :: rest => (sides (one, vertex)).1 == (sides (next, vertex)).2 && goesRound sides vertex (next :: rest)
  | _ => true

/-- So the dual edges at a vertex join all its faces. -/
theorem goesRound_ok {edges sides allowed vertex order} (h : goesRound sides vertex order) (distinct : edges.Nodup)
    (ok : ∀ hub ∈ order, (hub, vertex) ∈ edges ∧ allowed (hub, vertex)) :
    ∃ face, ∀ hub ∈ order, Route edges sides allowed (sides (hub, vertex)).1 face := by
  match order with
  | [] => exact ⟨0, nofun⟩
  | [_] => exact ⟨_, List.forall_mem_singleton.2 .stay⟩
  | one :: next :: rest =>
    simp only [goesRound, Bool.and_eq_true, beq_iff_eq] at h
    obtain ⟨face, routes⟩ := goesRound_ok h.2 distinct fun hub m => ok hub (.tail _ m)
    have ⟨m, allows⟩ := ok next (by simp)
    exact ⟨face, List.forall_mem_cons.2 ⟨h.1 ▸ (Route.single distinct m allows).symm.trans (routes next (.head _)), routes⟩⟩

end Planar

open Planar in
/-- The cells on each face, if these orders draw the game with no crossing. -/
def Board.drawing (b : Board) (hubs cells : List (List Nat)) : Checked Family := do
  let .connect _ [_, _] := b.game.goal | throw "the goal is not a connection of two terminals"
  let orders := cells.toArray
  require (hubs.map (·.mergeSort) == b.hubs.sets.toList ∧ orders.size = b.game.names.size ∧
    (List.range orders.size).all fun cell => (orders.getD cell []).mergeSort == b.hubs.through cell)
    "the drawing is not of the game's graph"
  let faces := trace (neighbours hubs cells)
  let sides (edge : Edge) := (faces.getD edge 0, faces.getD edge.swap 0)
  let edges := edgesOf b.hubs
  require (sides (0, 1) = (0, 1)) "the terminals' edge has one face on both sides"
  require (closesFaces edges sides ∧
    (List.range orders.size).all fun cell => goesRound sides (b.hubs.size + cell) (orders.getD cell []))
    "the faces of the drawing are not closed walks"
  let _ ← requireForests edges sides
  let atCell := Family.new (orders.mapIdx fun cell order => order.map fun hub => (sides (hub, b.hubs.size + cell)).1)
  return .new atCell.table

open Planar in
/-- A chain of Maker's is a route in the graph, and a chain of other cells from face to face is a route in the dual. -/
theorem Board.drawing_sound {b : Board} {hubs cells faces} (ok : b.Ok) (h : b.drawing hubs cells = .ok faces) :
    b.game.CutBy faces := by
  unfold drawing at h
  split at h
  case h_2 => simp at h
  rename_i goal
  extract_lets orders traced sides edges atCell at h
  simp only [bind_ok, require_ok, pure_ok, exists_unit, List.all_eq_true, List.mem_range, beq_iff_eq] at h
  obtain ⟨⟨-, -, graph⟩, terminals, ⟨closed, round⟩, groups, forests, rfl⟩ := h
  have listed := ok.hubs
  have two : 2 ≤ b.hubs.size := by rw [Family.size, ← Array.length_toList, listed]; simp [goal, Goal.hubs]
  have distinct : edges.Nodup := nodup_edgesOf two fun set m => ok.valid.nodup <| by
    have : set ∈ b.game.goal.lists := by rw [← Array.mem_toList_iff, listed] at m; rwa [goal] at m ⊢
    simp [Game.lists, this]
  intro maker cut chain
  have route {x y} (h : Joined b.game.goal.hubs maker x y) :
      Route edges id (fun e => ∃ cell, e.2 = b.hubs.size + cell ∧ maker cell) x y := by
    induction h with
    | stay => exact .stay
    | step cell _ own one other ih =>
      rw [← listed, Family.getD_toList] at one other
      exact (ih.trans (.single (ends := id) distinct (mem_edgesOf one) ⟨cell, rfl, own⟩)).trans
        (.symm (.single (ends := id) distinct (mem_edgesOf other) ⟨cell, rfl, own⟩))
  have onFace {cell face} (m : cell ∈ (Family.new atCell.table).sets.toList.getD face []) :
      cell < orders.size ∧ ∃ hub ∈ orders.getD cell [], (sides (hub, b.hubs.size + cell)).1 = face := by
    rw [Family.getD_toList, Family.set, Family.sets_new, atCell.mem_table] at m
    simp only [atCell, Family.sets_new, Array.getD_eq_getD_getElem?, Array.getElem?_mapIdx] at m ⊢
    by_cases lt : cell < orders.size
    · rw [Array.getElem?_eq_getElem lt] at m ⊢; exact ⟨lt, List.mem_map.1 m⟩
    · rw [Array.getElem?_eq_none (by omega)] at m; cases m
  have dual {x y} (h : Joined (Family.new atCell.table).sets.toList (¬ maker ·) x y) :
      Route edges sides (fun e => ∃ cell, e.2 = b.hubs.size + cell ∧ ¬ maker cell) x y := by
    induction h with
    | stay => exact .stay
    | step cell _ own one other ih =>
      obtain ⟨lt, _, inOne, rfl⟩ := onFace one
      obtain ⟨-, _, inOther, rfl⟩ := onFace other
      refine (goesRound_ok (round cell lt) distinct fun hub m => ⟨mem_edgesOf ?_, ?_⟩).elim
        fun _ routes => (ih.trans (routes _ inOne)).trans (routes _ inOther).symm
      · rwa [← Family.mem_through, ← graph cell lt, List.mem_mergeSort]
      · exact ⟨cell, rfl, own⟩
  replace cut := dual (x := (sides (0, 1)).1) (y := (sides (0, 1)).2) (by rwa [terminals])
  exact routes_cross (edge := (0, 1)) distinct (.head _) forests closed (route chain) cut
    ⟨fun ⟨_, (eq : 1 = _), _⟩ => by omega, fun ⟨_, (eq : 1 = _), _⟩ => by omega⟩
    fun _ ⟨cell, eq, own⟩ ⟨other, eq', their⟩ => their ((by omega : cell = other) ▸ own)

end Gamecert
