// The data that src/show/view/ writes, and what the page's modules pass to each other. No code comes from this file.

/** @typedef {"maker" | "breaker"} Side */
/** @typedef {(Side | null)[]} Owners */

/**
 * As in docs/certificates.md.
 * @typedef {object} Game
 * @property {string[]} cells
 * @property {Goal} goal
 * @property {number[][]} [breaker_sets]
 * @property {Record<Side, number[]>} placed
 * @property {{opening?: Side[], cycle: Side[], length?: number}} schedule
 */

/**
 * @typedef {object} Goal
 * @property {{sets: number[][]}} [fill]
 * @property {{sets: number[][], share: {numerator: number, denominator: number}}} [share]
 * @property {{sets: number[][], lead: number}} [lead]
 * @property {{hubs: number[][], terminals: number[][]}} [connect]
 */

/** @typedef {{back: number, cell?: number, also?: number[], except?: number[]}} Cite */

/**
 * @typedef {object} Step
 * @property {{cell: number, cite: Cite}} [move]
 * @property {{cites: Cite[], reversible?: number[][]}} [replies]
 * @property {{cites?: Cite[]}} [links]
 * @property {{cites: Cite[]}} [parts]
 * @property {{cites: Cite[]}} [close]
 * @property {{pairs: number[][]}} [pairing]
 * @property {{groups: number[][]}} [potential]
 * @property {{cite: Cite}} [narrow]
 * @property {{symmetry: number, cite: Cite}} [image]
 * @property {{cell: number, cite: Cite}} [dead]
 * @property {{cells: number[], cite: Cite}} [distant]
 * @property {{pair: number[], cite: Cite}} [captured]
 * @property {Criterion} [criterion]
 */

/**
 * @typedef {object} Criterion
 * @property {number[]} [opening]
 * @property {string | {trees?: number[][], forests?: {ends: number[], forests: number[][]}, cut?: number[]}} reason
 */

/** @typedef {[step: Step | null, bound: number, depth: number, own: string, zone: string]} Lemma */
/** @typedef {{side: Side, sets: [cells: number[], wanted: number, slack: number][], weights: string[][]}} Weighing */

/**
 * @typedef {object} Proof
 * @property {Side} winner
 * @property {Side} attacker
 * @property {number} turns
 * @property {number | null} budget
 * @property {number[] | null} firstMoves
 * @property {number} firstNumber
 * @property {number} last
 * @property {number[][]} symmetries
 * @property {number[][]} tiles
 * @property {Record<number, Lemma>} lemmas
 * @property {Record<string, [name: string, words: string]>} meanings
 * @property {Weighing | null} weighing
 */

/** @typedef {{columns: string[], rows: string[], panels: {title: string, cells: (number | null)[]}[], across: number}} Grid */
/** @typedef {{vertices: string[], ends: [number, number][], terminals: number[]}} Edges */
/**
 * @typedef {({shape: "grid"} & Grid) | {shape: "hex", grid: Grid, maker_joins_rows: boolean}
 *   | ({shape: "edges"} & Edges) | {shape: "sets"}} Layout
 */
/** @typedef {{points: number[][], ends: number[][], hasVertexCells: boolean}} Embedded */
/** @typedef {{svg: string, tex: string}} Figure */
/** @typedef {{start: string, grounds: string[][], end: string}} Pieces */
/** @typedef {{svg: Pieces, tex: Pieces, centres: number[][], radius: number, size: number, isOnEdges: boolean}} Stencil */
/** @typedef {{game: Game, layout: Layout, graph: Embedded | null, colours: number[] | null, stencil: Stencil | null}} Table */
/** @typedef {{player: Side, within: number | null, moves: number[], winning: number[], undecided: number[]}} Openings */

/**
 * @typedef {object} ArenaNode
 * @property {string} name
 * @property {string} role Who moves, or how play ends.
 * @property {boolean} isEnd
 * @property {number[]} moves
 * @property {string[][]} matrix Where both players move: the next node for each row and column.
 * @property {number | null} winner
 * @property {number | null} best
 */
/** @typedef {{nodes: Record<number, ArenaNode>, start: number, isWhole: boolean}} Arena */
/** @typedef {{width: number, height: number, cells: number[], passages: [number, number, number][]}} Maze */
/** @typedef {{places: {cell: number, mud?: {target: number, count: number}}[], cheese: number[], half_points: number[]}} InMaze */
/** @typedef {{heaps?: [label: string, sizes: number[]][], node?: number, maze?: InMaze}} Scene */

/**
 * @typedef {object} Plays
 * @property {string[]} said
 * @property {{scene: Scene, ending: string | null, bound: number | null, reason: string, hint: string,
 *   moves: [name: string, said: string[], next: number][], hasAllMoves: boolean}[]} positions
 */

/**
 * @typedef {object} Data
 * @property {string} claim
 * @property {string} hash
 * @property {number} steps
 * @property {Table} [table]
 * @property {Arena} [arena]
 * @property {Maze} [maze]
 * @property {[value: number, name: string][]} [values]
 * @property {{promise: string, you: string, proof: Proof | null, plays: Plays | null}[]} strategies
 * @property {Openings | null} openings
 * @property {Figure | null} figure
 */

/** @typedef {{picture: Element[], key: [sample: string, words: string][]}} Drawing */
/** The classes that some cells get. @typedef {[kind: string, cells: number[]][]} Kinds */
/** @typedef {{title: string, words: string, marks: Kinds}} Reason */
/** @typedef {{showsProof: boolean, hinted: number[], marks: Kinds}} Look */

/**
 * A point of a play at which the reader is to move, or all is over.
 * @typedef {object} Standing
 * @property {string[]} said The moves that led here from the standing before.
 * @property {string | null} ending
 * @property {boolean} isCut The page lacks what some or all of the further play needs.
 * @property {number | null} bound
 * @property {number[]} moves
 * @property {string[]} buttons The names of the moves, unless they are made on the picture.
 * @property {(move: number) => Standing} after
 * @property {() => {moves: number[], words: string}} hint
 * @property {() => Reason[]} reasons
 * @property {() => Figure} [figure]
 * @property {(look: Look) => Drawing} draw
 */

export {};
