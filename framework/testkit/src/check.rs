//! Random games with an examination at every step, and the report when one fails.

use std::fmt;
use std::marker::PhantomData;
use std::panic::{AssertUnwindSafe, catch_unwind};

use qipan_core::{MoveList, Playable, Rng};

use crate::examine::Examiner;
use crate::play::read_options;
use crate::promise::{Broken, Promise, require};

/// Shortening a failure stops after this many tries.
const MOST_SHORTENINGS_TRIED: usize = 2_000;

/// Checks every [`Promise`] of the game `G` over seeded random games.
///
/// # Panics
/// With a [`Failure`], if one is broken.
#[track_caller]
pub fn check<G: Playable>(options: &str) {
    if let Err(failure) = Check::<G>::new(options).run() {
        panic!("{failure}");
    }
}

/// A [`check`] with other than the usual effort, or whose failure is wanted as a value.
pub struct Check<G> {
    options: String,
    seeds: std::ops::Range<u64>,
    most_plies: usize,
    game: PhantomData<G>,
}

/// A broken promise, with what is needed to see it again.
#[derive(Clone)]
#[non_exhaustive]
pub struct Failure {
    /// What should have held.
    pub promise: Promise,
    /// What was found.
    pub detail: String,
    /// The seed of the game that showed it.
    pub seed: u64,
    /// Moves from the start that show it, with as many left out as could be.
    pub moves: Vec<String>,
    /// The board after those moves.
    pub board: String,
}

impl<G: Playable> Check<G> {
    /// Twenty games, each of which must end within 2,000 plies.
    pub fn new(options: &str) -> Self {
        Check { options: options.into(), seeds: 0..20, most_plies: 2_000, game: PhantomData }
    }

    /// Plays one game for each of `seeds`.
    #[must_use]
    pub fn seeds(self, seeds: std::ops::Range<u64>) -> Self {
        Check { seeds, ..self }
    }

    /// Allows games this long.
    #[must_use]
    pub fn most_plies(self, most_plies: usize) -> Self {
        Check { most_plies, ..self }
    }

    /// Plays the games, and stops at the first broken promise.
    #[track_caller]
    pub fn run(&self) -> Result<(), Failure> {
        let mut examiner = Examiner::<G>::new(read_options::<G>(&self.options));
        for seed in self.seeds.clone() {
            let mut moves = Vec::new();
            if let Err(broken) = guarded(|| self.play(&mut examiner, seed, &mut moves)) {
                let broken = shorten(&mut examiner, &mut moves, broken);
                return Err(describe(&examiner, seed, &moves, broken));
            }
        }
        Ok(())
    }

    fn play(
        &self,
        examiner: &mut Examiner<G>,
        seed: u64,
        moves: &mut Vec<G::Move>,
    ) -> Result<(), Broken> {
        let (mut game, mut rng) = (examiner.start(), Rng::new(seed));
        loop {
            examiner.examine(&game)?;
            let Some(mv) = rng.pick(&MoveList::legal(&game)).filter(|_| game.outcome().is_none())
            else {
                return Ok(());
            };
            require!(
                moves.len() < self.most_plies,
                GamesEnd,
                "this one is still going after {} plies",
                moves.len()
            );
            moves.push(mv);
            game.apply(mv);
            // A game that updates lazily must be right however often it is asked.
            if rng.below(2) == 0 {
                game.evaluate();
            }
        }
    }
}

fn guarded<T>(work: impl FnOnce() -> Result<T, Broken>) -> Result<T, Broken> {
    catch_unwind(AssertUnwindSafe(work)).unwrap_or_else(|panic| {
        let message = panic
            .downcast_ref::<String>()
            .map(String::as_str)
            .or(panic.downcast_ref::<&str>().copied());
        Err(Broken {
            promise: Promise::NoPanic,
            detail: format!("here or within two plies: {}", message.unwrap_or("a panic")),
        })
    })
}

/// Drops runs of moves, long ones first, for as long as the same promise stays broken.
fn shorten<G: Playable>(
    examiner: &mut Examiner<G>,
    moves: &mut Vec<G::Move>,
    mut broken: Broken,
) -> Broken {
    let mut tries = 0..MOST_SHORTENINGS_TRIED;
    let mut run = if broken.promise == Promise::GamesEnd { 0 } else { moves.len() };
    while run > 0 {
        let mut shorter =
            (0..(moves.len() + 1).saturating_sub(run)).zip(&mut tries).filter_map(|(start, _)| {
                let shorter = [&moves[..start], &moves[start + run..]].concat();
                let still = guarded(|| examine_after(examiner, &shorter)).err()?;
                (still.promise == broken.promise).then_some((shorter, still))
            });
        match shorter.next() {
            Some(found) => (*moves, broken) = found,
            // An even run keeps the later moves with their sides.
            None => run = if run > 2 { (run / 4 * 2).max(2) } else { run - 1 },
        }
    }
    broken
}

/// Examines the position after `moves`. If they are no longer a game, there is nothing to find.
fn examine_after<G: Playable>(examiner: &mut Examiner<G>, moves: &[G::Move]) -> Result<(), Broken> {
    let mut game = examiner.start();
    for mv in moves {
        if game.outcome().is_some() || !MoveList::legal(&game).contains(mv) {
            return Ok(());
        }
        game.apply(*mv);
        game.evaluate();
    }
    examiner.examine(&game)
}

fn describe<G: Playable>(
    examiner: &Examiner<G>,
    seed: u64,
    moves: &[G::Move],
    broken: Broken,
) -> Failure {
    let mut texts = Vec::new();
    let board = guarded(|| {
        let mut game = examiner.start();
        for &mv in moves {
            texts.push(game.move_text(mv));
            game.apply(mv);
        }
        Ok(game.view().to_string())
    });
    let board = board.unwrap_or("(the board cannot be drawn)".into());
    Failure { promise: broken.promise, detail: broken.detail, seed, moves: texts, board }
}

impl fmt::Display for Failure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        const MOST_MOVES_SHOWN: usize = 60;
        let Failure { promise, detail, seed, moves, board } = self;
        let shown = match moves.len() {
            0 => "(none)".to_owned(),
            1..=MOST_MOVES_SHOWN => moves.join(" "),
            length if *promise == Promise::GamesEnd => {
                format!("{} ... ({length} in all)", moves[..MOST_MOVES_SHOWN].join(" "))
            }
            _ => moves.join(" "),
        };
        write!(f, "broken promise: {promise}\n{detail}\nseed: {seed}\nmoves: {shown}\n{board}")
    }
}

/// The same as `Display`, so that `unwrap` and `?` in a test print something readable.
impl fmt::Debug for Failure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl std::error::Error for Failure {}
