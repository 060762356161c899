//! The commands that a key or a button can give, and the key bindings. A *scene* is a ready-made
//! show that plays instead of the user's board. The *stamp* is a pattern held for placing.

use std::path::PathBuf;

use macroquad::miniquad::KeyCode;

use super::library::Use;
use super::pointer::{BoardInput, PointerTool};
use crate::app::board::BoardId;
use crate::app::settings::{Mark, SettingChange};
use crate::ui::input::Chord;
use crate::ui::input::Chord::{Command, Key, Typed};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Panel {
    Boards,
    Help,
    /// The commands that have no place on the bar.
    Menu,
    Patterns,
    Settings,
    Sightings,
    /// The offer to install, at the first opening of the app.
    #[cfg_attr(target_family = "wasm", expect(dead_code))]
    Welcome,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Naming {
    Pattern { text: String, extension: &'static str },
    Theme,
    Rename(PathBuf),
}

/// A command that the interface cannot perform itself, and passes to the program that hosts it.
#[derive(Clone, Debug, PartialEq)]
pub enum Request {
    ChangeSetting(SettingChange),
    /// Saves or renames a file. With `consent`, it may replace or hide another of the same name.
    Name {
        naming: Naming,
        name: String,
        consent: bool,
    },
    DeletePattern(PathBuf),
    Screenshot,
    ListBoards,
    ListSightings,
    RestoreBoard(BoardId),
    SetPinned(BoardId, bool),
    /// Adds a copy of the user's board to the kept boards, pinned so that it is never dropped.
    PinBoard,
    /// Makes the current temporary board the one that is resumed at every start.
    KeepTryOut,
    /// Moves this many scenes forward, or back if negative.
    GoToScene(i64),
    MarkScene(String, Mark),
    ShowOwnBoard,
    System(SystemRequest),
}

/// A command that needs the desktop or the browser.
#[derive(Clone, Debug, PartialEq)]
pub enum SystemRequest {
    Copy(String),
    Paste,
    PickFile,
    Fullscreen,
    /// Runs dusklife with these arguments.
    Install(&'static [&'static str]),
    /// Downloads a file with this name and this text.
    Download(String, String),
    /// Copies a link that opens this RLE text.
    Link(String),
    Quit,
    QuitUnsaved,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Action {
    Pause,
    Forward,
    Back,
    Faster,
    Slower,
    /// Leaves the scene, and shows the user's own board.
    LeaveScene,
    /// Gives the scene on show this mark, or takes it away again.
    Mark(Mark),
    /// Goes to this scene, if the playlist has it.
    ShowScene(String),
    Soup,
    Clear,
    Undo,
    Redo,
    /// Shows or hides the editing tools.
    Tools,
    Take(PointerTool),
    Board(BoardInput),
    Zoom(f64),
    Pan(f64, f64),
    Fit,
    /// Dives into the board's cells, or comes up again.
    Dive,
    Rotate,
    Flip,
    /// Sets the stamp down where a finger has aimed it.
    PlaceStamp,
    /// Opens the stamp's pattern as a board of its own.
    OpenStamp,
    SelectAll,
    Copy,
    Cut,
    Delete,
    /// Saves the selection as a pattern, or the whole board if nothing is selected.
    Save,
    Population,
    Toggle(Panel),
    ClosePanel,
    AskName(Naming),
    /// Dismisses the panel, the stamp, the selection, the keyboard focus, a dive or the tools, or else
    /// quits.
    Escape,
    Request(Request),
    System(SystemRequest),
    /// Stamps or opens the pattern with this index in the open panel.
    Choose(usize, Use),
    /// Reads pasted text as a pattern, and makes it the stamp.
    PickUp(String),
    Say(String),
}

impl From<Request> for Action {
    fn from(request: Request) -> Self {
        Self::Request(request)
    }
}

impl Action {
    pub fn repeats(&self) -> bool {
        use Action::*;
        matches!(self, Forward | Back | Faster | Slower | Undo | Redo | Zoom(_) | Pan(..))
    }
}

pub struct Binding {
    /// The keys as shown to the user. `Ctrl` stands for Cmd on macOS.
    pub keys: &'static str,
    pub meaning: &'static str,
    pub chords: &'static [(Chord, Action)],
}

macro_rules! bindings {
    ($($group:literal { $($keys:literal, $meaning:literal $(, $chord:expr => $action:expr)*;)* })*) => {
        &[$(($group, &[$(Binding { keys: $keys, meaning: $meaning, chords: &[$(($chord, $action)),*] }),*])),*]
    };
}

/// The key bindings, in the groups that the help panel and `docs/controls.md` list. A button takes
/// its name from the `meaning` of its action's binding.
pub const BINDINGS: &[(&str, &[Binding])] = bindings! {
    "Watching" {
        ">", "Next scene", Typed('>') => Action::Request(Request::GoToScene(1)), Key(KeyCode::PageDown) => Action::Request(Request::GoToScene(1));
        "<", "Previous scene", Typed('<') => Action::Request(Request::GoToScene(-1)), Key(KeyCode::PageUp) => Action::Request(Request::GoToScene(-1));
        "O", "Your own board", Typed('o') => Action::Request(Request::ShowOwnBoard);
        "Y", "Like this scene", Typed('y') => Action::Mark(Mark::Liked);
        "X", "Hide this scene", Typed('x') => Action::Mark(Mark::Hidden);
        "Space", "Pause or run", Typed(' ') => Action::Pause;
        "Z", "Dive into a cell", Typed('z') => Action::Dive;
        "S", "Settings", Typed('s') => Action::Toggle(Panel::Settings), Command(',') => Action::Toggle(Panel::Settings);
        "T", "Tools", Typed('t') => Action::Tools;
        "Q", "Quit", Typed('q') => Action::System(SystemRequest::Quit), Command('q') => Action::System(SystemRequest::Quit);
    }
    "Stepping" {
        ".", "Step forward", Typed('.') => Action::Forward;
        ",", "Step back", Typed(',') => Action::Back;
    }
    "Controls" {
        "Tab", "Go to the next control";
        "Enter", "Use it, or open the stamp", Key(KeyCode::Enter) => Action::OpenStamp;
        "Esc", "Close, put away, or quit", Key(KeyCode::Escape) => Action::Escape;
        "?", "Help", Typed('?') => Action::Toggle(Panel::Help), Key(KeyCode::F1) => Action::Toggle(Panel::Help);
    }
    "Looking closer" {
        "+", "Faster", Typed('+') => Action::Faster, Typed('=') => Action::Faster;
        "-", "Slower", Typed('-') => Action::Slower;
        "F", "Fullscreen", Typed('f') => Action::System(SystemRequest::Fullscreen), Key(KeyCode::F11) => Action::System(SystemRequest::Fullscreen);
        "Wheel, ] [", "Zoom", Typed(']') => Action::Zoom(1.25), Typed('[') => Action::Zoom(0.8);
        "Arrows", "Pan",
            Key(KeyCode::Left) => Action::Pan(1.0, 0.0), Key(KeyCode::Right) => Action::Pan(-1.0, 0.0),
            Key(KeyCode::Up) => Action::Pan(0.0, 1.0), Key(KeyCode::Down) => Action::Pan(0.0, -1.0);
        "Middle drag", "Pan";
        "0", "Fit", Typed('0') => Action::Fit;
        "G", "Population", Typed('g') => Action::Population;
        "V", "Sightings", Typed('v') => Action::Toggle(Panel::Sightings);
        "I", "Save a screenshot", Typed('i') => Action::Request(Request::Screenshot);
    }
    "Drawing" {
        "D", "Pencil", Typed('d') => Action::Take(PointerTool::Draw);
        "E", "Eraser", Typed('e') => Action::Take(PointerTool::Erase);
        "B", "Selection box", Typed('b') => Action::Take(PointerTool::Select);
        "H", "Hand, to pan", Typed('h') => Action::Take(PointerTool::Pan);
        "Left drag", "Use the tool, or else pan";
        "Right drag", "Erase, with the tools out";
        "Ctrl+Z", "Undo", Command('z') => Action::Undo;
        "Ctrl+Y", "Redo", Command('y') => Action::Redo, Command('Z') => Action::Redo;
    }
    "Selections and stamps" {
        "Shift+drag", "Select";
        "Ctrl+A", "Select all", Command('a') => Action::SelectAll;
        "Ctrl+C", "Copy as RLE", Command('c') => Action::Copy;
        "Ctrl+X", "Cut", Command('x') => Action::Cut;
        "Ctrl+V", "Paste", Command('v') => Action::System(SystemRequest::Paste);
        "Delete", "Delete the selection", Key(KeyCode::Delete) => Action::Delete, Key(KeyCode::Backspace) => Action::Delete;
        "R", "Rotate the stamp", Typed('r') => Action::Rotate;
        "M", "Flip the stamp", Typed('m') => Action::Flip;
    }
    "Boards and files" {
        "N", "New board", Typed('n') => Action::Soup;
        "C", "Clear", Typed('c') => Action::Clear;
        "P", "Patterns", Typed('p') => Action::Toggle(Panel::Patterns);
        "Ctrl+O", "Open a file", Command('o') => Action::System(SystemRequest::PickFile);
        "Ctrl+S", "Save a pattern", Command('s') => Action::Save;
        "L", "Kept boards", Typed('l') => Action::Toggle(Panel::Boards);
        "K", "Keep a try-out", Typed('k') => Action::Request(Request::KeepTryOut);
    }
};

fn bindings() -> impl Iterator<Item = &'static Binding> {
    BINDINGS.iter().flat_map(|it| it.1)
}

pub fn bound_to(chord: Chord) -> Option<&'static Action> {
    let chord = if let Typed(letter) = chord { Typed(letter.to_ascii_lowercase()) } else { chord };
    bindings().flat_map(|it| it.chords).find(|it| it.0 == chord).map(|it| &it.1)
}

