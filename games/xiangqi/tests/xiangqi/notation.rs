use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use qipan_core::{MoveList, Playable};
use qipan_testkit::{play, refusals};
use qipan_xiangqi::Xiangqi;

use crate::{from, rows};

#[test]
fn notations_agree_with_other_programs() {
    for [fen, iccs, wxf, chinese, agreed, _] in rows(include_str!("data/notation.tsv")) {
        let game = from(fen, "");
        let mv = game.read_move(iccs).unwrap();
        for (name, text) in [("wxf", wxf), ("chinese", chinese)] {
            assert_eq!(game.read_move(text), Ok(mv), "{text} in {fen}");
            assert!(!agreed.contains(name) || game.notate(mv, name) == text, "{text} in {fen}");
        }
    }
}

#[test]
fn every_spelling_is_the_same_move() {
    let tandem = "h2d2 h9g7 b2b4 b9c7 b4d4 a9b9";
    for (before, expected, spellings) in [
        ("", "h2e2", "H2-E2 ｈ２ｅ２ C2=5 c2.5 Ｃ２＝５ 炮二平五 砲2平5 包２平５"),
        ("", "h0g2", "H2+3 N2+3 n2+3 马二进三 馬二進三 傌2進3 \u{2fba}\u{2f06}進三"),
        ("h2e2", "c9e7", "E3+5 b3+5 象３进５ 相三进五"),
        ("h2e2", "i9i8", "R9+1 車９進１ 俥9进1"),
        (tandem, "d2d3", "C-+1 -C+1 后炮进一 後砲進1 炮后进一"),
        (tandem, "d4d8", "C++4 +c+4 前炮进四 炮六进四"),
    ] {
        let game = play::<Xiangqi>("", before);
        for text in spellings.split(' ') {
            assert_eq!(
                game.read_move(text).map(|mv| mv.to_string()),
                Ok(expected.into()),
                "{text}"
            );
        }
    }
}

#[test]
fn a_move_that_fits_twice_or_not_at_all_says_so() {
    let game = play::<Xiangqi>("", "h2d2 h9g7 b2b4 b9c7 b4d4 a9b9");
    insta::assert_snapshot!(refusals(
        &game,
        "炮六进一 炮二平五 前车进一 车一退一 马二进五 马二平三 相三进四 兵一平二 C0=5 炮二平"
    ));
}

#[test]
fn dialects_tell_like_pieces_apart() {
    // Red's chariots are on a1 and a4, and its soldiers on c5, c6, c7 and d6.
    let game = from("4k4/9/2P6/1nPP5/2P6/R8/9/9/R8/3K5 w", "");
    for (dialect, expected, spellings) in [
        ("pychess", Some("a1a2"), "R2a3 Ra2a3 Ra2-a3 a2a3 A2-A3"),
        ("WinBoard", Some("a4a2"), "R4a2 Ｒ４ａ２"),
        ("pychess", Some("a4e4"), "Re5 Re5+ Rae5#"),
        ("WinBoard", Some("c6b6"), "cxb6 Pxb6 b6 c6xb6"),
        ("WinBoard", Some("d6d7"), "d7 Pdd7"),
        ("WinBoard", Some("c7d7"), "cd7 Pcd7"),
        ("WinBoard", None, "Ra2 Pd7 Cxb6 Rxa2 Ra10 R4A2"),
        ("Vietnamese", Some("a4a5"), "Xt.1 xT.1 X+.1 +X.1 Xt9.1 X9t.1"),
        ("Vietnamese", Some("a1a0"), "Xs/1 X-/1"),
        ("Vietnamese", Some("c6b6"), "Bg-8 27-8 Bg–8"),
        ("Vietnamese", Some("d0d1"), "Tg6.1 TG6.1 Tg.1"),
        ("Vietnamese", None, "X9.1 T6.1 R++1"),
    ] {
        for text in spellings.split(' ') {
            let read = game.read_dialect(text, dialect).ok().map(|mv| mv.to_string());
            assert_eq!(read.as_deref(), expected, "{text} in {dialect}");
        }
    }
}

#[test]
fn lists_split_at_spaces_numbers_and_nothing_at_all() {
    assert_eq!(
        Xiangqi::split_moves("1.炮二平五马8进7，H2-E2 23.4 2.x"),
        ["炮二平五", "马8进7", "H2-E2", "23.4", "2.x"]
    );
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 300, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    /// Five soldiers crowded on to three files meet every rule for telling them apart.
    #[test]
    fn every_soldiers_move_reads_back(cells in prop::sample::subsequence((0..12).collect::<Vec<usize>>(), 2..=5), is_red: bool) {
        let row = |row: usize| (0..3).map(|file| if cells.contains(&(3 * row + file)) { 'P' } else { '.' }).collect::<String>();
        let mut board = vec!["5k3".into(), row(0) + "6", row(1) + "6", row(2) + "6", row(3) + "6"];
        board.extend(["9", "9", "9", "9", "4K4"].map(String::from));
        if !is_red {
            board = board.iter().rev().map(|row| row.chars().map(|it| if it == 'k' { 'K' } else { it.to_ascii_lowercase() }).collect()).collect();
        }
        let game = from(&format!("{} {}", board.join("/"), if is_red { 'w' } else { 'b' }), "");
        for &mv in &MoveList::legal(&game) {
            for name in ["iccs", "wxf", "chinese"] {
                prop_assert_eq!(game.read_move(&game.notate(mv, name)), Ok(mv));
            }
        }
    }
}
