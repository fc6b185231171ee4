import Verified.Rules.Image.Embedding
import Verified.Rules.Image.Symmetry
/-! The maps that a claim declares, and the rule `image`, which carries a lemma along one. -/
namespace Gamecert

/-- A declared symmetry or embedding. -/
inductive Map
  | symmetry (symmetry : Symmetry)
  | embedding (embedding : Embedding)

/-- What was checked when the map was declared. -/
def Map.Ok (b : Board) : Map → Prop
  | .symmetry s => ∃ back, s.Ok b (Symmetry.carry b.free s.cells) back
  | .embedding e => b.embeds ∧ ∃ sets, e.Ok b.game sets

def Board.symmetry (b : Board) (images : List Nat) : Checked Map := .symmetry <$> Symmetry.declare b images

/-- The caller then sets `embeds`. -/
def Board.embedding (b : Board) (images : List (Option Nat)) : Checked Map := .embedding <$> Embedding.declare b images

def Board.image (b : Board) (map : Map) (cited : Lemma) : Checked Lemma :=
  match map with
  | .symmetry s => s.image b cited
  | .embedding e => e.image b cited

variable {b : Board} {l cited : Lemma} {map : Map}

theorem Board.symmetry_ok {images} (ok : b.Ok) (h : b.symmetry images = .ok map) : map.Ok b := by
  obtain ⟨s, passed, rfl⟩ := map_ok.1 h
  exact Symmetry.declare_ok ok passed

theorem Board.embedding_ok {images} (ok : b.Ok) (h : b.embedding images = .ok map) :
    b.attacker = .maker ∧ b.game.breakerSets = none ∧ map.Ok { b with embeds := true } := by
  obtain ⟨e, passed, rfl⟩ := map_ok.1 h
  obtain ⟨attacks, noRace, declared⟩ := Embedding.declare_ok ok passed
  exact ⟨attacks, noRace, rfl, declared⟩

theorem Map.Ok.with_embeds (h : map.Ok b) : map.Ok { b with embeds := true } :=
  match map, h with
  | .symmetry _, ⟨back, h⟩ => ⟨back, h.permutes, h.sets, h.goal, h.dropped⟩
  | .embedding _, h => ⟨rfl, h.2⟩

theorem Map.Ok.with_faces (h : map.Ok b) (faces) : map.Ok { b with faces } :=
  match map, h with
  | .symmetry _, ⟨back, h⟩ => ⟨back, h.permutes, h.sets, h.goal, h.dropped⟩
  | .embedding _, h => h

theorem Board.image_sound (ok : b.Ok) (declared : map.Ok b) (holds : cited.Holds b) (h : b.image map cited = .ok l) :
    l.Holds b :=
  match map, declared with
  | .symmetry _, ⟨_, declared⟩ => Symmetry.image_sound declared holds h
  | .embedding _, ⟨embeds, _, declared⟩ => Embedding.image_sound ok embeds declared holds h

end Gamecert
