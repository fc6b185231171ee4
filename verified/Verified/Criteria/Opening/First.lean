import Verified.Criteria.Start
import Verified.Criteria.Opening.Race
/-! The `Start` of a claim before any move, and the placing of one stone. -/
namespace Gamecert.Opening

/-- Adds to `passed` the length of the shortest prefix in which Maker has so many `stones`. -/
def untilStones : (turns : List Side) → (stones passed : Nat) → Nat
  | [], _, passed | _ :: _, 0, passed => passed
  | mover :: turns, stones + 1, passed => untilStones turns (if mover = .maker then stones else stones + 1) (passed + 1)

/-- How many turns can matter. Nothing after Maker's last stone can give Maker the goal. -/
def horizon (g : Game) (claim : Claim) : Nat :=
  if claim.attacker = .maker ∧ claim.winner = .breaker then untilStones (g.turns 0 g.freeCount) claim.turns 0 else g.freeCount

def give (side : Side) (cells : List Nat) (owners : Array (Option Side)) : Array (Option Side) :=
  cells.foldl (·.setIfInBounds · (some side)) owners

def first (g : Game) (claim : Claim) : Start where
  game := g
  claim
  owners := give .breaker (g.placed .breaker) (give .maker (g.placed .maker) (.replicate g.names.size none))
  turns := g.turns 0 (horizon g claim)
  stonesLeft := claim.turns

def place (side : Side) (cell : Nat) : Start → Start
  | ⟨game, claim, owners, turns, left⟩ =>
    ⟨game, claim, owners.setIfInBounds cell (some side), turns.tail, if side = claim.attacker then left - 1 else left⟩

variable {g : Game} {claim : Claim} {s : Start} {side : Side} {cell : Nat}

private theorem untilStones_spec (turns : List Side) (stones passed) (h : stones ≤ turns.count .maker) :
    ∃ n ≤ turns.length, untilStones turns stones passed = passed + n ∧ (turns.take n).count .maker = stones := by
  fun_induction untilStones turns stones passed with
  | case1 => exact ⟨0, by simp_all⟩
  | case2 => exact ⟨0, by simp⟩
  | case3 mover turns stones passed ih =>
    obtain ⟨n, le, eq, count⟩ := ih (by grind)
    exact ⟨n + 1, by simpa, by grind, by grind⟩

theorem horizon_spec (ok : claim.Ok g) :
    horizon g claim ≤ g.freeCount ∧ ∃ n ≤ horizon g claim, (g.turns 0 n).count claim.attacker = claim.turns := by
  unfold horizon; split
  · rename_i sides
    obtain ⟨m, le, count⟩ := ok.fits
    rw [sides.1] at count ⊢
    obtain ⟨n, le, eq, count⟩ := untilStones_spec (g.turns 0 g.freeCount) claim.turns 0
      (count ▸ take_turns le ▸ (List.take_sublist _ _).count_le _)
    rw [Game.length_turns] at le
    exact ⟨by omega, n, by omega, take_turns le ▸ count⟩
  · exact ⟨Nat.le_refl _, ok.fits⟩

private theorem give_spec (cells owners) : (give side cells owners).size = owners.size ∧
    (give side cells owners).getD cell none = if cell ∈ cells ∧ cell < owners.size then some side else owners.getD cell none := by
  induction cells generalizing owners with
  | nil => simp [give]
  | cons c cells ih =>
    have := ih (owners.setIfInBounds c (some side))
    simp only [give, List.foldl_cons, Array.getD_eq_getD_getElem?] at *; grind

theorem size_first : (first g claim).owners.size = g.names.size := by simp [first, (give_spec (cell := 0) _ _).1]

theorem owner_first (valid : g.Valid) : (first g claim).owner cell = some side ↔ cell ∈ g.placed side := by
  have := valid.exist (g.placed .maker) (by simp [Game.lists]) cell
  have := valid.exist (g.placed .breaker) (by simp [Game.lists]) cell
  have := valid.apart cell
  have : (Array.replicate g.names.size (none : Option Side)).getD cell none = none := by
    simp only [Array.getD_eq_getD_getElem?, Array.getElem?_replicate]; split <;> rfl
  simp only [first, Start.owner, (give_spec _ _).2, (give_spec (cell := 0) _ _).1, Array.size_replicate, this]
  cases side <;> grind

theorem position_first (valid : g.Valid) : (first g claim).position = g.start := by
  funext side cell; exact propext (owner_first valid)

theorem empty_iff : g.Empty s.position cell ↔ cell < g.names.size ∧ s.owner cell = none := by
  simp only [Game.Empty, Start.position]; cases s.owner cell <;> simp

theorem position_place (inside : cell < s.owners.size) (free : s.owner cell = none) :
    (place side cell s).position = s.position.place side cell := by
  funext t c
  simp only [Start.position, Position.place, place, Start.owner, Array.getD_eq_getD_getElem?] at *; grind

end Gamecert.Opening
