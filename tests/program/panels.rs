//! The settings and the library in the real window.

use std::fs;
use std::os::unix::fs::{PermissionsExt, symlink};

use crate::controls::{Controls, Window};
use crate::desktop::{Desktop, is_bright};
use crate::playing::{STEADY, saved_cells};
use crate::user::User;
use crate::waiting::eventually;

impl Window<'_> {
    /// Clicks a field, and replaces its text.
    fn fill(&mut self, field: &str, text: &str) {
        self.press(field);
        self.desktop.act("key ctrl+a");
        self.desktop.tool(&format!("xdotool type {text}"));
    }
}

#[test]
#[ignore = "needs Xvfb, openbox, xdotool and Mesa"]
fn a_newcomer_with_only_a_keyboard_picks_a_scene_a_colour_and_the_clock_and_finds_them_again() {
    let desktop = Desktop::new(1_000, 700);
    let user = User::new();
    let mut window = desktop.play(&user, "");
    window.key("j");
    window.await_words("Tab goes to the controls");
    window.go_to("Settings", "Tab");
    window.key("Enter");
    window
        .await_control("the panel has the keyboard", |it| it.name == "Basics tab" && it.has_focus);
    for control in ["Colours: Gruvbox light", "Clock: In a corner", "12 hours"] {
        window.go_to(control, "ArrowDown");
        window.key("Enter");
        window.await_chosen(control);
    }
    window.go_to("Scenes tab", "ArrowUp");
    window.key("Enter");
    window.await_chosen("Scenes tab");
    window.go_to("Outlands", "ArrowDown");
    window.go_to("Brain", "ArrowRight");
    window.key("y");
    window.await_chosen("Like Brain");
    window.key("Enter");
    window.await_chosen("Brain");
    window.quit();

    let mut window = desktop.start(&user, "");
    desktop.await_picture("the sky is light", |screen| screen.share(is_bright) > 0.5);
    window.key("Tab");
    window.await_words("Scene: Brain");
    window.await_chosen("Like this scene");
    window.key("s");
    window.await_chosen("12 hours");
    window.press("Colours: Original");
    desktop.await_picture("the sky is the scene's own", |screen| screen.share(is_bright) < 0.3);
    window.quit();
    assert_eq!(user.toml("dusklife/config.toml")["colours"].get("palette"), None);
}

#[test]
#[ignore = "needs Xvfb, openbox, xdotool and Mesa"]
fn a_hidden_scene_can_be_brought_back_and_a_paused_board_offers_a_step() {
    let desktop = Desktop::new(1_000, 700);
    let user = User::with_config(
        "scenes = { play = ['gun', 'lace'], favourites = ['gun'], shuffle = false }",
    );
    let mut window = desktop.start(&user, "");
    window.await_words("Gun");
    window.key("x");
    window.await_words("Scene: Lace");
    user.await_text("dusklife/config.toml", "hidden = [\"gun\"]");
    window.press("Bring it back");
    window.await_words("Scene: Gun");
    window.await_chosen("Like this scene");
    desktop.act("key o space");
    window.await_words("Paused");
    window.quit();
    let generation = user.saved_generation();

    let mut window = desktop.start(&user, "");
    eventually("it is still paused", || {
        desktop.act("mousemove 9 9 mousemove 30 30");
        window.controls().iter().any(|it| it.name.starts_with("Paused")).then_some(())
    });
    // With the tools out, the bar stays.
    window.key("t");
    window.press("Step forward");
    window.quit();
    assert_eq!(user.saved_generation(), generation + 1);
}

