import Verified.Cited
import Verified.Criteria.Close
import Verified.Footprint
import Verified.Lemma.Declare
import Verified.Rules.Close
import Verified.Rules.Covers
import Verified.Rules.Image
import Verified.Rules.Leaves
import Verified.Rules.Links
import Verified.Rules.Move
import Verified.Rules.Planar
import Verified.Rules.Replies
import Verified.Rules.Spare
/-! Replays the steps of one claim. -/
namespace Gamecert

def Step.cites : Step → List Cite
  | move _ _ cite | narrow _ _ cite | dead _ _ cite | captured _ _ _ cite | distant _ _ _ _ cite | image _ cite => [cite]
  | replies _ _ _ _ cites | parts _ cites | links _ _ _ cites | close cites => cites
  | _ => []

/-- For the rules whose citations name no cells. -/
def plainLemmas (cited : List (Cite × Lemma)) : Checked (List Lemma) := do
  require (cited.all fun pair => pair.1.cell.isNone && pair.1.also.isEmpty && pair.1.except.isEmpty)
    "the citation has a field that means nothing here"
  return cited.map (·.2)

def plainLemma (cited : List (Cite × Lemma)) : Checked Lemma := do expect (← plainLemmas cited).head? "no lemma is cited"

def Board.derive (b : Board) (maps : Array Map) (cited : List (Cite × Lemma)) : Step → Checked Lemma
  | .reached side own zone => b.reached side own zone
  | .slow within own zone bars => b.slow within own zone bars
  | .pairing phase pairs => b.pairing phase pairs
  | .potential phase groups => b.potential phase groups
  | .move phase cell _ => plainLemma cited >>= b.move phase cell
  | .replies phase within own reversible _ => b.replies phase within own reversible cited
  | .parts phase _ => plainLemmas cited >>= b.parts phase
  | .narrow own zone _ => plainLemma cited >>= b.narrow own zone
  | .dead cell own _ => plainLemma cited >>= b.dead cell own
  | .captured phase pair own _ => plainLemma cited >>= b.captured phase pair own
  | .distant within cells own zone _ => plainLemma cited >>= b.distant within cells own zone
  | .links phase ends own _ => plainLemmas cited >>= b.links phase ends own
  | .image number _ => do b.image (← expect maps[number]? s!"no symmetry number {number} was declared") (← plainLemma cited)
  | _ => throw "this step derives no lemma"

/-- What the steps so far have declared and derived. -/
structure Progress where
  board : Board
  maps : Array Map := #[]
  lemmas : Lemmas := ∅

/-- Any step but the last of a claim. -/
def Progress.advance : Progress → (number : Nat) → Step → Checked Progress
  | ⟨b, maps, lemmas⟩, _, .symmetry images => return ⟨b, maps.push (← b.symmetry images), lemmas⟩
  | ⟨b, maps, lemmas⟩, _, .embedding images => return ⟨{ b with embeds := true }, maps.push (← b.embedding images), lemmas⟩
  | ⟨b, maps, lemmas⟩, _, .planar hubs cells => do
    require b.faces.isNone "a drawing was declared already"
    return ⟨{ b with faces := some (← b.drawing hubs cells) }, maps, lemmas⟩
  | ⟨b, maps, lemmas⟩, number, step => do
    let (cited, lemmas) ← lemmas.fetchAll number step.cites
    return ⟨b, maps, lemmas.insert number (← b.derive maps cited step)⟩

def Progress.close (progress : Progress) (claim : Claim) (number : Nat) (cites : List Cite) : Checked Unit := do
  progress.board.close claim (← progress.lemmas.fetchAll number cites).1

/-- The board is made when a step first needs it, since a criterion needs none of its tables. -/
def Progress.begun (g : Game) (claim : Claim) : Option Progress → Progress
  | some progress => progress
  | none => { board := .new g claim.attacker claim.turns }

/-- Returns the lines after the claim's last step. Each line has a byte, so the size of the text is enough `fuel`. -/
def replay (g : Game) (claim : Claim) (fuel number : Nat) (progress : Option Progress) (footprint : Footprint) (lines : Lines) :
    Except Refusal Lines :=
  match fuel with
  | 0 => throw { line := lines.line, message := "the file ends before the claim is closed" }
  | fuel + 1 => do
    let (step, lines) ← lines.step
    match step with
    | .criterion opening reason => closeByCriterion g claim opening reason lines
    | .close cites =>
      atLine lines.line step.rule ((Progress.begun g claim progress).close claim number cites)
      return lines
    | step =>
      let progress ← atLine lines.line step.rule ((Progress.begun g claim progress).advance number step)
      let footprint := footprint.note progress.lemmas[number]?
      footprint.requireRoom progress.lemmas.size progress.maps.size lines.line
      replay g claim fuel (number + 1) (some progress) footprint lines

variable {g : Game} {claim : Claim} {b : Board} {l : Lemma} {cited : List (Cite × Lemma)}

