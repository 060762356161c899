//! The program in a browser.

use std::time::Duration;

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use flate2::read::DeflateDecoder;
use serde_json::json;

use crate::chromium::Chromium;
use crate::controls::Controls;
use crate::desktop::{is_bright, is_burning};
use crate::user::{Picture, is_warning};
use crate::waiting::{assert_throughout, eventually};

/// A config for cells of 20 points, with cell (0, 0) in the corner.
const STEADY: &str = "[look]\ncell_size = 20\ndrift = false\n";
const GLIDER: &str = "x = 3, y = 3, rule = B3/S23\nbo$2bo$3o!\n";

impl Chromium {
    pub fn stored(&mut self, name: &str) -> String {
        let stored = self.evaluate(&format!("localStorage['dusklife/{name}']"));
        let text = stored.as_str().unwrap_or_default();
        let Some(packed) = text.strip_prefix('\u{1}') else { return text.to_owned() };
        let bytes = BASE64_STANDARD.decode(packed).unwrap();
        std::io::read_to_string(DeflateDecoder::new(bytes.as_slice())).unwrap()
    }

    /// Adds a script that runs before each page's own scripts.
    fn prepare(&mut self, script: &str) {
        self.call("Page.addScriptToEvaluateOnNewDocument", json!({"source": script}));
    }

    /// Starts a browser with a file in its local storage. The file is written from a page opened by
    /// a link, which saves nothing itself. Writing before any page has loaded may not persist.
    fn with_file(name: &str, text: &str) -> Self {
        let mut browser = Self::start("");
        browser.open("#theme=oled");
        browser.evaluate(&format!("localStorage['dusklife/{name}'] = {}", json!(text)));
        browser
    }

    pub fn with_config(config: &str) -> Self {
        Self::with_file("config.toml", config)
    }

    /// Makes the page save, as it does when it is closed, and returns the saved session.
    fn session(&mut self) -> toml::Table {
        self.evaluate("dispatchEvent(new Event('pagehide'))");
        self.stored("session.toml").parse().unwrap()
    }

    pub fn cells(&mut self) -> String {
        self.session()["board"]["cells"].as_str().unwrap().lines().skip(2).collect()
    }

    fn generation(&mut self) -> i64 {
        self.session()["board"]["generation"].as_integer().unwrap()
    }

    /// The text of each kept board.
    pub fn kept(&mut self) -> Vec<String> {
        let keys: Vec<String> =
            serde_json::from_value(self.evaluate("Object.keys(localStorage)")).unwrap();
        let names = keys.iter().filter_map(|key| key.strip_prefix("dusklife/"));
        names.filter(|it| it.starts_with("boards/")).map(|name| self.stored(name)).collect()
    }

    fn drop_file(&mut self, path: &std::path::Path) {
        assert!(path.exists(), "{} is missing", path.display());
        let data = json!({"items": [], "files": [path], "dragOperationsMask": 1});
        for kind in ["dragEnter", "dragOver", "drop"] {
            let event = json!({"type": kind, "x": 200, "y": 200, "data": data});
            self.call("Input.dispatchDragEvent", event);
        }
    }

    #[track_caller]
    fn await_saves(&mut self) {
        let before = self.generation();
        eventually("a later generation is saved", || (self.generation() > before).then_some(()));
    }

    #[track_caller]
    pub fn await_life(&mut self, name: &str) {
        let before = eventually("cells burn", || {
            Some(self.screenshot(name)).filter(|it| it.share(is_burning) > 0.0003)
        });
        eventually("they move", || {
            (self.screenshot(name).difference(&before, 60) > 0.0005).then_some(())
        });
    }

    #[track_caller]
    pub fn await_paper(&mut self, name: &str) {
        eventually("the sky is light", || {
            (self.screenshot(name).share(is_bright) > 0.8).then_some(())
        });
    }

    #[track_caller]
    fn await_notice(&mut self, name: &str) {
        eventually("a notice shows", || self.screenshot(name).has_notice().then_some(()));
    }

    #[track_caller]
    pub fn finish(mut self) {
        self.evaluate("0");
        assert_eq!(self.complaints, [""; 0]);
    }
}

