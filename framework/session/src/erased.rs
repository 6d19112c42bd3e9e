//! The one place where a game's type meets the type-free rest.

use std::any::Any;

use qipan_core::{
    Cell, GameInfo, Limits, MoveList, Options, Outcome, Playable, Report, Score, Side, Text, View,
    perft,
};
use qipan_players::{AnyPlayer, Player, PlayerSpec};
use qipan_record::{NodeId, Tree};

use crate::error::GAME_OVER;
use crate::position::sealed::Sealed;
use crate::{BadMove, LegalMove, Position, Thinker};

#[derive(Clone)]
pub(crate) struct Erased<G> {
    game: G,
    options: Options,
}

impl<G: Playable> Erased<G> {
    pub(crate) fn start(
        options: Options,
        position: Option<&str>,
    ) -> Result<Box<dyn Position>, Text> {
        let game = position
            .map_or_else(|| Ok(G::start(&options)), |text| G::read_position(&options, text))?;
        Ok(Box::new(Erased { game, options }))
    }

    fn describe(&self, mv: G::Move) -> LegalMove {
        LegalMove {
            text: self.game.move_text(mv),
            gesture: self.game.gesture(mv),
            warning: self.game.warning(mv),
        }
    }
}

/// Reads a move. After a natural end, that end is the reason why no move fits.
fn read<G: Playable>(game: &G, text: &str) -> Result<G::Move, Text> {
    game.read_move(text.trim())
        .map_err(|reason| if MoveList::legal(game).is_empty() { GAME_OVER } else { reason })
}

/// A position on the way down a tree, while its moves are being checked.
struct Visit<G: Playable> {
    node: NodeId,
    way_back: Option<(G::Move, G::Undo)>,
    in_variation: bool,
    /// For each of its moves checked so far, whether it was good.
    verdicts: Vec<bool>,
}

impl<G> Sealed for Erased<G> {}

impl<G: Playable> Position for Erased<G> {
    fn info(&self) -> GameInfo {
        G::info()
    }

    fn spec(&self) -> String {
        self.options.to_string()
    }

    fn turn(&self) -> Side {
        self.game.turn()
    }

    fn outcome(&self) -> Option<Outcome> {
        self.game.outcome()
    }

    fn view(&self) -> View {
        self.game.view()
    }

    fn text(&self) -> Option<String> {
        self.game.position_text()
    }

    fn legal_moves(&self) -> Vec<LegalMove> {
        MoveList::legal(&self.game).iter().map(|&mv| self.describe(mv)).collect()
    }

    fn refusal(&self, cells: &[Cell]) -> Option<Text> {
        let view = self.game.view();
        cells.iter().all(|&cell| view.contains(cell)).then(|| self.game.refusal(cells))?
    }

    fn purpose(&self, text: &str) -> Option<Text> {
        self.game.purpose(read(&self.game, text).ok()?)
    }

    /// Each `score_scale` of lead triples the odds.
    fn chances(&self, score: Score, side: Side) -> f32 {
        let score = if side == self.turn() { score } else { -score };
        let scale = if score.is_forced() { 1 } else { self.game.tuning().score_scale.max(1) };
        1.0 / (1.0 + 3_f32.powf(-score.points() as f32 / scale as f32))
    }

    fn split_moves<'a>(&self, list: &'a str) -> Vec<&'a str> {
        G::split_moves(list)
    }

    fn read_move(&self, text: &str) -> Result<LegalMove, Text> {
        read(&self.game, text).map(|mv| self.describe(mv))
    }

    fn play(&mut self, text: &str, notation: Option<&str>) -> Result<String, Text> {
        let mv = read(&self.game, text)?;
        let written =
            notation.map_or_else(|| self.game.move_text(mv), |name| self.game.notate(mv, name));
        self.game.apply(mv);
        Ok(written)
    }

    fn check(&self, tree: &mut Tree) -> Vec<BadMove> {
        let (mut game, mut faults) = (self.game.clone(), Vec::new());
        let mut visits = vec![Visit::<G> {
            node: Tree::ROOT,
            way_back: None,
            in_variation: false,
            verdicts: Vec::new(),
        }];
        while let Some(mut visit) = visits.pop() {
            let Some(&child) = tree.children(visit.node).get(visit.verdicts.len()) else {
                let mut verdicts = visit.verdicts.into_iter();
                tree.retain_children(visit.node, |_| verdicts.next() == Some(true));
                visit.way_back.into_iter().for_each(|(mv, undo)| game.undo(mv, undo));
                continue;
            };
            let in_variation = visit.in_variation || tree.next(visit.node) != Some(child);
            let found = read(&game, tree.text(child));
            visit.verdicts.push(found.is_ok());
            visits.push(visit);
            match found {
                Ok(mv) => {
                    tree.set_text(child, game.move_text(mv));
                    let way_back = Some((mv, game.apply(mv)));
                    visits.push(Visit {
                        node: child,
                        way_back,
                        in_variation,
                        verdicts: Vec::new(),
                    });
                }
                Err(reason) => {
                    faults.push(BadMove {
                        ply: visits.len(),
                        in_variation,
                        text: tree.text(child).into(),
                        reason,
                    });
                    if in_variation {
                        let cut: Vec<&str> = [child]
                            .into_iter()
                            .chain(tree.continuation(child))
                            .map(|it| tree.text(it))
                            .collect();
                        tree.add_comment(
                            visits[visits.len() - 1].node,
                            &format!("Cannot be played: {}", cut.join(" ")),
                        );
                    } else {
                        // The main line ends here: an alternative must not pass for the game.
                        tree.make_main(visits[visits.len() - 1].node);
                    }
                }
            }
        }
        faults
    }

    fn perft(&self, depth: u32) -> u64 {
        perft(&mut self.game.clone(), depth)
    }

    fn thinker(&self, player: &PlayerSpec, seed: u64) -> Result<Box<dyn Thinker>, Text> {
        Ok(Box::new(player.build(&self.game, seed)?))
    }

    fn duplicate(&self) -> Box<dyn Position> {
        Box::new(self.clone())
    }
}

impl<G: Playable> Sealed for AnyPlayer<G> {}

impl<G: Playable> Thinker for AnyPlayer<G> {
    fn think(
        &mut self,
        position: &dyn Position,
        limits: &Limits,
        progress: &mut dyn FnMut(Report<String>),
    ) -> Option<Report<String>> {
        let erased: &Erased<G> =
            (position as &dyn Any).downcast_ref().expect("a thinker keeps to its own game");
        let spell = |report: &Report<G::Move>| {
            report.respell(&erased.game, &|game, &mv| {
                let mut after = game.clone();
                after.apply(mv);
                (game.move_text(mv), after)
            })
        };
        let report = self.choose(&erased.game, limits, &mut |report| progress(spell(report)))?;
        Some(spell(&report))
    }
}
