import Std.Data.HashMap
/-! Tracing the faces of a drawing. Nothing is proved of this search: what it finds is checked. -/
namespace Gamecert.Planar

/-- The neighbours of each vertex in order, hubs before cells. The terminals' edge comes last at both its ends. -/
def neighbours (hubs cells : List (List Nat)) : Array (List Nat) :=
  let count := hubs.length
  let around := (hubs.map (·.map (count + ·)) ++ cells).toArray
  (around.modify 0 (· ++ [1])).modify 1 (· ++ [0])

/-- The face of each step from a vertex to a neighbour. Faces are numbered as they are met, starting at the terminals' edge. -/
def trace (around : Array (List Nat)) : Std.HashMap (Nat × Nat) Nat := Id.run do
  let mut turns : Std.HashMap (Nat × Nat) Nat := {}
  let mut steps := #[(0, 1), (1, 0)]
  for vertex in [:around.size] do
    let order := around[vertex]!.toArray
    for place in [:order.size] do
      turns := turns.insert (order[place]!, vertex) order[(place + 1) % order.size]!
      steps := steps.push (vertex, order[place]!)
  let mut faces : Std.HashMap (Nat × Nat) Nat := {}
  let mut count := 0
  for first in steps do
    if faces.contains first then continue
    let mut step := first
    for _ in [:steps.size] do
      faces := faces.insert step count
      step := (step.2, turns.getD step 0)
      if step == first then break
    count := count + 1
  return faces

end Gamecert.Planar
