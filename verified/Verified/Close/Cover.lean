import Verified.Close.Goals
import Verified.Close.Play
/-! The real play that follows a lemma's plan, from the start or from a first stone. -/
namespace Gamecert

/-- At the outset the side has at most the stone `mine` and the opponent `theirs`, and the attacker has `stones` left. -/
structure Lemma.Applies (b : Board) (l : Lemma) (mine theirs : Option Nat) (stones : Nat) : Prop where
  ordinary : l.ends = none
  outside : ∀ c, theirs = some c → b.game.Free c ∧ ¬ l.zone.Has c
  turns : l.side ≠ b.attacker → stones + theirs.toList.length ≤ b.turns
  stopped : ∀ f, b.family l.side.other = some f → ∀ i < f.size, (∃ c ∈ f.set i, mine = some c) ∨
    let need := min (l.need i) (if l.side = b.attacker then blocked else outOfReach stones)
    need < blocked ∧ need + (theirs.toList.filter (· ∈ f.set i)).length ≤ (f.set i).length

/-- The real position, as the plan sees it. -/
structure Lemma.Tracks (b : Board) (l : Lemma) (mine theirs : Option Nat) (stones left : Nat) (X Y : Cells)
    (position : Position) : Prop
    extends b.game.Reachable position where
  own : ∀ c, X c ∨ mine = some c → position l.side c
  named : ∀ c, position l.side.other c → c ∈ b.game.placed l.side.other ∨ Y c ∨ theirs = some c
  given : ∀ c, b.given l c → Y c
  le : left ≤ stones
  few : l.side ≠ b.attacker → (b.family l.side.other).isSome → Y.AtMost (stones - left)

variable {b : Board} {l : Lemma} {mine theirs : Option Nat} {stones left : Nat} {X Y : Cells} {position : Position}

/-- With no sets to watch, the opponent's first stone is among those that the plan grants it. -/
private theorem Lemma.Tracks.named_plain (t : l.Tracks b mine theirs stones left X Y position)
    (applies : l.Applies b mine theirs stones)
    (family : b.family l.side.other = none) (c) (h : position l.side.other c) : c ∈ b.game.placed l.side.other ∨ Y c :=
  (t.named c h).imp_right fun h => h.elim id fun first => t.given c ⟨family, applies.outside c first⟩

