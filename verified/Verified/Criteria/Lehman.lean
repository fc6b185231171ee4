import Verified.Criteria.Lehman.Cut
import Verified.Criteria.Lehman.Forests
import Verified.Criteria.Lehman.Trees
/-! Lehman's theorem, for connections in which the cells are the edges of a graph. -/
namespace Gamecert
open Lehman

/-- The tree and Maker's stones join all these vertices. -/
private def spans (s : Start) (graph : Graph) (vertices tree : List Nat) : Bool :=
  let groups := graph.parts (tree ++ (List.range s.owners.size).filter (s.owner · = some .maker))
  let root := groups.find (vertices.headD 0)
  vertices.all (groups.find · = root)

def Start.requireTrees (s : Start) (one other : List Nat) : Checked Unit := do
  let graph ← Graph.new s
  let _ ← graph.take s (one ++ other)
  let vertices := List.range graph.terminals ++ (one ++ other).flatMap graph.hubs.through
  require (spans s graph vertices one ∧ spans s graph vertices other)
    "the trees do not both join the terminals and each other's vertices"

def Start.requireForests (s : Start) (ends : Nat × Nat) (one other : List Nat) : Checked Unit := do
  let graph ← Graph.new s
  let conceded := graph.conceded s (← graph.take s (one ++ other))
  require (ends.1 < graph.terminals ∧ ends.2 < graph.terminals) "the ends are not two terminals"
  require (conceded.find ends.1 ≠ conceded.find ends.2) "the ends are joined without the forests"
  let linked := conceded.join ends.1 ends.2
  require (isForest graph.ends linked one ∧ isForest graph.ends linked other) "a forest has a cycle or joins the ends"

def Start.requireCut (s : Start) (cut : List Nat) : Checked Unit := do
  let graph ← Graph.new s
  let conceded := graph.conceded s (← graph.take s cut)
  require ((s.turns.take cut.length).count .maker < rank (0, ·) conceded 0 (List.range graph.terminals))
    "Maker may get enough edges of the cut"

variable {s : Start} {graph : Graph}

private theorem spans_sound {vertices tree} (h : spans s graph vertices tree) (free : ∀ c ∈ tree, s.game.Empty s.position c) :
    Spans graph vertices (usable s.position tree) := fun a ha b hb => by
  simp only [spans, List.all_eq_true, decide_eq_true_eq] at h
  refine (Graph.joins_of_parts ((h a ha).trans (h b hb).symm)).mono fun c m => ?_
  rcases List.mem_append.1 m with m | m
  · exact ⟨(free c m).2 _, .inr m⟩
  · have own : s.owner c = some .maker := by simpa using (List.mem_filter.1 m).2
    simp [usable, Start.position, own]

theorem Start.trees_sound {one other} (ok : s.Ok) (offence : s.IsOffence) (single : s.SingleTurns)
    (h : s.requireTrees one other = .ok ()) : s.Forced (some one.length) := by
  simp only [requireTrees, bind_ok, require_ok] at h
  obtain ⟨graph, new, _, take, first, second⟩ := h
  obtain ⟨distinct, _, free⟩ := Graph.take_ok ok take
  have trees : Trees s.game graph (List.range graph.terminals ++ (one ++ other).flatMap graph.hubs.through) one other :=
    ⟨Graph.describes_new ok.valid new, fun a lt => by simp [lt], fun c m => ⟨(free c m).2, fun a through =>
      List.mem_append_right _ (List.mem_flatMap.2 ⟨c, m, Family.mem_through.2 through⟩)⟩, distinct⟩
  rw [SingleTurns, offence.maker] at single
  refine fun n time => trees.race _ (Single.take single n)
    ⟨spans_sound first fun c m => (free c (by simp [m])).1, spans_sound second fun c m => (free c (by simp [m])).1⟩ ?_
  rcases time with all | ⟨_, ⟨⟩, enough⟩
  · exact .inr (by rw [List.take_of_length_le all, offence.fills]; exact Nat.le_refl _)
  · exact .inl (Nat.le_trans count_le_length enough)

private theorem maker_attacks (describes : graph.Describes s.game) (defence : s.IsDefence) : s.claim.attacker = .maker :=
  Side.eq_other (t := .breaker).2 (by simpa [describes.noRace] using defence.noBlocking)

private theorem defended (ok : s.Ok) (describes : graph.Describes s.game) (defence : s.IsDefence)
    (h : ∀ n, (s.turns.take n).length ≤ s.game.empties s.position →
      ¬ s.game.Race .maker (s.turns.take n) (fun _ => True) s.position) : s.Defended := by
  have h (n) := h n (Nat.le_trans (List.length_take_le' ..) ok.room)
  constructor <;> rw [maker_attacks describes defence]
  · exact fun won => h 0 (.of_won (describes.reached.2 (describes.reached.1 won)))
  · exact fun n _ => h n

theorem Start.forests_sound {ends one other} (ok : s.Ok) (defence : s.IsDefence) (single : s.SingleTurns)
    (h : s.requireForests ends one other = .ok ()) : s.Defended := by
  simp only [requireForests, bind_ok, require_ok, exists_unit] at h
  obtain ⟨graph, new, _, take, ⟨ha, hb⟩, apart, first, second⟩ := h
  have describes := Graph.describes_new ok.valid new
  rw [SingleTurns, defence.defends, maker_attacks describes defence] at single
  exact defended ok describes defence fun n =>
    Guarded.not_race ha hb _ ⟨concedes_start ok describes take, apart, first, second⟩ (Single.take single n)

theorem Start.cut_sound {cut} (ok : s.Ok) (defence : s.IsDefence) (h : s.requireCut cut = .ok ()) : s.Defended := by
  simp only [requireCut, bind_ok, require_ok] at h
  obtain ⟨graph, new, listed, take, few⟩ := h
  have describes := Graph.describes_new ok.valid new
  obtain ⟨wanted, sub, forest, size⟩ := exists_forest (0, ·) (graph.conceded s listed) 0 (List.range graph.terminals)
  refine defended ok describes defence fun n => (concedes_start ok describes take).not_race forest (List.nodup_range.sublist sub)
    (fun a m => List.mem_range.1 (sub.subset m)) ?_
  have := ((List.take_sublist n (s.turns.take cut.length)).count_le .maker)
  rw [List.take_take, Nat.min_comm, ← List.take_take] at this
  omega

end Gamecert
