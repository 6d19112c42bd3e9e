//! A person's place in a game, for a host that may lose its session and keep only the record.

use qipan_core::text;
use qipan_record::Tree;
use serde::{Deserialize, Serialize};

use crate::review::Appraisal;
use crate::{Error, Session};

/// The position on show, whether the game is being read, and what a review has found.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Bookmark {
    moves: Vec<String>,
    is_reading: bool,
    has_looked_back: bool,
    #[serde(default)]
    draws_lots: bool,
    reviewed: Vec<String>,
    appraisals: Vec<Option<Appraisal>>,
}

impl Session {
    /// The place that [`return_to`](Self::return_to) finds again in the same record.
    pub fn bookmark(&self) -> Bookmark {
        let (tree, review) = (self.cursor.tree(), self.reviewing.as_ref());
        let path = tree.path(self.cursor.node());
        Bookmark {
            moves: path.into_iter().map(|node| tree.text(node).into()).collect(),
            is_reading: self.is_reading,
            has_looked_back: self.has_looked_back,
            draws_lots: self.draws_lots,
            reviewed: review.map_or(Vec::new(), |it| it.moves.clone()),
            appraisals: review.map_or(Vec::new(), |it| it.appraisals.clone()),
        }
    }

    /// Goes back to `bookmark`. A review that was under way is finished by the usual reviewer.
    pub fn return_to(&mut self, bookmark: Bookmark) -> Result<(), Error> {
        let find = |moves: &[String]| {
            let node = self.cursor.tree().find(Tree::ROOT, moves.iter().map(String::as_str));
            node.ok_or(text!("that place is not in this game"))
        };
        let (cursor, reviewed) = (find(&bookmark.moves)?, find(&bookmark.reviewed)?);
        self.is_reading = bookmark.is_reading || self.record().result().is_some();
        self.has_looked_back = bookmark.has_looked_back && self.cursor.is_finished();
        self.draws_lots = bookmark.draws_lots;
        self.cursor.look_at(cursor);
        self.resume_review(reviewed, bookmark.appraisals);
        self.plan();
        Ok(())
    }
}
