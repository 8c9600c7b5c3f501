//! Tours and challenges, with someone there to press Next and to try them.

use std::collections::BTreeSet;

use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};
use retrolife::app::{Options, Tour};
use retrolife::content::{Content, built_in};
use retrolife::disc::RamDisc;
use retrolife::frame::{AppCommand, Command, Control, Playback};

use crate::harness::Desk;
use crate::rig::{self, Rig, play};

fn attending(name: &str) -> Rig {
    let options = rig::options(RamDisc::drive(0), 64 << 20);
    rig::start(Options { tour: Some(name.into()), is_attended: true, ..options }, None)
}

fn playback(rig: &Rig) -> Option<Playback> {
    rig.app.context().conditions.tour
}

fn caption(rig: &Rig) -> String {
    rig.app.context().state.caption.clone().unwrap_or_default()
}

fn wait_for_stop(rig: &mut Rig) {
    while playback(rig) == Some(Playback::Playing) {
        play(rig, "wait 500");
    }
    assert!(rig.host.passed_on.is_empty(), "{:?}", rig.host.passed_on);
}

fn clicks(cells: &[(i32, i32)]) -> String {
    cells.iter().map(|(x, y)| format!("move cell {x} {y}; click; wait 700; ")).collect()
}

#[test]
fn the_teaching_tours_wait_for_a_teacher_however_long_they_talk() {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(1);
    for (name, stops) in [("rules", 4), ("lesson", 18), ("interfaces", 8)] {
        let mut rig = attending(name);
        for _ in 0..stops {
            wait_for_stop(&mut rig);
            let state =
                |rig: &Rig| (playback(rig), caption(rig), rig.app.workspace().status().generation);
            let before = state(&rig);
            play(&mut rig, &format!("wait {}", random.random_range(5000..60_000)));
            assert!(
                before.0 == Some(Playback::Waiting) && state(&rig) == before,
                "{name}: {}",
                before.1
            );
            play(&mut rig, if random.random() { "key pagedown" } else { "move Next; click" });
        }
        wait_for_stop(&mut rig);
        assert!(playback(&rig).is_none(), "{name}: {}", caption(&rig));
    }
}