#[test]
#[ignore = "needs Chromium and packaging/web.sh"]
fn a_drawn_pattern_is_saved_survives_a_reload_and_loads_again() {
    let mut browser = Chromium::with_config(STEADY);
    browser.open("");
    browser.await_life("desktop");
    browser.type_keys("Space c");
    for (x, y) in [(3, 2), (4, 3), (2, 4), (3, 4), (4, 4)] {
        browser.click(x * 20 + 10, y * 20 + 10);
    }
    browser.type_keys(". . . . ^s m i n e Enter s");
    browser.open_section("Themes");
    browser.press("Paper");
    browser.await_chosen("Paper");
    browser.screenshot("settings");
    browser.open("");
    assert!(browser.stored("patterns/mine.rle").contains("3$4bo$5bo$3b3o!"));
    assert!(browser.stored("config.toml").contains("theme = \"paper\""));
    browser.await_paper("reloaded");
    assert_eq!(browser.generation(), 4, "it was left paused");
    browser.type_keys("Space");
    eventually("it runs on", || (browser.generation() > 4).then_some(()));
    assert!(browser.cells().len() < 30, "only the glider should be there");
    browser.type_keys("Space c p m i n e Enter");
    browser.click(30, 30);
    browser.type_keys("Escape");
    assert_eq!(browser.cells(), "bo$2bo$3o!");
    browser.finish();
}

#[test]
#[ignore = "needs Chromium and packaging/web.sh"]
fn a_paused_board_that_a_theme_has_shrunk_survives_a_reload() {
    let mut browser = Chromium::with_config("");
    browser.open("");
    browser.await_life("before-shrinking");
    let width = |browser: &mut Chromium| browser.session()["board"]["width"].as_integer().unwrap();
    let before = width(&mut browser);
    browser.type_keys("Space s");
    browser.open_section("Themes");
    browser.press("Neon");
    browser.await_chosen("Neon");
    assert!(width(&mut browser) < before);
    let cells = browser.cells();
    browser.open("");
    assert_eq!(browser.stored("session.damaged-1.toml"), "");
    assert_eq!(browser.cells(), cells);
    browser.finish();
}

#[test]
#[ignore = "needs Chromium and packaging/web.sh"]
fn patterns_come_by_paste_drop_and_link_and_go_by_download_and_link() {
    let mut browser = Chromium::with_config(STEADY);
    browser.open("");
    browser.evaluate(&format!("navigator.clipboard.writeText({})", json!(GLIDER)));
    browser.type_keys("Space c ^v");
    browser.click(30, 30);
    browser.type_keys("Escape ^s g o");
    browser.screenshot("save");
    browser.press("Download");
    let download = browser.user.path("downloads/go.rle");
    eventually("it is downloaded", || {
        std::fs::read_to_string(&download).ok().filter(|it| it.ends_with("\nbo$2bo$3o!\n"))
    });
    browser.press("Copy a link");
    let link = eventually("a link is copied", || {
        let copied = browser.evaluate("navigator.clipboard.readText()");
        copied.as_str().filter(|it| it.contains("#pattern=")).map(String::from)
    });
    assert!(link.ends_with("theme=twilight"), "{link}");
    assert_eq!(browser.cells(), "bo$2bo$3o!");

    browser.open(&link[link.find('#').unwrap()..].replace("twilight", "paper"));
    browser.await_paper("link");
    browser.type_keys("Space d");
    browser.click(300, 100);
    browser.press("Your own board");
    browser.await_that(
        "location.hash == '' && canvas.controls?.every((it) => it.name != 'Your own board')",
    );
    assert!(browser.kept().iter().any(|it| it.contains("reason = \"link\"")));
    browser.open("#pattern=7o!");
    browser.type_keys("Space d");
    browser.click(300, 100);
    browser.type_keys("c");
    browser.open("#rule=highlife&pattern=%23N+<img+src%3Dx+onerror%3Dalert(1)>%0A3o!");
    let is_drawing = |it: &String| it.contains("reason = \"clear\"") && it.contains("drawn = true");
    assert_eq!(browser.kept().into_iter().filter(is_drawing).count(), 1);
    browser.type_keys("c");
    assert_eq!(browser.cells(), "bo$2bo$3o!");
    assert_eq!(browser.evaluate("document.images.length"), 0);
    browser.open("#rule=orbium&theme=embers");
    browser.await_life("lenia");

    browser.open("#pattern=no+cells+here");
    browser.user.write("blöck.rle", "x = 2, y = 2, rule = B36/S23\n2o$2o!");
    browser.drop_file(&browser.user.path("blöck.rle"));
    eventually("the file is open", || (browser.cells() == "2o$2o!").then_some(()));
    browser.evaluate("picker.click = () => { const files = new DataTransfer(); files.items.add(new File(['bo$obo$bo!'], 'a.rle')); picker.files = files.files; picker.onchange() }");
    browser.type_keys("^o");
    eventually("the picked file is open", || (browser.cells() == "bo$obo$bo!").then_some(()));
    browser.finish();
}

