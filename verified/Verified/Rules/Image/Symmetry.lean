import Verified.Rules.Image.Permutation
/-! The rule `symmetry`, and `image` under one. -/
namespace Gamecert
open Image

structure Symmetry where
  /-- Only the entries of free cells count. -/
  cells : Array Nat
  /-- For each set of Maker's family, the set that goes to it. -/
  makerOrigins : Array Nat
  breakerOrigins : Array Nat
  /-- Whether it also sends the attacker's dropped sets to such sets. -/
  keepsDropped : Bool

namespace Symmetry

@[inline] def origins (s : Symmetry) : Side → Array Nat
  | .maker => s.makerOrigins
  | .breaker => s.breakerOrigins

@[inline] def carry (free : CellSet) (table : Array Nat) (cell : Nat) : Nat :=
  if free.contains cell then table.getD cell 0 else cell

private def keepsGoal (map : Nat → Nat) : Goal → Bool
  | .fill sets | .share sets .. | .lead sets _ => keeps sets.toArray map
  | .connect hubs terminals =>
    -- The format also asks that a repeated terminal go to one that is repeated as often.
    let sorted map := (places terminals.toArray map).toList.mergeSort
    keeps hubs.toArray map && keeps terminals.toArray map && sorted map == sorted id

private theorem keepsGoal_ok {map goal} (h : keepsGoal map goal) : KeepsGoal map goal := by
  cases goal with
  | fill sets | share sets | lead sets => exact Keeps.of_keeps (sets := sets.toArray) h
  | connect hubs terminals =>
    simp only [keepsGoal, Bool.and_eq_true] at h
    exact ⟨Keeps.of_keeps h.1.1, Keeps.of_keeps h.1.2⟩

private def findOrigins (family : Option Family) (forth back : Nat → Nat) : Checked (Array Nat) :=
  match family with
  | none => pure #[]
  | some f => do
    let origins := places f.sets back
    require (keeps f.sets forth ∧ origins.all (· < f.sets.size)) "the map is not a symmetry of the game"
    return origins

private theorem findOrigins_ok {family forth back origins} (h : findOrigins family forth back = .ok origins) (f)
    (eq : family = some f) : keeps f.sets forth ∧ keeps f.sets back ∧ places f.sets back = origins := by
  simp only [eq, findOrigins, bind_ok, require_ok, pure_ok, exists_unit] at h
  exact ⟨h.1.1, h.1.2, h.2⟩

/-- What was checked of the symmetry and of its inverse `back`. -/
structure Ok (b : Board) (s : Symmetry) (forth back : Nat → Nat) : Prop where
  permutes : Permutes b.game forth back
  sets : ∀ side f, b.family side = some f → keeps f.sets forth ∧ keeps f.sets back ∧ places f.sets back = s.origins side
  goal : b.family .maker = none → KeepsGoal forth b.game.goal ∧ KeepsGoal back b.game.goal
  dropped : s.keepsDropped → Keeps b.dropped forth ∧ Keeps b.dropped back

def declare (b : Board) (images : List Nat) : Checked Symmetry := do
  let cells := images.toArray
  let count := b.game.names.size
  let message := "the map is not a symmetry of the game"
  require (cells.size = count) message
  let forth := carry b.free cells
  let inverse := preimages count (some <| forth ·)
  let back := carry b.free inverse
  require ((List.range count).all fun c => back (forth c) = c ∧ forth (back c) = c) message
  require ((b.family .maker).isSome || ((List.range count).all (fun c => forth c = cells.getD c 0) &&
    keepsGoal forth b.game.goal && keepsGoal back b.game.goal)) message
  let makerOrigins ← findOrigins (b.family .maker) forth back
  let breakerOrigins ← findOrigins (b.family .breaker) forth back
  return { cells, makerOrigins, breakerOrigins, keepsDropped := keeps b.dropped.toArray forth && keeps b.dropped.toArray back }

variable {b : Board} {s : Symmetry} {forth back : Nat → Nat}

