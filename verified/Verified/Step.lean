import Verified.Definition
/-! The lines of a proof, as docs/certificates.md gives them. -/
namespace Gamecert

structure Cite where
  back : Nat
  last : Bool := false
  cell : Option Nat := none
  also : List Nat := []
  except : List Nat := []

inductive Reason
  | potential
  | pairDegree
  | trees (one other : List Nat)
  | forests (ends : Nat × Nat) (one other : List Nat)
  | cut (cells : List Nat)
  | uncolourable

inductive Step
  | reached (side : Side) (own zone : List Nat)
  | slow (within : Option Nat) (own zone : List Nat) (bars : List (List Nat))
  | pairing (phase : Nat) (pairs : List (Nat × Nat))
  | potential (phase : Nat) (groups : List (List Nat))
  | move (phase cell : Nat) (cite : Cite)
  | replies (phase : Nat) (within : Option Nat) (own : List Nat) (reversible : List (Nat × Nat)) (cites : List Cite)
  | parts (phase : Nat) (cites : List Cite)
  | narrow (own zone : List Nat) (cite : Cite)
  | dead (cell : Nat) (own : List Nat) (cite : Cite)
  | captured (phase : Nat) (pair : Nat × Nat) (own : List Nat) (cite : Cite)
  | distant (within : Nat) (cells own zone : List Nat) (cite : Cite)
  | links (phase : Nat) (ends : Option (Nat × Nat)) (own : List Nat) (cites : List Cite)
  | planar (hubs cells : List (List Nat))
  | symmetry (map : List Nat)
  | embedding (map : List (Option Nat))
  | image (symmetry : Nat) (cite : Cite)
  | close (cites : List Cite)
  | criterion (opening : List Nat) (reason : Reason)

def Step.rule : Step → String
  | reached .. => "reached" | slow .. => "slow" | pairing .. => "pairing" | potential .. => "potential"
  | move .. => "move" | replies .. => "replies" | parts .. => "parts" | narrow .. => "narrow"
  | dead .. => "dead" | captured .. => "captured" | distant .. => "distant" | links .. => "links"
  | planar .. => "planar" | symmetry .. => "symmetry" | embedding .. => "embedding" | image .. => "image"
  | close .. => "close" | criterion .. => "criterion"

/-- A line of the proof that some sets have no 2-colouring. -/
inductive Refutation
  | swap (cell : Nat)
  /-- Binary LRAT, decoded from base64. -/
  | lrat (bytes : ByteArray)

end Gamecert
