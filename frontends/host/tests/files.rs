//! Keeping games on disk.

use std::fs;

use qipan_host::{Autosave, Host, files};
use qipan_record::Record;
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

/// Two people, who play `moves` and save to `autosave`.
fn playing(autosave: &Autosave, moves: &str) -> Host {
    let session = Session::new(&registry(), Record::new("tictactoe"), 1).unwrap();
    let mut host = Host::new(session).autosaving(Some(autosave.clone()));
    play(&mut host, moves);
    host
}

fn play(host: &mut Host, moves: &str) {
    for text in moves.split_whitespace() {
        host.handle(Command::Play { text: text.into() }).unwrap();
        assert!(host.take_trouble().is_none());
    }
}

/// The main lines of the games in `autosave`, sorted.
fn stored(autosave: &Autosave) -> Vec<String> {
    let registry = registry();
    let lines = autosave.games(&registry, "tictactoe").into_iter().map(|stored| {
        let game = files::GameFile::open(&registry, &stored.file, None).unwrap().game(1).unwrap();
        game.record.main_line().collect::<Vec<_>>().join(" ")
    });
    let mut lines: Vec<String> = lines.collect();
    lines.sort();
    lines
}

#[test]
fn every_move_is_autosaved_but_a_new_game_alone_is_not() {
    let folder = tempfile::tempdir().unwrap();
    let autosave = Autosave::in_folder(folder.path().join("new"));
    let mut host = host().autosaving(Some(autosave.clone()));
    host.handle(centre()).unwrap();
    assert_eq!(stored(&autosave), ["b2"]);
    host.wait().unwrap();
    host.handle(Command::Restart).unwrap();
    let [only] = autosave.games(&registry(), "tictactoe").try_into().unwrap();
    assert_eq!((only.plies, only.is_over), (2, false));
}

#[test]
fn programs_that_play_at_once_each_keep_their_game() {
    let folder = tempfile::tempdir().unwrap();
    let autosave = &Autosave::in_folder(folder.path().into());
    let games = ["a1 b2 c3", "a1 b2 c3", "a1 c1 b1 a2", "b2 a1"];
    std::thread::scope(|scope| {
        games.map(|moves| scope.spawn(move || drop(playing(autosave, moves)))).len()
    });
    assert_eq!(stored(autosave), games);
}

#[test]
fn a_game_that_is_continued_twice_is_kept_both_ways() {
    let folder = tempfile::tempdir().unwrap();
    let autosave = Autosave::in_folder(folder.path().into());
    let mut first = playing(&autosave, "b2");
    let session = Session::new(&registry(), first.session().record().clone(), 1).unwrap();
    play(&mut Host::new(session).autosaving(Some(autosave.clone())), "a1");
    play(&mut first, "c3 c1");
    assert_eq!(stored(&autosave), ["b2 a1", "b2 c3 c1"]);
}

#[test]
fn a_full_autosave_gives_up_a_finished_game_but_no_other_and_no_damaged_file() {
    let folder = tempfile::tempdir().unwrap();
    let (autosave, damaged) =
        (Autosave::in_folder(folder.path().into()), folder.path().join("tictactoe-1.json"));
    fs::write(&damaged, "{\"format\":\"qipan-ga").unwrap();
    for game in 2..=20 {
        playing(&autosave, if game == 10 { "a1 b1 a2 b2 a3" } else { "c3" });
    }
    playing(&autosave, "b2");
    assert_eq!(stored(&autosave), [vec!["b2"], vec!["c3"; 18]].concat());
    playing(&autosave, "a1");
    assert_eq!(stored(&autosave), [vec!["a1", "b2"], vec!["c3"; 18]].concat());
    assert_eq!(fs::read_to_string(damaged).unwrap(), "{\"format\":\"qipan-ga");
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