private theorem Lemma.Tracks.won (t : l.Tracks b mine theirs stones left X Y position) (ok : b.Ok)
    (applies : l.Applies b mine theirs stones)
    {X' : Cells} (own : ∀ c, X' c → position l.side c) (won : (b.contest l).won X' Y) : b.game.HasWon position l.side := by
  cases family : b.family l.side.other with
  | some f =>
    rw [b.contest_race family] at won
    obtain ⟨_, _, reaches⟩ := won
    exact reaches.hasWon ok family (t.placed _) fun c h => own c h.1
  | none =>
    have named := t.named_plain applies family
    have placed := t.placed
    rw [b.contest_plain family, applies.ordinary] at won
    cases side : l.side <;> rw [side] at won own named
    · exact Board.MakerHas.reached ok won (by grind) named
    · exact Board.hasWon_of_blocks ok (ok.family_breaker family) won.1 won.2 (placed _) own

private theorem Lemma.Tracks.overrun {f} (t : l.Tracks b mine theirs stones left X Y position) (ok : b.Ok)
    (applies : l.Applies b mine theirs stones) (family : b.family l.side.other = some f)
      (h : b.game.HasWon position l.side.other) :
    ∃ i < f.size, Overrun (f.set i) (l.need i) l.zone.Has Y := by
  obtain ⟨set, live, filled⟩ := Board.live_of_hasWon ok family h fun c m => t.apart _ c (t.placed _ c (by simpa using m))
  have ⟨ascending, free⟩ := live.free ok.valid
  have distinct : set.Nodup := ascending.imp Nat.ne_of_lt
  have named (c) (m : c ∈ set) : Y c ∨ theirs = some c := (t.named c (filled c m)).resolve_left ((free c m).not_placed _)
  have many : set.length ≤ count Y set + (theirs.toList.filter (· ∈ set)).length := by
    cases theirs with
    | none => simp [count_eq_length.2 (by simpa using named)]
    | some cell =>
      have := count_le_succ (X := Y) (Y := fun _ => True) distinct cell (by grind)
      rw [count_eq_length.2 (by simp)] at this
      by_cases m : cell ∈ set <;> simpa [m] using this
  have few (d) := t.few d (by simp [family]) set distinct
  obtain ⟨i, lt, rfl⟩ := Family.mem_sets.1 <| (ok.family _ _ family set).2 ⟨live, fun attacks => by
    have d := Side.other_eq.1 attacks
    have := few d; have := applies.turns d; have := theirs.toList.length_filter_le (· ∈ set); omega⟩
  rcases applies.stopped f family i lt with ⟨c, m, own⟩ | ⟨finite, lacks⟩
  · exact (t.apart _ c (t.own c (.inr own)) (filled c m)).elim
  have inZone (c) (m : c ∈ f.set i) (z : l.zone.Has c) : Y c := (named c m).resolve_right fun first =>
      (applies.outside c first).2 z
  refine ⟨i, lt, ?_⟩
  by_cases attacks : l.side = b.attacker <;> simp only [attacks, if_true, if_false] at finite lacks
  · exact ⟨by omega, inZone, by omega⟩
  · exact .uncap (stones := stones) ⟨finite, inZone, by omega⟩ (by have := few attacks; omega)

private theorem Lemma.Tracks.lost (t : l.Tracks b mine theirs stones left X Y position) (ok : b.Ok)
    (applies : l.Applies b mine theirs stones)
    (h : b.game.HasWon position l.side.other) : (b.contest l).lost X Y := by
  cases family : b.family l.side.other with
  | some f => rw [b.contest_race family]; exact .inl (t.overrun ok applies family h)
  | none =>
    have named := t.named_plain applies family
    have ⟨placed, apart⟩ := t.toReachable
    have own := t.own
    have unplaced := @Game.Free.not_placed b.game
    rw [b.contest_plain family, applies.ordinary]
    cases side : l.side <;> simp only [side, Side.other] at h own named family
    · simp only [Game.HasWon, ok.makerBreaker family] at h
      refine fun has => h (Board.MakerHas.reached ok has (fun c h => ?_) named)
      exact h.elim (fun m => apart .maker c (placed _ c m)) fun h theirs => (named c theirs).elim (unplaced h.1 _) h.2
    · exact Board.makerHas_of_reached ok (.inr family) h (fun c m => apart .breaker c (placed _ c m))
        (fun c free h => (named c h).resolve_left (unplaced free _)) fun c h => h.elim (placed _ c) fun h => own c (.inl h)

private theorem Lemma.Tracks.full (t : l.Tracks b mine theirs stones left X Y position) (ok : b.Ok) (formed : l.Formed b)
    (applies : l.Applies b mine theirs stones) (attacks : l.side = b.attacker) (full : b.game.empties position = 0)
    (alive : ¬ (b.contest l).lost X Y) : b.game.HasWon position l.side := by
  have owned (c) (lt : c < b.game.names.size) (h : ¬ position l.side.other c) : position l.side c :=
    Classical.byContradiction fun k => Game.empties_eq_zero.1 full c ⟨lt, fun s => by have := @Side.eq_other s l.side; grind⟩
  have unnamed (c) (free : b.game.Free c) (zone : l.zone.Has c ∨ b.family l.side.other = none) (h : ¬ Y c) : position l.side c :=
    owned c free.1 fun theirs => by
      have := t.named c theirs; have := free.not_placed l.side.other; have := applies.outside c; have := t.given c
      unfold Board.given at this; grind
  cases family : b.family l.side.other with
  | some f =>
    rw [b.contest_race family] at alive
    obtain ⟨goal, has, reaches⟩ := Classical.byContradiction fun h => alive (.inr ⟨attacks, h⟩)
    exact reaches.hasWon ok family (t.placed _) fun c h =>
      have z := formed.goal goal has c h.2
      unnamed c (formed.zone c z) (.inl z) h.1
  | none =>
    by_cases side : l.side = .maker
    · refine t.won ok applies (X' := fun c => b.game.Free c ∧ ¬ Y c) (fun c h => unnamed c h.1 (.inr family) h.2) ?_
      rw [b.contest_plain family, side] at alive ⊢
      exact Classical.not_not.1 alive
    have side : l.side = .breaker := Side.eq_other.2 side
    have unwon := mt (t.lost ok applies) alive
    simp only [side, Side.other, Game.HasWon, ok.makerBreaker family] at unwon owned ⊢
    exact fun reached => unwon ((ok.valid.reached_on_board reached).mono (by grind) fun _ => id)

theorem Lemma.Applies.follows (applies : l.Applies b mine theirs stones) (ok : b.Ok) (formed : l.Formed b) :
    (b.seat l.side).Follows (b.contest l) (l.Tracks b mine theirs stones) where
  won t := t.won ok applies fun c h => t.own c (.inl h)
  lost t := t.lost ok applies
  full t := t.full ok formed applies
  own {k X Y position} t room move legal := by
    -- Where the plan passes, or wants a cell that the side has, any cell will do.
    obtain ⟨cell, empty, taken⟩ : ∃ cell, b.game.Empty position cell ∧ ∀ c, move = some c → position l.side c ∨ c = cell := by
      by_cases needed : ∃ c, move = some c ∧ ¬ position l.side c
      · obtain ⟨c, rfl, lacks⟩ := needed
        have ⟨zone, unnamed⟩ := legal c rfl
        have ⟨free, inside⟩ : b.game.Free c ∧ l.zone.Has c := by
          cases family : b.family l.side.other with
          | some f => rw [b.contest_race family] at zone; exact ⟨formed.zone c zone, zone⟩
          | none =>
            rw [b.contest_plain family, Board.plain_zone] at zone
            exact ⟨zone, Decidable.byContradiction fun h => unnamed (t.given c ⟨family, zone, h⟩)⟩
        refine ⟨c, ⟨free.1, fun s => ?_⟩, by simp⟩
        have := t.named c; have := free.not_placed l.side.other; have := applies.outside c; have := @Side.eq_other s l.side
        grind
      · exact (Game.exists_empty room).imp fun cell empty => ⟨empty, by grind⟩
    have ⟨_, own, named, given, le, few⟩ := t
    exact ⟨cell, empty, t.place empty, by simp only [Board.seat_side]; grind, by simpa using named, given,
      by unfold Seat.left; grind, fun d => by simpa [Seat.left, d] using few d⟩
  their {k X Y position} t some cell empty := by
    have ⟨_, own, named, given, le, few⟩ := t
    refine ⟨⟨⟨empty.1, fun s m => empty.2 s (t.placed s cell m)⟩, fun h => empty.2 _ (own cell (.inl h))⟩, t.place empty,
      by grind, by simp only [Board.seat_side]; grind, by grind, by unfold Seat.left; grind,
      fun d sets => ((few d sets).add _).mono ?_⟩
    have := some d
    simp only [Seat.left, Board.seat_side, Board.seat_attacker, Side.other_eq.2 d, if_true]; omega

end Gamecert
