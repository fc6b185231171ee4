import Verified.Game.Question
/-! The claims that make up an answer, and why the answer is right if they all hold. -/
namespace Gamecert

/-- Ascending. -/
private def firstCells (g : Game) : List Nat :=
  match g.firstMoves with
  | some cells => cells
  | none => let placed := g.placedCells; (List.range g.names.size).filter (!placed.contains ·)

private theorem mem_firstCells {g : Game} {cell} (v : g.Valid) : cell ∈ firstCells g ↔ g.Free cell ∧ g.AllowsAt 0 cell := by
  cases first : g.firstMoves with
  | none => simp [firstCells, Game.AllowsAt, first, Game.free_iff_placedCells]
  | some cells => simpa [firstCells, Game.AllowsAt, first] using (v.firstMoves cells first).2 cell

private def contradicts (field : String) : String :=
  s!"the answer's field `{field}` contradicts the question or the rest of the answer"

namespace Statement
variable (s : Statement)

private def mainClaims : Checked (List Claim) :=
  match s.moves with
  | none => pure [s.game.claimFor s.player s.within s.wins]
  | some (least, most) => do
    require (s.wins ∧ least ≤ most ∧ s.within.all (most ≤ ·)) (contradicts "moves")
    let sooner := if least = 0 then [] else [s.game.claimFor s.player (some (least - 1)) false]
    return s.game.claimFor s.player (some most) true :: sooner

/-- The other side's claim is left out if it is the main claim again. Their first moves are always the same. -/
private def rivalClaims : Checked (List Claim) :=
  match s.outcome with
  | none => pure []
  | some outcome => do
    require (s.wins ↔ outcome = .win) (contradicts "outcome")
    let main := s.game.claimFor s.player s.within false
    let rival := s.game.claimFor s.player.other s.within (outcome = .loss)
    return if s.wins ∨ { rival with firstMoves := none } = { main with firstMoves := none } then [] else [rival]

/-- The tasks differ only in the first move. Counting turns again for each would be quadratic. -/
private def openingClaims : Checked (List Claim) :=
  let message := contradicts "openings"
  match s.openings with
  | none => do require s.undecided.isEmpty message; return []
  | some openings => do
    let cells := firstCells s.game
    let legal := CellSet.ofList cells
    require ([openings, s.undecided].all fun list => Game.isAscending list && list.all legal.contains) message
    let winning := CellSet.ofList openings
    let undecided := CellSet.ofList s.undecided
    require (winning.isDisjoint undecided) message
    let task := s.game.taskFor s.player s.within
    return (cells.filter (!undecided.contains ·)).map fun cell =>
      { task with firstMoves := some [cell], winner := if winning.contains cell then s.player else s.player.other }

/-- Refuses an invalid game, or an answer that contradicts itself. Returns the claims in the order in which they are proved. -/
def claims (s : Statement) : Checked (List Claim) := do
  s.game.validate
  return (← s.mainClaims) ++ ((← s.rivalClaims) ++ (← s.openingClaims))

variable {s} {list : List Claim}

private theorem mainClaims_ok (v : s.game.Valid) (h : s.mainClaims = .ok list) : ∀ claim ∈ list, claim.Ok s.game := by
  have ok (within wins) : (s.game.claimFor s.player within wins).Ok s.game := Game.taskFor_ok v
  unfold mainClaims at h
  split at h <;> simp only [bind_ok, require_ok, exists_unit, pure_ok] at h <;> grind

private theorem rivalClaims_ok (v : s.game.Valid) (h : s.rivalClaims = .ok list) : ∀ claim ∈ list, claim.Ok s.game := by
  unfold rivalClaims at h
  split at h <;> simp only [bind_ok, require_ok, exists_unit, pure_ok] at h
  · simp [← h]
  · rw [← h.2]; split
    · simp
    · exact List.forall_mem_singleton.2 (Game.taskFor_ok v)

private theorem openingClaims_ok (v : s.game.Valid) (h : s.openingClaims = .ok list) : ∀ claim ∈ list, claim.Ok s.game := by
  unfold openingClaims at h
  split at h <;> simp only [bind_ok, require_ok, exists_unit, pure_ok] at h
  · simp [← h.2]
  · rw [← h.2.2, List.forall_mem_map]
    intro cell m
    have free := ((mem_firstCells v).1 (List.mem_filter.1 m).1).1
    exact { Game.taskFor_ok (player := s.player) (within := s.within) v with firstMoves := by simp [free] }

