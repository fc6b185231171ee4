import Verified.Criteria.Weights
/-! Upper bounds on numbers of any size, with digits of 63 bits. Every operation rounds up. -/
namespace Gamecert.Potential
open Weights

/-- `digits · 2^exponent`. -/
structure Upper where
  digits : Nat
  exponent : Int

def divUp (a b : Nat) : Nat := (a + b - 1) / b

theorem divUp_le {a b c : Nat} (h : 0 < b) : divUp a b ≤ c ↔ a ≤ c * b := by
  rw [divUp, Nat.div_le_iff_le_mul_add_pred h, Nat.mul_comm]; omega

theorem le_divUp (a : Nat) {b : Nat} (h : 0 < b) : (a : Rat) ≤ divUp a b * b := by
  exact_mod_cast (divUp_le h).1 (Nat.le_refl (divUp a b))

namespace Upper

def new (digits : Nat) (exponent : Int) : Upper :=
  let excess := digits.log2 + 1 - 63
  ⟨divUp digits (2 ^ excess), exponent + excess⟩

def ratio (numerator denominator : Nat) : Upper :=
  let shift := 127 - numerator.log2
  new (divUp (numerator * 2 ^ shift) denominator) (-shift)

def ofWeight (weight : Nat) : Upper := new weight (-80)

def times (a b : Upper) : Upper := new (a.digits * b.digits) (a.exponent + b.exponent)

def power (a : Upper) (n : Nat) : Upper :=
  if n = 0 then ⟨1, 0⟩ else
    let root := a.power (n / 2)
    if n % 2 = 1 then (root.times root).times a else root.times root

/-- In units, or `one + 1` for anything above 1. -/
def weight (a : Upper) : Nat :=
  let shift := a.exponent + 80
  if 80 < shift + a.digits.log2 then one + 1
  else if 0 ≤ shift then min (a.digits * 2 ^ shift.toNat) (one + 1)
  else divUp a.digits (2 ^ min (-shift).toNat 64)

def Bounds (a : Upper) (x : Rat) : Prop := 0 ≤ x ∧ x ≤ a.digits * (2 : Rat) ^ a.exponent

variable {a b : Upper} {x y : Rat}

private theorem two_pos (e : Int) : 0 ≤ (2 : Rat) ^ e := Rat.zpow_nonneg (by decide)

private theorem two_add (e f : Int) : (2 : Rat) ^ (e + f) = 2 ^ e * 2 ^ f := Rat.zpow_add (by decide) e f

private theorem two_cast (n : Nat) : ((2 ^ n : Nat) : Rat) = 2 ^ (n : Int) := by simp [Rat.zpow_natCast]

private theorem two_cancel (n : Nat) : ((2 ^ n : Nat) : Rat) * 2 ^ (-n : Int) = 1 := by
  rw [two_cast, ← two_add, Int.add_right_neg, Rat.zpow_zero]

theorem Bounds.new {digits exponent} (h : Bounds ⟨digits, exponent⟩ x) : (new digits exponent).Bounds x := by
  refine ⟨h.1, Rat.le_trans h.2 ?_⟩
  simp only [Upper.new]
  generalize digits.log2 + 1 - 63 = excess
  have := Rat.mul_le_mul_of_nonneg_right (le_divUp digits (Nat.two_pow_pos excess)) (two_pos exponent)
  rw [two_add, ← two_cast]; grind

theorem bounds_ratio (numerator : Nat) {denominator : Nat} (h : 0 < denominator) :
    (ratio numerator denominator).Bounds (numerator / denominator) := by
  have positive := Rat.natCast_pos.2 h
  refine Bounds.new ⟨Rat.mul_nonneg Rat.natCast_nonneg (Rat.le_of_lt (Rat.inv_pos.2 positive)), ?_⟩
  generalize 127 - numerator.log2 = shift
  have := Rat.mul_le_mul_of_nonneg_right (le_divUp (numerator * 2 ^ shift) h) (two_pos (-shift))
  rw [Rat.natCast_mul, Rat.mul_assoc, two_cancel] at this
  refine Rat.le_of_mul_le_mul_right ?_ positive
  rw [Rat.div_mul_cancel (by grind)]; grind

theorem bounds_ofWeight {weight : Nat} (positive : 0 ≤ x) (h : x * one ≤ weight) : (ofWeight weight).Bounds x := by
  have := Rat.mul_le_mul_of_nonneg_right h (two_pos (-(80 : Nat)))
  rw [Rat.mul_assoc, one, two_cancel, Rat.mul_one] at this
  exact Bounds.new ⟨positive, this⟩

theorem Bounds.times (h : a.Bounds x) (k : b.Bounds y) : (a.times b).Bounds (x * y) := by
  refine Bounds.new ⟨Rat.mul_nonneg h.1 k.1, ?_⟩
  have := Rat.le_trans (Rat.mul_le_mul_of_nonneg_right h.2 k.1) (Rat.mul_le_mul_of_nonneg_left k.2 (Rat.le_trans h.1 h.2))
  simp only [two_add, Rat.natCast_mul]; grind

theorem Bounds.power (h : a.Bounds x) (n : Nat) : (a.power n).Bounds (x ^ n) := by
  fun_induction Upper.power a n with
  | case1 => exact ⟨by simp; decide, by simp⟩
  | case2 n _ _ odd ih =>
    have := (ih.times ih).times h
    rwa [← Lean.Grind.Semiring.pow_add, ← Rat.pow_succ, show n / 2 + n / 2 + 1 = n by omega] at this
  | case3 n _ _ even ih =>
    have := ih.times ih
    rwa [← Lean.Grind.Semiring.pow_add, show n / 2 + n / 2 = n by omega] at this

theorem Bounds.weight (h : a.Bounds x) (small : a.weight ≤ one) : x * one ≤ a.weight := by
  refine Rat.le_trans (Rat.mul_le_mul_of_nonneg_right h.2 Rat.natCast_nonneg) ?_
  rw [Rat.mul_assoc, show (one : Rat) = 2 ^ (80 : Int) from two_cast 80, ← two_add]
  simp only [Upper.weight] at small ⊢
  generalize a.exponent + 80 = shift at small ⊢
  split at small
  · omega
  rw [if_neg ‹_›]
  split at small
  · rw [if_pos ‹_›, Nat.min_eq_left (by omega), Rat.natCast_mul, two_cast, Int.toNat_of_nonneg ‹_›]; exact Rat.le_refl
  · obtain ⟨n, rfl⟩ : ∃ n : Nat, shift = -n := ⟨(-shift).toNat, by omega⟩
    rw [if_neg ‹_›, Int.neg_neg, Int.toNat_natCast]
    have le : a.digits ≤ divUp a.digits (2 ^ min n 64) * 2 ^ n :=
      Nat.le_trans ((divUp_le (Nat.two_pow_pos _)).1 (Nat.le_refl _))
        (Nat.mul_le_mul_left _ (Nat.pow_le_pow_right (by decide) (Nat.min_le_left n 64)))
    have := Rat.mul_le_mul_of_nonneg_right (Rat.natCast_le_natCast.2 le) (two_pos (-n))
    rwa [Rat.natCast_mul, Rat.mul_assoc, two_cancel, Rat.mul_one] at this

end Upper
end Gamecert.Potential