theorem declare_ok {images} (ok : b.Ok) (h : declare b images = .ok s) : ∃ back, s.Ok b (carry b.free s.cells) back := by
  simp only [declare, bind_ok, require_ok, pure_ok, exists_unit] at h
  generalize preimages _ _ = inverse at h
  obtain ⟨_, undo, goal, _, maker, _, breaker, rfl⟩ := h
  have fixed (table c) (h : ¬ b.game.Free c) : carry b.free table c = c := by simp [carry, ok.free, h]
  have undo (c) : carry b.free inverse (carry b.free images.toArray c) = c ∧
      carry b.free images.toArray (carry b.free inverse c) = c := by
    by_cases free : b.game.Free c
    · exact of_decide_eq_true (List.all_eq_true.1 undo c (List.mem_range.2 free.1))
    · simp only [fixed _ c free, and_self]
  refine ⟨carry b.free inverse, ⟨(undo · |>.1), (undo · |>.2), fixed _⟩, fun side => ?_, fun none => ?_, fun h => ?_⟩
  · cases side
    · exact findOrigins_ok maker
    · exact findOrigins_ok breaker
  · simp only [none, Option.isSome_none, Bool.false_or, Bool.and_eq_true] at goal
    exact ⟨keepsGoal_ok goal.1.2, keepsGoal_ok goal.2⟩
  · exact (Bool.and_eq_true_iff.1 h).imp Keeps.of_keeps Keeps.of_keeps

def moved (free : CellSet) (table : Array Nat) (cells : CellSet) : CellSet := .ofList (cells.toList.map (carry free table))

private theorem has_moved {g free table} (p : Permutes g (carry free table) back) (cells : CellSet) :
    (moved free table cells).Has = fun c => cells.Has (back c) := by
  funext c
  simp only [moved, CellSet.has_ofList, List.mem_map, CellSet.mem_toList, eq_iff_iff]
  exact ⟨fun ⟨d, has, eq⟩ => by rwa [← eq, p.back_forth], fun has => ⟨_, has, p.forth_back c⟩⟩

def image (b : Board) (s : Symmetry) (cited : Lemma) : Checked Lemma := do
  require cited.ends.isNone "a virtual connection has no image"
  -- Under an embedding, a win may have come to rest on a dropped set.
  require (b.embeds → s.keepsDropped) "the map is not a symmetry of the game"
  let move := moved b.free s.cells
  return { cited with
    own := move cited.own, zone := move cited.zone, goal := cited.goal.map move
    needs := (s.origins cited.side.other).map cited.need }

private theorem fills_image {side} {X : Cells} (undo : ∀ c, back (forth c) = c)
    (sets : ∀ f, b.family side = some f → keeps f.sets forth) (dropped : b.embeds → Keeps b.dropped forth)
    (h : b.Fills side X) : b.Fills side fun c => X (back c) := by
  obtain ⟨f, family, set, m | ⟨embeds, m⟩, full⟩ := h
  · obtain ⟨image, m, perm⟩ := Keeps.of_keeps (sets f family) set (by simpa)
    exact ⟨f, family, image, .inl (by simpa using m), by simpa only [forall_image perm, undo]⟩
  · obtain ⟨image, m, perm⟩ := dropped embeds set m
    exact ⟨f, family, image, .inr ⟨embeds, m⟩, by simpa only [forall_image perm, undo]⟩

private theorem Ok.fills (ok : s.Ok b forth back) (dropped : b.embeds → s.keepsDropped) (side) (X : Cells) :
    b.Fills side (fun c => X (back c)) ↔ b.Fills side X :=
  ⟨fun h => by
    simpa only [ok.permutes.back_forth] using
      fills_image ok.permutes.forth_back (ok.sets side · · |>.2.1) (fun h => (ok.dropped (dropped h)).2) h,
    fills_image ok.permutes.back_forth (ok.sets side · · |>.1) fun h => (ok.dropped (dropped h)).1⟩

private theorem Ok.reaches (ok : s.Ok b forth back) (dropped : b.embeds → s.keepsDropped) (side) (X : Cells) :
    b.Reaches side (fun c => X (back c)) ↔ b.Reaches side X := by
  simp only [Board.Reaches, ok.fills dropped side X, ok.fills dropped side.other (¬ X ·)]

private theorem Ok.makerHas (ok : s.Ok b forth back) (dropped : b.embeds → s.keepsDropped) (M B : Cells) :
    b.MakerHas (fun c => M (back c)) (fun c => B (back c)) ↔ b.MakerHas M B := by
  unfold Board.MakerHas; split
  · exact ok.fills dropped _ M
  have p := ok.permutes
  obtain ⟨keeps, keepsBack⟩ := ok.goal (Option.not_isSome_iff_eq_none.1 ‹_›)
  exact ⟨fun h => by simpa only [p.back_forth, p.symm.placed] using p.symm.reached keepsBack keeps h,
    fun h => by simpa only [p.placed] using p.reached keeps keepsBack h⟩

