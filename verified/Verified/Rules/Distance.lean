import Verified.Lemma.Meaning
import Verified.Network.Distance
import Verified.Network.Quota
/-! How far Maker is from a share, a lead or a connection. -/
namespace Gamecert
open Network

private def Board.stones (b : Board) (maker breaker : CellSet) : Stones :=
  { held := b.makerPlaced.union maker, empty := (b.free.without maker).without breaker }

/-- For a share, a lead or a connection: no fewer further stones give Maker the goal, and `none` if no number does. -/
def Board.makerDistance (b : Board) (maker breaker : CellSet) : Option Nat :=
  let s := b.stones maker breaker
  match b.game.goal with
  | .fill _ => some 0
  | .share sets p q => quotaDistance sets false (fun size => (p * size + (q - 1)) / q) s
  | .lead sets margin => quotaDistance sets true (fun _ => margin) s
  | .connect _ terminals => distance b.hubs terminals.length b.game.names.size s

variable {b : Board} {maker breaker : CellSet}

/-- The goal, in the terms in which its distance is found. -/
private def Board.Gives (b : Board) (s : Stones) (own : Cells) : Prop :=
  match b.game.goal with
  | .fill _ => True
  | .share sets p q => HasQuota sets false (fun size => (p * size + (q - 1)) / q) s own
  | .lead sets margin => HasQuota sets true (fun _ => margin) s own
  | .connect _ terminals => Connected b.hubs terminals.length own

private theorem Board.held_stones (ok : b.Ok) {c} :
    (b.stones maker breaker).held.Has c ↔ c ∈ b.game.placed .maker ∨ maker.Has c :=
  CellSet.has_union.trans (or_congr_left (ok.placed .maker c))

private theorem Board.empty_stones (ok : b.Ok) {c} :
    (b.stones maker breaker).empty.Has c ↔ b.game.Free c ∧ ¬ maker.Has c ∧ ¬ breaker.Has c := by
  simp [stones, ok.free, and_assoc]

private theorem Board.makerHas_iff_gives (ok : b.Ok) (goal : b.family .maker = none)
    (makers : ∀ c, maker.Has c → b.game.Free c ∧ ¬ breaker.Has c) (breakers : ∀ c, breaker.Has c → b.game.Free c) {own : Cells} :
    b.MakerHas own breaker.Has ↔ b.Gives (b.stones maker breaker) fun c => c ∈ b.game.placed .maker ∨ own c := by
  rw [MakerHas, if_neg (by simp [goal]), Gives]
  cases kind : b.game.goal with
  | fill sets => simpa [goal, Game.setsOf, kind] using ok.hasFamily .maker
  | share sets p q =>
    have positive : 0 < q := by have := ok.valid.share _ _ _ kind; omega
    simp [Goal.Reached, HasQuota, Nat.div_le_iff_le_mul_add_pred positive]
  | lead sets margin =>
    refine exists_congr fun set => and_congr_right fun listed => and_congr_right' ?_
    simp only [forall_const, held_stones ok, empty_stones ok]
    refine forall_congr' fun c => imp_congr_right fun m => ?_
    have := ok.valid.exist set (by simp [Game.lists, kind, Goal.lists, listed]) c m
    have := ok.valid.apart c
    have := @Game.free_iff b.game c
    grind
  | connect hubs terminals => simp only [Goal.Reached, Connected, Chain, ok.hubs, kind, Goal.hubs]

theorem Board.makerDistance_zero (ok : b.Ok) (goal : b.family .maker = none)
    (makers : ∀ c, maker.Has c → b.game.Free c ∧ ¬ breaker.Has c) (breakers : ∀ c, breaker.Has c → b.game.Free c) :
    b.makerDistance maker breaker = some 0 ↔ b.MakerHas maker.Has breaker.Has := by
  rw [makerHas_iff_gives ok goal makers breakers]
  simp only [← held_stones ok (maker := maker) (breaker := breaker), makerDistance, Gives]
  cases b.game.goal <;> simp only [quotaDistance_zero, distance_zero]

theorem Board.makerDistance_le (ok : b.Ok) (goal : b.family .maker = none)
    (makers : ∀ c, maker.Has c → b.game.Free c ∧ ¬ breaker.Has c) (breakers : ∀ c, breaker.Has c → b.game.Free c)
    {more : Cells} {stones} (few : more.AtMost stones) (open_ : ∀ c, more c → b.game.Free c ∧ ¬ breaker.Has c)
    (reached : b.MakerHas (fun c => maker.Has c ∨ more c) breaker.Has) :
    ∃ distance ≤ stones, b.makerDistance maker breaker = some distance := by
  have usable (c) (h : more c) : (b.stones maker breaker).held.Has c ∨ (b.stones maker breaker).empty.Has c := by
    rw [held_stones ok, empty_stones ok]; grind
  have each (set) (m : set ∈ b.game.goal.lists) : count more set ≤ stones := few set (ok.valid.nodup (by simp [Game.lists, m]))
  rw [makerHas_iff_gives ok goal makers breakers] at reached
  simp only [← or_assoc, ← held_stones ok (maker := maker) (breaker := breaker), Gives] at reached
  unfold makerDistance
  cases kind : b.game.goal <;> simp only [kind] at reached each ⊢
  case fill => exact ⟨0, Nat.zero_le _, rfl⟩
  case share | lead => exact quotaDistance_le reached each usable
  case connect =>
    classical
    let cells := (List.range b.game.names.size).filter (more ·)
    have mem (c) : c ∈ cells ↔ more c := by simpa [cells] using fun h => (open_ c h).1.1
    have length : cells.length = count more (List.range b.game.names.size) := List.countP_eq_length_filter.symm
    obtain ⟨d, le, eq⟩ := distance_le (more := cells) (size := b.game.names.size) (by simpa only [mem] using reached)
      (by simpa [length] using count_le_length (X := more) (set := List.range b.game.names.size))
      (by simpa only [mem] using usable)
    exact ⟨d, Nat.le_trans le (length ▸ few _ List.nodup_range), eq⟩

end Gamecert
