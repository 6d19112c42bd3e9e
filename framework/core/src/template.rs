//! Messages with `{name}` placeholders: filling them in, and finding what they were filled with.

/// Each placeholder's name with the text before it, and the text after the last.
fn parts(template: &str) -> (Vec<(&str, &str)>, &str) {
    let (mut parts, mut start) = (Vec::new(), 0);
    for (open, _) in template.match_indices('{') {
        let rest = &template[open + 1..];
        let length = rest.find(|it: char| !it.is_ascii_lowercase() && it != '_').unwrap_or(0);
        if length > 0 && rest[length..].starts_with('}') {
            parts.push((&template[start..open], &rest[..length]));
            start = open + length + 2;
        }
    }
    (parts, &template[start..])
}

/// `template` with each placeholder replaced by its `value`. Values are never searched for more.
pub(crate) fn fill(template: &str, value: &dyn Fn(&str) -> String) -> String {
    let (parts, tail) = parts(template);
    parts.into_iter().map(|(before, name)| before.to_owned() + &value(name)).collect::<String>()
        + tail
}

/// The names and values that make `filled` from `template`, if any do. Each value is as short as
/// it can be, but the last.
pub(crate) fn unfill<'a>(template: &'a str, filled: &'a str) -> Option<Vec<(&'a str, &'a str)>> {
    // Most templates are ruled out by their ends, without being taken apart.
    let (start, end) = (template.split('{').next()?, template.rsplit('}').next()?);
    if !filled.starts_with(start) || !filled.ends_with(end) {
        return None;
    }
    let (parts, tail) = parts(template);
    let Some(&(head, mut name)) = parts.first() else {
        return (template == filled).then(Vec::new);
    };
    let (mut rest, mut values) = (filled.strip_prefix(head)?.strip_suffix(tail)?, Vec::new());
    for &(before, next) in &parts[1..] {
        let (value, after) = rest.split_once(before)?;
        values.push((name, value));
        (name, rest) = (next, after);
    }
    values.push((name, rest));
    Some(values)
}
