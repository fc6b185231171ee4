import Verified.Game.Claim
import Verified.Game.Wins
/-! A forced win within a bound is a race over any first turns in which the player has as many stones as it may use. -/
namespace Gamecert.Game
variable (g : Game)

/-- The stones that are played if nobody wins. -/
def playLength : Nat := min g.freeCount (g.length.getD g.freeCount)

/-- How many of the first `n` turns are `side`'s. -/
def turnsAmong (side : Side) (n : Nat) : Nat := (g.turns 0 n).count side

/-- The most stones that the player gets to place. -/
def turnsWithin (player : Side) : Option Nat → Nat
  | none => g.turnsAmong player g.playLength
  | some moves => min moves (g.turnsAmong player g.playLength)

def AllowsAt (turn cell : Nat) : Prop := ∀ cells, g.firstMoves = some cells → turn = 0 → cell ∈ cells

/-- The position has as many stones as it should before this turn. -/
private structure Before (position : Position) (turn : Nat) : Prop where
  empties : g.empties position + turn = g.freeCount
  start : turn = 0 → position = g.start

variable {g} {player : Side} {position : Position} {turn moves cell : Nat}

theorem playLength_le : g.playLength ≤ g.freeCount := Nat.min_le_left ..

private theorem allowsAt_succ : g.AllowsAt (turn + 1) = fun _ => True := by funext cell; simp [AllowsAt]

private theorem Before.place (h : g.Before position turn) (empty : g.Empty position cell) (side) :
    g.Before (position.place side cell) (turn + 1) :=
  ⟨by have := empties_place (side := side) empty; have := h.empties; omega, by simp⟩

private theorem Before.legal_iff (h : g.Before position turn) :
    g.Legal position turn cell ↔ turn < g.playLength ∧ g.Empty position cell ∧ g.AllowsAt turn cell := by
  have room (empty : g.Empty position cell) : turn < g.freeCount := by have := (h.place empty .maker).empties; omega
  have : turn < g.playLength ↔ turn < g.freeCount ∧ ∀ length, g.length = some length → turn < length := by
    cases length : g.length <;> simp [playLength, length, Nat.lt_min]
  rw [this]
  exact ⟨fun ⟨a, b, c, d⟩ => ⟨⟨room ⟨a, b⟩, c⟩, ⟨a, b⟩, d⟩, fun ⟨⟨_, c⟩, ⟨a, b⟩, d⟩ => ⟨a, b, c, d⟩⟩

private theorem Before.exists_allowed (h : g.Before position turn) (v : g.Valid) (room : ∃ cell, g.Empty position cell) :
    ∃ cell, g.Empty position cell ∧ g.AllowsAt turn cell := by
  obtain _ | turn := turn
  · cases first : g.firstMoves with
    | none => simpa [AllowsAt, first] using room
    | some cells =>
      obtain ⟨some, free⟩ := v.firstMoves cells first
      obtain ⟨cell, m⟩ := List.exists_mem_of_ne_nil _ some
      exact ⟨cell, h.start rfl ▸ free cell m, by simp [AllowsAt, first, m]⟩
  · simpa [allowsAt_succ] using room

private theorem turns_left (h : turn < g.playLength) :
    g.turns turn (g.playLength - turn) = g.mover turn :: g.turns (turn + 1) (g.playLength - (turn + 1)) := by
  rw [← turns_succ]; congr 1; omega

private theorem Wins.won_of_no_turns (h : g.Wins player position turn moves) (before : g.Before position turn)
    (none : min moves ((g.turns turn (g.playLength - turn)).count player) = 0) : g.HasWon position player := by
  induction h with
  | won won => exact won
  | move cell _ mover legal => rw [turns_left (before.legal_iff.1 legal).1, mover, List.count_cons_self] at none; omega
  | wait _ mover some _ ih =>
    obtain ⟨cell, legal⟩ := some
    obtain ⟨lt, empty, -⟩ := before.legal_iff.1 legal
    rw [turns_left lt, mover, List.count_cons_of_ne Side.other_ne] at none
    exact (ih cell legal (before.place empty _) none).of_place

