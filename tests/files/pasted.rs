//! What people type and paste: dialects, positions, and text that could be either game.

use std::fs;
use std::path::Path;

use qipan_record::Tree;
use serde_json::json;

use crate::support::{failure, json};
use crate::{main_line, read, read_one, refusal};

const ENDING: &str = "4k4/9/9/9/9/9/9/9/4A4/3K1R3 w - - 0 1";
/// Red's chariots stand on a3 and a4, so that `a4b4` is legal with ranks from 0 and from 1.
const DOUBLED: &str = "3k5/9/9/9/9/R8/R8/9/9/4K4 w";

#[track_caller]
fn assert_reads(text: &str, game: &str, moves: &str) {
    let record = read_one(text);
    assert_eq!(
        (record.game.split(':').next().unwrap(), &*main_line(&record)),
        (game, moves),
        "{text}"
    );
}

#[test]
fn each_typed_sample_is_its_game() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../tests/files/typed");
    let table = fs::read_to_string(folder.join("expected.tsv")).unwrap();
    for row in table.lines().filter(|row| !row.starts_with('#')).skip(1) {
        let [file, game, moves, keeps] = row.split('\t').collect::<Vec<_>>().try_into().unwrap();
        let record = read_one(fs::read(folder.join(file)).unwrap());
        assert!(record.game.starts_with(game), "{file}");
        assert_eq!(main_line(&record), moves, "{file}");
        assert!(keeps == "-" || record.tags.iter().any(|tag| tag.1 == keeps), "{file}");
    }
}

#[test]
fn a_record_is_read_in_the_dialect_under_which_it_is_all_legal() {
    for (text, moves) in [
        ("1. Che3 Hg8", "h2e2 h9g7"),
        ("1.Che2 Ng7", "h2e2 h9g7"),
        ("1. Ch5 Hg8", "h2h4 h9g7"),
        ("1. Ch5 Hg7", "h2h5 h9g7"),
        ("1. c4 c5 2. g4 g5 3. cxc5", "c3c4 c6c5 g3g4 g6g5 c4c5"),
        ("h3e3 h8e8 e3e7", "h2e2 h7e7 e2e6"),
        ("1. H3-E3 H10-G8", "h2e2 h9g7"),
        ("h3e3h10g8e3e7", "h2e2 h9g7 e2e6"),
        ("[Format \"ICCS\"] 1. c4c5 g7g6", "c3c4 g6g5"),
        ("1. c4c5 g7g6 2. b1c3", "c3c4 g6g5 b0c2"),
        ("1) P2-5 M8.7\n2) M2.3", "h2e2 h9g7 h0g2"),
        ("1. B7.1 B7.1", "c3c4 g6g5"),
        ("1. p2-5m8.7 2. Tg5.1", "h2e2 h9g7 e0e1"),
        ("9.炮二平五马8进710.马二进三11.车9平81-0", "h2e2 h9g7 h0g2 i9h9"),
        (&format!("[FEN \"{}\"] 1... Ke9 2. Rf9+", ENDING.replace('w', "b")), "e9e8 f0f8"),
    ] {
        assert_reads(text, "xiangqi", moves);
    }
    let record = read_one("1. Che3 (1. c4c5 Hg8) Hg8");
    assert_eq!(record, read_one("1. h2e2 (1. c3c4 h9g7) h9g7"));
}

#[test]
fn a_fault_is_named_in_the_dialect_of_the_moves_before_it() {
    for (text, fault) in [
        ("1. Che3 Hg8 2. Hg4", "(ply 3), \"Hg4\": no horse can go there"),
        ("1. Che3 Hg8 2. Cxe5", "(ply 3), \"Cxe5\": there is nothing to capture"),
        ("h3e3 h10g8 h0g2", "(ply 3), \"h0g2\": write a move like Che3"),
        ("h2e2 h9g7 h1g3", "(ply 3), \"h1g3\": there is no piece on h1"),
        ("1. P2-5 M8.7 2. H2+3", "(ply 3), \"H2+3\": write a move like P2-5"),
        ("[Format \"WinBoard\"] 1. Che3", "(ply 1), \"Che3\""),
        ("[Event \"x\"] 1. h2e3 h9g7", "(ply 1), \"h2e3\""),
    ] {
        assert!(refusal(text).contains(fault), "{}", refusal(text));
    }
}

