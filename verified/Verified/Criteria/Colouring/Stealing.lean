import Verified.Game.Claim
/-! Strategy stealing: the first player wins a symmetric game that cannot be drawn. -/
namespace Gamecert.Stealing

def alternates (first : Side) : List Side → Bool
  | [] => true
  | mover :: turns => mover = first && alternates first.other turns

/-- The position differs from the start on free cells only. -/
def Later (g : Game) (position : Position) : Prop := ∀ cell, ¬ g.Free cell → ∀ side, position side cell ↔ cell ∈ g.placed side

/-- Both sides race for `Enough` of the free cells, one of them must get it, and that race is no easier for `winner` than `g`. -/
structure Symmetric (g : Game) (winner : Side) (Enough : Cells → Prop) : Prop where
  noDraw : ∀ X Y : Cells, (∀ c, g.Free c → X c ∨ Y c) → Enough X ∨ Enough Y
  mono : ∀ X Y : Cells, (∀ c, g.Free c → X c → Y c) → Enough X → Enough Y
  wins : ∀ position, Later g position → Enough (position winner) → g.HasWon position winner
  loses : ∀ position, Later g position → g.HasWon position winner.other → Enough (position winner.other)

/-- A strategy for either side, which may waste a move on a cell that is not free or is its own already. -/
private inductive Plan (Free : Cells) (Enough : Cells → Prop) : (toMove : Bool) → (own other : Cells) → Prop
  | won {toMove own other} : Enough own → Plan Free Enough toMove own other
  | move {own other : Cells} (cell) : ¬ Enough other → ¬ other cell → Plan Free Enough false (own.add (some cell)) other →
      Plan Free Enough true own other
  | wait {own other : Cells} : ¬ Enough other →
      (∀ cell, Free cell → ¬ own cell → ¬ other cell → Plan Free Enough true own (other.add (some cell))) →
      Plan Free Enough false own other

variable {g : Game} {winner side : Side} {Enough : Cells → Prop} {position : Position} {cell : Nat} {turns : List Side}

private theorem Later.empty_iff (later : Later g position) (side : Side) :
    g.Empty position cell ↔ g.Free cell ∧ ¬ position side cell ∧ ¬ position side.other cell := by
  refine ⟨fun h => ⟨Classical.byContradiction fun taken => ?_, h.2 _, h.2 _⟩, fun h => ⟨h.1.1, fun s => ?_⟩⟩
  · exact taken ⟨h.1, fun s placed => h.2 s ((later cell taken s).2 placed)⟩
  · cases s <;> cases side <;> simp_all

private theorem Later.place (later : Later g position) (empty : g.Empty position cell) : Later g (position.place side cell) :=
  fun c taken s => by have := later c taken s; have := ((later.empty_iff s).1 empty).1; grind

private theorem Later.full (later : Later g position) (full : 0 = g.empties position) (side : Side) (free : g.Free cell) :
    position side cell ∨ position side.other cell := by
  have := Game.empties_eq_zero.1 full.symm cell
  rw [later.empty_iff side] at this; grind

/-- If `winner` cannot force a win, the other side can. -/
private theorem plan_of_not_race (sym : Symmetric g winner Enough) {toMove : Bool} {own other : Cells}
    (h : ¬ g.Race winner turns (fun _ => True) position) (later : Later g position) (fills : turns.length = g.empties position)
    (order : alternates (if toMove then winner.other else winner) turns)
    (owns : ∀ c, g.Free c → (own c ↔ position winner.other c)) (others : ∀ c, other c ↔ g.Free c ∧ position winner c) :
    Plan g.Free Enough toMove own other := by
  induction turns generalizing position toMove own other with
  | nil =>
    refine .won ((sym.noDraw own (position winner) fun c free => ?_).resolve_right fun e => h (sym.wins _ later e))
    have := later.full fills winner free; grind
  | cons mover turns ih =>
    have behind : ¬ Enough other := fun e => h (.of_won (sym.wins _ later (sym.mono _ _ (by grind) e)))
    by_cases lost : g.HasWon position winner.other
    · exact .won (sym.mono _ _ (fun c free => (owns c free).2) (sym.loses _ later lost))
    have fewer {cell} (side) (empty : g.Empty position cell) : turns.length = g.empties (position.place side cell) := by
      have := Game.empties_place (side := side) empty; simp only [List.length_cons] at fills; omega
    cases toMove <;> simp [alternates] at order <;> obtain ⟨_, order⟩ := order <;> subst mover <;> simp [Game.Race, lost] at h
    · refine .wait behind fun cell free a b => ?_
      have empty := (later.empty_iff winner).2 ⟨free, by grind, by grind⟩
      exact ih (h.2 cell empty) (later.place empty) (fewer _ empty) order (by simpa using owns) (by grind)
    · obtain ⟨-, cell, empty, h⟩ := h
      exact .move cell behind (fun o => empty.2 _ ((others _).1 o).2)
        (ih h (later.place empty) (fewer _ empty) order (by grind) (by simpa using others))

