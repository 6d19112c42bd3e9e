//! PGN, with moves in any notation. It is written in ICCS.

use qipan_core::{Outcome, Playable};
use qipan_record::{Format, Games, Output, ReadError, Record, Source, WriteError, cut, pgn};

use super::GAME;
use crate::{Xiangqi, notation};

/// Our own tag, for options that no other tag holds.
const OPTIONS_TAG: &str = "QipanGame";

pub(super) struct Pgn;

impl Format for Pgn {
    fn name(&self) -> &'static str {
        "PGN"
    }

    fn extension(&self) -> &'static str {
        "pgn"
    }

    /// Without tags, `h2e2` could be two points of another game, so the first move must be legal.
    fn recognises(&self, source: &Source) -> bool {
        let opens = |text| Xiangqi::default().read_move(text).is_ok();
        pgn::has_tags(source.head())
            || pgn::first_move(source.head(), notation::split).is_some_and(opens)
    }

    fn read<'a>(&self, source: &'a Source) -> Result<Games<'a>, ReadError> {
        let games = cut(source.text(), |text| pgn::first_game(text, notation::split))?;
        let read = |game| pgn::read(Record::default(), game, notation::split);
        Ok(Box::new(games.into_iter().map(move |it| ReadError::finish(read(it), take_own_tags))))
    }

    fn write(
        &self,
        record: &Record,
        outcome: Option<&Outcome>,
        output: &mut Output,
    ) -> Result<(), WriteError> {
        let options = Xiangqi::info().options_of(&record.game).ok_or(WriteError::OtherGame)?;
        let start = record
            .position
            .clone()
            .or(Xiangqi::start(&options).position_text())
            .unwrap_or_default();
        let mut own = vec![("Game", "Chinese Chess".to_owned()), ("Format", "ICCS".to_owned())];
        own.extend((start != crate::fen::START).then(|| ("FEN", start.clone())));
        own.extend(
            (options != Xiangqi::info().default_options())
                .then(|| (OPTIONS_TAG, options.to_string())),
        );

        let second_starts =
            start.split_whitespace().nth(1).is_some_and(|turn| turn.eq_ignore_ascii_case("b"));
        let spell = |text: &str| format!("{}-{}", &text[..2], &text[2..]).to_uppercase();
        pgn::write(
            record,
            outcome,
            &pgn::Layout { own_tags: &own, second_starts, spell: &spell },
            output,
        )
    }
}

/// Turns the tags that describe the game itself into the record's own fields.
pub(super) fn take_own_tags(record: &mut Record) {
    record.game = record.take_tag(OPTIONS_TAG).unwrap_or(GAME.into());
    record.take_tag("Format");
    record.take_tag("Game");
    if let Some(fen) = record.take_tag("FEN") {
        let usual = Xiangqi::info()
            .options_of(&record.game)
            .and_then(|it| Xiangqi::start(&it).position_text());
        let fen: String = fen.chars().map(pgn::narrow).collect();
        record.position = Some(fen).filter(|fen| Some(fen) != usual.as_ref());
    }
}
