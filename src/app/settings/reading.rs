//! Walks a TOML document against the [`KEYS`], and words the remedy for each mistake.

use rustc_hash::FxHashSet;
use toml::Spanned;
use toml::de::{DeTable, DeValue};

use super::keys::{Home, KEYS, Key, Kind, either};
use super::{Assignment, Library, Settings, start, themes};
use crate::base::limits;
use crate::base::names::{Index, NoMatch, loose_key};
use crate::base::text::{Mistake, folded, nearest, quoted, shortened, suggestion};
use crate::formats::toml_syntax;
use crate::render::theme::{BUILT_IN_SCHEMES, Ramp, Scheme};

/// What a file says.
pub struct Reading {
    pub settings: Settings,
    /// The keys that it sets, each with where in the text.
    keys: Vec<(&'static str, &'static str, usize)>,
    /// Mistakes that leave the rest of it in force.
    pub warnings: Vec<Mistake>,
}

impl Reading {
    fn offset(&self, table: &str, name: &str) -> Option<usize> {
        self.keys.iter().find(|it| (it.0, it.1) == (table, name)).map(|it| it.2)
    }

    pub fn sets(&self, table: &str, name: &str) -> bool {
        self.offset(table, name).is_some()
    }
}

#[derive(Clone, Copy)]
enum File<'a> {
    Config(&'a dyn Library),
    Scene(&'a dyn Library),
    /// The default theme needs no library.
    Theme(Option<&'a dyn Library>),
}

impl File<'_> {
    fn takes(self, key: &Key) -> bool {
        match self {
            Self::Config(_) => key.home != Home::Theme,
            Self::Theme(_) => matches!(key.home, Home::Both | Home::Theme),
            Self::Scene(_) => {
                ["", "life", "look", "colours", "gliders", "clock"].contains(&key.table)
                    && !["showcase", "showcase_seconds", "extends"].contains(&key.name)
            }
        }
    }
}

pub fn read_config(text: &str, library: &dyn Library) -> Result<Reading, Vec<Mistake>> {
    read(text, File::Config(library), Settings::default())
}

pub fn read_scene(
    text: &str,
    base: Settings,
    library: &dyn Library,
) -> Result<Reading, Vec<Mistake>> {
    read(text, File::Scene(library), base)
}

/// A copy of a config is a theme too: it extends its `theme`, and the other keys that do not
/// belong are warnings.
pub fn read_theme(text: &str, library: Option<&dyn Library>) -> Result<Reading, Vec<Mistake>> {
    read(text, File::Theme(library), Settings::default())
}

pub fn read_assignment(
    assignment: &Assignment,
    base: Settings,
    library: &dyn Library,
) -> Result<Settings, String> {
    let mistakes = match read(&assignment.to_toml(), File::Config(library), base) {
        Ok(reading) if reading.warnings.is_empty() => return Ok(reading.settings),
        Ok(reading) => reading.warnings,
        Err(mistakes) => mistakes,
    };
    Err(format!("{assignment}: {}", mistakes[0].message))
}

fn read(text: &str, file: File, settings: Settings) -> Result<Reading, Vec<Mistake>> {
    let reading = Reading { settings, keys: Vec::new(), warnings: Vec::new() };
    let mut reader = Reader { text, file, reading, mistakes: Vec::new() };
    let document =
        DeTable::parse(text).map_err(|error| vec![toml_syntax::explain(text, &error)])?;
    reader.read_table("", document.get_ref());
    let takes_its_rule = matches!(file, File::Scene(_)) && !reader.reading.sets("life", "rule");
    if let Some(offset) = reader.reading.offset("life", "start")
        && let Err(message) = start::fit(&mut reader.reading.settings, takes_its_rule)
    {
        reader.mistakes.push(Mistake::at(text, offset, format!("start: {message}")));
    }
    reader.mistakes.sort_by_key(|mistake| mistake.line);
    if reader.mistakes.is_empty() { Ok(reader.reading) } else { Err(reader.mistakes) }
}

struct Reader<'a> {
    text: &'a str,
    file: File<'a>,
    reading: Reading,
    mistakes: Vec<Mistake>,
}

/// A name in the form that is compared: `Cell-Size` is `cell_size`, and `colors` is `colours`.
pub fn canonical(name: &str) -> String {
    folded(name).replace("colors", "colours")
}

impl<'a> Reader<'a> {
    fn keys(&self) -> impl Iterator<Item = &'static Key> + Clone + use<'a> {
        let file = self.file;
        KEYS.iter().filter(move |key| file.takes(key) || matches!(file, File::Theme(_)))
    }

    fn library(&self) -> Result<&'a dyn Library, &'static str> {
        match self.file {
            File::Config(library) | File::Scene(library) => Ok(library),
            File::Theme(library) => library.ok_or("this theme can name no other file"),
        }
    }

