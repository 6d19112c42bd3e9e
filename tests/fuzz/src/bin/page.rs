//! Messages from a page, a line of JSON each. The desk is private, so its source is compiled in.

#![no_main]

use libfuzzer_sys::fuzz_target;
use qipan_fuzz::REGISTRY;

#[path = "../../../../frontends/web/src/catalogue.rs"]
mod catalogue;
#[expect(dead_code, reason = "no job is run")]
#[path = "../../../../frontends/web/src/desk.rs"]
mod desk;
#[path = "../../../../frontends/web/src/limits.rs"]
mod limits;
#[path = "../../../../frontends/web/src/message.rs"]
mod message;

fuzz_target!(|text: &str| {
    let mut desk = desk::Desk::new(&REGISTRY, 1);
    // The catalogue reads no input, and is slow.
    for message in text.lines().filter(|message| !message.contains("catalogue")) {
        desk.ask(message);
        assert!(desk.job().is_none_or(|job| !job.seat.player.reaches_outside()));
    }
});
