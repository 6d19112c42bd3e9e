use qipan_core::{Coverage, Game, MoveList, Rng, Score, Side, Tactics, Tuning, Verdict};

use crate::point::{Direction, POINTS, Point, Points};
use crate::rule::Rule;
use crate::rules::Gomoku;
use crate::shape::{REACH, Shape};
use crate::threat::Threat;

impl Tactics for Gomoku {
    fn tuning(&self) -> Tuning {
        let mut tuning = Tuning::default();
        tuning.score_scale = 200;
        tuning.quiescence_plies = 6;
        tuning.history_weight = 120;
        tuning.aspiration_window = 25;
        tuning.futility_margin = 55;
        tuning.reductions = 70;
        tuning.base_reduction = 5;
        tuning.policy_reduction = 6;
        tuning.cutoff_reduction = 12;
        tuning.late_move_count = 10;
        tuning.backfire_margin = 28;
        tuning.threat_extension = 1;
        tuning.proof_effort = 200;
        tuning.proof_depth = 9;
        tuning.prior_temperature = 98;
        tuning.playout_cap = Some(0);
        tuning
    }

    #[inline]
    fn verdict(&mut self) -> Option<Verdict> {
        if let Some(outcome) = self.outcome() {
            return Some(Verdict::of(&outcome, self.turn));
        }
        self.catch_up();
        let score = if self.has(self.turn, Threat::Five) {
            Score::win_in(1)
        } else {
            match self.patterns.count(!self.turn, Threat::Five) {
                0 if self.has(self.turn, Threat::Unstoppable) => Score::win_in(3),
                0 if self.wins_by_four_three() || self.wins_by_double_three() => Score::win_in(5),
                0 => return None,
                1 if self.can_block() => return None,
                // A second pass would draw.
                _ if self.has_just_passed() => return None,
                _ => Score::loss_in(2),
            }
        };
        Some(Verdict::new(score))
    }

    /// Fours, so that quiescence search finds a VCF: a victory by continuous fours.
    #[inline]
    fn forcing_moves(&mut self, moves: &mut MoveList<Point>) {
        self.catch_up();
        if self.has(self.turn, Threat::Five) {
            moves.extend(self.patterns.points(self.turn, Threat::Five).iter());
        } else if !self.has(!self.turn, Threat::Five) {
            for threat in Threat::FOURS {
                if self.has(self.turn, threat) {
                    self.add_allowed(self.patterns.points(self.turn, threat), moves);
                }
            }
        }
    }

    #[inline]
    fn is_forcing(&mut self, point: Point) -> bool {
        self.catch_up();
        let threat = self.patterns.merit(point, self.turn).threat;
        let is_in_time = !self.has(self.turn, Threat::Five) && !self.has(!self.turn, Threat::Five);
        (threat == Threat::Five || (threat >= Threat::Four && is_in_time)) && point.is_on_board()
    }

    fn quiet_moves(&mut self, moves: &mut MoveList<Point>) -> Coverage {
        self.catch_up();
        if self.has(self.turn, Threat::Five) {
            return Coverage::Complete;
        }
        // An opening is over before there is a four to make.
        if self.opening.is_on() {
            self.legal_moves(moves);
            return Coverage::Complete;
        }
        if self.has_just_passed() {
            moves.push(Point::PASS);
        }
        if self.has(!self.turn, Threat::Five) {
            self.add_allowed(self.patterns.points(!self.turn, Threat::Five), moves);
            return Coverage::Complete;
        }
        let (points, coverage) = match self.defences() {
            Some(defences) => (defences, Coverage::Complete),
            None => (self.near_stones(), Coverage::Partial),
        };
        let fours = Threat::FOURS.map(|it| self.patterns.points(self.turn, it));
        self.add_allowed(&(points - (*fours[0] | *fours[1] | *fours[2])), moves);
        coverage
    }

