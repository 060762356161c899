//! The kinds of value that settings accept, and a parser for each.

use std::str::FromStr;

use strum::{VariantArray, VariantNames};
use toml::de::DeValue;

use super::keys::Key;
use super::{BuiltIn, Language, Library, Night, SceneList, themes};
use crate::automata::AnyRule;
use crate::base::names::{Index, NoMatch, loose_key};
use crate::base::text::{folded, nearest, quoted, suggestion};
use crate::render::font::can_write;
use crate::render::theme::{BUILT_IN_SCHEMES, Material, Ramp, Scheme};
use crate::world::policy::{Ship, Start};

/// The least and the greatest number that a setting accepts.
#[derive(Clone, Copy)]
pub struct Span(pub f64, pub f64);

impl Span {
    pub fn check(self, number: Option<f64>) -> Result<f64, String> {
        let within = number.filter(|number| (self.0..=self.1).contains(number));
        within.ok_or_else(|| format!("use a number from {} to {}", self.0, self.1))
    }
}

/// The kind of value that a setting accepts, for the panel and the schema.
#[derive(Clone, Copy)]
pub enum Kind {
    Switch,
    Number(Span),
    /// A number of seconds, or `"auto"`.
    Delay(Span),
    /// One of these words.
    Choice(&'static [&'static str]),
    /// One or more of these words.
    Choices(&'static [&'static str]),
    Text,
    /// A name, or a list of names.
    Names,
    /// Scenes, sets and exceptions.
    Scenes,
    /// A built-in palette's name, a list of colours, or a file.
    Palette,
    Colours,
}

/// A value as it stands in a file or a flag.
pub struct Given<'a> {
    pub key: Key,
    pub value: &'a DeValue<'a>,
    pub library: &'a dyn Library,
    /// Mistakes that leave the rest of the value usable.
    pub warnings: Vec<String>,
}

pub struct Parser<T> {
    pub kind: Kind,
    /// Parses a value. An error tells the user how to fix it.
    read: fn(&mut Given) -> Result<T, String>,
}

/// The type of a field that holds a parsed `T`: `T` itself, or `Option<T>` if it has no default.
pub trait Field<T>: From<T> {
    const UNSET: Option<Self>;
    const HAS_DEFAULT: bool;
}

impl<T> Field<T> for T {
    const UNSET: Option<Self> = None;
    const HAS_DEFAULT: bool = true;
}

impl<T> Field<T> for Option<T> {
    const UNSET: Option<Self> = Some(None);
    const HAS_DEFAULT: bool = false;
}

pub const fn has_default<F: Field<T>, T>(_: &Parser<T>) -> bool {
    F::HAS_DEFAULT
}

pub fn read_value<F: Field<T>, T>(parser: Parser<T>, given: &mut Given) -> Result<F, String> {
    (parser.read)(given).map(F::from)
}

pub fn default_value<F: Field<T>, T>(key: Key, parser: Parser<T>) -> F {
    F::UNSET.unwrap_or_else(|| {
        let value = DeValue::parse(key.example).expect("a default is TOML").into_inner();
        let mut given = Given { key, value: &value, library: &BuiltIn, warnings: Vec::new() };
        read_value(parser, &mut given).expect("a default is valid")
    })
}

pub const SWITCH: Parser<bool> = Parser {
    kind: Kind::Switch,
    read: |given| {
        let spelt = given.value.as_str().and_then(|text| text.to_lowercase().parse().ok());
        Ok(given.value.as_bool().or(spelt).ok_or("use true or false")?)
    },
};

pub const fn number(span: Span) -> Parser<f64> {
    Parser { kind: Kind::Number(span), read: |given| given.number() }
}

pub const fn whole(span: Span) -> Parser<u32> {
    Parser { kind: Kind::Number(span), read: |given| Ok(given.number()?.round() as u32) }
}

pub const fn delay(span: Span) -> Parser<Option<f64>> {
    Parser {
        kind: Kind::Delay(span),
        read: |given| match given.value.as_str() {
            Some(word) if word.trim().eq_ignore_ascii_case("auto") => Ok(None),
            _ => given.number().map(Some).map_err(|remedy| format!("{remedy}, or \"auto\"")),
        },
    }
}

pub const fn choice<T: VariantArray + VariantNames + Copy>() -> Parser<T> {
    Parser {
        kind: Kind::Choice(<T as VariantNames>::VARIANTS),
        read: |given| {
            let index = choose(given.word()?, <T as VariantNames>::VARIANTS)?;
            Ok(<T as VariantArray>::VARIANTS[index])
        },
    }
}

