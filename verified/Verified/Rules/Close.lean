import Verified.Close.Cover
import Verified.Lemma.Transfer
import Verified.Step
/-! The rule `close`: lemmas meet the real start, its bound, and its allowed first moves. -/
namespace Gamecert

/-- The position after the first stone, if there is one. -/
def Game.opened (g : Game) : Option Nat → Position
  | none => g.start
  | some cell => g.start.place (g.mover 0) cell

namespace Board

def decidedAtStart (b : Board) : Option Side :=
  if b.hasReached .empty .empty b.attacker then b.attacker
  else if b.turns = 0 ∨ b.hasReached .empty .empty b.attacker.other then b.attacker.other
  else none

/-- Requires `l` to give the claim's winner the start, or the position after the stone on `first`. -/
def requireCover (b : Board) (claim : Claim) (first : Option Nat) (l : Lemma) : Checked Unit := do
  b.requireFree first.toList
  l.requireFit claim.winner (if first.isSome then b.game.next 0 else 0)
  require (l.ends = none) "the cited lemma is a virtual connection"
  let stones := b.turns - if first.isSome ∧ b.game.mover 0 = b.attacker then 1 else 0
  require (l.side ≠ b.attacker → stones ≤ l.bound) s!"the cited defence holds for only {l.bound} of the attacker's moves"
  require (l.side = b.attacker → claim.bounded → l.bound ≤ stones) "the cited win is past the bound"
  let mine := if b.game.mover 0 = l.side then first else none
  let theirs := if b.game.mover 0 = l.side then none else first
  let missing := l.own.without (.ofList mine.toList)
  require missing.isEmpty s!"the cited lemma needs a stone on {b.name (missing.toList.headD 0)}"
  require (theirs.all (!l.zone.contains ·)) s!"the cited lemma needs the cell {b.name (theirs.getD 0)}, which the opponent takes"
  let most := if l.side = b.attacker then blocked else outOfReach stones
  let isStopped (f : Family) (i : Nat) : Bool := (f.set i).any (mine = some ·) ||
    (min (l.need i) most < blocked && min (l.need i) most + (theirs.toList.filter (· ∈ f.set i)).length ≤ (f.set i).length)
  require ((b.family l.side.other).all fun f => (List.range f.size).all (isStopped f))
    s!"the cited lemma does not stop a set of {l.side.other.name}'s"

def requireFirstMoves (b : Board) (claim : Claim) (cells : List (Option Nat)) : Checked Unit :=
  let allowed := (claim.firstMoves.map CellSet.ofList).getD b.free
  if b.game.mover 0 = claim.winner then
    match cells with
    | [some cell] => require (allowed.Has cell) s!"{b.name cell} is not allowed as the first move"
    | _ => throw "the winner moves first, so exactly one first move must be named"
  else
    let rest := allowed.without (.ofList (cells.filterMap id))
    require (none ∈ cells ∨ rest.isEmpty) s!"{claim.winner.other.name}'s move {b.name (rest.toList.headD 0)} is not covered"

def close (b : Board) (claim : Claim) (cited : List (Cite × Lemma)) : Checked Unit := do
  require (cited.all fun pair => pair.1.also.isEmpty && pair.1.except.isEmpty) "the citation has a field that means nothing here"
  match b.decidedAtStart with
  | some side => require (side = claim.winner) s!"the game is already decided for {side.name}"
  | none =>
    cited.foldlM (init := ()) fun _ pair => b.requireCover claim pair.1.cell pair.2
    b.requireFirstMoves claim (cited.map (·.1.cell))

variable {b : Board} {claim : Claim} {l : Lemma}

