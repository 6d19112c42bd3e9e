//! The speed of what the searches ask of each game: `cargo bench -p qipan`.

use divan::{Bencher, black_box};
use qipan::eval::{Judge, Learned};
use qipan::testkit::{play, random_moves};
use qipan::{Game, MoveList, Playable, Rng};
use qipan_gomoku::Gomoku;
use qipan_tictactoe::TicTacToe;
use qipan_xiangqi::Xiangqi;

fn main() {
    divan::main();
}

/// A position some way into a game, or as far as one lasts.
fn under_way<G: Playable>() -> G {
    let start = play::<G>("", "");
    let mut games = [30, 4].into_iter().map(|plies| play::<G>("", &random_moves(&start, 1, plies)));
    games.find(|game| game.outcome().is_none()).expect("no game ends in four plies")
}

#[divan::bench(types = [TicTacToe, Gomoku, Xiangqi])]
fn legal_moves<G: Playable>(bencher: Bencher) {
    let game = under_way::<G>();
    bencher.bench_local(|| MoveList::legal(black_box(&game)).len());
}

/// With a move made and unmade, since a game may put off its work until it is evaluated.
#[divan::bench(types = [TicTacToe, Gomoku, Xiangqi])]
fn move_and_evaluate<G: Playable>(bencher: Bencher) {
    evaluate_after_moves(bencher, under_way::<G>());
}

#[divan::bench(types = [Gomoku, Xiangqi], args = ["vector", "scalar"])]
fn move_and_evaluate_by_weights<G: Playable>(bencher: Bencher, instructions: &str) {
    let game = Learned::new(under_way::<G>(), Judge::shipped(&under_way::<G>()).unwrap());
    evaluate_after_moves(bencher, if instructions == "scalar" { game.scalar() } else { game });
}

fn evaluate_after_moves(bencher: Bencher, mut game: impl Game) {
    let (moves, mut rng) = (MoveList::legal(&game), Rng::new(1));
    bencher.bench_local(|| {
        let mv = moves[rng.below(moves.len())];
        let undo = game.apply(mv);
        let score = game.evaluate();
        game.undo(mv, undo);
        score
    });
}

#[divan::bench(types = [TicTacToe, Gomoku, Xiangqi])]
fn random_playout<G: Playable>(bencher: Bencher) {
    let (start, mut rng) = (play::<G>("", ""), Rng::new(1));
    bencher.bench_local(|| {
        let mut game = start.clone();
        while let Some(mv) = game.outcome().is_none().then(|| game.random_move(&mut rng)).flatten()
        {
            game.apply(mv);
        }
        game.turn()
    });
}
