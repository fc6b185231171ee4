import Verified.Lemma.Meaning
import Verified.Network.Dead
import Verified.Network.Play
/-! The lemmas of a connection game, and the dead cells of their worst positions. -/
namespace Gamecert.Network

/-- The number of terminals, if the goal is a connection that Maker attacks. -/
def terminalsOf (b : Board) : Checked Nat :=
  expect (match b.game.goal, b.attacker with
    | .connect _ terminals, .maker => some terminals.length
    | _, _ => none) "the rule does not serve this goal"

/-- The side holds `own`, and its opponent every free cell outside `zone`. -/
def worst (b : Board) (side : Side) (own zone : CellSet) : Stones :=
  { held := b.makerPlaced.union (if side = .maker then own else b.free.without zone), empty := zone.without own }

def requireDead (b : Board) (terminals : Nat) (side : Side) (own zone : CellSet) (cell : Nat) : Checked Unit :=
  require (isDead b.hubs terminals (worst b side own zone) cell) s!"a path may need the cell {b.name cell}"

def Joins (b : Board) (terminals : Nat) (maker : Cells) : Prop :=
  Connected b.hubs terminals fun c => c ∈ b.game.placed .maker ∨ maker c

def Outside (b : Board) (zone : CellSet) : Cells := fun c => b.game.Free c ∧ ¬ zone.Has c

variable {b : Board} {l : Lemma} {terminals depth stones turn cell : Nat} {side : Side} {own zone : CellSet} {X Y : Cells}

@[simp, grind =] theorem outside_iff : Outside b zone cell ↔ b.game.Free cell ∧ ¬ zone.Has cell := Iff.rfl

theorem Joins.mono (h : Joins b terminals X) (more : ∀ c, X c → Y c) : Joins b terminals Y :=
  Connected.mono h fun c => Or.imp_right (more c)

/-- Maker wants cells that join the terminals, and Breaker cells without which the others do not. -/
@[reducible] def aim (b : Board) (terminals : Nat) (side : Side) : Aim where
  game := b.game
  attacker := b.attacker
  side
  good S := match side with
    | .maker => Joins b terminals S
    | .breaker => ¬ Joins b terminals fun c => b.game.Free c ∧ ¬ S c
  mono good more := match side, good with
    | .maker, good => Joins.mono good more
    | .breaker, good => fun joins => good (joins.mono fun c h => ⟨h.1, mt (more c) h.2⟩)

theorem of_terminalsOf (ok : b.Ok) (h : terminalsOf b = .ok terminals) :
    b.attacker = .maker ∧ (∀ side, b.family side = none) ∧ b.MakerHas = fun maker _ => Joins b terminals maker := by
  rw [terminalsOf, expect_ok] at h
  split at h <;> cases h
  next hubs list goal attacker =>
  have makers : b.family .maker = none := by simpa [Game.setsOf, goal] using ok.hasFamily .maker
  refine ⟨attacker, fun side => ?_, ?_⟩
  · cases side
    · exact makers
    · simpa [Game.setsOf, ok.makerBreaker makers] using ok.hasFamily .breaker
  · funext maker breaker
    simp [Board.MakerHas, makers, Joins, Connected, Chain, ok.hubs, goal, Goal.Reached, Goal.hubs]

theorem given_eq (ok : b.Ok) (h : terminalsOf b = .ok terminals) : b.given l = Outside b l.zone :=
  Board.given_plain ((of_terminalsOf ok h).2.1 _)

theorem contest_eq (ok : b.Ok) (h : terminalsOf b = .ok terminals) (ordinary : l.ends = none) :
    b.contest l = b.plain l.side fun maker _ => Joins b terminals maker := by
  obtain ⟨-, families, has⟩ := of_terminalsOf ok h
  rw [Board.contest_plain (families _), ordinary, ← has]; rfl

private theorem safe_of_agree {s : Seat} {C D : Contest} (h : s.Safe C depth stones turn X Y) (free : ∀ c, Y c → s.game.Free c)
    (agree : ∀ X Y : Cells, (∀ c, Y c → s.game.Free c) → C.zone = D.zone ∧ (C.won X Y ↔ D.won X Y) ∧ (C.lost X Y ↔ D.lost X Y)) :
    s.Safe D depth stones turn X Y := by
  refine h.simulate (fun _ X Y X' Y' => X = X' ∧ Y = Y' ∧ ∀ c, Y c → s.game.Free c) ?_ ?_ ?_ ?_
    Seat.serves_self ⟨rfl, rfl, free⟩ <;> rintro _ X Y _ _ ⟨rfl, rfl, free⟩
  · exact (agree X Y free).2.1.1
  · exact (agree X Y free).2.2.2
  · exact fun _ move ok => ⟨move, (agree X Y free).1 ▸ ok, rfl, rfl, free⟩
  · exact fun _ move ok => ⟨move, ok, rfl, rfl, fun c h => h.elim (free c) fun eq => (ok c eq).1⟩

theorem safe_iff (ok : b.Ok) (h : terminalsOf b = .ok terminals) (ordinary : l.ends = none) (free : ∀ c, Y c → b.game.Free c) :
    (b.seat l.side).Safe (b.contest l) depth stones turn X Y ↔ (aim b terminals l.side).Holds depth stones turn X Y := by
  have agree (X Y : Cells) (free : ∀ c, Y c → b.game.Free c) :
      (b.contest l).zone = (aim b terminals l.side).contest.zone ∧
      ((b.contest l).won X Y ↔ (aim b terminals l.side).contest.won X Y) ∧
      ((b.contest l).lost X Y ↔ (aim b terminals l.side).contest.lost X Y) := by
    have same (c) : b.game.Free c ∧ ¬ (b.game.Free c ∧ ¬ Y c) ↔ Y c := by grind
    rw [contest_eq ok h ordinary]
    cases l.side <;> simp only [Board.plain, Aim.contest, (of_terminalsOf ok h).1, same] <;> simp
  exact ⟨(safe_of_agree · free agree), (safe_of_agree · free fun X Y free =>
    have ⟨zone, won, lost⟩ := agree X Y free; ⟨zone.symm, won.symm, lost.symm⟩)⟩

theorem held_worst (ok : b.Ok) : (worst b side own zone).held.Has cell ↔
    cell ∈ b.game.placed .maker ∨ if side = .maker then own.Has cell else Outside b zone cell :=
  CellSet.has_union.trans (or_congr (ok.placed .maker cell) (by split <;> simp [ok.free]))

theorem empty_worst : (worst b side own zone).empty.Has cell ↔ zone.Has cell ∧ ¬ own.Has cell := CellSet.has_without

theorem spare_of_dead (ok : b.Ok) (h : requireDead b terminals side own zone cell = .ok ()) (inside : zone.Has cell) :
    (aim b terminals side).Spare own.Has (Outside b zone) cell := by
  have dead := require_ok.1 h
  clear h
  intro S holds apart good
  replace apart : ∀ c, S c → b.game.Free c ∧ ¬ Outside b zone c := apart
  cases side
  · refine Connected.without_dead (Connected.mono good (by grind)) dead ?_ ?_ <;>
      simp only [held_worst ok, empty_worst] <;> grind
  · refine fun joins => good (Connected.without_dead (Connected.mono joins (by grind)) dead ?_ ?_) <;>
      simp only [held_worst ok, empty_worst] <;> grind

end Gamecert.Network
