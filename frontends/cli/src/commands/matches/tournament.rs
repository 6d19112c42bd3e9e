//! Playing a round robin, and its cross table.

use anyhow::{Result, ensure};
use qipan_arena::{Standing, Tally, Tournament};
use qipan_core::{Shard, text};
use qipan_session::Registry;
use serde_json::{Value, json};

use super::results::tenths;
use super::{Contest, Schedule, entrants, openings};
use crate::arguments::{self, MOST_GAMES, Shared};
use crate::commands::print;

const MOST_PLAYERS: usize = 64;

pub(crate) fn run(
    registry: &Registry,
    arguments: &arguments::Tournament,
    shared: &Shared,
) -> Result<()> {
    let (count, games) = (arguments.players().count(), arguments.games as usize);
    ensure!(
        count <= MOST_PLAYERS && count * (count - 1) / 2 * games <= MOST_GAMES as usize,
        text!(
            "a tournament has at most {players} players and {games} games",
            players = MOST_PLAYERS,
            games = MOST_GAMES
        )
    );
    let (game, players) = entrants(registry, &arguments.game, arguments.players())?;
    let (mut tournament, conditions) = (Tournament::new(&game, players), &arguments.conditions);
    tournament.openings = openings(registry, &game, conditions, shared)?;
    tournament.clock = conditions.clock;
    tournament.seed = shared.given_seed().unwrap_or(tournament.seed);
    let report = |tally: &Tally| {
        let standings = tournament.standings(tally);
        match arguments.output.json {
            true => print(as_json(&tournament, tally, &standings)),
            false => print(format_args!(
                "{}\n\n{}",
                tournament.identity(),
                table(&tournament, &standings)
            )),
        }
    };
    let (schedule, numbers) =
        (Schedule::Tournament(&tournament), tournament.numbers(games).collect());
    Contest { schedule, numbers, shard: Shard::WHOLE, sprt: None, conditions }
        .hold(registry, &report)
}

fn as_json(tournament: &Tournament, tally: &Tally, standings: &[Standing]) -> Value {
    let results = |it: &Tally| json!({ "points": it.points(), "wins": it.wins(), "draws": it.draws(), "losses": it.losses() });
    let players = standings.iter().map(|standing| {
        let Standing { player, total, against, forfeits, elo, elo_bounds, .. } = standing;
        let [low, high] = elo_bounds.map(|it| it.is_finite().then(|| tenths(it)));
        let against =
            standings.iter().map(|it| (it.player != *player).then(|| results(&against[it.player])));
        json!({
            "name": tournament.players()[*player].to_string(),
            "number": player + 1,
            "points": total.points(),
            "games": total.games(),
            "wins": total.wins(),
            "draws": total.draws(),
            "losses": total.losses(),
            "forfeits": forfeits,
            "elo": tenths(*elo),
            "elo_low": low,
            "elo_high": high,
            "against": Vec::from_iter(against),
        })
    });
    json!({ "game": tournament.game, "games": tally.games(), "players": Vec::from_iter(players) })
}

/// A row for each player, with a column for each opponent's rank. Names can be long, so they come last.
fn table(tournament: &Tournament, standings: &[Standing]) -> String {
    let heads = ["#", "Elo", "95%", "Points", "Games"].map(String::from).into_iter();
    let heads = heads.chain((1..=standings.len()).map(|rank| rank.to_string()));
    let mut rows = vec![(Vec::from_iter(heads), "Player".to_owned())];
    for (rank, standing) in (1..).zip(standings) {
        let Standing { player, total, against, forfeits, elo, elo_bounds: [low, high], .. } =
            standing;
        // Adding zero turns a negative zero into the plain one.
        let signed = |elo: &f64| format!("{:+}", elo.round() + 0.0);
        let mut cells = vec![
            format!("{rank}"),
            signed(elo),
            format!("{} to {}", signed(low), signed(high)),
            format!("{:.1}", total.points()),
            total.games().to_string(),
        ];
        cells.extend(standings.iter().map(|opponent| match &against[opponent.player] {
            tally if tally.games() == 0 => "-".into(),
            tally => format!("{:.1}", tally.points()),
        }));
        let note = if *forfeits > 0 { format!(" ({forfeits} forfeited)") } else { String::new() };
        rows.push((cells, format!("{}{note}", tournament.players()[*player])));
    }
    let width = |column: usize| rows.iter().map(|row| row.0[column].len()).max().unwrap_or(0);
    let widths: Vec<usize> = (0..rows[0].0.len()).map(width).collect();
    let lines = rows.iter().map(|(cells, name)| {
        let cells = cells.iter().zip(&widths).map(|(cell, &width)| format!("{cell:>width$}  "));
        String::from_iter(cells) + name
    });
    Vec::from_iter(lines).join("\n")
}