/// The name of an action's button.
pub fn name_of(action: &Action) -> &'static str {
    binding_of(action).map_or("Menu", |it| it.meaning)
}

pub fn binding_of(action: &Action) -> Option<&'static Binding> {
    bindings().find(|binding| binding.chords.iter().any(|it| it.1 == *action))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_key_has_two_meanings_and_the_manual_lists_each() {
        let manual = include_str!("../../../docs/controls.md");
        for Binding { keys, meaning, chords } in bindings() {
            assert!(manual.contains(&format!("| `{keys}` | {meaning}")), "{keys}");
            for (chord, action) in chords.iter() {
                assert_eq!(bound_to(*chord), Some(action));
            }
        }
    }

    #[test]
    fn the_keys_of_the_first_release_keep_their_meanings() {
        let released = "Space Pause|. Step forward|, Step back|+ Faster|- Slower|N New|C Clear|D Pencil|\
            E Eraser|B Selection|H Hand|Arrows Pan|0 Fit|F Fullscreen|Ctrl+Z Undo|Ctrl+Y Redo|\
            Ctrl+A Select all|Ctrl+C Copy|Ctrl+X Cut|Ctrl+V Paste|Delete Delete|R Rotate|M Flip|\
            P Patterns|Ctrl+S Save a pattern|S Settings|G Population|I Save a screenshot|? Help|\
            Esc Close|Q Quit";
        for (keys, meaning) in released.split('|').filter_map(|it| it.split_once(' ')) {
            assert!(
                bindings().any(|it| it.keys == keys && it.meaning.starts_with(meaning)),
                "{keys}"
            );
        }
    }
}
