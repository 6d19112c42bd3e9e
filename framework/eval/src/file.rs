//! The weights file. `docs/learning.md` describes it.

use qipan_core::{FeatureSet, text};

use crate::{Hints, Network, Parameters};

const SIGNATURE: &[u8] = b"QIPANNET";
/// The latest version. Weights without hints are written as version 1, which has no place for them.
const VERSION: u32 = 2;
/// Among the numbers of the tuning, each of this name is the grade of the next level.
const LEVEL: &str = "level";

/// Why weights cannot be used.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum WeightsError {
    /// The bytes are something else.
    #[error("{}", text!("it is not a Qipan weights file"))]
    Foreign,
    /// The format has a version that this program does not know.
    #[error("{}", text!("its format is version {version}, and this Qipan reads version {known}", version = _0, known = VERSION))]
    Version(u32),
    /// The checksum is wrong, or the parts do not add up.
    #[error("{}", text!("it is damaged or incomplete"))]
    Damaged,
    /// They are for another game.
    #[error("{}", text!("it is for {found}, not {wanted}", found, wanted))]
    Game {
        /// The game that they are for.
        found: String,
        /// The game being played.
        wanted: String,
    },
    /// They are for other features, such as those of another size of board.
    #[error("{}", text!("it was learned from the features \"{found}\", and this game has \"{wanted}\"", found, wanted))]
    Features {
        /// The set that they are for.
        found: String,
        /// The game's.
        wanted: String,
    },
}

impl Network {
    /// The file.
    pub fn to_bytes(&self) -> Vec<u8> {
        let mut bytes = SIGNATURE.to_vec();
        let sizes = [self.game.len(), self.feature_set.len(), self.plain.len() / 2, self.width()];
        bytes.extend(if self.hints.is_some() { VERSION } else { 1 }.to_le_bytes());
        bytes.extend(sizes.into_iter().flat_map(|size| (size as u32).to_le_bytes()));
        bytes.extend(self.game.bytes().chain(self.feature_set.bytes()));
        let Parameters { plain, rows, output } = self.whole_numbers();
        bytes.extend([plain, rows, output].into_iter().flatten().flat_map(i16::to_le_bytes));
        self.hints.iter().for_each(|hints| write_hints(hints, &mut bytes));
        bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
        bytes
    }

    /// Reads a file.
    #[cold]
    pub fn read(bytes: &[u8]) -> Result<Network, WeightsError> {
        let mut reader = Reader(bytes.strip_prefix(SIGNATURE).ok_or(WeightsError::Foreign)?);
        let version = reader.word().ok_or(WeightsError::Damaged)?;
        if !(1..=VERSION).contains(&version) {
            return Err(WeightsError::Version(version));
        }
        let is_whole = bytes
            .split_last_chunk()
            .is_some_and(|(body, &checksum)| crc32fast::hash(body) == u32::from_le_bytes(checksum));
        is_whole.then(|| reader.network(version)).flatten().ok_or(WeightsError::Damaged)
    }
}

fn write_hints(hints: &Hints, bytes: &mut Vec<u8>) {
    let words = String::from_iter(hints.words.iter().map(|word| format!("{word} ")));
    let numbers = hints.tuning.iter().map(|(name, number)| (name.as_str(), *number));
    let numbers = numbers.chain(hints.levels.iter().map(|&grade| (LEVEL, grade.into())));
    let tuning = String::from_iter(numbers.map(|(name, number)| format!("{name}={number} ")));
    let flags = usize::from(hints.looks_far)
        | usize::from(hints.prefers_mcts) << 1
        | usize::from(hints.symmetries) << 16;
    let sizes = [
        words.len(),
        tuning.len(),
        hints.forcing.len(),
        hints.biases.len(),
        hints.rows.len(),
        flags,
    ];
    bytes.extend(sizes.into_iter().flat_map(|size| (size as u32).to_le_bytes()));
    bytes.extend(
        words.bytes().chain(tuning.bytes()).chain(hints.forcing.iter().map(|&it| it.into())),
    );
    bytes.extend(hints.biases.iter().chain(&hints.rows).flat_map(|number| number.to_le_bytes()));
}

struct Reader<'a>(&'a [u8]);

impl Reader<'_> {
    fn network(mut self, version: u32) -> Option<Network> {
        let mut size = |most| Some(self.word()? as usize).filter(|&size| size <= most);
        let (game, set) = (size(usize::MAX)?, size(usize::MAX)?);
        let (rows, width) = (2 * size(FeatureSet::MOST)? + 1, size(Network::MOST_WIDTH)?);
        let (game, set) = (self.text(game)?, self.text(set)?);
        let (plain, rows) = (self.numbers(rows)?, self.numbers(rows * width)?);
        let numbers = Parameters { plain, rows, output: self.numbers(2 * width)? };
        let hints = if version > 1 { Some(self.hints()?.into()) } else { None };
        let _checksum = self.word()?;
        (Network::can_have_width(width) && self.0.is_empty())
            .then(|| Network { hints, ..Network::from_whole_numbers(&game, &set, numbers) })
    }

    #[cold]
    fn hints(&mut self) -> Option<Hints> {
        let mut size = || Some(self.word()? as usize);
        let (words, tuning, forcing, biases, rows) = (size()?, size()?, size()?, size()?, size()?);
        let flags = self.word()?;
        let (words, numbers) = (self.text(words)?, self.text(tuning)?);
        let (mut tuning, mut levels) = (Vec::new(), Vec::new());
        for pair in numbers.split_terminator(' ') {
            let (name, number) = pair.split_once('=')?;
            match (name, number.parse().ok().filter(|it| (0..=10_000).contains(it))?) {
                (LEVEL, grade) => levels.push(u8::try_from(grade).ok()?),
                (name, number) => tuning.push((name.into(), number)),
            }
        }
        Some(Hints {
            words: words.split_terminator(' ').map(Into::into).collect(),
            tuning,
            levels,
            symmetries: (flags >> 16) as u16,
            looks_far: flags & 1 != 0,
            prefers_mcts: flags & 2 != 0,
            forcing: self.0.split_off(..forcing)?.iter().map(|&byte| byte != 0).collect(),
            biases: self.numbers(biases)?,
            rows: self.numbers(rows)?,
        })
        .filter(|hints| hints.words.len() <= Hints::MOST_WORDS)
    }

    fn word(&mut self) -> Option<u32> {
        Some(u32::from_le_bytes(self.0.split_off(..4)?.try_into().ok()?))
    }

    fn text(&mut self, length: usize) -> Option<String> {
        String::from_utf8(self.0.split_off(..length)?.into()).ok()
    }

    fn numbers(&mut self, count: usize) -> Option<Vec<i16>> {
        let (pairs, _) = self.0.split_off(..count.checked_mul(2)?)?.as_chunks();
        Some(pairs.iter().copied().map(i16::from_le_bytes).collect())
    }
}
