//! The arguments of `learn`.

use std::path::PathBuf;
use std::time::Duration;

use clap::{Args, value_parser};
use qipan_core::{Shard, Text, text};
use qipan_eval::{Network, TILE};
use qipan_learn::Plan;
use qipan_players::MOST_THREADS;

use super::Output;

#[derive(Args)]
pub(crate) struct Learn {
    /// The game, with any options
    pub(crate) game: String,
    /// Keep games and weights in FOLDER, and go on from what is there [default: GAME-learning]
    #[arg(long, value_name = "FOLDER")]
    pub(crate) save: Option<PathBuf>,
    /// Stop playing after this long, such as 10m [default: when interrupted]
    #[arg(long, value_parser = humantime::parse_duration)]
    pub(crate) time: Option<Duration>,
    /// Stop once the folder has this many rounds
    #[arg(long, value_name = "N")]
    pub(crate) rounds: Option<usize>,
    /// Play by these weights, or by none, until the folder has better [default: those that come with the game]
    #[arg(long, value_name = "FILE")]
    pub(crate) weights: Option<PathBuf>,
    /// The games of self-play in a round [default: more in each round]
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..=1_000_000))]
    pub(crate) games: Option<u32>,
    /// The nodes searched for each move [default: more in each round; 500 with --games]
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(1..=100_000_000))]
    pub(crate) nodes: Option<u64>,
    /// The games of the match that decides a promotion [default: by the round's size; 200 with --games]
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..=100_000))]
    pub(crate) match_games: Option<u32>,
    /// The size of the network: a multiple of 32, or 0 for a linear one [default: from 64, growing with the games]
    #[arg(long, value_name = "N", value_parser = read_width)]
    pub(crate) width: Option<usize>,
    /// Fit to the games of this many rounds [default: 5; 8 with --games]
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(1..))]
    pub(crate) window: Option<u16>,
    /// Pass over their positions this many times
    #[arg(long, value_name = "N", default_value_t = usual().epochs as u8, value_parser = value_parser!(u8).range(1..))]
    pub(crate) epochs: u8,
    /// The percentage of a position's target that is its game's result, and not search scores
    #[arg(long, value_name = "N", default_value_t = (100.0 * usual().result_share) as u8, value_parser = value_parser!(u8).range(..=100))]
    pub(crate) results: u8,
    /// How many threads work [default: one for each core]
    #[arg(long, value_name = "N", value_parser = value_parser!(u8).range(1..=MOST_THREADS as i64))]
    pub(crate) threads: Option<u8>,
    /// Leave the weights in the folder, and the game's players as they are
    #[arg(long)]
    pub(crate) no_install: bool,
    /// Only play part I of N of the next round's games; a run without this fits to them all
    #[arg(long, value_name = "I/N")]
    pub(crate) shard: Option<Shard>,
    #[command(flatten)]
    pub(crate) output: Output,
}

fn usual() -> Plan {
    Plan::new("")
}

fn read_width(text: &str) -> Result<usize, Text> {
    let most = Network::MOST_WIDTH;
    let width = text.parse().ok().filter(|&width| Network::can_have_width(width));
    width.ok_or_else(|| text!("expected a multiple of {tile} from 0 to {most}", tile = TILE, most))
}