    #[inline]
    fn under_threat(&mut self) -> bool {
        self.catch_up();
        self.has(!self.turn, Threat::Five)
    }

    #[inline]
    fn threatens(&mut self, point: Point) -> Option<bool> {
        self.catch_up();
        Some(self.patterns.merit(point, self.turn).threat >= Threat::Four && point.is_on_board())
    }

    /// Threes and fours, so that proof-number search finds a VCT: a victory by continuous threats.
    /// A forced block counts too, since an earlier three may still stand.
    #[inline(always)]
    fn presses(&mut self, point: Point) -> bool {
        let presses = self.under_threat()
            || self.patterns.merit(point, self.turn).presses && self.move_score(point) >= 0;
        presses && point.is_on_board() && !self.opening.is_on()
    }

    #[inline]
    fn move_score(&mut self, point: Point) -> i32 {
        self.catch_up();
        let (attack, defence) =
            (self.patterns.merit(point, self.turn), self.patterns.merit(point, !self.turn));
        // A four that builds nothing else only uses up a threat and gives the opponent a stone.
        if attack.threat == Threat::Four && !attack.builds && defence.threat < Threat::Four {
            return -1;
        }
        7 * (i32::from(attack.worth) * 3 / 2 + i32::from(defence.worth))
    }

    fn point_worth(&mut self, point: Point, side: Side) -> Option<i32> {
        if !point.is_on_board() {
            return Some(-1);
        }
        self.catch_up();
        let merit = self.patterns.merit(point, side);
        let urgency = [0, 0, 0, 0, 1_000, 10_000][merit.threat as usize];
        let centre = self.board.size() / 2;
        let off_centre = point.column().abs_diff(centre) + point.row().abs_diff(centre);
        Some(urgency + i32::from(merit.worth) + i32::from(off_centre == 0))
    }

    #[inline]
    fn history_slot(&self, point: Point) -> Option<usize> {
        Some(self.turn.index() * POINTS + point.index())
    }

    #[inline]
    fn pack(&self, point: Point) -> u16 {
        point.index() as u16
    }

    #[inline]
    fn unpack(&self, bits: u16) -> Option<Point> {
        Some(Point::from_index(bits)).filter(|&point| match self.opening.is_on() {
            true => MoveList::legal(self).contains(&point),
            false => self.board.empty().contains(point) || point == Point::PASS && self.may_pass(),
        })
    }

    /// Rejection sampling: most of the board is empty for most of a game. Points are drawn two at a
    /// time, since a branch on each would often be mispredicted.
    #[inline(always)]
    fn random_move(&mut self, rng: &mut Rng) -> Option<Point> {
        if self.opening.is_on() {
            return rng.pick(&MoveList::legal(self));
        }
        if self.may_pass() && !self.is_decided() && rng.below(self.empty_points + 1) == 0 {
            return Some(Point::PASS);
        }
        let (size, empty) = (self.board.size() as u64, self.board.empty());
        while !self.is_decided() && self.empty_points > 0 {
            // Each product's upper half is a fair line, and its lower half the chance for the next.
            let mut bits = rng.bits();
            let mut line = || {
                let product = u128::from(bits) * u128::from(size);
                bits = product as u64;
                (product >> 64) as usize
            };
            let (one, other) = (Point::new(line(), line()), Point::new(line(), line()));
            let point = std::hint::select_unpredictable(empty.contains(one), one, other);
            if empty.contains(point) {
                return Some(point);
            }
        }
        None
    }
}

impl Gomoku {
    #[inline]
    fn has(&self, side: Side, threat: Threat) -> bool {
        self.patterns.count(side, threat) > 0
    }

