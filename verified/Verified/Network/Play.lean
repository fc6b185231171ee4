import Verified.Lemma.Safe
/-! Plans that do without spare cells, in a game that is decided by which cells a side ends up with. -/
namespace Gamecert.Network

/-- A side that wants a `good` set of cells. -/
structure Aim extends Seat where
  good : Cells → Prop
  mono : ∀ {S S' : Cells}, good S → (∀ c, S c → S' c) → good S'

namespace Aim
variable (a : Aim)

def contest : Contest where
  zone := a.game.Free
  won X _ := a.side = a.attacker ∧ a.good X
  lost _ Y := ¬ a.good fun c => a.game.Free c ∧ ¬ Y c

def Holds (depth stones turn : Nat) (X Y : Cells) : Prop := a.Safe a.contest depth stones turn X Y

/-- From this position on, the cell makes no set good. -/
def Spare (X Y : Cells) (cell : Nat) : Prop :=
  ∀ S : Cells, (∀ c, X c → S c) → (∀ c, S c → a.game.Free c ∧ ¬ Y c) → a.good (S.add cell) → a.good S

/-- The bound that allows for `n` more moves of the side's. -/
def plus (stones n : Nat) : Nat := if a.side = a.attacker then stones + n else stones

def Alternates (first : Nat) : Prop := ∀ turn, first ≤ turn → a.game.mover (turn + 1) = (a.game.mover turn).other

