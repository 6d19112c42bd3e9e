//! Grids with a little more on them, in ASCII.

use qipan_core::{Cell, Direction, Side, View};

#[test]
fn one_name_leaves_a_board_its_labels() {
    let mut view = View::cells(3, 2);
    view.rename(Cell::new(1, 1), "throne");
    assert_eq!(view.to_string(), "2  . . .\n1  . . .\n   a b c");
    assert_eq!(view.name(Cell::new(1, 1)), "throne");
}

#[test]
fn a_grid_shows_its_diagonals_and_borders() {
    let mut view = View::points(2, 2);
    view.link(Cell::new(0, 0), Cell::new(1, 1));
    assert_eq!(view.to_string(), "2   .---.\n    | / |\n1   .---.\n\n    a   b");
    let view = View::cells(2, 2).bordered(Side::Second, [Direction::UP]);
    assert_eq!(view.to_string(), "  o o\n2 . .\n1 . .\n  a b");
}

#[test]
#[should_panic(expected = "a1 and h1 are arranged on one spot, or nearly")]
fn sites_that_only_rounding_parts_are_refused() {
    let _ = View::cells(8, 1)
        .arranged(|it| (f32::from(it.column) * std::f32::consts::TAU / 7.0).sin_cos());
}
