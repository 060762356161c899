use super::*;
use crate::app::editor::Tool;
use crate::base::geometry::Point;
use crate::render::camera::CameraMove;
use crate::render::theme::Material;

/// A paused, empty board on a black sky, with cells of 20 pixels.
fn blank(config: &str) -> Saver {
    let usual =
        "life.start = 'empty'\nlook.cell_size = 20\nlook.drift = false\ncolours.sky = 'black'";
    let mut saver = start(&format!("{usual}\n{config}"), 400, 300);
    saver.handle(Event::Attended);
    saver.handle(Event::TogglePause);
    saver
}

fn click(saver: &mut Saver, tool: Tool, cell: Point) {
    saver.edit(Edit::Press(tool, cell)).unwrap();
    saver.edit(Edit::Release).unwrap();
}

/// The mean place of the brightest pixels, and how many they are.
fn bright(saver: &mut Saver) -> ([f64; 2], usize) {
    play(saver, 3.0, 10.0);
    let picture = Photometer::new().read(saver);
    let brightest = picture.iter().copied().fold(0.06, f32::max);
    let lit: Vec<usize> = (0..picture.len()).filter(|&it| picture[it] > 0.65 * brightest).collect();
    let mean = |along: fn(&usize) -> usize| {
        lit.iter().map(along).sum::<usize>() as f64 / lit.len() as f64 + 0.5
    };
    ([mean(|it| it % 400), mean(|it| it / 400)], lit.len())
}

#[test]
fn in_every_material_and_lattice_a_cell_shows_where_it_was_clicked() {
    for (material, rule) in
        Material::NAMES.into_iter().flat_map(|it| [(it, "life"), (it, "hexlife")])
    {
        for pixel in [[90.0, 70.0], [305.0, 212.0]] {
            let mut saver = blank(&format!("life.rule = '{rule}'\nlook.material = '{material}'"));
            let cell = saver.views().projection(0).cell_at(pixel);
            click(&mut saver, Tool::Draw, cell);
            let ([x, y], count) = bright(&mut saver);
            assert!(count > 2, "{material} {rule}: {x} {y} {count}");
            assert!(
                (x - pixel[0]).hypot(y - pixel[1]) < 15.0,
                "{material} {rule}: {x} {y} {count}"
            );
        }
    }
}

#[test]
fn the_six_neighbours_of_a_hexagon_are_equally_far_from_it() {
    let place = |x: i64, y: i64| {
        let mut saver = blank("life.rule = 'hexlife'");
        click(&mut saver, Tool::Draw, Point::new(10 + x, 7 + y));
        bright(&mut saver).0
    };
    let middle = place(0, 0);
    for (x, y) in [(-1, -1), (0, -1), (-1, 0), (1, 0), (0, 1), (1, 1)] {
        let [across, down] = place(x, y);
        assert!(((across - middle[0]).hypot(down - middle[1]) - 23.09).abs() < 0.5, "{x} {y}");
    }
}

#[test]
fn liquid_and_tubes_join_neighbours_and_dots_do_not() {
    for (material, joins) in [("dots", false), ("liquid", true), ("tubes", true)] {
        let mut saver = blank(&format!("look.material = '{material}'"));
        for it in [5, 6] {
            click(&mut saver, Tool::Draw, Point::new(it, it));
        }
        play(&mut saver, 3.0, 10.0);
        assert_eq!(Photometer::new().read(&mut saver)[120 * 400 + 120] > 0.03, joins, "{material}");
    }
}

#[test]
fn what_is_cleared_or_erased_is_blank_at_once() {
    let erasures: [fn(&mut Saver); 3] = [
        |saver| saver.edit(Edit::StartOver(Start::Empty)).unwrap(),
        |saver| [Edit::SelectAll, Edit::Delete].into_iter().for_each(|it| saver.edit(it).unwrap()),
        |saver| universe(saver).extent().points().for_each(|cell| click(saver, Tool::Erase, cell)),
    ];
    for (material, erase) in
        Material::NAMES.into_iter().flat_map(|it| erasures.map(|erase| (it, erase)))
    {
        let mut saver =
            start(&format!("look.material = '{material}'\ncolours.sky = 'black'"), 120, 90);
        saver.skip(20, || {});
        saver.handle(Event::Attended);
        saver.handle(Event::TogglePause);
        erase(&mut saver);
        assert!(Photometer::new().read(&mut saver).iter().all(|&it| it == 0.0), "{material}");
    }
}

