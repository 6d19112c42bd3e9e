//! Typical bugs, planted in the examples: what the test kit names, what it doubts and what it misses.

#![expect(dead_code, reason = "each example has a `main`")]

#[path = "planted/bug.rs"]
mod bug;
#[path = "../frontends/launcher/examples/dots_and_boxes.rs"]
mod dots_and_boxes;
#[path = "../frontends/launcher/examples/draughts.rs"]
mod draughts;
#[path = "../frontends/launcher/examples/hex.rs"]
mod hex;
#[path = "../frontends/launcher/examples/kalah.rs"]
mod kalah;
#[path = "../frontends/launcher/examples/minishogi.rs"]
mod minishogi;
#[path = "../frontends/launcher/examples/morris.rs"]
mod morris;

use qipan::testkit::{Failure, Promise, play, play_from};
use qipan::*;

use bug::Bug;
use dots_and_boxes::DotsAndBoxes;
use draughts::Draughts;
use hex::Hex;
use kalah::Kalah;
use minishogi::Minishogi;
use morris::Morris;

/// Asserts that a plain `check` fails with `promise`, and gives the position that it shows.
#[track_caller]
fn named<G: Playable>(bug: Bug<G>, promise: Promise) -> (G, Failure) {
    shown(bug, promise, false)
}

/// The same for a doubt, which a plain `check` prints.
#[track_caller]
fn doubted<G: Playable>(bug: Bug<G>, promise: Promise) -> (G, Failure) {
    shown(bug, promise, true)
}

#[track_caller]
fn shown<G: Playable>(bug: Bug<G>, promise: Promise, is_doubt: bool) -> (G, Failure) {
    let (view, failure) = (bug.view, bug.found());
    assert_eq!((failure.promise, failure.is_doubt), (promise, is_doubt), "{failure}");
    // A move that panics leaves no board, so the one before it is shown.
    let played = failure.moves.len() - usize::from(promise == Promise::NoPanic);
    let game = play::<G>("", &failure.moves[..played].join(" "));
    assert!(failure.to_string().contains(&view(&game).to_string()));
    (game, failure)
}

/// The first of two positions with one key.
fn twin<G: Playable>(failure: &Failure) -> G {
    let moves = failure.detail.lines().find_map(|line| line.strip_prefix("moves: ")).unwrap();
    let twin = play::<G>("", moves.trim_start_matches("(none)"));
    assert!(failure.detail.contains(&twin.view().to_string()));
    twin
}

fn swapped<G: Playable>() -> Bug<G> {
    let outcome = |game: &G| {
        let mut outcome = game.outcome()?;
        outcome.winner = outcome.winner.map(|side| !side);
        Some(outcome)
    };
    Bug { outcome, ..Bug::none() }
}

/// South's pits and store, and North's.
fn seeds(game: &Kalah) -> [[u16; 7]; 2] {
    let view = game.view();
    let count = |pit, row| view.site(Cell::new(pit as u8, row)).unwrap().count.unwrap();
    [0, 1].map(|row| std::array::from_fn(|pit| count(pit, row)))
}

fn lead_of_south(game: &Kalah) -> i32 {
    let [south, north] = seeds(game).map(|row| i32::from(row[6]));
    100 * (south - north)
}

/// Who is on each cell of the board.
fn owners(view: &View) -> Vec<Option<Side>> {
    let board = view.all_cells().filter(|cell| cell.holder().is_none());
    board.map(|cell| view.piece(cell).map(|piece| piece.side)).collect()
}

/// A position of minishogi as its board, its hands and its side to move.
fn parts(game: &Minishogi) -> [String; 3] {
    let text = game.position_text().unwrap();
    Vec::from_iter(text.split(['[', ']']).map(String::from)).try_into().unwrap()
}

fn without_hands(game: &Minishogi) -> String {
    let [board, _, turn] = parts(game);
    board + &turn
}

/// The board of draughts, with `look` deciding how its kings are drawn.
fn with_kings(game: &Draughts, look: fn(Side) -> Option<Piece>) -> View {
    let mut view = game.view();
    for cell in view.all_cells() {
        if view.piece(cell).is_some_and(|piece| piece.is_promoted) {
            let side = view.take(cell).unwrap().side;
            look(side).into_iter().for_each(|piece| view.put(cell, piece));
        }
    }
    view
}

mod named {
    use super::*;

    #[test]
    fn a_key_without_the_side_to_move() {
        let bug = Bug { key: |game| Some(key_of(&seeds(game))), ..Bug::none() };
        let (game, failure) = named(bug, Promise::KeysTellPositionsApart);
        let twin = twin::<Kalah>(&failure);
        assert_eq!((seeds(&game), game.turn()), (seeds(&twin), !twin.turn()));
        assert_eq!(failure.moves.len(), 6);
    }

