import Verified.Criteria.Opening.Stage
/-! Plays the winner's opening, and tests what all criteria ask of the claim and the turns. -/
namespace Gamecert.Opening

/-- The first move, if the loser starts and has no other. -/
def onlyMove (s : Start) : Option Nat :=
  match s.claim.firstMoves with
  | some [cell] => if 1 < s.game.freeCount ∧ s.turns.head? = some s.claim.winner.other then some cell else none
  | _ => none

/-- The winner places all its stones before the loser's next. The first must be among `allowed`, if that is given. -/
def playAll (s : Start) (allowed : Option (List Nat)) : (opening : List Nat) → Checked Start
  | [] => do
    require (s.turns.head? ≠ some s.claim.winner) "the opening has too few stones"
    return s
  | cell :: opening => do
    require (s.turns.head? = some s.claim.winner) "the opening has too many stones"
    require (cell < s.owners.size ∧ s.owner cell = none) s!"cell number {cell} is not free"
    require (allowed.all (·.contains cell)) s!"cell number {cell} is not allowed as the first move"
    playAll (place s.claim.winner cell s) none opening

def play (g : Game) (claim : Claim) (opening : List Nat) : Checked Start :=
  let s := first g claim
  match onlyMove s with
  | some cell => playAll (place claim.winner.other cell s) none opening
  | none => playAll s claim.firstMoves opening

def requireDefence (s : Start) : Checked Unit :=
  require (s.claim.winner = s.claim.attacker.other ∧ (s.claim.attacker = .breaker → s.game.breakerSets.isSome))
    "the criterion does not give this side its way"

/-- Maker has placed `made` stones in the opening, and needs at most so many more `stones` if that is given. -/
def requireOffence (s : Start) (made : Nat) (stones : Option Nat) : Checked Unit := do
  require (s.claim.winner = .maker) "the criterion does not give this side its way"
  require (s.game.breakerSets.getD []).isEmpty "Breaker has sets of its own"
  require (inTime s.claim made stones) "the criterion does not promise a win within the bound"

def neverTwice (side : Side) : List Side → Bool
  | [] => true
  | mover :: turns => !(mover = side && turns.head? = some side) && neverTwice side turns

def requireSingleTurns (s : Start) : Checked Unit :=
  require (neverTwice s.claim.winner.other s.turns) "the loser can move twice running"

variable {g : Game} {claim : Claim} {made : Nat} {s last : Start} {opening : List Nat}

private theorem playAll_sound {cells} {allowed : Cells} (h : playAll s cells opening = .ok last) (valid : g.Valid)
    (stage : Stage g claim made allowed s) (allows : ∀ cell, cells.all (·.contains cell) → allowed cell) :
    last.Ok ∧ ∃ allowed, Stage g claim (made + opening.length) allowed last := by
  induction opening generalizing s cells allowed made with
  | nil =>
    simp only [playAll, bind_ok, require_ok, pure_ok, exists_unit, stage.claim_eq] at h
    obtain ⟨done, rfl⟩ := h
    exact ⟨stage.ok valid done, _, stage⟩
  | cons cell opening ih =>
    simp only [playAll, bind_ok, require_ok, exists_unit, stage.claim_eq, stage.size] at h
    obtain ⟨next, free, ok, h⟩ := h
    simpa [Nat.add_assoc, Nat.add_comm 1] using ih h (stage.place next (empty_iff.2 free) (allows _ ok) (by simp)) (by simp)

theorem play_sound (ok : claim.Ok g) (h : play g claim opening = .ok s) :
    s.Ok ∧ ∃ allowed, Stage g claim opening.length allowed s := by
  have stage := stage_first ok
  simp only [play] at h; split at h
  · rename_i cell only
    obtain ⟨moves, next⟩ : claim.firstMoves = some [cell] ∧ (first g claim).turns.head? = some claim.winner.other := by
      simp only [onlyMove, stage.claim_eq] at only; grind
    have free := (ok.firstMoves _ moves).2.2 cell (by simp)
    have allows (c) : claim.Allows c ↔ c = cell := by simp [Task.Allows, moves]
    simpa using playAll_sound h ok.valid
      (stage.place next (position_first ok.valid ▸ free) ((allows _).2 rfl) fun _ c => (allows c).1) (by simp)
  · simpa using playAll_sound h ok.valid stage fun cell all cells eq => by simpa [eq] using all

theorem requireDefence_sound (h : requireDefence s = .ok ()) : s.IsDefence := ⟨(require_ok.1 h).1, (require_ok.1 h).2⟩

theorem requireOffence_sound {allowed stones} (stage : Stage g claim made allowed s) (h : requireOffence s made stones = .ok ()) :
    s.IsOffence ∧ inTime claim made stones := by
  obtain ⟨rfl, rfl, -, -, -, fills, -⟩ := stage
  simp only [requireOffence, bind_ok, require_ok, exists_unit, List.isEmpty_iff] at h
  exact ⟨⟨h.1, h.2.1, fills h.1⟩, h.2.2⟩

theorem requireSingleTurns_sound (h : requireSingleTurns s = .ok ()) : s.SingleTurns := by
  replace h := require_ok.1 h
  unfold Start.SingleTurns
  generalize s.turns = turns at h
  induction turns with
  | nil => simp
  | cons mover turns ih =>
    simp only [neverTwice, Bool.and_eq_true, List.head?_eq_getElem?] at h
    rintro (_ | i)
    · grind
    · simpa using ih h.2 i

end Gamecert.Opening
