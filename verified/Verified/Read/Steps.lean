import Verified.Read.Base64
import Verified.Read.Decode
import Verified.Step
/-! Reads the lines of a proof. Soundness does not depend on this file, since every step is checked. -/
namespace Gamecert.Decode

def cite : Decoder Cite := fun json => do
  let cite ← fields ["back", "last", "cell", "also", "except"] json
  return {
    back := ← cite.get "back" number
    last := ← cite.getD "last" bool false
    cell := ← cite.get? "cell" number
    also := ← cite.getD "also" numbers []
    except := ← cite.getD "except" numbers [] }

def reason : Decoder Reason
  | .string "potential" => .ok .potential
  | .string "pair_degree" => .ok .pairDegree
  | .string "uncolourable_names_no_move" => .ok .uncolourable
  | .object [("trees", json)] => do
    let (one, other) ← pair numbers json
    return .trees one other
  | .object [("forests", json)] => do
    let reason ← fields ["ends", "forests"] json
    let (one, other) ← reason.get "forests" (pair numbers)
    return .forests (← reason.get "ends" (pair number)) one other
  | .object [("cut", json)] => .cut <$> numbers json
  | .string name | .object [(name, _)] =>
    if ["potential", "pair_degree", "uncolourable_names_no_move", "trees", "forests", "cut"].contains name then
      malformed s!"{name} is not written in this form"
    else lacking "criterion" name
  | _ => malformed "expected a string, or an object with one key"

/-- The commonest rules come first. -/
def body (rule : String) : Decoder Step := fun json => do
  match rule with
  | "move" =>
    let step ← fields ["phase", "cell", "cite"] json
    return .move (← step.get "phase" number) (← step.get "cell" number) (← step.get "cite" cite)
  | "replies" =>
    let step ← fields ["phase", "cites", "within", "own", "reversible"] json
    return .replies (← step.get "phase" number) (← step.get? "within" number) (← step.getD "own" numbers [])
      (← step.getD "reversible" (list (pair number)) []) (← step.get "cites" (list cite))
  | "reached" =>
    let step ← fields ["side", "own", "zone"] json
    return .reached (← step.get "side" side) (← step.get "own" numbers) (← step.getD "zone" numbers [])
  | "image" =>
    let step ← fields ["symmetry", "cite"] json
    return .image (← step.get "symmetry" number) (← step.get "cite" cite)
  | "slow" =>
    let step ← fields ["within", "own", "zone", "bars"] json
    return .slow (← step.get? "within" number) (← step.getD "own" numbers []) (← step.getD "zone" numbers [])
      (← step.getD "bars" family [])
  | "pairing" =>
    let step ← fields ["phase", "pairs"] json
    return .pairing (← step.get "phase" number) (← step.get "pairs" (list (pair number)))
  | "potential" =>
    let step ← fields ["phase", "groups"] json
    return .potential (← step.get "phase" number) (← step.get "groups" family)
  | "parts" =>
    let step ← fields ["phase", "cites"] json
    return .parts (← step.get "phase" number) (← step.get "cites" (list cite))
  | "narrow" =>
    let step ← fields ["own", "zone", "cite"] json
    return .narrow (← step.getD "own" numbers []) (← step.getD "zone" numbers []) (← step.get "cite" cite)
  | "dead" =>
    let step ← fields ["cell", "own", "cite"] json
    return .dead (← step.get "cell" number) (← step.getD "own" numbers []) (← step.get "cite" cite)
  | "captured" =>
    let step ← fields ["phase", "pair", "own", "cite"] json
    return .captured (← step.get "phase" number) (← step.get "pair" (pair number)) (← step.getD "own" numbers [])
      (← step.get "cite" cite)
  | "distant" =>
    let step ← fields ["within", "cells", "own", "zone", "cite"] json
    return .distant (← step.get "within" number) (← step.get "cells" numbers) (← step.getD "own" numbers [])
      (← step.getD "zone" numbers []) (← step.get "cite" cite)
  | "links" =>
    let step ← fields ["phase", "ends", "own", "cites"] json
    return .links (← step.get "phase" number) (← step.get? "ends" (pair number)) (← step.getD "own" numbers [])
      (← step.getD "cites" (list cite) [])
  | "planar" =>
    let step ← fields ["hubs", "cells"] json
    return .planar (← step.get "hubs" family) (← step.get "cells" family)
  | "symmetry" =>
    let step ← fields ["map"] json
    return .symmetry (← step.get "map" numbers)
  | "embedding" =>
    let step ← fields ["map"] json
    return .embedding (← step.get "map" (list (orNull number)))
  | "close" =>
    let step ← fields ["cites"] json
    return .close (← step.get "cites" (list cite))
  | "criterion" =>
    let step ← fields ["opening", "reason"] json
    return .criterion (← step.getD "opening" numbers []) (← step.get "reason" reason)
  | "swap" | "lrat" | "colours" => malformed "this line has no place here"
  | _ => lacking "rule" rule

def step : Decoder Step := fun json => do
  let (rule, json) ← tagged json
  under rule (body rule json)

def refutation : Decoder Refutation
  | .object [("swap", json)] => under "swap" (.swap <$> number json)
  | .object [("lrat", json)] => under "lrat" do
    let some bytes := Base64.decode (← string json).toUTF8 | malformed "the text is not base64"
    return .lrat bytes
  | json => do malformed s!"{(← step json).rule}: the refutation has not reached the empty clause"

end Gamecert.Decode
