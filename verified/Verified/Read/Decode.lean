import Verified.Data.Checked
import Verified.Definition
import Verified.Read.Json
import Verified.Read.Words
/-! Takes numbers, lists and fields out of JSON, and refuses a value of any other shape. -/
namespace Gamecert.Decode

/-- The caller fills in the line of a refusal. -/
abbrev Decoder (α : Type) := Json → Except Refusal α

def malformed {α} (message : String) : Except Refusal α := .error { line := 0, message }

def lacking {α} (what name : String) : Except Refusal α :=
  .error { line := 0, message := s!"this checker lacks the {what} {Words.brief name}", unsupported := true }

def number : Decoder Nat
  | .number value => .ok value
  | _ => malformed "expected a number below 2^32, with no sign, point, exponent or leading zero"

def bool : Decoder Bool
  | .bool value => .ok value
  | _ => malformed "expected true or false"

def string : Decoder String
  | .string value => .ok value
  | _ => malformed "expected a string"

@[specialize] def list {α} (item : Decoder α) : Decoder (List α)
  | .array items => items.mapM item
  | _ => malformed "expected a list"

def pair {α} (item : Decoder α) : Decoder (α × α)
  | .array [one, other] => return (← item one, ← item other)
  | _ => malformed "expected a list of two"

def orNull {α} (item : Decoder α) : Decoder (Option α)
  | .null => .ok none
  | json => some <$> item json

def numbers : Decoder (List Nat) := list number

def family : Decoder (List (List Nat)) := list numbers

def side : Decoder Side
  | .string "maker" => .ok .maker
  | .string "breaker" => .ok .breaker
  | _ => malformed "expected \"maker\" or \"breaker\""

/-- An object whose one key says how to read its value. -/
def tagged : Decoder (String × Json)
  | .object [field] => .ok field
  | _ => malformed "expected an object with one key"

structure Fields where
  entries : List (String × Json)

private def requireKeys (keys : List String) : List (String × Json) → Except Refusal Unit
  | [] => .ok ()
  | (key, _) :: rest =>
    if !keys.contains key then malformed s!"the key {Words.brief key} is unknown"
    else if rest.any (·.1 == key) then malformed s!"the key {Words.brief key} is repeated"
    else requireKeys keys rest

/-- An object that has only these keys, and none of them twice. -/
def fields (keys : List String) : Decoder Fields
  | .object entries => do
    requireKeys keys entries
    return { entries }
  | _ => malformed "expected an object"

/-- Says under which key a value is malformed. -/
def under {α} (key : String) : Except Refusal α → Except Refusal α
  | .ok value => .ok value
  | .error refusal => if refusal.unsupported then .error refusal else malformed s!"{key}: {refusal.message}"

def Fields.get {α} (fields : Fields) (key : String) (item : Decoder α) : Except Refusal α :=
  match fields.entries.lookup key with
  | some json => under key (item json)
  | none => malformed s!"the key \"{key}\" is missing"

/-- A field that may be left out. -/
def Fields.getD {α} (fields : Fields) (key : String) (item : Decoder α) (absent : α) : Except Refusal α :=
  match fields.entries.lookup key with
  | some json => under key (item json)
  | none => .ok absent

/-- A field that may be left out or `null`. -/
def Fields.get? {α} (fields : Fields) (key : String) (item : Decoder α) : Except Refusal (Option α) :=
  fields.getD key (orNull item) none

end Gamecert.Decode
