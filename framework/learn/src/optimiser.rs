//! Turning gradients into steps: AdamW, which is Adam with decoupled weight decay.

use qipan_core::FeatureSet;
use qipan_eval::Parameters;

/// β₁ and β₂: how much of the running means of the gradient, and of its square, each step keeps.
const BETAS: (f32, f32) = (0.9, 0.999);
const EPSILON: f32 = 1e-8;

/// How far a step goes.
#[derive(Clone, Copy)]
pub(crate) struct Pace {
    pub(crate) rate: f32,
    /// The share by which the weights of the features shrink, and the others.
    pub(crate) decay: f32,
    pub(crate) output_decay: f32,
}

impl Pace {
    pub(crate) fn times(self, rate: f32, decay: f32) -> Pace {
        let output_decay = self.output_decay * decay;
        Pace { rate: self.rate * rate, decay: self.decay * decay, output_decay }
    }
}

/// Weights, and what Adam knows of each.
struct Adam {
    weights: Vec<f32>,
    means: Vec<f32>,
    squares: Vec<f32>,
}

impl Adam {
    fn new(weights: Vec<f32>) -> Adam {
        Adam { means: vec![0.0; weights.len()], squares: vec![0.0; weights.len()], weights }
    }

    #[inline(always)]
    fn step(&mut self, gradient: &[f32], Pace { rate, decay, .. }: Pace) {
        let moments = self.means.iter_mut().zip(&mut self.squares);
        for ((weight, (mean, square)), &slope) in self.weights.iter_mut().zip(moments).zip(gradient)
        {
            // Left to fade, the means would become subnormal numbers, which are very slow.
            *mean = BETAS.0 * *mean + (1.0 - BETAS.0) * slope + EPSILON * EPSILON;
            *square = BETAS.1 * *square + (1.0 - BETAS.1) * slope * slope + EPSILON * EPSILON;
            *weight = *weight * (1.0 - decay) - rate * *mean / (square.sqrt() + EPSILON);
        }
    }
}

/// Feature factorisation: each of a feature's two rows is its own weights plus those of its
/// families, so decay draws a rare feature towards its kin, and not towards nothing.
struct FactorisedLayer {
    own: Adam,
    shared: Adam,
    of_shared: Vec<f32>,
    /// The numbers in a feature's two rows.
    span: usize,
}

impl FactorisedLayer {
    fn new(weights: &[f32], width: usize, set: &FeatureSet) -> FactorisedLayer {
        let families = set.families.iter().flatten().max().map_or(0, |last| last + 1);
        let (span, own) = (2 * width, Adam::new(weights.into()));
        let of_shared = vec![0.0; families * span];
        FactorisedLayer { own, shared: Adam::new(of_shared.clone()), of_shared, span }
    }

    #[inline(always)]
    fn step(&mut self, weights: &mut [f32], gradient: &[f32], set: &FeatureSet, pace: Pace) {
        let rows = |place: usize| place * self.span..(place + 1) * self.span;
        self.of_shared.fill(0.0);
        for (number, families) in set.families.iter().enumerate() {
            for &family in families {
                add(&mut self.of_shared[rows(family)], &gradient[rows(number)]);
            }
        }
        self.own.step(gradient, pace);
        self.shared.step(&self.of_shared, pace);
        weights.copy_from_slice(&self.own.weights);
        for (number, families) in set.families.iter().enumerate() {
            for &family in families {
                add(&mut weights[rows(number)], &self.shared.weights[rows(family)]);
            }
        }
    }
}

pub(crate) struct Optimiser<'a> {
    set: &'a FeatureSet,
    plain: FactorisedLayer,
    rows: FactorisedLayer,
    output: Adam,
    steps: i32,
}

impl<'a> Optimiser<'a> {
    pub(crate) fn new(weights: &Parameters<f32>, set: &'a FeatureSet) -> Self {
        let (plain, rows) = (
            FactorisedLayer::new(&weights.plain, 1, set),
            FactorisedLayer::new(&weights.rows, weights.rows.len() / weights.plain.len(), set),
        );
        Optimiser { set, plain, rows, output: Adam::new(weights.output.clone()), steps: 0 }
    }

    /// Moves `weights` against the sum of `gradients`, and clears those.
    #[inline(always)]
    pub(crate) fn step(
        &mut self,
        weights: &mut Parameters<f32>,
        gradients: &mut [Parameters<f32>],
        mut pace: Pace,
    ) {
        let Some((total, others)) = gradients.split_first_mut() else { return };
        for other in others {
            add(&mut total.plain, &other.plain);
            add(&mut total.rows, &other.rows);
            add(&mut total.output, &other.output);
        }
        // Bias correction: the means start from zero, and so are too small at first.
        self.steps += 1;
        pace.rate *= (1.0 - BETAS.1.powi(self.steps)).sqrt() / (1.0 - BETAS.0.powi(self.steps));
        self.plain.step(&mut weights.plain, &total.plain, self.set, pace);
        self.rows.step(&mut weights.rows, &total.rows, self.set, pace);
        self.output.step(&total.output, Pace { decay: pace.output_decay, ..pace });
        weights.output.copy_from_slice(&self.output.weights);
        for Parameters { plain, rows, output } in gradients {
            [plain, rows, output].into_iter().for_each(|part| part.fill(0.0));
        }
    }
}

#[inline(always)]
fn add(sums: &mut [f32], terms: &[f32]) {
    for (sum, term) in sums.iter_mut().zip(terms) {
        *sum += term;
    }
}
