//! The contents of a pattern file of any kind: flat (2D), a volume (3D), or Lenia.

use crate::automata::AnyRule;
use crate::automata::engine::Run;
use crate::automata::volume::Volume;
use crate::base::text::Mistake;
use crate::formats::doubt::{Doubt, Doubts};
use crate::formats::lenia::LeniaPattern;
use crate::formats::pattern::find::{Syntax, find};
use crate::formats::pattern::{Format, Header, Pattern, Unmarked, link, without_quotations};
use crate::formats::volume;

#[derive(Debug, PartialEq)]
pub enum PatternFile {
    Flat(Box<Pattern>),
    Volume(Box<Volume>, volume::Origin),
    Lenia(Box<LeniaPattern>),
}

impl From<Pattern> for PatternFile {
    fn from(pattern: Pattern) -> Self {
        Self::Flat(pattern.into())
    }
}

impl PatternFile {
    /// Reads any format, which is detected from the content. `rule` overrides the file's rule.
    pub fn read(text: &str, rule: Option<&AnyRule>) -> Result<Self, Mistake> {
        match link::read(text) {
            Some(link) => Self::of_link(&link, rule).map_err(|it| Mistake::new(1, it)),
            None => Self::read_text(text, rule),
        }
    }

    fn of_link(link: &link::Link, rule: Option<&AnyRule>) -> Result<Self, String> {
        let linked: Option<AnyRule> = link.rule.as_deref().map(str::parse).transpose()?;
        let rule = rule.or(linked.as_ref());
        if !link.is_cut_short() {
            return Self::read_text(&link.pattern, rule).map_err(|it| it.message);
        }
        let whole_runs = link.pattern.trim_end_matches(|it: char| it.is_ascii_digit());
        let mut file = Self::read_text(whole_runs, rule)
            .map_err(|it| format!("it seems to be cut short: {}", it.message))?;
        file.doubts_mut().add(whole_runs.lines().count(), Doubt::CutShort);
        Ok(file)
    }

    fn read_text(text: &str, rule: Option<&AnyRule>) -> Result<Self, Mistake> {
        // In a forum reply or an email, prefer the author's own pattern to a quoted one.
        let own = without_quotations(text).and_then(|own| Self::read_text(&own, rule).ok());
        if let Some(own) = own.filter(|it| it.pattern().is_none_or(|it| !it.runs.is_empty())) {
            return Ok(own);
        }
        let unmarked = Unmarked::new(text);
        let mut file =
            Self::read_unmarked(&unmarked.text, rule).map_err(|it| unmarked.locate(it))?;
        file.doubts_mut().renumber(|line| unmarked.original_line(line));
        Ok(file)
    }

    fn read_unmarked(text: &str, rule: Option<&AnyRule>) -> Result<Self, Mistake> {
        let (header, volume_rule) = match rule {
            Some(AnyRule::Flat(rule)) => (Header::under(rule), None),
            Some(AnyRule::Volume(rule)) => (Header::default(), Some(*rule)),
            Some(AnyRule::Lenia(rule)) => (Header::under_lenia(rule), None),
            None => (Header::default(), None),
        };
        let found = find(text)?;
        let file = match found.syntax {
            Syntax::Flat(format) => {
                let pattern = Pattern::of_found(&found, format, header)?;
                Self::of(pattern).map_err(|it| Mistake::new(1, it))?
            }
            Syntax::Rle3 | Syntax::Layers => {
                let (volume, origin) = volume::read(&found, volume_rule)?;
                Self::Volume(volume.into(), origin)
            }
        };
        rule.map_or(Ok(()), |it| file.check_kind(it)).map_err(|it| Mistake::new(1, it))?;
        Ok(file)
    }

    fn of(pattern: Pattern) -> Result<Self, String> {
        match pattern.header.lenia.clone() {
            Some(rule) if matches!(pattern.format, Format::Rle | Format::LeniaJson) => {
                Ok(Self::Lenia(LeniaPattern::new(rule, pattern)?.into()))
            }
            Some(rule) => Err(format!("this pattern is flat, and {rule} is a Lenia rule")),
            None => Ok(pattern.into()),
        }
    }

