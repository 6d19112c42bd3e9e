//! The command line. Scripts rely on these spellings: add to them, but do not change them.

mod learn;
mod matches;
mod study;

use std::hash::{BuildHasher, RandomState};
use std::num::NonZeroUsize;
use std::path::PathBuf;

use clap::{Args, Parser, Subcommand, ValueEnum};
use qipan_core::Language;
use qipan_record::Encoding;
use qipan_terminal::Glyphs;

pub(crate) use self::learn::Learn;
pub(crate) use self::matches::{Match, Merge};
pub(crate) use self::study::{Analyse, Review};

const EXAMPLES: &str = "\
Examples:
  qipan                                    the menu
  qipan web                                play in a browser
  qipan play xiangqi --second hard         you are Red
  qipan play gomoku:size=19 --first mcts:time=2s --second human
  qipan analyse xiangqi --moves \"h2e2 h9g7\" --player alphabeta:depth=10
  qipan review game.pgn --save annotated.pgn
  qipan learn gomoku --weights none --time 10m

A PLAYER is one of:
  human, level:1 to level:8, easy, normal, hard, random, greedy[:attack=10,defence=8]
  alphabeta[:time=300ms,depth=,nodes=,threads=,hash=,weights=FILE]
  mcts[:time=300ms,simulations=,c=1.41,cap=,threads=,style=guided|textbook,weights=FILE]
  engine:cmd=PATH,protocol=uci|ucci|gomocup[,time=300ms,args=]";

/// Play and analyse board games. With no command, opens the menu.
#[derive(Parser)]
#[command(name = "qipan", version, after_help = EXAMPLES)]
pub(crate) struct Cli {
    #[command(subcommand)]
    pub(crate) command: Option<Command>,
    #[command(flatten)]
    pub(crate) shared: Shared,
}

#[derive(Args)]
#[command(next_help_heading = "Options for any command")]
pub(crate) struct Shared {
    /// The language of the interface [default: by locale]
    #[arg(long, global = true, ignore_case = true)]
    lang: Option<LanguageName>,
    /// The characters that the board is drawn with [default: what suits the terminal]
    #[arg(long, global = true, ignore_case = true)]
    style: Option<StyleName>,
    /// The encoding of files read, such as gbk or big5 [default: detected]
    #[arg(long, global = true, value_name = "NAME")]
    pub(crate) encoding: Option<Encoding>,
    /// Make all chance repeatable
    #[arg(long, global = true, value_name = "N")]
    seed: Option<u64>,
    /// Add every move, verdict and search summary to FILE
    #[arg(long, global = true, value_name = "FILE")]
    pub(crate) log: Option<PathBuf>,
}

#[derive(Clone, Copy, ValueEnum)]
enum LanguageName {
    En,
    Zh,
}

#[derive(Clone, Copy, ValueEnum)]
enum StyleName {
    /// Box-drawing lines, round stones, Chinese pieces
    Unicode,
    /// Chinese pieces on ASCII lines, for terminals that draw lines two cells wide
    Cjk,
    /// Letters on ASCII lines
    Ascii,
}

impl Shared {
    pub(crate) fn language(&self) -> Language {
        match self.lang {
            Some(LanguageName::Zh) => Language::Chinese,
            None if sys_locale::get_locale().is_some_and(|locale| locale.starts_with("zh")) => {
                Language::Chinese
            }
            Some(LanguageName::En) | None => Language::English,
        }
    }

    pub(crate) fn glyphs(&self) -> Option<Glyphs> {
        self.style.map(|style| match style {
            StyleName::Unicode => Glyphs::Unicode,
            StyleName::Cjk => Glyphs::Cjk,
            StyleName::Ascii => Glyphs::Ascii,
        })
    }

    pub(crate) fn given_seed(&self) -> Option<u64> {
        self.seed
    }

    /// The seed given, or a new one. It is logged, so that any run can be repeated.
    pub(crate) fn seed(&self) -> u64 {
        let seed = self.seed.unwrap_or_else(|| RandomState::new().hash_one(()));
        tracing::info!(seed);
        seed
    }
}

