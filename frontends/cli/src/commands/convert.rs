use anyhow::{Result, ensure};
use qipan_core::text;
use qipan_host::Guard;
use qipan_host::files::{self, FileError, GameFile};
use qipan_record::{Output, WriteError};
use qipan_session::{Checked, Error, Registry};
use serde_json::json;

use super::{print, progress_bar, warn};
use crate::arguments::{Convert, Shared};

pub(super) fn run(
    registry: &Registry,
    Convert { from, to, output: report }: &Convert,
    guard: &Guard,
    shared: &Shared,
) -> Result<()> {
    let (format, file) =
        (files::format_of(registry, to)?, GameFile::open(registry, from, shared.encoding)?);
    guard.check_is_no_input(to)?;

    let (games, mut output) = (file.games()?, Output::default());
    let (count, bar) = (games.len(), progress_bar(games.len(), "games"));
    for (number, game) in (1..).zip(bar.wrap_iter(games)) {
        // Nobody plays here, so the copy may name whoever the original does.
        let mut checked = registry.check_read(game);
        checked.iter_mut().for_each(Checked::seat_outsiders);
        checked
            .iter()
            .flat_map(|it| &it.trimmed)
            .for_each(|bad| bar.suspend(|| warn(file.trimmed_text(number, bad))));
        let fault = match checked.and_then(Checked::whole) {
            Err(error) => file.fault(number, &error),
            Ok(record) => match registry.write(&record, format, &mut output) {
                Ok(()) => continue,
                Err(error @ Error::Write(WriteError::ReadOnly)) => {
                    return Err(FileError::writing(to, error).into());
                }
                Err(error) => FileError::writing(
                    to,
                    text!("game {number}: {problem}", number, problem = error),
                ),
            },
        };
        bar.suspend(|| warn(fault));
    }
    bar.finish_and_clear();

    let (written, losses) = (output.games(), output.losses());
    if written > 0 {
        guard.finish(to, format, output)?.into_iter().for_each(warn);
    }
    if report.json {
        print(json!({ "games": count, "written": written, "left_out": losses }))?;
    } else if written > 0 {
        let path = to.display();
        let done = match written {
            1 => text!("Wrote 1 game to {path}", path),
            _ => text!("Wrote {written} games to {path}", written, path),
        };
        print(done.get(shared.language()))?;
    }
    ensure!(
        written == count,
        text!("{failed} of {count} games could not be converted", failed = count - written, count)
    );
    Ok(())
}
