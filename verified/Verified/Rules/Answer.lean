import Verified.Lemma.Transfer
import Verified.Step
/-! One citation of `replies`: what the new lemma must ask, so that the cited one holds after each move that it answers. -/
namespace Gamecert

/-- A cited lemma with its widened zone, the moves that it answers, and the largest need that can matter. -/
structure Reply where
  after : Lemma
  zone : CellSet
  moves : CellSet
  most : Nat

namespace Reply
variable (r : Reply) (f : Family)

@[inline] def need (i : Nat) : Nat := min (r.after.need i) r.most

/-- What a set must lack before one of the moves. -/
@[inline] def needBefore (i : Nat) : Nat :=
  if beyondZone (f.set i) (r.need i) r.zone = 0 then 0
  else r.need i + if (f.set i).any r.moves.contains then 1 else 0

/-- The set holds all the zone cells of one that is stopped in the zone, and `swapped` is not among those. -/
def absorbs (i swapped : Nat) : Bool :=
  (f.set i).any fun cell => cell != swapped && r.zone.contains cell && (f.through cell).any fun j =>
    (f.set j).all (fun c => !r.zone.contains c || (c != swapped && (f.set i).contains c)) &&
      beyondZone (f.set j) (r.need j) r.zone == 0

end Reply

def Lemma.withReply (l : Lemma) (b : Board) (r : Reply) : Lemma :=
  { l with
    bound := if l.side = b.attacker then max l.bound r.after.bound else l.bound
    own := l.own.union r.after.own
    zone := l.zone.union r.zone
    goal := match r.after.goal with
      | some goal => some ((l.goal.getD .empty).union goal)
      | none => l.goal
    needs := match b.family l.side.other with
      | some f => .ofFn (n := f.size) fun i =>
        -- A smaller need cannot raise the maximum, even with the opponent's stone on the set.
        if r.need i < l.need i then l.need i else max (l.need i) (r.needBefore f i)
      | none => #[] }

/-- Answers the moves `also` as though the opponent had played `dominator`, with the two cells swapped from then on. -/
def Lemma.withDominated (l : Lemma) (f : Family) (r : Reply) (dominator : Nat) (also : CellSet) : Lemma :=
  { l with
    zone := l.zone.insert dominator
    needs := .ofFn (n := f.size) fun i =>
      if l.need i ≤ r.most ∧ dominator ∉ f.set i ∧ (f.set i).any fun cell => also.contains cell && !r.absorbs f i cell
      then r.most + 1 else l.need i }

/-- `l'` asks at least as much as `l`. -/
structure Lemma.Below (b : Board) (l l' : Lemma) : Prop where
  side : l'.side = l.side
  phase : l'.phase = l.phase
  ends : l'.ends = l.ends
  bound : if l.side = b.attacker then l.bound ≤ l'.bound else l'.bound = l.bound
  own : ∀ c, l.own.Has c → l'.own.Has c
  zone : ∀ c, l.zone.Has c → l'.zone.Has c
  goal : l.GoalIn l'
  needs : ∀ f, b.family l.side.other = some f → ∀ i < f.size, l.need i ≤ l'.need i

variable {b : Board} {l l' l'' : Lemma} {r : Reply} {f : Family} {turn : Nat}

theorem Lemma.GoalIn.trans (h : l.GoalIn l') (k : l'.GoalIn l'') : l.GoalIn l'' := by unfold GoalIn at *; grind

theorem Lemma.Below.refl : l.Below b l :=
  ⟨rfl, rfl, rfl, by simp, fun _ => id, fun _ => id, fun goal h => ⟨goal, h, by simp⟩, by simp⟩

theorem Lemma.Below.trans (h : l.Below b l') (k : l'.Below b l'') : l.Below b l'' :=
  ⟨k.side.trans h.side, k.phase.trans h.phase, k.ends.trans h.ends, by have := h.bound; have := k.bound; have := h.side; grind,
    fun c m => k.own c (h.own c m), fun c m => k.zone c (h.zone c m), h.goal.trans k.goal,
    fun f family i lt => Nat.le_trans (h.needs f family i lt) (k.needs f (h.side ▸ family) i lt)⟩

theorem Lemma.below_withReply : l.Below b (l.withReply b r) := by
  refine ⟨rfl, rfl, rfl, by simp only [withReply]; grind, by simp +contextual [withReply],
    by simp +contextual [withReply], ?_, ?_⟩
  · intro goal h; simp only [withReply, h]; split <;> simp +contextual
  · intro f family i lt; simp [withReply, family, need, lt]; grind

theorem Lemma.below_withDominated {dominator also} (family : b.family l.side.other = some f) :
    l.Below b (l.withDominated f r dominator also) := by
  refine ⟨rfl, rfl, rfl, by simp [withDominated], fun _ => id, by simp +contextual [withDominated],
    fun goal h => ⟨goal, h, by simp⟩, ?_⟩
  intro f' family' i lt
  obtain rfl : f = f' := by simpa [family] using family'
  simp only [withDominated, need, Array.getD_eq_getD_getElem? (xs := Array.ofFn _), Array.getElem?_ofFn, lt]; grind

/-- The citation is one that `replies` at `turn` may make for `l`. -/
structure Reply.Fits (b : Board) (l : Lemma) (turn : Nat) (r : Reply) : Prop where
  formed : r.after.Formed b
  safe : ∀ depth, (b.seat r.after.side).Safe (b.contest r.after) depth r.after.bound (turn + 1) r.after.own.Has (b.given r.after)
  side : r.after.side = l.side
  ends : r.after.ends = l.ends
  zone : ∀ c, r.after.zone.Has c → r.zone.Has c
  moves : ∀ c, r.moves.Has c → b.game.Free c ∧ ¬ r.zone.Has c
  lasts : l.side ≠ b.attacker → l.bound - 1 ≤ r.after.bound
  most : r.most = blocked ∨ (l.side ≠ b.attacker ∧ l.bound - 1 < r.most)

/-- The lemma goes on holding after the opponent's `move`, however much more it comes to ask. -/
def Lemma.Covers (b : Board) (l : Lemma) (turn : Nat) (move : Option Nat) : Prop :=
  ∀ l', l.Below b l' → (∀ c, move = some c → ¬ l'.own.Has c) → ∀ depth,
    (b.seat l'.side).Safe (b.contest l') depth ((b.seat l'.side).left l'.bound l'.side.other) (turn + 1)
      l'.own.Has ((b.given l').add move)

theorem Lemma.Covers.mono {move} (h : l.Covers b turn move) (below : l.Below b l') : l'.Covers b turn move :=
  fun _ k => h _ (below.trans k)

/-- What any later lemma has from the citation. -/
private structure Includes (b : Board) (l' : Lemma) (r : Reply) (stones : Nat) : Prop where
  side : l'.side = r.after.side
  ends : l'.ends = r.after.ends
  serves : (b.seat r.after.side).Serves r.after.bound stones
  own : ∀ c, r.after.own.Has c → l'.own.Has c
  zone : ∀ c, r.zone.Has c → l'.zone.Has c
  goal : r.after.GoalIn l'
  needs : ∀ f, b.family r.after.side.other = some f → ∀ i < f.size, r.needBefore f i ≤ l'.need i
  most : r.most = blocked ∨ (r.after.side ≠ b.attacker ∧ stones < r.most)

private theorem includes (fits : r.Fits b l turn) (below : (l.withReply b r).Below b l') :
    Includes b l' r ((b.seat l'.side).left l'.bound l'.side.other) := by
  have side : l'.side = l.side := below.side
  have bound := below.bound
  have := fits.side
  have := @Side.other_eq l.side b.attacker
  simp only [Lemma.withReply] at bound
  refine ⟨by grind, below.ends.trans fits.ends.symm, ?_, fun c h => below.own c (by simp [Lemma.withReply, h]),
    fun c h => below.zone c (by simp [Lemma.withReply, h]), .trans ?_ below.goal, fun f family i lt => ?_, ?_⟩
  · have := fits.lasts; simp only [Seat.Serves, Seat.left, Board.seat_side, Board.seat_attacker]; grind
  · intro goal h; simp +contextual [Lemma.withReply, h]
  · rw [fits.side] at family
    refine Nat.le_trans ?_ (below.needs f family i lt)
    simp only [Lemma.withReply, family, Lemma.need, Array.getD_eq_getD_getElem? (xs := Array.ofFn _), Array.getElem?_ofFn, lt]
    unfold Reply.needBefore; grind
  · have := fits.most; simp only [Seat.left, Board.seat_attacker]; grind

private theorem Includes.uncap {stones i} {Y : Cells} (h : Includes b l' r stones) (distinct : (f.set i).Nodup)
    (few : r.after.side ≠ b.attacker → Y.AtMost stones) (overrun : Overrun (f.set i) (r.need i) r.after.zone.Has Y) :
    Overrun (f.set i) (r.after.need i) r.after.zone.Has Y := by
  have := h.most
  have := fun d => few d _ distinct
  unfold Overrun Reply.need at *; grind

/-- A set that is overrun with one of the moves is overrun without it, as the cited lemma sees it. -/
private theorem overrun_before {i need first} {Y : Cells} (fits : r.Fits b l turn) (le : r.needBefore f i ≤ need)
    (move : ∀ c, first = some c → r.moves.Has c) (distinct : (f.set i).Nodup)
    (overrun : Overrun (f.set i) need r.zone.Has (Y.add first)) : Overrun (f.set i) (r.need i) r.after.zone.Has Y := by
  obtain ⟨finite, inZone, many⟩ := overrun
  have named (c) (m : c ∈ f.set i) (z : r.zone.Has c) : Y c := by have := inZone c m z; have := fits.moves c; grind
  unfold Reply.needBefore at le; split at le
  · exact .of_beyondZone ‹_› named fits.zone
  refine ⟨by omega, fun c m z => named c m (fits.zone c z), ?_⟩
  cases first with
  | none => rw [Cells.add_none] at many; omega
  | some cell =>
    have := count_le_succ (X := Y) (Y := Y.add cell) distinct cell (by grind)
    have := move cell rfl
    grind

theorem Reply.Fits.covers {move} (fits : r.Fits b l turn) (ok : b.Ok) (answered : ∀ c, move = some c → r.moves.Has c) :
    (l.withReply b r).Covers b turn move := by
  intro l' below _ depth
  have has := includes fits below
  generalize (b.seat l'.side).left _ _ = stones at has
  rw [has.side]
  refine (fits.safe depth).transfer fits.formed has.side has.ends has.serves has.own (fun c z => has.zone c (fits.zone c z))
    has.goal (fun c h => (fits.moves c (answered c h)).imp_right (mt (fits.zone c))) fun f family i lt Y few _ overrun => ?_
  exact has.uncap (ok.set_nodup family i) few <| overrun_before fits (has.needs f family i lt) answered (ok.set_nodup family i)
    ⟨overrun.1, fun c m z => overrun.2.1 c m (has.zone c z), overrun.2.2⟩

theorem Reply.Fits.covers_dominated {u v} {also : CellSet} (fits : r.Fits b l turn) (ok : b.Ok)
    (family : b.family l.side.other = some f) (answered : r.moves.Has u) (dominated : also.Has v) (free : b.game.Free v)
    (spare : ∀ goal, r.after.goal = some goal → ¬ goal.Has v) :
    ((l.withReply b r).withDominated f r u also).Covers b turn (some v) := by
  intro l' below legal depth
  have has := includes fits ((Lemma.below_withDominated (l := l.withReply b r) family).trans below)
  generalize (b.seat l'.side).left _ _ = stones at has
  have family' : b.family r.after.side.other = some f := fits.side ▸ family
  have safe := fits.safe depth
  rw [b.contest_race family', b.given_race family'] at safe
  rw [b.contest_race (has.side ▸ family'), b.given_race (has.side ▸ family'), has.side]
  obtain ⟨freeU, outside⟩ := fits.moves u answered
  have kept : l'.zone.Has u := below.zone u (by simp [Lemma.withDominated])
  have legal := legal v rfl
  have ⟨owned, _, goals, _⟩ := fits.formed
  have widened := fits.zone
  have zone := has.zone
  refine safe.race_swap (fun c => if c = u then v else if c = v then u else c) fits.formed has.side has.serves (by grind)
    (by grind)
    (by have := has.own; grind) (by grind) (fun goal h => ?_) fun i lt Y few _ ⟨finite, inZone, many⟩ => ?_
  · obtain ⟨goal', h', within⟩ := has.goal goal h
    exact ⟨goal', h', by have := goals goal h; have := spare goal h; grind⟩
  have distinct := ok.set_nodup family
  by_cases harmed : v ∈ f.set i ∧ u ∉ f.set i
  · by_cases absorbed : r.absorbs f i v
    · simp only [Reply.absorbs, List.any_eq_true, Bool.and_eq_true, List.all_eq_true, Family.mem_through, beq_iff_eq] at absorbed
      obtain ⟨_, -, -, j, m, within, stopped⟩ := absorbed
      refine ⟨j, Family.lt_size m, has.uncap (distinct j) few (.of_beyondZone stopped (fun c m z => ?_) widened)⟩
      have := within c m; have := inZone c; grind
    -- The set lacks more cells than the opponent can get.
    have : r.most + 1 ≤ l'.need i := Nat.le_trans (by
      have : (f.set i).any (fun cell => also.contains cell && !r.absorbs f i cell) := List.any_eq_true.2 ⟨v, by simp [*]⟩
      simp only [Lemma.withDominated, Lemma.need, Array.getD_eq_getD_getElem? (xs := Array.ofFn _), Array.getElem?_ofFn, lt]
      grind) (below.needs f family i lt)
    have := Nat.le_trans many (count_le_succ (X := Y) (distinct i) v (by grind))
    have := fun d => few d _ (distinct i)
    have := has.most
    grind
  · have same (c) (m : c ∈ f.set i) (h : Y (if c = u then v else if c = v then u else c) ∨ some v = some c) :
        Y.add (some u) c := by
      have := inZone u; grind
    exact ⟨i, lt, has.uncap (distinct i) few <| overrun_before (first := some u) fits (has.needs f family' i lt) (by simpa)
      (distinct i)
      ⟨finite, fun c m z => same c m (inZone c m (zone c z)), Nat.le_trans many (count_mono same)⟩⟩

end Gamecert
