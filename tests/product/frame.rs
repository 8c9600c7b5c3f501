//! The frame, where a script alone cannot check it: pictures, files, tours and messages.

use std::fs::{self, File};

use retrolife::app::Roll;
use retrolife::frame::Place;
use retrolife::script::{Input, Origin};
use retrolife::ui::{Action, Button, Modifiers};
use serde_json::json;

use crate::harness::{Desk, in_project};
use crate::rig::{self, play};

/// The width, height and frame delays of a GIF that loops.
fn animation(desk: &Desk, name: &str) -> (u16, u16, Vec<u16>) {
    let mut decoder = gif::Decoder::new(File::open(desk.path(name)).unwrap()).unwrap();
    let delays = std::iter::from_fn(|| decoder.read_next_frame().unwrap().map(|frame| frame.delay))
        .collect();
    assert_eq!(decoder.repeat(), gif::Repeat::Infinite);
    (decoder.width(), decoder.height(), delays)
}

/// What a GIF shows at its end.
fn last_frame(desk: &Desk, name: &str) -> Vec<u32> {
    let mut options = gif::DecodeOptions::new();
    options.set_color_output(gif::ColorOutput::RGBA);
    let mut decoder = options.read_info(File::open(desk.path(name)).unwrap()).unwrap();
    let width = usize::from(decoder.width());
    let mut pixels = vec![0; width * usize::from(decoder.height())];
    while let Some(frame) = decoder.read_next_frame().unwrap() {
        for (index, rgba) in frame.buffer.chunks(4).enumerate().filter(|(_, rgba)| rgba[3] > 0) {
            let (x, y) = (
                index % usize::from(frame.width) + usize::from(frame.left),
                index / usize::from(frame.width) + usize::from(frame.top),
            );
            pixels[y * width + x] = u32::from_be_bytes([0, rgba[0], rgba[1], rgba[2]]);
        }
    }
    pixels
}

#[track_caller]
fn refusal(desk: &Desk, arguments: &str, input: &str) -> String {
    let output = desk.run(arguments, input);
    let message = String::from_utf8(output.stderr).unwrap();
    assert_eq!((output.status.code(), message.lines().count()), (Some(1), 1), "{message}");
    message
}

#[test]
fn the_frame_looks_as_it_did() {
    let desk = Desk::new();
    desk.play(
        "--scale 1",
        "screenshot --frame frame-home.png; mode winlife; pattern glider; key f6; move cell 50 51; say 'A caption.'
        wait 2000; screenshot --frame frame-explain.png; key f5; wait 2000; screenshot --frame frame-patterns.png",
    );
    for name in ["frame-home", "frame-explain", "frame-patterns"] {
        desk.matches_golden(name);
    }
}

#[test]
fn every_tour_plays_to_its_end_with_its_claims_met() {
    for file in fs::read_dir(in_project("content/en/tours")).unwrap() {
        let name = file.unwrap().path().file_stem().unwrap().to_str().unwrap().to_owned();
        for extra in ["", "--kiosk --seed 9", "--bare"] {
            let output = Desk::new().run(&format!("--tour {name} --headless {extra}"), "");
            assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
        }
    }
}

#[test]
fn state_describes_home_and_a_program() {
    let desk = Desk::new();
    let states =
        desk.play("blinker", "state; move WinLife; click; key ctrl+e; state; cells now.lif");
    assert_eq!((&states[0]["mode"], &states[0]["bounds"]), (&json!(null), &json!(null)));
    assert!(states[0]["frame_text"].as_array().unwrap().contains(&json!("Chris Taylor, 1995")));
    let expected = json!({"generation": 1, "population": 3, "rule": "B3/S23", "bounds": [50, 49, 50, 51], "mode": "winlife", "running": false});
    assert!(
        expected.as_object().unwrap().iter().all(|(key, value)| states[1][key] == *value),
        "{}",
        states[1]
    );
    assert_eq!(states[1]["text"], json!(["Life", "Run", "Options", "Help"]));
    assert_eq!(
        fs::read_to_string(desk.path("now.lif")).unwrap(),
        "#Life 1.06\n50 49\n50 50\n50 51\n"
    );
}