private theorem Ok.plain_safe {side depth stones turn X Y} (ok : s.Ok b forth back) (dropped : b.embeds → s.keepsDropped)
    (h : (b.seat side).Safe (b.plain side b.MakerHas) depth stones turn X Y) :
    (b.seat side).Safe (b.plain side b.MakerHas) depth stones turn (fun c => X (back c)) fun c => Y (back c) := by
  have inReach (B : Cells) := ok.makerHas dropped (fun c => b.game.Free c ∧ ¬ B c) B
  simp only [ok.permutes.free] at inReach
  refine Permutes.safe (s := b.seat side) ok.permutes (by simp [ok.permutes.free]) (fun X Y => ?_) (fun X Y => ?_) h <;>
    cases side <;> simp only [Board.plain, inReach, ok.makerHas dropped] <;> exact id

private theorem Ok.race_safe {l cited : Lemma} {f depth stones turn X Y} (ok : s.Ok b forth back)
    (dropped : b.embeds → s.keepsDropped) (family : b.family cited.side.other = some f) (side : l.side = cited.side)
    {move : CellSet → CellSet} (has : ∀ cells, (move cells).Has = fun c => cells.Has (back c))
    (zone : l.zone = move cited.zone) (goal : l.goal = cited.goal.map move)
    (needs : l.needs = (s.origins cited.side.other).map cited.need)
    (h : (b.seat cited.side).Safe (b.race cited f) depth stones turn X Y) :
    (b.seat cited.side).Safe (b.race l f) depth stones turn (fun c => X (back c)) fun c => Y (back c) := by
  have won (X Y : Cells) : (b.race cited f).won X Y → (b.race l f).won (fun c => X (back c)) fun c => Y (back c) :=
    fun ⟨cells, eq, h⟩ => ⟨move cells, by simp [goal, eq], by rw [side, has]; exact (ok.reaches dropped _ _).2 h⟩
  refine Permutes.safe (s := b.seat cited.side) ok.permutes (by simp [Board.race, zone, has]) won ?_ h
  rintro X Y (⟨i, lt, overrun⟩ | ⟨attacks, stuck⟩)
  · obtain ⟨_, keeps, origins⟩ := ok.sets _ f family
    have found := places_lt keeps lt
    have perm := places_perm lt found
    have need : l.need i = cited.need ((places f.sets back).getD i 0) := by
      have : i < f.sets.size := lt
      rw [Lemma.need, needs, ← origins]; simp [this]
    rw [need, zone, has] at overrun
    exact .inl ⟨_, found, overrun.1, (forall_image perm _).2 overrun.2.1,
      Nat.le_trans overrun.2.2 (Nat.le_of_eq (count_image perm Y).symm)⟩
  · exact .inr ⟨side ▸ attacks, fun h => stuck (won (¬ Y ·) Y h)⟩

theorem image_sound {l cited : Lemma} (ok : s.Ok b (carry b.free s.cells) back) (holds : cited.Holds b)
    (h : s.image b cited = .ok l) : l.Holds b := by
  simp only [image, bind_ok, require_ok, pure_ok, exists_unit, Option.isNone_iff_eq_none] at h
  obtain ⟨ends, dropped, rfl⟩ := h
  have has := has_moved ok.permutes
  refine ⟨⟨?_, ?_, ?_, holds.ends⟩, fun turn fits depth => ?_⟩
  · simp only [has]; exact fun c => holds.own _
  · simp only [has]; exact fun c h => (ok.permutes.free c).1 (holds.zone _ h)
  · simp only [Option.map_eq_some_iff]
    rintro _ ⟨goal, eq, rfl⟩
    simp only [has]; exact fun c => holds.goal goal eq _
  have safe := holds.safe turn fits depth
  cases family : b.family cited.side.other with
  | none =>
    rw [Board.contest_plain family, Board.given_plain family, ends] at safe
    rw [Board.contest_plain (by exact family), Board.given_plain (by exact family)]
    simpa only [has, ends, Board.target, ok.permutes.free] using ok.plain_safe dropped safe
  | some f =>
    rw [Board.contest_race family, Board.given_race family] at safe
    rw [Board.contest_race (f := f) (by exact family), Board.given_race (f := f) (by exact family)]
    simp only [has]
    exact ok.race_safe dropped family (by rfl) has (by rfl) (by rfl) (by rfl) safe

end Symmetry
end Gamecert
