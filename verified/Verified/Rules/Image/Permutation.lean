import Verified.Lemma.Meaning
import Verified.Rules.Image.Lookup
/-! A permutation of the free cells carries plans along, and goals too if it keeps their lists. -/
namespace Gamecert.Image

/-- Two inverse maps that move only free cells. The image of the cells `X` is `fun c => X (back c)`. -/
structure Permutes (g : Game) (forth back : Nat → Nat) : Prop where
  back_forth : ∀ c, back (forth c) = c
  forth_back : ∀ c, forth (back c) = c
  fixed : ∀ c, ¬ g.Free c → forth c = c

variable {g : Game} {forth back : Nat → Nat}

theorem Permutes.symm (p : Permutes g forth back) : Permutes g back forth :=
  ⟨p.forth_back, p.back_forth, fun c h => by simpa [p.fixed c h] using p.back_forth c⟩

theorem Permutes.free (p : Permutes g forth back) (c) : g.Free (back c) ↔ g.Free c := by
  have := p.fixed (back c); have := p.symm.fixed c; have := p.forth_back c
  grind

theorem Permutes.placed (p : Permutes g forth back) (side c) : back c ∈ g.placed side ↔ c ∈ g.placed side := by
  by_cases free : g.Free c
  · simp [free.not_placed, ((p.free c).2 free).not_placed]
  · rw [p.symm.fixed c free]

private theorem Permutes.add (p : Permutes g forth back) (X : Cells) (move : Option Nat) :
    Cells.add (fun c => X (back c)) (move.map forth) = fun c => X.add move (back c) := by
  have := p.back_forth; have := p.forth_back
  funext c; cases move <;> simp <;> grind

theorem Permutes.safe {s : Seat} {C D : Contest} {depth stones turn X Y} (p : Permutes s.game forth back)
    (zone : ∀ c, C.zone (back c) → D.zone c)
    (won : ∀ X Y, C.won X Y → D.won (fun c => X (back c)) fun c => Y (back c))
    (lost : ∀ X Y, D.lost (fun c => X (back c)) (fun c => Y (back c)) → C.lost X Y)
    (h : s.Safe C depth stones turn X Y) : s.Safe D depth stones turn (fun c => X (back c)) fun c => Y (back c) := by
  refine h.simulate (fun _ X Y X' Y' => X' = (fun c => X (back c)) ∧ Y' = fun c => Y (back c))
    ?_ ?_ ?_ ?_ s.serves_self ⟨rfl, rfl⟩
  · rintro _ X Y _ _ ⟨rfl, rfl⟩; exact won X Y
  · rintro _ X Y _ _ ⟨rfl, rfl⟩; exact lost X Y
  · rintro _ X Y _ _ ⟨rfl, rfl⟩ _ move legal
    refine ⟨move.map forth, fun c h => (legal (back c) ?_).imp_left (zone c), p.add X move, rfl⟩
    obtain ⟨d, rfl, rfl⟩ := Option.map_eq_some_iff.1 h
    rw [p.back_forth]
  · rintro _ X Y _ _ ⟨rfl, rfl⟩ _ real legal
    refine ⟨real.map back, fun c h => ?_, rfl, ?_⟩
    · obtain ⟨d, eq, rfl⟩ := Option.map_eq_some_iff.1 h
      exact (legal d eq).imp_left (p.free d).2
    · rw [← p.add]; cases real <;> simp [p.forth_back]

theorem count_image {image set : List Nat} {map} (perm : image.Perm (set.map map)) (X : Cells) :
    count X image = count (fun c => X (map c)) set := by
  rw [count, perm.countP_eq, List.countP_map]; rfl

theorem forall_image {image set : List Nat} {map} (perm : image.Perm (set.map map)) (X : Cells) :
    (∀ c ∈ image, X c) ↔ ∀ c ∈ set, X (map c) := by
  simp only [perm.mem_iff, List.forall_mem_map]

