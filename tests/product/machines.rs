//! The three machines round the programs: their start-ups, their shells, their lists and the Tube.

use std::collections::HashSet;
use std::fs;

use retrolife::app::PROGRAMS;
use retrolife::format::library;
use retrolife::life::Rule;

use crate::harness::{Desk, in_project};
use crate::rig::{self, play};

/// Each program, the cell in the middle of its view, and how to quit it, losing any changes.
const MACHINES: [(&str, &str, &str); 3] = [
    ("fastlife", "160 88", "type qd"),
    ("winlife", "50 50", "key alt+f4"),
    ("macrolife", "0 0", "move MacroLife; click middle; move Quit; click; move Discard; click"),
];

#[test]
fn quit_ends_the_process_only_after_mode_alone() {
    for (mode, cell, quit) in MACHINES {
        let goes_on = |arguments: &str, first: &str| {
            let script = format!("{first}; move cell {cell}; click; {quit}; state");
            !Desk::new().play(arguments, &script).is_empty()
        };
        let (own, start) = (format!("--mode {mode}"), format!("mode {mode}"));
        assert!(!goes_on(&own, ""), "{mode}");
        assert!(goes_on("", &start) && goes_on(&format!("{own} --kiosk"), ""), "{mode}");
        assert!(goes_on(&format!("{own} --boot"), &start), "{mode}");
        assert!(goes_on(&own, &format!("move 'Switch on'; click; {start}")), "{mode}");
    }
}

#[test]
fn each_of_the_frames_controls_works_during_a_start_up_and_in_a_shell() {
    let controls = [
        ("move Play; click; wait 1000", "running true"),
        ("move 'Step on'; click", "running false"),
        ("move 'Clear all'; click", "population 0"),
        ("pattern glider", "population 5"),
        ("move 'Surprise me'; click", "running true"),
        ("key shift+f7; key enter", "population 1"),
    ];
    for (index, (mode, cell, _)) in MACHINES.into_iter().enumerate() {
        let switch = format!("key f{}", 2 + index);
        for (control, outcome) in controls.into_iter().chain([(&*switch, "population 0")]) {
            for time in [500, 9000] {
                let mut rig = rig::plain(PROGRAMS, 1 << 24);
                play(
                    &mut rig,
                    &format!("mode {mode}; move cell {cell}; click; move 'Switch on'; click"),
                );
                play(
                    &mut rig,
                    &format!("expect text 'under Bring back'; wait {time}; expect population 0"),
                );
                assert!(rig.app.workspace().status().in_shell);
                play(&mut rig, &format!("{control}; expect {outcome}"));
                assert!(!rig.app.workspace().status().in_shell, "{mode}: {control}");
            }
        }
    }
}

#[test]
fn undo_edit_in_a_shell_starts_the_program_with_what_it_had() {
    for (mode, cell, quit) in MACHINES {
        let script = format!(
            "mode {mode}; move cell {cell}; click; {quit}; expect population 0
            key shift+f9; expect population 1; move cell {cell}"
        );
        Desk::new().play("", &script);
    }
}

#[test]
fn a_shell_has_no_pattern_to_carry_into_another_program() {
    let script =
        "mode winlife; pattern glider; mode fastlife; type qd; mode winlife; expect population 5";
    Desk::new().play("", script);
}

#[test]
fn a_start_up_with_a_pattern_goes_on_into_the_program() {
    for (mode, cell, _) in MACHINES {
        let script =
            format!("wait 500; state; wait 5000; expect population 5; move cell {cell}; state");
        for (arguments, first) in
            [(format!("--mode {mode}"), ""), (String::new(), &*format!("mode {mode}; "))]
        {
            let states = Desk::new()
                .play(&format!("{arguments} --boot glider"), &format!("{first}{script}"));
            let lines = |index: usize| states[index]["text"].as_array().unwrap().len();
            assert!(lines(0) < 3 && lines(1) >= 3, "{mode}");
        }
    }
}

#[test]
fn a_kiosk_that_boots_starts_up_whichever_machine_is_chosen() {
    let script = "wait 300; click; key f3; wait 1500; expect text 'Desktop 3.0'; wait 2000; expect text Games";
    Desk::new().play("--kiosk --boot", script);
}

#[test]
fn a_shell_sleeps_and_asks_for_a_keyboard_wherever_it_takes_typing() {
    let typing = ["", "key enter; key ctrl+t", "move 300 380; click middle; move 'New directory'"];
    for (profile, commands) in PROGRAMS.iter().zip(typing) {
        let mut rig = rig::plain(&[profile], 1 << 24);
        play(&mut rig, "move 'Switch on'; click; wait 70000");
        // Only the DOS cursor blinks.
        let sleep = rig.app.workspace().idle_for();
        assert!(sleep.is_none() || commands.is_empty() && sleep >= Some(250), "{}", profile.name);
        play(&mut rig, commands);
        assert!(rig.app.workspace().status().typing, "{}", profile.name);
    }
    let mut rig = rig::plain(&PROGRAMS[..1], 1 << 24);
    play(&mut rig, "key r");
    assert!(rig.app.workspace().status().typing);
}

