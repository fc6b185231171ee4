import Verified.Data.CellSet
import Verified.Data.Family
import Verified.Data.Groups
import Verified.Game.Basic
/-! Chains between the hubs of a family, and the groups of hubs that some cells join. -/
namespace Gamecert.Network

/-- A position as Maker sees it. All other cells are Breaker's. -/
structure Stones where
  /-- Maker's cells, with the placed ones. -/
  held : CellSet
  empty : CellSet

def Chain (f : Family) (own : Cells) (a b : Nat) : Prop := Joined f.sets.toList own a b

/-- The terminals are the first hubs. -/
def Connected (f : Family) (terminals : Nat) (own : Cells) : Prop := ∀ a < terminals, ∀ b < terminals, Chain f own a b

/-- A chain leads from `start` to a hub of `cell`. -/
def Touches (f : Family) (own : Cells) (start cell : Nat) : Prop := ∃ hub, Chain f own start hub ∧ cell ∈ f.set hub

variable {f : Family} {own own' : Cells} {a b c cell terminals : Nat}

namespace Chain

theorem refl : Chain f own a a := Joined.stay a

theorem symm (h : Chain f own a b) : Chain f own b a := Joined.symm h

theorem trans (h : Chain f own a b) (k : Chain f own b c) : Chain f own a c := Joined.trans h k

theorem mono (h : Chain f own a b) (more : ∀ c, own c → own' c) : Chain f own' a b := Joined.mono h more

theorem extend (h : Chain f own a b) (owned : own cell) (inB : cell ∈ f.set b) (inC : cell ∈ f.set c) : Chain f own a c :=
  Joined.step cell h owned (Family.getD_toList ▸ inB) (Family.getD_toList ▸ inC)

theorem along (h : Chain f own a b) (P : Nat → Prop) (start : P a)
    (step : ∀ cell b c, Chain f own a b → P b → own cell → cell ∈ f.set b → cell ∈ f.set c → P c) : P b := by
  induction h with
  | stay => exact start
  | step cell h owned inB inC ih => exact step cell _ _ h ih owned (Family.getD_toList ▸ inB) (Family.getD_toList ▸ inC)

/-- A chain needs a cell at most once. -/
theorem split (h : Chain f (own.add cell) a b) : Chain f own a b ∨ (Touches f own a cell ∧ Touches f own b cell) := by
  refine h.along (fun b => Chain f own a b ∨ (Touches f own a cell ∧ Touches f own b cell)) (.inl refl) ?_
  rintro link b c - before (owned | same) inB inC
  · exact before.imp (·.extend owned inB inC) fun ⟨first, hub, chain, m⟩ =>
      ⟨first, hub, (refl.extend owned inC inB).trans chain, m⟩
  · cases same
    exact .inr ⟨before.elim (⟨b, ·, inB⟩) (·.1), c, refl, inC⟩

end Chain

theorem Connected.mono (h : Connected f terminals own) (more : ∀ c, own c → own' c) : Connected f terminals own' :=
  fun a ha b hb => (h a ha b hb).mono more

theorem connected_iff : Connected f terminals own ↔ ∀ a < terminals, Chain f own 0 a :=
  ⟨fun h a lt => h 0 (by omega) a lt, fun h a ha b hb => (h a ha).symm.trans (h b hb)⟩

/-- A stone joins the first of its hubs to each of the others. -/
def edges (f : Family) (cell : Nat) : List (Nat × Nat) :=
  match f.through cell with
  | [] => []
  | first :: rest => rest.map (first, ·)

def merge (g : Groups) (edges : List (Nat × Nat)) : Groups := edges.foldl (fun g edge => g.join edge.1 edge.2) g

def groups (f : Family) (cells : List Nat) : Groups := merge (.new f.size) (cells.flatMap (edges f))

private theorem merge_joins {list : List (Nat × Nat)} {g : Groups} (h : g.find a = g.find b ∨ (a, b) ∈ list) :
    (merge g list).find a = (merge g list).find b := by
  induction list generalizing g with
  | nil => simpa [merge] using h
  | cons edge list ih => exact ih (g := g.join edge.1 edge.2) (by rw [Groups.find_join]; grind)

private theorem merge_chains {list : List (Nat × Nat)} {g : Groups} (before : ∀ a b, g.find a = g.find b → Chain f own a b)
    (chains : ∀ edge ∈ list, Chain f own edge.1 edge.2) (h : (merge g list).find a = (merge g list).find b) :
    Chain f own a b := by
  induction list generalizing g with
  | nil => exact before a b h
  | cons edge list ih =>
    refine ih (g := g.join edge.1 edge.2) (fun a b same => ?_) (fun e m => chains e (.tail _ m)) h
    have link := chains edge (.head _)
    rcases Groups.find_join.1 same with same | ⟨one, other⟩ | ⟨one, other⟩
    · exact before _ _ same
    · exact ((before _ _ one).trans link).trans (before _ _ other).symm
    · exact ((before _ _ one).trans link.symm).trans (before _ _ other).symm

theorem find_groups {cells} : (groups f cells).find a = (groups f cells).find b ↔ Chain f (· ∈ cells) a b := by
  constructor
  · refine merge_chains (fun a b same => ?_) fun edge m => ?_
    · obtain rfl : a = b := by simpa using same
      exact .refl
    · obtain ⟨cell, owned, m⟩ := List.mem_flatMap.1 m
      have : edge.1 ∈ f.through cell ∧ edge.2 ∈ f.through cell := by
        unfold edges at m; split at m
        · cases m
        · obtain ⟨hub, m, rfl⟩ := List.mem_map.1 m
          simp [*]
      exact Chain.refl.extend owned (Family.mem_through.1 this.1) (Family.mem_through.1 this.2)
  · refine fun h => h.along (fun b => (groups f cells).find a = (groups f cells).find b) rfl ?_
    intro cell b c _ before owned inB inC
    rw [← Family.mem_through] at inB inC
    cases hubs : f.through cell with
    | nil => simp [hubs] at inB
    | cons first rest =>
      have same (hub) (m : hub ∈ f.through cell) : (groups f cells).find first = (groups f cells).find hub := by
        rcases List.mem_cons.1 (hubs ▸ m) with rfl | m
        · rfl
        · exact merge_joins (.inr (List.mem_flatMap.2 ⟨cell, owned, by simp [edges, hubs, m]⟩))
      rw [before, ← same b inB, same c inC]

def Stones.groups (s : Stones) (f : Family) : Groups := Network.groups f s.held.toList

theorem Stones.find_groups {s : Stones} : (s.groups f).find a = (s.groups f).find b ↔ Chain f s.held.Has a b := by
  simp only [Stones.groups, Network.find_groups, CellSet.mem_toList]

end Gamecert.Network
