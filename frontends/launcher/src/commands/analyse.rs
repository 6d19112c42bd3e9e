use std::io::{self, IsTerminal};

use anyhow::{Context, Result, bail};
use qipan_core::{Limits, Report, text};
use qipan_players::PlayerSpec;
use qipan_session::Registry;
use qipan_terminal::{findings, status};
use serde_json::json;

use super::{print, source, warn};
use crate::cli::{Analyse, Shared};

pub(super) fn run(registry: &Registry, arguments: &Analyse, shared: &Shared) -> Result<()> {
    let (player, seed, language) =
        (arguments.player.parse::<PlayerSpec>()?, shared.seed(), shared.language());
    let record = arguments.source.record(registry, shared)?;
    let position = registry.end_of(&record)?;
    let snapshot =
        source::open(registry, record, arguments.notation.as_deref(), language, seed)?.snapshot();
    if snapshot.outcome.is_some() {
        bail!(
            "the game is over. {}",
            status(&snapshot.info, snapshot.turn, snapshot.outcome.as_ref())
        );
    }
    let mut thinker =
        position.thinker(&player, seed).context("--player must be a computer, not human")?;

    let notated = |report: &Report<String>| {
        let (mut position, notation) =
            (position.duplicate(), snapshot.notation.as_ref().map(|it| it.name));
        report.line.iter().map_while(|text| position.play(text, notation).ok()).collect::<Vec<_>>()
    };
    let mut show_progress = |report: Report<String>| {
        if io::stderr().is_terminal() {
            warn(format_args!(
                "{}: {}",
                findings(&report).get(language),
                notated(&report).join(" ")
            ));
        }
    };
    let report = thinker
        .think(&*position, &Limits::default(), &mut show_progress)
        .context("there is no legal move")?;
    qipan_session::log_search(&player, &report);

    let millis = report.elapsed.as_millis();
    if arguments.output.json {
        return print(json!({
            "best": report.best(),
            "line": report.line,
            "score": report.score.points(),
            "win_in": report.score.plies_to_end(),
            "depth": report.depth,
            "nodes": report.nodes,
            "millis": millis,
        }));
    }
    let (moves, findings) = (notated(&report), findings(&report));
    let (best, line) = (&moves[0], moves.join(" "));
    let summary = text!(
        "Best move: {best} ({findings}, {millis} ms)\nLine: {line}",
        "最佳着法：{best}（{findings}，{millis} 毫秒）\n变化：{line}";
        findings
    );
    print(summary.get(language))
}
