import Verified.Data.Checked
import Verified.Data.Groups
/-! A cycle of a plane graph and a cycle of its dual share an even number of edges. -/
namespace Gamecert.Planar

abbrev Edge := Nat × Nat

/-- An odd number of the edges are chosen. -/
def odd (edges : List Edge) (chosen : Edge → Bool) : Bool := edges.countP chosen % 2 == 1

variable {edges : List Edge} {edge : Edge} {p q : Edge → Bool} {ends sides : Edge → Nat × Nat}
  {allowed : Edge → Prop} {a b c : Nat}

theorem odd_cons : odd (edge :: edges) p = (p edge ^^ odd edges p) := by
  simp only [odd, List.countP_cons]; cases p edge <;> grind

theorem odd_none (h : ∀ e ∈ edges, p e = false) : odd edges p = false := by
  rw [odd, List.countP_eq_zero.2 (by simpa using h)]; rfl

theorem odd_xor : odd edges (fun e => p e ^^ q e) = (odd edges p ^^ odd edges q) := by
  induction edges with
  | nil => rfl
  | cons e edges ih => simp only [odd_cons, ih, Bool.xor_assoc, Bool.xor_left_comm (q e)]

theorem odd_single (distinct : edges.Nodup) (m : edge ∈ edges) : odd edges (fun e => e == edge && p e) = p edge := by
  induction edges with
  | nil => cases m
  | cons e edges ih =>
    rw [odd_cons]
    by_cases same : e = edge
    · rw [odd_none (by grind)]; simp [same]
    · rw [ih (by grind) (by grind), beq_false_of_ne same]; simp

def differs (colour : Nat → Bool) (pair : Nat × Nat) : Bool := colour pair.1 ^^ colour pair.2

/-- The `used` edges change colour as often as a walk from `a` to `b` does, modulo 2, however the vertices are coloured. -/
def Leads (edges : List Edge) (ends : Edge → Nat × Nat) (used : Edge → Bool) (a b : Nat) : Prop :=
  ∀ colour, odd edges (fun e => used e && differs colour (ends e)) = (colour a ^^ colour b)

theorem Leads.symm (h : Leads edges ends p a b) : Leads edges ends p b a := fun colour => (h colour).trans (Bool.xor_comm ..)

theorem Leads.trans (h : Leads edges ends p a b) (k : Leads edges ends q b c) : Leads edges ends (fun e => p e ^^ q e) a c := by
  intro colour
  simp only [Bool.and_xor_distrib_right, odd_xor, h colour, k colour]
  cases colour b <;> simp

theorem Leads.single (distinct : edges.Nodup) (m : edge ∈ edges) : Leads edges ends (· == edge) (ends edge).1 (ends edge).2 :=
  fun _ => odd_single distinct m

/-- Some of the `allowed` edges lead from `a` to `b`. -/
def Route (edges : List Edge) (ends : Edge → Nat × Nat) (allowed : Edge → Prop) (a b : Nat) : Prop :=
  ∃ used : Edge → Bool, (∀ e, used e → allowed e) ∧ Leads edges ends used a b

theorem Route.stay : Route edges ends allowed a a := ⟨fun _ => false, by simp, fun _ => by simp [odd]⟩

theorem Route.symm (h : Route edges ends allowed a b) : Route edges ends allowed b a := h.imp fun _ h => ⟨h.1, h.2.symm⟩

theorem Route.trans : Route edges ends allowed a b → Route edges ends allowed b c → Route edges ends allowed a c
  | ⟨p, okP, h⟩, ⟨q, okQ, k⟩ => ⟨_, fun e => by have := okP e; have := okQ e; cases _ : p e <;> simp_all, h.trans k⟩

theorem Route.single (distinct : edges.Nodup) (m : edge ∈ edges) (ok : allowed edge) :
    Route edges ends allowed (ends edge).1 (ends edge).2 :=
  ⟨(· == edge), fun e same => (eq_of_beq same : e = edge) ▸ ok, .single distinct m⟩

/-- The edges that a spanning forest leaves over must be a forest of the dual. This holds exactly when Euler's formula does. -/
def requireForests (edges : List Edge) (sides : Edge → Nat × Nat) : Checked (Groups × Groups) :=
  edges.foldlM (init := (.new 0, .new 0)) fun (vertices, faces) edge =>
    if vertices.find edge.1 ≠ vertices.find edge.2 then pure (vertices.join edge.1 edge.2, faces)
    else do
      let pair := sides edge
      require (faces.find pair.1 ≠ faces.find pair.2) "edges of the drawing cross"
      return (vertices, faces.join pair.1 pair.2)

/-- Swapping the colours of one group settles a pair that leaves it, and changes no pair inside a group. -/
private theorem recolour {groups : Groups} {pair : Nat × Nat} (apart : groups.find pair.1 ≠ groups.find pair.2) (old wanted) :
    ∃ new, differs new pair = wanted ∧
      ∀ other, groups.find other.1 = groups.find other.2 → differs new other = differs old other := by
  by_cases h : differs old pair = wanted
  · exact ⟨old, h, fun _ _ => rfl⟩
  · refine ⟨fun v => if groups.find v = groups.find pair.2 then !old v else old v, ?_, fun other same => ?_⟩
    · simp only [differs, apart, if_true, if_false] at h ⊢
      revert h; cases old pair.1 <;> cases old pair.2 <;> cases wanted <;> decide
    · simp only [differs, same]; split <;> simp

