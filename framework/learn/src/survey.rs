//! What random play shows of a game that has no hints, before anything is fitted.

use std::collections::{BTreeMap, BTreeSet};
use std::hint::black_box;
use std::time::{Duration, Instant};

use qipan_core::{MoveList, Piece, Playable, Rng, Sketch};
use qipan_eval::{Describer, Hints, Policy};

/// The random games, and the most plies of each.
const GAMES: (usize, usize) = (60, 150);
/// Every move of a position is tried, so a game with very many keeps only some of its positions.
const MOST_MOVES: usize = 500_000;

/// The numbers of the searches, as they won matches in two unlike games. A policy and a
/// network both speak in odds, so one set serves any game. Margins are for a `score_scale` of 400.
const TUNING: [(&str, i32); 7] = [
    ("quiescence_plies", 8),
    ("history_weight", 300),
    ("prior_temperature", 100),
    ("reductions", 90),
    ("late_move_count", 7),
    ("backfire_margin", 70),
    ("threat_extension", 1),
];
const MARGINS: [(&str, i32); 2] = [("aspiration_window", 30), ("futility_margin", 70)];
/// How near the root ends are still asked for, in a game where that is dear.
const VERDICT_PLIES: i32 = 3;

/// Positions from random games, and those in which such games ended.
pub(crate) struct Survey<G> {
    positions: Vec<G>,
    ends: Vec<G>,
}

impl<G: Playable> Survey<G> {
    pub(crate) fn of(start: &G) -> Survey<G> {
        let (mut positions, mut ends, mut rng) = (Vec::new(), Vec::new(), Rng::new(1));
        for mut game in std::iter::repeat_n(start.clone(), GAMES.0) {
            for _ in 0..GAMES.1 {
                let mv = rng.pick(&MoveList::legal(&game)).filter(|_| game.outcome().is_none());
                let Some(mv) = mv else {
                    ends.push(game);
                    break;
                };
                positions.push(game.clone());
                game.apply(mv);
            }
        }
        let moves: usize = positions.iter().map(|game| MoveList::legal(game).len()).sum();
        // An odd stride keeps both sides' turns.
        let positions = positions.into_iter().step_by((moves / MOST_MOVES) | 1).collect();
        Survey { positions, ends }
    }

    /// A piece of each kind that was seen, by its place among the describer's kinds.
    pub(crate) fn pieces(&self, describer: &Describer) -> BTreeMap<usize, Piece> {
        let mut pieces = BTreeMap::new();
        for view in self.positions.iter().step_by(7).map(G::view) {
            for piece in view.all_cells().filter_map(|cell| view.piece(cell)) {
                if let Some(kind) = describer.kinds().iter().position(|&it| it == piece.ascii) {
                    pieces.entry(kind).or_insert_with(|| piece.clone());
                }
            }
        }
        pieces
    }

    /// Hints with a policy that knows nothing yet, unless the game has features of its own.
    pub(crate) fn hints(&self, describer: &Describer) -> Option<Hints> {
        let gestures = || {
            let each =
                |game: &G| Vec::from_iter(MoveList::legal(game).iter().map(|&mv| game.gesture(mv)));
            self.positions.iter().flat_map(each)
        };
        let mut hints = Hints::default();
        Policy::new(describer, &hints)?;
        let words = BTreeSet::from_iter(gestures().filter_map(|it| it.into_clicks().1));
        // A weights file has spaces between them.
        let words = words.into_iter().filter(|word| !word.contains(' '));
        hints.words = words.take(Hints::MOST_WORDS).collect();
        let policy = Policy::new(describer, &hints)?;
        hints.looks_far = gestures().any(|gesture| policy.step(gesture).is_far());

        let policy = Policy::new(describer, &hints)?;
        let (forcing, facts, rows) =
            (self.forcing(describer, policy), policy.fact_count(), policy.row_count());
        (hints.forcing, hints.biases, hints.rows) =
            (forcing, vec![0; facts], vec![0; rows * Policy::WIDTH]);
        let scale = self.positions.first()?.tuning().score_scale;
        let margins = MARGINS.map(|(name, points)| (name, (points * scale / 400).clamp(0, 10_000)));
        hints
            .tuning
            .extend(TUNING.into_iter().chain(margins).map(|(name, number)| (name.into(), number)));
        Some(hints)
    }

    /// A class of move is forcing if it mostly captures or promotes. Where most moves do, as when
    /// each turns stones over, there would be no quiet position to stop at, and none is.
    fn forcing(&self, describer: &Describer, policy: Policy) -> Vec<bool> {
        let (pieces, mut counts) = (self.pieces(describer), vec![(0, 0); policy.classes()]);
        let owners =
            Vec::from_iter((0..128_usize).map(|kind| pieces.get(&kind.checked_sub(1)?)?.owner()));
        let view = self.positions.first().map(G::view);
        let cells = view.map_or(0, |view| usize::from(view.columns) * usize::from(view.rows));
        for mut game in self.positions.iter().cloned() {
            let (turn, before) = (game.turn(), describer.sketch(&game).unwrap_or_default());
            let enemies = |sketch: &Sketch| {
                sketch.bytes[..cells]
                    .iter()
                    .filter(|&&code| owners[usize::from(code / 2)] == Some(!turn))
                    .count()
            };
            for &mv in &MoveList::legal(&game) {
                let step = policy.step(game.gesture(mv));
                let undo = game.apply(mv);
                let after = describer.sketch(&game).unwrap_or_default();
                game.undo(mv, undo);
                let promotes = step.from.zip(step.to).is_some_and(|(from, to)| {
                    let (mover, arrival) =
                        (before.bytes[usize::from(from)], after.bytes[usize::from(to)]);
                    mover != arrival
                        && [mover, arrival]
                            .iter()
                            .all(|&it| owners[usize::from(it / 2)] == Some(turn))
                });
                let (all, gains) = &mut counts[policy.class(step, &before, turn)];
                *all += 1;
                *gains += usize::from(promotes || enemies(&after) < enemies(&before));
            }
        }
        let is_forcing = |&(all, gains): &(usize, usize)| 2 * gains > all;
        let forcing: usize = counts.iter().filter(|it| is_forcing(it)).map(|it| it.0).sum();
        let are_few = 2 * forcing < counts.iter().map(|it| it.0).sum();
        counts.iter().map(|it| are_few && is_forcing(it)).collect()
    }

    /// The [`verdict_plies`](qipan_core::Tuning::verdict_plies) that suit the game. It is set if
    /// asking for a verdict takes about as long as listing the moves, and much longer than a
    /// sketch, and if games end for want of moves anyway.
    pub(crate) fn verdict_plies(&mut self, describer: &Describer) -> i32 {
        let mut time = |work: &dyn Fn(&mut G)| -> Duration {
            let runs = [(); 3].map(|()| {
                let began = Instant::now();
                self.positions.iter_mut().for_each(work);
                began.elapsed()
            });
            runs.into_iter().min().unwrap_or_default()
        };
        let verdicts = time(&|game| _ = black_box(game.verdict()));
        let listing = time(&|game| _ = black_box(MoveList::legal(game).len()));
        let sketching = time(&|game| _ = black_box(describer.sketch(game)));
        let natural = self.ends.iter().filter(|&end| MoveList::legal(end).is_empty()).count();
        let is_dear = verdicts > listing / 2 && verdicts > 2 * sketching;
        if is_dear && 10 * natural > 9 * self.ends.len() { VERDICT_PLIES } else { 0 }
    }
}
