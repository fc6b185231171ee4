//! The rules as they are told, and a fixpoint over a stored graph. It shares no logic with the solver or the checker.

use std::collections::{BTreeSet, HashMap};

use gamecert::pyrat::{Game, Maze, Move, Mud, Opponent, Place, Player, Position, Question};

fn neighbour(maze: &Maze, cell: u32, way: Move) -> Option<(u32, u32)> {
    let (down, across) = [(-1, 0), (0, 1), (1, 0), (0, -1), (0, 0)][way as usize];
    let row = (cell / maze.width).checked_add_signed(down)?;
    let column = (cell % maze.width).checked_add_signed(across).filter(|&column| column < maze.width)?;
    let next = row * maze.width + column;
    let passage =
        maze.passages.iter().find(|&&(a, b, _)| (a, b) == (cell, next) || (b, a) == (cell, next))?;
    Some((next, passage.2))
}

pub fn play(maze: &Maze, position: &Position, moves: [Move; 2]) -> Position {
    let mut next = position.clone();
    for (place, way) in next.places.iter_mut().zip(moves) {
        if place.mud.is_none() {
            place.mud = neighbour(maze, place.cell, way).map(|(target, count)| Mud { target, count });
        }
        if let Some(mud) = &mut place.mud {
            mud.count -= 1;
            if mud.count == 0 {
                *place = Place::at(mud.target);
            }
        }
    }
    for cheese in &position.cheese {
        let eaters: Vec<usize> = (0..2).filter(|&player| next.places[player].cell == *cheese).collect();
        for &player in &eaters {
            next.half_points[player] += 2 / eaters.len() as u32;
            next.cheese.retain(|other| other != cheese);
        }
    }
    next
}

pub fn has_won(position: &Position, player: Player) -> bool {
    position.half_points[player as usize]
        > position.half_points[!player as usize] + 2 * position.cheese.len() as u32
}

pub fn is_over(position: &Position) -> bool {
    position.cheese.is_empty() || Player::BOTH.iter().any(|&player| has_won(position, player))
}

pub fn greedy(maze: &Maze, place: Place, cheese: &[u32]) -> Move {
    let mut distance: HashMap<u32, u32> = cheese.iter().map(|&cell| (cell, 0)).collect();
    let by = |distance: &HashMap<u32, u32>, cell, way| {
        neighbour(maze, cell, way).and_then(|(next, weight)| Some(distance.get(&next)? + weight))
    };
    for &cell in maze.cells.iter().cycle().take(maze.cells.len().pow(2)).filter(|cell| !cheese.contains(cell))
    {
        if let Some(least) = Move::ALL.into_iter().filter_map(|way| by(&distance, cell, way)).min() {
            distance.insert(cell, least);
        }
    }
    let is_shortest =
        |way| by(&distance, place.cell, way).is_some_and(|turns| turns == distance[&place.cell]);
    Move::ALL.into_iter().find(|&way| place.mud.is_none() && is_shortest(way)).unwrap_or(Move::Stay)
}

/// Any two places, with each cheese left, eaten by either player, or shared.
fn unfinished_positions(Game { maze, start }: &Game) -> Vec<Position> {
    let mut places: Vec<Place> = maze.cells.iter().copied().map(Place::at).collect();
    for (cell, target, weight) in maze.passages.iter().flat_map(|&(a, b, w)| [(a, b, w), (b, a, w)]) {
        places.extend((1..weight).map(|count| Place { cell, mud: Some(Mud { target, count }) }));
    }
    let mut stocks = BTreeSet::from([(vec![], start.half_points)]);
    for &cell in &start.cheese {
        let fates = |(left, [rat, python]): (Vec<u32>, [u32; 2])| {
            let eaten = [0, 1, 2].map(|share| (left.clone(), [rat + share, python + 2 - share]));
            eaten.into_iter().chain([([left, vec![cell]].concat(), [rat, python])])
        };
        stocks = stocks.into_iter().flat_map(fates).collect();
    }
    let mut positions = vec![];
    for (cheese, half_points) in stocks {
        for pair in places.iter().flat_map(|&rat| places.iter().map(move |&python| [rat, python])) {
            positions.push(Position { places: pair, cheese: cheese.clone(), half_points });
        }
    }
    positions.retain(|position| !is_over(position));
    positions
}

/// For each unfinished position, the turns in which the rat and the python surely win. `within` is ignored.
pub fn fixpoint(game: &Game, question: Question) -> HashMap<Position, [Option<u32>; 2]> {
    let positions = unfinished_positions(game);
    let numbers: HashMap<&Position, usize> = positions.iter().zip(0..).collect();
    let mut greedy_moves = HashMap::new();
    let mut matrix = |position: &Position| {
        let forced = (question.opponent == Opponent::Greedy).then(|| {
            let place = position.places[!question.player as usize];
            let entry = greedy_moves.entry((place, position.cheese.clone()));
            *entry.or_insert_with(|| greedy(&game.maze, place, &position.cheese))
        });
        Move::ALL.map(|rat| {
            Move::ALL.map(|python| {
                let mut moves = [rat, python];
                moves[!question.player as usize] = forced.unwrap_or(moves[!question.player as usize]);
                let next = play(&game.maze, position, moves);
                if is_over(&next) {
                    Err(Player::BOTH.map(|who| has_won(&next, who)))
                } else {
                    Ok(numbers[&next])
                }
            })
        })
    };
    let graph: Vec<_> = positions.iter().map(&mut matrix).collect();
    let mut turns = vec![[None; 2]; graph.len()];
    for round in 1.. {
        let before = turns.clone();
        for (matrix, turns) in graph.iter().zip(&mut turns) {
            for player in 0..2 {
                let is_won = |own: usize, other: usize| match if player == 0 {
                    matrix[own][other]
                } else {
                    matrix[other][own]
                } {
                    Ok(next) => before[next][player].is_some(),
                    Err(winners) => winners[player],
                };
                if turns[player].is_none() && (0..5).any(|own| (0..5).all(|other| is_won(own, other))) {
                    turns[player] = Some(round);
                }
            }
        }
        if turns == before {
            break;
        }
    }
    positions.into_iter().zip(turns).collect()
}
