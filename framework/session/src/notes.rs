//! A review's findings as comments in a game.

use std::sync::LazyLock;

use qipan_core::{Language, Text, text};
use qipan_record::{Record, Tree};

use crate::{Mistake, Session, Severity, ShownMove};

/// The note on a mistake. Files hold these, and [`is_note`] must know them again.
pub(crate) fn note(
    played: &ShownMove,
    severity: Severity,
    chances: [f32; 2],
    better: &[ShownMove],
) -> Text {
    let [from, to] = chances.map(|it| (it * 100.0).round().to_string());
    spell_note(severity, [&played.notated, &from, &to, &ShownMove::join(better)])
}

fn spell_note(severity: Severity, [mv, from, to, line]: [&str; 4]) -> Text {
    let (sign, name) = (severity.sign(), severity.name());
    text!("{mv}{sign} {name}: {from}% to {to}%. Better: {line}", mv, sign, name, from, to, line)
}

/// A note of each severity, with a NUL for each of its values.
static FORMS: LazyLock<[Text; 3]> = LazyLock::new(|| {
    [Severity::Inaccuracy, Severity::Mistake, Severity::Blunder].map(|it| spell_note(it, ["\0"; 4]))
});

/// Whether a line of a comment is a [`note`], in any language.
fn is_note(line: &str) -> bool {
    let fits = |form: &str| {
        let mut pieces = form.split('\0').skip(1);
        let lead = pieces.next().and_then(|lead| line.trim_start().split_once(lead));
        lead.is_some_and(|(mv, rest)| !mv.contains(' ') && pieces.all(|it| rest.contains(it)))
    };
    FORMS.iter().any(|form| Language::ALL.iter().any(|&language| fits(form.get(language))))
}

impl Session {
    /// A copy of the game in which each mistake that the review has found has a comment in
    /// `language`, and its better line as a variation. An earlier review's comments on the moves that
    /// this one has judged are dropped.
    pub fn annotated(&self, language: Language) -> Record {
        let mut record = self.record().clone();
        let Some((review, reviewing)) = self.review().zip(self.reviewing.as_ref()) else {
            return record;
        };
        let (end, tree) = (record.tree.end(), &mut record.tree);
        let line = tree.path(reviewing.end);
        for (&node, _) in line.iter().zip(&review.chances).filter(|(_, before)| before.is_some()) {
            let kept: Vec<&str> =
                tree.comment(node).split('\n').filter(|it| !is_note(it)).collect();
            tree.set_comment(node, kept.join("\n"));
        }
        for Mistake { ply, better, words, .. } in review.mistakes {
            let node = line[ply - 1];
            tree.add_comment(node, words.get(language));
            let fork = tree.parent(node).unwrap_or(Tree::ROOT);
            tree.follow(fork, better.iter().map(|mv| mv.text.as_str()));
        }
        tree.make_main(end);
        record
    }
}
