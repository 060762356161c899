//! No cache may cost a board its cells.

use super::*;

const SMALL_VOLUME: &str = "life = { rule = '4555', volume_size = 8 }";

/// The session with another value at this dotted path.
fn with_value(session: &str, path: &str, value: toml::Value) -> String {
    let mut document = toml::Value::Table(session.parse().unwrap());
    let (tables, key) = path.rsplit_once('.').unwrap_or(("", path));
    let parents = tables.split('.').filter(|it| !it.is_empty());
    let table = parents.fold(&mut document, |table, name| &mut table[name]);
    table.as_table_mut().unwrap().insert(key.into(), value);
    toml::to_string(&document).unwrap()
}

#[test]
fn a_board_opens_whole_and_runs_whatever_its_caches_hold() {
    let flat = [
        "run.history",
        "run.repeats",
        "run.families",
        "run.watch",
        "run.drifted",
        "run.dive",
        "launcher",
        "launcher.launches",
        "launcher.resting_until",
        "launcher.clearing",
    ];
    let volume = ["volume.earlier", "volume.launcher", "volume.launcher.launches"];
    let lenia = ["lenia.fades", "lenia.trial", "lenia.launcher", "lenia.launcher.launches"];
    let larger: toml::Table = run_in("", &[130]).parse().unwrap();
    let other_volume: toml::Table = run_in("life.rule = '4555'", &[9]).parse().unwrap();
    let bad_values = "{ width = 9, height = 7, cells = 'AAAA' }";
    let junk = [
        "'?'".to_owned(),
        "-1".to_owned(),
        i64::MAX.to_string(),
        "['?']".to_owned(),
        "{ x = 1 }".to_owned(),
        format!("[{{ kind = 'leaving', age = 1, values = {bad_values} }}]"),
        format!("{{ age = 1, candidate = {bad_values}, values = {bad_values} }}"),
    ];
    let mut junk: Vec<toml::Value> = junk.iter().map(|it| it.parse().unwrap()).collect();
    junk.extend([&larger["run"]["history"], &larger["run"]["repeats"]].map(Clone::clone));
    junk.push(other_volume["volume"]["earlier"].clone());

    for (config, paths) in [(SMALL, &flat[..]), (SMALL_VOLUME, &volume), (SMALL_LENIA, &lenia)] {
        let saved = board(config, 1);
        let session = text_of(&saved);
        for (path, value) in paths.iter().flat_map(|path| junk.iter().map(move |it| (path, it))) {
            let opened = format::read(&with_value(&session, path, value.clone()));
            let opened = opened.unwrap_or_else(|error| panic!("{path} = {value}: {error:#}")).saved;
            assert_eq!(opened.world.content().to_file(), saved.world.content().to_file(), "{path}");
            let later = run(config, BoardSource::Resume(opened.into()), 30);
            assert_eq!(later.world.content().generation(), 31);
        }
    }
}
