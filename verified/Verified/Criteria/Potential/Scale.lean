import Verified.Criteria.Potential.Target
/-! The rounded constants by which sets are weighed, and the exact ones that they bound. -/
namespace Gamecert.Potential
open Weights

/-- An attacker's stone multiplies a weight by λ, and a defender's by at most 1 - δ. -/
structure Scale where
  /-- 1/λ. -/
  perWanted : Upper
  /-- 1/(1 - δ). -/
  perSlack : Upper
  /-- qδ. -/
  surge : Upper

/-- λ is a whole number of these parts. -/
def parts : Nat := 2 ^ 56

/-- Bit by bit, the largest λ, in parts, whose `p`-th power is seen to be at most `1 + surge / all`. -/
def largestRise (p q all surge : Nat) : Nat :=
  let inverse := Upper.ratio all (all + surge)
  (List.range ((parts * q).log2 + 1)).foldr (init := parts) fun bit rise =>
    if (((Upper.ratio (rise + 2 ^ bit) parts).power p).times inverse).weight ≤ one then rise + 2 ^ bit else rise

/-- For an attacker with up to `p` stones a turn, and a defender with at least `q`. Here δ is `drop / t.all`. -/
def Scale.new (t : Target) (p q : Nat) : Scale :=
  let drop := 2 * t.part - t.all
  { perWanted := .ratio parts (largestRise p q t.all (q * drop))
    perSlack := .ratio t.all (max (t.all - drop) 1)
    surge := .ratio (q * drop) t.all }

def Scale.weight (scale : Scale) : Tally → Nat
  | some (wanted, slack) => ((scale.perWanted.power wanted).times (scale.perSlack.power slack)).weight
  | none => 0

theorem one_pos : (0 : Rat) < one := Rat.natCast_pos.2 (by decide)

private theorem div_mul (a : Nat) {b : Nat} (h : 0 < b) : (a : Rat) / b * b = a :=
  Rat.div_mul_cancel (mt Rat.natCast_eq_zero_iff.1 (by omega))

private theorem one_le_div {a b : Nat} (h : 0 < b) (le : b ≤ a) : 1 ≤ (a : Rat) / b :=
  Rat.le_of_mul_le_mul_right (by rw [div_mul a h, Rat.one_mul]; exact Rat.natCast_le_natCast.2 le) (Rat.natCast_pos.2 h)

private theorem largestRise_fits (p q surge : Nat) {all : Nat} (positive : 0 < all) :
    parts ≤ largestRise p q all surge ∧ ((largestRise p q all surge : Rat) / parts) ^ p ≤ (all + surge : Nat) / all := by
  have some : 0 < parts := by decide
  have more := one_le_div positive (Nat.le_add_right all surge)
  rw [largestRise]
  induction List.range ((parts * q).log2 + 1) with
  | nil =>
    have : (parts : Rat) / parts = 1 := by have := Rat.natCast_pos.2 some; grind
    rw [List.foldr_nil, this, Lean.Grind.Semiring.one_pow]; exact ⟨Nat.le_refl _, more⟩
  | cons bit bits ih =>
    rw [List.foldr_cons]; split
    next fits =>
      refine ⟨Nat.le_add_right_of_le ih.1, ?_⟩
      have inverse := Upper.bounds_ratio all (Nat.add_pos_left positive surge)
      have bound := (((Upper.bounds_ratio _ some).power p).times inverse).weight fits
      have bound := Rat.le_trans bound (Rat.natCast_le_natCast.2 fits)
      have bound := Rat.le_of_mul_le_mul_right (Rat.le_trans bound (Rat.le_antisymm_iff.1 (Rat.one_mul _)).2) one_pos
      have bound := Rat.mul_le_mul_of_nonneg_right bound (Rat.le_trans (by decide) more)
      have cancel : (all : Rat) / (all + surge : Nat) * ((all + surge : Nat) / all) = 1 := by
        have := Rat.natCast_pos.2 positive; have := Rat.natCast_pos.2 (Nat.add_pos_left positive surge); grind
      rwa [Rat.mul_assoc, cancel, Rat.mul_one, Rat.one_mul] at bound
    next => exact ih

theorem Scale.new_bounds {t : Target} (positive : 0 < t.all) (proper : t.part ≤ t.all) (p q : Nat) :
    ∃ rise drop perWanted perSlack, t.Factors rise drop perWanted perSlack ∧ rise ^ p - 1 ≤ q * drop ∧
      (new t p q).surge.Bounds (q * drop) ∧
      ∀ tally, (new t p q).weight tally ≤ one → exact perWanted perSlack tally * one ≤ (new t p q).weight tally := by
  obtain ⟨drop, dropIs⟩ : ∃ drop, 2 * t.part - t.all = drop := ⟨_, rfl⟩
  simp only [new, dropIs]
  obtain ⟨rises, fits⟩ := largestRise_fits p q (q * drop) positive
  generalize largestRise p q t.all (q * drop) = rise at rises fits
  have some : 0 < parts := by decide
  have nonzero {n : Nat} (h : 0 < n) : (n : Rat) ≠ 0 := mt Rat.natCast_eq_zero_iff.1 (by omega)
  have wanted := Upper.bounds_ratio parts (Nat.lt_of_lt_of_le some rises)
  have slack := Upper.bounds_ratio t.all (show 0 < max (t.all - drop) 1 by omega)
  have surge : ((q * drop : Nat) : Rat) / t.all = q * (drop / t.all) := by simp [Rat.div_def, Rat.mul_assoc]
  refine ⟨rise / parts, drop / t.all, parts / rise, t.all / (max (t.all - drop) 1 : Nat),
    ⟨one_le_div some rises, ⟨(Upper.bounds_ratio drop positive).1, ?_⟩, ⟨wanted.1, ?_⟩,
      one_le_div (by omega) (by omega), fun less => ?_⟩,
    ?_, surge ▸ Upper.bounds_ratio _ positive, fun tally small => ?_⟩
  · refine Rat.le_of_mul_le_mul_right ?_ (Rat.natCast_pos.2 positive)
    rw [div_mul _ positive, Rat.one_mul]; exact Rat.natCast_le_natCast.2 (by omega)
  · rw [Rat.div_def parts, ← Rat.mul_assoc, div_mul _ some, Rat.mul_inv_cancel _ (nonzero (by omega))]
  · have sum : (t.all : Rat) = (max (t.all - drop) 1 : Nat) + drop := by rw [← Rat.natCast_add]; congr 1; omega
    have rest := nonzero (show 0 < max (t.all - drop) 1 by omega)
    have all := nonzero positive
    generalize ((max (t.all - drop) 1 : Nat) : Rat) = x, (t.all : Rat) = y, (drop : Rat) = z at sum rest all
    grind only
  · rw [Rat.natCast_add, Rat.div_def (_ + _), Rat.add_mul, Rat.mul_inv_cancel _ (nonzero positive), ← Rat.div_def, surge] at fits
    exact Rat.sub_right_le_iff_le_add.2 (Rat.add_comm .. ▸ fits)
  · match tally with
    | none => simp [exact, weight]
    | .some (_, _) => exact ((wanted.power _).times (slack.power _)).weight small

end Gamecert.Potential