theorem Board.derive_sound {maps : Array Map} {step} (ok : b.Ok) (declared : ∀ map ∈ maps, map.Ok b)
    (holds : ∀ pair ∈ cited, Lemma.Holds b pair.2) (h : b.derive maps cited step = .ok l) : l.Holds b := by
  have all {lemmas} (h : plainLemmas cited = .ok lemmas) : ∀ l ∈ lemmas, l.Holds b := by
    simp only [plainLemmas, bind_ok, pure_ok] at h; grind
  have one {l} (h : plainLemma cited = .ok l) : l.Holds b :=
    have ⟨_, plain, first⟩ := bind_ok.1 h
    all plain l (List.mem_of_head? (expect_ok.1 first))
  cases step <;> simp only [derive, bind_ok, throw_ok, expect_ok] at h
  case reached => exact reached_sound ok h
  case slow => exact slow_sound ok h
  case pairing => exact pairing_sound ok h
  case potential => exact potential_sound ok h
  case replies => exact replies_sound ok holds h
  all_goals obtain ⟨_, found, h⟩ := h
  case move => exact move_sound ok (one found) h
  case parts => exact parts_sound ok (all found) h
  case narrow => exact narrow_sound ok (one found) h
  case dead => exact dead_sound ok (one found) h
  case captured => exact captured_sound ok (one found) h
  case distant => exact distant_sound ok (one found) h
  case links => exact links_sound ok (all found) h
  case image =>
    obtain ⟨_, plain, h⟩ := h
    exact image_sound ok (declared _ (Array.mem_of_getElem? found)) (one plain) h

structure Progress.Ok (g : Game) (claim : Claim) (progress : Progress) : Prop where
  board : progress.board.Ok
  task : progress.board.game = g ∧ progress.board.attacker = claim.attacker ∧ progress.board.turns = claim.turns
  maps : ∀ map ∈ progress.maps, map.Ok progress.board
  lemmas : progress.lemmas.Hold progress.board

theorem Progress.Ok.advance {progress next : Progress} {number step} (ok : progress.Ok g claim)
    (h : progress.advance number step = .ok next) : next.Ok g claim := by
  obtain ⟨board, task, maps, lemmas⟩ := ok
  unfold Progress.advance at h; split at h <;> simp only [bind_ok, pure_ok, require_ok, exists_unit] at h
  · obtain ⟨map, h, rfl⟩ := h
    exact ⟨board, task, by have := Board.symmetry_ok board h; grind, lemmas⟩
  · obtain ⟨map, h, rfl⟩ := h
    have ⟨attacker, sets, declared⟩ := Board.embedding_ok board h
    exact ⟨board.with_embeds attacker sets, task,
      fun _ m => (Array.mem_push.1 m).elim (fun m => (maps _ m).with_embeds) (· ▸ declared),
      fun step l h => (lemmas step l h).with_embeds board attacker sets⟩
  · obtain ⟨undrawn, faces, h, rfl⟩ := h
    exact ⟨board.with_faces (Board.drawing_sound board h), task, fun _ m => (maps _ m).with_faces _,
      fun step l h => (lemmas step l h).with_faces (by simpa using undrawn) _⟩
  · obtain ⟨⟨cited, rest⟩, fetched, l, h, rfl⟩ := h
    have ⟨holds, rest⟩ := lemmas.fetchAll (by simp) fetched
    exact ⟨board, task, maps, rest.insert (Board.derive_sound board maps holds h)⟩

theorem replay_sound {fuel number progress footprint lines rest} (task : claim.Ok g)
    (ok : ∀ begun, progress = some begun → begun.Ok g claim)
    (h : replay g claim fuel number progress footprint lines = .ok rest) : claim.Holds g := by
  induction fuel generalizing number progress footprint lines with
  | zero => simp [replay] at h
  | succ fuel ih =>
    have begun : (Progress.begun g claim progress).Ok g claim := by
      cases progress
      · exact ⟨Board.new_ok task.valid _ _, ⟨rfl, rfl, rfl⟩, by simp [Progress.begun], by simp [Progress.begun, Lemmas.Hold]⟩
      · exact ok _ rfl
    obtain ⟨⟨step, lines⟩, -, h⟩ := bind_ok.1 (replay.eq_2 .. ▸ h)
    simp only at h; split at h
    · exact closeByCriterion_sound task h
    · simp only [Progress.close, bind_ok, atLine_ok, exists_unit] at h
      obtain ⟨⟨⟨cited, _⟩, fetched, closed⟩, -⟩ := h
      have ⟨game, attacker, turns⟩ := begun.task
      exact game ▸ Board.close_sound begun.board (game.symm ▸ task) attacker turns (begun.lemmas.fetchAll (by simp)
        fetched).1 closed
    · obtain ⟨next, advanced, h⟩ := bind_ok.1 h
      obtain ⟨_, -, h⟩ := bind_ok.1 h
      exact ih (fun _ eq => Option.some.inj eq ▸ begun.advance (atLine_ok.1 advanced)) h

end Gamecert
