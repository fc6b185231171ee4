import Std.Data.TreeSet.Lemmas
import Verified.Data.CellSet
import Verified.Criteria.Colouring.Refute
import Verified.Criteria.Colouring.Stealing
import Verified.Criteria.Opening.First
/-! Where the live sets have no 2-colouring, the first player has a win, which the proof does not name. -/
namespace Gamecert.Colouring
open Stealing

/-- The free cells of each set in which Breaker has no stone. -/
def live (s : Start) (sets : List (List Nat)) : List (List Nat) :=
  (sets.filter (·.all (s.owner · ≠ some .breaker))).map (·.filter (s.owner · = none))

def includes (sets others : List (List Nat)) : Bool :=
  let sets := Std.TreeSet.ofList sets
  others.all sets.contains

def hasFreeChoice (s : Start) : Bool :=
  s.claim.firstMoves.all fun cells =>
    let cells := CellSet.ofList cells
    (List.range s.game.names.size).all fun cell => s.owner cell ≠ none || cells.contains cell

/-- Requires a claim that follows if the sets that it returns have no 2-colouring. -/
def setsToColour (g : Game) (claim : Claim) : Checked (List (List Nat)) := do
  let s := Opening.first g claim
  let sets ← expect (g.setsOf .maker) "the criterion does not serve this goal"
  let own := g.breakerSets.getD []
  require (own.isEmpty → claim.winner = .maker) "the criterion does not give this side its way"
  require (own.isEmpty ∨ ((g.placed .maker).isEmpty ∧ (g.placed .breaker).isEmpty ∧ includes own sets ∧ includes sets own))
    "Breaker has sets of its own"
  require (claim.winner = claim.attacker → claim.bounded = false) "the criterion does not promise a win within the bound"
  require (0 < g.freeCount ∧ Opening.horizon g claim = g.freeCount ∧ alternates claim.winner s.turns ∧ hasFreeChoice s)
    "the winner must start with a free choice, and the turns must alternate"
  return live s sets

def close (g : Game) (claim : Claim) (lines : Lines) : Except Refusal Lines := do
  refute g.names.size (← atLine lines.line "criterion" (setsToColour g claim)) lines

variable {g : Game} {claim : Claim} {sets : List (List Nat)}

/-- These free cells complete a live set. -/
private def Completes (g : Game) (sets : List (List Nat)) (cells : Cells) : Prop :=
  ∃ set ∈ sets, ∀ c ∈ set, c ∉ g.placed .breaker ∧ (g.Free c → cells c)

private theorem Completes.mono (X Y : Cells) (sub : ∀ c, g.Free c → X c → Y c) (h : Completes g sets X) : Completes g sets Y :=
  h.imp fun _ h => ⟨h.1, by grind⟩

private theorem free_iff (valid : g.Valid) {c} : g.Free c ↔ c < g.names.size ∧ (Opening.first g claim).owner c = none := by
  rw [← Opening.empty_iff, Opening.position_first valid]; rfl

private theorem noDraw (valid : g.Valid) (h : ∀ colour, ¬ Proper (live (Opening.first g claim) sets) colour) (X Y : Cells)
    (cover : ∀ c, g.Free c → X c ∨ Y c) : Completes g sets X ∨ Completes g sets Y := by
  refine Classical.byContradiction fun neither => h X fun missing m => ?_
  simp only [live, List.mem_map, List.mem_filter, List.all_eq_true, decide_eq_true_eq, ne_eq, Opening.owner_first valid] at m
  obtain ⟨set, ⟨m, alive⟩, rfl⟩ := m
  have lacks (Z : Cells) (no : ¬ Completes g sets Z) : ∃ c ∈ set, g.Free c ∧ ¬ Z c :=
    Classical.byContradiction fun all => no ⟨set, m, by grind⟩
  obtain ⟨x, inX, freeX, notX⟩ := lacks X (neither ∘ .inl)
  obtain ⟨y, inY, freeY, notY⟩ := lacks Y (neither ∘ .inr)
  exact ⟨⟨y, by simp [inY, ((free_iff valid).1 freeY).2], (cover y freeY).resolve_right notY⟩,
    x, by simp [inX, ((free_iff valid).1 freeX).2], notX⟩

