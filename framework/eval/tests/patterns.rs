//! A network of patterns against its definition.

use qipan_core::{Game, MoveList, Playable, Rng, Side, Tactics};
use qipan_eval::{Describer, Head, Judge, Learned, Model, Network, Parameters, WeightsError};
use qipan_gomoku::Gomoku;
use qipan_testkit::play;

fn random_network(width: usize) -> Network {
    let (describer, mut rng) = (Describer::of_patterns::<Gomoku>().unwrap(), Rng::new(1));
    let mut noise = |count| (0..count).map(|_| rng.below(401) as f32 / 1000.0 - 0.2).collect();
    let (plain, output) = (vec![0.0; 2 * describer.count() + 1], vec![0.0; 2 * width]);
    let mut model = Model::from(Parameters { rows: noise(plain.len() * width), plain, output });
    model.head = noise(Head::length(width));
    Network::from_model("gomoku", describer.name(), &model)
}

/// The value, and the logit of each cell, in floating point and from nothing.
fn by_definition(game: &mut Gomoku, model: &Model) -> (f32, Vec<f32>) {
    let (turn, width) = (game.turn(), model.value.width());
    let mut sums = |viewer: Side| -> Vec<Vec<f32>> {
        let sum = |cell: &qipan_core::CellPatterns, place: usize| {
            let rows =
                cell.features().map(|it| model.value.rows[it.seen_by(viewer) * width + place]);
            if cell.is_background() { 0.0 } else { rows.iter().sum::<f32>().clamp(0.0, 1.0) }
        };
        game.patterns().iter().map(|cell| (0..width).map(|it| sum(cell, it)).collect()).collect()
    };
    let [own, others] = [sums(turn), sums(!turn)];
    let pool = |cells: &[Vec<f32>], place: usize| cells.iter().map(|it| it[place]).sum::<f32>();
    let inputs = [&own, &others].map(|cells| (0..width).map(move |it| pool(cells, it)));
    let inputs =
        Vec::from_iter(inputs.into_iter().flatten().map(|it| (it / 4.0 + 0.05).sqrt() - 0.5));

    let dot = |one: &[f32], other: &[f32]| one.iter().zip(other).map(|(x, y)| x * y).sum::<f32>();
    let layer = |rows: &[[f32; 32]], inputs: &[f32]| {
        let column = |lane: usize| Vec::from_iter(rows.iter().map(|row| row[lane]));
        Vec::from_iter((0..32).map(|lane| dot(&column(lane), inputs) + rows[inputs.len()][lane]))
    };
    let relu = |sums: Vec<f32>| Vec::from_iter(sums.into_iter().map(|it| it.max(0.0)));
    let head = Head::of(&model.head, width, turn.index());
    let first = relu(layer(head.first, &inputs));
    let weights = Vec::from_iter(head.policy.chunks(33).flat_map(|rows| layer(rows, &first)));
    let logits = own.iter().map(|sums| dot(sums, &weights) + dot(&head.output[1], &first));
    (dot(&head.output[0], &relu(layer(head.second, &first))), logits.collect())
}

#[test]
fn incremental_vector_and_scalar_results_are_the_same_and_keep_to_the_definition() {
    for (options, width) in
        [("", 32), ("size=6", 64), ("size=20,rule=standard", 32), ("size=9,rule=renju", 32)]
    {
        let (mut game, network) = (play::<Gomoku>(options, ""), random_network(width));
        let (model, judge) = (network.model(), Judge::new(network, &game).ok());
        let mut vector = Learned::new(game.clone(), judge.clone());
        let (mut scalar, mut way_back, mut rng) =
            (vector.clone().scalar(), Vec::new(), Rng::new(2));
        for _ in 0..150 {
            let forwards = rng.pick(&MoveList::legal(&game));
            match forwards.filter(|_| way_back.is_empty() || rng.below(5) > 1) {
                Some(mv) => way_back.push((mv, game.apply(mv), vector.apply(mv), scalar.apply(mv))),
                None => {
                    let mv = way_back.pop().unwrap().0;
                    game.undo(mv, ());
                    vector.undo(mv, ());
                    scalar.undo(mv, ());
                }
            }
            let Some(mv) = rng.pick(&MoveList::legal(&game)) else { continue };
            if rng.below(3) == 0 || game.under_threat() {
                continue;
            }
            let results = |it: &mut Learned<Gomoku>| (it.move_score(mv), it.evaluate().unwrap());
            let afresh = results(&mut Learned::new(game.clone(), judge.clone()));
            assert_eq!([results(&mut vector), results(&mut scalar)], [afresh; 2]);
            let (tuning, (value, logits)) = (game.tuning(), by_definition(&mut game, &model));
            let score = (logits[game.pattern_cell(mv)] + 4.0) * tuning.prior_temperature as f32;
            assert!((afresh.0 as f32 - score).abs() < 5.0, "{afresh:?} {score}");
            assert!((afresh.1.points() as f32 - value * tuning.score_scale as f32).abs() < 5.0);
        }
    }
}

#[test]
fn a_file_reads_back_is_found_among_other_bytes_and_needs_its_whole_head() {
    let network = random_network(32);
    let bytes = network.to_bytes();
    assert_eq!((bytes[8], Network::read(&bytes).as_ref()), (3, Ok(&network)));
    let followed = [&bytes[..], b"QIPANNET and more"].concat();
    assert_eq!(Network::file_at_start(&followed), Some(("gomoku".into(), bytes.len())));
    assert_eq!(Network::file_at_start(&followed[bytes.len()..]), None);

    let mut model = network.model();
    model.head.pop();
    let short = Network::from_model("gomoku", "lines through empty points", &model);
    assert_eq!(Network::read(&short.to_bytes()), Err(WeightsError::Damaged));
    assert_eq!(Judge::new(short, &Gomoku::default()).err(), Some(WeightsError::Damaged));
}
