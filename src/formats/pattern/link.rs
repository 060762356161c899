//! Finds the pattern in a link to dusklife's web page, such as `https://…/#pattern=…&theme=…`.

pub struct Link {
    pub pattern: String,
    pub rule: Option<String>,
}

/// The part after the `#`, if the text starts with such a link.
fn fragment(text: &str) -> Option<&str> {
    let (address, fragment) = text.trim_start().split_once('#')?;
    let is_address = address.contains(['/', '.', ':'])
        && !address.contains(char::is_whitespace)
        && !address.starts_with('!');
    let first_word = fragment.split(char::is_whitespace).next()?;
    (is_address && first_word.split('&').any(|it| it.starts_with("pattern="))).then_some(fragment)
}

pub fn is_link(text: &str) -> bool {
    fragment(text).is_some()
}

pub fn read(text: &str) -> Option<Link> {
    // Mail programs wrap long links, and put them in brackets.
    let mut fragment: String = fragment(text)?.split_whitespace().collect();
    fragment.truncate(fragment.trim_end_matches(['>', ')', '"', '…']).len());
    // A link that was cut short may end inside an escape.
    if let Some(at) = fragment.rfind('%').filter(|at| fragment.len() - at < 3) {
        fragment.truncate(at);
    }
    let part = |name: &str| {
        let mut parts = form_urlencoded::parse(fragment.as_bytes());
        parts.find(|it| it.0 == name).map(|it| it.1.into_owned())
    };
    Some(Link { pattern: part("pattern")?, rule: part("rule") })
}

impl Link {
    /// Whether the pattern is RLE that lacks its final `!`. The page always writes one.
    pub fn is_cut_short(&self) -> bool {
        let mut lines = self.pattern.lines().filter(|it| !it.starts_with('#'));
        let is_header = |line: &str| super::rle::is_header(line) || line.trim() == "x";
        lines.clone().any(is_header) && !lines.any(|it| it.contains('!'))
    }
}

#[cfg(test)]
mod tests {
    use crate::formats::pattern_file::PatternFile;

    const GLIDERS: &str = "x = 13, y = 3, rule = B36/S23\nbo$2bo$3o7b3o!";
    const CELLS: &str = "x+%3D+13%2C+y+%3D+3%2C+rule+%3D+B36%2FS23%0Abo%242bo%243o7b3o%21";

    #[test]
    fn a_link_reads_as_its_pattern_however_it_is_pasted() {
        let link = format!("https://example.org/life/#pattern={CELLS}&theme=paper");
        for text in [
            link.clone(),
            format!("  <{link}>\n"),
            format!("[glider]({link})"),
            link.replace("%0A", "%0A\n"),
            format!("file:///home/me/index.html#theme=oled&pattern={CELLS}"),
        ] {
            assert_eq!(PatternFile::read(&text, None), PatternFile::read(GLIDERS, None), "{text}");
        }
        let ruled = PatternFile::read("http://a.b/#pattern=3o!&rule=seeds", None).unwrap();
        assert_eq!(ruled.rule().name(), "seeds");
    }

    #[test]
    fn a_link_that_is_cut_anywhere_gets_a_warning_or_an_error() {
        for length in 0..CELLS.len() {
            let text = format!("https://example.org/#pattern={}", &CELLS[..length]);
            let message = match PatternFile::read(&text, None) {
                Ok(file) => file.warning().unwrap_or_default(),
                Err(mistake) => mistake.message,
            };
            assert!(
                length < 5 && !message.is_empty() || message.contains("cut short"),
                "{text}: {message}"
            );
        }
    }

    #[test]
    fn a_link_in_a_comment_does_not_replace_the_files_cells() {
        let text = format!("#C https://example.org/#pattern={CELLS}\n2o$2o!");
        assert_eq!(PatternFile::read(&text, None).unwrap().pattern().unwrap().bounds.width(), 2);
    }
}
