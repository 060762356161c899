//! Compares the names of patterns, themes and scenes, and finds the one that a user typed.

use rustc_hash::FxHashMap;
use unicode_normalization::UnicodeNormalization;

use super::text::quoted;

/// Punctuation that people leave out when they type a name. Other symbols, as in `Gun+`, count.
const PUNCTUATION: &str = "'’\".,:;!?/()[]{}";

/// Joins accents to their letters (Unicode NFC). macOS often stores file names with them apart.
pub fn composed(name: &str) -> String {
    name.nfc().collect()
}

fn is_separator(character: char) -> bool {
    character.is_whitespace() || "-_".contains(character)
}

/// Normalises a name's case and separators, so that "Gosper gun" matches "gosper-gun". A user's
/// file hides the built-in entry with the same key.
pub fn key(name: &str) -> String {
    let name = composed(name).to_lowercase();
    name.split(is_separator).filter(|it| !it.is_empty()).collect::<Vec<_>>().join(" ")
}

/// A name's [`key`] without separators or punctuation, so that "Noah's Ark" matches "noahs-ark".
pub fn loose_key(name: &str) -> String {
    let mut name = key(name).replace('&', "and");
    name.retain(|it| it != ' ' && !PUNCTUATION.contains(it));
    name
}

#[derive(Debug, PartialEq, thiserror::Error)]
pub enum NoMatch {
    #[error("nothing has that name")]
    Unknown,
    #[error("it could be {} or {}; type one exactly", quoted(.0), quoted(.1))]
    Ambiguous(String, String),
}

/// The forms in which names are compared, the strictest first.
const FORMS: [fn(&str) -> String; 3] = [composed, key, loose_key];

/// Looks up names, allowing for differences in case, separators and punctuation.
pub struct Index {
    names: Vec<String>,
    /// For each of [`FORMS`], a map from a name in that form to its indices in `names`.
    positions: [FxHashMap<String, Vec<usize>>; 3],
}

impl Index {
    pub fn new<'a>(names: impl IntoIterator<Item = &'a str>) -> Self {
        let names: Vec<String> = names.into_iter().map(composed).collect();
        let positions = FORMS.map(|form| {
            let mut positions: FxHashMap<_, Vec<_>> = FxHashMap::default();
            for (position, name) in names.iter().enumerate() {
                positions.entry(form(name)).or_default().push(position);
            }
            positions.remove("");
            positions
        });
        Self { names, positions }
    }

    /// The index of the name that matches `typed` in the strictest form possible. Different names
    /// that match equally well are an error; for a name listed twice, the first index is returned.
    pub fn find(&self, typed: &str) -> Result<usize, NoMatch> {
        let mut forms = FORMS.iter().zip(&self.positions);
        let matches = forms.find_map(|(form, positions)| positions.get(&form(typed)));
        let matches = matches.ok_or(NoMatch::Unknown)?;
        let name = &self.names[matches[0]];
        match matches.iter().map(|&it| &self.names[it]).find(|it| *it != name) {
            Some(other) => Err(NoMatch::Ambiguous(name.clone(), other.clone())),
            None => Ok(matches[0]),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const NAMES: [&str; 8] = ["gun", "Gun", "Gun+", "🚀", "🐸", "cafe\u{301}", "noahs-ark", "Été"];

    fn find(typed: &str) -> Result<&'static str, NoMatch> {
        Index::new(NAMES).find(typed).map(|it| NAMES[it])
    }

    #[test]
    fn names_that_differ_in_a_symbol_or_in_case_are_other_names() {
        for name in NAMES {
            assert_eq!(find(name), Ok(name));
        }
        for typed in ["gun++", "🦀", "", "...", "ete"] {
            assert_eq!(find(typed), Err(NoMatch::Unknown), "{typed}");
        }
    }

    #[test]
    fn case_separators_punctuation_and_the_form_of_accents_may_differ() {
        for (typed, name) in [
            ("gun+", "Gun+"),
            ("Noah's Ark", "noahs-ark"),
            ("CAFÉ", "cafe\u{301}"),
            ("e\u{301}te\u{301}", "Été"),
        ] {
            assert_eq!(find(typed), Ok(name));
        }
    }

    #[test]
    fn a_name_that_could_be_either_of_two_names_both() {
        assert_eq!(find("GUN"), Err(NoMatch::Ambiguous("gun".into(), "Gun".into())));
    }
}
