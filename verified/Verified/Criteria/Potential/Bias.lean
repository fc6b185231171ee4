import Verified.Game.Basic
/-! The bias of a list of turns. -/
namespace Gamecert.Potential

/-- The attacker has at most `p` turns running, and the defender at least `q` between two such runs.
Just before these turns the attacker has had `run`, and then the defender `gap`. -/
def Biased (attacker : Side) (p q : Nat) : (turns : List Side) → (run gap : Nat) → Prop
  | [], _, _ => True
  | mover :: turns, run, gap =>
    if mover ≠ attacker then Biased attacker p q turns run (gap + 1)
    else if gap = 0 then run < p ∧ Biased attacker p q turns (run + 1) 0
    else q ≤ gap ∧ Biased attacker p q turns 1 0

private def scan (attacker : Side) (p q : Nat) : (turns : List Side) → (run gap : Nat) → Nat × Nat
  | [], _, _ => (p, q)
  | mover :: turns, run, gap =>
    if mover ≠ attacker then scan attacker p q turns run (gap + 1)
    else if gap = 0 then scan attacker (max p (run + 1)) q turns (run + 1) 0
    else scan attacker p (min q gap) turns 1 0

/-- The attacker's longest run, and the defender's shortest between two of those. Each is 1 if there is none. -/
def bias (attacker : Side) (turns : List Side) : Nat × Nat :=
  let endless := turns.length + 1
  let found := scan attacker 1 endless turns 0 0
  (found.1, if found.2 = endless then 1 else found.2)

private theorem scan_biased {attacker p q turns run gap P Q} (longer : (scan attacker p q turns run gap).1 ≤ P)
    (shorter : Q ≤ (scan attacker p q turns run gap).2) : p ≤ P ∧ Q ≤ q ∧ Biased attacker P Q turns run gap := by
  fun_induction scan attacker p q turns run gap <;> simp only [Biased] <;> grind

theorem bias_biased (attacker turns) :
    0 < (bias attacker turns).1 ∧ Biased attacker (bias attacker turns).1 (bias attacker turns).2 turns 0 0 := by
  have := @scan_biased attacker 1 (turns.length + 1) turns 0 0 (bias attacker turns).1 (bias attacker turns).2
    (Nat.le_refl _) (by simp only [bias]; split <;> omega)
  exact ⟨this.1, this.2.2⟩

end Gamecert.Potential
