//! Headless Chromium, driven through a pipe by the DevTools protocol.

use std::io::{BufRead, BufReader, Write};
use std::process::Stdio;
use std::sync::mpsc::{Receiver, channel};
use std::time::Duration;

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use serde_json::{Value, json};

use crate::controls::{Control, Controls, middle};
use crate::desktop::Process;
use crate::user::{Picture, User};
use crate::waiting::eventually;

pub struct Chromium {
    process: Process,
    messages: Receiver<Value>,
    calls: u64,
    pub tab: Value,
    /// Whether controls are pressed by touch rather than with the mouse.
    pub is_touched: bool,
    density: f64,
    /// Errors and warnings in the console, and requests for anything but files.
    pub complaints: Vec<String>,
    pub user: User,
}

impl Chromium {
    pub fn start(flags: &str) -> Self {
        let user = User::new();
        let line = format!(
            "exec chromium --headless --no-sandbox --disable-dev-shm-usage --use-angle=swiftshader --enable-unsafe-swiftshader \
             --disable-background-networking --host-resolver-rules='MAP * ~NOTFOUND' --user-data-dir=profile \
             --remote-debugging-pipe {flags} 3<&0 4>&1 >/dev/null 2>&1"
        );
        let mut process = Process::start(
            user.program("sh").args(["-c", &line]).stdin(Stdio::piped()).stdout(Stdio::piped()),
        );
        let output = BufReader::new(process.0.stdout.take().unwrap());
        let (sender, messages) = channel();
        std::thread::spawn(move || {
            output
                .split(0)
                .map_while(Result::ok)
                .try_for_each(|it| sender.send(serde_json::from_slice(&it).unwrap()))
        });
        let mut chromium = Self {
            process,
            messages,
            calls: 0,
            tab: Value::Null,
            is_touched: false,
            density: 1.0,
            complaints: Vec::new(),
            user,
        };
        let downloads = chromium.user.path("downloads");
        chromium.call(
            "Browser.setDownloadBehavior",
            json!({"behavior": "allow", "downloadPath": downloads}),
        );
        chromium.call(
            "Browser.grantPermissions",
            json!({"permissions": ["clipboardReadWrite", "clipboardSanitizedWrite"]}),
        );
        chromium.new_tab();
        chromium
    }

    pub fn new_tab(&mut self) {
        self.tab = Value::Null;
        let target =
            self.call("Target.createTarget", json!({"url": "about:blank"}))["targetId"].take();
        self.tab = self.call("Target.attachToTarget", json!({"targetId": target, "flatten": true}))
            ["sessionId"]
            .take();
        for domain in ["Page", "Runtime", "Log", "Network"] {
            self.call(&format!("{domain}.enable"), json!({}));
        }
        self.resize(1_000, 700, 1.0);
    }

    #[track_caller]
    pub fn call(&mut self, method: &str, parameters: Value) -> Value {
        match self.attempt(method, parameters) {
            Ok(result) => result,
            Err(error) => panic!("{method}: {error}"),
        }
    }

    #[track_caller]
    fn attempt(&mut self, method: &str, parameters: Value) -> Result<Value, Value> {
        self.calls += 1;
        let mut call = json!({"id": self.calls, "method": method, "params": parameters});
        if !self.tab.is_null() {
            call["sessionId"] = self.tab.clone();
        }
        self.process.0.stdin.as_mut().unwrap().write_all(format!("{call}\0").as_bytes()).unwrap();
        loop {
            let mut message = self.messages.recv_timeout(Duration::from_secs(60)).expect(method);
            let about = &message["params"];
            let is_complaint = match message["method"].as_str() {
                Some("Runtime.exceptionThrown") => true,
                Some("Runtime.consoleAPICalled") => true,
                Some("Log.entryAdded") => {
                    about["entry"]["level"] == "error"
                        || about["entry"]["text"].as_str().unwrap().contains("INVALID")
                }
                Some("Network.requestWillBeSent") => {
                    !about["request"]["url"].as_str().unwrap().starts_with("file:")
                }
                _ => false,
            };
            if is_complaint {
                self.complaints.push(about.to_string());
            }
            if message["id"] == self.calls {
                let error = message["error"].take();
                return if error.is_null() { Ok(message["result"].take()) } else { Err(error) };
            }
        }
    }

    pub fn resize(&mut self, width: u32, height: u32, density: f64) {
        self.density = density;
        let metrics = json!({"width": width, "height": height, "deviceScaleFactor": density, "mobile": width < 500});
        self.call("Emulation.setDeviceMetricsOverride", metrics);
    }

    /// Opens the page that `packaging/web.sh` has built, from disk.
    pub fn open(&mut self, fragment: &str) {
        let page = concat!(env!("CARGO_MANIFEST_DIR"), "/target/dist/web/index.html");
        assert!(std::path::Path::new(page).exists(), "run packaging/web.sh first");
        // A unique query string forces a reload. Navigating through another site would change the
        // renderer process, after which Chromium can serve stale local storage for a file URL.
        let query = format!("?{}", self.calls);
        self.call("Page.navigate", json!({"url": format!("file://{page}{query}{fragment}")}));
        self.await_that(&format!("location.search == '{query}'"));
        // The program has started, or the page has hidden the canvas to show an error.
        self.await_that("window.wasm_exports || document.querySelector('canvas')?.hidden");
        self.settle();
    }

