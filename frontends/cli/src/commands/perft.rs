use std::collections::BTreeMap;

use anyhow::Result;
use qipan_session::Registry;
use serde_json::json;

use super::print;
use crate::arguments::{Perft, Shared};

pub(super) fn run(registry: &Registry, arguments: &Perft, shared: &Shared) -> Result<()> {
    let position = registry.end_of(&arguments.source.record(registry, shared)?)?;
    let mut divided = BTreeMap::new();
    let leaves = if arguments.divide && arguments.depth > 0 {
        for mv in position.legal_moves() {
            let mut after = position.duplicate();
            after.play(&mv.text, None)?;
            divided.insert(mv.text, after.perft(arguments.depth - 1));
        }
        divided.values().sum()
    } else {
        position.perft(arguments.depth)
    };
    if arguments.output.json {
        return print(
            json!({ "depth": arguments.depth, "leaves": leaves, "divide": arguments.divide.then_some(divided) }),
        );
    }
    divided.iter().try_for_each(|(mv, leaves)| print(format_args!("{mv} {leaves}")))?;
    print(leaves)
}
