//! Which evaluation a player goes by.

use std::sync::Arc;

use qipan_core::{Playable, Spec, SpecError, Text, problem, text};
use qipan_eval::{Judge, Network};

#[derive(Clone, Debug, Default)]
pub(crate) enum Source {
    /// The weights that come with the game, or else its own evaluation.
    #[default]
    Shipped,
    /// A file that was learned on this machine, and its contents. It stands in for those weights.
    Installed(String, Arc<[u8]>),
    /// The game's own evaluation.
    Unlearned,
    /// A file, with its contents once a host has read it.
    File(String, Option<Arc<[u8]>>),
}

impl Source {
    pub(crate) fn read(spec: &Spec) -> Result<Source, SpecError> {
        let source = spec.value("weights", problem!("a file, or none"), |value| match value {
            "" => None,
            _ if value.eq_ignore_ascii_case("none") => Some(Source::Unlearned),
            path => Some(Source::File(path.into(), None)),
        });
        Ok(source?.unwrap_or_default())
    }

    pub(crate) fn judge<G: Playable>(&self, game: &G) -> Result<Option<Judge<G>>, Text> {
        match self {
            Source::Shipped => Judge::shipped(game).map_err(|error| {
                text!("cannot use the game's own weights file: {reason}", reason = error)
            }),
            Source::Unlearned => Ok(None),
            Source::File(path, None) => {
                Err(Text::of_problem(&problem!("{path} cannot be read from here", path)))
            }
            Source::File(path, Some(bytes)) | Source::Installed(path, bytes) => {
                Network::read(bytes)
                    .and_then(|network| Judge::new(network, game).map(Some))
                    .map_err(|reason| match self {
                        Source::File(..) => text!("cannot use {path}: {reason}", path, reason),
                        _ => text!(
                            "cannot use {path}: {reason}. Delete it, or learn again",
                            path,
                            reason
                        ),
                    })
            }
        }
    }
}

/// Whether the learner found Monte Carlo tree search the better search for the weights of `judge`.
pub(crate) fn prefers_mcts<G: Playable>(judge: Option<&Judge<G>>) -> bool {
    judge.and_then(|judge| judge.network().hints()).is_some_and(|hints| hints.prefers_mcts)
}
