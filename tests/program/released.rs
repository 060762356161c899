//! A script and a Rust program that follow the first release's manual, and so must keep working.

use std::error::Error;
use std::fmt::Debug;

use dusklife::{Board, BoardError, Cell, Edges, Rule, RuleError, next_generation};

#[cfg(unix)]
#[test]
fn a_script_prints_what_it_did() {
    let script = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/released/script.sh");
    let output = std::process::Command::new("sh").args([script, crate::user::PROGRAM]).output();
    let printed = String::from_utf8(output.unwrap().stdout).unwrap();
    assert_eq!(printed, include_str!("../released/expected.txt"));
}

#[test]
fn a_program_compiles_and_gets_the_same_answers() -> Result<(), Box<dyn Error>> {
    fn is_value<T: Clone + Debug + Send + Sync + 'static>(_: &T) {}
    fn is_error<T: Error + Clone + Eq + Send + Sync + 'static>(_: T) {}
    fn twice<T: Cell>(matrix: &[[T; 3]]) -> Result<Vec<Vec<T>>, BoardError> {
        next_generation(&next_generation(matrix)?)
    }

    let rule: Rule = "HighLife".parse()?;
    assert!(rule.to_string() == "B36/S23");
    assert!(rule != Rule::default());
    let mut board: Board = Board::new(5, 4, Edges::Wrap, &rule)?;
    for x in 1..4 {
        board.set(x, 0, true)?;
    }
    board.step();
    let sides: [u32; 2] = [board.width(), board.height()];
    let counts: [u64; 2] = [board.generation(), board.population()];
    assert_eq!(sides, [5, 4]);
    assert_eq!(counts, [1, 3]);
    assert!(board.is_alive(2, 3));
    is_value(&(board, rule, Edges::Dead));

    assert_eq!(twice(&[[0u8, 1, 0]; 3])?, [[0, 1, 0]; 3]);
    assert_eq!(twice(&[[false, true, false]; 3])?, [[false, true, false]; 3]);
    is_error::<BoardError>(Board::new(0, 0, Edges::Dead, &Rule::default()).unwrap_err());
    is_error::<RuleError>("WireWorld".parse::<Rule>().unwrap_err());
    Ok(())
}
