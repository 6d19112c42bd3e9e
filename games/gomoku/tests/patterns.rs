//! The patterns that a network learns from, and the wins that are seen without a search.

use qipan_core::{Cell, Game, MoveList, Playable, Rng, Score, Side, Tactics};
use qipan_gomoku::{Gomoku, Point};
use qipan_testkit::{play, play_from};

const RULES: [&str; 3] = ["size=9", "size=9,rule=standard", "size=9,rule=renju"];

/// Random games among the candidates, which are full of threats. Each ends at its first verdict.
fn games(options: &str, count: usize) -> Vec<(Gomoku, Vec<Point>)> {
    let mut rng = Rng::new(1);
    let game = |_| {
        let (mut game, mut moves) = (play::<Gomoku>(options, ""), Vec::new());
        while game.verdict().is_none() {
            let mut candidates = MoveList::new();
            candidates.add_candidates(&mut game);
            let Some(mv) = rng.pick(&candidates) else { break };
            game.apply(mv);
            moves.push(mv);
        }
        (game, moves)
    };
    (0..count).map(game).collect()
}

/// What each cell's patterns are to `viewer`, in any order.
fn rows(game: &mut Gomoku, viewer: Side) -> Vec<[usize; 4]> {
    let cells = game.patterns().iter().map(|cell| cell.features().map(|it| it.seen_by(viewer)));
    let mut cells = Vec::from_iter(cells);
    cells.iter_mut().for_each(|rows| rows.sort_unstable());
    cells.sort_unstable();
    cells
}

#[test]
fn patterns_are_the_same_however_the_board_is_turned_or_was_reached() {
    let count = Gomoku::pattern_set().unwrap().count;
    for options in RULES {
        for (mut game, moves) in games(options, 30) {
            let mut afresh = play_from::<Gomoku>(options, &game.position_text().unwrap(), "");
            assert_eq!(game.patterns(), afresh.patterns());
            let mut turned = play::<Gomoku>(options, "");
            for cell in moves.iter().map(|&mv| game.gesture(mv).cells[0]) {
                turned.apply(Cell::new(8 - cell.row, cell.column).into());
            }
            assert_eq!(rows(&mut game, Side::First), rows(&mut turned, Side::First));
            assert!(rows(&mut game, Side::First).iter().flatten().all(|row| row / 2 < count));
        }
    }
}

#[test]
fn a_side_sees_its_own_stones_as_the_other_sees_its_own() {
    let (mut black, mut white) =
        (play::<Gomoku>("", "h8 a1 i8 o15"), play::<Gomoku>("", "a1 h8 o15 i8"));
    let j8 = black.pattern_cell(black.read_move("j8").unwrap());
    let across = |game: &mut Gomoku, viewer| game.patterns()[j8].features()[0].seen_by(viewer);
    assert_eq!(across(&mut black, Side::First), across(&mut white, Side::Second));
    assert_ne!(across(&mut black, Side::First), across(&mut black, Side::Second));
    assert!(Gomoku::default().patterns().iter().all(|cell| cell.is_background()));
}

/// Whether the side to move has a move after which every legal reply allows a win in three or one.
fn wins_in_five(game: &mut Gomoku) -> bool {
    let after = |game: &Gomoku, mv| {
        let mut game = game.clone();
        game.apply(mv);
        game
    };
    let is_quick = |mut game: Gomoku| game.verdict().is_some_and(|it| it.score >= Score::win_in(3));
    MoveList::legal(game).iter().map(|&mv| after(game, mv)).any(|game| {
        game.outcome().is_none()
            && MoveList::legal(&game).iter().all(|&mv| is_quick(after(&game, mv)))
    })
}

#[test]
fn a_four_three_or_double_three_that_is_called_a_win_is_one() {
    for options in RULES {
        let mut ends = games(options, 400);
        ends.retain_mut(|it| it.0.verdict().is_some_and(|it| it.score == Score::win_in(5)));
        assert!(ends.len() > 30, "{options}: {}", ends.len());
        for (mut game, _) in ends {
            assert!(wins_in_five(&mut game), "{options} {game:?}");
        }
    }
}

#[test]
fn a_four_three_is_no_win_yet_if_the_block_makes_a_four() {
    let verdict = |moves| play::<Gomoku>("", moves).verdict().map(|it| it.score);
    // Black's k8 makes a four that l8 blocks, and an open three up the k file.
    assert_eq!(verdict("h8 g8 i8 a1 j8 c1 k9 a15 k10 o15 o1 e1"), Some(Score::win_in(5)));
    assert_eq!(verdict("h8 g8 i8 l5 j8 l6 k9 l7 k10 o15 l4 e1"), None);
}
