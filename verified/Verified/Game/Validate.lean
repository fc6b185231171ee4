import Std.Data.HashSet
import Verified.Data.CellSet
import Verified.Data.Checked
import Verified.Game.Basic
/-! Refuses statements that describe no game. -/
namespace Gamecert.Game

def isAscending : List Nat → Bool
  | a :: b :: rest => a < b && isAscending (b :: rest)
  | _ => true

theorem pairwise_of_isAscending : ∀ {list}, isAscending list → list.Pairwise (· < ·)
  | [], _ | [_], _ => by simp
  | a :: b :: rest, h => by
    simp only [isAscending, Bool.and_eq_true, decide_eq_true_eq] at h
    have := pairwise_of_isAscending h.2
    exact .cons (List.forall_mem_cons.2 ⟨h.1, fun _ m => Nat.lt_trans h.1 (List.rel_of_pairwise_cons this m)⟩) this

variable (g : Game)

private def validateNames : Checked (Std.HashSet String) :=
  g.names.toList.foldlM (init := .emptyWithCapacity g.names.size) fun seen name => do
    require (!seen.contains name) s!"two cells are named {name.quote}"
    return seen.insert name

private def validateGoal : Checked Unit :=
  let noRace := require g.breakerSets.isNone "Breaker can have sets of its own only when Maker's goal is to fill a set"
  match g.goal with
  | .fill _ => pure ()
  | .share _ p q => do noRace; require (0 < p ∧ p ≤ q ∧ p.gcd q = 1) "a share must be above 0, at most 1, and in lowest terms"
  | .lead _ margin => do noRace; require (0 < margin) "a lead must be at least 1"
  | .connect .. => noRace

private def hasFilled (side : Side) : Bool :=
  let own := CellSet.ofList (g.placed side)
  ((g.setsOf side).getD []).any (·.all own.contains)

def placedCells : CellSet := (CellSet.ofList (g.placed .maker)).insertAll (g.placed .breaker)

def validate : Checked Unit := do
  let _ ← g.validateNames
  require (g.lists.all isAscending) "a list of cells is not strictly ascending"
  require (g.lists.all (·.all (· < g.names.size))) "a list has a cell that does not exist"
  require ((CellSet.ofList (g.placed .maker)).isDisjoint (.ofList (g.placed .breaker))) "both players own a cell"
  require (0 < g.cycle.size) "the cycle of turns is empty"
  g.validateGoal
  require (g.firstMoves.all (!·.isEmpty)) "no cell is allowed as the first move"
  let placed := g.placedCells
  require (g.firstMoves.all (·.all (!placed.contains ·))) "a first move is already taken"
  require (!(g.hasFilled .breaker && g.hasFilled .maker)) "both players own a whole set at the start, which no play can reach"

variable {g}

theorem free_iff_placedCells {cell} : g.Free cell ↔ cell < g.names.size ∧ ¬ g.placedCells.Has cell := by
  simp [free_iff, placedCells]

/-- In a Maker-Breaker game, Maker's cells are among those that Breaker lacks. -/
theorem not_both_won_of_apart {position : Position} (weak : g.breakerSets = none)
    (apart : ∀ cell, position .maker cell → ¬ position .breaker cell) :
    ¬ (g.HasWon position .maker ∧ g.HasWon position .breaker) := by
  simp only [HasWon, weak]
  exact fun h => h.2 (h.1.mono apart fun _ => id)

private theorem hasFilled_of_won {side sets} (h : g.setsOf side = some sets) (won : g.HasWon g.start side) :
    g.hasFilled side := by
  simpa [hasFilled, h, start] using (hasWon_of_setsOf h).1 won

private theorem race_of_validateGoal (h : g.validateGoal = .ok ()) (strong : g.breakerSets.isSome) :
    ∃ sets, g.goal = .fill sets := by
  cases goal : g.goal <;> simp_all [validateGoal]

theorem names_of_validate (h : g.validate = .ok ()) : g.names.toList.Nodup := by
  obtain ⟨_, named, -⟩ := bind_ok.1 h
  exact (foldlM_ok (fun done (seen : Std.HashSet String) => done.Nodup ∧ ∀ name ∈ done, name ∈ seen) named (by simp)
    (by simp [List.nodup_append]; grind)).1

theorem valid_of_validate (h : g.validate = .ok ()) : g.Valid := by
  simp only [validate, bind_ok, require_ok, exists_unit] at h
  obtain ⟨_, -, ascending, exist, disjoint, cycle, goal, someFirst, freeFirst, notBoth⟩ := h
  simp only [List.all_eq_true, decide_eq_true_eq] at ascending exist
  have apart : ∀ cell ∈ g.placed .maker, cell ∉ g.placed .breaker := by simpa using CellSet.not_has_of_isDisjoint disjoint
  refine ⟨fun list m => pairwise_of_isAscending (ascending list m), exist, apart, cycle, race_of_validateGoal goal,
    fun sets p q eq => ?_, fun sets margin eq => ?_, fun cells eq => ?_, ?_⟩
  · simp [validateGoal, eq] at goal; omega
  · simp [validateGoal, eq] at goal; omega
  · simp [eq] at someFirst freeFirst
    exact ⟨someFirst, fun cell m => free_iff_placedCells.2 ⟨exist cells (by simp [lists, eq]) cell m, freeFirst cell m⟩⟩
  · cases strong : g.breakerSets with
    | none => exact not_both_won_of_apart strong apart
    | some theirs =>
      obtain ⟨sets, fill⟩ := race_of_validateGoal goal (by simp [strong])
      intro ⟨maker, breaker⟩
      simp [hasFilled_of_won (sets := sets) (by simp [setsOf, fill]) maker, hasFilled_of_won (side := .breaker) strong breaker]
        at notBoth

end Gamecert.Game
