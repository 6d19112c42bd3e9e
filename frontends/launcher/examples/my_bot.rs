//! A bot for any game: it tries each move in turn, and plays on at random to see who wins.
//! `cargo run --release --example my_bot -- match gomoku:size=7 my_bot:time=50ms random`

use qipan::*;

/// All that the bot keeps from move to move.
pub struct MyBot {
    most_plies: usize,
    rng: Rng,
}

impl<G: Game> Bot<G> for MyBot {
    const NAME: &str = "my_bot";

    fn new(options: &mut BotOptions, rng: Rng) -> MyBot {
        MyBot { most_plies: options.number("plies", 1..=1000, 200), rng }
    }

    fn choose(
        &mut self,
        game: &G,
        limits: &Limits,
        progress: &mut dyn FnMut(&Report<G::Move>),
    ) -> Option<Report<G::Move>> {
        let (moves, mut budget) = (limits.choices(game), Budget::start(limits));
        let (mut leads, mut rounds) = (vec![0; moves.len()], 0); // wins less losses, by move
        loop {
            for (lead, &mv) in leads.iter_mut().zip(&moves) {
                let mut end = game.clone();
                end.apply(mv);
                for _ in 0..self.most_plies {
                    if end.outcome().is_some() {
                        break;
                    }
                    end.apply(self.rng.pick(&MoveList::legal(&end))?);
                }
                let winner = end.outcome().and_then(|outcome| outcome.winner);
                *lead += winner.map_or(0, |side| if side == game.turn() { 1 } else { -1 });
                budget.count_node();
                if budget.is_spent() {
                    break; // the time or the nodes have run out, or a stop was asked for
                }
            }
            rounds += 1;
            let (&lead, &best) = leads.iter().zip(&moves).max_by_key(|(lead, _)| **lead)?;
            let score = Score::new((100.0 * f64::from(lead) / f64::from(rounds)) as i32);
            let report = Report::new(vec![best], score, 1, &budget);
            if budget.is_spent() {
                return Some(report);
            }
            progress(&report);
        }
    }
}

fn main() -> std::process::ExitCode {
    Launcher::default().with_player::<BuiltIn, MyBot>().run()
}
