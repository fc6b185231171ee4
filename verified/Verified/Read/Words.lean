/-! How names and numbers from a certificate stand in a sentence. -/
namespace Gamecert.Words

private def pushPrintable (text : String) (c : Char) : String :=
  if ' ' ≤ c ∧ c ≤ '~' then text.push c else text ++ "\\u{" ++ String.ofList (Nat.toDigits 16 c.toNat) ++ "}"

/-- Escapes all but printable ASCII, so that the text stays on one line and cannot steer a terminal. -/
def printable (text : String) : String := text.foldl pushPrintable ""

def quoted (name : String) : String :=
  let push text c := if c = '"' ∨ c = '\\' then (text.push '\\').push c else pushPrintable text c
  (name.foldl push "\"").push '"'

/-- A plain word stays as it is. Any other name is quoted, so that it cannot pass for a part of the claim or for two names. -/
def shown (name : String) : String :=
  let plain (c : Char) := c.isAlphanum || ['-', '_', '.', '+', ':', '/'].contains c
  if name.any Char.isAlphanum && name.foldl (fun all c => all && plain c) true then name else quoted name

/-- For a message, which needs only the start of a long name. -/
def brief (name : String) : String :=
  if name.length ≤ 60 then quoted name else quoted (name.take 60).toString ++ "..."

/-- Such as `1 move` or `2 moves`. -/
def counted (number : Nat) (noun : String) : String := s!"{number} {noun}{if number = 1 then "" else "s"}"

end Gamecert.Words
