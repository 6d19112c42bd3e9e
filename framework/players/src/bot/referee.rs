//! Running a bot, and trusting nothing that it does.

use std::any::Any;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, Mutex, PoisonError};

use qipan_core::{Game, Limits, MoveList, Playable, Report, Rng, Score, Spec, Text, problem, text};

use super::{Bot, BotOption, BotOptions};
use crate::{Player, USUAL_TIME};

/// A forfeit is kept in a record and shown on one line, so it quotes no more of a bot's words.
const MOST_QUOTED_BYTES: usize = 200;

static RUNNING: AtomicUsize = AtomicUsize::new(0);

type Progress<'a, G> = &'a mut dyn FnMut(&Report<<G as Game>::Move>);
type Answer<G> = Result<Option<Report<<G as Game>::Move>>, Text>;
type Choose<G> = dyn FnMut(&G, &Limits, Progress<G>) -> Answer<G> + Send;
type Make<G> = fn(&str, Limits, u64) -> Result<Refereed<G>, Text>;

/// Whether any bot is at work. A panic hook can tell by this that the panic may yet be caught.
pub fn is_bot_running() -> bool {
    RUNNING.load(Ordering::SeqCst) > 0
}

/// A [`Bot`] whose panics are caught and whose moves are checked.
// The lock is never taken. It keeps `AnyPlayer` `Sync` and unwind-safe, which a bot need not be.
pub struct Refereed<G: Game>(Mutex<Box<Choose<G>>>);

impl<G: Game> Refereed<G> {
    fn new<B: Bot<G>>(text: &str, own_limits: Limits, seed: u64) -> Result<Refereed<G>, Text> {
        let (mut kept, text) = (Some(start::<G, B>(text, seed)?.0), text.to_owned());
        Ok(Refereed(Mutex::new(Box::new(move |game, limits, progress| {
            let limits = allowance(limits, &own_limits);
            if limits.choices(game).is_empty() {
                return Ok(None);
            }
            // A panic may leave a bot in any state, so it is then made afresh.
            let mut bot =
                kept.take().map_or_else(|| Ok(start::<G, B>(&text, seed)?.0), Ok::<_, Text>)?;
            let mut tell =
                |report: &_| checked(game, &limits, report).iter().for_each(&mut *progress);
            let (answer, bot) = caught(|| (bot.choose(game, &limits, &mut tell), bot))?;
            kept = Some(bot);
            checked(game, &limits, &answer.ok_or_else(no_move)?).map(Some)
        }))))
    }

    pub(crate) fn try_choose(
        &mut self,
        game: &G,
        limits: &Limits,
        progress: Progress<G>,
    ) -> Answer<G> {
        self.0.get_mut().unwrap_or_else(PoisonError::into_inner)(game, limits, progress)
    }
}

impl<G: Playable> Player<G> for Refereed<G> {
    fn choose(
        &mut self,
        game: &G,
        limits: &Limits,
        progress: Progress<G>,
    ) -> Option<Report<G::Move>> {
        self.try_choose(game, limits, progress).ok()?
    }
}

/// What makes one bot for one game, with both types erased.
#[derive(Clone, Debug)]
pub(crate) struct Maker(Arc<AssertUnwindSafe<Box<dyn Any + Send + Sync>>>);

impl Maker {
    pub(super) fn new<G: Game, B: Bot<G>>() -> Maker {
        Maker(Arc::new(AssertUnwindSafe(Box::new(Refereed::new::<B> as Make<G>))))
    }

    /// `None` if it is for another game.
    pub(crate) fn for_game<G: Game>(&self) -> Option<Make<G>> {
        self.0.downcast_ref().copied()
    }
}

/// The bot that `text` names with its options, and the options that it has.
pub(super) fn start<G: Game, B: Bot<G>>(
    text: &str,
    seed: u64,
) -> Result<(B, Vec<BotOption>), Text> {
    let mut options = BotOptions::new(Spec::parse(text).map_err(|error| Text::of(&error))?);
    let bot = caught(|| B::new(&mut options, Rng::new(seed)))
        .map_err(|problem| text!("{name}: {problem}", name = B::NAME, problem))?;
    Ok((bot, options.finish().map_err(|error| Text::of(&error))?))
}

/// Limits under which a bot that only watches its budget always stops, and keeps to its clock.
fn allowance(asked: &Limits, own: &Limits) -> Limits {
    let share = asked.clock.map(|clock| clock.usual_share());
    let mut limits = asked.clone().and(own);
    limits.time = limits.time.into_iter().chain(share).min();
    limits.time = limits.time.or(limits.nodes.is_none().then_some(USUAL_TIME));
    limits.watch = None;
    limits
}

fn caught<T>(work: impl FnOnce() -> T) -> Result<T, Text> {
    RUNNING.fetch_add(1, Ordering::SeqCst);
    let done = catch_unwind(AssertUnwindSafe(work));
    RUNNING.fetch_sub(1, Ordering::SeqCst);
    done.map_err(|panic| {
        let words = panic.downcast_ref::<String>().map(String::as_str);
        let words = quoted(words.or(panic.downcast_ref().copied()).unwrap_or("?"));
        Text::of_problem(&problem!("it panicked: {words}", words))
    })
}

/// `report` if its move may be played, with as much of its line as is legal.
fn checked<G: Game>(
    game: &G,
    limits: &Limits,
    report: &Report<G::Move>,
) -> Result<Report<G::Move>, Text> {
    let best = report.line.first().ok_or_else(no_move)?;
    if !limits.choices(game).contains(best) {
        let mv = quoted(&format!("{best:?}"));
        return Err(Text::of_problem(&match MoveList::legal(game).contains(best) {
            true => problem!("its move {mv} is banned from this search", mv),
            false => problem!("its move {mv} is illegal", mv),
        }));
    }
    let mut after = game.clone();
    let line =
        report.line.iter().copied().take_while(|&mv| {
            MoveList::legal(&after).contains(&mv).then(|| after.apply(mv)).is_some()
        });
    let mut report = report.with_line(line.collect());
    report.score = report.score.clamp(Score::loss_in(0), Score::win_in(0)).shown();
    Ok(report)
}

fn no_move() -> Text {
    Text::of_problem(problem!("it gave no move"))
}

fn quoted(words: &str) -> String {
    let kept = &words[..words.floor_char_boundary(MOST_QUOTED_BYTES)];
    Vec::from_iter(kept.split_whitespace()).join(" ")
}
