import Verified.Definition
import Verified.Read.Words
/-! Prints a `Statement` in full, so that a reader can see what was proved without trusting how the file was read. -/
namespace Gamecert.Print
open Words

def player : Side → String
  | .maker => "Maker"
  | .breaker => "Breaker"

/-- Names stand only inside braces, so that none can pass for a word of the claim. -/
def cells (g : Game) (cells : List Nat) : String :=
  "{" ++ ", ".intercalate (cells.map fun cell => (g.names[cell]?.map shown).getD s!"#{cell}") ++ "}"

/-- A sentence for each part of `Statement.Holds`. -/
def sentences (s : Statement) : List String :=
  let (asked, other) := (player s.player, player s.player.other)
  let forceWin := match s.within with
    | some moves => s!"force a win within {counted moves "move"}"
    | none => "force a win"
  let wins := s!"{asked} {if s.wins then "can" else "cannot"} {forceWin}."
  let moves := s.moves.map fun (least, most) =>
    let bounds := if least = most then "exactly" else s!"at least {least} and at most"
    s!"{asked}'s shortest forced win takes {bounds} {counted most "move"}."
  let outcome := s.outcome.map fun
    | .win => s!"{other} cannot {forceWin}."
    | .draw => s!"Neither player can {forceWin}."
    | .loss => s!"{other} can {forceWin}."
  let openings := s.openings.map fun openings =>
    let skipped := if s.undecided.isEmpty then "" else s!" outside {cells s.game s.undecided}"
    s!"If {player (s.game.mover 0)} opens with a legal move{skipped}, {asked} can {forceWin} " ++
      s!"exactly when that move is one of: {cells s.game openings}."
  wins :: moves.toList ++ outcome.toList ++ openings.toList

/-- One list at a time, since long names can make the whole far larger than the certificate. -/
def family (put : String → IO Unit) (g : Game) (heading : String) (lists : List (List Nat)) : IO Unit := do
  put s!"{heading} ({lists.length}):"
  for list in lists do put s!"  {cells g list}"

def goal (put : String → IO Unit) (g : Game) : IO Unit := do
  match g.goal with
  | .fill sets => family put g "Maker wins by owning all of one of these sets" sets
  | .share sets p q => family put g s!"Maker wins by owning at least {p}/{q} of one of these sets" sets
  | .lead sets margin =>
    family put g s!"Maker wins by owning {counted margin "cell"} of one of these sets, while Breaker has none of it" sets
  | .connect hubs terminals =>
    family put g "Maker wins by joining all these terminals" terminals
    family put g "A cell of Maker's joins the terminals and hubs in which it lies. The hubs" hubs
    if terminals.length < 2 then put "With fewer than two terminals, Maker has already won."
    if terminals.length > 2 then put "A path may pass through a terminal, so no single chain of cells need touch them all."

def turns (sides : Array Side) : String := ", ".intercalate (sides.toList.map player)

def game (put : String → IO Unit) (g : Game) : IO Unit := do
  put s!"Cells ({g.names.size}): {cells g (List.range g.names.size)}"
  goal put g
  match g.breakerSets with
  | some sets => family put g "Breaker wins by first owning all of one of these sets" sets
  | none => put "Breaker wins when Maker would not win even with every cell that is not Breaker's."
  for side in [Side.maker, .breaker] do put s!"{player side} starts with: {cells g (g.placed side)}"
  let opening := if g.opening.isEmpty then "" else s!"{turns g.opening}; then "
  put s!"A move puts one stone on an empty cell. The turns are: {opening}{turns g.cycle}, over and over."
  match g.length with
  | some length => put s!"Play stops at a win, at a full board, or after {counted length "move"} in all."
  | none => put "Play stops at a win or at a full board."
  put "If play stops before either side has won, neither wins."
  match g.firstMoves with
  | some allowed => put s!"The first stone must go on one of: {cells g allowed}"
  | none => put "The first stone may go on any empty cell."

/-- `put` writes one line. -/
def statement (put : String → IO Unit) (s : Statement) : IO Unit := do
  for sentence in sentences s do put s!"Proved: {sentence}"
  if s.within.isSome || s.moves.isSome then
    put "A move is one stone, not a whole turn. Only the winner's own moves are counted, its opening move included."
  put ""
  game put s.game

end Gamecert.Print
