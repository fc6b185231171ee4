import Verified.Read.Decode
/-! Reads the first line as a `Statement`. No theorem says that this is what the line means, so it is kept plain. -/
namespace Gamecert.Decode

def share : Decoder (Nat × Nat) := fun json => do
  let share ← fields ["numerator", "denominator"] json
  return (← share.get "numerator" number, ← share.get "denominator" number)

def goal : Decoder Goal := fun json => do
  match ← tagged json with
  | ("fill", json) =>
    let goal ← fields ["sets"] json
    return .fill (← goal.get "sets" family)
  | ("share", json) =>
    let goal ← fields ["sets", "share"] json
    let (numerator, denominator) ← goal.get "share" share
    return .share (← goal.get "sets" family) numerator denominator
  | ("lead", json) =>
    let goal ← fields ["sets", "lead"] json
    return .lead (← goal.get "sets" family) (← goal.get "lead" number)
  | ("connect", json) =>
    let goal ← fields ["hubs", "terminals"] json
    return .connect (hubs := ← goal.get "hubs" family) (terminals := ← goal.get "terminals" family)
  | (name, _) => lacking "goal" name

def game : Decoder Game := fun json => do
  let game ← fields ["cells", "goal", "breaker_sets", "placed", "schedule", "first_moves"] json
  let placed ← game.get "placed" (fields ["maker", "breaker"])
  let schedule ← game.get "schedule" (fields ["opening", "cycle", "length"])
  let makers ← placed.get "maker" numbers
  let breakers ← placed.get "breaker" numbers
  return {
    names := (← game.get "cells" (list string)).toArray
    goal := ← game.get "goal" goal
    breakerSets := ← game.get? "breaker_sets" family
    placed := fun | .maker => makers | .breaker => breakers
    opening := (← schedule.getD "opening" (list side) []).toArray
    cycle := (← schedule.get "cycle" (list side)).toArray
    length := ← schedule.get? "length" number
    firstMoves := ← game.get? "first_moves" numbers }

def outcome : Decoder Outcome
  | .string "win" => .ok .win
  | .string "draw" => .ok .draw
  | .string "loss" => .ok .loss
  | _ => malformed "expected \"win\", \"draw\" or \"loss\""

def moves (answer : Fields) : Except Refusal (Option (Nat × Nat)) := do
  match ← answer.get? "moves" number, ← answer.get? "moves_between" (pair number) with
  | none, none => return none
  | some moves, none => return some (moves, moves)
  | none, some (least, most) => if least < most then return some (least, most) else malformed "moves_between must ascend"
  | some _, some _ => malformed "the answer has both moves and moves_between"

def claim : Decoder Statement := fun json => do
  let claim ← fields ["game", "question", "answer"] json
  let question ← claim.get "question" (fields ["player", "within"])
  let answer ← claim.get "answer" (fields ["wins", "moves", "moves_between", "outcome", "openings", "undecided"])
  return {
    game := ← claim.get "game" game
    player := ← question.get "player" side
    within := ← question.get? "within" number
    wins := ← answer.get "wins" bool
    moves := ← moves answer
    outcome := ← answer.get? "outcome" outcome
    openings := ← answer.get? "openings" numbers
    undecided := ← answer.getD "undecided" numbers [] }

def header : Decoder Statement := fun json => do
  let header ← fields ["gamecert", "kind", "claim"] json
  let version ← header.get "gamecert" number
  if version ≠ 1 then throw { line := 0, message := s!"this checker lacks the format version {version}", unsupported := true }
  match ← header.get "kind" string with
  | "positional" => header.get "claim" claim
  | kind => lacking "kind" kind

end Gamecert.Decode
