use std::io::{self, IsTerminal};

use anyhow::{Context, Result, bail};
use qipan_core::{Limits, Report, Watch, text};
use qipan_host::{Guard, Runner};
use qipan_session::words::{effort, status, verdict};
use qipan_session::{Job, MultiPv, Registry, Seat, ShownMove};
use serde_json::{Value, json};

use super::{player, print, source, trace, warn};
use crate::arguments::{Analyse, Shared};

pub(super) fn run(
    registry: &Registry,
    arguments: &Analyse,
    guard: &Guard,
    shared: &Shared,
) -> Result<()> {
    let (seed, language) = (shared.seed(), shared.language());
    let trace_is_dot = arguments.trace.as_deref().map(trace::is_dot).transpose()?;
    arguments.trace.iter().try_for_each(|path| guard.check(path))?;
    qipan_host::end_engines_on_signal()?;
    let record = arguments.source.record(registry, shared)?;
    let end = registry.end_of(&record)?;
    let named = arguments.player.as_deref().unwrap_or_else(|| end.usual_search());
    let player = player::searcher(registry, &*end, named)?;
    let seat = Seat::new(record.game.clone(), record.position.clone(), player, seed);
    let mut job = Job::new(seat, record.main_line().map(String::from).collect());
    job.is_move = false;
    let snapshot =
        source::open(registry, record, arguments.notation.as_deref(), language, seed)?.snapshot();
    if snapshot.outcome.is_some() {
        let status = status(&snapshot.info, snapshot.turn, snapshot.outcome.as_ref());
        bail!(text!("the game is over. {status}", status));
    }

    let (position, notation) =
        (job.position(registry)?, snapshot.notation.as_ref().map(|it| it.name));
    let describe = |report: &Report<String>| {
        let (verdict, effort) = (verdict(&*position, report), effort(report));
        let line = ShownMove::join(&position.show(report, notation).line);
        let words = text!("{verdict}, {effort}: {line}", verdict, effort, line);
        words.get(language).to_owned()
    };
    let mut show_progress =
        |report| io::stderr().is_terminal().then(|| describe(&report)).into_iter().for_each(warn);

    let (mut runner, mut limits, mut found) =
        (Runner::new(registry), Limits::default(), MultiPv::default());
    // Several lines take the place of the table, whose values are those of one search alone.
    let has_table = arguments.lines == 1 && !arguments.output.json;
    if arguments.trace.is_some() || has_table {
        limits.watch = Some(Watch::result(
            arguments.trace.as_ref().map_or(0, |_| arguments.trace_size as usize),
        ));
    }
    while let Some(banned) = found.next_banned(&*position, arguments.lines.into()) {
        job.banned = banned;
        let report = runner.run(&job, &limits, &mut show_progress)?;
        qipan_session::log_search(&job.seat.player, &report);
        found.add(report);
    }
    let reports = found.lines();
    let traced = position.show(&reports[0], notation).trace;
    if let Some((path, is_dot)) = arguments.trace.as_ref().zip(trace_is_dot) {
        let tree =
            &traced.as_ref().context(text!("--trace needs one of Qipan's two searches"))?.tree;
        let contents = if is_dot {
            trace::to_dot(tree, language)
        } else {
            format!("{}\n", trace::to_json(tree))
        };
        guard.write(path, contents.as_bytes())?;
    }

    if arguments.output.json {
        let mut found = to_json(&reports[0]);
        if arguments.lines > 1 {
            found["lines"] = reports.iter().map(to_json).collect();
        }
        return print(found);
    }
    let (shown, millis) = (position.show(&reports[0], notation), reports[0].elapsed.as_millis());
    let best = &shown.best().notated;
    print(text!("Best move: {best} ({millis} ms)", best, millis).get(language))?;
    reports.iter().map(describe).try_for_each(print)?;
    traced.filter(|_| has_table).map_or(Ok(()), |traced| {
        print(format_args!("\n{}", trace::table(&traced, language).join("\n")))
    })
}

fn to_json(report: &Report<String>) -> Value {
    json!({
        "best": report.best(),
        "line": report.line,
        "score": report.score.points(),
        "win_in": report.score.plies_to_end(),
        "depth": report.depth,
        "nodes": report.nodes,
        "millis": report.elapsed.as_millis(),
    })
}