#[test]
fn a_screenshot_is_4_to_3_in_every_program_and_scanlines_darken_it() {
    let desk = Desk::new();
    let brightness =
        |name| desk.picture(name).pixels.iter().map(|pixel| u64::from(pixel & 0xFF)).sum::<u64>();
    for mode in ["fastlife", "winlife", "macrolife"] {
        desk.play("", &format!("screenshot home.png; mode {mode}; screenshot plain.png"));
        desk.play(&format!("--mode {mode} --scanlines"), "screenshot lined.png");
        desk.play(&format!("--mode {mode} --scale 3 --bare"), "screenshot --frame bare.png");
        let size = |name| (desk.picture(name).width, desk.picture(name).height);
        assert_eq!(
            ["home.png", "plain.png", "bare.png"].map(size),
            [(1280, 960), (1280, 960), (1920, 1440)]
        );
        assert!(brightness("lined.png") < brightness("plain.png"));
    }
}

#[test]
fn the_picture_keys_say_where_the_file_went_and_replace_none() {
    let desk = Desk::new();
    desk.write("data/pictures/winlife-001.png", "mine");
    desk.play(
        "--mode winlife --data data --scale 1 glider",
        "key f9; expect text 'winlife-002.png'; key f10; key ctrl+r; wait 1100; key f10; expect text 'winlife-001.gif'; expect running true",
    );
    assert_eq!(fs::read(desk.path("data/pictures/winlife-001.png")).unwrap(), b"mine");
    assert_eq!(desk.picture("data/pictures/winlife-002.png").width, 640);
    assert_eq!(
        animation(&desk, "data/pictures/winlife-001.gif"),
        (640, 480, vec![26, 24, 26, 24, 10])
    );
}

#[test]
fn a_recording_ends_on_what_the_screen_shows_even_across_programs() {
    let desk = Desk::new();
    desk.play("--mode winlife --scale 1 glider", "record a.gif; wait 100; mode fastlife; key g; wait 900; key x; key h; wait 50; screenshot a.png");
    assert!(last_frame(&desk, "a.gif") == desk.picture("a.png").pixels);
}

#[test]
fn render_makes_a_small_looping_animation_or_a_picture_in_each_program() {
    let desk = Desk::new();
    for mode in ["fastlife", "winlife", "macrolife"] {
        for out in ["gun.gif", "gun.png"] {
            assert!(
                desk.run(&format!("render glider-gun --mode {mode} --gens 40 --out {out}"), "")
                    .status
                    .success()
            );
        }
        assert_eq!(animation(&desk, "gun.gif"), (1280, 960, vec![6; 41]));
        assert!(fs::metadata(desk.path("gun.gif")).unwrap().len() < 330_000);
        // Below any title bar, where only the animation's pattern counts as changed.
        let below = 1280 * 60..;
        assert!(
            last_frame(&desk, "gun.gif")[below.clone()] == desk.picture("gun.png").pixels[below],
            "{mode}"
        );
    }
    assert_eq!(desk.run("render glider --mode winlife --out gun.jpg", "").status.code(), Some(2));
    assert_eq!(
        desk.run("--scale 1 render glider --mode winlife --out gun.png", "").status.code(),
        Some(2)
    );
    assert!(
        refusal(&desk, "render glider --mode winlife --out no/gun.gif", "").contains("no/gun.gif")
    );
}

#[test]
fn a_curator_can_replace_placards_and_tours() {
    let desk = Desk::new();
    desk.write("data/placards/WinLife.txt", "\u{FEFF}Le jeu de la vie\r\nTom Wheeler\r\n\r\nLes cellules vieillissent, puis s’e\u{301}teignent.\r");
    let tour = "# Générations\r\nmode winlife\r\nsay \"Où est-il ?\"\r\nscreenshot stolen.png\r\nwait 5000\r\n";
    desk.write(
        "data/tours/rules.script",
        [0xFEFF]
            .into_iter()
            .chain(tour.encode_utf16())
            .flat_map(u16::to_le_bytes)
            .collect::<Vec<_>>(),
    );
    desk.write("data/tours/eras.script", "");
    desk.play(
        "--mode winlife --data data",
        "expect text s’éteignent; key f8; expect no text 'three eras'; move Générations; click; wait 100; expect text 'Où est-il ?'",
    );
    assert!(!desk.path("stolen.png").exists());

    desk.write("data/placards/WinLife.txt", b"\xC9t\xE9");
    desk.write("data/tours/giants.script", "say 'unclosed");
    desk.play("--mode winlife --data data", "expect text 'WinLife.txt: not UTF-8'; expect text 'LIFE for Windows'; key f8; move 'Patterns that grow'");
    desk.play("--mode winlife --data data --kiosk", "expect no text UTF-8");
    let output = desk.run("--data data --tour giants --headless", "");
    assert!(
        !output.status.success()
            && String::from_utf8_lossy(&output.stderr).contains("giants.script, line 1")
    );
}

