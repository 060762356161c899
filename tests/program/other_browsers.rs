//! The page in WebKit and in Firefox, with a real pointer, keyboard and clipboard.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::{TcpListener, TcpStream};
use std::process::Stdio;
use std::time::Duration;

use serde_json::{Value, json};

use crate::controls::{Control, Controls};
use crate::desktop::{Desktop, Process, is_burning};
use crate::user::User;
use crate::waiting::{assert_throughout, eventually};

const PAGE: &str = concat!("file://", env!("CARGO_MANIFEST_DIR"), "/target/dist/web/index.html");

/// Runs a function's body in the page.
type Script = Box<dyn FnMut(&str) -> Value>;

struct Browser<'a> {
    desktop: &'a Desktop,
    script: Script,
    /// The screen position of the page's top left corner.
    corner: [f64; 2],
}

fn free_port() -> u16 {
    TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap().port()
}

fn connect(port: u16) -> BufReader<TcpStream> {
    let stream = eventually("the driver listens", || TcpStream::connect(("127.0.0.1", port)).ok());
    stream.set_read_timeout(Some(Duration::from_secs(60))).unwrap();
    BufReader::new(stream)
}

fn read_json(stream: &mut impl Read, length: usize) -> Value {
    serde_json::from_reader(stream.take(length as u64)).unwrap()
}

fn start(desktop: &Desktop, user: &User, program: &str, arguments: &[&str]) -> Process {
    let mut command = user.program(program);
    command
        .args(arguments)
        .env("DISPLAY", &desktop.display)
        .stdout(Stdio::null())
        .stderr(Stdio::null());
    Process::start(&mut command)
}

/// Sends one WebDriver request, and returns the value of its response.
fn request(port: u16, line: &str, body: Value) -> Value {
    let mut stream = connect(port);
    let body = body.to_string();
    let head = format!(
        "{line} HTTP/1.1\r\nHost: 127.0.0.1:{port}\r\nContent-Length: {}\r\n\r\n",
        body.len()
    );
    stream.get_mut().write_all((head + &body).as_bytes()).unwrap();
    let headers: Vec<String> =
        (&mut stream).lines().map(Result::unwrap).take_while(|it| !it.is_empty()).collect();
    let length = headers
        .iter()
        .find_map(|it| it.to_lowercase().strip_prefix("content-length: ")?.parse().ok());
    read_json(&mut stream, length.unwrap())["value"].take()
}

/// A WebDriver session. Dropping it ends the browser, which the driver would leave running.
struct Session(u16, String);

impl Drop for Session {
    fn drop(&mut self) {
        request(self.0, &format!("DELETE /session/{}", self.1), json!({}));
    }
}

#[test]
#[ignore = "needs webkit2gtk-driver, Xvfb, openbox, xdotool, xclip, Mesa and packaging/web.sh"]
fn page_in_webkit() {
    let desktop = Desktop::new(1_000, 800);
    let user = User::new();
    let port = free_port();
    let _driver = start(&desktop, &user, "WebKitWebDriver", &[&format!("--port={port}")]);
    let answer = request(port, "POST /session", json!({"capabilities": {}}));
    let id = answer["sessionId"].as_str().unwrap_or_else(|| panic!("{answer}")).to_owned();
    let _session = Session(port, id.clone());
    request(port, &format!("POST /session/{id}/url"), json!({"url": PAGE}));
    let script = move |script: &str| {
        request(
            port,
            &format!("POST /session/{id}/execute/sync"),
            json!({"script": script, "args": []}),
        )
    };
    copies_pastes_and_pans(&desktop, &user, Box::new(script));
}

