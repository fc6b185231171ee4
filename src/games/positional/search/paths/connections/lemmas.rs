//! Turns the connections that H-search derived into lemmas.
//!
//! A lemma joins two vertices and not two groups, so that it asks only for the stones that it uses. It then serves in
//! many positions, and is kept for them.

use gamecert_check::game::{Phase, Side};

use super::connection::{Derived, Id, Reason};
use super::network::{Groups, Network, Point, Vertex};
use crate::games::positional::search::bits::{Bits, Spot};
use crate::games::positional::search::lemma::{Lemma, Proven, Reply, Rule, UNBOUNDED};

/// How many lemmas are kept, at first and at most. A new one takes the place of any other with its hash.
const FEWEST_KEPT: usize = 1 << 8;
const MOST_KEPT: usize = 1 << 17;

/// A lemma, and the vertices that it joins.
#[derive(Clone)]
struct Link<const W: usize> {
    lemma: Proven<W>,
    ends: [Vertex; 2],
}

pub struct Prover<const W: usize> {
    side: Side,
    /// The side's phase, and the opponent's.
    phases: [Phase; 2],
    kept: Vec<Option<Link<W>>>,
    made: usize,
    parents: Vec<Vertex>,
    queue: Vec<Vertex>,
}

/// The stones and the cited connections of a `links` step, gathered from its first end onwards.
struct Chain<const W: usize> {
    stones: Bits<W>,
    links: Vec<Proven<W>>,
    /// The vertex at which it starts, and the one that it has reached. They are unknown while it may start anywhere
    /// in a group.
    span: Option<[Vertex; 2]>,
}

/// An end of the lemma to be made. It is any vertex of the point, unless one is wanted.
#[derive(Clone, Copy)]
struct End {
    point: Point,
    wanted: Option<Vertex>,
}

impl<const W: usize> Prover<W> {
    pub fn new(side: Side, phases: [Phase; 2]) -> Self {
        Prover { side, phases, kept: vec![None; FEWEST_KEPT], made: 0, parents: vec![], queue: vec![] }
    }

    /// The OR rule: `semis` join the same vertices, and have no free cell in common.
    fn any_of(&self, semis: Vec<Proven<W>>) -> Proven<W> {
        let (own, zone) =
            semis.iter().fold((Bits::NONE, Bits::NONE), |(own, zone), it| (own | it.own, zone | it.zone));
        let bound = semis.iter().map(|it| it.bound).max().unwrap_or(0);
        let replies =
            semis.into_iter().map(|lemma| Reply { lemma, cell: None, except: Bits::NONE, also: Bits::NONE });
        Lemma::shared(
            self.side,
            self.phases[1],
            bound,
            own,
            zone,
            Rule::Replies(replies.collect(), Bits::NONE),
        )
    }

    /// The lemma of a connection between the terminals. The side is to move if it is a semi-connection.
    pub fn between_terminals(
        &mut self,
        network: &Network<W>,
        groups: &Groups<W>,
        derived: &Derived<W>,
        id: Id,
    ) -> Proven<W> {
        if self.made > self.kept.len() / 2 && self.kept.len() < MOST_KEPT {
            self.kept = vec![None; 8 * self.kept.len()];
        }
        let mut work = Work { prover: self, network, groups, derived };
        let ends = groups.terminals().map(|point| work.end(point));
        work.link(id, ends).lemma
    }
}

struct Work<'a, const W: usize> {
    prover: &'a mut Prover<W>,
    network: &'a Network<W>,
    groups: &'a Groups<W>,
    derived: &'a Derived<W>,
}