variable {a} {depth stones stones' turn cell : Nat} {X Y X' Y' : Cells}

@[simp, grind =] private theorem contest_zone : a.contest.zone cell ↔ a.game.Free cell := Iff.rfl

theorem Spare.mono (h : a.Spare X Y cell) (mine : ∀ c, X c → X' c) (theirs : ∀ c, Y c → Y' c) : a.Spare X' Y' cell :=
  fun S holds apart => h S (by grind) (by grind)

theorem Holds.mono (h : a.Holds depth stones turn X Y) (serves : a.Serves stones stones')
    (more : ∀ c, X c → X' c) (fewer : ∀ c, Y' c → Y c) : a.Holds depth stones' turn X' Y' :=
  Seat.Safe.simulate (C := a.contest) (D := a.contest) (fun _ X Y X' Y' => (∀ c, X c → X' c) ∧ ∀ c, Y' c → Y c)
    (fun r won => ⟨won.1, a.mono won.2 r.1⟩) (fun r lost good => lost (a.mono good fun c h => ⟨h.1, mt (r.2 c) h.2⟩))
    (fun r _ move ok => ⟨move, by grind, by grind⟩) (fun r _ move ok => ⟨move, by grind, by grind⟩) h serves ⟨more, fewer⟩

/-- A spare cell can go to either player, and a stone on it is a pass. -/
theorem Holds.give (h : a.Holds depth stones turn (X.add cell) Y) (spare : a.Spare X Y cell)
    (apart : ∀ c, X c → a.game.Free c ∧ ¬ Y c ∧ c ≠ cell) : a.Holds depth stones turn X (Y.add cell) := by
  refine Seat.Safe.simulate (fun _ U V U' V' => (∀ c, X c → U' c) ∧ (∀ c, Y c → V c) ∧ (∀ c, U c → U' c ∨ c = cell) ∧
    (∀ c, V' c ↔ V c ∨ c = cell) ∧ ∀ c, U' c → a.game.Free c ∧ ¬ V c) ?_ ?_ ?_ ?_ h Seat.serves_self (by grind)
  · exact fun r won => ⟨won.1, spare _ r.1 (by grind) (a.mono won.2 (by grind))⟩
  · exact fun r lost good => lost (spare _ (by grind) (by grind) (a.mono good (by grind)))
  · intro _ _ _ _ _ r _ move ok
    by_cases move = some cell
    · exact ⟨none, nofun, by grind⟩
    · exact ⟨move, by grind, by grind⟩
  · intro _ _ _ _ _ r _ move ok
    by_cases move = some cell
    · exact ⟨none, nofun, by grind⟩
    · exact ⟨move, by grind, by grind⟩

/-- The side answers a stone on `killed` with one that makes it spare, and so as good as its own. -/
theorem Holds.answer {killed answer : Nat} (h : a.Holds depth stones turn ((X.add answer).add killed) Y)
    (alternates : a.Alternates turn) (theirs : a.game.mover turn ≠ a.side) (spare : a.Spare (X.add answer) Y killed)
    (apart : ∀ c, X.add answer c → a.game.Free c ∧ ¬ Y c ∧ c ≠ killed) (serves : a.Serves (a.plus stones 1) stones') :
    a.Holds depth stones' (turn + 1) X (Y.add killed) := by
  have after : a.Holds depth stones (turn + 1 + 1) (X.add answer) (Y.add killed) :=
    Seat.Safe.at_turn (h.give spare apart) fun j => by
      rw [show turn + 1 + 1 + j = turn + j + 1 + 1 by omega, alternates _ (by omega), alternates _ (by omega), Side.other_other]
  have mine : a.game.mover (turn + 1) = a.side := (alternates _ (Nat.le_refl _)).trans (Side.other_eq.2 theirs)
  have := apart answer (.inr rfl)
  clear apart
  unfold Seat.Serves plus at serves
  cases depth with
  | zero => trivial
  | succ depth =>
    refine ⟨after.1, .inr ?_⟩
    split
    · grind
    · exact ⟨answer, by grind,
        Holds.mono (Seat.Safe.shallower after) (by unfold Seat.Serves Seat.left; grind) (fun _ => id) fun _ => id⟩

/-- The side plays as if it held both cells. If they are still empty when an attack ends, one stone does the work of both. -/
theorem Holds.capture {p q : Nat} (h : a.Holds depth stones turn ((X.add p).add q) Y) (alternates : a.Alternates turn)
    (first : a.Spare (X.add p) Y q) (second : a.Spare (X.add q) Y p)
    (empty : p ≠ q ∧ a.game.Free p ∧ a.game.Free q ∧ ¬ Y p ∧ ¬ Y q) (apart : ∀ c, X c → a.game.Free c ∧ ¬ Y c ∧ c ≠ p ∧ c ≠ q) :
    a.Holds depth (a.plus stones 1) turn X Y := by
  induction depth generalizing stones turn X Y with
  | zero => trivial
  | succ depth ih =>
    have later : a.Alternates (turn + 1) := fun t le => alternates t (by omega)
    have now : a.Holds depth stones turn ((X.add p).add q) Y := Seat.Safe.shallower h
    have step := h.2
    refine ⟨h.1, .inr ?_⟩
    by_cases zero : a.plus stones 1 = 0
    · rw [if_pos zero]; exact fun attacks => by simp [plus, attacks] at zero
    have going : stones = 0 → ¬ a.side ≠ a.attacker := fun none defends => zero (by simp [plus, none, defends])
    rw [if_neg zero]
    by_cases mine : a.game.mover turn = a.side <;> simp only [mine, if_true, if_false] at step ⊢
    · rcases step with won | step
      · exact ⟨p, by clear ih; grind, .of_won ⟨won.1, first _ (fun _ => id) (by clear ih; grind) won.2⟩ h.1⟩
      split at step
      · exact absurd step (going ‹_›)
      next some =>
      obtain ⟨move, ok, safe⟩ := step
      obtain ⟨real, same⟩ : ∃ real : Option Nat, ∀ c, real = .some c ↔ move = .some c ∧ c ≠ p ∧ c ≠ q :=
        ⟨move.filter fun c => c ≠ p ∧ c ≠ q, by simp [Option.filter_eq_some_iff]⟩
      refine ⟨real, fun c eq => ok c ((same c).1 eq).1, ?_⟩
      rw [show a.left (a.plus stones 1) a.side = a.plus (a.left stones a.side) 1 by unfold Seat.left plus; split <;> omega]
      refine ih (Holds.mono safe Seat.serves_self ?_ fun _ => id) later (first.mono ?_ fun _ => id) (second.mono ?_ fun _ => id)
        empty ?_ <;> clear ih <;> grind
    · intro move ok
      have serves : a.Serves (a.plus stones 1) (a.left (a.plus stones 1) a.side.other) := by
        unfold Seat.Serves Seat.left; simp only [Side.other_eq]; split <;> simp [*]
      by_cases onQ : move = some q
      · exact onQ ▸ now.answer alternates mine first (by clear ih step; grind) serves
      by_cases onP : move = some p
      · exact onP ▸ (now.mono Seat.serves_self (by clear ih step; grind) fun _ => id).answer alternates mine second
          (by clear ih step; grind) serves
      rw [show a.left (a.plus stones 1) a.side.other = a.plus (a.left stones a.side.other) 1 by
        unfold Seat.left plus; simp only [Side.other_eq]; by_cases attacks : a.side = a.attacker <;> simp [attacks]]
      refine ih ?_ later (first.mono (fun _ => id) fun _ => .inl) (second.mono (fun _ => id) fun _ => .inl)
        (by clear ih step; grind) (by clear ih step; grind)
      clear ih
      rcases step with won | step
      · exact Seat.Safe.of_won won (not_not_intro (a.mono won.2 (by grind)))
      split at step
      · exact absurd step (going ‹_›)
      · exact step move (by clear step; grind)

/-- After each answer the side starts again with the killed cell as its own, so no pair is used twice. -/
theorem Holds.reverse {pairs : List (Nat × Nat)} (alternates : a.Alternates turn) (theirs : a.game.mover turn ≠ a.side)
    (spare : ∀ pair ∈ pairs, a.Spare (X.add pair.2) Y pair.1)
    (empty : ∀ pair ∈ pairs, pair.2 ≠ pair.1 ∧ a.game.Free pair.2 ∧ ¬ Y pair.1 ∧ ¬ Y pair.2)
    (apart : ∀ c, X c → a.game.Free c ∧ ¬ Y c)
    (answers : ∀ move : Option Nat, (∀ c, move = some c → a.game.Free c ∧ ¬ X c ∧ ¬ ∃ answer, (c, answer) ∈ pairs) →
      ∀ depth, a.Holds depth (a.left stones a.side.other) (turn + 1) X (Y.add move)) :
    a.Holds depth (a.plus stones pairs.length) turn X Y := by
  suffices ∀ (X' : Cells) (rest : List (Nat × Nat)), (∀ c, X c → X' c) → (∀ c, X' c → a.game.Free c ∧ ¬ Y c) →
      (∀ pair ∈ pairs, ¬ X' pair.1 → pair ∈ rest) → a.Holds depth (a.plus stones rest.length) turn X' Y from
    this X pairs (fun _ => id) apart fun _ m _ => m
  clear apart
  induction depth with
  | zero => intros; trivial
  | succ depth ih =>
    intro X' rest more apart unused
    have other (move) (ok) (depth) : a.Holds depth (a.left (a.plus stones rest.length) a.side.other) (turn + 1) X' (Y.add move) :=
      (answers move ok depth).mono (by
        unfold Seat.Serves Seat.left plus; simp only [Side.other_eq]
        by_cases attacks : a.side = a.attacker <;> simp [attacks]) more fun _ => id
    have passed := Cells.add_none ▸ other none nofun 1
    refine ⟨passed.1, ?_⟩
    by_cases zero : a.plus stones rest.length = 0
    · simpa [zero, Seat.left] using passed.2
    rw [if_neg zero, if_neg theirs]
    refine .inr fun move ok => ?_
    by_cases reversible : ∃ killed answer, move = some killed ∧ (killed, answer) ∈ pairs
    case neg => exact other move (fun c eq => ⟨(ok c eq).1, mt (more c) (ok c eq).2, fun ⟨r, m⟩ => reversible ⟨c, r, eq, m⟩⟩) _
    obtain ⟨killed, answer, rfl, m⟩ := reversible
    replace ok := ok killed rfl
    replace spare := spare _ m
    replace empty := empty _ m
    have inRest := unused _ m ok.2
    have length : (rest.erase (killed, answer)).length + 1 = rest.length := by
      have := List.length_pos_of_mem inRest
      rw [List.length_erase_of_mem inRest]; omega
    have again := ih ((X'.add answer).add killed) (rest.erase (killed, answer))
    clear ih other answers passed
    refine (again (fun c own => .inl (.inl (more c own))) (by clear again; grind) fun pair m new => ?_).answer alternates theirs
      (spare.mono (fun c => Or.imp_left (more c)) fun _ => id) (by clear again; grind) ?_
    · exact (List.mem_erase_of_ne fun same => new (.inr (by rw [same]))).2 (unused pair m fun own => new (.inl (.inl own)))
    · rw [← length]
      unfold Seat.Serves Seat.left plus; simp only [Side.other_eq]
      by_cases attacks : a.side = a.attacker <;> simp [attacks, Nat.add_assoc]

/-- A defence plays as if it held `cells`, when the attacker has too few stones for those on them to matter. -/
theorem Holds.spare_all {cells : List Nat} (h : a.Holds depth stones turn (fun c => X c ∨ c ∈ cells) Y)
    (defends : a.side ≠ a.attacker)
    (harmless : ∀ more : List Nat, more.length ≤ stones → (∀ c ∈ more, a.game.Free c ∧ ¬ X c) →
      a.good (fun c => a.game.Free c ∧ ¬ (Y c ∨ c ∈ more ∧ c ∉ cells)) → a.good fun c => a.game.Free c ∧ ¬ (Y c ∨ c ∈ more)) :
    a.Holds depth stones turn X Y := by
  refine Seat.Safe.simulate (C := a.contest) (D := a.contest)
    (fun k U V U' V' => ∃ more : List Nat, more.length + k ≤ stones ∧ (∀ c ∈ more, a.game.Free c ∧ ¬ X c) ∧
      (∀ c, X c → U' c) ∧ (∀ c, U c → U' c ∨ c ∈ cells) ∧ (∀ c, V' c → Y c ∨ c ∈ more) ∧ ∀ c, Y c ∨ c ∈ more ∧ c ∉ cells → V c)
    (fun _ won => absurd won.1 defends) ?_ ?_ ?_ h Seat.serves_self ⟨[], by simp +contextual⟩ <;>
    rintro k U V U' V' ⟨more, few, r⟩
  · refine fun lost good => lost (a.mono (harmless more (by omega) r.1 (a.mono good ?_)) ?_) <;> clear harmless <;> grind
  · intro _ move ok
    clear harmless
    rw [Seat.left, if_neg defends]
    by_cases ∃ c ∈ cells, move = some c
    · exact ⟨none, nofun, more, few, by grind⟩
    · exact ⟨move, by grind, more, few, by grind⟩
  · intro going move ok
    clear harmless
    rw [Seat.left, if_pos (Side.other_eq.2 defends)]
    cases move with
    | none => exact ⟨none, nofun, more, by omega, by simpa only [Cells.add_none] using r⟩
    | some cell =>
      have few : (cell :: more).length + (k - 1) ≤ stones := by rw [List.length_cons]; omega
      by_cases cell ∈ cells
      · exact ⟨none, nofun, _, few, by grind⟩
      · exact ⟨cell, by grind, _, few, by grind⟩

end Aim
end Gamecert.Network
