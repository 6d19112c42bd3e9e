//! Keeping games on disk.

use std::fs;

use qipan_host::{Autosave, Host, files, printable};
use qipan_session::{Command, Registry, Session, Setup};
use qipan_tictactoe::TicTacToe;

fn registry() -> Registry {
    Registry::default().with::<TicTacToe>()
}

fn host() -> Host {
    Host::new(Session::new(&registry(), Setup::new("tictactoe").record(), 1).unwrap())
}

fn centre() -> Command {
    Command::Play { text: "b2".into() }
}

#[test]
fn every_move_is_autosaved_but_a_new_game_alone_replaces_nothing() {
    let folder = tempfile::tempdir().unwrap();
    let autosave = Autosave::in_folder(folder.path().join("new"));
    let plies = || {
        files::GameFile::open(&registry(), &autosave.file("tictactoe"), None)
            .unwrap()
            .game(1)
            .unwrap()
            .record
            .main_line()
            .count()
    };
    let mut host = host().autosaving(Some(autosave.clone()));
    host.handle(centre()).unwrap();
    assert_eq!(plies(), 1);
    host.wait().unwrap();
    assert_eq!(plies(), 2);
    host.handle(Command::Restart).unwrap();
    assert_eq!(plies(), 2);
}

#[test]
fn an_autosave_that_fails_is_reported_and_play_goes_on() {
    let file = tempfile::NamedTempFile::new().unwrap();
    let mut host = host().autosaving(Some(Autosave::in_folder(file.path().join("inside-a-file"))));
    host.handle(centre()).unwrap();
    assert!(host.take_trouble().unwrap().to_string().contains("inside-a-file"));
    host.wait().unwrap();
    assert_eq!(host.session().snapshot().ply, 2);
}

#[test]
fn writing_replaces_the_file_whole_and_leaves_nothing_behind() {
    let folder = tempfile::tempdir().unwrap();
    let (path, old) = (folder.path().join("game.json"), folder.path().join("old"));
    files::write(&path, b"before").unwrap();
    fs::hard_link(&path, &old).unwrap();
    files::write(&path, b"after").unwrap();
    assert_eq!([fs::read(old).unwrap(), fs::read(path).unwrap()], [&b"before"[..], b"after"]);
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 2);
}

#[test]
fn a_file_past_the_limit_is_refused_unread() {
    let file = tempfile::NamedTempFile::new().unwrap();
    file.as_file().set_len(files::MOST_FILE_BYTES + 1).unwrap();
    assert!(files::read(file.path()).unwrap_err().to_string().contains("is larger than"));
}

#[test]
fn control_characters_are_not_printable() {
    assert_eq!(printable("a\x1b[2J\u{9b}\tb\n车"), "a\u{fffd}[2J\u{fffd} b\n车");
}