def KeepsGoal (map : Nat → Nat) : Goal → Prop
  | .fill sets | .share sets .. | .lead sets _ => Keeps sets map
  | .connect hubs terminals => Keeps hubs map ∧ Keeps terminals map

/-- A chain goes to a chain, between any hubs that hold the images of its ends. An empty chain needs a stone to stand on. -/
private theorem joined_image {hubs : List (List Nat)} {X X' : Cells} {a b a'} (keeps : Keeps hubs forth)
    (own : ∀ c, X c → X' (forth c)) (h : Joined hubs X a b) (stone : ∃ c ∈ hubs.getD a [], X c)
    (first : ∀ c ∈ hubs.getD a [], forth c ∈ hubs.getD a' []) (b')
    (last : ∀ c ∈ hubs.getD b [], forth c ∈ hubs.getD b' []) : Joined hubs X' a' b' := by
  induction h generalizing b' with
  | stay =>
    obtain ⟨c, m, has⟩ := stone
    exact .step _ (.stay _) (own c has) (first c m) (last c m)
  | @step middle _ cell _ has inMiddle inLast ih =>
    obtain ⟨image, m, perm⟩ := keeps (hubs.getD middle []) (by grind)
    obtain ⟨j, lt, rfl⟩ := List.getElem_of_mem m
    have through (c) (h : c ∈ hubs.getD middle []) : forth c ∈ hubs.getD j [] := by
      simpa [lt] using perm.mem_iff.2 (List.mem_map_of_mem h)
    exact .step _ (ih j through) (own cell has) (through cell inMiddle) (last cell inLast)

theorem Permutes.reached {goal : Goal} {M B : Cells} (p : Permutes g forth back) (keeps : KeepsGoal forth goal)
    (keepsBack : KeepsGoal back goal) (h : goal.Reached M B) : goal.Reached (fun c => M (back c)) fun c => B (back c) := by
  cases goal with
  | fill sets | share sets | lead sets =>
    obtain ⟨set, m, h⟩ := h
    obtain ⟨image, m, perm⟩ := keeps set m
    exact ⟨image, m, by simpa only [forall_image perm, count_image perm, perm.length_eq, List.length_map, p.back_forth] using h⟩
  | connect hubs terminals =>
    have all : Keeps (terminals ++ hubs) forth := fun set m => (List.mem_append.1 m).elim
      (fun m => (keeps.2 set m).imp fun _ => .imp_left (List.mem_append_left _))
      fun m => (keeps.1 set m).imp fun _ => .imp_left (List.mem_append_right _)
    have source (a') (lt : a' < terminals.length) : ∃ a < terminals.length,
        ∀ c ∈ (terminals ++ hubs).getD a [], forth c ∈ (terminals ++ hubs).getD a' [] := by
      obtain ⟨_, m, perm⟩ := keepsBack.2 _ (List.getElem_mem lt)
      obtain ⟨a, lt', rfl⟩ := List.getElem_of_mem m
      refine ⟨a, lt', ?_⟩
      simp only [List.getD_eq_getElem?_getD, List.getElem?_append_left, lt, lt', List.getElem?_eq_getElem, Option.getD_some,
        forall_image perm, p.forth_back]
      exact fun _ m => m
    intro a' ha' b' hb'
    by_cases same : a' = b'
    · exact same ▸ .stay _
    obtain ⟨a, ha, first⟩ := source a' ha'
    obtain ⟨b, hb, last⟩ := source b' hb'
    refine joined_image all (by simp [p.back_forth]) (h a ha b hb) ?_ first b' last
    obtain ⟨other, lt, ne⟩ : ∃ other < terminals.length, other ≠ a := ⟨if a = 0 then 1 else 0, by grind⟩
    cases h other lt a ha with
    | stay => exact absurd rfl ne
    | step cell _ has _ m => exact ⟨cell, m, has⟩

end Gamecert.Image
