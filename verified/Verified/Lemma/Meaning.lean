import Verified.Lemma.Board
import Verified.Lemma.Safe
/-! A lemma, and the invariant that every rule keeps: `Lemma.Holds`. -/
namespace Gamecert

/-- The need of a set that must hold a stone of the side's. Needs from here up all mean that. -/
def blocked : Nat := 65535

/-- The bound of a defence with no `within`. It is just a number, which no game's turns exceed. -/
def forever : Nat := 4294967295

structure Lemma where
  side : Side
  /-- `none` holds whoever is to move. -/
  phase : Option Nat
  bound : Nat
  own : CellSet
  zone : CellSet
  /-- One for each set of the opponent's family. -/
  needs : Array Nat := #[]
  goal : Option CellSet := none
  /-- The hubs that a virtual connection joins. -/
  ends : Option (Nat × Nat) := none

@[inline] def Lemma.need (l : Lemma) (i : Nat) : Nat := l.needs.getD i 0

@[inline] def Lemma.Fits (l : Lemma) (phase : Nat) : Prop := l.phase = none ∨ l.phase = some phase

@[inline] instance (l : Lemma) (phase : Nat) : Decidable (l.Fits phase) :=
  match h : l.phase with
  | none => isTrue (.inl h)
  | some own => decidable_of_iff (own = phase) (by simp [Lemma.Fits, h])

def Lemma.requireFit (l : Lemma) (side : Side) (phase : Nat) : Checked Unit :=
  require (l.side = side ∧ l.Fits phase) s!"the cited lemma is not {side.name}'s for phase {phase}"

@[simp] theorem Lemma.requireFit_ok {l : Lemma} {side phase u} : l.requireFit side phase = .ok u ↔ l.side = side ∧ l.Fits phase :=
  require_ok

/-- The opponent's `named` cells fill `set` from some start at which it holds nothing in `zone` and lacks `need` cells. -/
def Overrun (set : List Nat) (need : Nat) (zone named : Cells) : Prop :=
  need < blocked ∧ (∀ c ∈ set, zone c → named c) ∧ need ≤ count named set

namespace Board
variable (b : Board)

def seat (side : Side) : Seat := ⟨b.game, b.attacker, side⟩

/-- The cells hold a set of the family of `side`, or a dropped one if that may count. -/
def Fills (side : Side) (cells : Cells) : Prop :=
  ∃ f, b.family side = some f ∧ ∃ set, (set ∈ f.sets ∨ (b.embeds ∧ set ∈ b.dropped)) ∧ ∀ c ∈ set, cells c

/-- Maker has the goal, when these stones are added to the placed ones. -/
def MakerHas (maker breaker : Cells) : Prop :=
  if (b.family .maker).isSome then b.Fills .maker maker
  else b.game.goal.Reached (fun c => c ∈ b.game.placed .maker ∨ maker c) (fun c => c ∈ b.game.placed .breaker ∨ breaker c)

/-- What Maker wants and Breaker prevents in a lemma of `side` with these ends. -/
def target (side : Side) : Option (Nat × Nat) → (maker breaker : Cells) → Prop
  | none => b.MakerHas
  | some (one, other) => fun maker _ => match side with
    | .maker => Joined b.game.goal.hubs (fun c => c ∈ b.game.placed .maker ∨ maker c) one other
    | .breaker => ∀ faces, b.faces = some faces →
        ¬ Joined faces.sets.toList (fun c => ¬ (c ∈ b.game.placed .maker ∨ maker c)) one other

/-- The contest for a target of Maker's, on the whole board. Maker has lost once the target is out of reach. -/
def plain (side : Side) (target : Cells → Cells → Prop) : Contest :=
  let inReach (breaker : Cells) := target (fun c => b.game.Free c ∧ ¬ breaker c) breaker
  match side with
  | .maker => { zone := b.game.Free, won := target, lost := fun _ Y => ¬ inReach Y }
  | .breaker => { zone := b.game.Free, won := fun X _ => b.attacker = .breaker ∧ ¬ inReach X, lost := fun X Y => target Y X }

