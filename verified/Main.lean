import Verified.Check
import Verified.Print
/-! The command `gamecert-verified`: reads a certificate, checks it, and prints what it proves. -/
open Gamecert

def usage : String := "usage: gamecert-verified FILE|-
Checks an uncompressed positional certificate of less than 1 GiB, and prints what it proves.
Exit codes: 0 proved, 1 rejected, 2 bad usage or unreadable file, 3 a kind or rule that this checker lacks."

/-- The whole text is held in memory, so it must have fewer bytes than this. -/
def sizeLimit : Nat := 2 ^ 30

def tooLarge : IO.Error := .userError "the text has 1 GiB or more, which is too large for this checker to hold"

/-- The second form is a skippable frame, with which parallel compressors start. -/
def isZstd (text : ByteArray) : Bool :=
  match (text.extract 0 4).toList with
  | [0x28, 0xb5, 0x2f, 0xfd] => true
  | [first, 0x2a, 0x4d, 0x18] => first >>> 4 == 5
  | _ => false

def readStream (stream : IO.FS.Stream) (expected : Nat) : IO ByteArray := do
  if expected ≥ sizeLimit then throw tooLarge
  let mut text := ByteArray.emptyWithCapacity expected
  for _ in [0:sizeLimit] do
    let chunk ← stream.read 65536
    if chunk.isEmpty then break
    if text.isEmpty && isZstd chunk then
      throw (.userError "the file is compressed with zstd; run: zstd -dc FILE | gamecert-verified -")
    if text.size + chunk.size ≥ sizeLimit then throw tooLarge
    text := text ++ chunk
  return text

def readInput (path : String) : IO ByteArray := do
  if path = "-" then return ← readStream (← IO.getStdin) 0
  let handle ← IO.FS.Handle.mk path .read
  readStream (.ofHandle handle) (← System.FilePath.metadata path).byteSize.toNat

/-- The exit code carries the verdict even if nobody reads the output. -/
def report (code : UInt32) (output : IO Unit) : BaseIO UInt32 := do
  discard output.toBaseIO
  return code

def complain (code : UInt32) (message : String) : BaseIO UInt32 := report code (IO.eprintln (Words.printable message))

def main (arguments : List String) : IO UInt32 := do
  let [path] := arguments | report 2 (IO.eprintln usage)
  if path ≠ "-" && path.startsWith "-" then return ← report 2 (IO.eprintln usage)
  match ← (readInput path).toBaseIO with
  -- The system's messages go on to repeat the path.
  | .error error => complain 2 s!"{path}: {(error.toString.splitOn "\n").headD ""}"
  | .ok text =>
    match check text with
    | .ok statement => report 0 (Print.statement IO.println statement)
    | .error { line, message, unsupported := false } => complain 1 s!"{path}:{line}: rejected: {message}"
    | .error { line, message, unsupported := true } => complain 3 s!"{path}:{line}: not checked: {message}"