    #[test]
    fn a_key_without_the_stores() {
        let key =
            |game: &Kalah| Some(key_of(&(seeds(game).map(|it| it[..6].to_vec()), game.turn())));
        let (game, failure) = named(Bug { key, ..Bug::none() }, Promise::KeysTellPositionsApart);
        assert_ne!(lead_of_south(&game), lead_of_south(&twin(&failure)));
    }

    #[test]
    fn a_key_without_the_hands() {
        let bug = Bug { key: |game| Some(key_of(&without_hands(game))), ..Bug::none() };
        let (game, failure) = named(bug, Promise::KeysTellPositionsApart);
        assert_ne!(parts(&game)[1], parts(&twin(&failure))[1]);
    }

    #[test]
    fn a_key_without_the_men_yet_to_be_placed() {
        let key = |game: &Morris| Some(key_of(&(owners(&game.view()), game.turn())));
        let (game, failure) = named(Bug { key, ..Bug::none() }, Promise::KeysTellPositionsApart);
        assert_eq!(owners(&game.view()), owners(&twin::<Morris>(&failure).view()));
        assert!(failure.detail.contains("side's hand"));
    }

    #[test]
    fn an_evaluation_always_from_the_first_sides_view() {
        let bug = Bug { evaluate: |game| Some(Score::new(lead_of_south(game))), ..Bug::none() };
        let (game, _) = named::<Kalah>(bug, Promise::EvaluationIsForSideToMove);
        assert!(game.turn() == Side::Second && lead_of_south(&game) != 0);
    }

    #[test]
    fn an_evaluation_with_its_sign_reversed() {
        fn lead(game: &Draughts) -> i32 {
            let men = owners(&game.view()).into_iter().flatten();
            men.map(|side| if side == game.turn() { 100 } else { -100 }).sum()
        }
        let bug = Bug { evaluate: |game| Some(Score::new(-lead(game))), ..Bug::none() };
        let (game, _) = named::<Draughts>(bug, Promise::EvaluationFavoursWinner);
        assert!(lead(&game).abs() >= 500);
    }

    #[test]
    fn a_swapped_winner_against_the_winning_line() {
        assert!(named(swapped::<Hex>(), Promise::WinnerIsRight).0.outcome().is_some());
    }

    #[test]
    fn an_undo_that_leaves_the_captured_piece_in_hand() {
        let undo = |game: &mut Minishogi, mv, undo| {
            let [_, hands, _] = parts(game);
            game.undo(mv, undo);
            let [board, before, turn] = parts(game);
            if hands.len() > before.len() {
                *game = play_from("", &format!("{board}[{hands}]{turn}"), "");
            }
        };
        let (_, failure) = named(Bug { undo, ..Bug::none() }, Promise::UndoRestores);
        let [board, ..] = parts(&play("", ""));
        let spoiled = play_from::<Minishogi>("", &format!("{board}[p] w"), "");
        assert!(failure.detail.contains("the view differs at P@"));
        assert!(failure.detail.contains(&spoiled.view().to_string()));
    }

    #[test]
    fn a_position_text_without_the_hands() {
        let bug = Bug { position_text: |game| Some(without_hands(game)), ..Bug::none() };
        assert_ne!(parts(&named(bug, Promise::PositionReadsBack).0)[1], "");
    }

    #[test]
    fn no_outcome_for_a_side_that_is_shut_in() {
        let outcome =
            |game: &Morris| game.outcome().filter(|it| it.reason != "no man can move".into());
        let (game, _) = named(Bug { outcome, ..Bug::none() }, Promise::LivePositionHasMove);
        assert!(MoveList::legal(&game).is_empty());
    }

    #[test]
    fn moves_after_the_end() {
        let legal_moves = |game: &Hex, moves: &mut MoveList<hex::Move>| {
            game.legal_moves(moves);
            if game.outcome().is_some() {
                let view = game.view();
                let empty = view.all_cells().filter(|&cell| view.piece(cell).is_none());
                moves.extend(empty.map(hex::Move::Place));
            }
        };
        let (game, _) = named(Bug { legal_moves, ..Bug::none() }, Promise::NaturalEndLeavesNoMove);
        assert!(game.outcome().is_some());
    }

    #[test]
    fn a_gesture_from_dot_to_dot() {
        let gesture = |game: &DotsAndBoxes, edge| match game.view().site(edge).unwrap().shape {
            Shape::Edge(from, to) => Gesture::shift(from, to),
            _ => unreachable!("only edges are played"),
        };
        let (_, failure) = named(Bug { gesture, ..Bug::none() }, Promise::GesturesAreOnBoard);
        assert!(failure.detail.contains("Shape::Dot"));
    }

    #[test]
    fn a_promotion_with_no_choice_to_click() {
        let gesture = |game: &Minishogi, mv| Gesture::path(game.gesture(mv).cells);
        let (game, _) = named(Bug { gesture, ..Bug::none() }, Promise::GesturesAreDistinct);
        assert!(MoveList::legal(&game).iter().any(|&mv| game.move_text(mv).ends_with('+')));
    }

