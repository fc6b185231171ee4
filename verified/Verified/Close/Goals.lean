import Verified.Rules.Reach
/-! The goals of the board, which leave out the placed stones, against those of the game. -/
namespace Gamecert

/-- Only the cells in the goal's lists matter. -/
theorem Goal.Reached.listed {goal : Goal} {M B : Cells} (h : goal.Reached M B) :
    goal.Reached (fun c => M c ∧ ∃ list ∈ goal.lists, c ∈ list) B := by
  have same {set} (m : set ∈ goal.lists) : count (fun c => M c ∧ ∃ list ∈ goal.lists, c ∈ list) set = count M set :=
    count_congr fun c inSet => ⟨(·.1), (⟨·, set, m, inSet⟩)⟩
  cases goal with
  | fill sets => exact h.imp fun set h => ⟨h.1, fun c m => ⟨h.2 c m, set, h.1, m⟩⟩
  | share sets p q => exact h.imp fun set h => ⟨h.1, by rw [same h.1]; exact h.2⟩
  | lead sets m => exact h.imp fun set h => ⟨h.1, by rw [same h.1]; exact h.2⟩
  | connect hubs terminals =>
    intro a ha b hb
    have joined := h a ha b hb
    clear ha hb
    induction joined with
    | stay => exact .stay _
    | @step b _ cell _ own inB inC ih =>
      refine .step cell ih ⟨own, _, ?_, inB⟩ inB inC
      rw [List.getD_eq_getElem?_getD] at inB ⊢
      cases found : (terminals ++ hubs)[b]? with
      | none => simp [found] at inB
      | some hub => exact List.mem_of_getElem? found

theorem Game.Valid.reached_on_board {g : Game} {M B : Cells} (valid : g.Valid) (h : g.goal.Reached M B) :
    g.goal.Reached (fun c => M c ∧ c < g.names.size) B :=
  h.listed.mono (fun c ⟨own, list, m, inList⟩ => ⟨own, valid.exist list (by simp [Game.lists, m]) c inList⟩) fun _ => id

/-- A position that play can reach: it keeps the placed stones, and no cell has two owners. -/
structure Game.Reachable (g : Game) (position : Position) : Prop where
  placed : ∀ side c, c ∈ g.placed side → position side c
  apart : ∀ side c, position side c → ¬ position side.other c

theorem Game.Valid.reachable_start {g : Game} (valid : g.Valid) : g.Reachable g.start :=
  ⟨fun _ _ => id, fun side c => by have := valid.apart c; cases side <;> simp only [Game.start] <;> grind⟩

theorem Game.Reachable.place {g : Game} {position side cell} (h : g.Reachable position) (empty : g.Empty position cell) :
    g.Reachable (position.place side cell) :=
  ⟨fun s c m => .inl (h.placed s c m), fun s c => by have := h.apart s c; have := empty.2 s; have := empty.2 s.other; grind⟩

namespace Board
variable {b : Board} {side : Side} {position : Position} {X Y M B : Cells}

theorem Fills.whole (ok : b.Ok) (h : b.Fills side X) :
    ∃ sets, b.game.setsOf side = some sets ∧ ∃ set ∈ sets, ∀ c ∈ set, c ∈ b.game.placed side ∨ X c := by
  obtain ⟨f, family, set, m, filled⟩ := h
  have ⟨sets, has, whole, m, _, eq⟩ : b.game.Live side set := by
    rcases m with m | ⟨embeds, m⟩
    · exact ((ok.family _ _ family _).1 m).1
    have ⟨attacker, sets⟩ := ok.embeds embeds
    cases side
    · exact attacker ▸ ((ok.dropped _).1 m).1
    · simpa [family, Game.setsOf, sets] using ok.hasFamily .breaker
  exact ⟨sets, has, whole, m, by grind⟩

theorem Fills.hasWon (ok : b.Ok) (h : b.Fills side X) (placed : ∀ c ∈ b.game.placed side, position side c)
    (own : ∀ c, X c → position side c) : b.game.HasWon position side := by
  obtain ⟨sets, has, set, m, filled⟩ := h.whole ok
  exact (Game.hasWon_of_setsOf has).2 ⟨set, m, by grind⟩

theorem live_of_hasWon {f} (ok : b.Ok) (family : b.family side = some f) (h : b.game.HasWon position side)
    (apart : ∀ c ∈ b.game.placed side.other, ¬ position side c) : ∃ set, b.game.Live side set ∧ ∀ c ∈ set, position side c := by
  obtain ⟨sets, has⟩ := Option.isSome_iff_exists.1 (by simpa [family] using (ok.hasFamily side).symm)
  obtain ⟨whole, m, filled⟩ := (Game.hasWon_of_setsOf has).1 h
  exact ⟨_, ⟨sets, has, whole, m, by grind, rfl⟩, by grind⟩

