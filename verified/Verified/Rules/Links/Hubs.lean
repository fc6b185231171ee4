import Verified.Data.Groups
import Verified.Lemma.Meaning
import Verified.Rules.Links.Both
/-! The hubs by which one side's stones join, and what a link means in terms that suit both sides. -/
namespace Gamecert.Links

def hubsOf (b : Board) : Side → Option Family
  | .maker => some b.hubs
  | .breaker => b.faces

/-- These free cells join the `ends`, together with the other cells that `side` can count on. -/
def Joins (g : Game) (side : Side) (hubs : Family) (ends : Nat × Nat) (cells : Cells) : Prop :=
  Joined hubs.sets.toList (fun c => (g.Free c → cells c) ∧ (¬ g.Free c → (c ∈ g.placed .maker ↔ side = .maker))) ends.1 ends.2

variable {b : Board} {side : Side} {hubs : Family} {depth stones turn : Nat} {X Y : Cells}

theorem joins_upward {g ends} : Upward (Joins g side hubs ends) :=
  fun _ _ h more => Joined.mono h fun c h => ⟨fun free => more c (h.1 free), h.2⟩

/-- Only positions on free cells ever arise. -/
private theorem on_free {C D : Contest} (h : (b.seat side).Safe C depth stones turn X Y)
    (zones : C.zone = b.game.Free ∧ D.zone = b.game.Free) (free : (∀ c, X c → b.game.Free c) ∧ ∀ c, Y c → b.game.Free c)
    (follows : ∀ X Y : Cells, (∀ c, X c → b.game.Free c) → (∀ c, Y c → b.game.Free c) →
      (C.won X Y → D.won X Y) ∧ (D.lost X Y → C.lost X Y)) : (b.seat side).Safe D depth stones turn X Y := by
  refine h.simulate (fun _ X Y X' Y' => X = X' ∧ Y = Y' ∧ (∀ c, X c → b.game.Free c) ∧ ∀ c, Y c → b.game.Free c)
    ?_ ?_ ?_ ?_ Seat.serves_self ⟨rfl, rfl, free⟩ <;> rintro _ X Y _ _ ⟨rfl, rfl, own, their⟩
  · exact (follows X Y own their).1
  · exact (follows X Y own their).2
  · rw [zones.1, zones.2]
    exact fun _ move ok => ⟨move, ok, rfl, rfl, fun c h => h.elim (own c) fun m => (ok c m).1, their⟩
  · exact fun _ move ok => ⟨move, ok, rfl, rfl, own, fun c h => h.elim (their c) fun m => (ok c m).1⟩

private theorem joins_maker (ok : b.Ok) {ends} (free : ∀ c, X c ↔ b.game.Free c ∧ Y c) (Z) :
    b.target .maker (some ends) X Z ↔ Joins b.game .maker b.hubs ends Y := by
  have placed (c) (h : b.game.Free c) := h.not_placed .maker
  simp only [Board.target, Joins, ok.hubs]
  constructor <;> exact fun h => h.mono (by grind)

