//! Tells a file that `install` wrote from one that the user has written or changed.

/// The evidence by which an existing file counts as written by `install`.
#[derive(Debug)]
pub enum Claim {
    /// The file is a copy of the program, in a folder that only dusklife uses.
    Program,
    /// The file is exactly what `install` would write.
    ByContent,
    /// The file starts the program, and is what `install` would write but for the program's path.
    Launcher {
        /// The program's path, escaped as it is in the file.
        program: String,
        /// Text that identifies an autostart file as ours even if edited. Menu entries have none.
        mark: Option<&'static str>,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Author {
    Install,
    /// `install` wrote this autostart file, and the user has edited it since.
    Both,
    User,
}

impl Claim {
    /// Decides who wrote the existing content `found`, given that `install` would write `wanted`.
    pub fn author(&self, found: &[u8], wanted: &[u8]) -> Author {
        let (program, mark) = match self {
            Self::Program => return Author::Install,
            _ if found == wanted => return Author::Install,
            Self::ByContent => return Author::User,
            Self::Launcher { program, mark } => (program, mark),
        };
        let [found, wanted] = [found, wanted].map(String::from_utf8_lossy);
        let pieces: Vec<&str> = wanted.split(program).collect();
        let other_program = || Some(found.strip_prefix(pieces[0])?.split_once(pieces.get(1)?)?.0);
        let has_options = |program: &str| program.contains(" -") || program.contains("><");
        if other_program().is_some_and(|it| !has_options(it) && pieces.join(it) == found) {
            Author::Install
        } else if mark.is_some_and(|it| found.contains(it)) {
            Author::Both
        } else {
            Author::User
        }
    }
}
