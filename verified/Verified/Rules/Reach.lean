import Verified.Rules.Distance
/-! The test whether a side has its goal. -/
namespace Gamecert

def Family.isFilled (f : Family) (cells : CellSet) : Bool := f.sets.any (·.all cells.contains)

theorem Family.isFilled_iff {f : Family} {cells} : f.isFilled cells ↔ ∃ set ∈ f.sets, ∀ c ∈ set, cells.Has c := by
  simp only [isFilled, Array.any_eq_true', List.all_eq_true, CellSet.contains_iff]

def Board.makerHas (b : Board) (maker breaker : CellSet) : Bool :=
  match b.family .maker with
  | some f => f.isFilled maker
  | none => b.makerDistance maker breaker == some 0

/-- Breaker in a Maker-Breaker game has a goal only as the attacker. -/
def Board.hasReached (b : Board) (own theirs : CellSet) : Side → Bool
  | .maker => b.makerHas own theirs
  | .breaker => match b.family .breaker with
    | some f => f.isFilled own
    | none => b.attacker = .breaker && !b.makerHas (b.free.without own) own

variable {b : Board} {maker breaker : CellSet} {side : Side}

theorem Board.Fills.of_isFilled {f} (family : b.family side = some f) (h : f.isFilled maker) : b.Fills side maker.Has := by
  obtain ⟨set, m, filled⟩ := Family.isFilled_iff.1 h
  exact ⟨f, family, set, .inl m, filled⟩

theorem Board.makerHas_sound (ok : b.Ok) (makers : ∀ c, maker.Has c → b.game.Free c ∧ ¬ breaker.Has c)
    (breakers : ∀ c, breaker.Has c → b.game.Free c) (h : b.makerHas maker breaker) : b.MakerHas maker.Has breaker.Has := by
  unfold makerHas at h; split at h <;> rename_i family
  · simpa [MakerHas, family] using Fills.of_isFilled family h
  · exact (makerDistance_zero ok family makers breakers).1 (by simpa using h)

theorem Board.makerHas_complete (ok : b.Ok) (exact : b.attacker = .breaker ∨ b.family .maker = none)
    (makers : ∀ c, maker.Has c → b.game.Free c ∧ ¬ breaker.Has c) (breakers : ∀ c, breaker.Has c → b.game.Free c)
    (h : b.MakerHas maker.Has breaker.Has) : b.makerHas maker breaker := by
  unfold makerHas; split <;> rename_i family
  · have := ok.embeds
    simp only [MakerHas, family, Fills] at h
    exact Family.isFilled_iff.2 (by grind)
  · simpa using (makerDistance_zero ok family makers breakers).2 h

/-- Breaker, as an attacker who blocks, has put Maker's goal out of reach. -/
theorem Board.blocks_of_hasReached {theirs} (ok : b.Ok) (family : b.family .breaker = none)
    (free : ∀ c, breaker.Has c → b.game.Free c) (h : b.hasReached breaker theirs .breaker) :
    b.attacker = .breaker ∧ ¬ b.MakerHas (fun c => b.game.Free c ∧ ¬ breaker.Has c) breaker.Has := by
  simp only [hasReached, family, Bool.and_eq_true, decide_eq_true_eq, Bool.not_eq_true'] at h
  refine ⟨h.1, fun has => ?_⟩
  have := makerHas_complete (maker := b.free.without breaker) ok (.inl h.1) (by simp +contextual [ok.free]) free
    (b.makerHas_mono has (by simp +contextual [ok.free]) (by simp))
  simp [h.2] at this

theorem Board.Ok.family_breaker (ok : b.Ok) (h : b.family side = none) : b.family .breaker = none := by
  simpa [Game.setsOf, ok.makerBreaker h] using ok.hasFamily .breaker

/-- Only free cells help to fill a live set. -/
theorem Board.Fills.free {X : Cells} (ok : b.Ok) (h : b.Fills side X) : b.Fills side fun c => b.game.Free c ∧ X c := by
  obtain ⟨f, family, set, m, filled⟩ := h
  refine ⟨f, family, set, m, fun c inSet => ⟨?_, filled c inSet⟩⟩
  rcases m with m | m
  · exact (((ok.family _ _ family _).1 m).1.free ok.valid).2 c inSet
  · exact (((ok.dropped _).1 m.2).1.free ok.valid).2 c inSet

end Gamecert
