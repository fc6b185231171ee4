import Verified.Read.Header
import Verified.Read.Steps
/-! Reads a certificate as JSON lines, and remembers the place for messages. -/
namespace Gamecert

/-- A place in the text of a certificate. -/
structure Lines where
  text : ByteArray
  offset : Nat := 0
  /-- The number of the line that was read last. -/
  line : Nat := 0

namespace Lines

/-- In MiB. The format allows 1 GiB, but a parsed line can take 40 times its size in memory. -/
def longest : Nat := 128

private def isBlank (byte : UInt8) : Bool := byte == 0x20 || byte == 0x09 || byte == 0x0c || byte == 0x0d

/-- Where the text before `stop` ends, without its trailing blanks. -/
private def trimmed (text : ByteArray) : (stop : Nat) → Nat
  | 0 => 0
  | stop + 1 => if isBlank (text.get! stop) then trimmed text stop else stop + 1

/-- Where the next line that is not blank starts and stops, without its byte order mark and the blanks at its ends. -/
private def nextSpan (text : ByteArray) (offset line : Nat) : (fuel : Nat) → Option (Nat × Nat) × Lines
  | 0 => (none, { text, offset, line := line + 1 })
  | fuel + 1 =>
    if text.size ≤ offset then (none, { text, offset, line := line + 1 }) else
    let marked := text.get! offset == 0xef && text.get! (offset + 1) == 0xbb && text.get! (offset + 2) == 0xbf
    let start := (text.findIdx? (!isBlank ·) (if marked then offset + 3 else offset)).getD text.size
    let stop := (text.findIdx? (· == 0x0a) start).getD text.size
    if start = stop then nextSpan text (stop + 1) (line + 1) fuel
    else (some (start, trimmed text stop), { text, offset := stop + 1, line := line + 1 })

@[inline]
private def next {α} (lines : Lines) (decoder : Decode.Decoder α) (missing : String) : Except Refusal (α × Lines) := do
  let (span, after) := nextSpan lines.text lines.offset lines.line lines.text.size
  let line := after.line
  let some (start, stop) := span | throw { line, message := missing }
  if stop - start > longest * 1024 * 1024 then
    throw { line, message := s!"this checker reads no line of more than {longest} MiB", unsupported := true }
  match Json.parse (after.text.extract start stop) with
  | .error (place, message) => throw { line, message := s!"not JSON at byte {place + 1}: {message}" }
  | .ok json =>
    match decoder json with
    | .ok value => return (value, after)
    | .error refusal => throw { refusal with line }

def statement (lines : Lines) : Except Refusal (Statement × Lines) := lines.next Decode.header "the file is empty"

def step (lines : Lines) : Except Refusal (Step × Lines) :=
  lines.next Decode.step "the file ends before the last claim is closed"

def refutation (lines : Lines) : Except Refusal (Refutation × Lines) :=
  lines.next Decode.refutation "the file ends before the empty clause"

/-- Fails if anything but blank lines is left. -/
def finish (lines : Lines) : Except Refusal Unit :=
  match nextSpan lines.text lines.offset lines.line lines.text.size with
  | (none, _) => .ok ()
  | (some _, after) => throw { line := after.line, message := "there is a line after the last claim was closed" }

end Lines
end Gamecert
