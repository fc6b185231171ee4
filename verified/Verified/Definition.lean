/-!
# What a certificate claims

Two players put stones on the empty cells of a finite board. A move is one stone, and nobody may pass. Cells are numbered from 0.
-/
namespace Gamecert

inductive Side | maker | breaker
  deriving DecidableEq, Inhabited

def Side.other : Side → Side
  | maker => breaker
  | breaker => maker

abbrev Cells := Nat → Prop

open Classical in
/-- How many cells of `set` are among `cells`. -/
noncomputable def count (cells : Cells) (set : List Nat) : Nat := set.countP (cells ·)

/-- A path of `own` cells leads from one hub to another: such a cell joins all the hubs in which it lies. Hubs go by number. -/
inductive Joined (hubs : List (List Nat)) (own : Cells) : Nat → Nat → Prop
  | stay (a) : Joined hubs own a a
  | step {a b c} (cell) : Joined hubs own a b → own cell → cell ∈ hubs.getD b [] → cell ∈ hubs.getD c [] →
      Joined hubs own a c

inductive Goal
  /-- Own all of one set. -/
  | fill (sets : List (List Nat))
  /-- Own at least this fraction of one set. -/
  | share (sets : List (List Nat)) (numerator denominator : Nat)
  /-- Own `margin` cells of a set in which Breaker has none. -/
  | lead (sets : List (List Nat)) (margin : Nat)
  /-- Join every two terminals. Each is also a hub, so a path may pass through it. In Hex a hub is two cells that touch. -/
  | connect (hubs terminals : List (List Nat))

/-- Maker has the goal, when the players own these cells. -/
def Goal.Reached (maker breaker : Cells) : Goal → Prop
  | fill sets => ∃ set ∈ sets, ∀ cell ∈ set, maker cell
  | share sets p q => ∃ set ∈ sets, p * set.length ≤ q * count maker set
  | lead sets margin => ∃ set ∈ sets, margin ≤ count maker set ∧ ∀ cell ∈ set, ¬ breaker cell
  | connect hubs terminals => ∀ a < terminals.length, ∀ b < terminals.length, Joined (terminals ++ hubs) maker a b

structure Game where
  /-- One for each cell. -/
  names : Array String
  goal : Goal
  /-- In a strong game Breaker wins by filling one of these first. `none` is a Maker-Breaker game. -/
  breakerSets : Option (List (List Nat))
  /-- The stones on the board at the start. -/
  placed : Side → List Nat
  /-- Who places each stone: the `opening`, and then the `cycle` over and over. A bias of 1:2 is `#[maker, breaker, breaker]`. -/
  opening : Array Side
  cycle : Array Side
  /-- Play stops after so many stones, if the board is not full by then. -/
  length : Option Nat
  /-- The first stone must go on one of these cells. -/
  firstMoves : Option (List Nat)

/-- The cells that each side owns. -/
abbrev Position := Side → Cells

def Position.place (position : Position) (side : Side) (cell : Nat) : Position :=
  fun s c => position s c ∨ (s = side ∧ c = cell)

def Game.start (g : Game) : Position := fun side cell => cell ∈ g.placed side

/-- Turns count from 0. -/
def Game.mover (g : Game) (turn : Nat) : Side :=
  if turn < g.opening.size then g.opening[turn]! else g.cycle[(turn - g.opening.size) % g.cycle.size]!

def Game.Legal (g : Game) (position : Position) (turn cell : Nat) : Prop :=
  cell < g.names.size ∧ (∀ side, ¬ position side cell) ∧
    (∀ length, g.length = some length → turn < length) ∧
    (∀ cells, g.firstMoves = some cells → turn = 0 → cell ∈ cells)

/-- In a Maker-Breaker game, Breaker has won when all the other cells would not give Maker the goal. -/
def Game.HasWon (g : Game) (position : Position) : Side → Prop
  | .maker => g.goal.Reached (position .maker) (position .breaker)
  | .breaker => match g.breakerSets with
    | some sets => ∃ set ∈ sets, ∀ cell ∈ set, position .breaker cell
    | none => ¬ g.goal.Reached (fun cell => ¬ position .breaker cell) (position .breaker)

