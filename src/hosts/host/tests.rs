//! Whole runs of a display, with real files and no window.

use std::fs;
use std::path::PathBuf;

use proptest::prelude::*;

use super::*;
use crate::app::editor::Tool;
use crate::base::geometry::{Point, Size};
use crate::render::camera::Screen;
use crate::render::panes::Panes;
use crate::store::boards::Keeper;
use crate::store::library;
use crate::testing::strategies::seeded;
use crate::world::policy::Start;

struct User(tempfile::TempDir);

fn screen(width: u32, height: u32) -> Panes {
    Screen { pixels: Size::new(width, height), density: 1.0 }.into()
}

fn pattern(name: &str) -> BoardSource {
    BoardSource::of(&library::open_pattern(name.as_ref(), None, None).unwrap(), None, 1).unwrap()
}

impl User {
    fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    /// With an everyday board of generation 300. Also returns its cells.
    fn with_board() -> (Self, String) {
        let user = Self::new();
        let cells = user.visit("", 20);
        (user, cells)
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    fn configure(&self, config: &str) {
        let _ = fs::remove_file(self.path("config.toml"));
        fs::write(self.path("config.toml"), config).unwrap();
    }

    /// `line` has a pattern and flags such as `--rule=seeds`.
    fn start(&self, line: &str) -> Host {
        let mut options = HostOptions {
            folder: Folder::find(Some(self.0.path().to_owned())),
            overrides: Overrides::default(),
            source: BoardSource::New { seed: 5 },
            fresh: false,
            resume: None,
            storage: BoardStorage::Saved(None),
            is_attended: true,
        };
        for word in line.split_whitespace() {
            match word.split_once('=').unwrap_or((word, "")) {
                ("--rule", rule) => options.overrides.rule = rule.parse().ok(),
                ("--edges", edges) => options.overrides.topology = edges.parse().ok(),
                ("--theme", theme) => options.overrides.theme = Some(theme.into()),
                ("--cell-size", size) => options.overrides.cell_size = size.parse().ok(),
                ("--fresh", _) => {
                    (options.fresh, options.source) = (true, BoardSource::New { seed: 6 })
                }
                ("--saver", _) => options.is_attended = false,
                ("--link", _) => options.storage = BoardStorage::Link,
                (name, _) => options.source = pattern(name),
            }
        }
        HostBuilder::new(options).unwrap().start(screen(360, 240))
    }

    /// Runs for so many seconds and quits. Returns the cells at the end.
    fn visit(&self, line: &str, seconds: u32) -> String {
        let mut host = self.start(line);
        host.play(seconds);
        host.finish().unwrap();
        host.cells()
    }

    /// The cells of each kept board, the newest first.
    fn shelf(&self) -> Vec<String> {
        let mut keeper = Keeper::new(Some(self.0.path()), None);
        keeper
            .labels()
            .iter()
            .map(|it| keeper.load(it.id).unwrap().world.content().to_file().0)
            .collect()
    }
}

impl Host {
    fn play(&mut self, seconds: u32) {
        for _ in 0..10 * seconds {
            self.saver.advance(Duration::from_millis(100));
        }
        self.saving.attend(&mut self.saver, &mut self.notices);
    }

    fn cells(&self) -> String {
        self.saver.world().to_file().0
    }

    fn pick(&mut self, name: &'static str, value: &str) {
        let table = if ["theme", "cell_size"].contains(&name) { "look" } else { "life" };
        self.change(&SettingChange { table, name, value: value.into() }).unwrap();
    }

    fn edit(&mut self, edit: Edit) {
        self.saver.edit(edit).unwrap();
    }