#[test]
#[ignore = "needs Xvfb, openbox, xdotool and Mesa"]
fn the_panel_writes_to_the_config_unless_that_is_read_only_or_mistaken() {
    let desktop = Desktop::new(1_280, 720);
    let user = User::new();
    let config = "# mine\r\n[look]\r\ntheme = \"twilight\" # dusk\r\n";
    user.write("dotfiles/life.toml", config);
    fs::create_dir(user.path("dusklife")).unwrap();
    symlink(user.path("dotfiles/life.toml"), user.path("dusklife/config.toml")).unwrap();
    let mut window = desktop.play(&user, "--settings --theme embers");
    window.key("f");
    desktop.await_picture("it fills the screen", |screen| {
        screen.share(|pixel| pixel == [0; 3]) < 0.01
    });
    window.open_section("Themes");
    window.await_words("It is embers for this run only");
    let [x, y] = window.reach("Paper");
    desktop.act(&format!("mousemove {x:.0} {y:.0}"));
    desktop.await_picture("paper is previewed", |screen| screen.share(is_bright) > 0.5);
    assert_eq!(user.read("dotfiles/life.toml"), config);
    window.press("Paper");
    window.await_chosen("Paper");
    let written = config.replace("twilight", "paper");
    assert_eq!(user.read("dotfiles/life.toml"), written);

    let permit = |mode| {
        fs::set_permissions(user.path("dotfiles/life.toml"), fs::Permissions::from_mode(mode))
            .unwrap()
    };
    permit(0o444);
    window.press("Oled");
    user.await_text("messages", "is read-only");
    window.await_chosen("Oled");
    assert_eq!(user.read("dotfiles/life.toml"), written);

    permit(0o644);
    user.write("dotfiles/life.toml", "[look\n");
    user.await_text("messages", "toml:1");
    window.open_section("Rules");
    window.fill("Rule", "highlife");
    window.key("Enter");
    user.await_text("messages", "has a mistake");
    assert_eq!(user.read("dotfiles/life.toml"), "[look\n");
    window.quit();
    assert_eq!(user.toml("dusklife/session.toml")["settings"]["rule"].as_str(), Some("B36/S23"));
}

#[test]
#[ignore = "needs Xvfb, openbox, xdotool, xclip and Mesa"]
fn what_is_typed_or_pasted_is_kept_unless_it_is_wrong_or_half_a_rule() {
    let desktop = Desktop::new(1_000, 700);
    let user = User::with_config("");
    let mut window = desktop.play(&user, "");
    window.key("s");
    window.open_section("Rules");
    window.fill("Rule", "nonsense");
    window.key("Enter");
    assert_eq!(window.await_words("cannot run the rule").matches("nonsense").count(), 1);
    window.fill("Rule", "S23");
    window.key("Enter");
    window.await_words("no cell is ever born");
    window.press("No");
    window.fill("Rule", "B3/S23");
    desktop.act("key Home Right Right 6");
    window.press("Basics tab");
    user.await_text("dusklife/config.toml", "rule = \"B36/S23\"");
    assert!(!user.read("dusklife/config.toml").contains("\"S23\""));

    let _owner = desktop.offer(&user, "clipboard", "7\n");
    window.press("Speed");
    desktop.act("key ctrl+a ctrl+v");
    window.press("Close");
    user.await_text("dusklife/config.toml", "speed = 7");
    window.key("s");
    window.go_to("Speed: slider", "Tab");
    window.key("ArrowRight");
    user.await_text("dusklife/config.toml", "\nspeed = 8");
    window.open_section("Your colours");
    window.press("Sky: mix");
    window.reach("Brightness");
    window.go_to("Brightness", "Tab");
    assert!(!user.read("dusklife/config.toml").contains("\nsky = "));
    desktop.act("key Right Right Right");
    user.await_text("dusklife/config.toml", "\nsky = [");
    window.quit();
}