/-- These cells give `side` its goal against an opponent with sets: they fill a set, or they block an attack on all of Maker's. -/
def Reaches (side : Side) (cells : Cells) : Prop :=
  if (b.family side).isSome then b.Fills side cells
  else b.attacker = side ∧ ¬ b.Fills side.other (¬ cells ·)

/-- The contest against an opponent with the sets `f`. An attack has also lost once its own goal is out of reach. -/
def race (l : Lemma) (f : Family) : Contest :=
  let won (X : Cells) := ∃ goal, l.goal = some goal ∧ b.Reaches l.side fun c => X c ∧ goal.Has c
  { zone := l.zone.Has
    won := fun X _ => won X
    lost := fun _ Y => (∃ i < f.size, Overrun (f.set i) (l.need i) l.zone.Has Y) ∨ (l.side = b.attacker ∧ ¬ won (¬ Y ·)) }

def contest (l : Lemma) : Contest :=
  match b.family l.side.other with
  | some f => b.race l f
  | none => b.plain l.side (b.target l.side l.ends)

/-- The opponent's stones at the outset. With sets it has none, since `Overrun` allows for them. Otherwise it has all that it may. -/
def given (l : Lemma) : Cells := fun c => b.family l.side.other = none ∧ b.game.Free c ∧ ¬ l.zone.Has c

end Board

/-- The parts of a lemma fit together. -/
structure Lemma.Formed (b : Board) (l : Lemma) : Prop where
  own : ∀ c, l.own.Has c → l.zone.Has c
  zone : ∀ c, l.zone.Has c → b.game.Free c
  goal : ∀ goal, l.goal = some goal → ∀ c, goal.Has c → l.zone.Has c
  ends : l.ends.isSome → b.family .maker = none

structure Lemma.Holds (b : Board) (l : Lemma) : Prop extends l.Formed b where
  safe : ∀ turn, l.Fits turn → ∀ depth, (b.seat l.side).Safe (b.contest l) depth l.bound turn l.own.Has (b.given l)

/-- With the opponent to move at `turn`, the lemma goes on holding after a pass, and after any move but the `unanswered` ones. -/
def Lemma.Answers (b : Board) (l : Lemma) (turn : Nat) (unanswered : Cells) : Prop :=
  ∀ move : Option Nat, (∀ c, move = some c → b.game.Free c ∧ ¬ l.own.Has c ∧ ¬ unanswered c) → ∀ depth,
    (b.seat l.side).Safe (b.contest l) depth ((b.seat l.side).left l.bound l.side.other) (turn + 1)
      l.own.Has ((b.given l).add move)

variable {b : Board} {l : Lemma} {side : Side} {X Y X' Y' : Cells}

@[simp] theorem Board.seat_game : (b.seat side).game = b.game := rfl
@[simp] theorem Board.seat_attacker : (b.seat side).attacker = b.attacker := rfl
@[simp] theorem Board.seat_side : (b.seat side).side = side := rfl

theorem Board.contest_race {f} (h : b.family l.side.other = some f) : b.contest l = b.race l f := by simp [contest, h]

theorem Board.given_race {f} (h : b.family l.side.other = some f) : b.given l = fun _ => False := by
  funext c; simp [given, h]

theorem Board.contest_plain (h : b.family l.side.other = none) : b.contest l = b.plain l.side (b.target l.side l.ends) := by
  simp [contest, h]

theorem Board.given_plain (h : b.family l.side.other = none) : b.given l = fun c => b.game.Free c ∧ ¬ l.zone.Has c := by
  funext c; simp [given, h]

