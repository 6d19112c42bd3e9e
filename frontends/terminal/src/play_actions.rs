//! What each action does to the game on the board, and which of them ask first.

use qipan_core::text;
use qipan_host::Guard;
use qipan_players::PlayerSpec;
use qipan_session::Command;

use crate::action::Action;
use crate::dialog::Dialog;
use crate::order::change_level;
use crate::play::Play;
use crate::words;

/// An error is something that the person must see or answer first.
pub(crate) fn act(play: &mut Play, action: Action) -> Result<(), Dialog> {
    let snapshot = &play.snapshot;
    match action {
        Action::Send(command) => play.send(*command),
        Action::Move(typed) => match play.host.session().read_move(&typed).map(|mv| mv.warning) {
            Ok(Some(warning)) => {
                let question = text!("Beware of {typed}: {warning}.", typed, warning);
                let anyway = text!("Play it anyway");
                return Err(Dialog::confirm(
                    question,
                    anyway,
                    Command::Play { text: typed }.into(),
                ));
            }
            _ => {
                play.send(Command::Play { text: typed.clone() });
                play.message = play.message.take().map(|reason| words::refused(&typed, &reason));
            }
        },
        Action::ReadComment => return Err(Dialog::reading(&snapshot.comment)),
        Action::Flip => play.flipped = !play.flipped,
        // From an earlier position the computer would play on, which is for the person to say.
        Action::SwapSeat if !snapshot.is_current && !snapshot.is_trying => {
            return act(play, Action::AskToPlayOn);
        }
        Action::SwapSeat => {
            let is_human = snapshot.players[snapshot.turn].is_human();
            let player = if is_human { PlayerSpec::normal() } else { PlayerSpec::human() };
            play.send(Command::Seat { side: snapshot.turn, player });
        }
        Action::SwitchAnalysis => play.send(Command::Analyse { on: snapshot.analysis.is_none() }),
        Action::AskForLevel => {
            let levels = (1..).zip(qipan_session::words::levels());
            let choices = levels.map(|(number, (_, name))| (name, Action::Level(number)));
            return Err(Dialog::choose(text!("Level"), choices.collect()));
        }
        Action::Level(number) => match change_level(snapshot, number) {
            Ok(command) => play.send(command),
            Err(reason) => play.message = Some(reason),
        },
        Action::NextNotation => {
            let notations = snapshot.info.notations.iter();
            let next = notations
                .clone()
                .chain(notations)
                .skip_while(|&it| Some(it) != snapshot.notation.as_ref())
                .nth(1);
            if let Some(next) = next.cloned() {
                play.send(Command::Notation { name: next.name.into() });
                play.message = Some(next.title);
            }
        }
        Action::AskToRestart => match snapshot.restarting() {
            Some(question) => return Err(question.into()),
            None => play.send(Command::Restart),
        },
        Action::AskToResign => match snapshot.resigning() {
            Some(question) => return Err(question.into()),
            // The session says why not.
            None => play.send(Command::Resign),
        },
        Action::AskToPlayOn => match snapshot.playing_on() {
            Some(question) => return Err(question.into()),
            None => play.send(Command::PlayOn { opponent: None }),
        },
        Action::AskToSave => {
            let question = text!("Save to which file?");
            return Err(Dialog::file(
                question,
                format!("{}.json", snapshot.info.name),
                Action::Save,
            ));
        }
        Action::Save(path) if path.exists() => {
            let (file, guard) = (path.display(), Guard::new(play.host.session().registry()));
            let question = match guard.check(&path) {
                Ok(()) => text!("{file} is there already.", file),
                Err(objection) => objection.to_string().into(),
            };
            let replace = text!("Replace it, and keep a backup");
            return Err(Dialog::confirm(question, replace, Action::Overwrite(path)));
        }
        Action::Save(path) | Action::Overwrite(path) => {
            play.message = Some(words::saved(&path, play.host.save_over(&path)?));
        }
        _ => {}
    }
    Ok(())
}
