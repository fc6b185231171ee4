/-! A strict parser for one line of JSON (RFC 8259). -/
namespace Gamecert

inductive Json
  | null
  | bool (value : Bool)
  /-- Plain digits, below 2^32. -/
  | number (value : Nat)
  /-- Anything else that starts like a number. No decoder takes it, but a header that has one can still name its kind. -/
  | unfit
  | string (value : String)
  | array (items : List Json)
  /-- In written order, with any repeats. -/
  | object (fields : List (String × Json))

namespace Json

/-- A value and the place after it, or the place of a fault. -/
private inductive Parsed (α : Type)
  | ok (value : α) (next : Nat)
  | error (place : Nat) (message : String)

@[inline] private def Parsed.andThen {α β} (parsed : Parsed α) (rest : α → Nat → Parsed β) : Parsed β :=
  match parsed with
  | .ok value next => rest value next
  | .error place message => .error place message

/-- The byte at a place, as a character. Past the end it is NUL, which JSON allows nowhere. -/
@[inline] private def peek (text : ByteArray) (place : Nat) : Char := Char.ofUInt8 (text.get! place)

/-- The first place from here on whose byte is not `wanted`. -/
@[specialize] private def skip (wanted : Char → Bool) (text : ByteArray) (place : Nat) : Nat :=
  if place < text.size then if wanted (peek text place) then skip wanted text (place + 1) else place else place
termination_by text.size - place

private def skipSpace (text : ByteArray) (place : Nat) : Nat :=
  skip (fun c => c == ' ' || c == '\t' || c == '\r') text place

private def parseWord (text : ByteArray) (place : Nat) (value : Json) : (word : List Char) → Parsed Json
  | [] => .ok value place
  | c :: rest => if peek text place == c then parseWord text (place + 1) value rest else .error place "expected a value"

private def parseNumber (text : ByteArray) (start : Nat) : Parsed Json :=
  let digitsEnd := skip (fun c => c.isDigit) text start
  let next := skip (fun c => c.isDigit || c == '-' || c == '+' || c == '.' || c == 'e' || c == 'E') text digitsEnd
  if next > digitsEnd || next > start + 10 || (next > start + 1 && peek text start == '0') then .ok .unfit next else
    let value := text.foldl (fun value digit => 10 * value + (digit.toNat - '0'.toNat)) 0 start next
    .ok (if value ≤ 0xffffffff then .number value else .unfit) next

private def hexDigit (c : Char) : Option Nat :=
  if c.isDigit then some (c.toNat - '0'.toNat)
  else if 'a' ≤ c.toLower ∧ c.toLower ≤ 'f' then some (c.toLower.toNat - 'a'.toNat + 10) else none

/-- The number in `\uXXXX`. -/
private def codeUnit (text : ByteArray) (place : Nat) : Option Nat := do
  guard (peek text place = '\\' ∧ peek text (place + 1) = 'u')
  [2, 3, 4, 5].foldlM (fun value i => return 16 * value + (← hexDigit (peek text (place + i)))) 0

/-- `place` is that of the backslash. -/
private def parseEscape (text : ByteArray) (place : Nat) : Parsed Char :=
  let short := [('"', '"'), ('\\', '\\'), ('/', '/'), ('b', '\x08'), ('f', '\x0c'), ('n', '\n'), ('r', '\r'), ('t', '\t')]
  match short.lookup (peek text (place + 1)), codeUnit text place with
  | some c, _ => .ok c (place + 2)
  | none, none => .error place "the escape is not valid"
  | none, some first =>
    let second := (codeUnit text (place + 6)).getD 0
    if first < 0xd800 ∨ 0xe000 ≤ first then .ok (.ofNat first) (place + 6)
    else if first < 0xdc00 ∧ 0xdc00 ≤ second ∧ second < 0xe000 then
      .ok (.ofNat (0x10000 + (first - 0xd800) * 0x400 + (second - 0xdc00))) (place + 12)
    else .error place "the escape is half of a surrogate pair"

/-- The rest of a string, of which `done` is read. Each unit of fuel pays for one escape. -/
private def parseChars (text : ByteArray) (done : String) (place : Nat) : (fuel : Nat) → Parsed String
  | 0 => .error place "the string does not end"
  | fuel + 1 =>
    let stop := skip (fun c => c != '"' && c != '\\' && ' '.val ≤ c.val) text place
    match String.fromUTF8? (text.copySlice place (.emptyWithCapacity (stop - place)) 0 (stop - place)) with
    | none => .error place "the string is not UTF-8"
    | some run =>
      let done := if done.isEmpty then run else done ++ run
      if peek text stop == '"' then .ok done (stop + 1)
      else if peek text stop == '\\' then
        match parseEscape text stop with
        | .ok c next => parseChars text (done.push c) next fuel
        | .error place message => .error place message
      else .error stop (if stop < text.size then "the string holds a control character" else "the string does not end")

@[inline] private def parseString (text : ByteArray) (place : Nat) : Parsed String :=
  if peek text place == '"' then parseChars text "" (place + 1) text.size else .error place "expected a string"

/-- One or more items between commas, and then `close`. Each unit of fuel pays for one item. -/
@[specialize]
private def parseMore {α} (text : ByteArray) (item : Nat → Parsed α) (close : Char) (done : List α) (place : Nat) :
    (fuel : Nat) → Parsed (List α)
  | 0 => .error place "the list does not end"
  | fuel + 1 =>
    match item (skipSpace text place) with
    | .error place message => .error place message
    | .ok value next =>
      let next := skipSpace text next
      if peek text next == ',' then parseMore text item close (value :: done) (next + 1) fuel
      else if peek text next == close then .ok (value :: done).reverse (next + 1)
      else .error next s!"expected , or {close}"

@[inline]
private def parseItems {α} (text : ByteArray) (item : Nat → Parsed α) (close : Char) (place : Nat) : Parsed (List α) :=
  let place := skipSpace text place
  if peek text place == close then .ok [] (place + 1) else parseMore text item close [] place text.size

@[inline] private def parseField (text : ByteArray) (value : Nat → Parsed Json) (place : Nat) : Parsed (String × Json) :=
  (parseString text place).andThen fun key next =>
    let colon := skipSpace text next
    if peek text colon == ':' then (value (skipSpace text (colon + 1))).andThen fun value => .ok (key, value)
    else .error colon "expected :"

/-- A positional certificate needs 8 levels. The others leave room to read the kind of any header. -/
def deepest : Nat := 32

private def parseValue (text : ByteArray) : (depth place : Nat) → Parsed Json
  | 0, place => .error place s!"values are nested more than {deepest} deep"
  | depth + 1, place =>
    let c := peek text place
    if c.isDigit || c == '-' then parseNumber text place
    else if c == '{' then (parseItems text (parseField text (parseValue text depth)) '}' (place + 1)).andThen (.ok <| .object ·)
    else if c == '[' then (parseItems text (parseValue text depth) ']' (place + 1)).andThen (.ok <| .array ·)
    else if c == '"' then (parseString text place).andThen (.ok <| .string ·)
    else if c == 't' then parseWord text place (.bool true) "true".toList
    else if c == 'f' then parseWord text place (.bool false) "false".toList
    else parseWord text place .null "null".toList

/-- The text must be one value, with no space around it. A fault comes with its place, in bytes from 0. -/
def parse (text : ByteArray) : Except (Nat × String) Json :=
  match parseValue text deepest 0 with
  | .ok value next => if next = text.size then .ok value else .error (next, "there is more after the value")
  | .error place message => .error (place, message)

end Json
end Gamecert