#[test]
#[ignore = "needs Chromium and packaging/web.sh"]
fn on_a_phone_fingers_draw_and_pinch_and_it_follows_a_turn() {
    let mut browser = Chromium::with_config(STEADY);
    browser.resize(390, 760, 2.0);
    browser.call("Emulation.setTouchEmulationEnabled", json!({"enabled": true}));
    browser.open("");
    browser.await_life("phone");
    browser.type_keys("Space c");
    browser.touch(&[&[(10, 10)], &[(50, 10)], &[(90, 10)]]);
    assert_eq!(browser.cells(), "5o!");
    browser.touch(&[&[(10, 10), (110, 10)], &[(10, 10), (160, 10)], &[(10, 10), (210, 10)]]);
    browser.touch(&[&[(90, 90)]]);
    assert_eq!(browser.cells(), "5o2$2bo!");
    browser.resize(760, 390, 3.0);
    browser.await_that("canvas.width == 2280");
    assert_eq!(browser.session()["board"]["width"].as_integer(), Some(38));
    browser.finish();
}

#[test]
#[ignore = "needs Chromium and packaging/web.sh"]
fn it_dives_and_after_a_reload_is_still_in_the_depths() {
    let mut browser = Chromium::with_config("look.view = 'depths'");
    let levels = |browser: &mut Chromium| {
        browser.session()["run"].get("dive").map_or(0, |it| it["levels"].as_array().unwrap().len())
    };
    browser.open("");
    browser.await_life("surface");
    browser.type_keys(&format!("z{}", " ]".repeat(12)));
    eventually("it is a level down", || (levels(&mut browser) == 1).then_some(()));
    browser.open("");
    eventually("the tiles are drawn", || {
        let machinery = |[red, _, blue]: [u8; 3]| red > 60 && blue > 60;
        (browser.screenshot("depths").part(0, 0, 400, 150).share(machinery) > 0.02).then_some(())
    });
    assert_eq!(levels(&mut browser), 1);
    browser.finish();
}

#[test]
#[ignore = "needs Chromium and packaging/web.sh"]
fn it_slows_for_reduced_motion_and_stops_when_hidden() {
    let mut browser = Chromium::with_config("life.rule = '4555'");
    browser.open("");
    browser.await_life("volume");
    browser.call(
        "Emulation.setEmulatedMedia",
        json!({"features": [{"name": "prefers-reduced-motion", "value": "reduce"}]}),
    );
    eventually("it slows", || {
        (browser.session()["settings"]["speed"].as_float() == Some(2.0)).then_some(())
    });
    browser.type_keys("f");
    browser.await_that("document.fullscreenElement");
    browser.type_keys("f");

    browser.evaluate("window.drawn = 0; { const draw = gl.useProgram; gl.useProgram = (...all) => { drawn++; draw.apply(gl, all) } }");
    browser.await_that("drawn > 0");
    let older = browser.tab.clone();
    browser.new_tab();
    browser.tab = older;
    browser.await_that("document.hidden");
    let drawn = browser.evaluate("drawn");
    assert_throughout(Duration::from_millis(1_500), "nothing is drawn", || {
        browser.evaluate("drawn") == drawn
    });
    browser.finish();
}

#[test]
#[ignore = "needs Chromium and packaging/web.sh"]
fn the_first_tab_saves_again_when_a_second_has_been_closed_and_keeps_its_board() {
    let mut browser = Chromium::with_config(STEADY);
    browser.open("");
    browser.await_life("first-tab");
    let first = browser.tab.clone();
    browser.new_tab();
    browser.open("");
    browser.type_keys("Space c");
    browser.click(30, 30);
    eventually("the second saves", || (browser.cells() == "$bo!").then_some(()));
    browser.call("Page.close", json!({}));
    browser.tab = first;
    browser.call("Page.bringToFront", json!({}));
    browser.await_that("!document.hidden");
    eventually("the first saves", || (browser.cells().len() > 50).then_some(()));
    browser.await_saves();
    assert!(browser.kept().iter().any(|it| it.contains("\n$bo!")));
    browser.finish();
}