    fn read_table(&mut self, table: &str, entries: &DeTable) {
        for (name, value) in entries {
            let offset = name.span().start;
            let name = &**name.get_ref();
            let wanted = canonical(name);
            let key = self.keys().find(|key| key.table == table && canonical(key.name) == wanted);
            let inner =
                self.keys().map(|key| key.table).find(|it| table.is_empty() && *it == wanted);
            let outcome = match (key, inner, value.get_ref()) {
                (Some(key), ..) => self.read_value(key, value),
                (_, Some(inner), DeValue::Table(entries)) => {
                    self.read_table(inner, entries);
                    Ok(())
                }
                (_, Some(inner), _) => {
                    Err(format!("write [{inner}] alone on a line, above its keys"))
                }
                (.., DeValue::Table(_)) if table.is_empty() => Err(self.unknown_table(name)),
                _ => Err(self.unknown_key(table, name)),
            };
            // A file of nothing but mistakes would otherwise take long to count the lines of.
            if let (Err(message), ..20) = (outcome, self.mistakes.len()) {
                self.mistakes.push(Mistake::at(self.text, offset, message));
            }
        }
    }

    fn unknown_table(&self, name: &str) -> String {
        if KEYS.iter().any(|key| key.table == canonical(name)) {
            return format!("[{name}] belongs in config.toml; remove it here");
        }
        let mut tables: Vec<_> =
            self.keys().map(|key| key.table).filter(|it| !it.is_empty()).collect();
        tables.dedup();
        let remedy = suggestion(name, tables.iter().copied(), &format!("use {}", either(&tables)));
        format!("there is no table {}; {remedy}", quoted(name))
    }

    fn unknown_key(&self, table: &str, name: &str) -> String {
        let named = |key: &&Key| canonical(key.name) == canonical(name);
        if let Some(key) = self.keys().find(named) {
            return match key.table {
                "" => format!("move {} to the top, above every table", quoted(name)),
                home => format!("{} belongs under [{home}]; move it there", quoted(name)),
            };
        }
        if let Some(key) = KEYS.iter().find(named) {
            let home = if key.home == Home::Theme { "a theme" } else { "config.toml" };
            return format!("{} belongs in {home}; remove it here", quoted(name));
        }
        let here: Vec<_> =
            self.keys().filter(|key| key.table == table).map(|key| key.name).collect();
        let elsewhere = nearest(name, self.keys().map(|key| key.name))
            .and_then(|near| self.keys().find(|key| key.name == near));
        let remedy = match (nearest(name, here.iter().copied()), elsewhere) {
            (Some(near), _) => format!("did you mean \"{near}\"?"),
            (_, Some(key)) => format!("did you mean \"{}\", under [{}]?", key.name, key.table),
            _ if here.is_empty() => "remove it".to_owned(),
            _ => format!("use {}", either(&here)),
        };
        format!("there is no key {}; {remedy}", quoted(name))
    }

    fn read_value(&mut self, key: &'static Key, value: &Spanned<DeValue>) -> Result<(), String> {
        if self.reading.sets(key.table, key.name) {
            return Err(format!("{} is set twice; remove one", key.name));
        }
        self.reading.keys.push((key.table, key.name, value.span().start));
        let name = key.name;
        let mut key = key;
        if !self.file.takes(key) {
            if key.name != "theme" || self.reading.sets("", "extends") {
                self.reading.warnings.push(Mistake::at(self.text, value.span().start, key.name));
                return Ok(());
            }
            key = Key::find("", "extends").unwrap_or(key);
        }
        self.store(key, value.get_ref(), value.span().start).map_err(|remedy| {
            let written = shortened(self.text.get(value.span()).unwrap_or_default(), 40);
            match value.get_ref().as_str().map(|it| quoted(it.trim())) {
                Some(quoted) if remedy.contains(&quoted) => format!("{name}: {remedy}"),
                _ => format!("{name} = {written}: {remedy}"),
            }
        })
    }

