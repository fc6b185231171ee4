import Verified.Game.Answer
import Verified.Replay
/-! The function that the executable runs, and the theorem about it. -/
namespace Gamecert

/-- Returns the statement on the first line of a certificate, if the other lines prove it. -/
def check (text : ByteArray) : Except Refusal Statement := do
  let (statement, lines) ← Lines.statement { text }
  let claims ← atLine lines.line "the first line" statement.claims
  let footprint := Footprint.new statement.game
  let rest ← claims.foldlM (init := lines) fun lines claim => replay statement.game claim text.size 0 none footprint lines
  rest.finish
  return statement

theorem check_sound {text : ByteArray} {statement : Statement} (accepted : check text = .ok statement) : statement.Holds := by
  simp only [check, bind_ok, atLine_ok, pure_ok] at accepted
  obtain ⟨⟨statement, _⟩, -, claims, made, _, replayed, _, -, rfl⟩ := accepted
  refine Statement.holds_of_claims made (foldlM_ok (fun done _ => ∀ claim ∈ done, claim.Holds statement.game) replayed (by simp)
    ?_)
  intro done claim _ _ m before h
  have := replay_sound (Statement.claims_ok made claim m) (by simp) h
  grind

end Gamecert
