//! What a curator can make their own, and what happens when a file is wrong.

use std::fs;

use retrolife::app::link::Link;
use retrolife::life::Cell;

use crate::harness::{Desk, in_project};

fn check(desk: &Desk) -> (bool, String) {
    let output = desk.run("check --data data", "");
    (output.status.success(), String::from_utf8(output.stdout).unwrap())
}

#[test]
fn a_starting_copy_has_no_faults_and_replaces_nothing() {
    let desk = Desk::new();
    desk.write("data/tours/eras.script", "# Ours\nmode winlife\n");
    assert!(desk.run("init --data data", "").status.success());
    assert_eq!(
        fs::read_to_string(desk.path("data/tours/eras.script")).unwrap(),
        "# Ours\nmode winlife\n"
    );
    desk.write(
        "data/tours/eras.script",
        fs::read(in_project("content/en/tours/eras.script")).unwrap(),
    );
    let (is_sound, faults) = check(&desk);
    assert!(is_sound, "{faults}");
}

#[test]
fn check_names_each_fault_and_none_keeps_the_kiosk_from_opening() {
    let desk = Desk::new();
    let long = "Very long words ".repeat(30);
    let files = [
        (
            "exhibit.toml",
            "colour = 'mauve-ish'\ntours = ['rules', 'nowhere']\n",
            "exhibit.toml, line 1",
        ),
        ("tours/quote.script", "wait 1\nsay \"open\n", "tours/quote.script, line 2"),
        (
            "tours/claim.script",
            "mode winlife\n\nexpect population 4\n",
            "tours/claim.script, line 3",
        ),
        ("attract/ours.script", "mode nothing\n", "attract/ours.script, line 1"),
        (
            "languages/fr/frame.ftl",
            &format!("# Ours\nplay = {long}\n"),
            "languages/fr/frame.ftl, line 2",
        ),
        ("languages/de/frame.ftl", "copied = { $zellen }\n", "languages/de/frame.ftl, line 1"),
        (
            "languages/de/captions.txt",
            "Nobody says this\nDas sagt keiner\n",
            "captions.txt, line 1",
        ),
        ("placards/winlife.txt", "生命\n", "placards/winlife.txt, line 1"),
        ("patterns/broken.rle", "no pattern at all", "patterns/broken.rle"),
    ];
    files.iter().for_each(|(path, text, _)| desk.write(&format!("data/{path}"), text));
    let (is_sound, faults) = check(&desk);
    assert!(
        !is_sound
            && faults.contains("exhibit.toml, line 2")
            && files.iter().all(|(.., place)| faults.contains(place)),
        "{faults}"
    );
    let output = desk.run(
        "--kiosk --data data --headless --script -",
        "wait 3000\nexpect text 'Touch to play'\nclick\nexpect no text fault",
    );
    assert!(
        output.status.success()
            && String::from_utf8_lossy(&output.stderr).contains("quote.script, line 2")
    );
    desk.play("--data data", "expect text faults");
}

#[test]
fn the_title_logo_colour_languages_and_lists_are_the_curators() {
    let desk = Desk::new();
    desk.play("--mode winlife --scale 1", "screenshot logo.png");
    desk.write("data/logo.png", fs::read(desk.path("logo.png")).unwrap());
    desk.write("data/exhibit.toml", "title = 'Leben im Museum'\nlogo = 'logo.png'\ncolour = '#33CCAA'\nlanguages = ['de', 'en']
        patterns = ['toad']\nlibrary = false\ntours = ['giants', 'rules']\nchallenges = []\nattract = ['galaxy']");
    let states = desk.play(
        "--kiosk --data data",
        "wait 2000; state; screenshot --frame a.png; expect mode macrolife; expect no text Touchez
        click; state; key f8; state; key f3; expect population 6; key f5; expect no text Kanonen",
    );
    let has = |state: usize, words: &str| {
        states[state]["frame_text"].as_array().unwrap().iter().position(|text| text == words)
    };
    assert!(
        has(0, "Leben im Museum").and(has(1, "Leben im Museum")).is_some()
            && has(1, "Aufgaben").is_none()
    );
    assert!(has(2, "Muster, die wachsen").unwrap() < has(2, "Die Regeln des Lebens").unwrap());
    let (picture, logo) = (desk.picture("a.png"), desk.picture("logo.png"));
    assert!(
        picture.pixels.contains(&0x33CCAA) && picture.pixels.contains(&logo.pixels[640 * 10 + 200])
    );
}

#[test]
fn take_it_home_shows_a_code_for_the_pattern_as_it_was_drawn() {
    let desk = Desk::new();
    desk.play("--kiosk --mode winlife", "expect no text 'Take it home'");
    desk.write("data/exhibit.toml", "link = 'https://example.org/life'");
    for window in ["1920x1080", "390x844"] {
        desk.play(
            &format!("--kiosk --data data --mode winlife --lang fr --window {window}"),
            "move cell 50 50; click; move cell 51 50; click; move cell 52 50; click; move cell 51 51; click; key ctrl+r; wait 2000
            move 'Take it home'; click; screenshot --frame code.png",
        );
        let picture = desk.picture("code.png");
        let green = |x, y| (picture.pixels[y * picture.width as usize + x] >> 8) as u8;
        let mut image = rqrr::PreparedImage::prepare_from_greyscale(
            picture.width as usize,
            picture.height as usize,
            green,
        );
        let (_, address) = image.detect_grids()[0].decode().unwrap();
        let link = Link::parse(address.strip_prefix("https://example.org/life#").unwrap()).unwrap();
        assert_eq!((link.mode.as_deref(), link.language.as_deref()), (Some("winlife"), Some("fr")));
        let drawn = [(50, 50), (51, 50), (52, 50), (51, 51)].map(|(x, y)| Cell::new(x, y));
        assert!(link.pattern.unwrap().document.cells == drawn.into_iter().collect());
    }
    desk.play(
        "--kiosk --data data --mode macrolife",
        "move 'Toggle size'; click; move Random; click; move OK; click; move 8 90; press; move 610 450; release
        move 'Take it home'; click; expect text 'too large to fit'",
    );
}

#[test]
fn each_visit_is_one_row_and_only_if_asked_for() {
    let desk = Desk::new();
    desk.write("data/tours/=cmd,x.script", "# Ours\nmode winlife\n");
    let script = "wait 5000; click; move Language; click; move Deutsch; click; key f3; wait 20000; key f2; wait 200000
        click; key f8; move Ours; click; wait 1000; click";
    desk.play("--kiosk --data data", script);
    assert_eq!(fs::read_dir(desk.path("")).unwrap().count(), 1);
    desk.play("--kiosk --data data --visits visits.csv", script);
    let text = fs::read_to_string(desk.path("visits.csv")).unwrap();
    let rows: Vec<_> = text.lines().map(|row| row.split_once(',').unwrap().1).collect();
    assert_eq!(
        rows,
        [
            "seconds,language,programs,tours,challenges",
            "20,de,winlife fastlife,,",
            "1,en,winlife,\"'=cmd,x\","
        ]
    );
}
