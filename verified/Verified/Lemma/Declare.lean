import Verified.Lemma.Transfer
/-! The lemmas so far still hold after an embedding or a drawing is declared. -/
namespace Gamecert
variable {b : Board} {l : Lemma}

theorem Board.Ok.with_embeds (ok : b.Ok) (attacker : b.attacker = .maker) (sets : b.game.breakerSets = none) :
    Board.Ok { b with embeds := true } :=
  ⟨ok.valid, ok.free, ok.placed, ok.hasFamily, ok.family, ok.dropped, ok.hubs, fun _ => ⟨attacker, sets⟩, ok.faces⟩

theorem Board.Ok.with_faces {faces} (ok : b.Ok) (cuts : b.game.CutBy faces) : Board.Ok { b with faces := some faces } :=
  ⟨ok.valid, ok.free, ok.placed, ok.hasFamily, ok.family, ok.dropped, ok.hubs, ok.embeds, fun _ h => Option.some.inj h ▸ cuts⟩

theorem Lemma.Holds.with_embeds (holds : l.Holds b) (ok : b.Ok) (attacker : b.attacker = .maker)
    (sets : b.game.breakerSets = none) : l.Holds { b with embeds := true } := by
  have none : b.breakerFamily = none := by simpa [Board.family, Game.setsOf, sets] using ok.hasFamily .breaker
  refine holds.of_board rfl rfl (fun _ => rfl) ?_ ?_ ?_ <;>
    cases side : l.side <;> cases ends : l.ends <;> cases family : b.makerFamily <;>
    simp [Board.contest, Board.family, Board.race, Board.plain, Board.target, Board.MakerHas, Board.Reaches, Board.Fills, *] <;>
    grind

theorem Lemma.Holds.with_faces (holds : l.Holds b) (undrawn : b.faces = none) (faces) : l.Holds { b with faces } := by
  refine holds.of_board rfl rfl (fun _ => rfl) ?_ ?_ ?_ <;>
    cases side : l.side <;> cases ends : l.ends <;> cases family : b.family l.side.other <;> rw [side] at family <;>
    simp only [Board.contest, side, ends, family, show Board.family { b with faces } = b.family from rfl] <;>
    first | rfl | exact fun _ _ => id | simp [Board.plain, Board.target, undrawn]

end Gamecert
