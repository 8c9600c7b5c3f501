//! The kiosk, with a script for its visitor.

use std::fs;

use retrolife::app::{Effect, PROGRAMS};
use retrolife::frame::Place;
use retrolife::life::Budget;
use retrolife::program::Profile;
use retrolife::script::{Input, Origin, Performer};
use retrolife::ui::{Action, Button, Key, Modifiers};
use retrolife::workspace::ScreenPoint;

use crate::harness::Desk;
use crate::rig::{self, play};

#[test]
fn it_attracts_from_the_start_and_any_touch_leads_to_a_fresh_home() {
    let watch = "wait 4000; state; expect text 'Touch to play'; expect text 'Touchez pour jouer'; "
        .repeat(16);
    let states = Desk::new().play("--kiosk", &watch);
    for mode in ["fastlife", "winlife", "macrolife"] {
        assert!(states.iter().any(|state| state["mode"] == mode && state["running"] == true));
    }
    for time in [1, 12_000, 25_000] {
        Desk::new().play("--kiosk", &format!("wait {time}; click; expect mode none; expect text Birth; key shift+f7; expect no text 'newest first'"));
    }
}

#[test]
fn each_program_opens_on_something_running() {
    for program in ["FastLife", "WinLife", "MacroLife"] {
        Desk::new().play("--kiosk", &format!("wait 500; click; move {program}; click; wait 1000; expect running true and population at least 30 and generation at least 3"));
    }
}

#[test]
fn when_nobody_is_there_it_counts_down_and_starts_afresh() {
    Desk::new().play(
        "--kiosk --idle 5",
        "mode fastlife; pattern acorn; key f12; wait 4900; expect no text afresh; wait 200; expect text 'afresh in 10'
        wait 8000; expect text 'afresh in 2'; move cell 160 88; click; expect no text afresh; expect population 7
        wait 15100; expect text 'Touch to play'; click; key shift+f7; expect no text 'newest first'",
    );
}

#[test]
fn fastlifes_read_has_its_keyboard() {
    Desk::new().play("--kiosk --mode fastlife", "move Read; click; expect text 'Rub out'");
}

#[test]
fn with_a_mode_it_stays_in_that_program_and_quit_leads_to_its_shell() {
    let states = Desk::new().play(
        "--kiosk --mode winlife glider",
        &format!("expect no text FastLife; key f4; key alt+f4; expect text Games; expect population 0; {}", "wait 20000; state; ".repeat(20)),
    );
    assert!(states.len() == 20 && states.iter().all(|state| state["mode"] == "winlife"));
}

#[test]
fn a_finger_can_draw_run_place_a_lifeform_and_save_without_touching_the_host() {
    let desk = Desk::new();
    desk.write("data/fastlife/PRIVATE.RLE", "x = 1, y = 1\no!");
    let tap = |labels: &[&str]| {
        labels.iter().map(|label| format!("move {label}; click; ")).collect::<String>()
    };
    let script = [
        tap(&["FastLife", "'Clear all'", "cell 160 88", "cell 161 88", "cell 162 88", "Step"]),
        tap(&["Write", "cell 158 85", "cell 164 91", "h", "i", "Return", "Read"]),
        "expect text HI; expect no text PRIVATE; ".into(),
        tap(&["Esc", "WinLife", "Options", "'Set Timer'", "1", "0", "0", "OK", "Run", "Start"]),
        "wait 500; expect generation 5; ".into(),
        tap(&["MacroLife", "Lifeforms", "Guns", "'Glider gun'", "cell 0 20"]),
        "expect population 39; ".into(),
        tap(&["Save", "q", "OK", "Disc"]),
        "expect no text '*'; expect no text data; key f9; key f10; key shift+f5; expect no text Saved; expect no text PNG".into(),
    ];
    desk.play("--kiosk --data data", &script.concat());
    let count = |folder| fs::read_dir(desk.path(folder)).unwrap().count();
    assert_eq!([count(""), count("data"), count("data/fastlife")], [1, 1, 1]);
}

#[test]
fn a_touch_asks_about_a_cell_while_explain_is_on() {
    Desk::new().play(
        "--kiosk --mode winlife block",
        "key f6; move cell 50 50; click; expect text 'It survives'; expect population 4
        move cell 55 55; click; expect text 'stays empty'; expect cell 55 55 dead
        key f6; click; expect cell 55 55 alive",
    );
}

#[test]
fn a_stuck_key_a_held_button_and_a_trembling_pointer_are_not_a_visitor() {
    let mut kiosk = rig::kiosk(PROGRAMS);
    let mut give = |action, x, origin| {
        kiosk.input(Input {
            action,
            at: Place::Screen(ScreenPoint::new(x, 9000)),
            modifiers: Modifiers::empty(),
            origin,
        });
        kiosk.pass(500);
        kiosk.work(Budget::UNLIMITED, false);
        kiosk.app.is_touring()
    };
    give(Action::Key(Key::Function(4)), 9000, Origin::Person);
    give(Action::Press(Button::Left), 9000, Origin::Person);
    let touring: Vec<_> = (0..80)
        .flat_map(|n| {
            [
                give(Action::Move, 9000 + n % 2 * 200, Origin::Person),
                give(Action::Key(Key::Up), 9000, Origin::Repeat),
            ]
        })
        .collect();
    assert_eq!(touring.iter().position(|&touring| touring), Some(138));
    assert!(touring[138..].iter().all(|&touring| touring));
}

#[test]
fn a_panic_is_reported_and_the_exhibit_starts_again() {
    static BROKEN: Profile =
        Profile { name: "broken", start: |_| panic!("a fault"), ..retrolife::winlife::PROFILE };
    let mut kiosk = rig::kiosk(&[&retrolife::winlife::PROFILE, &BROKEN]);
    play(&mut kiosk, "key f2; key f3; expect mode none");
    assert!(matches!(kiosk.host.passed_on[..], [Effect::Report(_)]) && !kiosk.is_over());
}
