//! The promises of [`Game`](qipan_core::Game) and [`Playable`], tested in one position.

use std::collections::{HashMap, HashSet};
use std::marker::PhantomData;

use qipan_core::{Cell, Gesture, MoveList, Options, Playable, Rng, Score, Side, View};

use crate::hints;
use crate::likeness::Likeness;
use crate::promise::{Broken, require};

/// In a position with more moves, a sample of this many is applied and undone.
const MOST_MOVES_TRIED: usize = 12;

pub(crate) struct Examiner<G> {
    options: Options,
    notations: Vec<&'static str>,
    /// The pieces and the side to move of every key met.
    keyed: HashMap<u64, (String, Side)>,
    has_evaluation: Option<bool>,
    /// The size of its feature set, if it has one.
    features: Option<usize>,
    game: PhantomData<G>,
}

impl<G: Playable> Examiner<G> {
    pub(crate) fn new(options: Options) -> Self {
        let notations = G::info().notations.iter().map(|notation| notation.name).collect();
        Examiner {
            options,
            notations,
            keyed: HashMap::new(),
            has_evaluation: None,
            features: G::feature_set().map(|set| set.count),
            game: PhantomData,
        }
    }

    pub(crate) fn start(&self) -> G {
        G::start(&self.options)
    }

    /// The same position always gets the same examination, so that a failure can be shortened.
    pub(crate) fn examine(&mut self, game: &G) -> Result<(), Broken> {
        let (mut game, mut rng) = (game.clone(), Rng::new(0));
        let (legal, likeness) = (MoveList::legal(&game), Likeness::of(&mut game));
        require!(
            !legal.is_empty() || likeness.outcome.is_some(),
            LivePositionHasMove,
            "this one has neither"
        );
        for (index, mv) in legal.iter().enumerate() {
            require!(!legal[..index].contains(mv), MovesAreDistinct, "{mv:?} is listed twice");
        }
        examine_gestures(&game, &legal, &likeness.view)?;
        self.examine_texts(&game, &legal)?;
        self.examine_evaluation(&likeness)?;
        self.examine_key(&likeness)?;
        examine_undo(&mut game, &legal, &likeness, &mut rng)?;
        self.examine_position_text(&likeness)?;
        if let Some(count) = self.features {
            crate::features::examine(&game, count, &mut rng)?;
        }
        hints::examine(&mut game, &legal, &likeness, &mut rng)
    }

    fn examine_texts(&self, game: &G, legal: &[G::Move]) -> Result<(), Broken> {
        let mut seen = HashSet::new();
        for &mv in legal {
            let text = game.move_text(mv);
            require!(
                G::split_moves(&text) == [&text],
                TextsAreDistinct,
                "{mv:?} is written \"{text}\""
            );
            require!(
                seen.insert(text.to_lowercase()),
                TextsAreDistinct,
                "two moves are written \"{text}\""
            );
        }
        for &mv in legal {
            for text in
                self.notations.iter().map(|name| game.notate(mv, name)).chain([game.move_text(mv)])
            {
                let read = game.read_move(&text).map_err(|reason| reason.to_string());
                require!(
                    read == Ok(mv),
                    TextsReadBack,
                    "{mv:?} is written \"{text}\", which reads as {read:?}"
                );
            }
        }
        Ok(())
    }

    fn examine_evaluation(
        &mut self,
        Likeness { outcome, evaluation, .. }: &Likeness,
    ) -> Result<(), Broken> {
        if outcome.is_none() {
            let usual = *self.has_evaluation.get_or_insert(evaluation.is_some());
            require!(
                usual == evaluation.is_some(),
                EvaluationIsSteady,
                "it gives {evaluation:?} here, unlike at the start"
            );
            require!(
                !evaluation.is_some_and(Score::is_forced),
                EvaluationIsSteady,
                "it gives a forced end, which is for `verdict`"
            );
        }
        Ok(())
    }

