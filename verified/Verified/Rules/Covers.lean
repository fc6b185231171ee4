import Verified.Rules.Covers.Pairing
import Verified.Rules.Covers.Parts
import Verified.Rules.Covers.Potential
/-! The defences that only block the attacker's sets: `pairing`, `potential` and `parts`. -/