/// Each way out that the refusal of `text` names, as a line to put before it.
fn choices(text: &str) -> Vec<String> {
    let message = refusal(text);
    let tags = message.split('[').skip(1).map(|rest| rest.split_once(']').unwrap().0);
    tags.map(|tag| format!("[{tag}]\n{text}")).collect()
}

#[test]
fn two_readings_are_refused_and_each_choice_that_is_named_works() {
    for (text, readings) in [
        (
            "c4c5 g7g6 b1c3 h10g8",
            [("xiangqi", "c3c4 g6g5 b0c2 h9g7"), ("gomoku", "c4 c5 g7 g6 b1 c3 h10 g8")],
        ),
        ("[Event \"x\"]\n1. e4 e5", [("xiangqi", "e3e4 e6e5"), ("gomoku", "e4 e5")]),
        ("1. Ch5", [("xiangqi", "h2h5"), ("xiangqi", "h2h4")]),
        (&format!("{DOUBLED} moves a4b4"), [("xiangqi", "a4b4"), ("xiangqi", "a3b3")]),
        ("3k5/9/9/4P4/9/9/9/9/4C4/4K4 w\n1. P5.4", [("xiangqi", "e6f6"), ("xiangqi", "e1e5")]),
    ] {
        let choices: [String; 2] = choices(text).try_into().unwrap();
        for (choice, (game, moves)) in choices.iter().zip(readings) {
            assert_reads(choice, game, moves);
        }
    }
}

#[test]
fn a_slip_does_not_turn_xiangqi_into_gomoku() {
    assert!(refusal("c4c5 g7g6 b1d2").contains("could be xiangqi or gomoku"));
    assert!(refusal("c3c4 g6g5 b1d2").contains("\"b1d2\""));
}

#[test]
fn moves_that_only_start_like_xiangqi_are_gomoku() {
    assert_reads("e4 e5 f6", "gomoku", "e4 e5 f6");
    assert_reads("1. h8i9 j10k11", "gomoku", "h8 i9 j10 k11");
    assert_reads("[Event \"x\"]\n1. e4 f5 {c} 2. g6", "gomoku", "e4 f5 g6");
}

#[test]
fn prose_is_not_taken_for_moves() {
    for title in ["Board c4", "Played on 12/5", "% 1. c3c4 {"] {
        assert_reads(&format!("{title}\n1. h2e2 * See e4 too"), "xiangqi", "h2e2");
    }
    assert_reads("[Event \"x\"]\n1. h2e2\n% c6c5\nh9g7", "xiangqi", "h2e2 h9g7");
}

#[test]
fn the_moves_option_reads_every_dialect() {
    let moves = |more: &[&str]| json(&[&["show", "xiangqi"], more].concat())["moves"].clone();
    for list in ["1. Che3 Hg8", "1.Che2 1...Hg7", "h3e3 h10g8", "P2-5 M8.7", "1.炮二平五2.马8进7"]
    {
        assert_eq!(moves(&["--moves", list]), json!(["h2e2", "h9g7"]), "{list}");
    }
    assert_eq!(moves(&["--position", DOUBLED, "--moves", "a4b4"]), json!(["a4b4"]));
    assert!(failure(&["show", "xiangqi", "--moves", "Ch5"], 1).contains("[Format \"pychess\"]"));
    assert_eq!(moves(&["--moves", "[Format \"pychess\"] Ch5"]), json!(["h2h4"]));

    let file = tempfile::NamedTempFile::new().unwrap();
    fs::write(&file, "1. Che2 Hg7").unwrap();
    let load = ["show", "--load", file.path().to_str().unwrap(), "--moves"];
    assert_eq!(json(&[&load[..], &["M2.3"]].concat())["moves"], json!(["h2e2", "h9g7", "h0g2"]));
    assert!(failure(&[&load[..], &["Hg3 Hg4"]].concat(), 1).contains("(ply 4), \"Hg4\""));
}

