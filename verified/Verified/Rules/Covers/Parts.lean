import Verified.Lemma.Meaning
/-! The rule `parts`: each round is played in one part, and leaves the others at the phase where they were. -/
namespace Gamecert
namespace Parts

/-- The phase is the attacker's only turn in the cycle. -/
def startsRound (g : Game) (attacker : Side) (phase : Nat) : Bool :=
  g.opening.size ≤ phase && 2 ≤ g.cycle.size && g.mover phase = attacker &&
    (List.range g.cycle.size).all fun j => j = 0 ∨ g.mover (phase + j) ≠ attacker

/-- So the same turns follow each of the attacker's. -/
private theorem same_turns {g : Game} {attacker phase} (h : startsRound g attacker phase) (turn) (later : phase ≤ turn)
    (attacks : g.mover turn = attacker) (j) : g.mover (phase + j) = g.mover (turn + j) := by
  simp only [startsRound, Bool.and_eq_true, decide_eq_true_eq, List.all_eq_true, List.mem_range] at h
  obtain ⟨⟨⟨inCycle, long⟩, _⟩, only⟩ := h
  induction turn using Nat.strongRecOn with | _ turn ih
  by_cases early : turn < phase + g.cycle.size
  · obtain ⟨k, rfl⟩ := Nat.exists_eq_add_of_le later
    obtain rfl := (only k (by omega)).resolve_right (· attacks)
    rfl
  · obtain ⟨before, rfl⟩ : ∃ before, turn = before + g.cycle.size := ⟨turn - g.cycle.size, by omega⟩
    rw [Game.mover_add_cycle (by omega)] at attacks
    rw [Nat.add_right_comm, Game.mover_add_cycle (by omega)]
    exact ih before (by omega) (by omega) attacks

/-- The unions of the parts' own cells and of their zones. -/
def gather (defender : Side) (phase : Nat) (parts : List Lemma) : Checked (CellSet × CellSet) :=
  parts.foldlM (init := (.empty, .empty)) fun cells part => do
    part.requireFit defender phase
    require part.goal.isNone "a part relies on the defender's own goal"
    require (part.zone.isDisjoint cells.2) "the zones of two parts overlap"
    return (cells.1.union part.own, cells.2.union part.zone)

private structure Gathered (defender : Side) (phase : Nat) (parts : List Lemma) (own zone : CellSet) : Prop where
  fit : ∀ part ∈ parts, part.side = defender ∧ part.Fits phase ∧ part.goal = none
  apart : ∀ one ∈ parts, ∀ other ∈ parts, ∀ c, one.zone.Has c → other.zone.Has c → one = other
  own : ∀ c, own.Has c ↔ ∃ part ∈ parts, part.own.Has c
  zone : ∀ c, zone.Has c ↔ ∃ part ∈ parts, part.zone.Has c

private theorem gather_ok {defender phase parts cells} (h : gather defender phase parts = .ok cells) :
    Gathered defender phase parts cells.1 cells.2 := by
  refine foldlM_ok (fun done cells => Gathered defender phase done cells.1 cells.2) h (by constructor <;> simp) ?_
  intro done part before after _ ⟨fit, apart, own, zone⟩ h
  simp only [bind_ok, Lemma.requireFit_ok, require_ok, pure_ok, exists_unit, Option.isNone_iff_eq_none] at h
  obtain ⟨fits, passive, disjoint, rfl⟩ := h
  have := CellSet.not_has_of_isDisjoint disjoint
  constructor <;> simp only [List.mem_append, List.mem_singleton, CellSet.has_union] <;> grind

private def inside (part : Lemma) (cells : Cells) : Cells := fun c => cells c ∧ part.zone.Has c

private theorem inside_add {part : Lemma} {cells : Cells} {move} (h : ∀ c, move = some c → part.zone.Has c) :
    inside part (cells.add move) = (inside part cells).add move := by
  funext c; simp only [inside, Cells.add_apply]; grind

private theorem inside_add_outside {part : Lemma} {cells : Cells} {move} (h : ∀ c, move = some c → ¬ part.zone.Has c) :
    inside part (cells.add move) = inside part cells := by
  funext c; simp only [inside, Cells.add_apply]; grind

/-- The part's plan is safe on the stones in its zone, against at least so many more. -/
private def Running (s : Seat) (C : Lemma → Contest) (part : Lemma) (depth stones turn : Nat) (X Y : Cells) : Prop :=
  ∃ more, stones ≤ more ∧ s.Safe (C part) depth more turn (inside part X) (inside part Y)

