//! Drawing, the clipboard and the keys, with real X11 input.

use std::fs;
use std::time::Duration;

use rand::{RngExt, SeedableRng};
use x11rb::connection::Connection;
use x11rb::protocol::Event;
use x11rb::protocol::xproto::{
    AtomEnum, ClientMessageEvent, ConnectionExt, EventMask, PropMode, SELECTION_NOTIFY_EVENT,
    SelectionNotifyEvent, WindowClass,
};
use x11rb::wrapper::ConnectionExt as _;

use crate::controls::Controls;
use crate::desktop::{Desktop, Process, is_bright, is_burning};
use crate::user::{Picture, User};
use crate::waiting::{await_steady, eventually};

/// A config for cells of 20 pixels, with cell (0, 0) in the corner.
pub const STEADY: &str = "[look]\ncell_size = 20\ndrift = false\n";

impl Desktop {
    pub fn click_cells(&self, button: u8, cells: &[(u32, u32)]) {
        let click = |&(x, y): &(u32, u32)| {
            format!("mousemove {} {} click {button}", x * 20 + 10, y * 20 + 10)
        };
        self.act(&cells.iter().map(click).collect::<Vec<_>>().join(" "));
    }

    fn quit(&self, mut display: Process) {
        self.act("key q");
        assert_eq!(display.exit_code(), Some(0));
    }
}

impl User {
    #[track_caller]
    pub fn await_text(&self, name: &str, part: &str) {
        let text = || fs::read_to_string(self.path(name)).ok();
        eventually(&format!("{name} has {part}"), || text().filter(|it| it.contains(part)));
    }
}

pub fn saved_cells(user: &User) -> String {
    let session = user.toml("dusklife/session.toml");
    session["board"]["cells"].as_str().unwrap().lines().skip(2).collect()
}

#[test]
#[ignore = "needs Xvfb, openbox, xdotool and Mesa"]
fn a_glider_is_drawn_run_saved_and_after_a_restart_loaded() {
    let desktop = Desktop::new(1_280, 720);
    let user = User::with_config(STEADY);
    let display = desktop.show(&user, "");
    desktop.act("key space c");
    desktop.click_cells(1, &[(3, 2), (4, 3), (2, 4), (3, 4), (4, 4), (9, 9), (12, 9)]);
    desktop.click_cells(3, &[(9, 9)]);
    desktop.act("key ctrl+z ctrl+z ctrl+z ctrl+y ctrl+z");
    desktop.act("key period period period period period comma");
    desktop.act("keydown shift mousemove 10 10 mousedown 1 mousemove 200 200 mouseup 1 keyup shift key ctrl+s");
    desktop.write("../mine");
    desktop.act("key Escape ctrl+s");
    desktop.write("mine");
    let glider = "#N mine\nx = 3, y = 3, rule = B3/S23\nbo$2bo$3o!\n";
    user.await_text("dusklife/patterns/mine.rle", glider);
    desktop.act("key Escape ctrl+s");
    desktop.write("MINE");
    desktop.act("key Escape");
    desktop.quit(display);
    assert_eq!(user.read("dusklife/patterns/mine.rle"), glider);
    assert!(!user.path("dusklife/mine.rle").exists());
    assert_eq!((saved_cells(&user).as_str(), user.saved_generation()), ("3$4bo$5bo$3b3o!", 4));

    let display = desktop.open(&user, "");
    desktop.await_picture("the glider shows", |screen| {
        is_bright(screen.at(90, 70)) && is_bright(screen.at(70, 110))
    });
    // The board was saved while paused, so it opens paused.
    desktop.act("key c p");
    desktop.write("mine");
    desktop.act("key r");
    desktop.click_cells(1, &[(1, 1)]);
    desktop.act("key Escape");
    desktop.await_picture("only the stamp shows", |screen| {
        is_bright(screen.at(10, 10))
            && !is_bright(screen.at(30, 10))
            && screen.part(100, 0, 200, 200).share(is_bright) == 0.0
    });
    desktop.act("key i");
    desktop.quit(display);
    assert_eq!(saved_cells(&user), "o$obo$2o!");
    let screenshot = &user.pictures("dusklife/screenshots/dusklife-0.png")[0];
    assert_eq!(screenshot.width, 1_280);
    assert!(is_bright(screenshot.at(10, 10)));
    assert!(!is_bright(screenshot.at(30, 10)));
}