theorem MakerHas.reached (ok : b.Ok) (h : b.MakerHas X Y) (makers : ∀ c, c ∈ b.game.placed .maker ∨ X c → M c)
    (breakers : ∀ c, B c → c ∈ b.game.placed .breaker ∨ Y c) : b.game.goal.Reached M B := by
  unfold MakerHas at h; split at h
  · exact h.hasWon (position := fun side => if side = .maker then M else B) ok (by grind) (by grind)
  · exact h.mono makers breakers

theorem makerHas_of_reached (ok : b.Ok) (exact : b.attacker = .breaker ∨ b.family .maker = none) (h : b.game.goal.Reached M B)
    (apart : ∀ c ∈ b.game.placed .breaker, ¬ M c) (makers : ∀ c, b.game.Free c → M c → X c)
    (breakers : ∀ c, c ∈ b.game.placed .breaker ∨ Y c → B c) : b.MakerHas X Y := by
  unfold MakerHas
  cases family : b.family .maker with
  | none => exact (ok.valid.reached_on_board h).mono (by have := @Game.free_iff b.game; grind) breakers
  | some f =>
    obtain ⟨set, live, filled⟩ := live_of_hasWon (position := fun side => if side = .maker then M else B) ok family h apart
    exact ⟨f, family, set, .inl ((ok.family _ _ family _).2 ⟨live, by grind⟩),
      fun c m => makers c ((live.free ok.valid).2 c m) (filled c m)⟩

theorem hasWon_of_blocks (ok : b.Ok) (family : b.family .breaker = none) (attacks : b.attacker = .breaker)
    (blocks : ¬ b.MakerHas (fun c => b.game.Free c ∧ ¬ X c) X) (placed : ∀ c ∈ b.game.placed .breaker, position .breaker c)
    (own : ∀ c, X c → position .breaker c) : b.game.HasWon position .breaker := by
  simp only [Game.HasWon, ok.makerBreaker family]
  exact fun reached => blocks (makerHas_of_reached ok (.inl attacks) reached (by grind) (by grind) (by grind))

theorem Reaches.hasWon {f} (ok : b.Ok) (theirs : b.family side.other = some f) (h : b.Reaches side X)
    (placed : ∀ c ∈ b.game.placed side, position side c) (own : ∀ c, X c → position side c) : b.game.HasWon position side := by
  unfold Reaches at h; split at h
  · exact h.hasWon ok placed own
  have mine : b.family side = none := by simp_all
  have := ok.family_breaker mine
  obtain rfl : side = .breaker := by cases side <;> simp_all
  refine hasWon_of_blocks ok mine h.1 (fun has => h.2 ?_) placed own
  rw [MakerHas, if_pos (by simp [show b.family .maker = _ from theirs])] at has
  exact has.mono fun _ => (·.2)

theorem hasWon_start (ok : b.Ok) (h : b.hasReached .empty .empty side) : b.game.HasWon b.game.start side := by
  cases side with
  | maker => exact (makerHas_sound ok (by simp) (by simp) h).reached ok (by simp [Game.start]) (by simp [Game.start])
  | breaker =>
    cases family : b.family .breaker with
    | some f =>
      exact (Fills.of_isFilled (maker := .empty) family (by simpa [hasReached, family] using h)).hasWon ok (fun _ => id) (by simp)
    | none =>
      have ⟨attacks, blocks⟩ := blocks_of_hasReached ok family (by simp) h
      exact hasWon_of_blocks ok family attacks blocks (fun _ => id) (by simp)

/-- Only a defending Breaker's win by blocking goes unseen. -/
theorem hasReached_start (ok : b.Ok) (h : b.game.HasWon b.game.start side) :
    b.hasReached .empty .empty side ∨ (side = .breaker ∧ b.attacker = .maker ∧ b.game.breakerSets = none) := by
  have apart := ok.valid.reachable_start.apart
  cases family : b.family side with
  | some f =>
    obtain ⟨set, live, filled⟩ := live_of_hasWon ok family h fun c m own => apart side c own m
    obtain rfl : set = [] := List.eq_nil_iff_forall_not_mem.2 fun c m => ((live.free ok.valid).2 c m).2 side (filled c m)
    have : f.isFilled .empty := Family.isFilled_iff.2 ⟨[], (ok.family _ _ family _).2 ⟨live, by simp⟩, by simp⟩
    cases side <;> simp [hasReached, makerHas, family, this]
  | none =>
    have sets := ok.makerBreaker family
    cases side with
    | maker =>
      exact .inl (makerHas_complete ok (.inr family) (by simp) (by simp) <| makerHas_of_reached ok (.inr family) h
        (fun c m own => apart .maker c own m) (fun c free own => (free.2 _ own).elim) (by simp [Game.start]))
    | breaker =>
      cases attacker : b.attacker
      · simp [sets]
      simp only [Game.HasWon, sets] at h
      have := ok.free
      simp only [hasReached, family, attacker, decide_true, Bool.true_and, Bool.not_eq_true', ← Bool.not_eq_true]
      refine .inl fun has => h ((makerHas_sound ok (by grind) (by simp) has).reached ok ?_ (by simp [Game.start]))
      rintro c (m | free)
      · exact apart .maker c m
      · exact Game.Free.not_placed (by grind) .breaker

end Board
end Gamecert
