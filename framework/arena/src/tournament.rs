//! A round robin: a match between every two players.

use qipan_core::{BySide, Clock};
use qipan_players::PlayerSpec;
use qipan_session::{Error, Registry, Seat};

use crate::game::{PAIRING, Think};
use crate::ratings::ratings;
use crate::{Finished, GameResult, Openings, Plan, Tally};

/// All that decides how a round robin's games are played.
///
/// Its games are numbered from 1, round by round: every pair plays one opening from both sides
/// before any plays the next. So it can be stopped early, or made longer, and stay even.
///
/// ```
/// use qipan_arena::{Tally, Tournament};
/// use qipan_session::{Registry, Worker};
/// use qipan_tictactoe::TicTacToe;
///
/// let registry = Registry::default().with::<TicTacToe>();
/// let players = vec!["random".parse()?, "alphabeta:depth=9".parse()?, "random".parse()?];
/// let tournament = Tournament::new("tictactoe", players);
/// let (mut worker, mut tally) = (Worker::new(&registry), Tally::default());
/// for number in tournament.numbers(20) {
///     let think = &mut |job: &_, limits: &_| worker.run(job, limits, &mut |_| {});
///     tally.add(&tournament.play(&registry, number, think)?.result);
/// }
/// assert_eq!(tournament.standings(&tally)[0].player, 1);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Tournament {
    /// The game and its options.
    pub game: String,
    /// How games begin.
    pub openings: Openings,
    /// Each side's clock at the start, if games are played on one.
    pub clock: Option<Clock>,
    /// The source of all chance.
    pub seed: u64,
    players: Vec<PlayerSpec>,
    /// Places in `players`. The first of each has the first side in its match's first game.
    pairs: Vec<[usize; 2]>,
}

/// How one player of a [`Tournament`] has done.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Standing {
    /// Its place among the [players](Tournament::players), from 0.
    pub player: usize,
    /// All its results.
    pub total: Tally,
    /// Its results against each player, by that one's place. Those against itself are empty.
    pub against: Vec<Tally>,
    /// The games that it lost by forfeit.
    pub forfeits: usize,
    /// Its Bradley–Terry rating, where the mean of all players is 0. It is always finite.
    pub elo: f64,
    /// The bounds of the 95% interval of `elo`. If it won or lost every game, one is infinite.
    pub elo_bounds: [f64; 2],
}

impl Tournament {
    /// A round robin from two random moves, with no clock. A player may be entered more than once.
    ///
    /// # Panics
    /// If there are fewer than two `players`.
    pub fn new(game: impl Into<String>, players: Vec<PlayerSpec>) -> Tournament {
        assert!(players.len() >= 2, "a tournament needs two players");
        let Plan { game, openings, clock, seed, .. } =
            Plan::new(game, [players[0].clone(), players[1].clone()]);
        let pairs = (0..players.len()).flat_map(|late| (0..late).map(move |early| [early, late]));
        // With an odd number of games a pair, each player begins the odd one against half the field.
        let pairs = pairs
            .map(|[one, other]| if (one + other) % 2 == 1 { [one, other] } else { [other, one] });
        Tournament { game, openings, clock, seed, pairs: pairs.collect(), players }
    }

    /// The players, as they were entered.
    pub fn players(&self) -> &[PlayerSpec] {
        &self.players
    }

    /// Text that is the same for two tournaments only if their games belong together.
    pub fn identity(&self) -> String {
        let players: Vec<String> = self.players.iter().map(PlayerSpec::to_string).collect();
        self.plan(0).describe(&format!("round robin of {}", players.join(" / ")))
    }

    /// The numbers of the games, in order, if each pair is to play `games`.
    pub fn numbers(&self, games: usize) -> impl Iterator<Item = usize> {
        let all = 1..=games.next_multiple_of(2) * self.pairs.len();
        all.filter(move |&number| self.locate(number).1 <= games)
    }

    /// As [`Plan::seats`].
    pub fn seats(&self, registry: &Registry, number: usize) -> Result<BySide<Seat>, Error> {
        let (pair, number) = self.locate(number);
        self.plan(pair).seats(registry, number)
    }

    /// As [`Plan::play`]. The result is for whichever of the two players comes first in its pair.
    pub fn play(
        &self,
        registry: &Registry,
        number: usize,
        think: Think,
    ) -> Result<Finished, Error> {
        let (pair, in_match) = self.locate(number);
        let [one, other] = self.pairs[pair].map(|place| place + 1);
        let [first, second] = Plan::side_of_first_player(number).pick([one, other], [other, one]);
        let tags = [
            ("Match", self.identity()),
            ("Round", number.to_string()),
            (PAIRING, format!("{first}-{second}")),
        ];
        self.plan(pair).play_tagged(registry, in_match, &tags, think)
    }

    /// The players by their ratings, best first, given the results of the games played so far.
    pub fn standings(&self, tally: &Tally) -> Vec<Standing> {
        let mut table = vec![vec![Tally::default(); self.players.len()]; self.players.len()];
        for result in tally.results() {
            let [one, other] = self.pairs[self.locate(result.number).0];
            table[one][other].add(result);
            let half_points = 2 - result.half_points;
            table[other][one].add(&GameResult { half_points, ..result.clone() });
        }
        let rated = ratings(&table).into_iter().zip(table).enumerate();
        let mut standings =
            Vec::from_iter(rated.map(|(player, (rating, row))| Standing::new(player, rating, row)));
        // Rounding leaves equals in the order in which they were entered.
        standings.sort_by_key(|it| -(it.elo * 1000.0).round() as i64);
        standings
    }

    /// The pair that plays game `number`, and the game's number in their match. Both numbers are odd,
    /// or both even.
    fn locate(&self, number: usize) -> (usize, usize) {
        let (opening, leg) = ((number - 1) / 2, (number - 1) % 2);
        (opening % self.pairs.len(), opening / self.pairs.len() * 2 + leg + 1)
    }

    /// Each pair has chance of its own. Otherwise two like players would play the same games against
    /// a third, and the intervals would count those twice.
    fn plan(&self, pair: usize) -> Plan {
        Plan {
            game: self.game.clone(),
            players: self.pairs[pair].map(|place| self.players[place].clone()),
            openings: self.openings.clone(),
            clock: self.clock,
            seed: self.seed ^ ((pair as u64) << 32),
        }
    }
}

impl Standing {
    fn new(player: usize, (elo, margin): (f64, f64), against: Vec<Tally>) -> Standing {
        let mut total = Tally::default();
        against.iter().flat_map(Tally::results).for_each(|result| total.add(result));
        let forfeits =
            total.results().filter(|it| it.forfeit.is_some() && it.half_points == 0).count();
        let bound = |sign: f64, sweep: usize| {
            elo + sign * if sweep == total.games() { f64::INFINITY } else { margin }
        };
        let elo_bounds = [bound(-1.0, total.losses()), bound(1.0, total.wins())];
        Standing { player, total, against, forfeits, elo, elo_bounds }
    }
}
