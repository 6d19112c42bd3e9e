//! Words in several languages, and what must not depend on them.

use qipan_core::Language::{Chinese, English, TraditionalChinese, Vietnamese};
use qipan_core::{Cell, Gesture, Language, Spec, Text, text};

fn all(words: &Text) -> [&str; 4] {
    [English, Chinese, TraditionalChinese, Vietnamese].map(|language| words.get(language))
}

#[test]
fn a_games_own_chinese_serves_both_scripts_and_its_english_the_rest() {
    const YAK: Text = Text::new("yak", "牦牛");
    assert_eq!(all(&YAK), ["yak", "牦牛", "牦牛", "yak"]);
    assert_eq!(all(&Text::owned("yak".into(), "牦牛".into())), all(&YAK));
    assert_eq!(Text::owned("yak".into(), "牦牛".into()), YAK);
    let (piece, count) = (YAK, 2);
    let words = text!("{count} of {piece}", "{count} 头{piece}"; piece);
    assert_eq!(all(&words), ["2 of yak", "2 头牦牛", "2 头牦牛", "2 of yak"]);
}

#[test]
fn the_catalogue_does_not_overrule_a_games_own_meaning() {
    assert_eq!(text!("Black").get(Chinese), "黑方");
    assert_eq!(all(&Text::new("Black", "黑色")), ["Black", "黑色", "黑色", "Black"]);
    assert_eq!(all(&"Black".into()), ["Black"; 4]);
}

#[test]
fn a_message_that_the_catalogue_lacks_is_english() {
    assert_eq!(all(&text!("animal" => "{count} yaks", count = 2)), ["2 yaks"; 4]);
}

#[test]
fn json_needs_only_english() {
    let read = |json| serde_json::from_str::<Text>(json);
    assert_eq!(all(&read(r#"{"en":"yak","zh":"牦牛"}"#).unwrap()), ["yak", "牦牛", "牦牛", "yak"]);
    assert!(read(r#"{"zh":"牦牛"}"#).is_err());
    let tags = Text::each(&|language| language.tag().into());
    let json = serde_json::to_string(&tags).unwrap();
    assert_eq!(all(&read(&json).unwrap()), ["en", "zh", "zh-Hant", "vi"]);
}

#[test]
fn languages_keep_their_numbers_and_are_found_by_locale() {
    assert_eq!([English as u8, Chinese as u8], [0, 1]);
    assert_eq!(serde_json::to_string(&Chinese).unwrap(), r#""zh""#);
    let found = ["en_GB", "zh_CN.UTF-8", "zh-HK", "ZH-hant", "vi_VN"].map(Language::for_locale);
    assert_eq!(
        found,
        [English, Chinese, TraditionalChinese, TraditionalChinese, Vietnamese].map(Some)
    );
    assert_eq!(["", "C"].map(Language::for_locale), [None; 2]);
}

#[test]
fn braces_in_a_value_stay() {
    let words = text!("bad position \"{text}\": {reason}", text = "{reason}", reason = "{{text}");
    assert_eq!(words.get(English), "bad position \"{reason}\": {{text}");
    assert_eq!(words.get(Chinese), "局面“{reason}”有误：{{text}");
}

#[test]
fn an_error_displays_as_english_and_is_translated_on_request() {
    let error = Spec::parse("yak:size=none").unwrap().number("size", 5..=20).unwrap_err();
    let chinese = "size 的值应为：5 到 20 之间的数，而不是“none”";
    assert_eq!(Text::of(&error).get(Chinese), chinese);
    assert_eq!(error.to_string(), "size must be a number from 5 to 20, not \"none\"");
}

#[test]
fn a_panic_while_translating_leaves_the_thread_in_english() {
    let fails_in_chinese = std::fmt::from_fn(|_| match text!("Black").to_string().as_str() {
        "Black" => Ok(()),
        _ => panic!("on purpose"),
    });
    assert!(std::panic::catch_unwind(|| Text::of(&fails_in_chinese)).is_err());
    assert_eq!(text!("Black").to_string(), "Black");
}

#[test]
fn a_problem_is_translated_but_not_what_it_quotes() {
    for (english, chinese) in [
        ("it is empty", "文件是空的"),
        ("the yak is asleep", "the yak is asleep"),
        ("yak: it is empty", "yak：文件是空的"),
        ("line 3, \"it is empty\", is no move", "第 3 行“it is empty”不是着法"),
        (
            "two lines of play are numbered 3 (after ply 1 of the main line)",
            "有两路着法的编号都是 3（在主线第 1 步之后）",
        ),
        ("PSQ cannot hold, so it leaves out: tags, yaks", "PSQ 存不下以下内容，已略去：标签、yaks"),
        ("easy forfeits: it ran out of time", "easy 被判负：超时"),
        (
            "easy forfeits: its move a1 is illegal: Black to move",
            "easy 被判负：它的着法 a1 不合法：轮到黑方走棋",
        ),
    ] {
        let words = Text::of_problem(english);
        assert_eq!((words.get(English), words.get(Chinese)), (english, chinese));
    }
}

#[test]
fn an_error_in_json_is_given_by_its_kind_and_place() {
    for (json, chinese) in [
        ("[1,\n2", "第 2 行第 1 列：JSON 不完整"),
        ("[1;", "第 1 行第 3 列：JSON 有语法错误"),
        ("[true]", "第 1 行第 5 列：某个值的类型不对"),
    ] {
        let error = serde_json::from_str::<Vec<u8>>(json).unwrap_err();
        let words = Text::of_error(&error);
        assert_eq!((words.get(English), words.get(Chinese)), (&*error.to_string(), chinese));
    }
}

#[test]
fn a_move_is_saved_by_its_word_whatever_its_label() {
    let shift = Gesture::shift(Cell::new(1, 6), Cell::new(1, 7));
    assert_eq!(Gesture::action("pass", "Miss a turn").to_string(), "pass");
    let promotion = shift.variant("queen", "Crown it");
    assert_eq!(promotion.to_string(), "b7b8=queen");
    let sent: Gesture = serde_json::from_str(&serde_json::to_string(&promotion).unwrap()).unwrap();
    assert_eq!(sent.to_string(), "b7b8=queen");
}

#[test]
#[expect(deprecated, reason = "games that were saved this way must still load")]
fn a_gesture_without_a_word_is_saved_by_its_english_label() {
    let button = Gesture::button(Text::new("Swap Sides", "交换"));
    assert_eq!(all(&Text::of(&button)), ["swap-sides"; 4]);
    assert_eq!(Gesture::place(Cell::new(0, 0)).labelled("Big, Red").to_string(), "a1=big--red");
    let json = r#"{"cells":[],"also":[],"label":{"en":"Pass","zh":"停"}}"#;
    assert_eq!(serde_json::from_str::<Gesture>(json).unwrap().to_string(), "pass");
}