#[test]
fn a_notice_shows_wherever_the_pointer_goes_with_no_frame() {
    let desk = Desk::new();
    desk.play(
        "--mode winlife --bare --scale 1",
        "key f7; screenshot --frame a.png; move 320 470; expect text 'as far back'; screenshot --frame b.png; wait 9000; screenshot --frame c.png",
    );
    let card = |name| desk.picture(name).pixels.iter().filter(|&&pixel| pixel == 0x262A33).count();
    assert!(card("a.png") > 0 && card("b.png") == card("a.png") && card("c.png") == 0);
}

#[test]
#[cfg(unix)]
fn a_script_fails_even_when_nobody_reads_its_output() {
    let desk = Desk::new();
    desk.write("a.script", "state\n".repeat(300) + "expect population 1");
    let pipeline =
        r#"{ "$0" --mode winlife --headless --script a.script; echo $? >&2; } | head -c 1"#;
    let mut shell = std::process::Command::new("sh");
    let output =
        shell.args(["-c", pipeline, crate::harness::BINARY]).current_dir(desk.path("")).output();
    assert!(String::from_utf8(output.unwrap().stderr).unwrap().ends_with("it is 0\n1\n"));
}

#[test]
fn any_program_saves_a_pattern_that_the_picker_then_lists() {
    let desk = Desk::new();
    desk.write("data/patterns/broken.rle", "not a pattern at all");
    desk.play(
        "--mode winlife --data data",
        "move cell 50 50; click; move Save; click; expect text winlife-001.rle",
    );
    desk.play(
        "--mode fastlife --data data",
        "move Open; click; move winlife-001; click; expect population 1",
    );
    desk.play(
        "--mode fastlife --data data --kiosk",
        "key f5; move broken; click; expect text 'patterns/broken.rle'",
    );
}

#[test]
fn a_saved_picture_leaves_the_pointer_out() {
    let desk = Desk::new();
    desk.play(
        "--mode winlife --data data --scale 1",
        "move 300 200; key f9; screenshot with.png; move Play; screenshot without.png",
    );
    let saved = desk.picture("data/pictures/winlife-001.png");
    assert!(saved == desk.picture("without.png") && saved != desk.picture("with.png"));
}

#[test]
fn explain_words_every_kind_of_rule() {
    let desk = Desk::new();
    let lopsided = retrolife::life::Rule::from_fn(|_, live| live == retrolife::life::Neighbours::N)
        .unwrap()
        .to_string();
    for (rule, cell, verdict) in [
        ("B2/S", "0 0", "It dies: under B2/S, survival is impossible."),
        (
            "B3/S2-i34q",
            "0 0",
            "It dies: its neighbours make the shape 2i, and survival with 2 needs a, c, e, k or n.",
        ),
        (
            "B3/S2-i34q",
            "0 1",
            "A cell is born here: this rule allows a birth with 3, in any shape.",
        ),
        (
            &lopsided,
            "0 -1",
            "It stays empty: this rule lists that outcome for just this arrangement.",
        ),
    ] {
        desk.write("row.rle", format!("x = 3, y = 1, rule = {rule}\n3o!"));
        desk.play(
            "--mode macrolife row.rle",
            &format!("key f6; move cell {cell}; expect text '{verdict}'"),
        );
    }
}

#[test]
fn the_wheel_and_a_pinch_zoom_macrolife_and_a_drag_scrolls_a_list() {
    let mut rig = rig::plain(&[&retrolife::macrolife::PROFILE], 4 << 20);
    let centre = rig.app.scene().screen.centre();
    rig.app.roll(centre, Roll::Notches(1));
    play(&mut rig, "expect text 8:1");
    let touch = |rig: &mut rig::Rig, finger, action, at| {
        rig.app.input(Input {
            action,
            at: Place::Window(at),
            modifiers: Modifiers::empty(),
            origin: Origin::Touch(finger),
        });
    };
    let (press, release) = (Action::Press(Button::Left), Action::Release(Button::Left));
    for (finger, action, dx) in [
        (1, press, -20),
        (2, press, 20),
        (2, Action::Move, 70),
        (2, release, 70),
        (1, Action::Move, 0),
        (1, release, 0),
    ] {
        touch(&mut rig, finger, action, centre.offset(dx, 0));
    }
    play(&mut rig, "expect text 32:1; expect population 0; move More; click");

    let tours = rig.app.scene().control("Guide").unwrap().rect;
    for (action, dy) in [(press, 0), (Action::Move, -40), (release, -40)] {
        touch(&mut rig, 1, action, tours.centre().offset(0, dy));
    }
    assert_eq!(rig.app.scene().control("Guide").unwrap().rect, tours.offset(0, -40));
}

