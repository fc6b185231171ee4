/-! Strict base64 (RFC 4648): the standard alphabet, full padding, and no stray bits in the last digit. -/
namespace Gamecert.Base64

/-- 64 for a byte that is no digit. -/
private def digit (byte : UInt8) : UInt8 :=
  let c := Char.ofUInt8 byte
  if c.isUpper then byte - 'A'.toUInt8
  else if c.isLower then byte - 'a'.toUInt8 + 26
  else if c.isDigit then byte - '0'.toUInt8 + 52
  else if c == '+' then 62 else if c == '/' then 63 else 64

/-- Decodes so many groups of four digits, from `place` on. -/
private def decodeGroups (text done : ByteArray) (place : Nat) : (groups : Nat) → Option ByteArray
  | 0 => some done
  | groups + 1 =>
    let a := digit (text.get! place)
    let b := digit (text.get! (place + 1))
    let c := digit (text.get! (place + 2))
    let d := digit (text.get! (place + 3))
    let padded (i : Nat) := groups == 0 && text.get! (place + i) == '='.toUInt8
    let first := a <<< 2 ||| b >>> 4
    let second := b <<< 4 ||| c >>> 2
    if a ||| b ||| c ||| d < 64 then decodeGroups text (((done.push first).push second).push (c <<< 6 ||| d)) (place + 4) groups
    else if a ||| b ||| c < 64 && padded 3 && c &&& 3 == 0 then some ((done.push first).push second)
    else if a ||| b < 64 && padded 2 && padded 3 && b &&& 15 == 0 then some (done.push first)
    else none

def decode (text : ByteArray) : Option ByteArray :=
  if text.size % 4 = 0 then decodeGroups text (.emptyWithCapacity (text.size / 4 * 3)) 0 (text.size / 4) else none

end Gamecert.Base64
