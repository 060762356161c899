//! The program in a browser.

use serde_json::json;

use crate::chromium::Chromium;
use crate::desktop::{eventually, is_bright, is_burning, pause};

/// Cells of 20 points, with cell (0, 0) in the corner.
const STEADY: &str = "[look]\ncell_size = 20\ndrift = false\n";
const GLIDER: &str = "x = 3, y = 3, rule = B3/S23\nbo$2bo$3o!\n";

impl Chromium {
    fn stored(&mut self, name: &str) -> String {
        self.evaluate(&format!("localStorage['dusklife/{name}']"))
            .as_str()
            .unwrap_or_default()
            .to_owned()
    }

    /// Runs before each page's own scripts.
    fn prepare(&mut self, script: &str) {
        self.call("Page.addScriptToEvaluateOnNewDocument", json!({"source": script}));
    }

    /// Stores a file from a linked page, which saves nothing itself. A script that touches a
    /// file's local storage before the page has loaded can get one that does not last.
    fn with_file(name: &str, text: &str) -> Self {
        let mut browser = Self::start("");
        browser.open("#theme=oled");
        browser.evaluate(&format!("localStorage['dusklife/{name}'] = {}", json!(text)));
        browser
    }

    fn with_config(config: &str) -> Self {
        Self::with_file("config.toml", config)
    }

    /// Has the page save, as it does when it is left.
    fn session(&mut self) -> toml::Table {
        self.evaluate("dispatchEvent(new Event('pagehide'))");
        self.stored("session.toml").parse().unwrap()
    }

    fn cells(&mut self) -> String {
        self.session()["board"]["cells"].as_str().unwrap().lines().skip(2).collect()
    }

    fn generation(&mut self) -> i64 {
        self.session()["board"]["generation"].as_integer().unwrap()
    }

    #[track_caller]
    fn await_life(&mut self, name: &str) {
        let before = eventually("cells burn", || {
            Some(self.screenshot(name)).filter(|it| it.share(is_burning) > 0.0003)
        });
        eventually("they move", || {
            (self.screenshot(name).difference(&before, 60) > 0.0005).then_some(())
        });
    }

    #[track_caller]
    fn await_paper(&mut self, name: &str) {
        eventually("the sky is light", || {
            (self.screenshot(name).share(is_bright) > 0.8).then_some(())
        });
    }

    #[track_caller]
    fn await_notice(&mut self, name: &str) {
        eventually("a notice shows", || self.screenshot(name).has_notice().then_some(()));
    }

    #[track_caller]
    fn finish(mut self) {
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
    browser.press("Space c");
    for (x, y) in [(3, 2), (4, 3), (2, 4), (3, 4), (4, 4)] {
        browser.click(x * 20 + 10, y * 20 + 10);
    }
    browser.press(". . . . ^s m i n e Enter s");
    browser.click(820, 110);
    browser.press("p a p e r Enter");
    browser.screenshot("settings");
    browser.open("");
    assert!(browser.stored("patterns/mine.rle").contains("3$4bo$5bo$3b3o!"));
    assert!(browser.stored("config.toml").contains("theme = \"paper\""));
    browser.await_paper("reloaded");
    eventually("it runs on", || (browser.generation() > 4).then_some(()));
    assert!(browser.cells().len() < 30, "only the glider should be there");
    browser.press("Space c p m i n e Enter");
    browser.click(30, 30);
    browser.press("Escape");
    assert_eq!(browser.cells(), "bo$2bo$3o!");
    browser.finish();
}

#[test]
#[ignore = "needs Chromium and packaging/web.sh"]
fn patterns_come_by_paste_drop_and_link_and_go_by_download_and_link() {
    let mut browser = Chromium::with_config(STEADY);
    browser.open("");
    browser.evaluate(&format!("navigator.clipboard.writeText({})", json!(GLIDER)));
    browser.press("Space c ^v");
    browser.click(30, 30);
    browser.press("Escape ^s g o");
    browser.screenshot("save");
    browser.click(380, 372);
    let download = browser.user.path("downloads/go.rle");
    eventually("it is downloaded", || {
        std::fs::read_to_string(&download).ok().filter(|it| it.ends_with("\nbo$2bo$3o!\n"))
    });
    browser.click(500, 374);
    let link = eventually("a link is copied", || {
        let copied = browser.evaluate("navigator.clipboard.readText()");
        copied.as_str().filter(|it| it.contains("#pattern=")).map(String::from)
    });
    assert!(link.ends_with("theme=twilight"), "{link}");
    assert_eq!(browser.cells(), "bo$2bo$3o!");

    browser.open(&link[link.find('#').unwrap()..].replace("twilight", "paper"));
    browser.await_paper("link");
    browser.open("#rule=highlife&pattern=%23N+<img+src%3Dx+onerror%3Dalert(1)>%0A3o!");
    browser.press("c");
    assert_eq!(browser.cells(), "bo$2bo$3o!");
    assert_eq!(browser.evaluate("document.images.length"), 0);

    browser.open("#pattern=no+cells+here");
    browser.user.write("blöck.rle", "x = 2, y = 2, rule = B36/S23\n2o$2o!");
    let data =
        json!({"items": [], "files": [browser.user.path("blöck.rle")], "dragOperationsMask": 1});
    for kind in ["dragEnter", "dragOver", "drop"] {
        browser.call(
            "Input.dispatchDragEvent",
            json!({"type": kind, "x": 200, "y": 200, "data": data}),
        );
    }
    eventually("the file is open", || (browser.cells() == "2o$2o!").then_some(()));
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
    for (key, panel) in [("p", "patterns"), ("s", "settings"), ("?", "keys")] {
        browser.press(key);
        browser.screenshot(&format!("phone-{panel}"));
        browser.press("Escape");
    }
    browser.press("Space c");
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
fn it_slows_for_reduced_motion_stops_when_hidden_and_yields_to_a_newer_tab() {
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
    browser.press("f");
    browser.await_that("document.fullscreenElement");
    browser.press("f");

    browser.evaluate("window.drawn = 0; { const draw = gl.useProgram; gl.useProgram = (...all) => { drawn++; draw.apply(gl, all) } }");
    browser.await_that("drawn > 0");
    let older = browser.tab.clone();
    browser.new_tab();
    browser.open("");
    browser.session();
    let newer = browser.stored("session.toml");
    browser.tab = older;
    browser.await_that("document.hidden");
    let drawn = browser.evaluate("drawn");
    pause(1_500);
    assert_eq!(browser.evaluate("drawn"), drawn);
    browser.call("Page.bringToFront", json!({}));
    browser.await_that("!document.hidden");
    pause(500);
    let newest = browser.stored("session.toml");
    browser.session();
    browser.await_notice("older-tab");
    assert!(!newer.is_empty() && browser.stored("session.toml") == newest);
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
    browser.press("Space c");
    browser.session();
    let saved = browser.stored("session.toml");
    browser.evaluate("for (let size = 1 << 22, key = 0; size; ) try { localStorage[key++] = 'x'.repeat(size) } catch { size >>= 1 }");
    browser.press("n Space");
    browser.session();
    browser.await_notice("full");
    browser.await_life("full");
    assert_eq!(browser.stored("session.toml"), saved);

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
