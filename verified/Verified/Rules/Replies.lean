import Verified.Rules.Answer
import Verified.Rules.Spare
/-! The rule `replies`: every move of the opponent's is answered. -/
namespace Gamecert

/-- A lemma in the making. -/
structure Answering where
  lemma : Lemma
  unanswered : CellSet

namespace Board

/-- `stones` are the attacker's after the move, for which a defence must last. -/
def answer (b : Board) (phase stones : Nat) (state : Answering) (cite : Cite) (after : Lemma) : Checked Answering := do
  let l := state.lemma
  after.requireFit l.side (b.game.next phase)
  require (after.ends = l.ends) "the cited lemmas do not join the same hubs"
  require (l.side = b.attacker ∨ stones ≤ after.bound) s!"the cited defence holds for only {after.bound} of the attacker's moves"
  b.requireFree (cite.except ++ (cite.cell.toList ++ cite.also))
  let zone := after.zone.insertAll cite.except
  require (cite.cell.all (!zone.contains ·))
    s!"the cited lemma needs the cell {b.name (cite.cell.getD 0)}, which the opponent takes"
  let moves := match cite.cell with
    | some cell => .ofList [cell]
    | none => state.unanswered.without zone
  let reply : Reply := { after, zone, moves, most := outOfReach stones }
  if cite.also.isEmpty then return ⟨l.withReply b reply, state.unanswered.without moves⟩
  else
    let dominator ← expect cite.cell "`also` needs `cell`"
    let f ← expect (b.family l.side.other) "`also` needs an opponent with sets"
    require (after.goal.all fun goal => cite.also.all (!goal.contains ·)) "the cited lemma wins through a cell of `also`"
    let also := CellSet.ofList cite.also
    return ⟨(l.withReply b reply).withDominated f reply dominator also, (state.unanswered.without moves).without also⟩

def replies (b : Board) (phase : Nat) (within : Option Nat) (own : List Nat) (reversible : List (Nat × Nat))
    (cited : List (Cite × Lemma)) : Checked Lemma := do
  let side := (← b.mover phase).other
  require (within.all fun bound => bound ≠ 0 ∧ bound ≠ forever ∧ side ≠ b.attacker)
    "`within` must be at least 1, and belongs to the defender's lemmas alone"
  let first ← expect cited.head? "no lemma is cited"
  let own ← b.freeCells own
  let bound := if side = b.attacker then 0 else within.getD forever
  let start : Answering := ⟨{ side, phase := some phase, bound, own, zone := own, ends := first.2.ends }, b.free⟩
  let stones := (within.map (· - 1)).getD forever
  let state ← cited.foldlM (init := start) fun state cited => b.answer phase stones state cited.1 cited.2
  b.requireFree (reversible.map (·.1))
  let rest := state.unanswered.without (state.lemma.own.insertAll (reversible.map (·.1)))
  require rest.isEmpty s!"{side.other.name}'s move {b.name (rest.toList.headD 0)} is not covered"
  if reversible.isEmpty then return state.lemma else b.reverse phase reversible state.lemma

variable {b : Board} {l after : Lemma} {phase stones : Nat}