impl<const W: usize> Work<'_, W> {
    fn end(&self, point: Point) -> End {
        // A free cell and a terminal have the same number as a point and as a vertex.
        End { point, wanted: Some(point).filter(|_| point < self.groups.spots + 2) }
    }

    /// The lemma of the connection `id`, from those that are kept if possible.
    fn link(&mut self, id: Id, ends: [End; 2]) -> Link<W> {
        let connection = &self.derived[id];
        let (groups, phase) = (self.groups, self.prover.phases[usize::from(connection.is_full)]);
        let salt = |end: End| end.wanted.map_or(0, |vertex| 1 + u64::from(vertex));
        let hash =
            connection.carrier.hash(salt(ends[0]) << 32 | salt(ends[1]) << 1 | u64::from(connection.is_full));
        let place = hash as usize % self.prover.kept.len();
        let fits = |Link { lemma, ends: vertices }: &&Link<W>| {
            let is_at = |(end, &vertex): (&End, &Vertex)| {
                groups.point_of[vertex as usize] == end.point && end.wanted.is_none_or(|it| it == vertex)
            };
            let free_ends: Bits<W> =
                ends.iter().map(|end| end.point).filter(|&it| it < groups.spots).collect();
            lemma.phase == phase
                && lemma.zone - lemma.own == connection.carrier
                && lemma.own.is_within(groups.stones | free_ends)
                && ends.iter().zip(vertices).all(is_at)
                && (lemma.side == Side::Breaker || lemma.bound <= connection.length.into())
        };
        if let Some(link) = self.prover.kept[place].as_ref().filter(fits) {
            return link.clone();
        }
        let link = match &connection.reason {
            Reason::Or(range) => {
                let semis = &self.derived.alternatives[range.start as usize..range.end as usize];
                self.alternatives(semis, ends, |work, &semi, ends| work.link(semi, ends))
            }
            Reason::Bridge(keys) => self.alternatives(keys, ends, |work, &key, ends| {
                let mut chain = work.start(ends[0]);
                work.walk(&mut chain, ends[0].point, work.end(key));
                work.walk(&mut chain, key, ends[1]);
                work.finish(chain, ends[1], Some(key))
            }),
            Reason::Touch | Reason::And(..) => {
                let mut chain = self.start(ends[0]);
                self.extend(&mut chain, id, ends[0].point, ends[1]);
                let key = match connection.reason {
                    Reason::And(_, key, _) if !connection.is_full => Some(key),
                    _ => None,
                };
                self.finish(chain, ends[1], key)
            }
        };
        self.prover.made += 1;
        self.prover.kept[place].insert(link).clone()
    }

    /// A full connection from two or more semi-connections. The first settles the vertices at the ends.
    fn alternatives<T>(
        &mut self,
        alternatives: &[T],
        mut ends: [End; 2],
        prove: impl Fn(&mut Self, &T, [End; 2]) -> Link<W>,
    ) -> Link<W> {
        let (mut semis, mut vertices) = (Vec::with_capacity(alternatives.len()), [0; 2]);
        for alternative in alternatives {
            let link = prove(self, alternative, ends);
            (vertices, [ends[0].wanted, ends[1].wanted]) = (link.ends, link.ends.map(Some));
            semis.push(link.lemma);
        }
        Link { lemma: self.prover.any_of(semis), ends: vertices }
    }

    fn start(&self, from: End) -> Chain<W> {
        let mut chain = Chain { stones: Bits::NONE, links: vec![], span: None };
        from.wanted.into_iter().for_each(|vertex| self.reach(&mut chain, vertex));
        chain
    }

    fn reach(&self, chain: &mut Chain<W>, vertex: Vertex) {
        chain.span.get_or_insert([vertex; 2])[1] = vertex;
        if vertex < self.groups.spots {
            chain.stones = chain.stones.with(vertex);
        }
    }

    /// Goes on by the connection `id`, from the point `from` that the chain has reached. The AND rule needs no lemma.
    fn extend(&mut self, chain: &mut Chain<W>, id: Id, from: Point, to: End) {
        let connection = &self.derived[id];
        match connection.reason {
            Reason::Touch => self.walk(chain, from, to),
            Reason::And(first, middle, second) => {
                let [first, second] =
                    if connection.ends[0] == from { [first, second] } else { [second, first] };
                self.extend(chain, first, from, self.end(middle));
                self.extend(chain, second, middle, to);
            }
            Reason::Bridge(_) | Reason::Or(_) => {
                let Link { lemma, ends } = self.link(id, [self.end(from), self.end(to.point)]);
                self.walk(chain, from, End { point: from, wanted: Some(ends[0]) });
                self.reach(chain, ends[1]);
                chain.links.push(lemma);
            }
        }
    }

    /// Goes on to `to` by the fewest of the side's stones.
    fn walk(&mut self, chain: &mut Chain<W>, from: Point, to: End) {
        let (groups, neighbours) = (self.groups, &self.network.neighbours);
        let is_in = |vertex: Vertex, end: End| {
            end.wanted.map_or(groups.point_of[vertex as usize] == end.point, |it| it == vertex)
        };
        // The walk is sought from whichever end is known, so that the other is the nearest vertex of its group.
        let (start, goal) = match chain.span {
            Some([_, reached]) => (reached, to),
            None => (to.wanted.expect("two groups never touch"), End { point: from, wanted: None }),
        };
        let Prover { parents, queue, .. } = &mut *self.prover;
        parents.resize(neighbours.len(), Vertex::MAX);
        parents[start as usize] = start;
        queue.push(start);
        let mut place = 0;
        while !is_in(queue[place], goal) {
            let vertex = queue[place];
            for &next in &neighbours[vertex as usize] {
                if parents[next as usize] == Vertex::MAX && (groups.is_held(next) || is_in(next, goal)) {
                    parents[next as usize] = vertex;
                    queue.push(next);
                }
            }
            place += 1;
        }
        let (found, mut vertex) = (queue[place], queue[place]);
        while vertex != start {
            chain.stones = if vertex < groups.spots { chain.stones.with(vertex) } else { chain.stones };
            vertex = parents[vertex as usize];
        }
        queue.drain(..).for_each(|vertex| parents[vertex as usize] = Vertex::MAX);
        let is_forwards = chain.span.is_some();
        self.reach(chain, found);
        if !is_forwards {
            self.reach(chain, start);
        }
    }

    /// The `links` step of a chain that has reached the point of `to`, and before it the move at `key`.
    fn finish(&mut self, mut chain: Chain<W>, to: End, key: Option<Spot>) -> Link<W> {
        self.walk(&mut chain, to.point, to);
        let Chain { stones, links, span } = chain;
        let vertices = span.expect("the chain has reached its end");
        let (side, [own_turn, their_turn]) = (self.prover.side, self.prover.phases);
        let own = links.iter().fold(stones, |own, link| own | link.own);
        let zone = links.iter().fold(own, |zone, link| zone | link.zone);
        let bound = if side == Side::Maker { links.iter().map(|link| link.bound).sum() } else { UNBOUNDED };
        let hubs = vertices.map(|vertex| self.network.hub_numbers[vertex as usize]);
        let rule = Rule::Links((vertices != self.groups.terminals()).then_some(hubs), links.into());
        let lemma = Lemma::shared(side, their_turn, bound, own, zone, rule);
        let lemma = match key {
            Some(key) => Lemma::before_move(lemma, key, own_turn, side == Side::Maker),
            None => lemma,
        };
        Link { lemma, ends: vertices }
    }
}
