import Verified.Criteria.Potential.Strategy
import Verified.Criteria.Potential.Upper
/-! What the attacker lacks of a set, for a fill, a share or a lead, and the exact weight of that. -/
namespace Gamecert.Potential
open Weights

/-- The attacker needs the share `part / all` of one set, or else the `lead` in it. -/
structure Target where
  sets : List (List Nat)
  part : Nat := 1
  all : Nat := 1
  lead : Option Nat := none

/-- The stones that the attacker still wants, and the slack: those that the defender can add and leave the set alive.
`none` for a set that the attacker cannot win in time. -/
abbrev Tally := Option (Nat × Nat)

def exact (perWanted perSlack : Rat) : Tally → Rat
  | some (wanted, slack) => perWanted ^ wanted * perSlack ^ slack
  | none => 0

theorem exact_nonneg {perWanted perSlack : Rat} (h : 0 ≤ perWanted) (k : 0 ≤ perSlack) :
    ∀ tally, 0 ≤ exact perWanted perSlack tally
  | some _ => Rat.mul_nonneg (Rat.pow_nonneg h) (Rat.pow_nonneg k)
  | none => Rat.le_refl

namespace Target

def of (g : Game) (attacker : Side) : Option Target :=
  match attacker, g.goal with
  | .breaker, _ => g.breakerSets.map ({ sets := · })
  | .maker, .fill sets => some { sets }
  | .maker, .share sets part all => some { sets, part, all }
  | .maker, .lead sets margin => some { sets, lead := some margin }
  | .maker, .connect .. => none

variable (t : Target)

def quota (size : Nat) : Nat := t.lead.getD (divUp (size * t.part) t.all)

def spare (size : Nat) : Nat := if t.lead.isSome then 0 else size - t.quota size

def tally (left size attackers defenders : Nat) : Tally :=
  let quota := t.quota size
  let spare := t.spare size
  if quota ≤ size ∧ defenders ≤ spare ∧ quota - attackers ≤ left then some (quota - attackers, spare - defenders) else none

noncomputable def tallyAt (attacker : Side) (left : Nat) (position : Position) (set : List Nat) : Tally :=
  t.tally left set.length (count (position attacker) set) (count (position attacker.other) set)

structure Describes (g : Game) (attacker : Side) : Prop where
  positive : 0 < t.all
  proper : t.part ≤ t.all
  listed : ∀ set ∈ t.sets, set ∈ g.lists
  won : ∀ position, g.HasWon position attacker → ∃ set ∈ t.sets,
    t.quota set.length ≤ count (position attacker) set ∧ (t.lead.isSome → count (position attacker.other) set = 0)

variable {t} {g : Game} {attacker : Side} {rise drop perWanted perSlack : Rat}

theorem of_describes (valid : g.Valid) (h : of g attacker = some t) : t.Describes g attacker := by
  have filled {sets} (h : g.setsOf attacker = some sets) : Describes { sets } g attacker :=
    ⟨Nat.one_pos, Nat.le_refl _, fun _ => Game.mem_lists_of_setsOf h, fun position won =>
      ((Game.hasWon_of_setsOf h).1 won).imp fun set full => ⟨full.1, by simp [quota, divUp, count_eq_length.2 full.2]⟩⟩
  cases attacker
  · cases goal : g.goal <;> simp only [of, goal, Option.some.injEq, reduceCtorEq] at h <;> subst h
    next => exact filled (by simp [Game.setsOf, goal])
    next sets part all =>
      have ⟨positive, proper⟩ := valid.share _ _ _ goal
      have positive := Nat.lt_of_lt_of_le positive proper
      refine ⟨positive, proper, by simp +contextual [Game.lists, goal, Goal.lists], fun position won => ?_⟩
      simpa [Game.HasWon, goal, Goal.Reached, quota, divUp_le positive, Nat.mul_comm] using won
    next =>
      refine ⟨Nat.one_pos, Nat.le_refl _, by simp +contextual [Game.lists, goal, Goal.lists], fun position won => ?_⟩
      simpa [Game.HasWon, goal, Goal.Reached, quota, count_eq_zero] using won
  · obtain ⟨sets, own, rfl⟩ := Option.map_eq_some_iff.1 (show g.breakerSets.map _ = _ from h)
    exact filled own

theorem part_lt_all (positive : 0 < t.all) {size} (h : 0 < t.spare size) : t.part < t.all := by
  cases lead : t.lead <;> simp only [spare, quota, lead, Option.isSome, Option.getD] at h
  · have := (divUp_le positive).1 (show divUp (size * t.part) t.all ≤ size - 1 by grind)
    exact Nat.lt_of_mul_lt_mul_left (Nat.lt_of_le_of_lt this (Nat.mul_lt_mul_of_pos_right (by grind) positive))
  · simp at h

