//! The definitions, played out with no pruning. Nothing here uses the library's view of a player's choices.

use gamecert::arena::{Arena, Claim, End, Maximin, NEVER, Node, Player, Question, Role, Score};
use gamecert::checker::positional::Outcome;

/// The rows for player 0, and the columns for player 1.
fn lines(arena: &Arena, node: Node, columns: u32, player: Player) -> Vec<Vec<Node>> {
    let rows: Vec<Vec<Node>> = arena.moves(node).chunks(columns as usize).map(Vec::from).collect();
    match player {
        Player::Zero => rows,
        Player::One => {
            (0..columns as usize).map(|column| rows.iter().map(|row| row[column]).collect()).collect()
        }
    }
}

fn signed(score: Score, player: Player) -> Score {
    if player == Player::Zero { score } else { -score }
}

fn worth(end: End, player: Player) -> Score {
    match end {
        End::Win(winner) if winner == player => Score::INFINITY,
        End::Win(_) => -Score::INFINITY,
        End::Draw => Score::ZERO,
        End::Score(score) => signed(score, player),
    }
}

/// The least fixpoint for each bound in turn.
pub fn distances(arena: &Arena, player: Player) -> Vec<u32> {
    let mut table = vec![NEVER; arena.nodes().len()];
    for bound in 0..=table.len() as u32 {
        let wins = |node: Node, table: &[u32]| {
            let (moves, sooner) = (arena.moves(node), |next: &Node| table[next.index()] < bound);
            match arena.role(node) {
                Role::End(end) => worth(end, player) > Score::ZERO,
                Role::Turn(mover) if mover == player => moves.iter().any(sooner),
                Role::Turn(_) => moves.iter().all(|next| table[next.index()] <= bound),
                Role::Both(columns) => {
                    lines(arena, node, columns, player).iter().any(|it| it.iter().all(sooner))
                }
            }
        };
        while let Some(node) = arena.nodes().find(|&node| table[node.index()] == NEVER && wins(node, &table))
        {
            table[node.index()] = bound;
        }
    }
    table
}

/// The worth to the player, counting each visit. `None` if play goes on too long, or is cut with no estimate.
pub fn minimax(
    arena: &Arena,
    node: Node,
    player: Player,
    depth: Option<u32>,
    visits: &mut u64,
) -> Option<Score> {
    *visits += 1;
    let mut below = |nodes: &[Node]| -> Option<Vec<Score>> {
        nodes.iter().map(|&next| minimax(arena, next, player, depth.map(|it| it - 1), visits)).collect()
    };
    match arena.role(node) {
        Role::End(end) => Some(worth(end, player)),
        Role::Turn(mover) if arena.moves(node).is_empty() => Some(worth(End::Win(!mover), player)),
        _ if depth == Some(0) => arena.estimate(node).map(|score| signed(score, player)),
        Role::Turn(mover) if mover == player => below(arena.moves(node))?.into_iter().max(),
        Role::Turn(_) => below(arena.moves(node))?.into_iter().min(),
        Role::Both(columns) => {
            let lines = lines(arena, node, columns, player);
            lines
                .iter()
                .map(|line| below(line)?.into_iter().min())
                .collect::<Option<Vec<_>>>()?
                .into_iter()
                .max()
        }
    }
}

/// The outcomes of each first move, and whether that move is the player's.
fn openings(arena: &Arena, player: Player) -> (Vec<Vec<Node>>, bool) {
    match arena.role(arena.start()) {
        Role::Turn(mover) => {
            (arena.moves(arena.start()).iter().map(|&next| vec![next]).collect(), mover == player)
        }
        Role::Both(columns) => (lines(arena, arena.start(), columns, player), true),
        Role::End(_) => (vec![], false),
    }
}

/// Whether every part of the claim is so. A claim of a value needs a depth, or an arena with no cycle.
pub fn is_true(arena: &Arena, claim: &Claim) -> bool {
    let fits =
        |distance: u32, within: Option<u32>| distance < NEVER && within.is_none_or(|it| distance <= it);
    let start = arena.start();
    match *claim {
        Claim::Win { question: Question { player, within }, ref answer } => {
            let (own, rival) = (distances(arena, player), distances(arena, !player));
            let (openings, is_own) = openings(arena, player);
            let wins_after = |outcomes: &Vec<Node>, within| {
                outcomes.iter().all(|next| fits(own[next.index()].saturating_add(is_own.into()), within))
            };
            let outcome = match (fits(own[start.index()], within), fits(rival[start.index()], within)) {
                (true, _) => Outcome::Win,
                (_, true) => Outcome::Loss,
                _ => Outcome::Draw,
            };
            answer.wins == (outcome == Outcome::Win)
                && answer.moves.is_none_or(|moves| answer.wins && moves == own[start.index()])
                && answer.outcome.is_none_or(|claimed| claimed == outcome)
                && answer
                    .first_move
                    .is_none_or(|it| is_own && wins_after(&openings[it], answer.moves.or(within)))
                && answer
                    .openings
                    .iter()
                    .all(|all| openings.iter().map(|it| wins_after(it, within)).eq(all.clone()))
        }
        Claim::Regions { within, won } => {
            won == Player::BOTH
                .map(|it| distances(arena, it).into_iter().filter(|&it| fits(it, within)).count())
        }
        Claim::Value { question: Maximin { player, depth }, ref answer } => {
            let value = Some(signed(answer.value, player));
            let at =
                |node, moves: usize| minimax(arena, node, player, depth.map(|it| it - moves as u32), &mut 0);
            let (openings, is_own) = openings(arena, player);
            let last = answer.line[answer.line.len() - 1];
            answer.line[0] == start
                && answer.line.windows(2).all(|step| arena.moves(step[0]).contains(&step[1]))
                && answer.line.iter().enumerate().all(|(moves, &node)| at(node, moves) == value)
                && (arena.moves(last).is_empty() || depth == Some(answer.line.len() as u32 - 1))
                && answer
                    .first_move
                    .is_none_or(|it| is_own && openings[it].iter().all(|&it| at(it, 1) >= value))
        }
        _ => panic!("an unknown claim: {claim:?}"),
    }
}

/// Alpha-beta as textbooks have it, on a tree of turns. Returns player 0's value.
pub fn alpha_beta(
    arena: &Arena,
    node: Node,
    (mut alpha, mut beta): (Score, Score),
    visits: &mut u64,
) -> Score {
    *visits += 1;
    let Role::Turn(mover) = arena.role(node) else { return arena.end(node).unwrap().score() };
    for &next in arena.moves(node) {
        let value = alpha_beta(arena, next, (alpha, beta), visits);
        if mover == Player::Zero {
            alpha = alpha.max(value)
        } else {
            beta = beta.min(value)
        }
        if alpha >= beta {
            break;
        }
    }
    if mover == Player::Zero { alpha } else { beta }
}