#[test]
fn a_position_starts_a_game_however_it_is_given() {
    let bare = ENDING.split(" -").next().unwrap();
    for (text, moves) in [
        (bare.to_owned(), ""),
        (format!("Red to win\nFEN: {ENDING}\n1. 车四进五 将5进1"), "f0f5 e9e8"),
        (format!("fen {bare} moves f0f5\ne9e8"), "f0f5 e9e8"),
        (format!("position fen {ENDING}\nmoves f1f6 e10e9"), "f0f5 e9e8"),
    ] {
        let record = read_one(text.as_str());
        assert!(record.position.as_ref().unwrap().starts_with(bare), "{text}");
        assert_eq!(main_line(&record), moves);
    }
    assert_eq!(read_one("position startpos moves h2e2 h9g7"), read_one("h2e2 h9g7"));
    assert!(refusal(&ENDING.replace("4A4", "4A3")).contains("\"4A3\" is not 9 wide"));

    let games = read(format!("{ENDING}\n{DOUBLED}\n{ENDING} moves f0f5\nstartpos moves c3c4"));
    let lines: Vec<String> = games.iter().map(|game| main_line(game.as_ref().unwrap())).collect();
    assert_eq!(lines, ["", "", "f0f5", "c3c4"]);
}

#[test]
fn dpxq_text_keeps_its_headers_and_remarks() {
    let game = "标题: 甲 胜 \"乙\"\n红方: 甲\n结果：红方胜\n浏览次数: 3\n\n【主变: 红胜】\n　1.　炮二平五\n\
                红方: 也可走 兵七进一 (稳健)\n　1. …………　马８进７ ①\n\n变①接主变第1回合\n1. …… 炮８平５\n\n\
                棋谱由 http://example.org/ 生成\n";
    let [first, second] = read(game.repeat(2)).try_into().unwrap();
    assert_eq!(first, second);
    let record = first.unwrap();
    let tags = [("Title", "甲 胜 \"乙\""), ("Red", "甲"), ("Result", "1-0"), ("浏览次数", "3")];
    assert_eq!(record.tags, tags.map(|(name, value)| (name.to_owned(), value.to_owned())));
    assert_eq!(main_line(&record), "h2e2 h9g7");
    let comments: Vec<&str> =
        record.tree.continuation(Tree::ROOT).map(|it| record.tree.comment(it)).collect();
    assert_eq!(comments, ["红方: 也可走 兵七进一 (稳健)", "变①接主变第1回合\n1. …… 炮８平５"]);

    assert!(refusal("标题: 甲\n1. 炮二平五 马８迸７").contains("马８迸７"));
    assert!(refusal("标题: 甲\n初始局面:\n┌─┐\n1. 炮二平五").contains("diagram"));
    assert_reads("赛事: 甲\n着法: 1. 炮二平五\n马８进７", "xiangqi", "h2e2 h9g7");
    assert_reads("黑方: 甲\nh8 i9", "gomoku", "h8 i9");
}

#[test]
fn gomoku_under_tags_has_its_rule_size_and_variations() {
    let record =
        read_one("[Game \"Renju\"]\n[Size \"9\"]\n[Black \"Ann\"]\n1. E5 {centre} f6 (d4) 0-1");
    assert_eq!(record, read_one("(;SZ[9]RU[renju]PB[Ann]RE[W+];B[ee]C[centre](;W[fd])(;W[df]))"));
    let games = read("[Game \"Gomoku\"] 1. h8 *\n[Game \"Chinese Chess\"] 1. c3c4 *");
    assert_eq!(games[1], Err("[Game \"Chinese Chess\"] is not gomoku".into()));
}
