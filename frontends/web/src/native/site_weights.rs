//! Taking the games' weights out of a compiled module, so that a page need not download them before
//! it can play.
//!
//! A game includes its files as constants. Each leaves a gap in the module's memory, which
//! `page/hosts/worker.js` fills once a player needs it.

use qipan_eval::Network;
use walrus::ir::Value;
use walrus::{ConstExpr, DataKind, Module};

/// A weights file, and where in memory it belongs.
pub(super) struct Extracted {
    pub(super) game: String,
    pub(super) address: usize,
    pub(super) bytes: Vec<u8>,
}

pub(super) fn extract(module: &mut Module) -> Vec<Extracted> {
    let mut extracted = Vec::new();
    for id in Vec::from_iter(module.data.iter().map(|segment| segment.id())) {
        let segment = module.data.get_mut(id);
        let DataKind::Active { memory, offset: ConstExpr::Value(Value::I32(start)) } = segment.kind
        else {
            continue;
        };
        let (mut kept, start) = (std::mem::take(&mut segment.value), start as usize);
        // From the last file back, so that the segment keeps what comes before the first.
        while let Some((place, game, length)) = last_file(&kept) {
            let offset = ConstExpr::Value(Value::I32((start + place + length) as i32));
            module.data.add(DataKind::Active { memory, offset }, kept.split_off(place + length));
            extracted.push(Extracted {
                game,
                address: start + place,
                bytes: kept.split_off(place),
            });
        }
        module.data.get_mut(id).value = kept;
    }
    extracted
}

/// Where the last weights file in `bytes` begins, its game, and its length.
fn last_file(bytes: &[u8]) -> Option<(usize, String, usize)> {
    (0..bytes.len()).rev().find_map(|place| {
        let (game, length) = Network::file_at_start(&bytes[place..])?;
        Some((place, game, length))
    })
}