#[test]
fn bad_input_gets_one_clear_line() {
    let desk = Desk::new();
    if cfg!(target_os = "linux") {
        assert!(refusal(&desk, "--mode winlife --data data", "").contains("retrolife run"));
    }
    assert!(refusal(&desk, "--mode winlife missing.rle", "").contains("missing.rle"));
    assert!(refusal(&desk, "--headless --script missing.script", "").contains("missing.script"));
    assert!(refusal(&desk, "--headless --tour nowhere", "").contains("rules, fastlife"));
    let faults = [
        ("jump 3", "unknown command \"jump\""),
        ("key hyper+x", "unknown key"),
        ("say \"oops", "quotation"),
        ("wait soon", "\"soon\""),
        ("click side", "unknown button"),
        ("move 640 0", "off the 640x480 screen"),
        ("move cell 0 0", "not on show"),
        ("move Nowhere", "\"Options\""),
        ("mode golly", "fastlife, winlife, macrolife"),
        ("expect population 7", "population 7, but it is 0"),
        ("record stop", "nothing is being recorded"),
        ("screenshot no/a.png", "no/a.png"),
    ];
    for (line, cause) in faults {
        let message = refusal(
            &desk,
            "--mode winlife --headless --script -",
            &format!("# A comment\n\n{line}"),
        );
        assert!(message.contains("line 3") && message.contains(cause), "{message}");
    }
}

#[test]
fn each_program_steps_back_more_than_a_hundred_generations() {
    for (mode, run) in [
        ("fastlife", "key g; wait 4000"),
        ("winlife", "key ctrl+r; wait 30000"),
        ("macrolife", "move Run; click; wait 4000"),
    ] {
        let script = format!(
            "{run}; expect generation 120; {} expect running false; expect generation 3; expect population 9
            key f7; key f7; key f7; key f7; expect population 5; expect text 'as far back'",
            "key f7; ".repeat(117)
        );
        Desk::new().play(&format!("--mode {mode} r-pentomino"), &script);
    }
}

#[test]
fn a_drawing_outlasts_any_number_of_patterns_that_were_only_run() {
    let browse: String = (1..40)
        .map(|steps| format!("pattern acorn; move Step; {}", "click; ".repeat(steps)))
        .collect();
    let script = format!(
        "move cell 5 5; click; {browse} key shift+f7; move 'MacroLife: population 1, generation 0'; click; expect cell 5 5 alive"
    );
    Desk::new().play("--mode macrolife", &script);
}

#[test]
fn of_a_pattern_with_an_empty_middle_the_fullest_end_is_carried() {
    let desk = Desk::new();
    desk.write("wide.rle", "x = 203, y = 3\n2o198bo$2o199bo$199b3o!");
    desk.play(
        "--mode macrolife wide.rle",
        "mode winlife; expect population 5; expect text 'Only 5 of'",
    );
}

#[test]
#[cfg(unix)]
fn pictures_and_programs_follow_links_and_spare_read_only_files() {
    use std::os::unix::fs::{PermissionsExt, symlink};

    let desk = Desk::new();
    desk.write("real.png", "old");
    symlink("real.png", desk.path("link.png")).unwrap();
    desk.play("--mode winlife --scale 1", "screenshot link.png");
    assert_eq!(desk.picture("real.png").width, 640);

    let kept = ["kept.gif", "data/macrolife/Plane"];
    for name in kept {
        desk.write(name, "mine");
        fs::set_permissions(desk.path(name), fs::Permissions::from_mode(0o444)).unwrap();
    }
    assert!(
        refusal(&desk, "render glider --mode winlife --out kept.gif", "").contains("read-only")
    );
    desk.play(
        "--mode macrolife --data data",
        "move Save; click; key enter; move Replace; click; expect text read-only",
    );
    assert!(kept.iter().all(|name| fs::read(desk.path(name)).unwrap() == b"mine"));
}

#[test]
#[cfg(unix)]
fn a_picture_that_cannot_be_saved_leaves_no_file() {
    let desk = Desk::new();
    desk.write("script", "key f9\nkey f10\nwait 100\nkey f10\nexpect text 'cannot save'");
    let play = "trap '' XFSZ; ulimit -f 0; $0 --mode winlife --data . --headless --script script";
    let mut shell = std::process::Command::new("sh");
    shell.args(["-c", play, crate::harness::BINARY]).current_dir(desk.path(""));
    assert!(shell.output().unwrap().status.success());
    assert_eq!(fs::read_dir(desk.path("pictures")).unwrap().count(), 0);
}