#[test]
#[ignore = "needs Chromium and packaging/web.sh"]
fn under_the_real_quota_the_board_on_show_is_saved_after_the_largest_boards() {
    let mut browser = Chromium::with_config("look.theme = 'fireflies'");
    browser.resize(1_440, 800, 2.0);
    browser.open("");
    browser.await_saves();
    assert_eq!(browser.session()["board"]["width"].as_integer(), Some(2_880));
    browser.type_keys("s");
    browser.open_section("Themes");
    browser.press("Paper");
    browser.await_chosen("Paper");
    browser.type_keys("Escape");
    browser.resize(1_440, 800, 1.0);
    eventually("the new theme is saved", || {
        (browser.session()["settings"]["theme"].as_str() == Some("paper")).then_some(())
    });
    browser.await_saves();
    assert!(browser.kept().iter().any(|it| it.contains("width = 2880")));

    browser.drop_file("/usr/share/golly/Patterns/HashLife/metapixel-galaxy.mc.gz".as_ref());
    eventually("the galaxy is saved", || {
        (browser.session()["settings"]["edges"].as_str() == Some("infinite")).then_some(())
    });
    browser.type_keys("Space c");
    browser.click(300, 300);
    eventually("the cleared board is saved", || (browser.cells() == "o!").then_some(()));
    browser.finish();
}

#[test]
#[ignore = "needs Chromium and packaging/web.sh"]
fn storage_that_is_damaged_full_or_off_gets_a_message_and_loses_nothing() {
    let mut browser = Chromium::with_file("session.toml", "garbled");
    browser.open("");
    browser.await_notice("damaged");
    browser.await_life("damaged");
    assert_eq!(browser.stored("session.damaged-1.toml"), "garbled");

    browser.open("");
    browser.type_keys("Space c");
    browser.session();
    let saved = browser.stored("session.toml");
    // Remove every backup and kept board, which the page could delete to make room.
    browser.evaluate("for (const key of Object.keys(localStorage)) if (/boards|backup/.test(key)) delete localStorage[key]");
    browser.evaluate("for (let size = 1 << 22, key = 0; size; ) try { localStorage[key++] = 'x'.repeat(size) } catch { size >>= 1 }");
    browser.type_keys("n Space");
    browser.session();
    browser.await_notice("full");
    browser.await_life("full");
    assert_eq!(browser.stored("session.toml"), saved);
    let may_leave = "dispatchEvent(new Event('beforeunload', { cancelable: true }))";
    assert_eq!(browser.evaluate(may_leave), false);
    browser.move_pointer(200, 200);
    let has_mark = |screen: Picture| screen.part(100, 480, 400, 180).share(is_warning) > 0.0;
    eventually("the bar has a mark", || has_mark(browser.screenshot("mark")).then_some(()));
    browser.evaluate("delete localStorage[0]");
    browser.await_saves();
    assert_eq!(browser.evaluate(may_leave), true);
    browser.move_pointer(300, 200);
    assert!(!has_mark(browser.screenshot("no-mark")));

    browser.prepare("Object.defineProperty(window, 'localStorage', { get() { throw new DOMException('', 'SecurityError') } })");
    browser.open("");
    browser.await_notice("off");
    browser.await_life("off");
    browser.finish();
}

#[test]
#[ignore = "needs Chromium and packaging/web.sh"]
fn without_webgl_it_says_so() {
    let mut browser = Chromium::start("--disable-3d-apis");
    browser.open("");
    browser.await_that("document.body.innerText.includes('needs WebGL')");
    browser.finish();
}

#[test]
#[ignore = "needs Chromium and packaging/web.sh"]
fn a_link_makes_a_wall_clock_in_the_visitors_zone_that_keeps_the_screen_on() {
    let mut browser = Chromium::with_config("life.start = 'empty'\ngliders.enabled = false");
    browser.prepare(
        "var noon = Date.UTC(2027, 0, 31, 12), locks = 0; Date.now = () => noon; \
         navigator.wakeLock.request = async () => (locks++, { release: () => locks-- });",
    );
    browser.call("Emulation.setTimezoneOverride", json!({"timezoneId": "Europe/Berlin"}));
    browser.open("#clock=cells&keep_awake=true&night=20:00-07:00&night_brightness=0");
    eventually("the time shows", || {
        (browser.screenshot("clock").share(is_bright) > 0.01).then_some(())
    });
    browser.await_that("locks == 1");
    browser.call("Emulation.setTimezoneOverride", json!({"timezoneId": "Asia/Tokyo"}));
    eventually("it is night", || {
        (browser.screenshot("night").share(|it| it == [0; 3]) > 0.999).then_some(())
    });
    browser.evaluate("Object.defineProperty(document, 'hidden', { value: true }); dispatchEvent(new Event('pagehide'))");
    browser.await_that("locks == 0");
    browser.finish();
}
