//! What a person clicks, and what the game says to it, tested in one position.

use std::collections::{HashMap, HashSet};

use qipan_core::{Cell, Gesture, Playable, Rng, View};

use crate::promise::{Broken, require};

/// How many moves are clicked through, each with one stray click.
const MOVES_CLICKED: usize = 3;

pub(crate) fn examine<G: Playable>(game: &G, legal: &[G::Move], view: &View) -> Result<(), Broken> {
    let gestures = Vec::from_iter(legal.iter().map(|&mv| game.gesture(mv)));
    examine_clicks(&gestures, view, &|index| format!("{:?}", legal[index]))?;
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
    let mut by_clicks: HashMap<Vec<Cell>, Vec<usize>> = HashMap::new();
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
        for &other in &by_clicks[&gesture.cells] {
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
