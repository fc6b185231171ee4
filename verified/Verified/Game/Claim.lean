import Verified.Game.Basic
/-! An answer is made of claims. Each says who gets its way in one race over a fixed list of turns. -/
namespace Gamecert

/-- `attacker` can force a win in these turns, when the next stone must go on an `allowed` cell. -/
def Game.Race (g : Game) (attacker : Side) : (turns : List Side) → (allowed : Cells) → Position → Prop
  | [], _, position => g.HasWon position attacker
  | mover :: turns, allowed, position =>
    let after cell := g.Race attacker turns (fun _ => True) (position.place mover cell)
    g.HasWon position attacker ∨ (¬ g.HasWon position attacker.other ∧
      if mover = attacker then ∃ cell, g.Empty position cell ∧ allowed cell ∧ after cell
      else ∀ cell, g.Empty position cell → allowed cell → after cell)

/-- Does `attacker` win with at most `turns` stones? -/
structure Task where
  attacker : Side
  turns : Nat
  /-- The attacker would have more turns before the board is full. -/
  bounded : Bool
  firstMoves : Option (List Nat)
  deriving DecidableEq

structure Claim extends Task where
  winner : Side
  deriving DecidableEq

def Task.Allows (task : Task) (cell : Nat) : Prop := ∀ cells, task.firstMoves = some cells → cell ∈ cells

/-- What the rules may assume of a task. -/
structure Task.Ok (g : Game) (task : Task) : Prop where
  valid : g.Valid
  fits : ∃ n ≤ g.freeCount, (g.turns 0 n).count task.attacker = task.turns
  bounded : task.bounded ↔ task.turns < (g.turns 0 g.freeCount).count task.attacker
  firstMoves : ∀ cells, task.firstMoves = some cells → cells ≠ [] ∧ cells.Pairwise (· < ·) ∧ ∀ cell ∈ cells, g.Free cell

/-- The race may stop anywhere after the attacker's last turn, since nobody wins by a stone of the opponent's. -/
def Claim.Holds (g : Game) (claim : Claim) : Prop :=
  ∃ n ≤ g.freeCount, (g.turns 0 n).count claim.attacker = claim.turns ∧
    (g.Race claim.attacker (g.turns 0 n) claim.Allows g.start ↔ claim.winner = claim.attacker)

variable {g : Game} {attacker : Side} {turns : List Side} {allowed : Cells} {position : Position}

theorem Game.Race.of_won (h : g.HasWon position attacker) : g.Race attacker turns allowed position := by
  cases turns <;> simp [Race, h]

theorem Game.Race.not_lost (h : g.Race attacker turns allowed position) :
    g.HasWon position attacker ∨ ¬ g.HasWon position attacker.other := by
  cases turns <;> simp only [Race] at h <;> grind

theorem Game.Race.won_of_no_turns (h : g.Race attacker turns allowed position) (none : turns.count attacker = 0)
    (room : turns.length ≤ g.empties position)
    (first : (∃ cell, g.Empty position cell) → ∃ cell, g.Empty position cell ∧ allowed cell) :
    g.HasWon position attacker := by
  induction turns generalizing allowed position with
  | nil => exact h
  | cons mover turns ih =>
    obtain rfl : mover = attacker.other := Side.eq_other.2 (by grind)
    obtain ⟨cell, empty, ok⟩ := first (Game.exists_empty (by grind))
    simp only [Race, Side.other_ne, if_false] at h
    have := Game.empties_place (side := attacker.other) empty
    exact h.elim id fun h => (ih (h.2 cell empty ok) (by grind) (by grind) (by simp)).of_place

theorem Task.Ok.exists_allowed {task : Task} (ok : task.Ok g) (h : ∃ cell, g.Free cell) :
    ∃ cell, g.Free cell ∧ task.Allows cell := by
  cases first : task.firstMoves with
  | none => simpa [Allows, first] using h
  | some cells =>
    obtain ⟨some, _, free⟩ := ok.firstMoves cells first
    obtain ⟨cell, m⟩ := List.exists_mem_of_ne_nil _ some
    exact ⟨cell, free cell m, by simp [Allows, first, m]⟩

theorem Task.Ok.turns_eq {task : Task} (ok : task.Ok g) (h : task.bounded = false) :
    (g.turns 0 g.freeCount).count task.attacker = task.turns := by
  obtain ⟨n, le, eq⟩ := ok.fits
  have := ((List.range'_sublist_right (s := 0) (step := 1)).2 le |>.map g.mover).count_le task.attacker
  have := ok.bounded
  simp only [Game.turns] at *; grind

end Gamecert