pub const fn parsed<T: FromStr<Err: ToString>>() -> Parser<T> {
    Parser {
        kind: Kind::Text,
        read: |given| given.word()?.parse().map_err(|error: T::Err| error.to_string()),
    }
}

pub const TEXT: Parser<String> = parsed();

pub const RULE: Parser<AnyRule> =
    Parser { kind: Kind::Text, read: |given| given.word()?.parse().and_then(AnyRule::shown) };

pub const START: Parser<Start> =
    Parser { kind: Kind::Text, read: |given| start(given.word()?, given.library) };

pub const NIGHT: Parser<Option<Night>> =
    Parser { kind: Kind::Text, read: |given| Night::read(given.word()?) };

pub const MATERIAL: Parser<Material> = Parser {
    kind: Kind::Choice(&Material::NAMES),
    read: |given| Ok(Material::ALL[choose(given.word()?, &Material::NAMES)?]),
};

const SHIP_NAMES: &[&str] = &["glider", "lwss", "mwss", "hwss"];

pub const SHIPS: Parser<Vec<Ship>> = Parser {
    kind: Kind::Choices(SHIP_NAMES),
    read: |given| {
        let words = given.words()?.into_iter();
        let chosen = words.map(|it| choose(it, SHIP_NAMES)).collect::<Result<Vec<_>, _>>()?;
        if chosen.is_empty() {
            return Err(format!("name at least one of {}", either(SHIP_NAMES)));
        }
        let ships = [Ship::Glider, Ship::Light, Ship::Middle, Ship::Heavy];
        Ok((0..ships.len()).filter(|it| chosen.contains(it)).map(|it| ships[it]).collect())
    },
};

pub const THEME: Parser<String> =
    Parser { kind: Kind::Text, read: |given| themes::identify(given.word()?, given.library) };

pub const THEMES: Parser<Vec<String>> = Parser {
    kind: Kind::Names,
    read: |given| {
        let mut names = given.words()?;
        if names.iter().any(|name| loose_key(name) == "all") {
            names = given.library.theme_names();
        }
        names.iter().map(|name| themes::identify(name, given.library)).collect()
    },
};

pub const SCENES: Parser<SceneList> = Parser {
    kind: Kind::Scenes,
    read: |given| {
        let (list, mistakes) = SceneList::read(&given.words()?, given.library);
        given.warnings.extend(mistakes);
        Ok(list)
    },
};

pub const TAGS: Parser<Vec<String>> = Parser {
    kind: Kind::Names,
    read: |given| Ok(given.words()?.iter().flat_map(|it| it.split(',')).map(loose_key).collect()),
};

pub const LANGUAGE: Parser<Option<Language>> = Parser {
    kind: Kind::Text,
    read: |given| {
        let tag = given.word()?;
        if folded(tag) == "auto" {
            return Ok(None);
        }
        let language = Language::of(tag)
            .ok_or(r#"use a language's code, such as "de" or "pt-BR", or "auto""#)?;
        if !language.words('A').unwrap_or_default().concat().chars().all(can_write) {
            let tag = quoted(tag);
            given
                .warnings
                .push(format!("the letters of {tag} cannot be written here; use another language"));
        }
        Ok(Some(language))
    },
};

pub const COLOURS: Parser<Ramp> =
    Parser { kind: Kind::Colours, read: |given| given.colours(Ramp::parse) };

pub const PALETTE: Parser<Scheme> = Parser {
    kind: Kind::Palette,
    read: |given| match given.value.as_str() {
        Some(name) => palette(name, given.library),
        None => given.colours(Scheme::of_list),
    },
};

impl<'a> Given<'a> {
    fn like_the_example(&self) -> String {
        format!("write it like {} = {}", self.key.name, self.key.example)
    }

    /// The items of a list, or a single value as a list of one.
    fn items(&self) -> Vec<&'a DeValue<'a>> {
        match self.value.as_array() {
            Some(list) => list.iter().map(|it| it.get_ref()).collect(),
            None => vec![self.value],
        }
    }

    fn word(&self) -> Result<&'a str, String> {
        self.value.as_str().ok_or_else(|| self.like_the_example())
    }

    fn words(&self) -> Result<Vec<&'a str>, String> {
        let words: Option<_> = self.items().into_iter().map(DeValue::as_str).collect();
        words.ok_or_else(|| self.like_the_example())
    }

    fn number(&self) -> Result<f64, String> {
        let (Kind::Number(span) | Kind::Delay(span)) = self.key.kind else {
            return Err(self.like_the_example());
        };
        span.check(match self.value {
            DeValue::Array(_) => None,
            value => typed(self.key, value).trim().parse().ok(),
        })
    }

    fn colours<T>(&self, parse: fn(&[&str]) -> Result<T, String>) -> Result<T, String> {
        let colour = |value: &DeValue| match value {
            // Without quotes, `0x1e1e2e` is a number to TOML.
            DeValue::Integer(digits) if digits.radix() == 16 => {
                Some(format!("0x{}", digits.as_str()))
            }
            value => value.as_str().map(String::from),
        };
        let colours: Option<Vec<String>> = self.items().into_iter().map(colour).collect();
        let colours = colours.ok_or_else(|| self.like_the_example())?;
        parse(&colours.iter().map(String::as_str).collect::<Vec<_>>())
    }
}