#[test]
#[ignore = "needs Xvfb, openbox, xdotool, xclip, setxkbmap and Mesa"]
fn patterns_pass_through_the_clipboard_on_any_keyboard_layout() {
    let desktop = Desktop::new(1_280, 720);
    let user = User::with_config(STEADY);
    // The German keyboard swaps Z and Y.
    desktop.tool("setxkbmap de");
    let display = desktop.show(&user, "");
    // macroquad takes a C in the same frame as a Ctrl for a copy, and empties the clipboard.
    desktop.act("key space c");
    // Clearing brings out the tools, and a chosen icon has the colour of a hot cell.
    desktop.await_picture("the board is clear and the tools are out", |screen| {
        screen.part(0, 0, 1_280, 580).share(is_burning) == 0.0
            && screen.part(0, 580, 1_280, 140).share(is_burning) > 0.0
    });
    let _owner = desktop.offer(
        &user,
        "clipboard",
        "Look at this:\r\n\r\nx = 3, y = 2, rule = B3/S23\r\n3o$o!\r\n",
    );
    desktop.act("key ctrl+v");
    desktop.click_cells(1, &[(5, 5), (20, 5)]);
    // Ctrl+X is held for as long as a person would hold it.
    desktop.act("key ctrl+z Escape ctrl+a keydown ctrl+x sleep 0.3 keyup ctrl+x");
    let cut = "x = 3, y = 2, rule = B3/S23\n3o$o!\n";
    eventually("the cells are on the clipboard", || (desktop.clipboard() == cut).then_some(()));
    assert!(desktop.tool("xclip -o -selection clipboard -t TARGETS").contains("UTF8_STRING"));
    desktop.act("key Escape");
    desktop.quit(display);
    assert_eq!(saved_cells(&user), "!");
}

#[test]
#[ignore = "needs Xvfb, openbox, xdotool, xclip and Mesa"]
fn copying_with_held_keys_keeps_the_clipboard_even_when_there_is_nothing_to_copy() {
    let desktop = Desktop::new(800, 600);
    let user = User::with_config(STEADY);
    let window = desktop.play(&user, "");
    desktop.act("key space c");
    desktop.click_cells(1, &[(3, 3), (4, 3)]);
    let hold = |key: &str, seconds: f32| {
        desktop.act(&format!("keydown ctrl sleep 0.05 keydown {key} sleep {seconds} keyup {key} sleep 0.05 keyup ctrl"));
    };
    for (key, seconds) in [("c", 0.15), ("x", 0.15), ("c", 1.0)] {
        hold(key, seconds);
        // The old text can still be there before macroquad empties the clipboard.
        await_steady(Duration::from_millis(400), "the board stays on the clipboard", || {
            desktop.clipboard().contains("3$3b2o!").then_some(())
        });
    }
    // Paste straight after cutting, with Ctrl still down.
    desktop
        .act("keydown ctrl keydown x sleep 0.15 keyup x keydown v sleep 0.15 keyup v keyup ctrl");
    desktop.click_cells(1, &[(10, 10)]);
    window.quit();
    assert_eq!(saved_cells(&user), "3$3b2o7$9b2o!");
}

#[test]
#[ignore = "needs Xvfb, openbox, xdotool and Mesa"]
fn z_dives_into_a_drawing_and_escape_comes_up_to_it_unharmed() {
    let desktop = Desktop::new(800, 600);
    let user = User::with_config(STEADY);
    let mut display = desktop.show(&user, "");
    desktop.act("key c");
    desktop.click_cells(1, &[(19, 14), (20, 14), (21, 14)]);
    // Esc puts the tools away.
    desktop.act("key Escape");
    let lit = |screen: &Picture| screen.part(0, 0, 800, 400).share(is_bright);
    let drawing = lit(&desktop.await_stillness());
    desktop.act("key z");
    desktop.await_picture("the cells have grown", |screen| lit(screen) > 10.0 * drawing);
    desktop.act("key Escape");
    desktop
        .await_picture("the board is back", |screen| (0.5..1.5).contains(&(lit(screen) / drawing)));
    assert!(display.is_running());
    desktop.quit(display);
    assert_eq!(saved_cells(&user), "14$19b3o!");
}