private theorem mainClaims_sound (v : s.game.Valid) (h : s.mainClaims = .ok list) (all : ∀ claim ∈ list, claim.Holds s.game) :
    (s.wins ↔ s.game.CanWin s.player s.within) ∧ ∀ least most, s.moves = some (least, most) →
      s.game.CanWin s.player (some most) ∧ ∀ fewer < least, ¬ s.game.CanWin s.player (some fewer) := by
  unfold mainClaims at h
  split at h <;> rename_i moves <;> simp only [bind_ok, require_ok, exists_unit, pure_ok] at h
  · exact ⟨Game.canWin_of_claimFor v (all _ (by simp [← h])), by simp [moves]⟩
  · obtain ⟨⟨wins, -, bound⟩, rfl⟩ := h
    have enough := (Game.canWin_of_claimFor v (all _ List.mem_cons_self)).1 rfl
    refine ⟨iff_of_true wins (enough.relax bound), fun least most eq => ?_⟩
    cases moves.symm.trans eq
    refine ⟨enough, fun fewer lt sooner => ?_⟩
    rw [if_neg (by omega)] at all
    exact Bool.false_ne_true <|
      (Game.canWin_of_claimFor v (all _ (.tail _ List.mem_cons_self))).2 (sooner.relax (by simp; omega))

private theorem main_of_loses (h : s.mainClaims = .ok list) (loses : ¬ s.wins) :
    s.game.claimFor s.player s.within false ∈ list := by
  unfold mainClaims at h
  split at h <;> simp [loses] at h
  simp [← h]

private theorem rivalClaims_sound {outcome} (v : s.game.Valid) (h : s.rivalClaims = .ok list)
    (all : ∀ claim ∈ list, claim.Holds s.game) (wins : s.wins ↔ s.game.CanWin s.player s.within)
    (main : ¬ s.wins → (s.game.claimFor s.player s.within false).Holds s.game) (eq : s.outcome = some outcome) :
    (outcome = .win ↔ s.game.CanWin s.player s.within) ∧ (outcome = .loss ↔ s.game.CanWin s.player.other s.within) := by
  simp only [rivalClaims, eq, bind_ok, require_ok, exists_unit, pure_ok] at h
  obtain ⟨agree, rfl⟩ := h
  refine ⟨agree.symm.trans wins, ?_⟩
  by_cases won : s.wins
  · exact iff_of_false (by simp [agree.1 won]) ((wins.1 won).not_other v)
  refine decide_eq_true_iff.symm.trans (Game.canWin_of_claimFor v ?_)
  split at all
  · rename_i same
    have : s.game.claimFor s.player.other s.within (outcome = .loss) = s.game.claimFor s.player s.within false :=
      congrArg (fun claim : Claim => { claim with firstMoves := s.game.firstMoves }) (same.resolve_left won)
    exact this ▸ main won
  · exact all _ List.mem_cons_self

private theorem openingClaims_sound {openings cell} (v : s.game.Valid) (h : s.openingClaims = .ok list)
    (all : ∀ claim ∈ list, claim.Holds s.game) (eq : s.openings = some openings)
    (legal : s.game.Legal s.game.start 0 cell) (decided : cell ∉ s.undecided) :
    cell ∈ openings ↔ (s.game.openedAt cell).CanWin s.player s.within := by
  simp only [openingClaims, eq, bind_ok, require_ok, exists_unit, pure_ok] at h
  rw [← h.2.2, List.forall_mem_map] at all
  have free : s.game.Free cell := ⟨legal.1, legal.2.1⟩
  have holds := all cell (List.mem_filter.2 ⟨(mem_firstCells v).2 ⟨free, legal.2.2.2⟩, by simpa using decided⟩)
  rw [← Game.canWin_of_claimFor (wins := (CellSet.ofList openings).contains cell) (v.openedAt free)
    (Game.holds_openedAt holds cell)]
  simp

theorem claims_ok {s : Statement} {claims} (h : s.claims = .ok claims) : ∀ claim ∈ claims, claim.Ok s.game := by
  simp only [Statement.claims, bind_ok, exists_unit, pure_ok] at h
  obtain ⟨valid, _, main, _, rival, _, opening, rfl⟩ := h
  have v := Game.valid_of_validate valid
  simp only [List.forall_mem_append]
  exact ⟨mainClaims_ok v main, rivalClaims_ok v rival, openingClaims_ok v opening⟩

theorem holds_of_claims {s : Statement} {claims} (h : s.claims = .ok claims)
    (all : ∀ claim ∈ claims, claim.Holds s.game) : s.Holds := by
  simp only [Statement.claims, bind_ok, exists_unit, pure_ok] at h
  obtain ⟨valid, _, main, _, rival, _, opening, rfl⟩ := h
  have v := Game.valid_of_validate valid
  simp only [List.forall_mem_append] at all
  obtain ⟨wins, moves⟩ := mainClaims_sound v main all.1
  exact ⟨⟨v, Game.names_of_validate valid⟩, wins, moves,
    fun _ => rivalClaims_sound v rival all.2.1 wins fun loses => all.1 _ (main_of_loses main loses),
    fun _ eq _ => openingClaims_sound v opening all.2.2 eq⟩

end Statement
end Gamecert
