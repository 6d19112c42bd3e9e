//! The `option` lines with which an engine says what can be set.

use std::ops::RangeInclusive;

use super::Dialect;

/// The option that names the game.
pub const VARIANT: &str = "UCI_Variant";
const KEYS: [&str; 6] = ["name", "type", "default", "min", "max", "var"];

/// An option that an engine declares.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Declared {
    /// The word for it in `setoption`, in any letter case.
    pub name: String,
    /// Its value unless it is set.
    pub default: String,
    values: Values,
}

#[derive(Clone, Debug, PartialEq, Eq)]
enum Values {
    Any,
    Spin(RangeInclusive<i64>),
    Combo(Vec<String>),
}

impl Declared {
    /// An option that takes one of `values`: a spin if they count up by ones, and else a combo.
    pub fn among(name: &str, default: &str, values: Vec<String>) -> Declared {
        let numbers: Option<Vec<i64>> = values.iter().map(|it| it.parse().ok()).collect();
        let values = match numbers.as_deref() {
            Some(all @ &[low, .., high]) if (low..=high).eq(all.iter().copied()) => {
                Values::Spin(low..=high)
            }
            _ => Values::Combo(values),
        };
        Declared { name: name.into(), default: default.into(), values }
    }

    /// What `line` declares, if it is an `option`. UCCI's have no word `name`.
    pub fn read(line: &str) -> Option<Declared> {
        let words: Vec<&str> = line.split_whitespace().collect();
        let (["option", "name", words @ ..] | ["option", words @ ..]) = &words[..] else {
            return None;
        };
        let mut fields = words.chunk_by(|_, next| !KEYS.contains(next));
        let name = fields.next()?.join(" ");
        let all = |key| fields.clone().filter(move |it| it[0] == key).map(|it| it[1..].join(" "));
        let number = |key| all(key).next()?.parse().ok();
        let values = match (number("min"), number("max"), Vec::from_iter(all("var"))) {
            (Some(low), Some(high), _) => Values::Spin(low..=high),
            (_, _, words) if !words.is_empty() => Values::Combo(words),
            _ => Values::Any,
        };
        Some(Declared { name, default: all("default").next().unwrap_or_default(), values })
    }

    /// The line that declares it.
    pub fn write(&self, dialect: Dialect) -> String {
        let (kind, values) = match &self.values {
            Values::Any => ("string", String::new()),
            Values::Spin(range) => ("spin", format!(" min {} max {}", range.start(), range.end())),
            Values::Combo(words) => {
                ("combo", words.iter().map(|it| format!(" var {it}")).collect())
            }
        };
        let key = if dialect == Dialect::Uci { "name " } else { "" };
        format!("option {key}{} type {kind} default {}{values}", self.name, self.default)
    }

    /// Whether it can be set to `value`.
    pub fn allows(&self, value: &str) -> bool {
        match &self.values {
            Values::Any => true,
            Values::Spin(range) => value.parse().is_ok_and(|number| range.contains(&number)),
            Values::Combo(words) => words.iter().any(|word| word.eq_ignore_ascii_case(value)),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_option_allows_what_it_declares() {
        for (line, name, allowed, refused) in [
            ("option name size type spin default 9 min 5 max 13", "size", "13", Some("14")),
            ("option size type spin min 5 max 13 default 9", "size", "5", Some("big")),
            ("option name My Rule type combo default 9 var 9 var A b", "My Rule", "a B", Some("a")),
            ("option name size type string default 9", "size", "anything", None),
        ] {
            let option = Declared::read(line).unwrap();
            assert_eq!((option.name.as_str(), option.default.as_str()), (name, "9"));
            assert!(
                option.allows(allowed) && !refused.is_some_and(|it| option.allows(it)),
                "{line}"
            );
        }
        assert_eq!(["option", "option name", "id name x"].map(Declared::read), [None, None, None]);
    }

    #[test]
    fn only_numbers_without_gaps_make_a_spin() {
        let write = |values: &str, dialect| {
            Declared::among("n", "4", values.split(' ').map(String::from).collect()).write(dialect)
        };
        assert_eq!(write("3 4 5", Dialect::Uci), "option name n type spin default 4 min 3 max 5");
        assert_eq!(
            write("4 6", Dialect::Ucci { in_millis: false }),
            "option n type combo default 4 var 4 var 6"
        );
    }
}