/-- On a forest, a colouring can differ across any edges that we please. -/
theorem requireForests_ok {groups} (h : requireForests edges sides = .ok groups) (p q : Edge → Bool) :
    ∃ ofVertex ofFace, ∀ e ∈ edges, differs ofVertex e = q e ∨ differs ofFace (sides e) = p e := by
  refine (foldlM_ok (fun done (groups : Groups × Groups) => ∃ ofVertex ofFace, ∀ e ∈ done,
      (groups.1.find e.1 = groups.1.find e.2 ∧ differs ofVertex e = q e) ∨
      (groups.2.find (sides e).1 = groups.2.find (sides e).2 ∧ differs ofFace (sides e) = p e))
    h ⟨fun _ => false, fun _ => false, by simp⟩ ?_).imp fun _ h => h.imp fun _ h e m => (h e m).imp (·.2) (·.2)
  rintro done edge ⟨vertices, faces⟩ after - ⟨ofVertex, ofFace, old⟩ step
  simp only [List.forall_mem_append, List.forall_mem_singleton] at step old ⊢
  split at step
  · obtain rfl := pure_ok.1 step
    obtain ⟨new, settled, kept⟩ := recolour ‹_› ofVertex (q edge)
    exact ⟨new, ofFace, fun e m => (old e m).imp_left fun h => ⟨Groups.find_join.2 (.inl h.1), (kept _ h.1).trans h.2⟩,
      .inl ⟨Groups.find_join.2 (by simp), settled⟩⟩
  · simp only [bind_ok, require_ok, pure_ok, exists_unit] at step
    obtain ⟨apart, rfl⟩ := step
    obtain ⟨new, settled, kept⟩ := recolour apart ofFace (p edge)
    exact ⟨ofVertex, new, fun e m => (old e m).imp_right fun h => ⟨Groups.find_join.2 (.inl h.1), (kept _ h.1).trans h.2⟩,
      .inr ⟨Groups.find_join.2 (by simp), settled⟩⟩

/-- The corners (face, vertex) from which an edge is walked, forwards or backwards. -/
def corners (edges : List Edge) (ends sides : Edge → Nat × Nat) : List (Nat × Nat) :=
  let all := edges.map (fun e => ((sides e).1, (ends e).1)) ++ edges.map fun e => ((sides e).2, (ends e).2)
  all.mergeSort fun a b => a.1 < b.1 || (a.1 == b.1 && a.2 ≤ b.2)

/-- Each face leaves a vertex as often as it arrives there. -/
def closesFaces (edges : List Edge) (sides : Edge → Nat × Nat) : Bool := corners edges id sides == corners edges Prod.swap sides

/-- The boundary of a set of faces crosses that of a set of vertices an even number of times. -/
theorem closesFaces_ok (h : closesFaces edges sides) (ofVertex ofFace) :
    odd edges (fun e => differs ofFace (sides e) && differs ofVertex e) = false := by
  have same := congrArg (List.countP fun corner => ofFace corner.1 && ofVertex corner.2) (eq_of_beq h)
  simp only [corners, (List.mergeSort_perm _ _).countP_eq, List.countP_append, List.countP_map, Function.comp_def, id,
    Prod.fst_swap, Prod.snd_swap] at same
  simp only [differs, Bool.and_xor_distrib_right, Bool.and_xor_distrib_left, odd_xor]
  have even (w x y z : Nat) (h : w + z = y + x) : (w % 2 == 1 ^^ x % 2 == 1 ^^ (y % 2 == 1 ^^ z % 2 == 1)) = false := by
    rcases w.mod_two_eq_zero_or_one with hw | hw <;> rcases x.mod_two_eq_zero_or_one with hx | hx <;>
      rcases y.mod_two_eq_zero_or_one with hy | hy <;> simp [hw, hx, hy] <;> omega
  exact even _ _ _ _ same

/--
Each route closes `edge` into a cycle, and the two cycles share that edge alone. But adding boundaries, which keeps the parity of
what they share, takes one cycle off the dual forest and the other off the forest. Then they share nothing.
-/
theorem routes_cross {groups} {allowed' : Edge → Prop} (distinct : edges.Nodup) (m : edge ∈ edges)
    (forests : requireForests edges sides = .ok groups) (closed : closesFaces edges sides)
    (route : Route edges id allowed edge.1 edge.2) (dual : Route edges sides allowed' (sides edge).1 (sides edge).2)
    (avoid : ¬ allowed edge ∧ ¬ allowed' edge) (apart : ∀ e, allowed e → ¬ allowed' e) : False := by
  obtain ⟨p, okP, route⟩ := route
  obtain ⟨q, okQ, dual⟩ := dual
  have cycle := route.trans (Leads.single (ends := id) distinct m).symm
  have dualCycle := dual.trans (Leads.single distinct m).symm
  have shared (e) : ((p e ^^ e == edge) && (q e ^^ e == edge)) = (e == edge && true) := by
    have := okP e; have := okQ e; have := apart e
    by_cases e = edge <;> cases _ : p e <;> cases _ : q e <;> simp_all
  generalize hx : (fun e => p e ^^ e == edge) = x at cycle
  generalize hy : (fun e => q e ^^ e == edge) = y at dualCycle
  have once : odd edges (fun e => x e && y e) = true := by subst hx hy; simp only [shared]; exact odd_single distinct m
  obtain ⟨ofVertex, ofFace, off⟩ := requireForests_ok forests x y
  have never : odd edges (fun e => (x e ^^ differs ofFace (sides e)) && (y e ^^ differs ofVertex e)) = false :=
    odd_none fun e m => by rcases off e m with h | h <;> simp [h]
  have first := cycle ofVertex
  have second := dualCycle ofFace
  simp only [id, Bool.xor_self, Bool.and_comm (y _)] at first second
  simp only [Bool.and_xor_distrib_right, Bool.and_xor_distrib_left, odd_xor, once, first, second, closesFaces_ok closed] at never
  cases never

end Gamecert.Planar
