//! Drawing and scaling one frame for a 1920×1080 window, in each program.

use divan::Bencher;
use retrolife::app::PROGRAMS;
use retrolife::format::library;
use retrolife::frame::Layout;
use retrolife::gfx::{Canvas, Picture, Projection};
use retrolife::program::Machine;
use retrolife::workspace::fit;

fn main() {
    divan::main();
}

/// The worst case, in which every pixel of the historic screen has changed.
#[divan::bench(args = ["fastlife", "winlife", "macrolife"])]
fn whole_screen(bencher: Bencher, mode: &str) {
    let profile = PROGRAMS.iter().find(|profile| profile.name == mode).unwrap();
    let mut program = (profile.start)(Machine::discless(usize::MAX));
    program.accept(fit(library::find("acorn").unwrap().document(), profile).0, None).unwrap();
    program.step_on(1000).unwrap();
    let (mut canvas, mut picture) = (Canvas::default(), Picture::new(1920, 1080));
    let target = Layout::new(1920, 1080, false).screen;
    bencher.bench_local(|| {
        program.draw(&mut canvas, None);
        Projection { target, scanlines: false }.paint(&canvas, &mut picture, target);
    });
}