/-- Both sides of this unfold alike while the player has a stone left. After that, both say that it has won already. -/
private theorem wins_iff_race {n} (v : g.Valid) (before : g.Before position turn) (room : turn + n ≤ g.freeCount)
    (same : (g.turns turn n).count player = min moves ((g.turns turn (g.playLength - turn)).count player)) :
    g.Wins player position turn moves ↔ g.Race player (g.turns turn n) (g.AllowsAt turn) position := by
  induction n generalizing position turn moves with
  | zero => exact ⟨fun h => h.won_of_no_turns before same.symm, .won⟩
  | succ n ih =>
    have empties := before.empties
    by_cases won : g.HasWon position player
    · exact iff_of_true (.won won) (.of_won won)
    by_cases none : (g.turns turn (n + 1)).count player = 0
    · exact iff_of_false (fun h => won (h.won_of_no_turns before (by omega)))
        fun h => won (h.won_of_no_turns none (by simp; omega) (before.exists_allowed v))
    have lt : turn < g.playLength := Nat.lt_of_not_le fun le => by simp [Nat.sub_eq_zero_of_le le, none] at same
    have legal_iff (cell) := (before.legal_iff (cell := cell)).trans (and_iff_right lt)
    have next {cell} (empty : g.Empty position cell) (side moves) := ih (moves := moves) (before.place empty side) (by omega)
    rw [turns_left lt] at same
    rw [turns_succ] at same none ⊢
    simp only [allowsAt_succ] at next
    simp only [Race, won, false_or]
    split <;> rename_i mover
    · simp only [mover, List.count_cons_self] at same ⊢
      refine ⟨fun h => ⟨(h.goes_on won).1, ?_⟩, fun ⟨alive, cell, empty, allowed, race⟩ => ?_⟩
      · obtain ⟨cell, fewer, rfl, legal, wins⟩ := h.after_move won mover
        obtain ⟨empty, allowed⟩ := (legal_iff _).1 legal
        exact ⟨cell, empty, allowed, (next empty _ _ (by omega)).1 wins⟩
      · obtain ⟨fewer, rfl⟩ : ∃ fewer, moves = fewer + 1 := ⟨moves - 1, by omega⟩
        exact .move cell alive mover ((legal_iff _).2 ⟨empty, allowed⟩) ((next empty _ _ (by omega)).2 race)
    · replace mover := Side.eq_other.2 mover
      simp only [mover, List.count_cons_of_ne Side.other_ne] at same ⊢
      refine ⟨fun h => ⟨(h.goes_on won).1, fun cell empty allowed => ?_⟩,
        fun ⟨alive, all⟩ => .wait alive mover ?_ fun cell legal => ?_⟩
      · exact (next empty _ _ same).1 (h.after_reply won mover cell ((legal_iff _).2 ⟨empty, allowed⟩))
      · simpa only [legal_iff] using before.exists_allowed v (exists_empty (by omega))
      · obtain ⟨empty, allowed⟩ := (legal_iff _).1 legal
        exact (next empty _ _ same).2 (all cell empty allowed)

theorem canWin_iff_race {within n} (v : g.Valid) (room : n ≤ g.freeCount)
    (same : g.turnsAmong player n = g.turnsWithin player within) :
    g.CanWin player within ↔ g.Race player (g.turns 0 n) (g.AllowsAt 0) g.start := by
  have key (moves) (same : g.turnsAmong player n = min moves (g.turnsAmong player g.playLength)) :=
    wins_iff_race (position := g.start) (turn := 0) (n := n) v ⟨v.empties_start, fun _ => rfl⟩ (by omega) same
  cases within with
  | some moves => exact key moves same
  | none =>
    have enough (more) := key (g.turnsAmong player g.playLength + more) (by rw [same, turnsWithin]; omega)
    exact ⟨fun ⟨moves, h⟩ => (enough moves).1 (h.mono (by omega)), fun h => ⟨_, (enough 0).2 h⟩⟩

end Gamecert.Game