/-- One stone fewer to place can only leave more sets out. -/
private theorem exact_elsewhere (nonneg : ∀ tally, 0 ≤ exact perWanted perSlack tally) (left size attackers defenders) :
    exact perWanted perSlack (t.tally left size attackers defenders) ≤
      exact perWanted perSlack (t.tally (left + 1) size attackers defenders) := by
  rw [tally]; split
  · rw [tally, if_pos (by omega)]; exact Rat.le_refl
  · exact nonneg _

private theorem exact_attack (nonneg : ∀ tally, 0 ≤ exact perWanted perSlack tally) (rises : 1 ≤ rise)
    (inverse : rise * perWanted = 1) (left size attackers defenders) :
    exact perWanted perSlack (t.tally left size (attackers + 1) defenders) ≤
      rise * exact perWanted perSlack (t.tally (left + 1) size attackers defenders) := by
  rw [tally]; split
  · rw [tally, if_pos (by omega)]
    by_cases wants : attackers < t.quota size
    · rw [show t.quota size - attackers = t.quota size - (attackers + 1) + 1 by omega]
      simp only [exact]
      rw [Rat.pow_succ, Rat.mul_comm _ perWanted, ← Rat.mul_assoc, ← Rat.mul_assoc, inverse, Rat.one_mul]; exact Rat.le_refl
    · rw [show t.quota size - attackers = t.quota size - (attackers + 1) by omega]
      simpa using Rat.mul_le_mul_of_nonneg_right rises (nonneg _)
  · exact Rat.mul_nonneg (by grind) (nonneg _)

private theorem exact_defend (nonneg : ∀ tally, 0 ≤ exact perWanted perSlack tally) (small : drop ≤ 1)
    (left size attackers defenders) (inverse : 0 < t.spare size → (1 - drop) * perSlack = 1) :
    exact perWanted perSlack (t.tally left size attackers (defenders + 1)) ≤
      (1 - drop) * exact perWanted perSlack (t.tally left size attackers defenders) := by
  rw [tally]; split
  · rw [tally, if_pos (by omega), show t.spare size - defenders = t.spare size - (defenders + 1) + 1 by omega]
    simp only [exact]
    rw [Rat.pow_succ, Rat.mul_comm (1 - drop), Rat.mul_assoc, Rat.mul_assoc, Rat.mul_comm perSlack]
    rw [inverse (by omega), Rat.mul_one]
    exact Rat.le_refl
  · exact Rat.mul_nonneg (by grind) (nonneg _)

private theorem count_apart {X Y : Cells} (apart : ∀ c, X c → ¬ Y c) (set) : count X set + count Y set ≤ set.length := by
  induction set with
  | nil => simp
  | cons c set ih => simp only [count_cons]; grind

/-- The constants λ, δ, 1/λ and 1/(1 - δ). With δ = 1 no set has slack. -/
structure Factors (t : Target) (rise drop perWanted perSlack : Rat) : Prop where
  rises : 1 ≤ rise
  drops : 0 ≤ drop ∧ drop ≤ 1
  wanted : 0 ≤ perWanted ∧ rise * perWanted = 1
  slack : 1 ≤ perSlack ∧ (t.part < t.all → (1 - drop) * perSlack = 1)

theorem weighing (valid : g.Valid) (describes : t.Describes g attacker) (factors : t.Factors rise drop perWanted perSlack) :
    Weighing g attacker t.sets rise drop fun left position set =>
      exact perWanted perSlack (t.tallyAt attacker left position set) := by
  have nonneg := exact_nonneg factors.wanted.1 (Rat.le_trans (by decide) factors.slack.1)
  have own {position : Position} {cell set} (side) (empty : g.Empty position cell) (m : set ∈ t.sets) :
      count (position.place side cell side) set = count (position side) set + if cell ∈ set then 1 else 0 :=
    count_insert (valid.nodup (describes.listed set m)) (empty.2 side) (by simp)
  have others {position : Position} {cell side other} (differ : other ≠ side) :
      position.place side cell other = position other := by
    funext c; simp [differ]
  refine ⟨factors.rises, factors.drops.1, fun _ _ _ => nonneg _, fun left position cell empty set m => ?_,
    fun left position cell empty set m => ?_, fun left position apart won => ?_⟩
  · simp only [tallyAt, own _ empty m, others Side.other_ne]
    split
    · exact Rat.le_trans (exact_attack nonneg factors.rises factors.wanted.2 ..) (by grind)
    · simpa [Rat.add_zero] using exact_elsewhere nonneg ..
  · simp only [tallyAt, own _ empty m, others Side.ne_other]
    split
    · exact Rat.le_trans (exact_defend nonneg factors.drops.2 _ _ _ _ fun h => factors.slack.2 (part_lt_all describes.positive h))
        (by grind)
    · simp [Rat.add_zero]
  · obtain ⟨set, m, reached, unblocked⟩ := describes.won position won
    have := count_apart apart set
    refine ⟨set, m, ?_⟩
    rw [tallyAt, tally, if_pos (by unfold spare; grind), Nat.sub_eq_zero_of_le reached]
    simpa [exact] using one_le_pow factors.slack.1 _

end Target
end Gamecert.Potential
