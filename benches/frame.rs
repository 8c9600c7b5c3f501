//! Frames of a 1920×1080 window.

use divan::Bencher;
use retrolife::app::{App, Options};
use retrolife::format::library;
use retrolife::frame::{Command, Window};
use retrolife::gfx::{Canvas, Glass, Picture, Projection};
use retrolife::life::Budget;
use retrolife::program::Machine;
use retrolife::workspace::Given;

const MODES: [&str; 3] = ["fastlife", "winlife", "macrolife"];

fn main() {
    divan::main();
}

fn start(mode: Option<&str>) -> App {
    let options = Options::new(Machine::discless(usize::MAX), Window::new(1920, 1080));
    let pattern = mode
        .and(library::find("glider-gun"))
        .map(|gun| Given { document: gun.document(), name: None });
    App::new(Options { mode: mode.map(str::to_owned), pattern, ..options }).unwrap()
}

/// From nothing to the first picture.
#[divan::bench(args = [None, Some("macrolife")], sample_count = 20)]
fn first_frame(mode: Option<&str>) -> usize {
    start(mode).draw().len()
}

/// A quarter of a second of a gun, and then the scene and all that changed in it.
#[divan::bench(args = MODES)]
fn running_frame(bencher: Bencher, mode: &str) {
    run(bencher, start(Some(mode)));
}

fn run(bencher: Bencher, mut app: App) {
    app.carry_out(Command::Play);
    app.draw();
    bencher.bench_local(|| {
        app.pass(250);
        app.work(Budget::UNLIMITED, false);
        app.draw()
    });
}

/// The Tube's worst case: all of a screen as high as the window.
#[divan::bench(args = MODES)]
fn whole_tube(bencher: Bencher, mode: &str) {
    let (mut canvas, mut picture) = (Canvas::default(), Picture::new(1440, 1080));
    start(Some(mode)).workspace().draw(&mut canvas, None);
    let projection = Projection { target: picture.bounds(), glass: Glass::Tube };
    bencher.bench_local(|| projection.paint(&canvas, &mut picture, projection.target));
}

/// As [`running_frame`], with the Tube on.
#[divan::bench(args = MODES)]
fn running_tube(bencher: Bencher, mode: &str) {
    let mut app = start(Some(mode));
    app.carry_out(Command::Tube);
    run(bencher, app);
}

/// The worst case, in which every pixel of the window has changed.
#[divan::bench(args = MODES)]
fn whole_window(bencher: Bencher, mode: &str) {
    let app = start(Some(mode));
    bencher.bench_local(|| app.fresh_picture(&app.context()));
}