/-- A Breaker who has blocked every set has completed a live one, or the two sides' cells would be a colouring. -/
private theorem symmetric_weak (valid : g.Valid) (fill : g.setsOf .maker = some sets) (noRace : g.breakerSets.getD [] = [])
    (noDraw : ∀ X Y : Cells, (∀ c, g.Free c → X c ∨ Y c) → Completes g sets X ∨ Completes g sets Y) :
    Symmetric g .maker (Completes g sets) := by
  refine ⟨noDraw, Completes.mono, fun position later ⟨set, m, h⟩ => ?_, fun position later lost => ?_⟩
  · refine (Game.hasWon_of_setsOf fill).2 ⟨set, m, fun c inSet => ?_⟩
    have := valid.exist set (Game.mem_lists_of_setsOf fill m) c inSet
    have := later c; have := h c inSet; have := @Game.free_iff g c; grind
  · refine (noDraw _ (¬ position .breaker ·) fun c _ => Classical.em _).resolve_right fun ⟨set, m, h⟩ => ?_
    have goal : g.goal = .fill sets := by simp only [Game.setsOf] at fill; split at fill <;> simp_all
    cases own : g.breakerSets <;> simp only [Side.other_maker, Game.HasWon, own, goal] at lost
    · exact lost ⟨set, m, fun c inSet => by have := later c; have := h c inSet; grind⟩
    · simp_all

private theorem symmetric_strong {own} (valid : g.Valid) (fill : g.setsOf .maker = some sets) (race : g.breakerSets = some own)
    (same : ∀ set, set ∈ own ↔ set ∈ sets) (bare : ∀ side, g.placed side = [])
    (noDraw : ∀ X Y : Cells, (∀ c, g.Free c → X c ∨ Y c) → Completes g sets X ∨ Completes g sets Y) (winner) :
    Symmetric g winner (Completes g sets) := by
  have won (position : Position) (side) : g.HasWon position side ↔ Completes g sets (position side) := by
    have : g.HasWon position side ↔ ∃ set ∈ sets, ∀ c ∈ set, position side c := by
      cases side
      · exact Game.hasWon_of_setsOf fill
      · simp only [Game.HasWon, race, same]
    refine this.trans (exists_congr fun set => and_congr_right fun m => forall_congr' fun c => imp_congr_right fun inSet => ?_)
    simp [Game.free_iff, bare, valid.exist set (Game.mem_lists_of_setsOf fill m) c inSet]
  exact ⟨noDraw, Completes.mono, fun _ _ => (won _ _).2, fun _ _ => (won _ _).1⟩

theorem close_sound {lines rest} (ok : claim.Ok g) (h : close g claim lines = .ok rest) : claim.Holds g := by
  simp only [close, setsToColour, bind_ok, atLine_ok, expect_ok, require_ok, pure_ok, exists_unit, List.isEmpty_iff] at h
  obtain ⟨_, ⟨sets, fill, maker, strong, inTime, ⟨-, whole, order, choice⟩, rfl⟩, refuted⟩ := h
  have noDraw := noDraw ok.valid (refute_sound refuted)
  have sym : Symmetric g claim.winner (Completes g sets) := by
    by_cases noRace : g.breakerSets.getD [] = []
    · exact maker noRace ▸ symmetric_weak ok.valid fill noRace noDraw
    · obtain ⟨a, b, sub, sup⟩ := strong.resolve_left noRace
      cases race : g.breakerSets with
      | none => simp [race] at noRace
      | some own =>
        simp [includes, race] at sub sup
        exact symmetric_strong ok.valid fill race (fun set => ⟨sup set, sub set⟩)
          (fun side => by cases side <;> assumption) noDraw _
  have order : alternates claim.winner (g.turns 0 g.freeCount) := whole ▸ order
  refine Opening.holds_of_race ok (Opening.race_allowed (sym.race (by simp [ok.valid.empties_start]) order) ?_ (by simp)) inTime
  intro _ c free _ cells moves
  obtain ⟨inside, empty⟩ := (free_iff (claim := claim) ok.valid).1 free
  have moves : (Opening.first g claim).claim.firstMoves = some cells := moves
  simp only [hasFreeChoice, moves, Option.all_some, List.all_eq_true, List.mem_range] at choice
  simpa [empty] using choice c inside

end Gamecert.Colouring
