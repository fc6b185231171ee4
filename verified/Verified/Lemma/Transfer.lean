import Verified.Lemma.Meaning
/-! The plan of one lemma serves another that asks for more, also after a first stone of the opponent's. -/
namespace Gamecert
variable {b : Board} {l l' : Lemma} {turn depth stones : Nat} {held : Cells} {first : Option Nat}

theorem Lemma.Holds.safe_next {phase} (holds : l.Holds b) (exists_ : phase < b.game.phases) (fits : l.Fits (b.game.next phase))
    (depth) : (b.seat l.side).Safe (b.contest l) depth l.bound (phase + 1) l.own.Has (b.given l) :=
  (holds.safe _ fits depth).at_turn (Game.mover_next exists_)

/-- The cells with which `l` wins count for `l'` too, and satisfy `keeps`. -/
def Lemma.GoalIn (l l' : Lemma) (keeps : Cells := fun _ => True) : Prop :=
  ∀ goal, l.goal = some goal → ∃ goal', l'.goal = some goal' ∧ ∀ c, goal.Has c → goal'.Has c ∧ keeps c

/-- Against an opponent with sets, the side follows `l` on the board with its cells exchanged by `swap`. -/
theorem Seat.Safe.race_swap {f : Family} (swap : Nat → Nat) (formed : l.Formed b)
    (safe : (b.seat l.side).Safe (b.race l f) depth l.bound turn l.own.Has fun _ => False)
    (side : l'.side = l.side) (serves : (b.seat l.side).Serves l.bound stones)
    (twice : ∀ c, swap (swap c) = c) (free : ∀ c, b.game.Free c → b.game.Free (swap c))
    (own : ∀ c, l.own.Has c → held (swap c)) (zone : ∀ c, l.zone.Has c → l'.zone.Has (swap c) ∧ first ≠ some (swap c))
    (goal : l.GoalIn l' fun c => swap c = c)
    (needs : ∀ i < f.size, ∀ Y : Cells, (l.side ≠ b.attacker → Y.AtMost stones) → (∀ c, Y (swap c) → ¬ held c) →
      Overrun (f.set i) (l'.need i) l'.zone.Has (Cells.add (fun c => Y (swap c)) first) →
      ∃ j < f.size, Overrun (f.set j) (l.need j) l.zone.Has Y) :
    (b.seat l.side).Safe (b.race l' f) depth stones turn held (Cells.add (fun _ => False) first) := by
  refine safe.simulate (fun k X Y X' Y' => (∀ c, X c → X' (swap c)) ∧ (∀ c, held c → X' c) ∧ (∀ c, Y (swap c) → ¬ held c) ∧
    Y' = Cells.add (fun c => Y (swap c)) first ∧ k ≤ stones ∧ (l.side ≠ b.attacker → Y.AtMost (stones - k))) ?_ ?_ ?_ ?_ serves
    ⟨own, by simp, by simp, rfl, Nat.le_refl _, fun _ => Cells.atMost_empty (by simp)⟩
  · rintro k X Y X' Y' ⟨mine, -⟩ ⟨cells, has, reaches⟩
    obtain ⟨cells', has', within⟩ := goal cells has
    exact ⟨cells', has', side ▸ reaches.mono fun c h => ⟨(within c h.2).2 ▸ mine c h.1, (within c h.2).1⟩⟩
  · rintro k X Y X' Y' ⟨-, -, apart, rfl, -, few⟩ (⟨i, lt, overrun⟩ | ⟨attacks, hopeless⟩)
    · exact .inl (needs i lt Y (fun d => (few d).mono (by omega)) apart overrun)
    refine .inr ⟨side ▸ attacks, fun ⟨cells, has, reaches⟩ => hopeless ?_⟩
    obtain ⟨cells', has', within⟩ := goal cells has
    refine ⟨cells', has', side ▸ reaches.mono fun c h => ?_⟩
    have := within c h.2
    have := zone c (formed.goal cells has c h.2)
    grind
  · rintro k X Y X' Y' ⟨mine, kept, apart, rfl, le, few⟩ - move legal
    refine ⟨move.map swap, ?_, ?_, by grind, apart, rfl, by unfold Seat.left; grind, fun d => ?_⟩
    · simp only [Board.race] at legal ⊢; cases move <;> grind
    · cases move <;> grind
    · simpa [Seat.left, d] using few d
  · rintro k X Y X' Y' ⟨mine, kept, apart, rfl, le, few⟩ some real legal
    simp only [Board.seat_game] at legal
    refine ⟨real.map swap, by cases real <;> simp <;> grind, mine, kept, by cases real <;> grind, ?_,
      by unfold Seat.left; grind, fun d => ((few d).add _).mono ?_⟩
    · funext c; cases real <;> simp <;> grind
    · simp only [Seat.left, Board.seat_side, Board.seat_attacker, Side.other_eq.2 d, if_true]; omega

theorem Seat.Safe.transfer (formed : l.Formed b)
    (safe : (b.seat l.side).Safe (b.contest l) depth l.bound turn l.own.Has (b.given l))
    (side : l'.side = l.side) (ends : l'.ends = l.ends) (serves : (b.seat l.side).Serves l.bound stones)
    (own : ∀ c, l.own.Has c → held c) (zone : ∀ c, l.zone.Has c → l'.zone.Has c) (goal : l.GoalIn l')
    (outside : ∀ c, first = some c → b.game.Free c ∧ ¬ l.zone.Has c)
    (needs : ∀ f, b.family l.side.other = some f → ∀ i < f.size, ∀ Y : Cells, (l.side ≠ b.attacker → Y.AtMost stones) →
      (∀ c, Y c → ¬ held c) → Overrun (f.set i) (l'.need i) l'.zone.Has (Y.add first) →
      Overrun (f.set i) (l.need i) l.zone.Has Y) :
    (b.seat l.side).Safe (b.contest l') depth stones turn held ((b.given l').add first) := by
  cases family : b.family l.side.other with
  | none =>
    rw [b.contest_plain family, b.given_plain family] at safe
    rw [b.contest_plain (side ▸ family), b.given_plain (side ▸ family), side, ends]
    exact safe.plain_mono b.target_mono serves own (by grind)
  | some f =>
    rw [b.contest_race family, b.given_race family] at safe
    rw [b.contest_race (side ▸ family), b.given_race (side ▸ family)]
    exact safe.race_swap id formed side serves (by simp) (by simp) own (by grind) (by simpa [Lemma.GoalIn] using goal)
      fun i lt Y few apart overrun => ⟨i, lt, needs f family i lt Y few apart overrun⟩

/-- A lemma survives a change of the board that keeps the game, and makes its contest no harder. -/
theorem Lemma.Holds.of_board {b' : Board} (holds : l.Holds b) (game : b'.game = b.game) (attacker : b'.attacker = b.attacker)
    (family : ∀ side, b'.family side = b.family side) (zone : (b'.contest l).zone = (b.contest l).zone)
    (won : ∀ X Y, (b.contest l).won X Y → (b'.contest l).won X Y)
    (lost : ∀ X Y, (b'.contest l).lost X Y → (b.contest l).lost X Y) : l.Holds b' := by
  refine ⟨⟨holds.own, game ▸ holds.zone, holds.goal, family _ ▸ holds.ends⟩, fun turn fits depth => ?_⟩
  rw [show b'.seat l.side = b.seat l.side by simp [Board.seat, *], show b'.given l = b.given l by unfold Board.given; simp [*]]
  exact (holds.safe turn fits depth).simulate (fun _ X Y X' Y' => X' = X ∧ Y' = Y) (by grind) (by grind)
    (fun r _ move legal => ⟨move, by grind, by simp [r]⟩) (fun r _ move legal => ⟨move, by grind, by simp [r]⟩)
    Seat.serves_self ⟨rfl, rfl⟩

end Gamecert
