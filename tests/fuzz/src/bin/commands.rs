//! Commands to a session, a line of JSON each.

#![no_main]

use libfuzzer_sys::fuzz_target;
use qipan_core::Language;
use qipan_fuzz::REGISTRY;
use qipan_session::{Command, Session, Setup, words};

fuzz_target!(|text: &str| {
    let mut session = Session::new(&REGISTRY, Setup::new("tictactoe").record(), 1).unwrap();
    for mut command in text.lines().flat_map(serde_json::from_str) {
        // Chance would seldom hit on the job that is wanted.
        if let Command::Progress { job, .. }
        | Command::Answer { job, .. }
        | Command::Forfeit { job, .. } = &mut command
        {
            *job = session.job().map_or(*job, |wanted| wanted.id);
        }
        let before = session.record().clone();
        if session.handle(command).is_err() {
            assert_eq!(*session.record(), before);
        }
        let snapshot = session.snapshot();
        let _ = (words::headline(&snapshot), words::hint(&snapshot), session.take_watched());
        REGISTRY.check(session.annotated(Language::English)).unwrap().whole().unwrap();
    }
});
