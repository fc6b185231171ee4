import Verified.Game.Determinacy
/-! The claim that answers one question: can `player` win `within` a bound? -/
namespace Gamecert.Game
variable (g : Game) (player : Side) (within : Option Nat)

/-- The task whose winner is `player` exactly when the answer is yes.
If Breaker may block until the board is full, it is Maker's task. -/
def taskFor : Task :=
  let turns := g.turnsWithin player within
  let bounded := turns < g.turnsAmong player g.freeCount
  let swapped := player = .breaker ∧ g.breakerSets = none ∧ g.playLength = g.freeCount ∧ ¬ bounded
  { attacker := if swapped then .maker else player
    turns := if swapped then g.turnsWithin .maker none else turns
    bounded
    firstMoves := g.firstMoves }

def claimFor (wins : Bool) : Claim := { g.taskFor player within with winner := if wins then player else player.other }

variable {g player within}

private theorem turnsAmong_succ {n} :
    g.turnsAmong player (n + 1) = g.turnsAmong player n + if g.mover n = player then 1 else 0 := by
  simp [turnsAmong, turns, List.range'_concat, List.count_cons]

private theorem exists_turnsAmong {n stones} (le : stones ≤ g.turnsAmong player n) : ∃ m ≤ n, g.turnsAmong player m = stones := by
  induction n with
  | zero => exact ⟨0, Nat.le_refl _, (Nat.le_zero.1 le).symm⟩
  | succ n ih =>
    by_cases early : stones ≤ g.turnsAmong player n
    · exact (ih early).imp fun m h => ⟨by omega, h.2⟩
    · exact ⟨n + 1, Nat.le_refl _, by rw [turnsAmong_succ] at le ⊢; grind⟩

private theorem turnsWithin_le : g.turnsWithin player within ≤ g.turnsAmong player g.freeCount := by
  have : g.turnsAmong player g.playLength ≤ g.turnsAmong player g.freeCount :=
    ((List.range'_sublist_right.2 playLength_le).map g.mover).count_le player
  cases within <;> simp only [turnsWithin] <;> omega

theorem taskFor_ok (v : g.Valid) : (g.taskFor player within).Ok g where
  valid := v
  fits := by simp only [taskFor]; split <;> exact exists_turnsAmong turnsWithin_le
  bounded := by
    simp only [taskFor, decide_eq_true_eq]; split
    · rename_i swapped
      exact iff_of_false swapped.2.2.2 (by rw [turnsWithin, swapped.2.2.1]; exact Nat.lt_irrefl _)
    · rfl
  firstMoves cells (first : g.firstMoves = some cells) :=
    ⟨(v.firstMoves cells first).1, v.ascending cells (by simp [lists, first]), (v.firstMoves cells first).2⟩

theorem canWin_of_claimFor {wins} (v : g.Valid) (h : (g.claimFor player within wins).Holds g) :
    wins ↔ g.CanWin player within := by
  obtain ⟨n, room, same, race⟩ := h
  have allows : (g.claimFor player within wins).Allows = g.AllowsAt 0 := by
    funext cell; simp [Task.Allows, AllowsAt, claimFor, taskFor]
  rw [allows] at race
  simp only [claimFor, taskFor] at same race
  split at same <;> rename_i swapped
  · rw [if_pos swapped, ← canWin_iff_race v room same] at race
    obtain ⟨rfl, weak, full, all⟩ := swapped
    rw [canWin_breaker_iff v weak full (Nat.le_antisymm (Nat.le_of_not_lt all) turnsWithin_le), race]
    cases wins <;> simp
  · rw [if_neg swapped, ← canWin_iff_race v room same] at race
    rw [race]; cases wins <;> simp

/-- The game in which the first stone must go on `cell`. -/
abbrev openedAt (g : Game) (cell : Nat) : Game := { g with firstMoves := some [cell] }

theorem Valid.openedAt {cell} (v : g.Valid) (free : g.Free cell) : (g.openedAt cell).Valid :=
  have old (list) (m : list ∈ (g.openedAt cell).lists) : list = [cell] ∨ list ∈ g.lists := by
    simp only [lists, Option.toList_some] at m ⊢; grind
  { v with
    ascending list m := (old list m).elim (by simp +contextual) (v.ascending list)
    exist list m := (old list m).elim (by simp +contextual [free.1]) (v.exist list)
    firstMoves cells first := by cases first; exact ⟨by simp, fun c m => List.mem_singleton.1 m ▸ free⟩ }

/-- A claim brings its own first moves. -/
theorem holds_openedAt {claim : Claim} (h : claim.Holds g) (cell) : claim.Holds (g.openedAt cell) := by
  have same (turns) : (g.openedAt cell).Race claim.attacker turns = g.Race claim.attacker turns := by
    induction turns with
    | nil => rfl
    | cons mover turns ih => funext allowed position; simp only [Race, ih]; rfl
  simp only [Claim.Holds, same]; exact h

end Gamecert.Game