#[test]
fn each_machine_lists_what_was_known_in_its_day_under_names_that_it_allowed() {
    let lists = [
        (include_str!("../../src/fastlife/images.txt"), 1986, 8),
        (include_str!("../../src/macrolife/lifeforms.txt"), 1995, 10),
    ];
    for (table, year, length) in lists {
        let (names, listed): (HashSet<_>, Vec<_>) = library::listed_in(table).unzip();
        assert_eq!(names.len(), listed.len());
        assert!(names.iter().all(|name| name.len() <= length && !name.contains([' ', '.'])));
        for lifeform in library::all() {
            let (is_listed, name) = (listed.contains(&lifeform), lifeform.name);
            assert!(lifeform.year.is_none_or(|found| is_listed == (found <= year)), "{name}");
            let fits = lifeform.rule == Rule::CONWAY && lifeform.width.max(lifeform.height) <= 176;
            assert!(!is_listed || year > 1986 || fits, "{name}");
        }
    }
}

#[test]
fn the_released_tours_still_play() {
    let desk = Desk::new();
    for file in fs::read_dir(in_project("tests/samples/released-tours")).unwrap() {
        desk.write("tours/copied.script", fs::read(file.as_ref().unwrap().path()).unwrap());
        let output = desk.run("--data . --tour copied --headless", "");
        assert!(output.status.success(), "{file:?}: {}", String::from_utf8_lossy(&output.stderr));
    }
}

#[test]
fn the_tube_is_an_option_and_a_control_and_lets_the_host_sleep() {
    let desk = Desk::new();
    let shot = |name| format!("move 0 0; screenshot {name}.png");
    desk.play(
        "--mode fastlife glider-gun --tube",
        &format!("{}; move Tube; click; {}", shot("machine-tube"), shot("off")),
    );
    desk.play(
        "--mode fastlife glider-gun",
        &format!("{}; move Tube; click; {}", shot("plain"), shot("on")),
    );
    assert!(desk.picture("on.png") == desk.picture("machine-tube.png"));
    assert!(desk.picture("off.png") == desk.picture("plain.png"));
    desk.matches_golden("machine-tube");

    let mut rig = rig::plain(&PROGRAMS[..1], 1 << 24);
    play(&mut rig, "move Tube; click; key escape; pattern glider; key z; wait 60000");
    let mut sleeps = Vec::new();
    for commands in ["", "key s", "wait 50", "wait 50"] {
        play(&mut rig, commands);
        rig.app.draw();
        sleeps.push(rig.app.idle_for().filter(|&time| time < 1000));
    }
    assert_eq!(sleeps, [None, Some(50), Some(50), None]);
    assert!(*rig.app.picture() == rig.app.fresh_picture(&rig.app.context()));
}

#[test]
fn they_look_as_they_did() {
    let screens = [
        ("fastlife", "dos", "key space; type dir/w; key enter"),
        ("fastlife", "title", "key space; type fastlife; key enter"),
        ("fastlife", "read", "pattern glider; key r"),
        ("fastlife", "small-vary", "pattern glider; type zxv; move cell 158 86; click; move cell 162 90; click; move cell 160 88; click; move cell 163 90"),
        ("winlife", "start-up", "wait 2000"),
        ("winlife", "manager", "key space; key enter; move Minimize; click; key ctrl+escape"),
        ("macrolife", "start-up", "wait 2000"),
        ("macrolife", "desktop", "key space; move Lifeforms; double-click; move Oscillatrs; double-click; move Hertz; click middle; move \"File 'Hertz'\""),
        ("macrolife", "patterns", "key space; move !MacroLife; double-click shift+left; move Docs; double-click; move Patterns; double-click; key pagedown; move Palette; click"),
        ("macrolife", "narrow", "pattern glider; move 110 130; click middle; move Options; click; move 'Narrow toolbar'; click; key enter
            move 'Save area'; click; move cell -30 -5; press; move cell 5 5; release; move 'Toggle size'; click; type 'A title of thirty-two characters'"),
    ];
    for (mode, name, commands) in screens {
        let desk = Desk::new();
        desk.play(
            &format!("--mode {mode} --boot --scale 1"),
            &format!("{commands}; screenshot {mode}-{name}.png"),
        );
        desk.matches_golden(&format!("{mode}-{name}"));
    }
}