    fn reread(&mut self) {
        self.reload(&self.saver.setup().overrides.clone());
    }
}

#[test]
fn a_try_out_leaves_the_session_untouched_and_resumes_when_started_the_same_way() {
    let (user, everyday) = User::with_board();
    let session = user.read("session.toml");
    let lines = [
        "--rule=seeds",
        "--rule=4555",
        "--edges=dead",
        "--theme=neon",
        "--cell-size=3",
        "glider",
        "gosper-gun",
        "pulsar",
    ];
    let ends = lines.map(|line| user.visit(line, 5));
    assert_eq!(user.read("session.toml"), session);
    for (line, end) in lines.into_iter().zip(ends) {
        assert_eq!(user.visit(line, 0), end, "{line}");
    }
    assert_eq!((user.visit("--saver", 0), user.shelf().len()), (everyday, lines.len()));
}

#[test]
fn flags_that_change_no_cell_show_the_everyday_board() {
    let (user, _) = User::with_board();
    let later = user.visit("--theme=oled --cell-size=6 --rule=life --edges=wrap", 2);
    assert_eq!((user.visit("", 0), user.shelf().len()), (later, 0));
}

#[test]
fn the_first_board_becomes_the_everyday_one() {
    for line in ["--rule=highlife", "gosper-gun"] {
        let user = User::new();
        user.visit(line, 2);
        let later = user.visit(line, 2);
        assert!(later.contains("Gen=60") && user.visit("", 0) == later, "{line}");
    }
    let user = User::new();
    let neon = user.visit("--theme=neon", 2);
    user.visit("", 2);
    assert_eq!(user.visit("--theme=neon", 0), neon);
}

#[test]
fn a_try_out_can_be_made_the_everyday_board() {
    for line in ["--rule=maze", "--theme=neon", "gosper-gun", "--link acorn"] {
        let (user, everyday) = User::with_board();
        let mut host = user.start(line);
        host.play(2);
        host.save();
        assert!(host.status().try_out.is_some());
        host.keep_try_out().unwrap();
        assert_eq!(host.status(), SaveStatus::default());
        host.finish().unwrap();
        assert_eq!((user.visit("", 0), user.shelf()), (host.cells(), vec![everyday]), "{line}");
    }
}

#[test]
fn going_back_in_the_panel_brings_the_board_back_and_so_does_undo() {
    for (name, others, usual) in [
        ("rule", &["maze", "b", "B3/S23:T10,10", "4555", "sun"][..], "life"),
        ("edges", &["dead", "infinite"], "wrap"),
        ("cell_size", &["2", "40"], "6"),
        ("theme", &["neon", "territories"], "twilight"),
    ] {
        let (user, everyday) = User::with_board();
        let mut host = user.start("");
        for value in others {
            host.pick(name, value);
            host.play(2);
        }
        let last = host.cells();
        host.pick(name, usual);
        assert_eq!(host.cells(), everyday, "{name}");
        host.edit(Edit::Undo);
        assert_eq!(host.cells(), last, "{name}");
        others.iter().for_each(|_| host.edit(Edit::Undo));
        host.finish().unwrap();
        assert_eq!(user.visit("", 0), everyday, "{name}");
        assert!(!user.shelf().contains(&everyday), "{name}");
    }
}

#[test]
fn going_back_in_the_config_brings_the_board_back_in_a_later_run() {
    let (user, everyday) = User::with_board();
    let configs = [
        "life.rule = 'maze'",
        "life.rule = '4555'",
        "life.rule = '4555'\nlook.theme = 'neon'",
        "look.theme = 'neon'",
    ];
    let ends = configs.map(|config| {
        user.configure(config);
        user.visit("", 3)
    });
    for (config, end) in
        [("", &everyday), (configs[0], &ends[0]), (configs[1], &ends[2]), (configs[3], &ends[3])]
    {
        user.configure(config);
        assert_eq!(&user.visit("", 0), end, "{config}");
    }
}

#[test]
fn picking_the_usual_rule_in_a_try_out_goes_to_the_everyday_board() {
    let (user, everyday) = User::with_board();
    let mut host = user.start("--rule=seeds");
    host.play(2);
    let seeds = host.cells();
    host.pick("rule", "life");
    assert_eq!((host.cells(), host.status().try_out), (everyday, None));
    host.finish().unwrap();
    assert_eq!(user.visit("--rule=seeds", 0), seeds);
}

#[test]
fn a_cell_size_chosen_while_visiting_a_link_costs_no_board() {
    let (user, everyday) = User::with_board();
    let mut host = user.start("--link glider");
    host.pick("cell_size", "40");
    host.finish().unwrap();
    user.visit("", 1);
    assert_eq!(user.shelf(), [everyday]);
}

#[test]
fn whatever_is_replaced_goes_on_the_shelf_and_can_be_restored() {
    let edits = [
        Edit::StartOver(Start::Empty),
        Edit::StartOver(Start::Soup),
        Edit::Open(pattern("glider")),
        Edit::Press(Tool::Draw, Point::ORIGIN),
    ];
    for edit in edits.map(Some).into_iter().chain([None]) {
        let (user, everyday) = User::with_board();
        let mut host = user.start(if edit.is_some() { "" } else { "--fresh" });
        edit.into_iter().for_each(|edit| host.edit(edit));
        host.play(1);
        host.finish().unwrap();
        assert_eq!(user.shelf(), [everyday.as_str()]);
        let mut host = user.start("--rule=maze");
        let id = host.kept_boards()[0].id;
        host.restore(id).unwrap();
        host.finish().unwrap();
        assert_eq!(user.visit("", 0), everyday);
    }
}

#[test]
fn clearing_and_undoing_again_and_again_takes_one_place_on_the_shelf() {
    let (user, everyday) = User::with_board();
    let mut host = user.start("");
    for edit in
        (0..9).map(|it| if it % 2 == 0 { Edit::StartOver(Start::Empty) } else { Edit::Undo })
    {
        host.edit(edit);
        host.play(0);
    }
    host.finish().unwrap();
    assert_eq!(user.shelf(), [everyday]);
}

#[test]
fn a_paused_drawing_reopens_paused_and_a_screensaver_keeps_it_before_it_runs() {
    let user = User::new();
    let mut host = user.start("");
    host.saver.handle(Event::TogglePause);
    host.edit(Edit::StartOver(Start::Empty));
    host.edit(Edit::Press(Tool::Draw, Point::new(9, 9)));
    host.finish().unwrap();
    assert_eq!(user.visit("", 5), host.cells());
    let revived = user.visit("--saver", 20);
    assert!(revived.len() > 200 && user.shelf()[0] == host.cells(), "{revived}");
}

#[cfg(unix)]
#[test]
fn under_a_dangling_or_mistaken_config_the_last_good_settings_stand() {
    let user = User::new();
    user.configure("life.rule = 'highlife'\nlook.theme = 'neon'");
    let everyday = user.visit("", 2);
    user.configure("[life");
    for cause in ["config.toml:1", "config.toml is a link to gone/life.toml, which is missing"] {
        let mut host = user.start("");
        assert!(host.notices().any(|it| it.contains(cause)), "{cause}");
        assert_eq!((&*host.saver.setup().theme().name, host.cells()), ("neon", everyday.clone()));
        host.finish().unwrap();
        fs::remove_file(user.path("config.toml")).unwrap();
        std::os::unix::fs::symlink("gone/life.toml", user.path("config.toml")).unwrap();
    }
    assert!(user.shelf().is_empty());
}

#[test]
fn a_second_copy_says_why_it_does_not_save_and_takes_over_when_the_first_ends() {
    let (user, _) = User::with_board();
    let (mut first, mut second) = (user.start(""), user.start(""));
    assert!(
        second
            .status()
            .unsaved
            .is_some_and(|it| it.contains("another dusklife") && it.contains("Quit"))
    );
    first.play(1);
    second.play(2);
    first.finish().unwrap();
    let start = Instant::now();
    while second.status().unsaved.is_some() {
        assert!(start.elapsed() < Duration::from_secs(60));
        std::thread::sleep(Duration::from_millis(20));
        second.attend();
    }
    assert_eq!(second.notices().count(), 0);
    drop(second.saving.keeper());
    let cells = second.cells();
    drop(second);
    assert_eq!((user.visit("", 0), user.shelf()), (cells, vec![first.cells()]));
}

#[derive(Clone, Debug)]
enum Deed {
    Quit(&'static str),
    Kill(&'static str),
    Configure(&'static str),
    Pick(&'static str, &'static str),
    Open(&'static str),
    StartOver(Start),
    Draw,
    Undo,
    Redo,
    Resize(u32, u32),
    KeepTryOut,
    Restore(usize),
    Wait(u32),
}

fn deeds() -> impl Strategy<Value = Deed> {
    use prop::sample::select;
    let lines = &[
        "",
        "",
        "--saver",
        "--fresh",
        "--rule=seeds",
        "--rule=4555",
        "--edges=infinite",
        "--theme=neon",
        "--cell-size=20 --fresh",
        "glider",
        "pulsar --saver",
        "--link",
    ][..];
    let configs = &[
        "",
        "life.rule = 'maze'",
        "life.rule = 'life:T9,9'",
        "life.edges = 'dead'",
        "look.cell_size = 30",
        "life = { rule = '4555', volume_size = 8 }",
        "[broken",
    ][..];
    let picks = &[
        ("rule", "life"),
        ("rule", "b"),
        ("rule", "seeds"),
        ("rule", "sun"),
        ("edges", "wrap"),
        ("edges", "infinite"),
        ("theme", "neon"),
        ("cell_size", "6"),
    ][..];
    prop_oneof![
        2 => select(lines).prop_map(Deed::Quit),
        2 => select(lines).prop_map(Deed::Kill),
        3 => select(configs).prop_map(Deed::Configure),
        3 => select(picks).prop_map(|(name, value)| Deed::Pick(name, value)),
        1 => select(&["block", "acorn"][..]).prop_map(Deed::Open),
        1 => select(&[Start::Soup, Start::Empty][..]).prop_map(Deed::StartOver),
        3 => select(&[Deed::Draw, Deed::Undo, Deed::Undo, Deed::Redo, Deed::KeepTryOut][..]),
        1 => (1..500u32, 1..400u32).prop_map(|(width, height)| Deed::Resize(width, height)),
        1 => (0..4usize).prop_map(Deed::Restore),
        3 => (0..3u32).prop_map(Deed::Wait),
    ]
}

/// A board that any harm shows on: still lifes up to its edges, and a blinker, never launched at.
fn fragile_board(user: &User) -> u64 {
    let mut host = user.start("");
    host.edit(Edit::StartOver(Start::Empty));
    let corners = (0..5).flat_map(|x| (0..4).map(move |y| Point::new(1 + 14 * x, 1 + 12 * y)));
    let blocks = corners
        .flat_map(|corner| crate::base::geometry::Rect::new(corner, Size::new(2, 2)).points());
    for cell in blocks.chain((7..10).map(|x| Point::new(x, 7))) {
        host.edit(Edit::Press(Tool::Draw, cell));
    }
    host.finish().unwrap();
    host.saver.world().seed()
}

/// The live cells from their own corner, which growing a board leaves as they are.
fn shape(saved: &Saved) -> Vec<Point> {
    let mut cells = Vec::new();
    saved.world.content().each_run(&mut |run| cells.extend(run.area().points()));
    cells.iter().map(|&cell| cell - cells[0]).collect()
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn nothing_that_is_tried_costs_the_first_board(deeds in prop::collection::vec(deeds(), 1..25)) {
        // Without launches the board's whole history is two pictures.
        let (user, calm) = (User::new(), "gliders.enabled = false\n");
        user.configure(calm);
        let seed = fragile_board(&user);
        let mut host = user.start("");
        let history = [(); 2].map(|()| {
            host.saver.step_forward();
            shape(&host.saver.save())
        });
        host.saver.handle(Event::TogglePause);
        host.play(130);
        // Only the board itself is to count, not the copy that is kept of a drawing.
        host.finish().unwrap();
        fs::remove_dir_all(user.path("boards")).unwrap();
        host = user.start("");

        for deed in deeds {
            // Some are refused, as they would be on screen.
            match deed {
                Deed::Quit(line) | Deed::Kill(line) => {
                    if let Deed::Quit(_) = deed {
                        host.finish().unwrap();
                    }
                    // Whatever has not reached the disk by now is lost.
                    drop(host);
                    host = user.start(line);
                }
                Deed::Configure(config) => {
                    user.configure(&format!("{calm}{config}"));
                    host.reread();
                }
                Deed::Pick(name, value) => {
                    let table = if ["theme", "cell_size"].contains(&name) { "look" } else { "life" };
                    _ = host.change(&SettingChange { table, name, value: value.into() });
                }
                Deed::Open(name) => host.edit(Edit::Open(pattern(name))),
                Deed::StartOver(start) => host.edit(Edit::StartOver(start)),
                Deed::Draw => _ = host.saver.edit(Edit::Press(Tool::Draw, Point::new(3, 1))),
                Deed::Undo => _ = host.saver.edit(Edit::Undo),
                Deed::Redo => _ = host.saver.edit(Edit::Redo),
                Deed::Resize(width, height) => host.saver.handle(Event::Resized(screen(width, height))),
                Deed::KeepTryOut => _ = host.keep_try_out(),
                Deed::Restore(index) => {
                    if let Some(label) = host.kept_boards().get(index) {
                        host.restore(label.id).unwrap();
                    }
                }
                Deed::Wait(seconds) => {
                    host.play(seconds);
                    host.save();
                }
            }
            drop(host.saving.keeper());
            let mut keeper = Keeper::new(Some(user.0.path()), None);
            let mut boards = Vec::from_iter(keeper.read_everyday().unwrap());
            boards.extend(keeper.labels().iter().map(|it| keeper.load(it.id).unwrap()));
            let is_first = |it: &Saved| {
                let running = &it.record.settings.running;
                (it.world.seed(), &*running.rule.name(), &*running.topology.to_string()) == (seed, "life", "wrap") && history.contains(&shape(it))
            };
            prop_assert!(boards.iter().any(is_first), "after {deed:?}");
        }
    }
}