    fn store(&mut self, key: &Key, value: &DeValue, offset: usize) -> Result<(), String> {
        let library = self.library();
        let settings = &mut self.reading.settings;
        let like_the_example = || format!("write it like {} = {}", key.name, key.example);
        let word = || value.as_str().ok_or_else(like_the_example);
        let words = || match value.as_array() {
            Some(list) => {
                list.iter().map(|it| it.get_ref().as_str().ok_or_else(like_the_example)).collect()
            }
            None => word().map(|word| vec![word]),
        };
        match key.kind {
            Kind::Switch(set) => {
                let spelt = value.as_str().and_then(|text| text.to_lowercase().parse().ok());
                set(settings, value.as_bool().or(spelt).ok_or("use true or false")?);
            }
            Kind::Number(span, set) => set(settings, span.check(number(value))?),
            Kind::Choice(choices, set) => set(settings, choose(word()?, choices)?),
            Kind::Choices(choices, set) => {
                let chosen: Result<Vec<_>, _> =
                    words()?.iter().map(|it| choose(it, choices)).collect();
                let mut chosen = chosen?;
                chosen.sort_unstable();
                chosen.dedup();
                if chosen.is_empty() {
                    return Err(format!("name at least one of {}", either(choices)));
                }
                set(settings, chosen);
            }
            Kind::Text(set) => set(settings, word()?)?,
            Kind::Theme(set) => set(settings, themes::identify(word()?, library?)?),
            Kind::Themes(set) => {
                let library = library?;
                let names = match words()? {
                    names if names.iter().any(|name| is_all(name)) => library.theme_names(),
                    names => names,
                };
                let known = |name: &&str| themes::identify(name, library);
                set(settings, names.iter().map(known).collect::<Result<_, String>>()?);
            }
            Kind::Scenes(set) => {
                let (names, unknown) = choose_scenes(&words()?, &library?.scene_names());
                set(settings, names);
                let warning = |message| Mistake::at(self.text, offset, message);
                self.reading.warnings.extend(unknown.into_iter().map(warning));
            }
            Kind::Start(set) => set(settings, start::read(word()?, library?)?),
            Kind::Scheme(set) => match value {
                DeValue::String(name) => set(settings, scheme(name, library?)?),
                _ => set(
                    settings,
                    Scheme::of_list(&as_strs(&colours(value).ok_or_else(like_the_example)?))?,
                ),
            },
            Kind::Colours(place) => {
                *place(settings) =
                    Some(Ramp::parse(&as_strs(&colours(value).ok_or_else(like_the_example)?))?)
            }
        }
        Ok(())
    }
}

/// One or a list. Without quotes, `0x1e1e2e` is a number to TOML.
fn colours(value: &DeValue) -> Option<Vec<String>> {
    let one = |value: &DeValue| match value {
        DeValue::Integer(digits) if digits.radix() == 16 => Some(format!("0x{}", digits.as_str())),
        value => value.as_str().map(String::from),
    };
    value.as_array().map_or_else(
        || Some(vec![one(value)?]),
        |list| list.iter().map(|it| one(it.get_ref())).collect(),
    )
}

fn as_strs(texts: &[String]) -> Vec<&str> {
    texts.iter().map(String::as_str).collect()
}

fn scheme(name: &str, library: &dyn Library) -> Result<Scheme, String> {
    let is_path = name.contains(['/', '\\', '.']);
    Scheme::named(name).filter(|_| !is_path).map_or_else(|| library.scheme(name), Ok).map_err(
        |cause| match nearest(name, BUILT_IN_SCHEMES.iter().map(|it| it.name)) {
            _ if is_path || !cause.starts_with("cannot read") => cause,
            Some(near) => format!("did you mean \"{near}\"?"),
            None => "no file has that name; use a path, a list of colours, or a name from `dusklife list palettes`".to_owned(),
        },
    )
}

fn number(value: &DeValue) -> Option<f64> {
    match value {
        DeValue::Integer(whole) => {
            i64::from_str_radix(whole.as_str(), whole.radix()).ok().map(|whole| whole as f64)
        }
        DeValue::Float(decimal) => decimal.as_str().parse().ok(),
        DeValue::String(text) => text.trim().parse().ok(),
        _ => None,
    }
}

fn is_all(name: &str) -> bool {
    loose_key(name) == "all"
}

/// The `known` names among those `wanted`, each once, and what is wrong with the others.
pub fn choose_scenes(wanted: &[&str], known: &[&str]) -> (Vec<String>, Vec<String>) {
    let mut names = Vec::new();
    let mut unknown = Vec::new();
    let is_list = |name: &str| !known.contains(&name);
    let wanted: Vec<&str> =
        wanted.iter().flat_map(|&name| name.split(move |it| it == ',' && is_list(name))).collect();
    let mut asked = FxHashSet::default();
    let index = Index::new(known.iter().copied());
    for name in wanted
        .iter()
        .filter(|it| asked.insert(if is_all(it) { "all" } else { **it }))
        .flat_map(|it| if is_all(it) { known } else { std::slice::from_ref(it) })
    {
        match index.find(name).map(|it| known[it].to_owned()) {
            Ok(name) if names.contains(&name) => {}
            Ok(_) if names.len() == limits::SCENES => {
                unknown.push(format!("at most {} scenes are played; name fewer", limits::SCENES));
                break;
            }
            Ok(name) => names.push(name),
            Err(_) if unknown.len() > 5 => {}
            Err(cause) => {
                let remedy = remedy(cause, name, known, "see `dusklife list scenes`");
                unknown.push(format!("there is no scene {}; {remedy}", quoted(name)));
            }
        }
    }
    (names, unknown)
}

fn remedy(cause: NoMatch, typed: &str, choices: &[&str], otherwise: &str) -> String {
    match cause {
        NoMatch::Unknown => suggestion(typed, choices.iter().copied(), otherwise),
        NoMatch::Ambiguous(..) => cause.to_string(),
    }
}

/// The index of a word among the choices, whatever its letter case.
pub fn choose(word: &str, choices: &[&str]) -> Result<usize, String> {
    let found = Index::new(choices.iter().copied()).find(word);
    found.map_err(|cause| remedy(cause, word, choices, &format!("use {}", either(choices))))
}
