//! Tells a file that `install` wrote from one that the user has written or changed.

/// The evidence by which an existing file counts as written by `install`.
#[derive(Debug)]
pub enum Claim {
    /// The file is a copy of the program, in a folder that only dusklife uses.
    Program,
    /// The file is a record, in a folder that only dusklife uses.
    Private,
    /// The file is exactly what `install` would write.
    ByContent,
    /// The file starts the program, and is what `install` wrote but for the program's path.
    Launcher {
        /// The program's path, escaped as it is in the file.
        program: String,
        /// The file's text with this program and the config folder that was last installed.
        installed: String,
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
        let (program, installed, mark) = match self {
            Self::Program | Self::Private => return Author::Install,
            _ if found == wanted => return Author::Install,
            Self::ByContent => return Author::User,
            Self::Launcher { program, installed, mark } => (program, installed, mark),
        };
        let found = String::from_utf8_lossy(found);
        let pieces: Vec<&str> = installed.split(program).collect();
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