private theorem answer_sound {state state' cite} (ok : b.Ok) (exists_ : phase < b.game.phases) (holds : after.Holds b)
    (formed : state.lemma.Formed b) (free : ∀ c, state.unanswered.Has c → b.game.Free c)
    (limit : if state.lemma.side = b.attacker then stones = forever else state.lemma.bound - 1 ≤ stones)
    (h : b.answer phase stones state cite after = .ok state') :
    state.lemma.Below b state'.lemma ∧ state'.lemma.Formed b ∧ (∀ c, state'.unanswered.Has c → state.unanswered.Has c) ∧
      ∀ move, (∀ c, move = some c → state.unanswered.Has c ∧ ¬ state'.unanswered.Has c) → state'.lemma.Covers b phase move := by
  simp only [answer, bind_ok, Lemma.requireFit_ok, require_ok, requireFree_ok, exists_unit, ok.free] at h
  obtain ⟨⟨side, fit⟩, ends, lasts, named, outside, h⟩ := h
  generalize made : Reply.mk after _ _ _ = r at h
  have moves (c) : r.moves.Has c ↔ cite.cell = some c ∨ (cite.cell = none ∧ state.unanswered.Has c ∧ ¬ r.zone.Has c) := by
    subst made; cases cite.cell <;> simp [eq_comm]
  have zone (c) : r.zone.Has c ↔ after.zone.Has c ∨ c ∈ cite.except := by simp [← made]
  have same : r.after = after := by rw [← made]
  have ⟨owned, inside, goal, _⟩ := holds.toFormed
  have fits : r.Fits b state.lemma phase := by
    refine ⟨same ▸ holds.toFormed, same ▸ holds.safe_next exists_ fit, same ▸ side,
      same ▸ ends, by grind, fun c h => ?_, by grind, ?_⟩
    · have := named c; cases cell : cite.cell <;> simp [cell] at outside this <;> grind
    · simp only [← made, outOfReach, blocked, forever] at limit ⊢; grind
  have joined : (state.lemma.withReply b r).Formed b := by
    have ⟨_, _, _, links⟩ := formed
    refine ⟨by simp only [Lemma.withReply]; grind, by simp only [Lemma.withReply]; grind, ?_, links⟩
    simp only [Lemma.withReply, same]; cases mine : state.lemma.goal <;> split <;> simp <;> grind
  have taken := congrArg Reply.moves made
  simp only at taken; rw [taken] at h
  split at h
  · obtain rfl := pure_ok.1 h
    exact ⟨Lemma.below_withReply, joined, by simp +contextual, fun move h => fits.covers ok (by grind)⟩
  simp only [bind_ok, expect_ok, require_ok, pure_ok, exists_unit] at h
  obtain ⟨u, cell, f, family, spare, rfl⟩ := h
  have below := Lemma.below_withDominated (l := state.lemma.withReply b r) (r := r) (dominator := u) (also := .ofList cite.also)
      family
  have ⟨_, _, _, links⟩ := joined
  refine ⟨Lemma.below_withReply.trans below, ?_, by simp +contextual, fun move h => ?_⟩
  · have := named u (by simp [cell])
    exact ⟨by simp only [Lemma.withDominated]; grind, by simp only [Lemma.withDominated]; grind,
      by simp only [Lemma.withDominated]; grind, links⟩
  by_cases direct : ∀ c, move = some c → r.moves.Has c
  · exact (fits.covers ok direct).mono below
  obtain ⟨v, rfl, m⟩ : ∃ v, move = some v ∧ v ∈ cite.also := by grind
  exact fits.covers_dominated ok family (by grind) (by simpa) (named v (by simp [m])) fun goal h => by
    simp [same ▸ h] at spare; exact spare v m

private theorem holds_of_answers (formed : l.Formed b) (at_phase : l.phase = some phase)
    (theirs : b.game.mover phase = l.side.other)
    (answers : l.Answers b phase fun _ => False) : l.Holds b := by
  refine ⟨formed, fun turn fits depth => ?_⟩
  obtain rfl : phase = turn := by simpa [Lemma.Fits, at_phase] using fits
  have pass := answers none (by simp) 1
  rw [Cells.add_none] at pass
  cases depth with
  | zero => trivial
  | succ depth =>
    refine ⟨pass.1, pass.2.imp_right fun last => ?_⟩
    split <;> rename_i zero
    · simpa [zero, Seat.left] using last
    · rw [if_neg (by simp [theirs])]; exact fun move legal => answers move (by simpa using legal) depth

theorem replies_sound {within own reversible cited} (ok : b.Ok) (holds : ∀ pair ∈ cited, Lemma.Holds b pair.2)
    (h : b.replies phase within own reversible cited = .ok l) : l.Holds b := by
  simp only [replies, bind_ok, mover_ok, require_ok, expect_ok, freeCells_ok, exists_unit, ok.free] at h
  obtain ⟨_, ⟨exists_, rfl⟩, bounded, first, head, _, ⟨free, rfl⟩, state, folded, -, complete, h⟩ := h
  generalize made : Lemma.mk _ _ _ _ _ _ _ _ = start at folded
  have ⟨below, formed, _, covers⟩ := foldlM_ok (fun done (state : Answering) => start.Below b state.lemma ∧ state.lemma.Formed b ∧
      (∀ c, state.unanswered.Has c → b.game.Free c) ∧
      ∀ move, (move = none → done ≠ []) → (∀ c, move = some c → b.game.Free c ∧ ¬ state.unanswered.Has c) →
        state.lemma.Covers b phase move)
    folded ⟨.refl, made ▸ ⟨fun _ => id, by simpa, by simp, (holds _ (List.mem_of_head? head)).ends⟩, by simp [ok.free],
      by intro move; cases move <;> simp [ok.free]⟩ (by
      intro done pair before next m ⟨below, formed, free, covers⟩ h
      have ⟨grows, formed, fewer, new⟩ := answer_sound ok exists_ (holds pair m) formed free (by
        have := below.side; have := below.bound
        subst made; cases within <;> simp at * <;> grind) h
      refine ⟨below.trans grows, formed, by grind, fun move _ legal => ?_⟩
      by_cases now : ∀ c, move = some c → before.unanswered.Has c
      · exact new move (by grind)
      · exact (covers move (by grind) (by grind)).mono grows)
  have answers : state.lemma.Answers b phase fun c => ∃ answer, (c, answer) ∈ reversible := fun move legal =>
    covers move (by grind) (fun c h => by
      have := CellSet.not_has_of_isEmpty complete c; have := legal c h; simp at *; grind) _ .refl (by grind)
  have side : state.lemma.side = (b.game.mover phase).other := by rw [below.side, ← made]
  have at_phase : state.lemma.phase = some phase := by rw [below.phase, ← made]
  split at h <;> rename_i none
  · obtain rfl := pure_ok.1 h
    exact holds_of_answers formed at_phase (by simp [side]) (by simpa [List.isEmpty_iff.1 none] using answers)
  · exact reverse_sound ok formed at_phase (by simp [side]) answers h

end Board
end Gamecert