#[test]
#[ignore = "needs Xvfb, openbox, xdotool and Mesa"]
fn mashing_keys_and_buttons_breaks_nothing() {
    // The list leaves out keys that quit or that open another program.
    const KEYS: &str = "a b c d e g h i k l m n o p r s t v x y 0 1 slash period comma plus minus greater less bracketleft \
        bracketright question space Return Return Tab Tab Tab shift+Tab Left Right Up Down Home End Delete BackSpace \
        ctrl+a ctrl+c ctrl+v ctrl+x ctrl+z ctrl+y ctrl+s";
    let desktop = Desktop::new(640, 480);
    let user = User::new();
    // A random click may press Install, so an empty PATH keeps it from starting other programs.
    let start = || {
        let mut window = desktop.start_with(&user, "--seed 1", |it| _ = it.env("PATH", ""));
        eventually("the bar shows", || {
            desktop.act("mousemove 9 9 mousemove 30 30");
            window.controls().iter().any(|it| it.name == "Quit").then_some(())
        });
        window
    };
    let mut window = start();
    let keys = KEYS.split_whitespace().collect::<Vec<_>>();
    let mut rng = rand::rngs::Xoshiro256PlusPlus::seed_from_u64(22);
    for _ in 0..40 {
        let step = |_| {
            let key = keys[rng.random_range(0..keys.len())];
            let button = rng.random_range(1..=5);
            // The bar's last button is Quit, so clicks avoid it.
            let x = rng.random_range(0..640);
            let y = rng.random_range(0..480);
            let place = format!("mousemove {} {y}", if y > 400 { x.min(420) } else { x });
            match rng.random_range(0..8) {
                0 => format!("keydown {key} sleep 0.15 keyup {key}"),
                1 => format!("{place} click {button}"),
                2 => format!("{place} click --repeat 2 --delay 40 1"),
                3 => format!("mousedown {button} {place} sleep 0.03 mouseup {button}"),
                _ => format!("key {key}"),
            }
        };
        desktop.act(&(0..15).map(step).collect::<Vec<_>>().join(" "));
        // Tab and Return can still reach Quit, which must then end it cleanly.
        if !window.process.is_running() {
            assert_eq!(window.process.exit_code(), Some(0), "{}", user.read("messages"));
            window = start();
        }
    }
    window.quit();
    user.run("config check");
    user.run("simulate --session -g 1");
}

#[test]
#[ignore = "needs Xvfb, openbox, xdotool and Mesa"]
fn the_bar_comes_and_goes_and_fullscreen_is_left_and_entered() {
    let desktop = Desktop::new(1_200, 720);
    let user = User::new();
    let display = desktop.show(&user, "");
    desktop.act("key space");
    let plain = desktop.await_stillness();
    desktop.act("mousemove 50 50 mousemove 90 90");
    desktop.await_picture("the bar shows", |screen| {
        screen.part(400, 660, 400, 40).difference(&plain.part(400, 660, 400, 40), 20) > 0.5
    });
    desktop.await_picture("the bar has gone", |screen| *screen == plain);
    let has_width = |width: u32| {
        let geometry = desktop.tool("xdotool search --name ^dusklife$ getwindowgeometry");
        geometry.contains(&format!(" {width}x")).then_some(())
    };
    for width in [800, 1_200, 800] {
        desktop.act("key f");
        eventually("the window changes its size", || has_width(width));
    }
    desktop.quit(display);
}

