import Verified.Lemma.Meaning
import Verified.Rules.Image.Lookup
/-!
The rule `embedding`, and `image` under one: a win of Maker's, carried to another part of the board.

Maker plays the images of its moves. A stone of Breaker's counts as its preimage, or else as a pass. Where the plan would
fill a set, Maker holds the image of that set, which is a set.
-/
namespace Gamecert
open Image

/-- A one-to-one map of some cells, placed ones included, that takes each set of such cells to a set. -/
structure Embedding where
  cells : Array (Option Nat)
  /-- Maker's whole sets that hold a placed stone of Maker's, and none of Breaker's. -/
  started : List (List Nat)

namespace Embedding

@[inline] def map (e : Embedding) (cell : Nat) : Option Nat := e.cells.getD cell none

structure Ok (g : Game) (e : Embedding) (sets : List (List Nat)) : Prop where
  goal : g.setsOf .maker = some sets
  oneToOne : ∀ c c' d, e.map c = some d → e.map c' = some d → c = c'
  keeps : ∀ set ∈ sets, (∀ c ∈ set, (e.map c).isSome) → ∃ image ∈ sets, ∀ d ∈ image, ∃ c ∈ set, e.map c = some d
  started : ∀ set ∈ sets, (∀ c ∈ set, c ∉ g.placed .breaker) → ∀ c ∈ set, c ∈ g.placed .maker → set ∈ e.started

private def isOneToOne (e : Embedding) : Bool :=
  let count := e.cells.size
  let inverse := preimages count e.map
  (List.range count).all fun c => (e.map c).all (inverse.getD · count = c)

private def keepsSets (e : Embedding) (sets : Array (List Nat)) : Bool :=
  let places := places sets fun c => (e.map c).getD 0
  (List.range sets.size).all fun i => (sets.getD i []).all (e.map · |>.isSome) → places.getD i 0 < sets.size

def declare (b : Board) (images : List (Option Nat)) : Checked Embedding := do
  let sets ← expect (b.game.setsOf .maker) "the rule does not serve this goal"
  require (b.attacker = .maker ∧ b.game.breakerSets.isNone) "the rule does not serve this goal"
  let started := sets.filter fun set => set.any (b.placed .maker).contains && !set.any (b.placed .breaker).contains
  let e : Embedding := { cells := images.toArray, started }
  require (e.cells.size = b.game.names.size ∧ e.isOneToOne ∧ e.keepsSets sets.toArray)
    "the map does not take distinct cells to distinct cells, and sets to sets"
  return e

variable {b : Board} {e : Embedding} {sets : List (List Nat)}