/--
`g.Wins player position turn moves`: from here, `player` can force a win with at most `moves` more stones of its own.
If play stops before either side has won, neither wins.
-/
inductive Game.Wins (g : Game) (player : Side) : Position → Nat → Nat → Prop
  | won {position turn moves} : g.HasWon position player → g.Wins player position turn moves
  | move {position turn moves} (cell) : ¬ g.HasWon position player.other → g.mover turn = player →
      g.Legal position turn cell → g.Wins player (position.place player cell) (turn + 1) moves →
      g.Wins player position turn (moves + 1)
  | wait {position turn moves} : ¬ g.HasWon position player.other → g.mover turn = player.other →
      (∃ cell, g.Legal position turn cell) →
      (∀ cell, g.Legal position turn cell → g.Wins player (position.place player.other cell) (turn + 1) moves) →
      g.Wins player position turn moves

/-- From the start, `player` can force a win, within so many moves if there is a bound. -/
def Game.CanWin (g : Game) (player : Side) : (within : Option Nat) → Prop
  | some moves => g.Wins player g.start 0 moves
  | none => ∃ moves, g.Wins player g.start 0 moves

def Game.Empty (g : Game) (position : Position) (cell : Nat) : Prop := cell < g.names.size ∧ ∀ side, ¬ position side cell

def Game.Free (g : Game) (cell : Nat) : Prop := g.Empty g.start cell

def Goal.lists : Goal → List (List Nat)
  | fill sets | share sets .. | lead sets _ => sets
  | connect hubs terminals => terminals ++ hubs

/-- Every list of cells in the game. -/
def Game.lists (g : Game) : List (List Nat) :=
  g.placed .maker :: g.placed .breaker :: g.firstMoves.toList ++ (g.breakerSets.getD [] ++ g.goal.lists)

/-- The game is well formed. The definitions above are meant only for such games. -/
structure Game.Valid (g : Game) : Prop where
  ascending : ∀ list ∈ g.lists, list.Pairwise (· < ·)
  exist : ∀ list ∈ g.lists, ∀ cell ∈ list, cell < g.names.size
  apart : ∀ cell ∈ g.placed .maker, cell ∉ g.placed .breaker
  cycle : 0 < g.cycle.size
  race : g.breakerSets.isSome → ∃ sets, g.goal = .fill sets
  share : ∀ sets p q, g.goal = .share sets p q → 0 < p ∧ p ≤ q
  lead : ∀ sets margin, g.goal = .lead sets margin → 0 < margin
  firstMoves : ∀ cells, g.firstMoves = some cells → cells ≠ [] ∧ ∀ cell ∈ cells, g.Free cell
  notBothWon : ¬ (g.HasWon g.start .maker ∧ g.HasWon g.start .breaker)

inductive Outcome | win | draw | loss
  deriving DecidableEq

/-- A game, the question whether `player` wins it `within` a bound, and the answer. -/
structure Statement where
  game : Game
  player : Side
  within : Option Nat
  wins : Bool
  /-- The shortest forced win takes at least the first number of moves, and at most the second. -/
  moves : Option (Nat × Nat)
  outcome : Option Outcome
  /-- The first moves, by whoever starts, after which `player` wins. Nothing is said of those in `undecided`. -/
  openings : Option (List Nat)
  undecided : List Nat

structure Statement.Holds (s : Statement) : Prop where
  valid : s.game.Valid ∧ s.game.names.toList.Nodup
  wins : s.wins ↔ s.game.CanWin s.player s.within
  moves : ∀ least most, s.moves = some (least, most) →
    s.game.CanWin s.player (some most) ∧ ∀ fewer < least, ¬ s.game.CanWin s.player (some fewer)
  outcome : ∀ outcome, s.outcome = some outcome →
    (outcome = .win ↔ s.game.CanWin s.player s.within) ∧ (outcome = .loss ↔ s.game.CanWin s.player.other s.within)
  openings : ∀ openings, s.openings = some openings → ∀ cell, s.game.Legal s.game.start 0 cell → cell ∉ s.undecided →
    (cell ∈ openings ↔ { s.game with firstMoves := some [cell] }.CanWin s.player s.within)

end Gamecert