#[test]
#[ignore = "needs Xvfb, openbox, xdotool, xclip and Mesa"]
fn own_patterns_are_saved_renamed_and_deleted_and_a_double_click_neither_answers_nor_draws() {
    let desktop = Desktop::new(1_000, 700);
    let user = User::with_config(STEADY);
    user.write("dusklife/patterns/mine.rle", "3o$o!");
    user.write("dusklife/patterns/huge.rle", "x = 0, y = 0\n39000000o!");
    let mut window = desktop.play(&user, "");
    let double_click = |window: &mut Window, name| {
        let [x, y] = window.reach(name);
        desktop.act(&format!("mousemove {x:.0} {y:.0} click --repeat 2 --delay 120 1"));
    };
    desktop.act("key space c ctrl+a ctrl+s");
    window.await_words("The selection has no cells");
    desktop.act("key Escape ctrl+s");
    window.fill("Name", "mine");
    double_click(&mut window, "Save");
    window.await_words("Replace it?");
    desktop.act("key Escape p");
    double_click(&mut window, "mine");
    window.press("Rotate");
    window.press("Eraser");
    eventually("the stamp is put away", || {
        window.controls().iter().all(|it| it.name != "Rotate").then_some(())
    });

    window.press("Patterns");
    window.press("Rename or delete");
    window.press("mine");
    window.fill("Name", "glider");
    window.key("Enter");
    window.await_words("A built-in pattern is named");
    window.fill("Name", "hook");
    window.press("Rename");
    window.press("huge");
    double_click(&mut window, "Delete");
    window.press("No, go back");
    window.go_to("Delete", "Tab");
    desktop.act("key Return Return");
    window.reach("Yes, delete it");
    assert!(user.path("dusklife/patterns/huge.rle").exists());
    window.press("Yes, delete it");
    window.await_chosen("Rename or delete");
    window.press("Close");
    window.press("Patterns");
    window.await_chosen("Stamp");
    let names =
        || fs::read_dir(user.path("dusklife/patterns")).unwrap().map(|it| it.unwrap().file_name());
    assert_eq!(names().collect::<Vec<_>>(), ["hook.rle"]);
    assert_eq!(user.read("dusklife/patterns/hook.rle"), "3o$o!");

    let _owner = desktop.offer(&user, "clipboard", "x = 2, y = 2\n2o$2o!");
    window.press("Search");
    desktop.act("key ctrl+v");
    window.reach("Rotate");
    desktop.click_cells(1, &[(1, 1)]);
    window.press("Done");
    window.press("Tools");
    eventually("the tools are put away", || {
        window.controls().iter().all(|it| it.name != "Eraser").then_some(())
    });
    desktop.click_cells(1, &[(9, 9)]);
    window.quit();
    assert_eq!(saved_cells(&user), "2o$2o!");
}

#[test]
#[ignore = "needs Xvfb, openbox, xdotool and Mesa"]
fn typing_goes_to_the_open_panels_field_and_a_pinned_drawing_comes_back() {
    let desktop = Desktop::new(1_000, 700);
    let user = User::with_config(STEADY);
    let mut window = desktop.play(&user, "");
    desktop.act("key space c");
    desktop.click_cells(1, &[(0, 0), (1, 0)]);
    window.key("p");
    window.press("Seeds");
    desktop.tool("xdotool type acorn");
    window.await_words("1 of ");
    desktop.act("key Escape ctrl+s Tab");
    window.await_control("Save has the keyboard", |it| it.name == "Save" && it.has_focus);
    desktop.write("cnc");
    user.await_text("dusklife/patterns/cnc.rle", "\n2o!");

    window.key("l");
    window.press("Pin the board on show");
    let title = "\"cnc\", life, 50x35 wrap";
    window.await_chosen(title);
    window.press("Pin or unpin");
    window.press(title);
    window.await_control("it is unpinned", |it| it.name == title && !it.is_chosen);
    window.press(title);
    window.await_chosen(title);
    desktop.act("key Escape c l");
    // The board that was cleared has the same name, and comes first.
    window.await_control("both are listed", |it| it.name == title && !it.is_chosen);
    window.go_to(title, "Tab");
    desktop.act("key Right Return");
    window.await_words("This is your own board now");
    window.quit();
    assert_eq!(saved_cells(&user), "2o!");
    assert_eq!(user.run("boards").matches(", pinned").count(), 1);
}

#[test]
#[ignore = "needs Xvfb, openbox, xdotool and Mesa"]
fn buttons_install_and_uninstall_and_ctrl_o_opens_the_systems_picker() {
    let desktop = Desktop::new(1_000, 700);
    let user = User::new();
    // With no portal, the picker is zenity. This stand-in prints a fixed path.
    user.write("bin/zenity", format!("#!/bin/sh\necho '{}'", user.path("a b.rle").display()));
    fs::set_permissions(user.path("bin/zenity"), fs::Permissions::from_mode(0o755)).unwrap();
    user.write("a b.rle", "x = 2, y = 2, rule = B36/S23\n2o$2o!");
    let mut window = desktop.start_with(&user, "", |command| {
        command.env("PATH", format!("{}:/usr/bin:/bin", user.path("bin").display()));
    });
    desktop.await_picture("cells show", |screen| screen.share(is_bright) > 0.0003);
    window.key("ctrl+o");
    user.await_text("dusklife/session.toml", "B36/S23");
    window.key("s");
    for (button, words) in
        [("Install as the screen saver", "after 5 minutes"), ("Uninstall", "still there")]
    {
        window.press(button);
        window.press("Yes");
        window.await_words(words);
    }
    window.quit();
}
