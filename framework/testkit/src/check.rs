//! The order of the checks, and the random games with an examination at every step.

use std::io::Write;
use std::marker::PhantomData;
use std::ops::Range;

use qipan_core::{MoveList, Playable, Rng, Side};

use crate::examine::{Care, Examiner};
use crate::failure::{Failure, Finding, describe, guarded, status};
use crate::play::read_options;
use crate::promise::{Broken, Promise, require};
use crate::shorten::shorten;
use crate::survey::survey;

/// A full examination costs one for each legal move. A check starts with this much to spend on
/// them, and earns so much more with each ply. What it cannot afford it examines briefly.
const FIRST_CREDIT: usize = 1_000;
const CREDIT_PER_PLY: usize = 2;

/// Checks every [`Promise`] of the game `G`, over seeded random games and breadth-first walks.
///
/// What is usually a bug, but may be meant, is a *doubt*. It is printed, and fails nothing unless
/// the check is [strict](Check::strict).
///
/// # Panics
/// With a [`Failure`], if a promise is broken.
#[track_caller]
pub fn check<G: Playable>(options: &str) {
    if let Err(failure) = Check::<G>::new(options).run() {
        panic!("{failure}");
    }
}

/// A [`check`] with other than the usual effort, or with facts to verify, or whose failure is
/// wanted as a value.
///
/// ```
/// use qipan_core::Side;
/// use qipan_testkit::Check;
/// use qipan_tictactoe::TicTacToe;
///
/// Check::<TicTacToe>::new("").wins(Side::First, "a1 a2 b1 b2 c1").strict().run().unwrap();
/// ```
pub struct Check<G> {
    options: String,
    seeds: Range<u64>,
    credit: usize,
    most_plies: usize,
    wins: Vec<(Side, String)>,
    is_strict: bool,
    allowed: Vec<Promise>,
    game: PhantomData<G>,
}

impl<G: Playable> Check<G> {
    /// Twenty games, each of which must end within 2,000 plies. If they are long or have many
    /// moves, most positions get the costlier tests on a sample of their moves only.
    pub fn new(options: &str) -> Self {
        Check {
            options: options.into(),
            seeds: 0..20,
            credit: FIRST_CREDIT,
            most_plies: 2_000,
            wins: Vec::new(),
            is_strict: false,
            allowed: Vec::new(),
            game: PhantomData,
        }
    }

    /// Plays one game for each of `seeds`, and examines every position in full. The walks and the
    /// quick games grow in proportion.
    #[must_use]
    pub fn seeds(self, seeds: Range<u64>) -> Self {
        Check { seeds, credit: usize::MAX, ..self }
    }

    /// Allows games this long.
    #[must_use]
    pub fn most_plies(self, most_plies: usize) -> Self {
        Check { most_plies, ..self }
    }

    /// States that `moves`, from the start, end in a win for `winner`. That is verified, and
    /// settles any doubt about who wins the games that end for the same reason.
    #[must_use]
    pub fn wins(mut self, winner: Side, moves: &str) -> Self {
        self.wins.push((winner, moves.into()));
        self
    }

    /// Makes a doubt a failure. Later versions may have further doubts.
    #[must_use]
    pub fn strict(self) -> Self {
        Check { is_strict: true, ..self }
    }

    /// Overrules what the kit only infers about `promise`, from statistics or from marks. A proved
    /// breach still fails.
    #[must_use]
    pub fn allow(mut self, promise: Promise) -> Self {
        self.allowed.push(promise);
        self
    }

    /// Stops at the first broken promise. If there is none, it prints its doubts to standard error.
    #[track_caller]
    pub fn run(&self) -> Result<(), Failure> {
        let mut examiner = Examiner::<G>::new(read_options::<G>(&self.options));
        let mut inferred = self.find(&mut examiner).map_err(|found| describe(&examiner, found))?;
        inferred.retain(|found| !self.allowed.contains(&found.broken.promise));
        inferred.sort_by_key(|found| found.broken.is_doubt);
        for found in inferred {
            let failure = describe(&examiner, found);
            if self.is_strict || !failure.is_doubt {
                return Err(failure);
            }
            // The test harness would hide `eprintln!`, since the test passes.
            let words = format!("\nchecking {}, {failure}\n\n", G::info().name);
            let _ = std::io::stderr().write_all(words.as_bytes());
        }
        Ok(())
    }

    /// What is inferred, or else a proved breach.
    fn find(&self, examiner: &mut Examiner<G>) -> Result<Vec<Finding<G::Move>>, Finding<G::Move>> {
        let (mut games, mut reasons, mut credit) = (Vec::new(), Vec::new(), self.credit);
        for seed in self.seeds.clone() {
            let mut moves = Vec::new();
            if let Err(broken) = guarded(|| self.play(examiner, seed, &mut credit, &mut moves)) {
                let found = shorten(examiner, Finding::new(broken, moves));
                return Err(Finding { seed: Some(seed), ..found });
            }
            games.push(moves);
        }
        for (winner, text) in &self.wins {
            let mut moves = Vec::new();
            let reason = guarded(|| verify_win(examiner.start(), *winner, text, &mut moves));
            reasons.push(reason.map_err(|broken| Finding::new(broken, moves))?);
        }
        survey(examiner.start(), &games, &reasons, self.seeds.start, self.most_plies)
    }

    fn play(
        &self,
        examiner: &mut Examiner<G>,
        seed: u64,
        credit: &mut usize,
        moves: &mut Vec<G::Move>,
    ) -> Result<(), Broken> {
        let (mut game, mut rng) = (examiner.start(), Rng::new(seed));
        loop {
            let legal = MoveList::legal(&game);
            let left = credit.checked_sub(legal.len());
            *credit = left.unwrap_or(*credit).saturating_add(CREDIT_PER_PLY);
            let brief = Care::Brief(seed << 32 | moves.len() as u64);
            examiner.examine(&game, if left.is_some() { Care::Full } else { brief })?;
            let Some(mv) = rng.pick(&legal).filter(|_| game.outcome().is_none()) else {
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

/// Gives the reason for the win.
fn verify_win<G: Playable>(
    mut game: G,
    winner: Side,
    text: &str,
    moves: &mut Vec<G::Move>,
) -> Result<String, Broken> {
    let claim = format!("\"{text}\" is said to win for {}", G::info().sides[winner].name);
    for word in G::split_moves(text) {
        require!(game.outcome().is_none(), WinnerIsRight, "{claim}, but it ends before {word}");
        let mv = game.read_move(word).map_err(|reason| {
            Broken::new(Promise::WinnerIsRight, format!("{claim}, but {word} is refused: {reason}"))
        })?;
        moves.push(mv);
        game.apply(mv);
    }
    let outcome = game.outcome().filter(|outcome| outcome.winner == Some(winner));
    outcome.map(|outcome| outcome.reason.to_string()).ok_or_else(|| {
        Broken::new(Promise::WinnerIsRight, format!("{claim}, but ends with \"{}\"", status(&game)))
    })
}
