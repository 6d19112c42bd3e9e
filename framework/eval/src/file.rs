//! The weights file. `docs/learning.md` describes it.

use qipan_core::{FeatureSet, text};

use crate::network::HeadWeights;
use crate::{Hints, Network, Parameters};

const SIGNATURE: &[u8] = b"QIPANNET";
/// Weights are written in the earliest version that has a place for all their parts.
const WITH_HINTS: u32 = 2;
/// It has a head or a tuning, and no hints.
const VERSION: u32 = 3;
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
        let version = match self.hints {
            Some(_) => WITH_HINTS,
            None if self.has_patterns() || !self.tuning.is_empty() => VERSION,
            None => 1,
        };
        bytes.extend(version.to_le_bytes());
        bytes.extend(sizes.into_iter().flat_map(|size| (size as u32).to_le_bytes()));
        bytes.extend(self.game.bytes().chain(self.feature_set.bytes()));
        let Parameters { plain, rows, output } = self.whole_numbers();
        bytes.extend([plain, rows, output].into_iter().flatten().flat_map(i16::to_le_bytes));
        self.hints.iter().for_each(|hints| write_hints(hints, &mut bytes));
        if version == VERSION {
            let tuning = named_numbers(self.tuning.iter().map(|it| (it.0.as_str(), it.1)));
            let sizes = [tuning.len(), self.head.0.len()];
            bytes.extend(sizes.into_iter().flat_map(|size| (size as u32).to_le_bytes()));
            bytes.extend(tuning.bytes());
            bytes.extend(HeadWeights::whole_numbers(&self.head.0).flat_map(i16::to_le_bytes));
        }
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
        let network = is_whole.then(|| reader.network(version)).flatten();
        network.filter(|_| reader.0.is_empty()).ok_or(WeightsError::Damaged)
    }

    /// The game and the length of the file with which `bytes` begin, if they do.
    #[doc(hidden)]
    pub fn file_at_start(bytes: &[u8]) -> Option<(String, usize)> {
        let mut reader = Reader(bytes.strip_prefix(SIGNATURE)?);
        let version = reader.word()?;
        reader.network(version)?;
        let length = bytes.len() - reader.0.len();
        Some((Network::read(&bytes[..length]).ok()?.game, length))
    }
}

fn named_numbers<'a>(numbers: impl Iterator<Item = (&'a str, i32)>) -> String {
    numbers.map(|(name, number)| format!("{name}={number} ")).collect()
}

fn write_hints(hints: &Hints, bytes: &mut Vec<u8>) {
    let words = String::from_iter(hints.words.iter().map(|word| format!("{word} ")));
    let numbers = hints.tuning.iter().map(|(name, number)| (name.as_str(), *number));
    let numbers = numbers.chain(hints.levels.iter().map(|&grade| (LEVEL, grade.into())));
    let tuning = named_numbers(numbers);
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
    fn network(&mut self, version: u32) -> Option<Network> {
        let mut size = |most| Some(self.word()? as usize).filter(|&size| size <= most);
        let (game, set) = (size(usize::MAX)?, size(usize::MAX)?);
        let (rows, width) = (2 * size(FeatureSet::MOST)? + 1, size(Network::MOST_WIDTH)?);
        let (game, set) = (self.text(game)?, self.text(set)?);
        let (plain, rows) = (self.numbers(rows)?, self.numbers(rows * width)?);
        let numbers = Parameters { plain, rows, output: self.numbers(2 * width)? };
        let hints = if version == WITH_HINTS { Some(self.hints()?.into()) } else { None };
        let (tuning, head) = if version == VERSION { (self.word()?, self.word()?) } else { (0, 0) };
        let (tuning, head) = (self.named_numbers(tuning as usize)?, self.numbers(head as usize)?);
        let head = HeadWeights::new(head.into_iter());
        let _checksum = self.word()?;
        (Network::can_have_width(width) && head.fits(width)).then(|| Network {
            hints,
            head,
            tuning,
            ..Network::from_whole_numbers(&game, &set, numbers)
        })
    }

    #[cold]
    fn hints(&mut self) -> Option<Hints> {
        let mut size = || Some(self.word()? as usize);
        let (words, tuning, forcing, biases, rows) = (size()?, size()?, size()?, size()?, size()?);
        let flags = self.word()?;
        let (words, numbers) = (self.text(words)?, self.named_numbers(tuning)?);
        let (mut tuning, mut levels) = (Vec::new(), Vec::new());
        for (name, number) in numbers {
            match name == LEVEL {
                true => levels.push(u8::try_from(number).ok()?),
                false => tuning.push((name, number)),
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

    fn named_numbers(&mut self, length: usize) -> Option<Vec<(String, i32)>> {
        let read = |pair: &str| {
            let (name, number) = pair.split_once('=')?;
            Some((name.into(), number.parse().ok().filter(|it| (0..=10_000).contains(it))?))
        };
        self.text(length)?.split_terminator(' ').map(read).collect()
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
