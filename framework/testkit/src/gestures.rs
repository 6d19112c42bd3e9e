//! What a person clicks, and what the game says to it, tested in one position.

use std::collections::HashMap;

use qipan_core::{Cell, Gesture, Playable, Rng, View};

use crate::promise::{Broken, require};

/// How many moves are clicked through, each with one stray click.
const MOVES_CLICKED: usize = 3;

pub(crate) fn examine<G: Playable>(game: &G, legal: &[G::Move], view: &View) -> Result<(), Broken> {
    let gestures = Vec::from_iter(legal.iter().map(|&mv| game.gesture(mv)));
    examine_clicks(&gestures, view, &|index| {
        format!("{} ({:?})", game.move_text(legal[index]), legal[index])
    })?;
    if game.outcome().is_some() {
        return Ok(());
    }
    // The words may be anything. They are asked for only in case that panics.
    let mut rng = Rng::new(legal.len() as u64);
    let cells = Vec::from_iter(view.all_cells());
    for _ in 0..MOVES_CLICKED {
        let index = rng.below(legal.len());
        let _ = (game.warning(legal[index]), game.purpose(legal[index]));
        let clicks = &gestures[index].cells;
        let begun = &clicks[..rng.below(clicks.len().max(1))];
        game.prompt(begun);
        let Some(stray) = rng.pick(&cells).filter(|cell| !begun.contains(cell)) else { continue };
        let clicks = [begun, &[stray]].concat();
        if !gestures.iter().any(|it| it.matches(&clicks) || it.cells.starts_with(&clicks)) {
            game.refusal(&clicks);
        }
    }
    Ok(())
}

fn examine_clicks(
    gestures: &[Gesture],
    view: &View,
    name: &dyn Fn(usize) -> String,
) -> Result<(), Broken> {
    for mark in &view.marks {
        require!(view.contains(mark.cell), GesturesAreOnBoard, "there is a mark on {}", mark.cell);
    }
    let mut by_clicks: HashMap<(&[Cell], Option<&Cell>), Vec<usize>> =
        HashMap::with_capacity(gestures.len());
    for (index, gesture) in gestures.iter().enumerate() {
        for &cell in gesture.cells.iter().chain(&gesture.also) {
            require!(
                view.contains(cell),
                GesturesAreOnBoard,
                "{} needs a click on {cell}, which the view does not have",
                name(index)
            );
        }
        for site in gesture.cells.iter().filter_map(|&cell| view.site(cell)) {
            require!(
                site.shape.is_played_on(),
                GesturesAreOnBoard,
                "{} needs a click on {}, but no click can mean a `Shape::{:?}`",
                name(index),
                site.cell,
                site.shape
            );
        }
        let (path, last) = split(gesture);
        for last in gesture.also.iter().map(Some).chain([last]) {
            by_clicks.entry((path, last)).or_default().push(index);
        }
    }
    for (index, gesture) in gestures.iter().enumerate() {
        for &other in &by_clicks[&split(gesture)] {
            require!(
                other == index || gestures[other].label != gesture.label,
                GesturesAreDistinct,
                "{} has the same gesture as {}",
                name(index),
                name(other)
            );
        }
    }
    Ok(())
}

/// The clicks before the last, and the last.
fn split(gesture: &Gesture) -> (&[Cell], Option<&Cell>) {
    (&gesture.cells[..gesture.cells.len().saturating_sub(1)], gesture.cells.last())
}
