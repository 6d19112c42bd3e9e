//! The options that every command takes.

use std::hash::{BuildHasher, RandomState};
use std::path::PathBuf;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{Args, ValueEnum};
use qipan_core::Language;
use qipan_record::Encoding;
use qipan_terminal::Glyphs;

#[derive(Args)]
#[command(next_help_heading = "Options for any command")]
pub(crate) struct Shared {
    /// The language of the interface [default: by locale]
    #[arg(long, global = true, ignore_case = true, value_parser = languages())]
    lang: Option<Language>,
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
    /// Write even over a file of several games, or one that the command reads; a backup is kept
    #[arg(long, global = true)]
    pub(crate) force: bool,
}

/// The language `named`, or else that of the locale.
pub(super) fn language_or_usual(named: Option<Language>) -> Language {
    named.or_else(|| Language::for_locale(&sys_locale::get_locale()?)).unwrap_or_default()
}

fn languages() -> impl TypedValueParser<Value = Language> {
    let tags = PossibleValuesParser::new(Language::ALL.iter().map(|it| it.tag()));
    tags.map(|tag| Language::for_locale(&tag).unwrap_or_default())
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
        language_or_usual(self.lang)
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
