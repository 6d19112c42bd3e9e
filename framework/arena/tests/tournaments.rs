//! A round robin's schedule and its ratings.

use qipan_arena::{Finished, GameResult, Standing, Tally, Tournament};
use qipan_core::{Rng, Side};
use qipan_session::{Registry, Worker};
use qipan_tictactoe::TicTacToe;

/// Players that their seats tell apart.
fn tournament(players: usize) -> Tournament {
    let players = (0..players).map(|place| format!("greedy:attack={place}").parse().unwrap());
    Tournament::new("tictactoe", players.collect())
}

/// The places of the players of the two sides.
fn places(tournament: &Tournament, number: usize) -> [usize; 2] {
    let seats = tournament.seats(&Registry::default().with::<TicTacToe>(), number).unwrap();
    Side::BOTH
        .map(|side| tournament.players().iter().position(|it| *it == seats[side].player).unwrap())
}

fn result(number: usize, first_sides_half_points: u8) -> GameResult {
    let mut record = qipan_record::Record::new("any");
    let result = ["0-1", "1/2-1/2", "1-0"][usize::from(first_sides_half_points)];
    for (name, value) in
        [("Match", "simulated"), ("Round", &number.to_string()), ("Result", result)]
    {
        record.add_tag(name, value);
    }
    Finished::from_record(record).unwrap().result
}

/// The standings in the order of entry, if `half_points` gives the earlier player's of each game.
fn standings(
    players: usize,
    games: usize,
    mut half_points: impl FnMut(usize, usize) -> u8,
) -> Vec<Standing> {
    let (tournament, mut tally) = (tournament(players), Tally::default());
    for number in tournament.numbers(games) {
        let [first, second] = places(&tournament, number);
        let earlier = half_points(first.min(second), first.max(second));
        tally.add(&result(number, if first < second { earlier } else { 2 - earlier }));
    }
    let mut standings = tournament.standings(&tally);
    assert!(standings.is_sorted_by(|one, next| one.elo > next.elo - 0.01));
    standings.sort_by_key(|it| it.player);
    standings
}

#[test]
fn each_pair_plays_each_opening_from_both_sides_and_odd_games_are_shared_out() {
    let (tournament, registry) = (tournament(5), Registry::default().with::<TicTacToe>());
    let mut begun = [[0; 5]; 5];
    tournament.numbers(3).map(|it| places(&tournament, it)).for_each(|[a, b]| begun[a][b] += 1);
    for (one, row) in begun.iter().enumerate() {
        assert_eq!(row.iter().sum::<usize>(), 6);
        assert!((0..one).all(|other| row[other] * begun[other][one] == 2));
    }

    let mut worker = Worker::new(&registry);
    let [one, other] = [23, 24].map(|number| {
        let think = &mut |job: &_, limits: &_| worker.run(job, limits, &mut |_| {});
        tournament.play(&registry, number, think).unwrap().record
    });
    assert!(one.main_line().take(2).eq(other.main_line().take(2)));
    assert_eq!([one.tag("Pairing"), other.tag("Pairing")], [Some("3-1"), Some("1-3")]);
    assert_eq!([one.tag("X"), other.tag("O")], [Some("greedy:attack=2"); 2]);
}

/// Each pair's games are the half points of its earlier player, for 0–1, 0–2, 1–2, 0–3 and so on. The
/// ratings were worked out by Zermelo's iteration, and the margins by differentiating that numerically.
#[test]
fn ratings_and_margins_are_those_of_another_method() {
    let three_quarters = "21".repeat(50);
    for (games, rated) in [
        (&*three_quarters, &[(94.3, 39.0), (-94.3, 39.0)][..]),
        ("2120201221 2222212220 2200220022", &[(122.2, 114.0), (-12.3, 128.2), (-109.9, 137.9)]),
        ("222 222 120 222 222 222", &[(444.1, 389.9), (0.0, 244.9), (0.0, 244.9), (-444.1, 389.9)]),
        ("2222 0000 2222", &[(0.0, 201.8); 3]),
    ] {
        let mut pairs: Vec<_> = games.split(' ').map(str::bytes).collect();
        let found = standings(rated.len(), pairs[0].len(), |one, other| {
            pairs[other * (other - 1) / 2 + one].next().unwrap() - b'0'
        });
        for (Standing { elo, elo_bounds: [low, high], total, .. }, wanted) in
            found.iter().zip(rated)
        {
            let margin = (high - elo).min(elo - low);
            assert!(
                (elo - wanted.0).abs() < 0.06 && (margin - wanted.1).abs() < 0.06,
                "{games}: {elo} ± {margin}"
            );
            assert_eq!(
                [low.is_infinite(), high.is_infinite()],
                [total.score() == 0.0, total.score() == 1.0]
            );
        }
    }
}

#[test]
fn ratings_are_finite_with_no_games_and_when_the_better_player_always_wins() {
    assert!(standings(3, 0, |_, _| 1).iter().all(|it| it.elo == 0.0));
    let found = standings(20, 20, |_, _| 2);
    assert!(found.is_sorted_by(|one, next| one.elo > next.elo + 100.0));
    assert!((found[0].elo + found[19].elo).abs() < 0.001 && found[0].elo_bounds[0].is_finite());
}

#[test]
fn an_interval_holds_the_true_rating_nineteen_times_in_twenty() {
    const TRUTH: [f64; 4] = [300.0, 50.0, -50.0, -300.0];
    const TOURNAMENTS: usize = 100;
    let mut rng = Rng::new(1);
    // An opening may decide both of its games for one player.
    for (games, games_a_throw) in [(2, 1), (20, 1), (20, 2)] {
        let mut misses = 0;
        for _ in 0..TOURNAMENTS {
            let (mut played, mut luck) = (0, 0.0);
            let found = standings(4, games, |one, other| {
                if played % games_a_throw == 0 {
                    luck = rng.bits() as f64 / u64::MAX as f64;
                }
                played += 1;
                2 * u8::from(luck < 1.0 / (1.0 + 10_f64.powf((TRUTH[other] - TRUTH[one]) / 400.0)))
            });
            let is_missed =
                |it: &&Standing| !(it.elo_bounds[0]..it.elo_bounds[1]).contains(&TRUTH[it.player]);
            misses += found.iter().filter(is_missed).count();
        }
        // Of 400 intervals, 20 may miss, and 8 more by the luck of the seed.
        assert!(
            misses <= 28 && (games == 2 || misses >= 4),
            "{misses} in {games}, {games_a_throw}"
        );
    }
}
