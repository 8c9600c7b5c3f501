//! WCAG 2.3.1, measured on every pixel of the frames that are shown. It shares no code with the limiter.

use std::collections::VecDeque;

use retrolife::disc::RamDisc;
use retrolife::frame::{Place, Window};
use retrolife::gfx::WindowPoint;
use retrolife::life::Budget;
use retrolife::script::{Input, Origin};
use retrolife::ui::{Action, Key, Modifiers};

use crate::rig::{self, Rig, play};

const WIDTH: usize = 512;
const HEIGHT: usize = 384;
const FRAME: u64 = 20;

/// The changes that one measure of one pixel has made.
#[derive(Clone, Default)]
struct Swings {
    extreme: f32,
    direction: f32,
    times: VecDeque<u64>,
}

impl Swings {
    /// Whether it has now made more than three pairs of opposing changes within a second.
    fn flashes(&mut self, value: f32, is_change: impl Fn(f32, f32) -> bool, now: u64) -> bool {
        let direction = (value - self.extreme).signum();
        if direction == self.direction {
            self.extreme = value;
        } else if is_change(value, self.extreme) {
            (self.extreme, self.direction) = (value, direction);
            self.times.push_back(now);
        }
        self.times.retain(|then| now - then < 1000);
        self.times.len() > 6
    }
}

/// The greatest share of any region, a third of the screen each way, that flashes.
fn worst_share(frames: &[Vec<u32>]) -> f32 {
    let linear: Vec<_> = (0..256)
        .map(|byte| byte as f32 / 255.0)
        .map(|c| if c <= 0.04045 { c / 12.92 } else { ((c + 0.055) / 1.055).powf(2.4) })
        .collect();
    let (mut pixels, mut worst) = (vec![(Swings::default(), Swings::default()); WIDTH * HEIGHT], 0);
    let (wide, high) = (WIDTH / 3, HEIGHT / 3);
    for (now, frame) in (0..).step_by(FRAME as usize).zip(frames) {
        let mut sums = vec![[0; WIDTH + 1]; HEIGHT + 1];
        for (index, ((light, red), pixel)) in pixels.iter_mut().zip(frame).enumerate() {
            let [b, g, r, _] = pixel.to_le_bytes().map(|byte| linear[usize::from(byte)]);
            let redness = if r >= 0.8 * (r + g + b) { (r - g - b).max(0.0) * 320.0 } else { 0.0 };
            let flashes = light.flashes(
                0.2126 * r + 0.7152 * g + 0.0722 * b,
                |a, b| (a - b).abs() >= 0.1 && a.min(b) < 0.8,
                now,
            ) | red.flashes(redness, |a, b| (a - b).abs() > 20.0, now);
            let (x, y) = (index % WIDTH + 1, index / WIDTH + 1);
            sums[y][x] = sums[y - 1][x] + sums[y][x - 1] - sums[y - 1][x - 1] + i32::from(flashes);
            if x >= wide && y >= high {
                worst = worst.max(
                    sums[y][x] + sums[y - high][x - wide] - sums[y - high][x] - sums[y][x - wide],
                );
            }
        }
    }
    worst as f32 / (wide * high) as f32
}

/// Two and a half seconds of what the window shows, with these keys struck in turn.
fn film(rig: &mut Rig, keys: &[(Key, Modifiers)]) -> Vec<Vec<u32>> {
    let (mut shown, mut keys) = (vec![0; WIDTH * HEIGHT], keys.iter().cycle());
    let frame = |index| {
        if let Some(&(key, modifiers)) = (index % 2 == 1).then(|| keys.next()).flatten() {
            rig.app.input(Input {
                action: Action::Key(key),
                at: Place::Window(WindowPoint::ORIGIN),
                modifiers,
                origin: Origin::Person,
            });
        }
        rig.app.pass(FRAME);
        rig.work(Budget::UNLIMITED, false);
        for at in rig.app.draw().into_iter().flat_map(|rect| rect.points()) {
            let index = at.y as usize * WIDTH + at.x as usize;
            shown[index] = rig.app.picture().pixels[index];
        }
        shown.clone()
    };
    (0..2500 / FRAME).map(frame).collect()
}

#[track_caller]
fn is_tamed(script: &str, keys: &[(Key, Modifiers)]) {
    let [free, limited] = [false, true].map(|is_limited| {
        let mut rig = rig::start(rig::options(RamDisc::drive(0), 64 << 20), None);
        play(&mut rig, script);
        rig.app.resize(Window::new(WIDTH as i32, HEIGHT as i32));
        rig.app.set_reduced_motion(is_limited);
        let frames = film(&mut rig, keys);
        assert!(
            frames[frames.len() / 2..].windows(2).any(|pair| pair[0] != pair[1]),
            "the picture has frozen"
        );
        worst_share(&frames)
    });
    assert!(
        free > 0.25 && limited < 0.25,
        "{free} of a region flashes, and {limited} when it is limited"
    );
}

const FREDKIN: &str = "mode macrolife; move 'Toggle size'; click; move Rule; click shift+right; move Rule; click shift+right
    move Random; click; move OK; click; move 8 90; press; move 610 450; release; move Run; click";

#[test]
fn a_run() {
    is_tamed(FREDKIN, &[]);
}

#[test]
fn a_held_step_back() {
    is_tamed(&format!("{FREDKIN}; wait 3000"), &[(Key::Function(7), Modifiers::empty())]);
}

#[test]
fn a_held_step() {
    let blinkers = format!("{}4$", "3o2b".repeat(20)).repeat(25).replace("4$", "5$");
    is_tamed(&format!("mode winlife; pattern {blinkers}!"), &[(Key::Char('e'), Modifiers::CTRL)]);
}

#[test]
fn a_large_pulsar() {
    is_tamed("mode macrolife; pattern pulsar; view 15 15; move Run; click", &[]);
}

#[test]
fn switching_programs() {
    is_tamed("mode fastlife", &[3, 2].map(|number| (Key::Function(number), Modifiers::empty())));
}

#[test]
fn it_is_a_switch_only_where_it_is_not_forced() {
    let mut rig = rig::start(rig::options(RamDisc::drive(0), 64 << 20), None);
    play(&mut rig, FREDKIN);
    play(&mut rig, "move 'Limit flashing'; click; move 'Close panel'; click");
    rig.app.resize(Window::new(WIDTH as i32, HEIGHT as i32));
    assert!(worst_share(&film(&mut rig, &[])) < 0.25);
    rig.app.set_full_screen(true);
    assert!(rig::try_to_play(&mut rig, "move 'Limit flashing'").is_err());
    assert!(rig::kiosk(retrolife::app::PROGRAMS).app.context().conditions.must_limit_flashing);
}

#[test]
fn a_gun_is_hardly_slowed_whatever_came_before_it() {
    let mut rig = rig::start(rig::options(RamDisc::drive(0), 64 << 20), None);
    play(&mut rig, FREDKIN);
    rig.app.resize(Window::new(WIDTH as i32, HEIGHT as i32));
    rig.app.set_reduced_motion(true);
    film(&mut rig, &[]);
    play(&mut rig, "use Patterns; wait 1200; pattern glider-gun; view 60 30; use Play");
    let share = worst_share(&film(&mut rig, &[]));
    let generation = rig.app.workspace().status().generation;
    assert!(share < 0.25 && generation > 60, "{share} flashes, at generation {generation}");
}
