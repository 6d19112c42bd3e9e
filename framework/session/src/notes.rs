//! A review's findings as comments in a game.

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
    let ([from, to], name) = (chances.map(|it| (it * 100.0).round()), severity.name());
    let (mv, sign, line) = (&played.notated, severity.sign(), ShownMove::join(better));
    text!(
        "{mv}{sign} {name}: {from}% to {to}%. Better: {line}",
        "{mv}{sign} {name}：胜率从 {from}% 降到 {to}%。应走：{line}";
        name
    )
}

/// Whether a line of a comment is a [`note`], in either language.
fn is_note(line: &str) -> bool {
    [Severity::Inaccuracy, Severity::Mistake, Severity::Blunder].into_iter().any(|severity| {
        let (sign, name) = (severity.sign(), severity.name());
        let lead = text!("{sign} {name}: ", "{sign} {name}：胜率从 "; name);
        [(Language::English, "%. Better: "), (Language::Chinese, "%。应走：")].into_iter().any(
            |(language, tail)| {
                let parts = line.trim_start().split_once(lead.get(language));
                parts.is_some_and(|(mv, rest)| !mv.contains(' ') && rest.contains(tail))
            },
        )
    })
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
