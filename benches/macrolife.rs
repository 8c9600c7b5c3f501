//! The time to draw one frame of MacroLife at each scale, with five million cells and the overviews
//! open: `cargo bench --bench macrolife`.

use std::cell::RefCell;

use divan::Bencher;
use retrolife::format::Document;
use retrolife::gfx::Canvas;
use retrolife::life::{Area, Cell, Edit, Grid, Plane, Rule};
use retrolife::macrolife::PROFILE;
use retrolife::program::{Machine, Program};
use retrolife::ui::{Action, Button, Event, Modifiers};

#[rustfmt::skip]
const SCALES: [&str; 15] = [
    "1:256", "1:128", "1:64", "1:32", "1:16", "1:8", "1:4", "1:2", "1:1", "2:1", "3:1", "4:1", "8:1", "16:1", "32:1",
];

fn main() {
    divan::main();
}

fn click(program: &mut dyn Program, label: &str, button: Button, modifiers: Modifiers) {
    let legend = Canvas::legend_of(|canvas| program.draw(canvas, None));
    let at = legend.control(label).expect("a toolbar button").centre();
    for action in [Action::Move, Action::Press(button), Action::Release(button)] {
        program.handle(Event { action, at, modifiers, double: false, now: 0 });
    }
}

/// A desktop showing a random square of five million live cells.
fn desktop(scale: &str, side: i32, percent: u8) -> Box<dyn Program> {
    let mut soup = Plane::new(Grid::FULL, Rule::CONWAY, usize::MAX);
    let area = Area::around(Cell::ORIGIN, side, side);
    soup.apply(Edit::Random { area, percent, seed: 1, merge: false }).unwrap();
    assert!(soup.population() >= 5_000_000);
    let mut program = (PROFILE.start)(Machine::discless(usize::MAX));
    program.accept(Document::of(soup.cells()), None).unwrap();
    click(&mut *program, "Overview", Button::Left, Modifiers::empty());
    for _ in SCALES {
        click(&mut *program, "Scale", Button::Left, Modifiers::SHIFT);
    }
    for _ in SCALES.iter().take_while(|&&smaller| smaller != scale) {
        click(&mut *program, "Scale", Button::Right, Modifiers::SHIFT);
    }
    program
}

#[divan::bench(args = SCALES)]
fn dense(bencher: Bencher, scale: &str) {
    let (program, mut canvas) = (desktop(scale, 4096, 30), Canvas::default());
    bencher.bench_local(|| program.draw(&mut canvas, None));
}

/// As sparse as the ash that a random field leaves.
#[divan::bench(args = SCALES)]
fn sparse(bencher: Bencher, scale: &str) {
    let (program, mut canvas) = (desktop(scale, 13_000, 3), Canvas::default());
    bencher.bench_local(|| program.draw(&mut canvas, None));
}

/// Each frame follows a generation, which is not timed, so nothing counted for the last one holds.
#[divan::bench(args = SCALES, sample_count = 20, sample_size = 1)]
fn running(bencher: Bencher, scale: &str) {
    let (program, mut canvas) = (RefCell::new(desktop(scale, 4096, 35)), Canvas::default());
    let step = || program.borrow_mut().step_on(1).unwrap();
    bencher.with_inputs(step).bench_local_values(|()| program.borrow().draw(&mut canvas, None));
}