#[test]
fn a_still_area_is_uneven_twinkles_and_sinks_back() {
    let mut saver = start(
        "life = { rule = 'B/S012345678', density = 1 }\ngliders.enabled = false\nlook.drift = false",
        600,
        300,
    );
    let mut lights_after = |seconds| {
        play(&mut saver, seconds, 10.0);
        saver.frame(0).light.iter().map(|&it| f64::from(it)).collect::<Vec<_>>()
    };
    let [young, later, old] = [10.0, 2.0, 90.0].map(&mut lights_after);
    let mean = |lights: &[f64]| lights.iter().sum::<f64>() / lights.len() as f64;
    let apart = |other: &dyn Fn(usize) -> f64| {
        mean(&(0..young.len()).map(|it| (young[it] - other(it)).abs()).collect::<Vec<_>>())
    };
    let average = mean(&young);
    assert!(apart(&|_| average) > 15.0);
    assert!(apart(&|it| later[it]) > 5.0);
    assert!(mean(&old) < average - 15.0);
}

#[test]
fn a_trail_lasts_as_long_as_it_is_set_to() {
    let trail = |generations: u32| {
        let config = format!(
            "life.start = 'lwss'\ngliders.enabled = false\nlook.trail = {generations}\nlook.glow = 0\ncolours.sky = 'black'"
        );
        let mut saver = start(&config, 1500, 120);
        saver.skip(200, || {});
        Photometer::new().read(&mut saver).iter().filter(|&&it| it > 0.0005).count()
    };
    let [none, short, long] = [0, 32, 200].map(trail);
    assert!(3 * none < short, "{none} {short} {long}");
    assert!(3 * short < long, "{none} {short} {long}");
}

#[test]
fn every_material_draws_at_any_size_and_zoom() {
    for material in Material::NAMES {
        for (config, width, height) in [
            ("life.rule = 'hexlife'\nlife.edges = 'infinite'", 97, 61),
            ("life.rule = '34/2/5H'\nlife.edges = 'dead'", 1, 1),
            ("life.rule = 'fireworks'\nlook.cell_size = 1\nlook.curtains = 2", 700, 2),
            ("look.theme = 'territories'\nlook.curtains = 1", 3, 500),
        ] {
            let mut saver =
                start(&format!("look.material = '{material}'\n{config}"), width, height);
            for factor in [1.0, 0.6, 0.3, 0.2, 0.1, 0.1, 30.0, 1_000.0] {
                saver.handle(Event::MoveCamera(0, CameraMove::Zoom(factor, [0.0; 2])));
                play(&mut saver, 0.2, 10.0);
                assert_eq!(Photometer::new().read(&mut saver).len() as u32, width * height);
            }
        }
    }
}

#[test]
fn the_glow_of_a_lone_cell_is_round() {
    use crate::render::frame::Bloom;
    let mut bloom = Bloom::default();
    bloom.clear(Size::new(64, 64));
    bloom.add([34.0; 2], [0.0; 4], [6.0; 4]);
    bloom.blur();
    bloom.pack(1.0);
    let at = |x: usize, y: usize| i32::from(bloom.texels()[(33 - y) * 64 + 33 - x][0]);
    // Each pair of texels is at about the same distance: one along a row, and one on the diagonal.
    for [along, diagonal] in [[6, 4], [9, 6], [12, 8], [13, 9]] {
        let difference = at(along, 0) - at(diagonal, diagonal);
        assert!(difference.abs() <= at(0, 0) / 25, "{along}: {difference} of {}", at(0, 0));
    }
    assert!(at(12, 0) > 0);
}