/-- The turns after `first` are the `n` that are left of the race. -/
private theorem cover_sound {first n} (ok : b.Ok) (holds : l.Holds b) (h : b.requireCover claim first l = .ok ())
    (room : first.toList.length + n ≤ b.game.freeCount) (full : claim.bounded ∨ first.toList.length + n = b.game.freeCount)
    (turns : (b.game.turns 0 (first.toList.length + n)).count b.attacker = b.turns) :
    (∀ c, first = some c → b.game.Free c) ∧ ¬ b.game.HasWon (b.game.opened first) claim.winner.other ∧
      (b.game.Race b.attacker (b.game.turns first.toList.length n) (fun _ => True) (b.game.opened first) ↔ claim.winner =
        b.attacker) := by
  simp only [requireCover, bind_ok, requireFree_ok, Lemma.requireFit_ok, require_ok, exists_unit, ok.free, Option.mem_toList] at h
  obtain ⟨free, ⟨side, fits⟩, ordinary, lasts, inTime, owned, outside, stopped⟩ := h
  have left : (b.game.turns first.toList.length n).count b.attacker = b.turns - if first.isSome ∧ b.game.mover 0 =
      b.attacker then 1 else 0 := by
    cases first
    · simpa using turns
    · simp [Nat.add_comm 1, Game.turns_succ, List.count_cons] at turns ⊢; grind
  have empties : b.game.empties (b.game.opened first) + first.toList.length = b.game.freeCount := by
    rw [← ok.valid.empties_start]
    cases first
    · rfl
    · exact Game.empties_place (free _ rfl)
  have applies : l.Applies b (if b.game.mover 0 = l.side then first else none) (if b.game.mover 0 = l.side then none else first)
      ((b.game.turns first.toList.length n).count b.attacker) := by
    refine ⟨ordinary, fun c h => ⟨free c (by grind), by simpa [h] using outside⟩, fun d => ?_, fun f family i lt => ?_⟩
    · have := @Side.eq_other (b.game.mover 0) l.side; have := Side.other_eq.2 d
      cases first
      · simp at turns ⊢; omega
      · simp [Nat.add_comm 1, Game.turns_succ, List.count_cons] at turns ⊢; split <;> simp <;> grind
    · simp only [family, Option.all_some, List.all_eq_true, List.mem_range] at stopped
      simpa only [left, Bool.or_eq_true, Bool.and_eq_true, List.any_eq_true, decide_eq_true_eq] using stopped i lt
  have tracks : l.Tracks b (if b.game.mover 0 = l.side then first else none) (if b.game.mover 0 = l.side then none else first)
      ((b.game.turns first.toList.length n).count b.attacker) ((b.game.turns first.toList.length n).count b.attacker)
      l.own.Has (b.given l) (b.game.opened first) := by
    refine ⟨?_, fun c => ?_, fun c => ?_, fun _ => id, Nat.le_refl _, fun _ sets =>
      Cells.atMost_empty fun c h => by simp [h.1] at sets⟩
    · cases first
      · exact ok.valid.reachable_start
      · exact ok.valid.reachable_start.place (free _ rfl)
    · have := CellSet.not_has_of_isEmpty owned c
      cases first <;> simp [Game.opened] at this ⊢ <;> grind
    · cases first <;> simp [Game.opened, Game.start] <;> grind
  have safe (depth) : (b.seat l.side).Safe (b.contest l) depth l.bound first.toList.length l.own.Has (b.given l) := by
    cases first
    · exact holds.safe 0 fits depth
    · exact holds.safe_next (phase := 0) (by have := ok.valid.cycle; unfold Game.phases; omega) fits depth
  have follows := applies.follows ok holds.toFormed
  rw [← side]
  refine ⟨free, fun won => (safe 1).1 (follows.lost tracks won), follows.race (safe _) tracks (by simp only [seat_game]; omega)
    ?_⟩
  simp only [Seat.Serves, seat_game, seat_side, seat_attacker, left]; grind

private theorem requireFirstMoves_sound {cells} (ok : b.Ok) (h : b.requireFirstMoves claim cells = .ok ()) :
    if b.game.mover 0 = claim.winner then ∃ cell, some cell ∈ cells ∧ claim.Allows cell
    else none ∈ cells ∨ ∀ cell, b.game.Free cell → claim.Allows cell → some cell ∈ cells := by
  unfold requireFirstMoves at h; split at h <;> rename_i starts <;> simp only [starts, if_true, if_false]
  · split at h
    · rename_i cell
      exact ⟨cell, by simp, fun cells first => by simpa [first] using h⟩
    · simp at h
  · refine (require_ok.1 h).imp_right fun all cell free allowed => ?_
    have := CellSet.not_has_of_isEmpty all cell
    cases first : claim.firstMoves <;> simp [first, ok.free, Task.Allows] at this allowed <;> grind