    /// The four is blocked, and the three becomes an open four, unless the block makes a four too.
    /// Where the side has fouls, that open four might be one.
    #[inline]
    fn wins_by_four_three(&self) -> bool {
        let is_harmless = |block: Point| {
            let cross = self.patterns.cross(block, !self.turn);
            let is_four = |shape| shape >= Shape::ClosedFour || shape == Shape::TwoFours;
            !Direction::ALL.into_iter().any(|direction| is_four(cross.shape(direction)))
        };
        self.has(self.turn, Threat::FourThree)
            && !self.board.rule().restricts(self.turn)
            && (self.patterns.points(self.turn, Threat::FourThree).iter())
                .any(|point| self.block_of(point).is_some_and(is_harmless))
    }

    /// The point that completes the four which the side to move makes on `point`.
    fn block_of(&self, point: Point) -> Option<Point> {
        let cross = self.patterns.cross(point, self.turn);
        let direction =
            Direction::ALL.into_iter().find(|&it| cross.shape(it) == Shape::ClosedFour)?;
        let window = self.board.window(point, direction);
        let completes = |&steps: &i16| {
            self.board.shape(window.with(steps, self.turn), self.turn) == Shape::Five
        };
        window.gaps(REACH - 1).find(completes).map(|steps| point.along(direction, steps))
    }

    /// One stone cannot block both, so the opponent needs a four. In renju, the first stone might
    /// free a point that is forbidden now.
    #[inline]
    fn wins_by_double_three(&self) -> bool {
        self.has(self.turn, Threat::DoubleThree)
            && self.board.rule() != Rule::Renju
            && !Threat::FOURS.into_iter().any(|four| self.has(!self.turn, four))
    }

    #[inline]
    fn is_forbidden(&self, point: Point) -> bool {
        self.patterns.merit(point, self.turn).is_suspect
            && self.board.foul(point, self.turn).is_some()
    }

    /// A forbidden point is legal but loses at once, so it is never a candidate.
    #[inline]
    fn add_allowed(&self, points: &Points, moves: &mut MoveList<Point>) {
        match self.board.rule().restricts(self.turn) {
            true => moves.extend(points.iter().filter(|&point| !self.is_forbidden(point))),
            false => moves.extend(points.iter()),
        }
    }

    fn can_block(&self) -> bool {
        !self.board.rule().restricts(self.turn)
            || !self
                .patterns
                .points(!self.turn, Threat::Five)
                .iter()
                .any(|point| self.is_forbidden(point))
    }

    /// The empty points within two of a stone; on an empty board, the centre.
    fn near_stones(&self) -> Points {
        let stones = self.board.occupied();
        if stones.is_empty() {
            return Points::only(Point::new(self.board.size() / 2, self.board.size() / 2));
        }
        stones.grown().grown() & *self.board.empty()
    }

    /// If the opponent is about to make an unstoppable four, the points that prevent it. Where
    /// none does, one point stands for all the moves that lose alike.
    fn defences(&self) -> Option<Points> {
        if !self.has(!self.turn, Threat::Unstoppable) {
            return None;
        }
        let dangers = || self.patterns.points(!self.turn, Threat::Unstoppable).iter();
        let against_all =
            dangers().map(|danger| self.spoilers(danger)).reduce(|all, next| all & next)?;
        if against_all.is_empty() { dangers().next().map(Points::only) } else { Some(against_all) }
    }

    /// The points on which a stone keeps the opponent's `danger` from being unstoppable.
    fn spoilers(&self, danger: Point) -> Points {
        let cross = self.patterns.cross(danger, !self.turn);
        let mut spoilers = Points::only(danger);
        for direction in
            Direction::ALL.into_iter().filter(|&way| cross.shape(way) >= Shape::ClosedFour)
        {
            let window = self.board.window(danger, direction);
            for steps in window.gaps(REACH - 1) {
                let spoilt = self.board.shape(window.with(steps, self.turn), !self.turn);
                if self.patterns.merit_of(cross.with(direction, spoilt), !self.turn).threat
                    < Threat::Unstoppable
                {
                    spoilers.toggle(danger.along(direction, steps));
                }
            }
        }
        spoilers
    }
}
