import Verified.Data.CellSet
import Verified.Data.Checked
import Verified.Data.Family
import Verified.Game.Basic
/-! The tables with which the steps of one claim are checked, and what they are known to hold. -/
namespace Gamecert

structure Board where
  game : Game
  attacker : Side
  turns : Nat
  free : CellSet
  makerPlaced : CellSet
  breakerPlaced : CellSet
  makerFamily : Option Family
  breakerFamily : Option Family
  /-- The attacker's live sets that are too long to fill in `turns`. -/
  dropped : List (List Nat)
  /-- The terminals and then the hubs of a connection. -/
  hubs : Family
  /-- An embedding has been declared, so an attack may end on a dropped set. -/
  embeds : Bool := false
  /-- Breaker's hubs, once a drawing has been declared. -/
  faces : Option Family := none

/-- `set` is what `side` lacks at the start of a set that it can still fill. -/
def Game.Live (g : Game) (side : Side) (set : List Nat) : Prop :=
  ∃ sets, g.setsOf side = some sets ∧ ∃ whole ∈ sets,
    (∀ c ∈ whole, c ∉ g.placed side.other) ∧ set = whole.filter (· ∉ g.placed side)

def Goal.hubs : Goal → List (List Nat)
  | connect hubs terminals => terminals ++ hubs
  | _ => []

/-- Cells that join faces 0 and 1 meet every chain between the terminals. -/
def Game.CutBy (g : Game) (faces : Family) : Prop :=
  ∀ maker : Cells, Joined faces.sets.toList (¬ maker ·) 0 1 → ¬ Joined g.goal.hubs maker 0 1

namespace Board

@[inline] def placed (b : Board) : Side → CellSet
  | .maker => b.makerPlaced
  | .breaker => b.breakerPlaced

/-- The live sets of a side that wins by filling one, without the dropped ones. -/
@[inline] def family (b : Board) : Side → Option Family
  | .maker => b.makerFamily
  | .breaker => b.breakerFamily

private def liveSets (placed : Side → CellSet) (side : Side) (sets : List (List Nat)) : List (List Nat) :=
  (sets.filter fun set => !set.any (placed side.other).contains).map (·.filter (!(placed side).contains ·))

def new (game : Game) (attacker : Side) (turns : Nat) : Board :=
  let makerPlaced := CellSet.ofList (game.placed .maker)
  let breakerPlaced := CellSet.ofList (game.placed .breaker)
  let placed (side : Side) := if side = .maker then makerPlaced else breakerPlaced
  let family side := (game.setsOf side).map fun sets =>
    Family.new ((liveSets placed side sets).filter fun set => side ≠ attacker ∨ set.length ≤ turns).toArray
  { game, attacker, turns, makerPlaced, breakerPlaced
    free := ((CellSet.ofList (List.range game.names.size)).without makerPlaced).without breakerPlaced
    makerFamily := family .maker
    breakerFamily := family .breaker
    dropped := (liveSets placed attacker ((game.setsOf attacker).getD [])).filter (turns < ·.length)
    hubs := .new game.goal.hubs.toArray }

structure Ok (b : Board) : Prop where
  valid : b.game.Valid
  free : ∀ c, b.free.Has c ↔ b.game.Free c
  placed : ∀ side c, (b.placed side).Has c ↔ c ∈ b.game.placed side
  hasFamily : ∀ side, (b.family side).isSome = (b.game.setsOf side).isSome
  family : ∀ side f, b.family side = some f → ∀ set,
    set ∈ f.sets ↔ b.game.Live side set ∧ (side = b.attacker → set.length ≤ b.turns)
  dropped : ∀ set, set ∈ b.dropped ↔ b.game.Live b.attacker set ∧ b.turns < set.length
  hubs : b.hubs.sets.toList = b.game.goal.hubs
  embeds : b.embeds → b.attacker = .maker ∧ b.game.breakerSets = none
  faces : ∀ faces, b.faces = some faces → b.game.CutBy faces

theorem new_ok {game : Game} (valid : game.Valid) (attacker turns) : (new game attacker turns).Ok := by
  have live {side sets set} (h : game.setsOf side = some sets) :
      set ∈ liveSets (fun side => if side = .maker then .ofList (game.placed .maker) else .ofList (game.placed .breaker))
        side sets ↔ game.Live side set := by
    have this (side : Side) (c) : (if side = .maker then CellSet.ofList (game.placed .maker)
        else .ofList (game.placed .breaker)).contains c
        = decide (c ∈ game.placed side) := by rw [Bool.eq_iff_iff]; cases side <;> simp
    simp [liveSets, Game.Live, h, this, and_assoc, eq_comm (a := set)]
  refine ⟨valid, ?_, ?_, ?_, ?_, ?_, by simp [new], by simp [new], by simp [new]⟩
  · simp [new, Game.free_iff, and_assoc]
  · intro side; cases side <;> simp [new, placed]
  · intro side; cases side <;> simp [new, family]
  · intro side f h set
    cases side <;> simp only [new, family, Option.map_eq_some_iff] at h <;> obtain ⟨sets, h, rfl⟩ := h <;>
      simp only [Family.sets_new, List.mem_toArray, List.mem_filter, live h, new] <;> grind
  · intro set
    cases h : game.setsOf attacker with
    | none => simp [new, h, liveSets, Game.Live]
    | some sets => simp only [new, h, Option.getD_some, List.mem_filter, live h]; simp