/-- The `active` part is the one of the attacker's last stone. It is at the real turn, and the others wait at `phase`. -/
private theorem safe {s : Seat} {C : Lemma → Contest} {D : Contest} {parts : List Lemma} {phase bound}
    (defends : s.side ≠ s.attacker) (round : startsRound s.game s.attacker phase)
    (apart : ∀ one ∈ parts, ∀ other ∈ parts, ∀ c, one.zone.Has c → other.zone.Has c → one = other)
    (passive : ∀ part ∈ parts, ∀ X Y, ¬ (C part).won X Y)
    (zones : ∀ part ∈ parts, ∀ c, (C part).zone c → part.zone.Has c ∧ D.zone c)
    (lost : ∀ X Y, Y.AtMost bound → D.lost X Y → ∃ part ∈ parts, (C part).lost (inside part X) (inside part Y))
    (depth stones turn used) (X Y : Cells) (active : Option Lemma) (later : phase ≤ turn)
    (few : Y.AtMost used) (budget : used + stones ≤ bound)
    (playing : ∀ part, active = some part → part ∈ parts ∧ Running s C part depth stones turn X Y)
    (waiting : ∀ part ∈ parts, active ≠ some part → Running s C part depth stones phase X Y) :
    s.Safe D depth stones turn X Y := by
  have other : s.side.other = s.attacker := Side.other_eq.2 defends
  induction depth generalizing stones turn used X Y active with | zero => trivial | succ depth ih
  refine ⟨fun h => ?_, .inr ?_⟩
  · obtain ⟨part, m, h⟩ := lost X Y (few.mono (by omega)) h
    by_cases now : active = some part
    · exact (playing part now).2.elim fun _ safe => safe.2.1 h
    · exact (waiting part m now).elim fun _ safe => safe.2.1 h
  by_cases zero : stones = 0
  · rwa [if_pos zero]
  by_cases mine : s.game.mover turn = s.side <;> simp only [zero, mine, Seat.left, defends, other, if_true, if_false]
  · cases active with
    | none =>
      refine ⟨none, by simp, ih _ _ _ _ _ none (by omega) few budget (by simp) fun part m idle => ?_⟩
      rw [Cells.add_none]
      exact (waiting part m idle).imp fun _ h => ⟨h.1, h.2.shallower⟩
    | some part =>
      obtain ⟨m, more, le, safe⟩ := playing part rfl
      have next := safe.2.resolve_left (passive part m _ _)
      simp only [show more ≠ 0 by omega, mine, Seat.left, defends, if_true, if_false] at next
      obtain ⟨move, legal, safe⟩ := next
      have within (c h) := zones part m c (legal c h).1
      refine ⟨move, fun c h => ⟨(within c h).2, fun taken => (legal c h).2 ⟨taken, (within c h).1⟩⟩,
        ih _ _ _ _ _ (some part) (by omega) few budget ?_ fun rest m' idle => ?_⟩
      · rintro _ ⟨⟩
        exact ⟨m, more, le, by rwa [inside_add fun c h => (within c h).1]⟩
      · rw [Running, inside_add_outside fun c h has => idle (congrArg some (apart part m rest m' c (within c h).1 has))]
        exact (waiting rest m' idle).imp fun _ h => ⟨h.1, h.2.shallower⟩
  intro move legal
  have same := same_turns round turn later (other ▸ Side.eq_other.2 mine)
  have all (part) (m : part ∈ parts) : Running s C part (depth + 1) stones turn X Y := by
    by_cases now : active = some part
    · exact (playing part now).2
    · exact (waiting part m now).imp fun _ h => ⟨h.1, h.2.at_turn same⟩
  have untouched (part) (m : part ∈ parts) (h : ∀ c, move = some c → ¬ part.zone.Has c) :
      Running s C part depth (stones - 1) phase X (Y.add move) := by
    rw [Running, inside_add_outside h]
    exact (all part m).imp fun _ h => ⟨by omega, h.2.shallower.at_turn fun j => (same j).symm⟩
  by_cases hit : ∃ part ∈ parts, ∃ c, move = some c ∧ part.zone.Has c
  · obtain ⟨part, m, c, rfl, has⟩ := hit
    refine ih _ _ _ _ _ (some part) (by omega) (few.add _) (by omega) ?_ fun rest m' idle => untouched rest m' ?_
    · rintro _ ⟨⟩
      obtain ⟨more, le, safe⟩ := all part m
      have next := safe.2.resolve_left (passive part m _ _)
      simp only [show more ≠ 0 by omega, mine, Seat.left, other, if_true, if_false] at next
      refine ⟨m, more - 1, by omega, ?_⟩
      rw [inside_add (by simpa)]
      exact next _ fun d h => ⟨(legal d h).1, fun own => (legal d h).2 own.1⟩
    · rintro _ ⟨⟩ has'
      exact idle (congrArg some (apart part m rest m' c has has'))
  · exact ih _ _ _ _ _ none (by omega) (few.add _) (by omega) (by simp) fun part m _ =>
      untouched part m fun c h has => hit ⟨part, m, c, h, has⟩

private theorem least_le {parts : List Lemma} {first} :
    ∀ part ∈ parts, parts.foldr (fun part least => min part.bound least) first ≤ part.bound := by
  induction parts <;> grind

end Parts

def Board.parts (b : Board) (phase : Nat) (parts : List Lemma) : Checked Lemma := do
  let f ← expect (b.family b.attacker) "the rule does not serve this goal"
  let _ ← b.mover phase
  require (Parts.startsRound b.game b.attacker phase) "the turns from this phase do not come in the rounds that the rule needs"
  let cells ← Parts.gather b.attacker.other phase parts
  let bound := parts.foldr (fun part least => min part.bound least) forever
  let cap := outOfReach bound
  let needs := Array.ofFn (n := f.size) fun i =>
    if parts.any fun part => beyondZone (f.set i) (min (part.need i) cap) part.zone = 0 then 0 else cap
  return { side := b.attacker.other, phase, bound, own := cells.1, zone := cells.2, needs }

theorem Board.parts_sound {b : Board} {l : Lemma} {phase parts} (ok : b.Ok) (holds : ∀ part ∈ parts, Lemma.Holds b part)
    (h : b.parts phase parts = .ok l) : l.Holds b := by
  simp only [Board.parts, bind_ok, expect_ok, require_ok, pure_ok, exists_unit] at h
  obtain ⟨f, family, _, _, round, cells, gathered, rfl⟩ := h
  obtain ⟨fit, apart, own, zone⟩ := Parts.gather_ok gathered
  have least := Parts.least_le (parts := parts) (first := forever)
  generalize parts.foldr _ forever = bound at least ⊢
  refine ⟨⟨fun c h => ?_, fun c h => ?_, by simp, by simp⟩, fun turn fits depth => ?_⟩
  · exact (zone c).2 (((own c).1 h).imp fun part h => ⟨h.1, (holds part h.1).own c h.2⟩)
  · exact ((zone c).1 h).elim fun part h => (holds part h.1).zone c h.2
  obtain rfl : phase = turn := by simpa [Lemma.Fits] using fits
  rw [contest_race (f := f) (by simpa), given_race (f := f) (by simpa)]
  refine Parts.safe (C := (b.race · f)) (bound := bound) (by simp) round apart
    (fun part m => by simp [race, (fit part m).2.2]) (fun part m c h => ⟨h, (zone c).2 ⟨part, m, h⟩⟩) ?_
    _ _ _ 0 _ _ none (Nat.le_refl _) (Cells.atMost_empty (by simp)) (by simp) (by simp) fun part m _ => ?_
  · rintro X Y few (⟨i, lt, overrun⟩ | ⟨attacks, _⟩)
    · have few := few _ (ok.set_nodup family i)
      simp only [Lemma.need, Array.getD_eq_getD_getElem?, Array.getElem?_ofFn, dif_pos lt, Option.getD_some] at overrun
      split at overrun
      next covered =>
        obtain ⟨part, m, met⟩ := List.any_eq_true.1 covered
        refine ⟨part, m, .inl ⟨i, lt, .uncap (stones := bound) ?_ (Nat.le_trans (count_mono fun _ _ h => h.1) few)⟩⟩
        exact .of_beyondZone (zone := part.zone) (by simpa [Lemma.need] using met)
          (fun c inSet has => ⟨overrun.2.1 c inSet ((zone c).2 ⟨part, m, has⟩), has⟩) fun _ h => h
      · obtain ⟨low, _, many⟩ := overrun
        unfold outOfReach at low many; omega
    · simp at attacks
  · obtain ⟨side, fits, _⟩ := fit part m
    have safe := (holds part m).safe phase fits depth
    rw [contest_race (f := f) (by simpa [side]), given_race (f := f) (by simpa [side]), side] at safe
    refine ⟨part.bound, least part m, ?_⟩
    have mine : Parts.inside part cells.1.Has = part.own.Has := funext fun c => propext
      ⟨fun h => ((own c).1 h.1).elim fun other o => apart other o.1 part m c ((holds other o.1).own c o.2) h.2 ▸ o.2,
        fun h => ⟨(own c).2 ⟨part, m, h⟩, (holds part m).own c h⟩⟩
    rwa [mine, show Parts.inside part (fun _ => False) = fun _ => False by funext c; simp [Parts.inside]]

end Gamecert
