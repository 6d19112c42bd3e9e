use std::fmt;
use std::panic::{AssertUnwindSafe, catch_unwind};

/// Something that every game must keep to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[expect(missing_docs, reason = "each is spelled out where it is displayed")]
pub enum Promise {
    NoPanic,
    LivePositionHasMove,
    GamesEnd,
    MovesAreDistinct,
    TextsAreDistinct,
    TextsReadBack,
    GesturesAreDistinct,
    GesturesAreOnBoard,
    UndoRestores,
    EvaluationIsSteady,
    KeysTellPositionsApart,
    PositionReadsBack,
    CandidatesAreLegal,
    CandidatesCoverMoves,
    VerdictsAreTrue,
    MovesUnpack,
    SlotsAreInRange,
    ScoresKeepToBounds,
    RandomMoveIsLegal,
    HintsLeavePosition,
    FeaturesAreTrue,
    PressingNeverRepeats,
    EvaluationIsForSideToMove,
    EvaluationFavoursWinner,
    WinnerIsRight,
    NaturalEndLeavesNoMove,
    SidesTakeTurns,
    ViewShowsMoves,
    ShortcutsAgree,
}

impl fmt::Display for Promise {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Promise::NoPanic => "nothing panics in a position reached by legal moves",
            Promise::LivePositionHasMove => "a position without an outcome has a legal move",
            Promise::GamesEnd => "games end",
            Promise::MovesAreDistinct => "each legal move is listed once",
            Promise::TextsAreDistinct => "each legal move's text is one word of its own",
            Promise::TextsReadBack => "a move's text reads back as that move",
            Promise::GesturesAreDistinct => {
                "each legal move can be told from the others by its clicks or its label"
            }
            Promise::GesturesAreOnBoard => "gestures and marks are on the board",
            Promise::UndoRestores => "undo restores the position",
            Promise::EvaluationIsSteady => "evaluate gives an estimate always, or never",
            Promise::KeysTellPositionsApart => "different positions have different keys",
            Promise::PositionReadsBack => {
                "a position rebuilt from its text equals the one reached by play"
            }
            Promise::CandidatesAreLegal => "playable candidates are legal, and listed once",
            Promise::CandidatesCoverMoves => "complete candidates leave out no better move",
            Promise::VerdictsAreTrue => "verdicts agree with the rules",
            Promise::MovesUnpack => {
                "unpack undoes pack, and never gives a playable move that is illegal"
            }
            Promise::SlotsAreInRange => "history slots are below HISTORY_SLOTS",
            Promise::ScoresKeepToBounds => "move_score never exceeds move_score_at_most",
            Promise::RandomMoveIsLegal => "random_move gives a legal move if there is one",
            Promise::HintsLeavePosition => "hints leave the position as it was",
            Promise::FeaturesAreTrue => "features are in their set, and their changes add up",
            Promise::PressingNeverRepeats => {
                "a series of moves that press never returns to a position"
            }
            Promise::EvaluationIsForSideToMove => "evaluate speaks for the side to move",
            Promise::EvaluationFavoursWinner => "evaluate favours the side that is about to win",
            Promise::WinnerIsRight => "the outcome names the side that has won",
            Promise::NaturalEndLeavesNoMove => "a natural end leaves no legal move",
            Promise::SidesTakeTurns => "the turn passes from side to side",
            Promise::ViewShowsMoves => "a move on the board shows in the view",
            Promise::ShortcutsAgree => {
                "count_moves, is_forcing and threatens say what listing or playing the moves does"
            }
        })
    }
}

/// A promise that was broken, and how.
pub(crate) struct Broken {
    pub(crate) promise: Promise,
    pub(crate) detail: String,
    /// Whether it fails only a strict check.
    pub(crate) is_doubt: bool,
    /// Whether it is inferred rather than proved, so that the author can overrule it.
    pub(crate) may_be_meant: bool,
}

impl Broken {
    pub(crate) fn new(promise: Promise, detail: String) -> Broken {
        Broken { promise, detail, is_doubt: false, may_be_meant: false }
    }

    pub(crate) fn doubt(promise: Promise, detail: String) -> Broken {
        Broken::unless_meant(promise, detail, true)
    }

    pub(crate) fn unless_meant(promise: Promise, detail: String, is_doubt: bool) -> Broken {
        Broken { promise, detail, is_doubt, may_be_meant: true }
    }
}

/// Turns a panic in `work` into a broken promise.
pub(crate) fn guarded<T>(work: impl FnOnce() -> Result<T, Broken>) -> Result<T, Broken> {
    catch_unwind(AssertUnwindSafe(work)).unwrap_or_else(|panic| {
        let message = panic
            .downcast_ref::<String>()
            .map(String::as_str)
            .or(panic.downcast_ref::<&str>().copied());
        Err(Broken::new(Promise::NoPanic, message.unwrap_or("a panic").into()))
    })
}

/// Returns a [`Broken`] promise unless the condition holds.
macro_rules! require {
    ($holds:expr, $promise:ident, $($detail:tt)+) => {
        if !$holds {
            return Err($crate::promise::Broken::new($crate::promise::Promise::$promise, format!($($detail)+)));
        }
    };
}
pub(crate) use require;