variable (b : Board)

/-- The name of a cell, for messages. -/
def name (cell : Nat) : String := (b.game.names.getD cell "").quote

def requireFree (cells : List Nat) : Checked Unit :=
  require (cells.all b.free.contains) s!"cell number {(cells.find? (!b.free.contains ·)).getD 0} is not a free cell"

def freeCells (cells : List Nat) : Checked CellSet := do
  b.requireFree cells
  return .ofList cells

def distinctCells (cells : List Nat) : Checked CellSet := do
  b.requireFree cells
  cells.foldlM (init := .empty) fun seen cell => do
    require (¬ seen.Has cell) s!"the cell {b.name cell} is used twice"
    return seen.insert cell

def mover (phase : Nat) : Checked Side := do
  require (phase < b.game.phases) s!"the schedule has no phase {phase}"
  return b.game.mover phase

def requireAlternation (phase : Nat) : Checked Unit :=
  require (b.game.opening.size ≤ phase ∧ phase < b.game.phases ∧ b.game.cycle.size = 2 ∧ b.game.cycle[0]! ≠ b.game.cycle[1]!)
    "the turns from this phase do not alternate"

variable {b} {cells : List Nat} {set : CellSet} {phase : Nat} {side : Side}

@[simp] theorem requireFree_ok {u} : b.requireFree cells = .ok u ↔ ∀ c ∈ cells, b.free.Has c := by simp [requireFree]

@[simp] theorem freeCells_ok : b.freeCells cells = .ok set ↔ (∀ c ∈ cells, b.free.Has c) ∧ .ofList cells = set := by
  simp [freeCells]

theorem distinctCells_ok (h : b.distinctCells cells = .ok set) :
    cells.Nodup ∧ (∀ c ∈ cells, b.free.Has c) ∧ ∀ c, set.Has c ↔ c ∈ cells := by
  simp only [distinctCells, bind_ok, requireFree_ok, exists_unit] at h
  have := foldlM_ok (fun done (seen : CellSet) => done.Nodup ∧ ∀ c, seen.Has c ↔ c ∈ done) h.2 (by simp)
    (by simp [List.nodup_append]; grind)
  exact ⟨this.1, h.1, this.2⟩

@[simp] theorem mover_ok : b.mover phase = .ok side ↔ phase < b.game.phases ∧ b.game.mover phase = side := by
  simp [mover]

theorem requireAlternation_ok {u} (h : b.requireAlternation phase = .ok u) (turn) (later : phase ≤ turn) :
    b.game.mover (turn + 1) = (b.game.mover turn).other := by
  obtain ⟨inCycle, _, two, differ⟩ := require_ok.1 h
  rw [Side.eq_other, Game.mover, Game.mover, if_neg (by omega), if_neg (by omega), two]
  rcases Nat.mod_two_eq_zero_or_one (turn - b.game.opening.size) with now | now
  · rw [now, show (turn + 1 - b.game.opening.size) % 2 = 1 by omega]; exact differ.symm
  · rw [now, show (turn + 1 - b.game.opening.size) % 2 = 0 by omega]; exact differ

theorem _root_.Gamecert.Game.Live.free {g : Game} {set} (h : g.Live side set) (valid : g.Valid) :
    set.Pairwise (· < ·) ∧ ∀ c ∈ set, g.Free c := by
  obtain ⟨sets, has, whole, m, unblocked, rfl⟩ := h
  have listed := Game.mem_lists_of_setsOf has m
  refine ⟨(valid.ascending _ listed).filter _, fun c h => ?_⟩
  have := valid.exist _ listed c
  cases side <;> simp only [Game.free_iff] <;> grind

theorem Ok.set_free (ok : b.Ok) {f} (h : b.family side = some f) (i) :
    (f.set i).Pairwise (· < ·) ∧ ∀ c ∈ f.set i, b.game.Free c := by
  by_cases lt : i < f.size
  · exact ((ok.family side f h _).1 (Family.mem_sets.2 ⟨i, lt, rfl⟩)).1.free ok.valid
  · simp [show f.set i = [] from List.eq_nil_iff_forall_not_mem.2 fun _ m => lt (Family.lt_size m)]

theorem Ok.set_nodup (ok : b.Ok) {f} (h : b.family side = some f) (i) : (f.set i).Nodup :=
  (ok.set_free h i).1.imp Nat.ne_of_lt

/-- Where the opponent has no sets, the game is a Maker-Breaker game. -/
theorem Ok.makerBreaker (ok : b.Ok) (h : b.family side = none) : b.game.breakerSets = none := by
  have := ok.hasFamily side
  have := ok.valid.race
  cases sets : b.game.breakerSets <;> cases side <;> simp_all [Game.setsOf]
  grind

end Board
end Gamecert
