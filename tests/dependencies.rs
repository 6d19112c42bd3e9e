//! The rules of `docs/architecture.md` on who may know of whom.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use serde_json::Value;

/// The crates that do no I/O, besides the games.
const PURE: [&str; 7] = ["core", "alphabeta", "mcts", "players", "eval", "record", "session"];
const LAUNCHER: &str = "launcher";

struct Crate {
    folder: PathBuf,
    /// What it is built with: ours by their folders' names, and others by their own.
    uses: BTreeSet<String>,
}

impl Crate {
    fn is_game(&self) -> bool {
        self.folder.parent().unwrap().ends_with("games")
    }
}

/// The workspace, by the names of its crates' folders.
fn crates() -> BTreeMap<String, Crate> {
    let arguments = ["metadata", "--no-deps", "--offline", "--format-version=1"];
    let printed = Command::new(env!("CARGO")).args(arguments).output().unwrap().stdout;
    let metadata: Value = serde_json::from_slice(&printed).unwrap();
    let last = |path: &Path| path.file_name().unwrap().to_str().unwrap().to_owned();
    let crates = metadata["packages"].as_array().unwrap().iter().map(|package| {
        let folder = Path::new(package["manifest_path"].as_str().unwrap()).parent().unwrap();
        let uses =
            package["dependencies"].as_array().unwrap().iter().filter(|it| it["kind"] != "dev");
        let uses =
            uses.map(|it| last(it["path"].as_str().or(it["name"].as_str()).unwrap().as_ref()));
        (last(folder), Crate { folder: folder.into(), uses: uses.collect() })
    });
    crates.collect()
}

/// All that `name` is built with, through any of our crates.
fn reach(crates: &BTreeMap<String, Crate>, name: &str) -> BTreeSet<String> {
    let direct = crates.get(name).into_iter().flat_map(|it| &it.uses);
    direct.flat_map(|used| reach(crates, used).into_iter().chain([used.clone()])).collect()
}

/// Each line of code under `path` that has one of `words`, in any letter case. Comments, tests
/// and the examples of `--help` do not count.
fn mentions(path: &Path, words: &[&str]) -> Vec<String> {
    let is_test = ["tests.rs", "tests", "snapshots"].iter().any(|name| path.ends_with(name));
    if is_test
        || path.ends_with("arguments/help.rs")
        || path.extension().is_some_and(|it| it == "png")
    {
        return Vec::new();
    }
    if path.is_dir() {
        return fs::read_dir(path)
            .unwrap()
            .flat_map(|it| mentions(&it.unwrap().path(), words))
            .collect();
    }
    let text = fs::read_to_string(path).unwrap().to_lowercase();
    let code = text.lines().map(str::trim).take_while(|&line| line != "mod tests {");
    code.filter(|line| !line.starts_with("//") && words.iter().any(|word| line.contains(word)))
        .map(|line| format!("{}: {line}", path.display()))
        .collect()
}

#[track_caller]
fn assert_none(found: Vec<String>) {
    assert!(found.is_empty(), "{found:#?}");
}

#[test]
fn core_the_searches_and_the_games_keep_to_their_few_crates() {
    let crates = crates();
    for (name, it) in &crates {
        let allowed: &[&str] = match name.as_str() {
            "core" => &[],
            "alphabeta" | "mcts" | "eval" => &["core"],
            _ if it.is_game() => &["core", "record", "eval"],
            _ => continue,
        };
        let ours = it.uses.iter().filter(|used| crates.contains_key(*used));
        assert_none(
            ours.filter(|it| !allowed.contains(&it.as_str()))
                .map(|it| format!("{name} uses {it}"))
                .collect(),
        );
    }
    assert!(crates["mcts"].uses.contains("core"));
}

#[test]
fn only_the_launcher_uses_a_game() {
    let crates = crates();
    let is_game = |name: &String| crates.get(name).is_some_and(Crate::is_game);
    let users = crates.iter().filter(|(_, it)| it.uses.iter().any(is_game));
    assert_eq!(Vec::from_iter(users.map(|(name, _)| name)), [LAUNCHER]);
}

#[test]
fn the_framework_and_the_boards_name_no_game() {
    let crates = crates();
    let mut words = vec!["tic-tac-toe", "象棋", "五子棋"];
    words.extend(crates.iter().filter(|(_, it)| it.is_game()).map(|(name, _)| name.as_str()));
    for (_, it) in crates.iter().filter(|(name, it)| !it.is_game() && *name != LAUNCHER) {
        assert_none(mentions(&it.folder.join("src"), &words));
    }
    assert_none(mentions(&crates["web"].folder.join("page"), &words));
    assert!(!mentions(&crates[LAUNCHER].folder.join("src"), &words).is_empty());
}

/// Rules can be reached only through these traits, or through a game.
#[test]
fn front_ends_hold_no_rules() {
    let (crates, words) = (crates(), ["playable", "tactics", "movelist"]);
    for name in ["terminal", "web", "engine", "host"] {
        assert_none(mentions(&crates[name].folder.join("src"), &words));
    }
    assert!(!mentions(&crates["session"].folder.join("src"), &words).is_empty());
}