/// A value as one would type it in the panel: no quotes, spaces between colours, and commas
/// between names.
pub fn typed(key: Key, value: &DeValue) -> String {
    let is_colours = matches!(key.kind, Kind::Colours | Kind::Palette);
    match value {
        DeValue::String(text) => text.to_string(),
        DeValue::Integer(hex) if is_colours => format!("#{}", hex.as_str()),
        DeValue::Integer(whole) => i64::from_str_radix(whole.as_str(), whole.radix())
            .map_or(String::new(), |it| it.to_string()),
        DeValue::Float(number) => {
            number.as_str().parse().map_or(String::new(), |it: f64| it.to_string())
        }
        DeValue::Boolean(on) => on.to_string(),
        DeValue::Array(items) => {
            let items: Vec<String> = items.iter().map(|it| typed(key, it.get_ref())).collect();
            items.join(if is_colours { " " } else { ", " })
        }
        DeValue::Datetime(_) | DeValue::Table(_) => String::new(),
    }
}

pub const STARTS: [(&str, Start); 6] = [
    ("auto", Start::Auto),
    ("soup", Start::Soup),
    ("sparks", Start::Sparks),
    ("seed", Start::Seed),
    ("kaleidoscope", Start::Kaleidoscope),
    ("empty", Start::Empty),
];

fn start(word: &str, library: &dyn Library) -> Result<Start, String> {
    let names = STARTS.each_ref().map(|it| it.0);
    if let Some(index) = names.iter().position(|&name| name == folded(word)) {
        return Ok(STARTS[index].1.clone());
    }
    library.pattern(word).map(|file| Start::Pattern(file.into())).map_err(|cause| {
        match nearest(word, names) {
            Some(near) if !word.contains(['.', '/', '\\']) => format!("did you mean \"{near}\"?"),
            _ => format!("{cause}\nA start is a pattern, or {}", either(&names)),
        }
    })
}

fn palette(name: &str, library: &dyn Library) -> Result<Scheme, String> {
    if !name.contains(['/', '\\', '.']) {
        if let Some(scheme) = Scheme::named(name) {
            return Ok(scheme);
        }
        if !library.has_file(name) {
            let otherwise = "no file has that name; use a path, a list of colours, or a name from `dusklife list palettes`";
            let near = nearest(name, BUILT_IN_SCHEMES.iter().map(|it| it.name));
            return Err(near.map_or(otherwise.into(), |it| format!("did you mean \"{it}\"?")));
        }
    }
    library.scheme(name)
}

/// The index of a word among the choices, whatever its letter case.
pub fn choose(word: &str, choices: &[&str]) -> Result<usize, String> {
    if let Some(exact) = choices.iter().position(|it| *it == word) {
        return Ok(exact);
    }
    let found = Index::new(choices.iter().copied()).find(word);
    found.map_err(|cause| match cause {
        NoMatch::Unknown => {
            suggestion(word, choices.iter().copied(), &format!("use {}", either(choices)))
        }
        NoMatch::Ambiguous(..) => cause.to_string(),
    })
}

/// Lists words as `"a", "b" or "c"`.
pub fn either(words: &[&str]) -> String {
    let words: Vec<String> = words.iter().map(|word| quoted(word)).collect();
    match words.split_last() {
        Some((last, rest)) if !rest.is_empty() => format!("{} or {last}", rest.join(", ")),
        _ => words.concat(),
    }
}
