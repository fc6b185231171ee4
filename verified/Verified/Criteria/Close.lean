import Verified.Criteria.Potential
import Verified.Criteria.PairDegree
import Verified.Criteria.Lehman
import Verified.Criteria.Colouring.Claim
import Verified.Criteria.Opening.Play
/-! Theorems that close a claim in one step, with no lemma and no search. docs/criteria.md states each of them. -/
namespace Gamecert
open Opening

/-- Tests a reason that needs no further line, once the `made` stones of the opening are played. -/
def Start.requireReason (s : Start) (made : Nat) : Reason → Checked Unit
  | .potential => do requireDefence s; s.requireLowPotential
  | .pairDegree => do requireOffence s made none; requireSingleTurns s; s.requireHighPotential
  | .trees one other => do requireOffence s made (some one.length); requireSingleTurns s; s.requireTrees one other
  | .forests ends one other => do requireDefence s; requireSingleTurns s; s.requireForests ends one other
  | .cut cells => do requireDefence s; s.requireCut cells
  | .uncolourable => throw "the opening must have 0 stones"

/-- The step `criterion`. A refutation of colourings takes further lines. -/
def closeByCriterion (g : Game) (claim : Claim) (opening : List Nat) (reason : Reason) (lines : Lines) : Except Refusal Lines :=
  match opening, reason with
  | [], .uncolourable => Colouring.close g claim lines
  | opening, reason => atLine lines.line "criterion" do
    (← play g claim opening).requireReason opening.length reason
    return lines

private theorem requireReason_sound {g : Game} {claim : Claim} {s : Start} {made allowed reason} (ok : s.Ok)
    (stage : Stage g claim made allowed s) (h : s.requireReason made reason = .ok ()) : claim.Holds g := by
  cases reason <;> simp only [Start.requireReason, bind_ok, exists_unit, throw_ok] at h
  case potential =>
    have defence := requireDefence_sound h.1
    exact stage.holds_of_defended ok defence (Start.lowPotential_sound ok defence h.2)
  case pairDegree =>
    obtain ⟨offence, early⟩ := requireOffence_sound stage h.1
    exact stage.holds_of_forced ok offence early (Start.highPotential_sound ok offence (requireSingleTurns_sound h.2.1) h.2.2)
  case trees =>
    obtain ⟨offence, early⟩ := requireOffence_sound stage h.1
    exact stage.holds_of_forced ok offence early (Start.trees_sound ok offence (requireSingleTurns_sound h.2.1) h.2.2)
  case forests =>
    have defence := requireDefence_sound h.1
    exact stage.holds_of_defended ok defence (Start.forests_sound ok defence (requireSingleTurns_sound h.2.1) h.2.2)
  case cut =>
    have defence := requireDefence_sound h.1
    exact stage.holds_of_defended ok defence (Start.cut_sound ok defence h.2)

theorem closeByCriterion_sound {g : Game} {claim : Claim} {opening reason lines rest} (ok : claim.Ok g)
    (h : closeByCriterion g claim opening reason lines = .ok rest) : claim.Holds g := by
  unfold closeByCriterion at h; split at h
  · exact Colouring.close_sound ok h
  · simp only [atLine_ok, bind_ok, exists_unit] at h
    obtain ⟨s, played, met, -⟩ := h
    obtain ⟨ok, _, stage⟩ := play_sound ok played
    exact requireReason_sound ok stage met

end Gamecert
