//! After every step of any run, all that would be saved reads back equal.
//!
//! The first board has run with gliders, so that it has every cache. Each step is checked before a
//! generation can bring a stale cache up to date, and by the reader itself, with no backup behind it.

use proptest::prelude::*;
use proptest::sample::select;

use super::*;
use crate::app::editor::Stamp;
use crate::store::boards::format;
use crate::testing::strategies::seeded;
use crate::world::{Snapshot, World};

#[derive(Clone, Debug)]
enum Step {
    Set(&'static str, &'static str),
    TogglePause,
    GoToScene(i64),
    OwnBoard,
    Resize(u32, u32),
    Stroke(Tool, i64),
    Stamp(&'static str),
    DeleteAll,
    Open(&'static str),
    StartOver(Start),
    Undo,
    Redo,
    Back,
    Forward,
    Restore(usize),
    Play(u32),
    Restart,
}

/// One of each kind of world, and of each kind of flat rule and edges.
const RULES: [&str; 8] = [
    "life",
    "life:T50,50",
    "highlife:P70,20",
    "star-wars",
    "B2/S34H",
    "B013568/S01",
    "4555",
    "Lenia:R5,T5,m0.15,s0.03",
];

fn steps() -> impl Strategy<Value = Step> {
    let set = |name, values: &'static [&'static str]| {
        select(values).prop_map(move |value| Step::Set(name, value))
    };
    let starts = &[Start::Soup, Start::Empty, Start::Seed, Start::Kaleidoscope][..];
    let simple = &[
        Step::TogglePause,
        Step::OwnBoard,
        Step::DeleteAll,
        Step::Undo,
        Step::Redo,
        Step::Back,
        Step::Forward,
        Step::Restart,
    ][..];
    prop_oneof![
        3 => set("rule", &RULES),
        2 => set("edges", &["wrap", "dead", "infinite"]),
        3 => set("cell_size", &["3", "6", "7", "20"]),
        2 => set("theme", &["twilight", "neon", "territories"]),
        1 => set("volume_size", &["8", "12"]),
        1 => set("start", &["auto", "empty", "gosper-gun"]),
        1 => set("enabled", &["true", "false"]),
        1 => set("play", &["", "brain", "gun,territories,planet,abyss"]),
        1 => select(&[-1, 1][..]).prop_map(Step::GoToScene),
        2 => (1..600u32, 1..400u32).prop_map(|(width, height)| Step::Resize(width, height)),
        2 => (select(&[Tool::Draw, Tool::Erase][..]), -9..70i64).prop_map(|(tool, x)| Step::Stroke(tool, x)),
        1 => select(&["glider", "orbium"][..]).prop_map(Step::Stamp),
        1 => select(&["glider", "diehard", "orbium"][..]).prop_map(Step::Open),
        1 => select(starts).prop_map(Step::StartOver),
        1 => (0..3usize).prop_map(Step::Restore),
        7 => select(simple),
        4 => select(&[1, 2, 10][..]).prop_map(Step::Play),
    ]
}

/// Some steps are refused, as they would be on screen.
fn take(step: &Step, host: &mut Host) -> Result<(), String> {
    let saver = &mut host.saver;
    match *step {
        Step::Set(name, value) => {
            let change = SettingChange::new(key(name), value);
            host.change(&change).map_err(|error| error.to_string())?
        }
        Step::TogglePause => saver.handle(Event::TogglePause),
        Step::GoToScene(turns) => host.go_to_scene(turns).unwrap(),
        Step::OwnBoard => saver.handle(Event::ShowOwnBoard),
        Step::Resize(width, height) => saver.handle(Event::Resized(screen(width, height))),
        Step::Stroke(tool, x) => {
            saver.edit(Edit::Press(tool, Point::new(x, 3)))?;
            saver.edit(Edit::Drag(Point::new(20, 30)))?;
            saver.edit(Edit::Release)?
        }
        Step::Stamp(name) => {
            let file = library::open_pattern(name.as_ref(), None, None).unwrap();
            saver.edit(Edit::Hold(Stamp::new(&file, &saver.player().own.board.world.rule())?))?;
            saver.edit(Edit::Press(Tool::Draw, Point::new(15, 15)))?
        }
        Step::DeleteAll => {
            saver.edit(Edit::SelectAll)?;
            saver.edit(Edit::Delete)?
        }
        Step::Open(name) => saver.edit(Edit::Open(pattern(name)))?,
        Step::StartOver(ref start) => saver.edit(Edit::StartOver(start.clone()))?,
        Step::Undo => saver.edit(Edit::Undo)?,
        Step::Redo => saver.edit(Edit::Redo)?,
        Step::Back => saver.edit(Edit::StepBack)?,
        Step::Forward => saver.handle(Event::StepForward),
        Step::Restore(index) => {
            let label = host.kept_boards().into_iter().nth(index).ok_or("there is none")?;
            host.restore(label.id).unwrap()
        }
        Step::Play(seconds) => host.play(seconds),
        Step::Restart => host.finish().unwrap(),
    }
    Ok(())
}

fn text_of(saved: &Saved) -> String {
    format::encode(saved, None).unwrap().pieces.concat()
}

/// The rule, the edges and the cells, now and a few generations on.
fn course(snapshot: &Snapshot, host: &Host) -> Vec<String> {
    let mut world =
        World::resume(snapshot.clone(), Size::new(60, 40), host.saver.player().own.setup.policy());
    let mut course =
        vec![world.rule().to_string(), world.topology().to_string(), world.to_file().0];
    (0..3).for_each(|_| _ = world.step());
    course.push(world.to_file().0);
    course
}

fn check(saved: &Saved, host: &Host) -> Result<(), TestCaseError> {
    let text = text_of(saved);
    let read = format::read(&text).map_err(|error| TestCaseError::fail(format!("{error:#}")))?;
    prop_assert!(!read.is_garbled);
    // The reader drops a cache that does not fit, which then is missing from the second text.
    let again = text_of(&read.saved);
    prop_assert_eq!(text.lines().skip(3).zip(again.lines().skip(3)).find(|it| it.0 != it.1), None);
    prop_assert_eq!(text.len(), again.len());
    prop_assert_eq!(course(&read.saved.world, host), course(&saved.world, host));
    Ok(())
}

proptest! {
    #![proptest_config(seeded(120))]

    #[test]
    fn after_every_step_all_that_would_be_saved_reads_back_equal(
        rule in select(&RULES[..]),
        steps in prop::collection::vec(steps(), 1..30),
    ) {
        let user = User::new();
        user.configure(&format!("life = {{ rule = '{rule}', volume_size = 12 }}"));
        let mut host = user.start("");
        host.play(3);
        for step in steps {
            let _ = take(&step, &mut host);
            if let Step::Restart = step {
                drop(host);
                host = user.start("");
                prop_assert!(!user.path("session.damaged-1.toml").exists());
            }
            let kept = host.saver.take_kept();
            let shown = [Some(host.saver.save()), host.saver.player().save_scene()];
            for saved in shown.iter().flatten().chain(kept.iter().map(|it| &it.saved)) {
                check(saved, &host)?;
            }
            host.saving.keep(kept);
        }
    }
}
