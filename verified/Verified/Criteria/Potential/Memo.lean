import Std.Data.HashMap
/-! A costly function of a key that many items share. -/
namespace Gamecert.Potential
variable {α κ β : Type} [BEq κ] [Hashable κ]

/-- Pairs each item with `f (key item)`, and calls `f` once for each key. -/
@[specialize] def memoMap (f : κ → β) (key : α → κ) (items : List α) : List (α × β) :=
  let keyed := items.map fun item => (item, key item)
  let known : Std.HashMap κ β := keyed.foldl (fun known (_, k) => if known.contains k then known else known.insert k (f k)) {}
  keyed.map fun (item, k) => (item, match known[k]? with | some value => value | none => f k)

theorem memoMap_eq [LawfulBEq κ] {f : κ → β} {key : α → κ} {items} :
    memoMap f key items = items.map fun item => (item, f (key item)) := by
  have right (keyed : List (α × κ)) (known : Std.HashMap κ β) (h : ∀ k value, known[k]? = some value → value = f k) (k value) :
      (keyed.foldl (fun known (_, k) => if known.contains k then known else known.insert k (f k)) known)[k]? = some value →
        value = f k := by
    induction keyed generalizing known with
    | nil => exact h k value
    | cons item keyed ih => exact ih _ (by grind)
  simp only [memoMap, List.map_map]
  refine List.map_congr_left fun item _ => ?_
  simp only [Function.comp]; split
  next found => exact congrArg _ (right _ {} (by simp) _ _ found)
  next => rfl

end Gamecert.Potential
