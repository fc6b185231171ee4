import Verified.Criteria.Potential.Memo
import Verified.Criteria.Potential.Scale
import Verified.Data.CellSet
/-! The defender's potential: Erdős and Selfridge's, with Beck's for a bias, and those for a lead and a share. -/
namespace Gamecert
open Weights Potential

/-- Maker had the lead in some set before Breaker's opening. -/
private def leadsAlready (s : Start) : Bool :=
  match s.game.goal with
  | .lead sets margin =>
    let blocked := CellSet.ofList (s.game.placed .breaker)
    sets.any fun set => margin ≤ set.countP (s.owner · = some .maker) && set.all (!blocked.contains ·)
  | _ => false

private def tallyOf (s : Start) (t : Target) (set : List Nat) : Tally :=
  t.tally s.stonesLeft set.length (set.countP (s.owner · = some s.claim.attacker))
    (set.countP (s.owner · = some s.claim.attacker.other))

/-- Requires P + qδw < 1, where P is the weight of all the attacker's sets and w that of the heaviest cell. -/
def Start.requireLowPotential (s : Start) : Checked Unit := do
  let t ← expect (Target.of s.game s.claim.attacker) "the criterion does not serve this goal"
  require (t.all < 2 * t.part) "the share is not above 1/2"
  let bias := bias s.claim.attacker s.turns
  let scale := Scale.new t bias.1 bias.2
  let weighed := memoMap scale.weight (tallyOf s t) t.sets
  require (!leadsAlready s ∧ total weighed + ((Upper.ofWeight (heaviest s weighed)).times scale.surge).weight < one)
    "the potential could reach 1"

variable {s : Start}

private theorem count_position (side set) : count (s.position side) set = set.countP (s.owner · = some side) :=
  count_eq_countP (by simp [Start.position])

private theorem sum_le_rounded {sets : List (List Nat)} {a : List Nat → Rat} {b : List Nat → Nat}
    (h : ∀ set ∈ sets, a set * one ≤ b set) : (sets.map a).sum * one ≤ ((sets.map b).sum : Nat) := by
  induction sets with
  | nil => simp
  | cons set sets ih =>
    rw [List.forall_mem_cons] at h
    have := ih h.2; have := h.1
    simp only [List.map_cons, List.sum_cons, Rat.natCast_add]; grind

private theorem le_total {weighed : List (List Nat × Nat)} {set} (m : set ∈ weighed) : set.2 ≤ total weighed := by
  obtain ⟨before, after, rfl⟩ := List.append_of_mem m
  simp [total_eq]; omega

/-- The rounded test implies the exact one. -/
private theorem low_of_rounded (ok : s.Ok) {sets weighed} {weight : Position → List Nat → Rat} {rounded : List Nat → Nat}
    {surge : Upper} {credit : Rat} (same : weighed = sets.map fun set => (set, rounded set)) (bounds : surge.Bounds credit)
    (above : ∀ set, rounded set ≤ one → weight s.position set * one ≤ rounded set)
    (low : total weighed + ((Upper.ofWeight (heaviest s weighed)).times surge).weight < one) :
    Low s.game sets weight s.position credit := by
  have above (set) (m : set ∈ sets) := above set
    (Nat.le_trans (le_total (set := (set, rounded set)) (same ▸ List.mem_map_of_mem m)) (by omega))
  have units : (heaviest s weighed : Rat) / one * one = heaviest s weighed := Rat.div_mul_cancel (Rat.ne_of_lt one_pos).symm
  have nonneg := (Upper.bounds_ratio (heaviest s weighed) (Rat.natCast_pos.1 one_pos)).1
  refine ⟨heaviest s weighed / one, nonneg, fun cell empty => Rat.le_of_mul_le_mul_right ?_ one_pos, ?_⟩
  · rw [units]
    refine Rat.le_trans ?_ (Rat.natCast_le_natCast.2 (le_heaviest ok empty weighed))
    rw [same, List.map_map]
    exact sum_le_rounded fun set m => by by_cases inside : cell ∈ set <;> simp [inside, above set m]
  · have surged := ((Upper.bounds_ofWeight nonneg (Rat.le_antisymm_iff.1 units).1).times bounds).weight (by omega)
    have summed : (sets.map (weight s.position)).sum * one ≤ total weighed := by
      rw [total_eq, same, List.map_map]; exact sum_le_rounded above
    have low := Rat.natCast_lt_natCast.2 low
    rw [Rat.natCast_add] at low
    refine (Rat.mul_lt_mul_right one_pos).1 ?_
    generalize (heaviest s weighed : Rat) / one = most at surged
    clear above units same nonneg
    grind

/-- Only a lead depends on the defender's stones. -/
private theorem not_won_before (defence : s.IsDefence) (behind : leadsAlready s = false)
    (notWon : ¬ s.game.HasWon s.position s.claim.attacker) :
    ¬ s.game.HasWon (fun side => if side = s.claim.attacker then s.position side else s.game.start side) s.claim.attacker := by
  cases attacker : s.claim.attacker <;> rw [attacker] at notWon
  · cases goal : s.game.goal <;> simp only [Game.HasWon, goal, Goal.Reached, if_true] at notWon ⊢ <;> try exact notWon
    simpa [leadsAlready, goal, count_position, Game.start] using behind
  · obtain ⟨sets, own⟩ := Option.isSome_iff_exists.1 (defence.noBlocking attacker)
    simpa only [Game.HasWon, own, if_true] using notWon

theorem Start.lowPotential_sound {s : Start} (ok : s.Ok) (defence : s.IsDefence) (h : s.requireLowPotential = .ok ()) :
    s.Defended := by
  simp only [requireLowPotential, bind_ok, expect_ok, require_ok, exists_unit, Bool.not_eq_true'] at h
  obtain ⟨t, target, -, behind, low⟩ := h
  have describes := Target.of_describes ok.valid target
  obtain ⟨positive, biased⟩ := bias_biased s.claim.attacker s.turns
  generalize (bias s.claim.attacker s.turns).1 = p, (bias s.claim.attacker s.turns).2 = q at *
  obtain ⟨rise, drop, perWanted, perSlack, factors, pays, surge, above⟩ :=
    Scale.new_bounds describes.positive describes.proper p q
  have after (n) (stones : (s.turns.take n).count s.claim.attacker ≤ s.stonesLeft) :
      ¬ s.game.Race s.claim.attacker (s.turns.take n) (fun _ => True) s.position := by
    refine (Target.weighing ok.valid describes factors).not_race n pays positive biased ok.room stones
      (by simp +contextual [position]) (Low.mono (low_of_rounded ok memoMap_eq surge (fun set => ?_) low) pays)
    simpa only [Target.tallyAt, count_position, tallyOf] using above (tallyOf s t set)
  exact ⟨not_won_before defence behind (after 0 (Nat.zero_le _)), after⟩

end Gamecert
