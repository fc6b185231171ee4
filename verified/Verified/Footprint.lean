import Verified.Lemma.Meaning
/-! Estimates the memory that a claim holds, so that a proof too large for the machine is refused. No theorem depends on it. -/
namespace Gamecert

/-- In machine words. -/
structure Footprint where
  /-- Of the largest lemma so far. -/
  perLemma : Nat := 0
  perMap : Nat

def Footprint.new (g : Game) : Footprint := { perMap := 4 * (g.names.size + g.lists.length) }

def Footprint.note (footprint : Footprint) : Option Lemma → Footprint
  | some l => { footprint with perLemma := max footprint.perLemma (l.needs.size + 3 * l.zone.words.size + l.bound.log2 / 64 + 40) }
  | none => footprint

def Footprint.requireRoom (footprint : Footprint) (lemmas maps line : Nat) : Except Refusal Unit :=
  if 8 * (lemmas * footprint.perLemma + maps * footprint.perMap) ≤ 3 * 2 ^ 30 then .ok ()
  else .error { line, message := "the lemmas that may still be cited would take over 3 GiB", unsupported := true }

end Gamecert
