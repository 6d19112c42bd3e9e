use anyhow::Result;
use qipan_core::{Language, Mark, Outcome};
use qipan_session::{Registry, Snapshot};
use serde_json::{Value, json};

use super::{print, source};
use crate::arguments::{Shared, Show};

pub(super) fn run(registry: &Registry, arguments: &Show, shared: &Shared) -> Result<()> {
    let (mut record, fault) = arguments.source.record_up_to_fault(registry, shared, |_| Ok(()))?;
    // With people in both seats, the legal moves are listed whoever is to move.
    record.players = None;
    // JSON is for scripts, which must get the same in every locale.
    let language = if arguments.output.json { Language::English } else { shared.language() };
    let snapshot =
        source::open(registry, record, arguments.notation.as_deref(), language, 0)?.snapshot();
    if arguments.output.json { print(to_json(&snapshot)) } else { describe(&snapshot, language) }?;
    fault.map_or(Ok(()), |fault| Err(fault.into()))
}

fn describe(snapshot: &Snapshot, language: Language) -> Result<()> {
    for (name, value) in &snapshot.tags {
        print(format_args!("{name}: {value}"))?;
    }
    print(format_args!("{}\n", snapshot.view))?;
    if let Some(position) = &snapshot.position {
        print(position)?;
    }
    if !snapshot.moves.is_empty() {
        print(notated(snapshot).join(" "))?;
    }
    print(
        qipan_session::words::status(&snapshot.info, snapshot.turn, snapshot.outcome.as_ref())
            .get(language),
    )
}

fn notated(snapshot: &Snapshot) -> Vec<&str> {
    snapshot.moves.iter().map(|mv| mv.notated.as_str()).collect()
}

fn to_json(snapshot: &Snapshot) -> Value {
    let mark = |mark: &Mark| json!({ "cell": snapshot.view.name(mark.cell), "kind": mark.kind.to_string() });
    let outcome = |outcome: &Outcome| json!({ "winner": outcome.winner, "reason": outcome.reason.to_string() });
    json!({
        "game": snapshot.game,
        "position": snapshot.position,
        "turn": snapshot.turn,
        "moves": snapshot.moves.iter().map(|mv| &mv.text).collect::<Vec<_>>(),
        "notated": notated(snapshot),
        "legal": snapshot.legal.iter().map(|mv| &mv.text).collect::<Vec<_>>(),
        "marks": snapshot.view.marks.iter().map(mark).collect::<Vec<_>>(),
        "outcome": snapshot.outcome.as_ref().map(outcome),
    })
}