theorem Board.Fills.mono (h : b.Fills side X) (more : ∀ c, X c → X' c) : b.Fills side X' := by
  unfold Fills at *; grind

theorem Board.Reaches.mono (h : b.Reaches side X) (more : ∀ c, X c → X' c) : b.Reaches side X' := by
  unfold Reaches at *; split at h
  · rw [if_pos ‹_›]; exact h.mono more
  · rw [if_neg ‹_›]; exact ⟨h.1, fun fills => h.2 (fills.mono (by grind))⟩

/-- More stones of Maker's, or fewer of Breaker's, never undo the target. -/
def IsMonotone (target : Cells → Cells → Prop) : Prop :=
  ∀ {M B M' B' : Cells}, target M B → (∀ c, M c → M' c) → (∀ c, B' c → B c) → target M' B'

theorem Board.makerHas_mono : IsMonotone b.MakerHas := fun h more fewer => by
  unfold MakerHas at *; split at h
  · rw [if_pos ‹_›]; exact h.mono more
  · rw [if_neg ‹_›]; exact h.mono (by grind) (by grind)

theorem Board.target_mono {ends} : IsMonotone (b.target side ends) := fun h more fewer =>
  match ends, side, h with
  | none, _, h => b.makerHas_mono h more fewer
  | some _, .maker, h => Joined.mono h (by grind)
  | some _, .breaker, h => fun faces drawn joined => h faces drawn (joined.mono (by grind))

theorem Board.plain_won_mono {target} (mono : IsMonotone target) (h : (b.plain side target).won X Y)
    (more : ∀ c, X c → X' c) (fewer : ∀ c, Y' c → Y c) : (b.plain side target).won X' Y' := by
  cases side
  · exact mono h more fewer
  · exact ⟨h.1, fun reach => h.2 (mono reach (by grind) more)⟩

theorem Board.plain_lost_mono {target} (mono : IsMonotone target) (h : (b.plain side target).lost X' Y')
    (more : ∀ c, X c → X' c) (fewer : ∀ c, Y' c → Y c) : (b.plain side target).lost X Y := by
  cases side
  · exact fun reach => h (mono reach (by grind) fewer)
  · exact mono h fewer more

@[simp] theorem Board.plain_zone {target} : (b.plain side target).zone = b.game.Free := by cases side <;> rfl

/-- More stones of one's own, and fewer of the opponent's, never hurt. -/
theorem Seat.Safe.plain_mono {target depth stones stones' turn} (mono : IsMonotone target)
    (h : (b.seat side).Safe (b.plain side target) depth stones turn X Y) (serves : (b.seat side).Serves stones stones')
    (more : ∀ c, X c → X' c) (fewer : ∀ c, Y' c → Y c) :
    (b.seat side).Safe (b.plain side target) depth stones' turn X' Y' :=
  h.simulate (fun _ X Y X' Y' => (∀ c, X c → X' c) ∧ ∀ c, Y' c → Y c)
    (fun r won => b.plain_won_mono mono won r.1 r.2) (fun r lost => b.plain_lost_mono mono lost r.1 r.2)
    (fun r _ move ok => ⟨move, by grind, by grind⟩) (fun r _ move ok => ⟨move, by grind, by grind⟩) serves ⟨more, fewer⟩

/-- The lack that keeps a set out of reach of `stones` more stones. -/
@[inline] def outOfReach (stones : Nat) : Nat := min (stones + 1) blocked

/-- What is left to ask of a set once the opponent is known to hold nothing in `zone`. -/
@[inline] def beyondZone (set : List Nat) (need : Nat) (zone : CellSet) : Nat :=
  if need ≠ 0 ∧ need < blocked ∧ need ≤ set.countP zone.contains then 0 else need

/-- A set whose need was met inside the zone is overrun once the opponent has its cells there. -/
theorem Overrun.of_beyondZone {set need} {zone : CellSet} {Z : Cells} (h : beyondZone set need zone = 0)
    (named : ∀ c ∈ set, zone.Has c → Y c) (within : ∀ c, Z c → zone.Has c) : Overrun set need Z Y := by
  have : count zone.Has set = set.countP zone.contains := count_eq_countP (by simp)
  have := count_mono named
  unfold beyondZone Overrun blocked at *; grind

/-- With too few stones to use up a need, the opponent overruns a set only as it would with the full need. -/
theorem Overrun.uncap {set : List Nat} {need stones} {Z : Cells} (h : Overrun set (min need (outOfReach stones)) Z Y)
    (few : count Y set ≤ stones) : Overrun set need Z Y := by
  unfold Overrun outOfReach at *; grind

end Gamecert
