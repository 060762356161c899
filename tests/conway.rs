//! Conway's rules as a specification, through the public API. `O` is alive and `.` is dead.

use dusklife::{Board, Edges, Rule, next_generation};

fn matrix(picture: &str) -> Vec<Vec<bool>> {
    picture.split_whitespace().map(|row| row.chars().map(|cell| cell == 'O').collect()).collect()
}

/// Takes rows of `before -> after`.
#[track_caller]
fn becomes(pictures: &str) {
    let rows = pictures.lines().filter_map(|line| line.split_once("->"));
    let (before, after): (Vec<_>, Vec<_>) = rows.unzip();
    assert!(!before.is_empty());
    assert_eq!(next_generation(&matrix(&before.join(" "))).unwrap(), matrix(&after.join(" ")));
}

#[test]
fn a_live_cell_with_one_neighbour_dies_of_loneliness() {
    becomes(
        "... -> ...
         .OO -> ...
         ... -> ...",
    );
}

#[test]
fn a_live_cell_with_two_neighbours_survives() {
    becomes(
        "O.. -> ...
         .O. -> .O.
         ..O -> ...",
    );
}

#[test]
fn a_live_cell_with_three_neighbours_survives() {
    becomes(
        "OO. -> OO.
         OO. -> OO.
         ... -> ...",
    );
}

#[test]
fn a_live_cell_with_four_neighbours_dies_of_overcrowding() {
    becomes(
        "O.O -> .O.
         .O. -> O.O
         O.O -> .O.",
    );
}

#[test]
fn a_dead_cell_with_three_neighbours_is_born() {
    becomes(
        "O.O -> ...
         ... -> .O.
         .O. -> ...",
    );
}

#[test]
fn a_dead_cell_with_two_or_four_neighbours_stays_dead() {
    becomes(
        "O.O -> ...
         ... -> ...
         O.O -> ...",
    );
}

#[test]
fn all_cells_update_at_once() {
    becomes(
        "... -> .O.
         OOO -> .O.
         ... -> .O.",
    );
}

#[test]
fn cells_outside_a_matrix_are_dead() {
    becomes(
        ".O. -> ...
         ..O -> O.O
         OOO -> .OO",
    );
}

#[test]
fn a_glider_goes_round_a_torus_and_comes_home() {
    let glider = [(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)];
    let mut board = Board::new(7, 7, Edges::Wrap, &Rule::default()).unwrap();
    for (x, y) in glider {
        board.set(x, y, true).unwrap();
    }
    for _ in 0..4 * 7 {
        board.step();
    }
    assert!(glider.iter().all(|&(x, y)| board.is_alive(x, y)));
    assert_eq!(board.population(), 5);
}

#[test]
fn an_empty_matrix_stays_empty() {
    assert_eq!(next_generation(&[[0u8; 0]; 0]).unwrap().len(), 0);
    assert_eq!(next_generation(&[[0u8; 0]; 2]).unwrap(), [[0u8; 0]; 2]);
}

#[test]
fn what_is_no_matrix_of_cells_is_an_error() {
    let message = |matrix: &[Vec<i32>]| next_generation(matrix).unwrap_err().to_string();
    assert_eq!(message(&[vec![0, 1], vec![1]]), "row 2 has 1 cells, but row 1 has 2");
    assert_eq!(message(&[vec![0, 2]]), "row 1, column 2 is neither 0 nor 1");
    assert!(Board::new(0, 5, Edges::Dead, &Rule::default()).is_err());
    assert!(Board::new(2, 2, Edges::Dead, &Rule::default()).unwrap().set(2, 0, true).is_err());
}