    pub fn rule(&self) -> AnyRule {
        match self {
            Self::Flat(pattern) => AnyRule::Flat(pattern.header.rule.clone()),
            Self::Volume(volume, _) => AnyRule::Volume(volume.rule),
            Self::Lenia(lenia) => AnyRule::Lenia(lenia.rule.clone()),
        }
    }

    /// Fails if `rule` is for another kind of automaton than this pattern.
    pub fn check_kind(&self, rule: &AnyRule) -> Result<(), String> {
        let own = self.rule();
        if own.is_same_kind(rule) {
            return Ok(());
        }
        Err(format!("{}, and {rule} is a {} rule", own.capabilities().pattern_clause, rule.kind()))
    }

    /// The cells as runs. A volume is seen from the front.
    pub fn runs(&self) -> Box<dyn Iterator<Item = Run> + '_> {
        match self {
            Self::Flat(pattern) => Box::new(pattern.runs.iter().copied()),
            Self::Volume(volume, _) => Box::new(volume.front_view()),
            Self::Lenia(lenia) => Box::new(lenia.pattern.runs.iter().copied()),
        }
    }

    /// Visits the cells. A Lenia pattern is first scaled to the kernel radius of `rule`.
    pub fn each_run_under(&self, rule: &AnyRule, visit: &mut dyn FnMut(Run)) {
        if let (Self::Lenia(lenia), AnyRule::Lenia(rule)) = (self, rule) {
            lenia.creature(rule.radius).each_run(visit);
        } else {
            self.runs().for_each(visit);
        }
    }

    /// The two-dimensional pattern with its header, or `None` for a volume.
    pub fn pattern(&self) -> Option<&Pattern> {
        match self {
            Self::Flat(pattern) => Some(pattern),
            Self::Volume(..) => None,
            Self::Lenia(lenia) => Some(&lenia.pattern),
        }
    }

    fn pattern_mut(&mut self) -> Option<&mut Pattern> {
        match self {
            Self::Flat(pattern) => Some(pattern),
            Self::Volume(..) => None,
            Self::Lenia(lenia) => Some(&mut lenia.pattern),
        }
    }

    /// Sets the pattern's name, unless the file states one.
    pub fn give_name(&mut self, name: &str) {
        if let Some(pattern) = self.pattern_mut() {
            pattern.header.name.get_or_insert_with(|| name.to_owned());
        }
    }

    /// A warning about something doubtful in the file, which was read all the same.
    pub fn warning(&self) -> Option<String> {
        match self {
            Self::Flat(pattern) => pattern.header.doubts.warning(),
            Self::Volume(_, origin) => origin.doubts.warning(),
            Self::Lenia(lenia) => lenia.pattern.header.doubts.warning(),
        }
    }

    fn doubts_mut(&mut self) -> &mut Doubts {
        match self {
            Self::Flat(pattern) => &mut pattern.header.doubts,
            Self::Volume(_, origin) => &mut origin.doubts,
            Self::Lenia(lenia) => &mut lenia.pattern.header.doubts,
        }
    }

    /// The pattern's name and author, if the file states them.
    pub fn caption(&self) -> Option<String> {
        self.pattern()?.caption()
    }

    /// The pattern's size and its number of runs or cells, which tell most patterns apart.
    pub fn summary(&self) -> String {
        let of_runs = |it: &Pattern| format!("{} runs in {}", it.runs.len(), it.bounds.size());
        match self {
            Self::Flat(pattern) => of_runs(pattern),
            Self::Volume(volume, _) => {
                format!("{} cells in {}", volume.population(), volume.extent())
            }
            Self::Lenia(lenia) => of_runs(&lenia.pattern),
        }
    }

    pub fn description(&self) -> String {
        match self {
            Self::Flat(pattern) => pattern.description(),
            Self::Volume(volume, _) => {
                format!("A volume of {} under {}", volume.extent(), self.rule().name())
            }
            Self::Lenia(lenia) => lenia.pattern.description(),
        }
    }
}
