/-! Checks that fail with a message, and what follows when they pass. -/
namespace Gamecert

abbrev Checked := Except String

/-- The message is built only on failure. -/
@[macro_inline] def require (p : Prop) [Decidable p] (message : String) : Checked Unit :=
  if p then .ok () else .error message

@[macro_inline] def expect {α} (value : Option α) (message : String) : Checked α :=
  match value with
  | some value => .ok value
  | none => .error message

@[simp] theorem require_ok {p : Prop} [Decidable p] {message u} : require p message = .ok u ↔ p := by
  unfold require; split <;> simp [*]

@[simp] theorem expect_ok {α} {value : Option α} {message a} : expect value message = .ok a ↔ value = some a := by
  cases value <;> simp [expect]

@[simp] theorem bind_ok {ε α β} {x : Except ε α} {f : α → Except ε β} {b} :
    x >>= f = .ok b ↔ ∃ a, x = .ok a ∧ f a = .ok b := by
  cases x <;> simp [bind, Except.bind]

@[simp] theorem map_ok {ε α β} {x : Except ε α} {f : α → β} {b} : f <$> x = .ok b ↔ ∃ a, x = .ok a ∧ f a = b := by
  cases x <;> simp [Functor.map, Except.map]

@[simp] theorem pure_ok {ε α} {a b : α} : (pure a : Except ε α) = .ok b ↔ a = b := by
  simp [pure, Except.pure]

@[simp] theorem throw_ok {ε α} {e : ε} {a : α} : (throw e : Except ε α) = .ok a ↔ False := by
  simp [throw, throwThe, MonadExceptOf.throw]

@[simp] theorem exists_unit {p : Unit → Prop} : (∃ u, p u) ↔ p () := ⟨fun ⟨_, h⟩ => h, fun h => ⟨_, h⟩⟩

/-- The invariant may speak of the items that are done. -/
theorem foldlM_ok {ε α β} {f : β → α → Except ε β} {items : List α} {first last : β} (P : List α → β → Prop)
    (h : items.foldlM f first = .ok last) (start : P [] first)
    (step : ∀ done item before after, item ∈ items → P done before → f before item = .ok after → P (done ++ [item]) after) :
    P items last := by
  induction items generalizing first P with
  | nil => simp_all
  | cons item items ih =>
    rw [List.foldlM_cons] at h
    obtain ⟨next, h1, h2⟩ := bind_ok.1 h
    exact ih (fun done => P (item :: done)) h2 (step [] _ _ _ (by simp) start h1)
      fun done _ _ _ m => step (item :: done) _ _ _ (by simp [m])

/-- Why a certificate is not accepted. -/
structure Refusal where
  line : Nat
  message : String
  /-- The file has a kind or rule that this checker lacks, so its proof may well be right. -/
  unsupported : Bool := false

@[inline] def atLine {α} (line : Nat) (rule : String) : Checked α → Except Refusal α
  | .ok a => .ok a
  | .error message => .error { line, message := s!"{rule}: {message}" }

@[simp] theorem atLine_ok {α line rule} {x : Checked α} {a} : atLine line rule x = .ok a ↔ x = .ok a := by
  cases x <;> simp [atLine]

end Gamecert