theorem close_sound {cited} (ok : b.Ok) (task : claim.Ok b.game) (attacker : b.attacker = claim.attacker)
    (turns : b.turns = claim.turns)
    (holds : ∀ pair ∈ cited, Lemma.Holds b pair.2) (h : b.close claim cited = .ok ()) : claim.Holds b.game := by
  obtain ⟨n, room, total, full⟩ : ∃ n ≤ b.game.freeCount, (b.game.turns 0 n).count claim.attacker = claim.turns ∧
      (claim.bounded ∨ n = b.game.freeCount) := by
    cases bounded : claim.bounded
    · exact ⟨_, Nat.le_refl _, task.turns_eq bounded, .inr rfl⟩
    · simpa using task.fits
  refine ⟨n, room, total, ?_⟩
  rw [← attacker]; rw [← attacker, ← turns] at total
  simp only [close, decidedAtStart, bind_ok, require_ok, exists_unit] at h
  replace h := h.2
  by_cases won : b.hasReached .empty .empty b.attacker
  · simp only [won, if_true, require_ok] at h
    simp [← h, Game.Race.of_won (hasWon_start ok won)]
  have unwon : ¬ b.game.HasWon b.game.start b.attacker := fun h => by have := hasReached_start ok h; grind
  by_cases over : b.turns = 0 ∨ b.hasReached .empty .empty b.attacker.other <;> simp only [won, over, if_true, if_false] at h
  · simp only [← require_ok.1 h, Side.other_ne, iff_false]
    exact fun race => over.elim
      (fun zero => unwon (race.won_of_no_turns (total.trans zero) (by simpa [ok.valid.empties_start]) task.exists_allowed))
      fun lost => race.not_lost.elim unwon (· (hasWon_start ok lost))
  obtain ⟨_, covered, moves⟩ := bind_ok.1 h
  have covered := foldlM_ok (fun done _ => ∀ pair ∈ done, b.requireCover claim pair.1.cell pair.2 = .ok ()) covered (by simp)
      (by grind)
  obtain ⟨n, rfl⟩ : ∃ m, n = m + 1 := by cases n; (simp [← total] at over); exact ⟨_, rfl⟩
  have after (cell) (m : some cell ∈ cited.map (·.1.cell)) : b.game.Free cell ∧ ¬ b.game.HasWon (b.game.opened cell)
      claim.winner.other ∧
      (b.game.Race b.attacker (b.game.turns 1 n) (fun _ => True) (b.game.opened cell) ↔ claim.winner = b.attacker) := by
    obtain ⟨pair, m, eq⟩ := List.mem_map.1 m
    exact (cover_sound (first := some cell) (n := n) ok (holds pair m) (eq ▸ covered pair m) (by simp; omega)
      (by simpa [Nat.add_comm 1]) (by simpa [Nat.add_comm 1])).imp_left (· cell rfl)
  have whole (m : none ∈ cited.map (·.1.cell)) :
      b.game.Race b.attacker (b.game.turns 0 (n + 1)) (fun _ => True) b.game.start ↔ claim.winner = b.attacker := by
    obtain ⟨pair, m, eq⟩ := List.mem_map.1 m
    exact (cover_sound (n := n + 1) ok (holds pair m) (eq ▸ covered pair m) (by simpa) (by simpa) (by simpa)).2.2
  -- A Breaker who has blocked at the start has blocked after any stone too.
  have alive (cell) (h : ¬ b.game.HasWon (b.game.opened (some cell)) b.attacker.other) :
      ¬ b.game.HasWon b.game.start b.attacker.other := by
    intro lost
    obtain ⟨breaker, -, sets⟩ := (hasReached_start ok lost).resolve_left fun h => over (.inr h)
    simp only [breaker, Game.HasWon, sets, Game.opened] at h lost
    exact h fun reached => lost (reached.mono (by grind) (by grind))
  obtain ⟨any, free, allowed⟩ := task.exists_allowed (Game.exists_empty (by rw [ok.valid.empties_start]; omega))
  have moves := requireFirstMoves_sound ok moves
  have := @Side.eq_other claim.winner b.attacker
  have := @Side.eq_other (b.game.mover 0) b.attacker
  simp only [Game.turns_succ, Game.Race, unwon, false_or, Game.opened, Game.Free, Nat.zero_add] at *
  generalize cited.map (·.1.cell) = cells at *
  clear covered holds h
  by_cases attacks : claim.winner = b.attacker <;> by_cases starts : b.game.mover 0 = b.attacker <;> grind

end Board
end Gamecert
