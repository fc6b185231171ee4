import Verified.Rules.Links.Hubs
/-! The AND rule for virtual connections, of Anshelevich, "A hierarchical approach to computer Hex" (2002). -/
namespace Gamecert
namespace Links

@[inline] def endsOf (link : Lemma) : Nat × Nat := link.ends.getD (0, 0)

/-- The zone and the bound of links that share no cells but `own`. -/
def gather (b : Board) (side : Side) (phase : Nat) (own : CellSet) (cited : List Lemma) : Checked (CellSet × Nat) :=
  cited.foldlM (init := (own, if side = .maker then 0 else forever)) fun (zone, bound) link => do
    link.requireFit side phase
    require link.ends.isSome "the cited lemma is not a link"
    let shared := link.zone.inter zone
    require (shared.isSubset own) s!"the cell {b.name ((shared.without own).toList.headD 0)} is in two zones"
    return (zone.union link.zone, together (b.seat side) bound link.bound)

/-- The links are added one by one to a plan that keeps them all. -/
theorem gather_ok {b : Board} {side phase own cited hubs result} (h : gather b side phase own cited = .ok result) (ok : b.Ok)
    (attacks : b.attacker = .maker) (has : hubsOf b side = some hubs) (noSets : b.family side.other = none)
    (alternate : ∀ turn, phase ≤ turn → b.game.mover (turn + 1) = (b.game.mover turn).other) (waits : b.game.mover phase ≠ side)
    (holds : ∀ link ∈ cited, link.Holds b ∧ ∀ c, link.own.Has c → own.Has c) (free : ∀ c, own.Has c → b.game.Free c) :
    (∀ c, own.Has c → result.1.Has c) ∧ (∀ c, result.1.Has c → b.game.Free c) ∧ ∀ depth,
      (b.seat side).Safe (keep (b.seat side) fun X => ∀ link ∈ cited, Joins b.game side hubs (endsOf link) X)
        depth result.2 phase own.Has fun c => b.game.Free c ∧ ¬ result.1.Has c := by
  refine foldlM_ok (fun done (result : CellSet × Nat) =>
    (∀ c, own.Has c → result.1.Has c) ∧ (∀ c, result.1.Has c → b.game.Free c) ∧ ∀ depth,
      (b.seat side).Safe (keep (b.seat side) fun X => ∀ link ∈ done, Joins b.game side hubs (endsOf link) X)
        depth result.2 phase own.Has fun c => b.game.Free c ∧ ¬ result.1.Has c)
    h ⟨fun _ => id, free, fun _ => keep_trivial nofun⟩ ?_
  rintro done link ⟨zone, bound⟩ after m ⟨inside, free, safe⟩ step
  simp only [bind_ok, Lemma.requireFit_ok, require_ok, pure_ok, exists_unit, Option.isSome_iff_exists] at step
  obtain ⟨⟨rfl, fits⟩, ⟨ends, isLink⟩, shared, rfl⟩ := step
  have shared := CellSet.has_of_isSubset shared
  obtain ⟨holds, owned⟩ := holds link m
  simp only [CellSet.has_union, CellSet.has_inter] at inside free shared ⊢
  refine ⟨fun c h => .inl (inside c h), fun c h => h.elim (free c) (holds.zone c), fun depth => ?_⟩
  have plan := holds.safe phase fits depth
  rw [Board.contest_plain noSets, Board.given_plain noSets, isLink,
    link_iff ok attacks has ⟨fun c h => holds.zone c (holds.own c h), fun _ => And.left⟩] at plan
  refine keep_both alternate waits (safe depth) (keep_better plan joins_upward owned fun _ => id)
    (fun _ _ h more link m => joins_upward _ _ (h link m) more) joins_upward
    (fun _ old new => List.forall_mem_append.2 ⟨old, by simpa [endsOf, isLink] using new⟩)
    (Nat.le_refl _) Seat.serves_self (absurd · waits) (by grind) (by simp only [Board.seat_game]; grind)

end Links