/-- `winner` follows a plan, and takes any empty cell where that wastes a move. -/
private theorem race_of_plan (sym : Symmetric g winner Enough) {toMove : Bool} {own other : Cells}
    (plan : Plan g.Free Enough toMove own other) (later : Later g position) (fills : turns.length = g.empties position)
    (order : alternates (if toMove then winner else winner.other) turns)
    (owns : ∀ c, g.Free c → own c → position winner c) (others : ∀ c, g.Free c → (other c ↔ position winner.other c)) :
    g.Race winner turns (fun _ => True) position := by
  induction turns generalizing position toMove own other with
  | nil =>
    refine sym.wins _ later ?_
    have := sym.noDraw (position winner) other fun c free => by have := later.full fills winner free; grind
    have := sym.mono _ _ owns
    cases plan <;> grind
  | cons mover turns ih =>
    have alive (behind : ¬ Enough other) : ¬ g.HasWon position winner.other :=
      fun lost => behind (sym.mono _ _ (fun c free => (others c free).2) (sym.loses _ later lost))
    have fewer {cell} (side) (empty : g.Empty position cell) : turns.length = g.empties (position.place side cell) := by
      have := Game.empties_place (side := side) empty; simp only [List.length_cons] at fills; omega
    cases plan with
    | won enough => exact .of_won (sym.wins _ later (sym.mono _ _ owns enough))
    | move wanted behind notOther plan =>
      simp [alternates] at order; obtain ⟨rfl, order⟩ := order
      obtain ⟨cell, empty, same⟩ : ∃ cell, g.Empty position cell ∧ (g.Empty position wanted → cell = wanted) := by
        by_cases empty : g.Empty position wanted
        · exact ⟨_, empty, fun _ => rfl⟩
        · exact (Game.exists_empty (g := g) (position := position) (by simp [← fills])).imp fun _ h => ⟨h, (absurd · empty)⟩
      rw [later.empty_iff mover] at same
      refine .inr ⟨alive behind, ?_⟩
      rw [if_pos rfl]
      exact ⟨cell, empty, trivial, ih plan (later.place empty) (fewer _ empty) order (by grind) (by simpa using others)⟩
    | wait behind plans =>
      simp [alternates] at order; obtain ⟨rfl, order⟩ := order
      refine .inr ⟨alive behind, ?_⟩
      rw [if_neg Side.other_ne]
      intro cell empty _
      obtain ⟨free, a, b⟩ := (later.empty_iff winner).1 empty
      exact ih (plans cell free (by grind) (by grind)) (later.place empty) (fewer _ empty) order (by simpa using owns) (by grind)

/-- A win of the second player's could be stolen by the first, after one wasted move. -/
theorem Symmetric.race (sym : Symmetric g winner Enough) (fills : turns.length = g.empties g.start)
    (order : alternates winner turns) : g.Race winner turns (fun _ => True) g.start := Classical.byContradiction fun h => by
  have later : Later g g.start := fun _ _ _ => Iff.rfl
  have clear (side c) (free : g.Free c) : False ↔ g.start side c := by simpa using free.2 side
  have plan := plan_of_not_race sym (toMove := false) (own := fun _ => False) (other := fun _ => False) h later fills order
    (clear _) (fun c => by have := clear winner c; grind)
  have behind : ¬ Enough fun _ => False := fun e => h (.of_won (sym.wins _ later (sym.mono _ _ (by simp) e)))
  have wasted {toMove own other} (plan : Plan g.Free Enough toMove own other) :
      ∀ more : Cells, (∀ c, own c → more c) → Plan g.Free Enough toMove more other := by
    induction plan with
    | won enough => exact fun _ sub => .won (sym.mono _ _ (fun c _ => sub c) enough)
    | move cell behind notOther _ ih => exact fun _ sub => .move cell behind notOther (ih _ (by grind))
    | wait behind _ ih => exact fun _ sub => .wait behind fun c free a b => ih c free (mt (sub c) a) b _ sub
  exact h (race_of_plan sym (.move 0 behind id (wasted plan _ (by simp)) : Plan _ _ true (fun _ => False) _) later fills order
    (by simp) (clear _))

end Gamecert.Stealing