#[test]
fn what_runs_in_a_browser_does_no_io_and_no_training() {
    let io = [
        "std::fs",
        "std::io",
        "std::net",
        "std::env",
        "std::process",
        "print!",
        "println!",
        "dbg!",
    ];
    let clocks = ["std::time::instant", "std::time::{", "systemtime"];
    let (crates, words) = (crates(), [&io[..], &clocks].concat());
    let is_pure = |name: &String| PURE.contains(&name.as_str()) || crates[name].is_game();
    for name in crates.keys().filter(|name| is_pure(name)) {
        assert_none(mentions(&crates[name].folder.join("src"), &words));
        let is_barred = |it: &String| it == "rayon" || (crates.contains_key(it) && !is_pure(it));
        assert_none(reach(&crates, name).into_iter().filter(is_barred).collect());
    }
    assert!(!reach(&crates, "web").contains("rayon") && reach(&crates, LAUNCHER).contains("rayon"));
    assert!(!mentions(&crates["host"].folder.join("src"), &words).is_empty());
}

/// The code of the file or folder at `path`, without comments and tests.
fn code(path: &Path) -> String {
    if path.is_dir() {
        return fs::read_dir(path).unwrap().map(|it| code(&it.unwrap().path())).collect();
    }
    let text = fs::read_to_string(path).unwrap_or_default();
    let lines = text.lines().map(str::trim).take_while(|&line| line != "mod tests {");
    lines.filter(|line| !line.starts_with("//")).flat_map(|line| [line, " "]).collect()
}

fn words(code: &str) -> impl Iterator<Item = &str> {
    code.split(|it: char| !it.is_alphanumeric() && it != '_').filter(|it| !it.is_empty())
}

/// The names that `code` takes from its crate's root: `a` and `c` of `crate::{a::B, c}`.
fn names_from_root(code: &str) -> Vec<&str> {
    let paths = code.split("crate::").skip(1).flat_map(|path| match path.strip_prefix('{') {
        None => vec![path],
        Some(list) => {
            let mut depth = 0;
            let ends_path = |letter| {
                depth += i32::from(letter == '{') - i32::from(letter == '}');
                depth == 0 && letter == ','
            };
            list.split(';').next().unwrap().split(ends_path).collect()
        }
    });
    paths.filter_map(|path| words(path).next()).collect()
}

/// The modules that no order can list after all that they import, given the code of each. A name
/// that `lib` re-exports belongs to the module that it comes from. Any other is `lib`'s own, and so
/// makes a circle, since `lib` declares every module.
fn unordered(modules: &BTreeMap<String, String>) -> Vec<String> {
    let home = |name: &str| {
        let exports = modules["lib"].split("pub use ").skip(1);
        let mut exports = exports.map(|it| it.split(';').next().unwrap());
        let export = exports.find(|&it| words(it).any(|word| word == name));
        let mut path = [name].into_iter().chain(export.into_iter().flat_map(words));
        path.find(|&word| modules.contains_key(word)).unwrap_or("lib").to_owned()
    };
    let imports = |module: &String| match module.as_str() {
        "lib" => modules.keys().cloned().collect(),
        _ => Vec::from_iter(names_from_root(&modules[module]).into_iter().map(home)),
    };
    let mut left = Vec::from_iter(modules.keys().cloned());
    while let Some(place) = left
        .iter()
        .position(|module| imports(module).iter().all(|it| it == module || !left.contains(it)))
    {
        left.remove(place);
    }
    left
}

#[test]
fn the_modules_of_the_searches_the_test_kit_and_the_games_import_in_no_circle() {
    let is_held = |name: &str| ["alphabeta", "mcts", "testkit"].contains(&name);
    for (name, it) in crates().iter().filter(|(name, it)| is_held(name) || it.is_game()) {
        let paths = fs::read_dir(it.folder.join("src")).unwrap().map(|it| it.unwrap().path());
        let modules = paths.map(|it| (it.file_stem().unwrap().to_str().unwrap().into(), code(&it)));
        let left = unordered(&modules.collect());
        assert!(left.is_empty(), "in {name}, there is a circle among {left:?}");
    }
}

#[test]
fn a_circle_is_seen_directly_and_through_the_root() {
    let has_circle = |low: &str| {
        let lib = "mod low; mod high; pub use high::{Up, Top}; struct Own;";
        let modules = [("lib", lib), ("high", "use crate::low::Down;"), ("low", low), ("leaf", "")];
        !unordered(&modules.map(|(name, code)| (name.into(), code.into())).into()).is_empty()
    };
    assert!(!has_circle("use crate::{leaf::{One, Top}};"));
    for low in ["crate::high::up()", "use crate::{leaf::{A, B}, Top};", "use crate::Own;"] {
        assert!(has_circle(low), "{low}");
    }
}
