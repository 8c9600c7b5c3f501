//! Record a tour: whatever is done, the script gives the same state again.

use std::fs;

use rand::RngExt;
use retrolife::app::{Effect, Tour};
use retrolife::disc::RamDisc;
use retrolife::frame::{AppCommand, Command};
use retrolife::life::{Budget, Pattern};

use crate::harness::Desk;
use crate::monkey::Monkey;
use crate::rig::{self, Rig, play};

fn state(rig: &Rig) -> Option<(&'static str, u64, bool, Pattern)> {
    let (workspace, status) = (rig.app.workspace(), rig.app.workspace().status());
    Some((
        workspace.profile()?.name,
        status.generation,
        status.running,
        workspace.program()?.hand_over().cells,
    ))
}

#[test]
fn random_input_is_replayed_to_the_same_state() {
    let start = || rig::start(rig::options(RamDisc::drive(4 << 20), 4 << 20), None);
    let seeds = std::env::var("RECORDING_SEEDS").map_or(24, |seeds| seeds.parse().unwrap());
    for seed in 0..seeds {
        let (mut rig, mut monkey) = (start(), Monkey::new(seed));
        play(
            &mut rig,
            &format!("key f{}; pattern r-pentomino; move 'Record a tour'; click", 2 + seed % 3),
        );
        let is_recording =
            |rig: &Rig| rig.app.context().conditions.is_recording && !rig.app.is_over();
        for _ in 0..120 {
            for input in monkey.gesture(&rig.app) {
                if is_recording(&rig) {
                    rig.app.input(input);
                }
            }
            if is_recording(&rig) {
                rig.app.pass(monkey.random.random_range(0..400));
                rig.app.work(Budget::UNLIMITED, true);
            }
        }
        if rig.app.context().conditions.is_recording {
            rig.app.carry_out(Command::App(AppCommand::Record));
        }
        let mut effects = std::iter::from_fn(|| rig.app.next_effect());
        let script = effects
            .find_map(
                |effect| if let Effect::SaveTour(script) = effect { Some(script) } else { None },
            )
            .unwrap();

        let mut again = start();
        again.app.start_tour(&Tour::parse("it", "it", &format!("{script}pause\n")).unwrap());
        while again.app.context().conditions.tour == Some(retrolife::frame::Playback::Playing) {
            play(&mut again, "wait 1000");
        }
        assert!(again.host.passed_on.is_empty(), "{seed}: {:?}\n{script}", again.host.passed_on);
        assert!(rig.app.is_over() || state(&again) == state(&rig), "{seed}:\n{script}");
    }
}

#[test]
fn the_script_speaks_of_labels_and_cells_and_is_a_tour_next_time() {
    let desk = Desk::new();
    desk.play(
        "--data data --mode winlife blinker",
        "move 'Record a tour'; click; move cell 40 41; click; wait 1000; move Run; click; move Step; click; move 'Step on'; click
        move 'Stop recording'; click; expect text winlife-001.script; expect generation 2",
    );
    let script = fs::read_to_string(desk.path("data/tours/winlife-001.script")).unwrap();
    for line in
        ["mode winlife", "move cell 40 41", "move \"Run\"", "move \"Step\"", "use \"Step on\""]
    {
        assert!(script.lines().any(|own| own == line), "{script}");
    }
    desk.play(
        "--data data",
        "key f8; move 'My tour'; click; wait 9000; expect generation 2; expect population 3",
    );
}