#[test]
#[ignore = "needs Xvfb, openbox, xdotool and Mesa"]
fn a_sighted_species_is_stamped_from_the_collection_and_named_when_pointed_at() {
    for quality in ["low", "high"] {
        let config = format!("{STEADY}quality = '{quality}'\n[life]\nstart = 'r-pentomino'");
        let desktop = Desktop::new(1_280, 720);
        let user = User::with_config(&config);
        let sightings = "version = 1\n[[species]]\nrule = 'B3/S23'\napgcode = 'xs4_33'\ncount = 7\n\
                         first_seen = 2026-01-01T00:00:00Z\ngeneration = 64\n";
        user.write("dusklife/sightings.toml", format!("{sightings}new = true"));
        let mut window = desktop.play(&user, "");
        eventually("the news is told", || {
            (!user.read("dusklife/sightings.toml").contains("new =")).then_some(())
        });
        desktop.act("key space c v");
        window.press("block");
        desktop.click_cells(1, &[(10, 3)]);
        desktop.act("key Escape mousemove 600 300");
        let has_words = |screen: &Picture| screen.part(290, 45, 200, 50).share(is_bright) > 0.005;
        desktop.await_picture("only the block shows", |screen| {
            screen.part(180, 40, 60, 60).share(is_bright) > 0.1 && !has_words(screen)
        });
        desktop.act("mousemove 205 65");
        desktop.await_picture("it is named", has_words);
        desktop.act("mousemove 600 300");
        desktop.await_picture("its name has gone", |screen| !has_words(screen));
        window.quit();
        assert!(user.run("census --session").ends_with("xs4_33,block,still life,1,1\n"));
        assert_eq!(user.toml("dusklife/sightings.toml")["species"][0]["count"], 7.into());
    }
}

/// Plays a file manager's part in the XDND protocol.
fn drop_on(desktop: &Desktop, window: u32, uri: &str) {
    let x = &desktop.connection;
    let atom = |name: &str| x.intern_atom(false, name.as_bytes()).unwrap().reply().unwrap().atom;
    let source = x.generate_id().unwrap();
    let root = x.setup().roots[0].root;
    x.create_window(
        0,
        source,
        root,
        0,
        0,
        1,
        1,
        0,
        WindowClass::INPUT_ONLY,
        0,
        &Default::default(),
    )
    .unwrap();
    x.set_selection_owner(source, atom("XdndSelection"), 0u32).unwrap();
    let proxy = x
        .get_property(false, window, atom("XdndProxy"), AtomEnum::WINDOW, 0, 1)
        .unwrap()
        .reply()
        .unwrap();
    let target = proxy.value32().and_then(|mut it| it.next()).unwrap_or(window);
    let send = |kind: &str, data: [u32; 5]| {
        let message = ClientMessageEvent::new(32, window, atom(kind), data);
        x.send_event(false, target, EventMask::NO_EVENT, message).unwrap().check().unwrap();
    };
    send("XdndEnter", [source, 5 << 24, atom("text/uri-list"), 0, 0]);
    send("XdndPosition", [source, 0, 0, 0, atom("XdndActionCopy")]);
    eventually("the drop is finished", || {
        match x.poll_for_event().unwrap()? {
            Event::ClientMessage(it) if it.type_ == atom("XdndStatus") => {
                send("XdndDrop", [source, 0, 0, 0, 0])
            }
            Event::ClientMessage(it) if it.type_ == atom("XdndFinished") => return Some(()),
            Event::SelectionRequest(it) => {
                let requestor = it.requestor;
                let property = it.property;
                let selection = it.selection;
                let target = it.target;
                x.change_property8(PropMode::REPLACE, requestor, property, target, uri.as_bytes())
                    .unwrap();
                let response_type = SELECTION_NOTIFY_EVENT;
                let answer = SelectionNotifyEvent {
                    response_type,
                    sequence: 0,
                    time: 0,
                    requestor,
                    selection,
                    target,
                    property,
                };
                x.send_event(false, requestor, EventMask::NO_EVENT, answer)
                    .unwrap()
                    .check()
                    .unwrap();
            }
            _ => {}
        }
        None
    });
}

#[test]
#[ignore = "needs Xvfb, openbox, xdotool and Mesa"]
fn a_dropped_file_opens_and_the_board_before_it_is_kept() {
    let desktop = Desktop::new(640, 400);
    let user = User::new();
    user.write("a block.rle", "x = 2, y = 2, rule = B36/S23\n2o$2o!");
    let display = desktop.show(&user, "--rule life");
    let window = desktop.tool("xdotool search --name ^dusklife$").trim().parse().unwrap();
    drop_on(&desktop, window, &format!("file://{}\r\n", user.path("a%20block.rle").display()));
    user.await_text("dusklife/session.toml", "B36/S23");
    desktop.quit(display);
    assert_eq!(saved_cells(&user), "2o$2o!");
    assert_eq!(user.toml("dusklife/session.toml")["settings"]["rule"].as_str(), Some("B36/S23"));
    assert_eq!(user.saved_size("boards/1"), [107, 67]);
}
