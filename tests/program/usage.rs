//! Help, hints and completions.

use crate::user::User;

#[test]
fn a_commands_help_lists_just_the_flags_that_it_accepts() {
    let user = User::new();
    let commands = [
        "step glider",
        "census glider",
        "simulate -g 0",
        "boards",
        "list rules",
        "config check",
        "uninstall --dry-run",
    ];
    let flags = [
        "--rule life",
        "--edges dead",
        "--theme neon",
        "--seed 1",
        "--showcase",
        "--set look.fps=9",
    ];
    for line in commands {
        let help = user.run(&format!("{} --help", line.split(' ').next().unwrap()));
        for flag in flags {
            let name = flag.split(' ').next().unwrap();
            // A shared flag may also come before its command.
            for arguments in [format!("{line} {flag}"), format!("{flag} {line}")] {
                let (code, _, messages) = user.attempt(&arguments, "");
                let is_listed = help.contains(&format!(" {name}"));
                assert_eq!(code, Some(if is_listed { 0 } else { 2 }), "{arguments}: {messages}");
                assert_ne!(
                    messages.contains(&format!("no use for {name};")),
                    is_listed,
                    "{arguments}"
                );
            }
        }
    }
    assert!(!user.run("help step").contains("--theme"));
    assert!(user.run("help step").contains("--rule"));
    assert!(!user.run("boards export --help").contains("--theme"));
}

#[test]
fn a_flag_that_would_do_nothing_is_refused() {
    let user = User::new();
    for (line, message) in [
        ("step glider --speed 3", "`step` has no use for --speed"),
        ("step glider --fresh", "`step` has no use for --fresh"),
        ("simulate --fresh", "no use for --fresh without --session"),
        ("config path --theme neon", "`config path` has no use for --theme"),
        ("install --dry-run --theme neon", "`install` has no use for --theme"),
        ("install --dry-run --wallpaper --set look.fps=9", "no use for --set"),
        ("step glider --to plaintext", "cells"),
    ] {
        user.is_refused(line, 2, message);
    }
}

#[test]
fn a_command_that_is_nearly_right_gets_the_right_one() {
    let user = User::new();
    user.write("scenes/a.toml", "");
    user.is_refused("list", 2, "themes|scenes|materials|palettes|rules|patterns|screens");
    user.is_refused("config", 2, "path|check|edit");
    assert_eq!(user.run("scenes"), user.run("list scenes"));
    for (typed, meant) in [
        ("themes", "`dusklife list themes`"),
        ("rule", "`dusklife list rules`"),
        ("instal", "`dusklife install`"),
        ("abyss", "`dusklife --scene abyss`"),
        ("pulsr", "did you mean \"pulsar\""),
    ] {
        user.is_refused(typed, 1, meant);
    }
    for (typed, meant) in [
        ("stpe glider", "`dusklife step`"),
        ("lsit themes", "`dusklife list`"),
        ("simulat -g 5", "`dusklife simulate`"),
        ("step --bogus", "'--bogus'"),
        ("glider --sped 3", "'--speed'"),
    ] {
        user.is_refused(typed, 2, meant);
    }
}

#[cfg(unix)]
#[test]
fn bash_completes_names_and_no_files_name_becomes_code() {
    let user = User::new();
    user.write("dusklife/themes/my-own.toml", "");
    user.write("dusklife/themes/my$(touch ran).toml", "");
    user.write("script", user.run("completions bash"));
    let offers = |line: &str| {
        let script = format!(
            "source ./script; COMP_WORDS=({line}); COMP_CWORD=$((${{#COMP_WORDS[@]}} - 1))
             _dusklife dusklife \"${{COMP_WORDS[COMP_CWORD]}}\" \"${{COMP_WORDS[COMP_CWORD - 1]}}\"
             echo \"${{COMPREPLY[*]}}\""
        );
        let output = user.program("bash").args(["-c", &script]).output().unwrap();
        String::from_utf8(output.stdout).unwrap().trim().to_owned()
    };
    assert_eq!(offers("dusklife --theme my"), "my-own");
    assert_eq!(offers("dusklife render --scene aby"), "abyss");
    assert_eq!(offers("dusklife step --rule high"), "highlife");
    assert!(!user.path("ran").exists());
    assert!(user.run("completions fish").contains("or return 0\n"));
    for shell in ["zsh", "fish"] {
        let script = user.run(&format!("completions {shell}"));
        assert!(["my-own", "abyss", "highlife"].iter().all(|it| script.contains(it)), "{shell}");
    }
}