open Links in
/-- The side that does not move at `phase` joins the `ends`, or else its terminals, by its `own` stones and the cited links. -/
def Board.links (b : Board) (phase : Nat) (ends : Option (Nat × Nat)) (own : List Nat) (cited : List Lemma) : Checked Lemma := do
  let .connect _ [_, _] := b.game.goal | throw "the goal is not a connection of two terminals"
  let side := (b.game.mover phase).other
  require (b.attacker = .maker) "Maker is not the attacker"
  b.requireAlternation phase
  let hubs ← expect (hubsOf b side) "Breaker has no hubs, since no drawing was declared"
  b.requireFree own
  let own := cited.foldl (·.union ·.own) (CellSet.ofList own)
  let result ← gather b side phase own cited
  let groups := joinCells hubs (joinCells hubs (.new hubs.size) (b.game.placed side)) own.toList
  let groups := cited.foldl (fun groups link => groups.join (endsOf link).1 (endsOf link).2) groups
  let pair := ends.getD (0, 1)
  require (max pair.1 pair.2 < hubs.size ∧ groups.find pair.1 = groups.find pair.2) s!"{side.name} has not joined the ends"
  return { side, phase := some phase, bound := result.2, own, zone := result.1, ends }

private theorem has_owned {cited : List Lemma} {own : CellSet} {c} :
    (cited.foldl (·.union ·.own) own).Has c ↔ own.Has c ∨ ∃ link ∈ cited, link.own.Has c := by
  induction cited generalizing own <;> simp [or_assoc, *]

open Links in
/-- The side gets every cited connection, and with its own stones they join the ends. -/
theorem Board.links_sound {b : Board} {phase ends own cited l} (ok : b.Ok) (holds : ∀ link ∈ cited, Lemma.Holds b link)
    (h : b.links phase ends own cited = .ok l) : l.Holds b := by
  unfold links at h
  split at h
  case h_2 => simp at h
  rename_i goal
  extract_lets side owned pair at h
  simp only [bind_ok, require_ok, expect_ok, requireFree_ok, pure_ok, exists_unit] at h
  obtain ⟨attacks, alternate, hubs, has, free, result, gathered, ⟨-, joined⟩, rfl⟩ := h
  have noPaths : b.family .maker = none := by simpa [Game.setsOf, goal] using ok.hasFamily .maker
  have noSets (side) : b.family side = none := by
    cases side
    · exact noPaths
    · simpa [Game.setsOf, ok.makerBreaker noPaths] using ok.hasFamily .breaker
  have free (c) (h : owned.Has c) : b.game.Free c := by
    rcases has_owned.1 h with h | ⟨link, m, h⟩
    · exact (ok.free c).1 (free c (by simpa using h))
    · exact (holds link m).zone c ((holds link m).own c h)
  obtain ⟨inside, zoneFree, safe⟩ := gather_ok gathered ok attacks has (noSets _) (requireAlternation_ok alternate) Side.ne_other
    (fun link m => ⟨holds link m, fun c h => has_owned.2 (.inr ⟨link, m, h⟩)⟩) free
  refine ⟨⟨inside, zoneFree, nofun, fun _ => noPaths⟩, fun turn fits depth => ?_⟩
  obtain rfl : phase = turn := by simpa [Lemma.Fits] using fits
  have follows (Z : Cells) (held : ∀ c, owned.Has c → Z c) (kept : ∀ link ∈ cited, Joins b.game side hubs (endsOf link) Z) :
      Joins b.game side hubs pair Z := by
    refine List.foldlRecOn (motive := Linked hubs _) cited _ ((Linked.new.joinCells ?_).joinCells ?_)
      (fun _ h link m => h.join (kept link m)) _ _ joined
    · refine fun c m => ⟨fun free => absurd m (free.not_placed _), fun _ => ?_⟩
      revert m; cases side
      · simp
      · exact fun m => ⟨fun h => absurd m (ok.valid.apart c h), nofun⟩
    · exact fun c m => have m := CellSet.mem_toList.1 m; ⟨fun _ => held c m, absurd (free c m)⟩
  have plan := (link_iff ok attacks has ⟨free, fun _ => And.left⟩).2 <|
    keep_mono (safe depth) (fun _ _ h more link m => joins_upward _ _ (h link m) more) owned.Has follows Seat.serves_self
      (fun _ => id) (fun _ => id) fun c h => ⟨h, fun given => given.2 (inside c h)⟩
  rw [contest_plain (noSets _), given_plain (noSets _)]
  cases ends with
  | none => exact of_terminals ok attacks has goal noPaths ⟨free, fun _ => And.left⟩ plan
  | some _ => exact plan

end Gamecert