    /// Waits until the input so far has been handled and its result drawn.
    pub fn settle(&mut self) {
        self.await_frames(4);
    }

    fn await_frames(&mut self, count: u32) {
        for _ in 0..count {
            // A paused page draws only once a second, but a resize event makes a frame due.
            self.evaluate("dispatchEvent(new Event('resize')); new Promise(requestAnimationFrame)");
        }
    }

    pub fn evaluate(&mut self, script: &str) -> Value {
        self.call(
            "Runtime.evaluate",
            json!({"expression": script, "awaitPromise": true, "returnByValue": true}),
        )["result"]["value"]
            .take()
    }

    #[track_caller]
    pub fn await_that(&mut self, condition: &str) {
        let script = json!({"expression": format!("!!({condition})")});
        eventually(condition, || {
            // Evaluation fails during a navigation, so an error means trying again.
            let answer = self.attempt("Runtime.evaluate", script.clone()).ok()?;
            (answer["result"]["value"] == true).then_some(())
        });
    }

    /// Types space-separated keys, such as `a`, `Enter` or `^s` for Ctrl+S.
    pub fn type_keys(&mut self, keys: &str) {
        for word in keys.split(' ') {
            let (name, modifiers) = word.strip_prefix('^').map_or((word, 0), |name| (name, 2));
            let key = name.replace("Space", " ");
            let commands = if word == "^v" { vec!["paste"] } else { Vec::new() };
            for kind in ["keyDown", "keyUp"] {
                self.call("Input.dispatchKeyEvent", json!({"type": kind, "key": key, "code": name, "modifiers": modifiers, "commands": commands}));
            }
        }
        self.settle();
    }

    pub fn move_pointer(&mut self, x: u32, y: u32) {
        self.call("Input.dispatchMouseEvent", json!({"type": "mouseMoved", "x": x, "y": y}));
        self.settle();
    }

    pub fn click(&mut self, x: u32, y: u32) {
        for kind in ["mouseMoved", "mousePressed", "mouseReleased"] {
            self.call(
                "Input.dispatchMouseEvent",
                json!({"type": kind, "x": x, "y": y, "button": "left", "clickCount": 1}),
            );
        }
    }

    /// Performs a touch gesture. Each of `moments` lists the position of every finger.
    pub fn touch(&mut self, moments: &[&[(u32, u32)]]) {
        for (index, fingers) in moments.iter().enumerate() {
            let points: Vec<Value> =
                (0..).zip(*fingers).map(|(id, (x, y))| json!({"id": id, "x": x, "y": y})).collect();
            self.call("Input.dispatchTouchEvent", json!({"type": if index == 0 { "touchStart" } else { "touchMove" }, "touchPoints": points}));
        }
        self.call("Input.dispatchTouchEvent", json!({"type": "touchEnd", "touchPoints": []}));
        self.settle();
    }

    /// Takes a screenshot, and leaves a copy in `target/tmp` for debugging.
    pub fn screenshot(&mut self, name: &str) -> Picture {
        let data = self.call("Page.captureScreenshot", json!({}))["data"].take();
        let path = format!("{}/page-{name}.png", env!("CARGO_TARGET_TMPDIR"));
        std::fs::write(&path, BASE64_STANDARD.decode(data.as_str().unwrap()).unwrap()).unwrap();
        self.user.pictures(&path).remove(0)
    }
}

impl Controls for Chromium {
    fn controls(&mut self) -> Vec<Control> {
        serde_json::from_value(self.evaluate("canvas.controls ?? []")).unwrap()
    }

    fn press_at(&mut self, place: [f64; 2]) {
        let [x, y] = place.map(|it| (it / self.density) as u32);
        if self.is_touched { self.touch(&[&[(x, y)]]) } else { self.click(x, y) }
    }

    fn scroll(&mut self, within: [f64; 4], pixels: f64) {
        let [x, y] = middle(within).map(|it| it / self.density);
        let points = pixels / self.density;
        if !self.is_touched {
            self.move_pointer(x as u32, y as u32);
            self.call(
                "Input.dispatchMouseEvent",
                json!({"type": "mouseWheel", "x": x, "y": y, "deltaX": 0, "deltaY": points}),
            );
            return;
        }
        let reach = 0.4 * (within[3] - within[1]) / self.density;
        let half = (points / 2.0).clamp(-reach, reach);
        for (kind, y) in [("touchStart", y + half), ("touchMove", y), ("touchMove", y - half)] {
            self.call(
                "Input.dispatchTouchEvent",
                json!({"type": kind, "touchPoints": [{"x": x, "y": y}]}),
            );
        }
        // The finger rests before it lifts, so that the panel does not coast.
        self.await_frames(10);
        self.call("Input.dispatchTouchEvent", json!({"type": "touchEnd", "touchPoints": []}));
    }

    fn key(&mut self, key: &str) {
        self.type_keys(key);
    }
}