    #[test]
    fn an_index_out_of_range_opposite_the_store() {
        let apply = |game: &mut Kalah, pit: u8| {
            let [own, other] = game.turn().pick([0, 1], [1, 0]).map(|row| seeds(game)[row]);
            let last = (usize::from(pit) + usize::from(own[usize::from(pit)])) % 13;
            if last <= 6 {
                std::hint::black_box(other[5_usize.wrapping_sub(last)]);
            }
            game.apply(pit)
        };
        let (_, failure) = named(Bug { apply, ..Bug::none() }, Promise::NoPanic);
        assert!(failure.detail.starts_with("index out of bounds"));
        assert_eq!(failure.moves, ["c1"]);
    }
}

/// The side about to take the last man has only that move, so on its last turn this looks reversed.
#[test]
fn counting_ones_own_moves_is_no_bug() {
    let evaluate = |game: &mut Draughts| Some(Score::new(MoveList::legal(game).len() as i32));
    Bug { evaluate, ..Bug::none() }.plant().strict().run().unwrap();
}

/// A correct game could do each of these.
mod doubted {
    use super::*;

    #[test]
    fn a_swapped_winner_who_has_fewer_seeds() {
        let (game, failure) = doubted(swapped::<Kalah>(), Promise::WinnerIsRight);
        let (moves, leader) = (failure.moves.join(" "), game.outcome().unwrap().winner.unwrap());
        let stated = swapped::<Kalah>().plant().wins(leader, &moves).run().unwrap_err();
        assert_eq!((stated.promise, stated.is_doubt), (Promise::WinnerIsRight, false));
        // It is misère Kalah, if its author says so.
        swapped::<Kalah>().plant().wins(!leader, &moves).strict().run().unwrap();
    }

    #[test]
    fn a_swapped_winner_who_cannot_move() {
        assert!(doubted(swapped::<Draughts>(), Promise::WinnerIsRight).0.outcome().is_some());
    }

    #[test]
    fn kings_left_out_of_the_view() {
        let bug = Bug { view: |game| with_kings(game, |_| None), ..Bug::none() };
        let (game, _) = doubted::<Draughts>(bug, Promise::ViewShowsMoves);
        assert_ne!(game.view(), with_kings(&game, |_| None));
    }

    #[test]
    fn a_swap_that_keeps_the_turn() {
        let apply = |game: &mut Hex, mv| {
            let undo = game.apply(mv);
            if mv == hex::Move::Swap {
                let text = game.position_text().unwrap();
                let theirs = undo.position_text().unwrap();
                let (board, turn) = (text.split(' ').next(), theirs.split(' ').next_back());
                *game = play_from("", &format!("{} {}", board.unwrap(), turn.unwrap()), "");
            }
            undo
        };
        let (_, failure) = doubted(Bug { apply, ..Bug::none() }, Promise::SidesTakeTurns);
        assert!(failure.moves.len() == 1 && failure.detail.starts_with("swap"));
    }
}

/// What `docs/testing.md` says that the kit cannot see. Move a bug up when it can.
mod missed {
    use super::*;

    #[test]
    fn kings_drawn_as_men() {
        let view = |game: &Draughts| {
            with_kings(game, |side| {
                Some(Piece::new(side, Figure::Disc, side.pick('b', 'w'), "man"))
            })
        };
        Bug { view, ..Bug::none() }.plant().strict().run().unwrap();
    }

    #[test]
    fn a_promotion_for_one_side_only() {
        let legal_moves = |game: &Minishogi, moves: &mut MoveList<minishogi::Move>| {
            game.legal_moves(moves);
            let has_choice = moves.iter().any(|&mv| !game.move_text(mv).ends_with('+'));
            if game.turn() == Side::Second && has_choice {
                moves.retain(|mv| !game.move_text(mv).ends_with('+'));
            }
        };
        Bug { legal_moves, ..Bug::none() }.plant().strict().run().unwrap();
    }

    #[test]
    fn a_chain_that_wraps_round_the_edge() {
        // The end of one row is taken for a neighbour of the start of the next.
        let legal_moves = |game: &Hex, moves: &mut MoveList<hex::Move>| {
            if !wraps(game) {
                game.legal_moves(moves);
            }
        };
        fn wraps(game: &Hex) -> bool {
            let owners = owners(&game.view());
            (11..121).step_by(11).any(|start| owners[start - 1..=start] == [Some(Side::Second); 2])
        }
        let outcome = |game: &Hex| {
            let wrapped =
                || wraps(game).then(|| Outcome::win(Side::Second, "the edges are joined"));
            game.outcome().or_else(wrapped)
        };
        Bug { legal_moves, outcome, ..Bug::none() }.plant().strict().run().unwrap();
    }
}