private theorem joins_breaker (drawn : b.faces = some hubs) {ends} (free : ∀ c, Y c → b.game.Free c) (X) :
    b.target .breaker (some ends) Y X ↔ ¬ Joins b.game .breaker hubs ends (¬ Y ·) := by
  have placed (c) (h : b.game.Free c) := h.not_placed .maker
  simp only [Board.target, Joins, drawn, Option.some.injEq, forall_eq']
  refine not_congr ⟨fun h => h.mono ?_, fun h => h.mono ?_⟩ <;> grind

/-- A link keeps its ends joined. -/
theorem link_iff {ends} (ok : b.Ok) (attacks : b.attacker = .maker) (has : hubsOf b side = some hubs)
    (free : (∀ c, X c → b.game.Free c) ∧ ∀ c, Y c → b.game.Free c) :
    (b.seat side).Safe (b.plain side (b.target side (some ends))) depth stones turn X Y ↔
      (b.seat side).Safe (keep (b.seat side) (Joins b.game side hubs ends)) depth stones turn X Y := by
  suffices same : ∀ X Y : Cells, (∀ c, X c → b.game.Free c) → (∀ c, Y c → b.game.Free c) →
      ((b.plain side (b.target side (some ends))).won X Y ↔ side = b.attacker ∧ Joins b.game side hubs ends X) ∧
      ((b.plain side (b.target side (some ends))).lost X Y ↔ ¬ Joins b.game side hubs ends (¬ Y ·)) from
    ⟨fun h => on_free h ⟨b.plain_zone, rfl⟩ free fun X Y x y => (same X Y x y).imp (·.1) (·.2),
      fun h => on_free h ⟨rfl, b.plain_zone⟩ free fun X Y x y => (same X Y x y).imp (·.2) (·.1)⟩
  intro X Y own their
  cases side
  · cases has
    exact ⟨(joins_maker ok (Y := X) (by grind) Y).trans (by simp [attacks]), not_congr (joins_maker ok (fun _ => .rfl) Y)⟩
  · exact ⟨by simp [Board.plain, attacks], joins_breaker has their X⟩

/-- A link between a side's terminals is an ordinary lemma. -/
theorem of_terminals {inner one other} (ok : b.Ok) (attacks : b.attacker = .maker) (has : hubsOf b side = some hubs)
    (goal : b.game.goal = .connect inner [one, other]) (noSets : b.family .maker = none)
    (free : (∀ c, X c → b.game.Free c) ∧ ∀ c, Y c → b.game.Free c)
    (h : (b.seat side).Safe (b.plain side (b.target side (some (0, 1)))) depth stones turn X Y) :
    (b.seat side).Safe (b.plain side (b.target side none)) depth stones turn X Y := by
  have chain (M B) : b.MakerHas M B ↔ Joined b.game.goal.hubs (fun c => c ∈ b.game.placed .maker ∨ M c) 0 1 := by
    simp only [Board.MakerHas, noSets, goal, Goal.Reached, Goal.hubs, Option.isSome_none, Bool.false_eq_true, if_false]
    refine ⟨fun h => h 0 (by simp) 1 (by simp), fun h x hx y hy => ?_⟩
    have toFirst : ∀ x < 2, Joined _ _ 0 x := fun | 0, _ => .stay _ | 1, _ => h
    exact (toFirst x hx).symm.trans (toFirst y hy)
  refine on_free h ⟨b.plain_zone, b.plain_zone⟩ free fun X Y _ _ => ?_
  cases side
  · exact ⟨(chain X Y).2, mt (chain _ Y).2⟩
  · exact ⟨by simp [Board.plain, attacks], fun lost faces drawn cut => ok.faces faces drawn _ cut ((chain Y X).1 lost)⟩

def joinCells (hubs : Family) (groups : Groups) (cells : List Nat) : Groups :=
  cells.foldl (init := groups) fun groups cell =>
    match hubs.through cell with
    | [] => groups
    | first :: rest => rest.foldl (·.join · first) groups

/-- The hubs of each group are joined by these cells. -/
def Linked (hubs : Family) (cells : Cells) (groups : Groups) : Prop :=
  ∀ x y, groups.find x = groups.find y → Joined hubs.sets.toList cells x y

variable {groups : Groups}

theorem Linked.new {capacity} : Linked hubs X (.new capacity) := fun x y h => by
  obtain rfl : x = y := by simpa using h
  exact .stay _

theorem Linked.join {one other} (h : Linked hubs X groups) (joined : Joined hubs.sets.toList X one other) :
    Linked hubs X (groups.join one other) := fun x y same => by
  rcases Groups.find_join.1 same with same | same | same
  · exact h _ _ same
  · exact ((h _ _ same.1).trans joined).trans (h _ _ same.2).symm
  · exact ((h _ _ same.1).trans joined.symm).trans (h _ _ same.2).symm

theorem Linked.joinCells {cells} (h : Linked hubs X groups) (own : ∀ c ∈ cells, X c) :
    Linked hubs X (joinCells hubs groups cells) := by
  refine List.foldlRecOn cells _ h fun groups h cell m => ?_
  split
  · exact h
  · rename_i first rest through
    have this (hub) (m : hub ∈ first :: rest) : cell ∈ hubs.sets.toList.getD hub [] := by
      rwa [Family.getD_toList, ← Family.mem_through, through]
    exact List.foldlRecOn rest _ h fun _ h hub inRest =>
      h.join (.step cell (.stay _) (own cell m) (this _ (.tail _ inRest)) (this _ (.head _)))

end Gamecert.Links