#[test]
fn a_clicker_goes_on_and_back_through_the_stops() {
    let mut rig = attending("lesson");
    play(&mut rig, "wait 100; key pagedown; wait 100; expect text 'Question 1'; key pagedown; wait 100; expect generation 1
        key pageup; wait 100; expect text 'Question 1'; expect generation 0; key right; wait 100; expect generation 1");
    play(&mut rig, &"key pagedown; wait 100; ".repeat(7));
    play(&mut rig, "expect text 'Question 4'; expect no text 1,103");
    let mut rig = attending("giants");
    play(
        &mut rig,
        "wait 100; key pagedown; wait 100; expect text breeder; key pageup; wait 100; expect text 'puffer train steams'",
    );
}

/// For each task of each challenge: a wrong attempt, and a right one that is not its own solution.
#[test]
fn a_wrong_attempt_leaves_a_task_standing_and_a_right_one_finishes_it() {
    let pair = |wrong: &[_], right: &[_]| (clicks(wrong), clicks(right));
    let own = |wrong: &str, right: &str| (wrong.to_owned(), right.to_owned());
    let challenges = [
        (
            "predict",
            vec![
                (String::from("key s"), clicks(&[(160, 89), (160, 87), (159, 88), (161, 88)])),
                pair(&[(161, 87)], &[(160, 88)]),
            ],
        ),
        (
            "stand-still",
            vec![
                pair(
                    &[(150, 85), (151, 85), (152, 85)],
                    &[(150, 85), (151, 84), (152, 85), (151, 86)],
                ),
                pair(&[(161, 88)], &[(162, 88)]),
            ],
        ),
        (
            "blink",
            vec![pair(
                &[(150, 85), (151, 85), (151, 86), (150, 86)],
                &[(150, 84), (150, 85), (150, 86)],
            )],
        ),
        ("vanish", vec![pair(&[(161, 89)], &[(159, 86)])]),
        ("build-a-glider", vec![pair(&[(161, 86)], &[(160, 86)])]),
        ("save-the-gun", vec![pair(&[(141, 88), (141, 87), (142, 87)], &[(143, 89), (143, 88)])]),
        (
            "last-100",
            vec![pair(
                &[(151, 84), (152, 85), (150, 86), (151, 86), (152, 86)],
                &[(150, 85), (151, 85), (152, 85), (151, 86), (150, 84)],
            )],
        ),
        (
            "three-eras",
            vec![
                own("key s; wait 3000", "key g; wait 900"),
                own("key ctrl+e; wait 3000", "key ctrl+r; wait 1200"),
                own("move Step; click; wait 3000", "move Run; click; wait 900"),
            ],
        ),
    ];
    for (name, tasks) in challenges {
        let mut rig = attending(name);
        for (wrong, right) in tasks {
            wait_for_stop(&mut rig);
            let task = caption(&rig);
            play(&mut rig, &format!("wait 20000; {wrong}; wait 5000; move Hint; click"));
            assert!(
                matches!(playback(&rig), Some(Playback::Task { hint: Some(Some(_)), .. }))
                    && caption(&rig) == task,
                "{name}: {wrong}"
            );
            play(&mut rig, "move 'Try again'; click");
            wait_for_stop(&mut rig);
            assert_eq!(caption(&rig), task);
            play(&mut rig, &right);
            assert_ne!(caption(&rig), task, "{name}: {right}");
        }
        wait_for_stop(&mut rig);
        play(&mut rig, "expect text 'ask for a hint'");
    }
}

#[test]
fn show_me_plays_the_solution_and_keeps_the_attempt() {
    let mut rig = attending("blink");
    wait_for_stop(&mut rig);
    play(
        &mut rig,
        "move cell 150 80; click; move 'Show me'; click; wait 2200; expect population 3; expect oscillator; expect text 'Well done'",
    );
    wait_for_stop(&mut rig);
    play(
        &mut rig,
        "key shift+f7; move 'FastLife: population 1, generation 0'; click; expect cell 150 80 alive",
    );
}

#[test]
fn a_touch_just_after_a_task_is_done_does_not_end_the_challenge() {
    let mut rig = attending("stand-still");
    wait_for_stop(&mut rig);
    play(&mut rig, &clicks(&[(150, 85), (151, 85), (151, 86), (150, 86), (152, 86)]));
    play(
        &mut rig,
        "expect population 4; wait 3000; expect text 'not finished'; move cell 162 88; click; wait 5000",
    );
    let scene = rig.app.scene();
    let is_start = |it: &&Control| matches!(it.command, Command::App(AppCommand::StartTour(_)));
    let icons = Vec::from_iter(
        scene.controls.iter().map(|it| &it.control).filter(is_start).map(|it| it.icon),
    );
    let count = |icon| icons.iter().filter(|&other| other == icon).count();
    assert_eq!(icons.iter().filter(|&icon| count(icon) == 1).count(), 1, "one alone is ticked");
}

#[test]
fn a_solution_that_does_not_do_its_task_is_a_fault() {
    let desk = Desk::new();
    desk.write(
        "data/tours/own.script",
        "mode fastlife\ntask Stay until still life\npattern blinker\ndone\n",
    );
    let output = desk.run("--data data --tour own --headless", "");
    assert!(
        String::from_utf8_lossy(&output.stderr)
            .contains("line 4: the solution does not do the task")
    );
}

#[test]
fn a_tour_can_open_a_file_beside_it() {
    let desk = Desk::new();
    desk.write("data/tours/row.rle", "x = 10, y = 1\n10o!");
    desk.write(
        "data/tours/own.script",
        "mode fastlife\npattern row.rle\nstep 15\nexpect oscillator\n",
    );
    assert!(desk.run("--data data --tour own --headless", "").status.success());
}

#[test]
fn every_caption_is_in_every_language_and_no_other() {
    let tours = ["en/tours", "en/attract"]
        .into_iter()
        .flat_map(built_in)
        .map(|(name, text)| Tour::parse(name, name, text).unwrap());
    let mut said = BTreeSet::new();
    for tour in tours {
        said.extend(
            tour.script.captions().map(|(_, words)| words.to_owned()).chain([tour.title.clone()]),
        );
    }
    for language in &Content::load(&RamDisc::drive(0)).languages[1..] {
        let missing: Vec<_> =
            said.iter().filter(|words| language.translation(words).is_none()).collect();
        assert!(missing.is_empty(), "{}: {missing:#?}", language.code);
    }
    Desk::new().play("--lang fr --tour blink", "wait 100; expect text Dessinez");
}

#[test]
fn a_touch_that_answers_a_question_goes_on_with_the_tour() {
    let mut rig = attending("rules");
    wait_for_stop(&mut rig);
    assert!(rig.app.context().conditions.tour == Some(Playback::Waiting));
    play(&mut rig, "move 320 240; click");
    assert!(rig.app.context().conditions.tour == Some(Playback::Playing));
}
