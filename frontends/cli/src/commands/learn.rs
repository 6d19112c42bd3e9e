use anyhow::Result;
use indicatif::ProgressBar;
use qipan_core::Spec;
use qipan_eval::Network;
use qipan_host::files::{self, FileError};
use qipan_learn::{Event, Phase, Plan, Round, Start};
use qipan_session::Registry;

use super::{print, progress_bar, warn};
use crate::Cli;
use crate::arguments::{Learn, Shared};

pub(super) fn run(
    registry: &Registry,
    cli: &Cli,
    arguments: &Learn,
    shared: &Shared,
) -> Result<()> {
    let info = registry.start(&arguments.game, None)?.info();
    let (options, plan) =
        (info.options(&Spec::parse(&arguments.game)?)?, plan(info.name, arguments, shared)?);
    let bar = progress_bar(0, "done");
    let summary = cli.learners[info.name](&options, &plan, &|event| show(&bar, event));
    bar.finish_and_clear();
    let summary = summary?;
    if arguments.output.json {
        return print(serde_json::to_string(&summary)?);
    }
    print(format_args!(
        "{} games played; {} rounds in {}",
        summary.games,
        summary.rounds.len(),
        plan.folder.display()
    ))?;
    match &summary.weights {
        Some(path) => {
            print(format_args!("The best weights play as hard:weights={}", path.display()))
        }
        None => print("No weights have been promoted yet. More rounds go on from here."),
    }
}

fn plan(name: &str, arguments: &Learn, shared: &Shared) -> Result<Plan> {
    let mut plan =
        Plan::new(arguments.save.clone().unwrap_or_else(|| format!("{name}-learning").into()));
    plan.start = match &arguments.weights {
        None => Start::Shipped,
        Some(path) if path.as_os_str().eq_ignore_ascii_case("none") => Start::Unlearned,
        Some(path) => Start::From(
            Network::read(&files::read(path)?).map_err(|it| FileError::reading(path, it))?,
        ),
    };
    (plan.rounds, plan.time, plan.shard) = (arguments.rounds, arguments.time, arguments.shard);
    (plan.games, plan.match_games) = (arguments.games as usize, arguments.match_games as usize);
    (plan.nodes, plan.width, plan.threads) =
        (arguments.nodes, arguments.width, arguments.threads.map_or(0, Into::into));
    (plan.window, plan.epochs) = (arguments.window.into(), arguments.epochs.into());
    plan.result_share = f32::from(arguments.results) / 100.0;
    // Shards must agree on their games without being told, so no seed is drawn.
    plan.seed = shared.given_seed().unwrap_or(plan.seed);
    Ok(plan)
}

fn show(bar: &ProgressBar, event: Event) {
    match event {
        Event::Began { round, phase, work } => {
            bar.reset();
            bar.set_length(work as u64);
            bar.set_message(match phase {
                Phase::Playing => format!("round {round}: self-play"),
                Phase::Fitting => format!("round {round}: fitting"),
                _ => format!("round {round}: match"),
            });
        }
        Event::Finished(&Round {
            round,
            positions,
            loss,
            held_out_loss,
            wins,
            draws,
            losses,
            promoted,
            ..
        }) => {
            let verdict = if promoted { "promoted" } else { "not promoted" };
            bar.suspend(|| warn(format_args!(
                "round {round}: {positions} positions, loss {loss:.5}, held out {held_out_loss:.5}; \
                 +{wins} ={draws} -{losses}, {verdict}"
            )));
        }
        _ => bar.inc(1),
    }
}