    fn examine_key(&mut self, Likeness { key, view, turn, .. }: &Likeness) -> Result<(), Broken> {
        let Some(key) = *key else { return Ok(()) };
        let mut bare = view.clone();
        bare.marks.clear();
        let this = (bare.to_string(), *turn);
        let (board, turn) = &*self.keyed.entry(key).or_insert_with(|| this.clone());
        require!(
            (board, turn) == (&this.0, &this.1),
            KeysTellPositionsApart,
            "this has the same key, with {turn:?} to move:\n{board}"
        );
        Ok(())
    }

    fn examine_position_text(&self, likeness: &Likeness) -> Result<(), Broken> {
        let Some(text) = &likeness.text else { return Ok(()) };
        // A text does not hold the moves before it, so a verdict by rule is not expected of it.
        if likeness.outcome.is_some() && !likeness.moves.is_empty() {
            return Ok(());
        }
        let difference = match G::read_position(&self.options, text) {
            Ok(mut rebuilt) => Likeness::of(&mut rebuilt)
                .difference(likeness)
                .map(|part| format!("{part} differs")),
            Err(reason) => Some(format!("it is refused: {reason}")),
        };
        require!(
            difference.is_none(),
            PositionReadsBack,
            "from \"{text}\", {}",
            difference.unwrap_or_default()
        );
        Ok(())
    }
}

fn examine_gestures<G: Playable>(game: &G, legal: &[G::Move], view: &View) -> Result<(), Broken> {
    for mark in &view.marks {
        require!(view.contains(mark.cell), GesturesAreOnBoard, "there is a mark on {}", mark.cell);
    }
    let gestures: Vec<Gesture> = legal.iter().map(|&mv| game.gesture(mv)).collect();
    let mut by_clicks: HashMap<Vec<Cell>, Vec<usize>> = HashMap::new();
    for (index, gesture) in gestures.iter().enumerate() {
        for &cell in gesture.cells.iter().chain(&gesture.also) {
            require!(
                view.contains(cell),
                GesturesAreOnBoard,
                "{:?} needs a click on {cell}",
                legal[index]
            );
        }
        let path = &gesture.cells[..gesture.cells.len().saturating_sub(1)];
        let ways: HashSet<_> = gesture
            .also
            .iter()
            .map(|&last| [path, &[last]].concat())
            .chain([gesture.cells.clone()])
            .collect();
        ways.into_iter().for_each(|clicks| by_clicks.entry(clicks).or_default().push(index));
    }
    for (index, gesture) in gestures.iter().enumerate() {
        let mv = legal[index];
        let mut sharers = by_clicks[&gesture.cells].iter().filter(|&&other| other != index);
        let twin = sharers
            .find(|&&other| gestures[other].label == gesture.label)
            .map(|&other| legal[other]);
        require!(twin.is_none(), GesturesAreDistinct, "{mv:?} has the same gesture as {twin:?}");
        let ends_early =
            (1..gesture.cells.len()).any(|clicks| by_clicks.contains_key(&gesture.cells[..clicks]));
        require!(
            !ends_early,
            GesturesAreDistinct,
            "the first click of {mv:?} already plays another move"
        );
    }
    Ok(())
}

/// Two plies deep, evaluating on the way, since that is where state kept on the side goes wrong.
fn examine_undo<G: Playable>(
    game: &mut G,
    legal: &[G::Move],
    before: &Likeness,
    rng: &mut Rng,
) -> Result<(), Broken> {
    let mut sample = legal.to_vec();
    rng.shuffle(&mut sample);
    for &mv in sample.iter().take(MOST_MOVES_TRIED) {
        let text = game.move_text(mv);
        let undo = game.apply(mv);
        if game.outcome().is_none() {
            game.evaluate();
            if let Some(reply) = rng.pick(&MoveList::legal(game)) {
                let undo = game.apply(reply);
                game.undo(reply, undo);
            }
        }
        game.undo(mv, undo);
        let difference = Likeness::of(game).difference(before);
        require!(
            difference.is_none(),
            UndoRestores,
            "after undoing {text} and a reply to it, {} differs",
            difference.unwrap_or_default()
        );
    }
    Ok(())
}
