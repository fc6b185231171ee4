import Std.Data.HashMap
import Verified.Lemma.Meaning
import Verified.Step
/-! The lemmas of the claim in hand that may still be cited. -/
namespace Gamecert

/-- By the number of the step that derived each. -/
abbrev Lemmas := Std.HashMap Nat Lemma

namespace Lemmas

def fetch (lemmas : Lemmas) (step : Nat) (cite : Cite) : Checked (Lemma × Lemmas) := do
  let l ← expect (if cite.back ≤ step then lemmas[step - cite.back]? else none) s!"there is no lemma {cite.back} steps back"
  return (l, if cite.last then lemmas.erase (step - cite.back) else lemmas)

def fetchAll (lemmas : Lemmas) (step : Nat) (cites : List Cite) (done : List (Cite × Lemma) := []) :
    Checked (List (Cite × Lemma) × Lemmas) :=
  match cites with
  | [] => return (done.reverse, lemmas)
  | cite :: cites => do
    let (l, lemmas) ← lemmas.fetch step cite
    fetchAll lemmas step cites ((cite, l) :: done)

def Hold (b : Board) (lemmas : Lemmas) : Prop := ∀ (step : Nat) (l : Lemma), lemmas[step]? = some l → l.Holds b

variable {b : Board} {lemmas rest : Lemmas} {step : Nat}

theorem Hold.insert {l : Lemma} (hold : lemmas.Hold b) (holds : l.Holds b) : Hold b (lemmas.insert step l) := by
  unfold Hold at *; grind

theorem Hold.fetchAll {cites done cited} (hold : lemmas.Hold b) (before : ∀ pair ∈ done, Lemma.Holds b pair.2)
    (h : lemmas.fetchAll step cites done = .ok (cited, rest)) : (∀ pair ∈ cited, Lemma.Holds b pair.2) ∧ rest.Hold b := by
  induction cites generalizing lemmas done with
  | nil => obtain ⟨rfl, rfl⟩ := Prod.mk.inj (pure_ok.1 h); exact ⟨by simpa only [List.mem_reverse], hold⟩
  | cons cite cites ih =>
    simp only [Lemmas.fetchAll, fetch, bind_ok, expect_ok, pure_ok] at h
    obtain ⟨_, ⟨l, found, rfl⟩, h⟩ := h
    exact ih (by unfold Hold at *; grind) (by have := hold (step - cite.back) l; grind) h

end Lemmas
end Gamecert
