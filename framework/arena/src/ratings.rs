//! Ratings for a field of players: the Bradley–Terry model, fitted by maximum likelihood.
//!
//! A draw is half a win. Each player is given one more draw, shared among its opponents, which keeps
//! every rating finite however one-sided the games. Strengths are log-odds here, and Elo outside.

use std::f64::consts::LN_10;

use crate::Tally;
use crate::interval::SPREAD_95;

const ELO_A_UNIT: f64 = 400.0 / LN_10;
const MOST_STEPS: usize = 100;
const SETTLED: f64 = 1e-9;

type Matrix = Vec<Vec<f64>>;

/// Each player's Elo, with the mean at 0, and the margin of its 95% interval. `table[i][j]` holds the
/// results of player `i` against `j`.
pub(crate) fn ratings(table: &[Vec<Tally>]) -> Vec<(f64, f64)> {
    let mut fit = Fit::new(table);
    for _ in 0..MOST_STEPS {
        if fit.improve() < SETTLED {
            break;
        }
    }
    let margins = fit.variances().into_iter().map(|variance| SPREAD_95 * variance.sqrt());
    fit.strengths
        .iter()
        .zip(margins)
        .map(|(it, margin)| (it * ELO_A_UNIT, margin * ELO_A_UNIT))
        .collect()
}

/// The games between two players, from the side of the first.
struct Meeting {
    players: [usize; 2],
    /// These two count the added draw.
    games: f64,
    points: f64,
    /// The games and half points of each opening.
    openings: Vec<(u8, u8)>,
}

struct Fit {
    meetings: Vec<Meeting>,
    strengths: Vec<f64>,
}

impl Fit {
    fn new(table: &[Vec<Tally>]) -> Fit {
        let added = 1.0 / (table.len() as f64 - 1.0);
        let pairs = (0..table.len()).flat_map(|one| (0..one).map(move |other| [one, other]));
        let meetings = pairs.map(|players| {
            let tally = &table[players[0]][players[1]];
            let (games, points) = (tally.games() as f64 + added, tally.points() + added / 2.0);
            Meeting { players, games, points, openings: tally.openings() }
        });
        Fit { meetings: meetings.collect(), strengths: vec![0.0; table.len()] }
    }

    /// The share of the points that the first player of `meeting` can expect.
    fn chance(&self, meeting: &Meeting) -> f64 {
        let [one, other] = meeting.players.map(|player| self.strengths[player]);
        1.0 / (1.0 + (other - one).exp())
    }

    /// The variance of the points of `meeting`, if its games are independent and none is drawn.
    fn information(&self, meeting: &Meeting) -> f64 {
        meeting.games * self.chance(meeting) * (1.0 - self.chance(meeting))
    }

    /// One step of Newton's method, held to one unit so that it cannot overshoot far. It returns the
    /// length of the full step.
    fn improve(&mut self) -> f64 {
        let mut step = vec![0.0; self.strengths.len()];
        let inverse = self.inverse_information();
        for meeting in &self.meetings {
            let ([one, other], chance) = (meeting.players, self.chance(meeting));
            let surplus = meeting.points - meeting.games * chance;
            step.iter_mut()
                .zip(&inverse)
                .for_each(|(it, row)| *it += surplus * (row[one] - row[other]));
        }
        let length = step.iter().fold(0.0, |most, it| it.abs().max(most));
        self.strengths.iter_mut().zip(step).for_each(|(it, step)| *it += step / length.max(1.0));
        length
    }

    /// The sandwich estimate. The two games of an opening are not independent, and one rating cannot
    /// tell how every pair gets on, so a meeting has the variance that its openings show, if that is
    /// more than the model's.
    fn variances(&self) -> Vec<f64> {
        let mut variances = vec![0.0; self.strengths.len()];
        let inverse = self.inverse_information();
        for meeting in &self.meetings {
            let ([one, other], chance) = (meeting.players, self.chance(meeting));
            let surplus =
                |&(games, halves): &(u8, u8)| f64::from(halves) / 2.0 - f64::from(games) * chance;
            let shown: f64 = meeting.openings.iter().map(|it| surplus(it).powi(2)).sum();
            let variance = shown.max(self.information(meeting));
            for (sum, row) in variances.iter_mut().zip(&inverse) {
                *sum += variance * (row[one] - row[other]).powi(2);
            }
        }
        variances
    }

    /// Results tell only differences, so Fisher's information is singular. Adding the same to every
    /// entry mends that, and changes no difference between two columns of the inverse.
    fn inverse_information(&self) -> Matrix {
        let mut matrix = vec![vec![1.0; self.strengths.len()]; self.strengths.len()];
        for meeting in &self.meetings {
            let ([one, other], information) = (meeting.players, self.information(meeting));
            for (row, column) in [(one, other), (other, one)] {
                matrix[row][row] += information;
                matrix[row][column] -= information;
            }
        }
        invert(matrix)
    }
}

/// Gauss–Jordan elimination in place. The matrix is positive definite, so no pivot need be sought.
fn invert(mut matrix: Matrix) -> Matrix {
    for place in 0..matrix.len() {
        let mut pivot_row = std::mem::take(&mut matrix[place]);
        let pivot = std::mem::replace(&mut pivot_row[place], 1.0);
        pivot_row.iter_mut().for_each(|it| *it /= pivot);
        for row in matrix.iter_mut().filter(|row| !row.is_empty()) {
            let factor = std::mem::take(&mut row[place]);
            row.iter_mut().zip(&pivot_row).for_each(|(it, above)| *it -= factor * above);
        }
        matrix[place] = pivot_row;
    }
    matrix
}