#[derive(Subcommand)]
pub(crate) enum Command {
    /// List the games with their options
    Games(Output),
    /// Play a game; by default a person against the computer
    Play(Play),
    /// Play in a browser
    Web(Web),
    /// Build the page as a static site, which needs no server and works offline
    Site(Site),
    /// Print a position and its status
    Show(Show),
    /// Count the sequences of legal moves of a given length
    Perft(Perft),
    /// Search one position
    #[command(alias = "analyze")]
    Analyse(Analyse),
    /// Find the mistakes in a game
    Review(Review),
    /// Convert a file of games to another format
    Convert(Convert),
    /// Play a match between two computer players and report it
    Match(Match),
    /// Report on the saved games of a match, from any number of shards
    Merge(Merge),
    /// Learn an evaluation by self-play
    Learn(Learn),
    /// Be an engine for another program: UCI or UCCI, or Gomocup
    Engine(Engine),
    /// Print each game's node count for a fixed search, and its speed
    Bench(Output),
}

#[derive(Args)]
pub(crate) struct Output {
    /// Print one JSON object
    #[arg(long)]
    pub(crate) json: bool,
}

/// Where a command's position comes from.
#[derive(Args)]
pub(crate) struct Source {
    /// The game, with any options: gomoku:size=9
    #[arg(required_unless_present = "load", conflicts_with = "load")]
    pub(crate) game: Option<String>,
    /// Start from this position, such as a FEN
    #[arg(long, value_name = "TEXT", conflicts_with = "load")]
    pub(crate) position: Option<String>,
    /// Play these moves first, in any notation of the game
    #[arg(long, value_name = "M M ...", allow_hyphen_values = true)]
    pub(crate) moves: Option<String>,
    /// In place of GAME, take the end of a game in FILE
    #[arg(long, value_name = "FILE")]
    pub(crate) load: Option<PathBuf>,
    /// Which game of that file [default: 1]
    #[arg(long, value_name = "N", conflicts_with = "game")]
    pub(crate) index: Option<NonZeroUsize>,
}

#[derive(Args)]
pub(crate) struct Play {
    #[command(flatten)]
    pub(crate) source: Source,
    /// Who holds the first side [default: human]
    #[arg(long, value_name = "PLAYER")]
    pub(crate) first: Option<String>,
    /// Who holds the second side [default: normal; human if only --first is given, as a computer]
    #[arg(long, value_name = "PLAYER")]
    pub(crate) second: Option<String>,
    /// Keep the game in FILE
    #[arg(long, value_name = "FILE")]
    pub(crate) save: Option<PathBuf>,
    /// Play line by line, as when there is no terminal
    #[arg(long)]
    pub(crate) plain: bool,
    /// Write moves in this notation of the game
    #[arg(long, value_name = "NAME")]
    pub(crate) notation: Option<String>,
}

#[derive(Args)]
pub(crate) struct Web {
    /// The port on 127.0.0.1; 0 is any free one [default: 7426]
    #[arg(long, value_name = "N")]
    pub(crate) port: Option<u16>,
    /// Only print the address
    #[arg(long)]
    pub(crate) no_open: bool,
}

#[derive(Args)]
pub(crate) struct Site {
    /// Where to write it: a new or empty folder, or an earlier site
    pub(crate) folder: PathBuf,
}

#[derive(Args)]
pub(crate) struct Show {
    #[command(flatten)]
    pub(crate) source: Source,
    /// Write moves in this notation of the game
    #[arg(long, value_name = "NAME")]
    pub(crate) notation: Option<String>,
    #[command(flatten)]
    pub(crate) output: Output,
}

#[derive(Args)]
#[command(allow_missing_positional = true)]
pub(crate) struct Perft {
    #[command(flatten)]
    pub(crate) source: Source,
    /// The length, in plies
    #[arg(value_parser = clap::value_parser!(u32).range(..=100))]
    pub(crate) depth: u32,
    /// Give the count after each first move too
    #[arg(long)]
    pub(crate) divide: bool,
    #[command(flatten)]
    pub(crate) output: Output,
}

#[derive(Args)]
pub(crate) struct Convert {
    /// A file in any format that Qipan reads
    #[arg(value_name = "IN")]
    pub(crate) from: PathBuf,
    /// The file to write; its extension picks the format: .json, .pgn, .sgf or .psq
    #[arg(value_name = "OUT")]
    pub(crate) to: PathBuf,
    #[command(flatten)]
    pub(crate) output: Output,
}

#[derive(Args)]
pub(crate) struct Engine {
    /// The game, with any options
    pub(crate) game: String,
    /// Who plays [default: alphabeta]
    #[arg(long, value_name = "PLAYER")]
    pub(crate) player: Option<String>,
}