#[test]
#[ignore = "needs firefox-esr, Xvfb, openbox, xdotool, xclip, Mesa and packaging/web.sh"]
fn page_in_firefox() {
    let desktop = Desktop::new(1_000, 800);
    let user = User::new();
    let port = free_port();
    // A proxy that does not exist keeps Firefox off the network.
    let preferences = [
        ("marionette.port", json!(port)),
        ("webgl.force-enabled", json!(true)),
        ("network.proxy.type", json!(1)),
        ("network.proxy.socks", json!("127.0.0.1")),
        ("network.proxy.socks_port", json!(free_port())),
        ("network.proxy.failover_direct", json!(false)),
    ];
    user.write(
        "profile/user.js",
        preferences.map(|(name, value)| format!("user_pref({name:?}, {value});\n")).concat(),
    );
    let _browser = start(
        &desktop,
        &user,
        "firefox-esr",
        &["--marionette", "--no-remote", "--kiosk", "--profile", "profile"],
    );
    // Marionette's messages are a length, a colon and JSON.
    let receive = |stream: &mut BufReader<TcpStream>| {
        let length = stream.split(b':').next().unwrap().unwrap();
        read_json(stream, str::from_utf8(&length).unwrap().parse().unwrap())
    };
    let mut stream = connect(port);
    receive(&mut stream);
    let mut call = move |command: &str, parameters: Value| {
        let message = json!([0, 1, format!("WebDriver:{command}"), parameters]).to_string();
        write!(stream.get_mut(), "{}:{message}", message.len()).unwrap();
        receive(&mut stream)[3]["value"].take()
    };
    call("NewSession", json!({}));
    call("Navigate", json!({"url": PAGE}));
    let script = move |script: &str| call("ExecuteScript", json!({"script": script, "args": []}));
    copies_pastes_and_pans(&desktop, &user, Box::new(script));
}

fn copies_pastes_and_pans(desktop: &Desktop, user: &User, script: Script) {
    desktop.await_picture("cells show", |screen| screen.share(is_burning) > 0.0002);
    let mut browser = Browser { desktop, script, corner: [0.0; 2] };
    (browser.script)(
        "addEventListener('mousedown', (it) => { document.body.dataset.at = JSON.stringify([it.clientX, it.clientY]) })",
    );
    desktop.act("mousemove 390 290 mousemove 400 300 click 1");
    let [x, y]: [f64; 2] = eventually("the page gets the click", || {
        serde_json::from_str((browser.script)("return document.body.dataset.at").as_str()?).ok()
    });
    browser.corner = [400.0 - x, 300.0 - y];
    let await_clipboard = |part: &str| {
        eventually(&format!("{part} is copied"), || {
            desktop.clipboard().contains(part).then_some(())
        })
    };

    desktop.act("key space c");
    let _selected = desktop.offer(user, "primary", "x = 3, y = 1\n3o!");
    desktop.act("mousedown 2 mousemove 450 320 sleep 0.2 mouseup 2");
    // Browsers deliver a paste asynchronously, so a later key could overtake it.
    assert_throughout(Duration::from_secs(1), "the middle button pastes nothing", || {
        browser.controls().iter().all(|it| it.name != "Rotate")
    });

    let _owner = desktop.offer(user, "clipboard", "x = 2, y = 2\n2o$o!");
    desktop.act("key ctrl+v");
    browser.reach("Rotate");
    desktop.act("mousemove 400 300 click 1");
    browser.press("Done");
    desktop.act("keydown ctrl+c sleep 0.15 keyup ctrl+c");
    await_clipboard("#CXRLE");
    desktop.act("key ctrl+a");
    browser.press("Copy");
    await_clipboard("x = 2, y = 2, rule = B3/S23\n2o$o!");
    browser.press("Save");
    browser.press("Copy a link");
    await_clipboard("index.html#pattern=");
}

impl Controls for Browser<'_> {
    fn controls(&mut self) -> Vec<Control> {
        let list =
            (self.script)("return JSON.stringify(document.querySelector('canvas').controls ?? [])");
        serde_json::from_str(list.as_str().unwrap()).unwrap()
    }

    fn press_at(&mut self, [x, y]: [f64; 2]) {
        self.desktop.act(&format!(
            "mousemove {:.0} {:.0} click 1",
            x + self.corner[0],
            y + self.corner[1]
        ));
    }

    fn scroll(&mut self, _: [f64; 4], pixels: f64) {
        self.desktop.act(if pixels > 0.0 { "click 5" } else { "click 4" });
    }

    fn key(&mut self, key: &str) {
        self.desktop.press_key(key);
    }
}