private theorem oneToOne (h : e.isOneToOne) (c c' d) (eq : e.map c = some d) (eq' : e.map c' = some d) : c = c' := by
  have undo (c) (eq : e.map c = some d) : (preimages e.cells.size e.map).getD d e.cells.size = c := by
    have := List.all_eq_true.1 h c (List.mem_range.2 (by unfold map at eq; grind))
    rw [eq] at this; exact of_decide_eq_true this
  rw [← undo c eq, undo c' eq']

private theorem keeps (h : e.keepsSets sets.toArray) (set) (m : set ∈ sets) (all : ∀ c ∈ set, (e.map c).isSome) :
    ∃ image ∈ sets, ∀ d ∈ image, ∃ c ∈ set, e.map c = some d := by
  obtain ⟨i, lt, rfl⟩ := List.getElem_of_mem m
  have found := of_decide_eq_true (List.all_eq_true.1 h i (List.mem_range.2 lt)) (by simpa [lt] using all)
  obtain ⟨image, m, perm⟩ := image_mem (sets := sets.toArray) lt found
  refine ⟨image, by simpa using m, fun d m => ?_⟩
  obtain ⟨c, inside, rfl⟩ := List.mem_map.1 (perm.mem_iff.1 m)
  obtain ⟨d, eq⟩ := Option.isSome_iff_exists.1 (all c inside)
  exact ⟨c, inside, by simp [eq]⟩

theorem declare_ok {images} (ok : b.Ok) (h : declare b images = .ok e) :
    b.attacker = .maker ∧ b.game.breakerSets = none ∧ ∃ sets, e.Ok b.game sets := by
  simp only [declare, bind_ok, expect_ok, require_ok, pure_ok, exists_unit, Option.isNone_iff_eq_none] at h
  obtain ⟨sets, goal, ⟨attacks, noRace⟩, ⟨_, one, kept⟩, rfl⟩ := h
  refine ⟨attacks, noRace, sets, goal, oneToOne one, keeps kept, fun set m unblocked c inside placed => ?_⟩
  simpa [ok.placed] using ⟨m, ⟨c, inside, placed⟩, unblocked⟩

/-- The plan may fill any set whose free cells are in its zone, and so may rest on that set's placed stones. -/
def support (b : Board) (e : Embedding) (zone : CellSet) : List Nat :=
  (e.started.filter (·.all fun c => zone.contains c || !b.free.contains c)).flatMap (·.filter (!b.free.contains ·))

/-- The images that are free. -/
def moved (b : Board) (e : Embedding) (cells : List Nat) : CellSet := .ofList ((cells.filterMap e.map).filter b.free.contains)

def image (b : Board) (e : Embedding) (cited : Lemma) : Checked Lemma := do
  require (cited.side = .maker) "the cited lemma is not Maker's"
  let support := e.support b cited.zone
  let cells := cited.zone.toList ++ support
  require (cells.all fun c => (e.map c).any fun d => b.free.contains d || (b.placed .maker).contains d)
    "the map takes a cell off the board or onto a stone of Breaker's"
  let zone := e.moved b cells
  return { cited with own := e.moved b (cited.own.toList ++ support), zone, goal := zone, needs := #[] }

private theorem has_moved (ok : b.Ok) {cells d} : (e.moved b cells).Has d ↔ (∃ c ∈ cells, e.map c = some d) ∧ b.game.Free d := by
  simp [moved, ok.free]

/-- Once dropped sets count, Maker may fill any of the game's sets. -/
private theorem makerHas_iff (ok : b.Ok) (embeds : b.embeds) (goal : b.game.setsOf .maker = some sets) {X Y : Cells} :
    b.MakerHas X Y ↔ ∃ set ∈ sets, ∀ c ∈ set, c ∉ b.game.placed .breaker ∧ (c ∈ b.game.placed .maker ∨ X c) := by
  have has : (b.family .maker).isSome := by rw [ok.hasFamily, goal]; rfl
  obtain ⟨f, family⟩ := Option.isSome_iff_exists.1 has
  have live (set) : set ∈ f.sets ∨ (b.embeds ∧ set ∈ b.dropped) ↔ b.game.Live .maker set := by
    rw [ok.family _ f family, ok.dropped, (ok.embeds embeds).1]; grind
  rw [Board.MakerHas, if_pos has]
  constructor
  · rintro ⟨f', eq, set, m, full⟩
    cases family.symm.trans eq
    obtain ⟨_, eq, whole, m, unblocked, rfl⟩ := (live set).1 m
    cases goal.symm.trans eq
    exact ⟨whole, m, by grind⟩
  · rintro ⟨whole, m, full⟩
    exact ⟨f, family, _, (live _).2 ⟨sets, goal, whole, m, fun c m => (full c m).1, rfl⟩, by grind⟩

/-- `X` lies in the zone, and `X'` holds the free images of `X` and of the support. -/
private structure Carries (b : Board) (e : Embedding) (zone : CellSet) (X X' : Cells) : Prop where
  inside : ∀ c, X c → zone.Has c
  images : ∀ c d, e.map c = some d → b.game.Free d → X c ∨ c ∈ e.support b zone → X' d

private theorem Carries.makerHas {zone X X' Y Y'} (carries : Carries b e zone X X') (ok : b.Ok) (embeds : b.embeds)
    (declared : e.Ok b.game sets)
    (lands : ∀ c, zone.Has c ∨ c ∈ e.support b zone → ∃ d, e.map c = some d ∧ (b.game.Free d ∨ d ∈ b.game.placed .maker))
    (h : b.MakerHas X Y) : b.MakerHas X' Y' := by
  rw [makerHas_iff ok embeds declared.goal] at h ⊢
  obtain ⟨set, m, full⟩ := h
  have taken (c) (placed : c ∈ b.game.placed .maker) : ¬ b.free.Has c := fun free => ((ok.free c).1 free).not_placed _ placed
  have held (c) (inside : c ∈ set) : X c ∨ c ∈ e.support b zone := (full c inside).2.symm.imp_right fun placed => by
    refine List.mem_flatMap.2 ⟨set, List.mem_filter.2 ⟨declared.started set m (full · · |>.1) c inside placed, ?_⟩, ?_⟩
    · simpa using fun c m => (full c m).2.symm.imp (carries.inside c) (taken c)
    · simpa using ⟨inside, taken c placed⟩
  have lands (c inside) := lands c ((held c inside).imp_left (carries.inside c))
  obtain ⟨image, m, sources⟩ := declared.keeps set m fun c inside => (lands c inside).elim fun _ h => by simp [h.1]
  refine ⟨image, m, fun d m => ?_⟩
  obtain ⟨c, inside, eq⟩ := sources d m
  obtain ⟨_, eq', usable⟩ := lands c inside
  cases eq.symm.trans eq'
  rcases usable with free | placed
  · exact ⟨free.not_placed _, .inr (carries.images c d eq free (held c inside))⟩
  · exact ⟨ok.valid.apart d placed, .inl placed⟩

private theorem safe {zone depth stones turn} {X Y X' Y' : Cells} (ok : b.Ok) (embeds : b.embeds) (declared : e.Ok b.game sets)
    (lands : ∀ c, zone.Has c ∨ c ∈ e.support b zone → ∃ d, e.map c = some d ∧ (b.game.Free d ∨ d ∈ b.game.placed .maker))
    (own : Carries b e zone X X') (room : Carries b e zone (fun c => b.game.Free c ∧ ¬ Y c) fun c => b.game.Free c ∧ ¬ Y' c)
    (h : (b.seat .maker).Safe (b.plain .maker b.MakerHas) depth stones turn X Y) :
    (b.seat .maker).Safe (b.plain .maker b.MakerHas) depth stones turn X' Y' := by
  refine h.simulate (fun _ X Y X' Y' => Carries b e zone X X' ∧
      Carries b e zone (fun c => b.game.Free c ∧ ¬ Y c) fun c => b.game.Free c ∧ ¬ Y' c)
    (fun r => r.1.makerHas ok embeds declared lands) (fun r lost reach => lost (r.2.makerHas ok embeds declared lands reach))
    ?_ ?_ Seat.serves_self ⟨own, room⟩
  · rintro _ X Y X' Y' ⟨own, room⟩ _ move legal
    have real (d) : (move.bind e.map).filter b.free.contains = some d ↔
        (∃ c, move = some c ∧ e.map c = some d) ∧ b.game.Free d := by
      simp [Option.filter_eq_some_iff, Option.bind_eq_some_iff, ok.free]
    refine ⟨(move.bind e.map).filter b.free.contains, fun d h => ?_, ⟨fun c h => ?_, fun c d eq free h => ?_⟩, room⟩
    · obtain ⟨⟨c, now, eq⟩, free⟩ := (real d).1 h
      exact room.images c d eq free (.inl (legal c now))
    · exact h.elim (own.inside c) fun now => room.inside c (legal c now)
    · rcases h with (old | now) | placed
      · exact .inl (own.images c d eq free (.inl old))
      · exact .inr ((real d).2 ⟨⟨c, now, eq⟩, free⟩)
      · exact .inl (own.images c d eq free (.inr placed))
  · rintro _ X Y X' Y' ⟨own, room⟩ _ real legal
    obtain ⟨move, preimage⟩ : ∃ move : Option Nat,
        ∀ c, move = some c ↔ b.game.Free c ∧ ∃ d, real = some d ∧ e.map c = some d := by
      by_cases found : ∃ c, b.game.Free c ∧ ∃ d, real = some d ∧ e.map c = some d
      · obtain ⟨c, h⟩ := found
        exact ⟨c, by have := declared.oneToOne c; grind⟩
      · exact ⟨none, fun c => ⟨nofun, fun h => (found ⟨c, h⟩).elim⟩⟩
    refine ⟨move, fun c now => ?_, own, fun c h => room.inside c ⟨h.1, (h.2 <| .inl ·)⟩, fun c d eq free h => ⟨free, ?_⟩⟩
    · obtain ⟨free, d, now, eq⟩ := (preimage c).1 now
      exact ⟨free, fun has => (legal d now).2 (own.images c d eq (legal d now).1 (.inl has))⟩
    · rintro (old | now)
      · exact (room.images c d eq free (h.imp_left fun h => ⟨h.1, (h.2 <| .inl ·)⟩)).2 old
      · exact h.elim (fun h => h.2 (.inr ((preimage c).2 ⟨h.1, d, now, eq⟩)))
          fun placed => (legal d now).2 (own.images c d eq free (.inr placed))

theorem image_sound {l cited : Lemma} (ok : b.Ok) (embeds : b.embeds) (declared : e.Ok b.game sets) (holds : cited.Holds b)
    (h : e.image b cited = .ok l) : l.Holds b := by
  simp only [image, bind_ok, require_ok, pure_ok, exists_unit, List.all_eq_true, Option.any_eq_true, List.mem_append,
    CellSet.mem_toList, Bool.or_eq_true, CellSet.contains_iff, ok.free, ok.placed] at h
  obtain ⟨side, lands, rfl⟩ := h
  have inside := holds.own
  refine ⟨⟨?_, fun c h => ((has_moved ok).1 h).2, by simp, holds.ends⟩, fun turn fits depth => ?_⟩
  · simp only [has_moved ok, List.mem_append, CellSet.mem_toList]; grind
  have family : b.family cited.side.other = none := by
    simpa [side, Game.setsOf, (ok.embeds embeds).2] using ok.hasFamily .breaker
  have ends : cited.ends = none := Option.not_isSome_iff_eq_none.1 fun h => by
    simpa [holds.ends h, declared.goal] using ok.hasFamily .maker
  have plan := holds.safe turn fits depth
  rw [Board.contest_plain family, Board.given_plain family, ends, side] at plan
  rw [Board.contest_plain (by exact family), Board.given_plain (by exact family)]
  simp only [ends, side]
  refine safe ok embeds declared lands ⟨inside, ?_⟩ ⟨by grind, ?_⟩ plan <;>
    simp only [has_moved ok, List.mem_append, CellSet.mem_toList] <;> grind

end Embedding
end Gamecert
