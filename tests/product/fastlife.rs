//! What FastLife's scripts cannot check alone: files, Golly, pictures, and the exhibit's questions.

use std::collections::BTreeSet;
use std::process::Command;

use retrolife::disc::RamDisc;
use retrolife::format::{Document, library};
use retrolife::gfx::Point;
use retrolife::host::files;
use retrolife::life::{Budget, Cell};
use retrolife::program::{Machine, Program, Tick};
use retrolife::ui::{Action, Event, Key, Modifiers};

use crate::harness::Desk;

type Cells = BTreeSet<(i32, i32)>;

/// The library's glider, where FastLife puts it.
const GLIDER: [(i32, i32); 5] = [(160, 87), (161, 88), (159, 89), (160, 89), (161, 89)];
const WRITE_GLIDER: &str = "key w; move cell 157 86; click; move cell 163 91; click";

fn play(desk: &Desk, arguments: &str, commands: &str) {
    desk.play(&format!("--mode fastlife --data . {arguments}"), commands);
}

fn cells_in(desk: &Desk, file: &str) -> Cells {
    files::open(desk.path(file), usize::MAX)
        .unwrap()
        .cells
        .cells()
        .map(|cell| (cell.x, cell.y))
        .collect()
}

fn next_generation(cells: &Cells) -> Cells {
    let around = |(x, y): (i32, i32)| (0..9).map(move |n| (x + n % 3 - 1, y + n / 3 - 1));
    let lives = |cell: &(i32, i32)| {
        let nine = around(*cell).filter(|near| cells.contains(near)).count();
        nine == 3 || nine == 4 && cells.contains(cell)
    };
    cells.iter().copied().flat_map(around).filter(lives).collect()
}

#[test]
fn vary_sends_a_glider_at_a_block_from_every_offset_and_phase() {
    let desk = Desk::new();
    let block = [(165, 95), (166, 95), (165, 96), (166, 96)];
    let mut script: String = block.map(|(x, y)| format!("move cell {x} {y}; click; ")).concat();
    script += "key x; key v; move cell 159 87; click; move cell 161 89; click
        move cell 100 50; click; move cell 97 52; click; type 5; key enter; ";
    let mut expected = Vec::new();
    for (dx, dy) in (0..=2).flat_map(|dy| (0..=3).map(move |left| (-left, dy))) {
        let mut glider = Cells::from(GLIDER);
        for phase in 0..5 {
            let field: Cells = glider.iter().map(|(x, y)| (x + dx, y + dy)).chain(block).collect();
            expected.push(field);
            let number = expected.len();
            script += &format!(
                "expect text 'Variation {number} of 60: x{dx:+} y{dy:+} phase {phase}'
                cells {number}.lif; wait 2000; cells {number}-later.lif
                key space; key s; key enter; key n; "
            );
            glider = next_generation(&glider);
        }
    }
    play(&desk, "glider", &(script + "expect running false; cells end.lif"));

    let cells = |name: String| cells_in(&desk, &name);
    for (number, field) in (1..).zip(&expected) {
        assert_eq!(cells(format!("{number}.lif")), *field, "variation {number}");
        assert_eq!(cells(format!("fastlife/VARY{number}.RLE")), *field, "saved {number}");
        let later = (0..60).fold(field.clone(), |field, _| next_generation(&field));
        assert_eq!(cells(format!("{number}-later.lif")), later, "run {number}");
    }
    assert_eq!(cells("end.lif".into()), expected[0]);
}

#[test]
fn an_image_is_read_back_in_the_next_run() {
    let desk = Desk::new();
    play(&desk, "glider", &format!("{WRITE_GLIDER}; type ship; key enter"));
    let script = "key r; move SHIP; click; key a; cells absolute.lif; key X
        key R; key r; move cell 100 10; click; cells relative.lif";
    play(&desk, "", script);
    assert_eq!(cells_in(&desk, "absolute.lif"), GLIDER.into());
    let moved = GLIDER.map(|(x, y)| (x - 157 + 100, y - 86 + 10));
    assert_eq!(cells_in(&desk, "relative.lif"), moved.into());
}

#[test]
#[ignore = "needs golly"]
fn golly_runs_an_image_from_where_it_was_written() {
    let desk = Desk::new();
    play(&desk, "glider", &format!("{WRITE_GLIDER}; type ship; key enter"));
    // Of Golly's outputs only macrocell keeps the position.
    let mut golly = Command::new("bgolly");
    golly.args(["-a", "HashLife", "-m", "4", "-i", "1", "-o", "out.mc", "fastlife/SHIP.RLE"]);
    assert!(golly.current_dir(desk.path("")).output().unwrap().status.success());
    assert_eq!(cells_in(&desk, "out.mc"), GLIDER.map(|(x, y)| (x + 1, y + 1)).into());
}

#[test]
fn a_file_that_cannot_be_used_is_reported_and_changes_nothing() {
    for (contents, cause) in [
        ("x = 3, y = 3\nbo$2b?o!", "line 2"),
        ("", "empty"),
        ("x = 0, y = 0\n!", "no cells"),
        ("x = 3, y = 1, rule = B36/S23\n3o!", "B36/S23"),
    ] {
        let desk = Desk::new();
        desk.write("fastlife/bad.rle", contents);
        let script = format!(
            "key R; expect text 'Cannot read BAD'; expect text '{cause}'; key escape
            expect population 5; expect bounds 159 87 161 89"
        );
        play(&desk, "glider", &script);
    }
}

#[test]
fn an_image_with_no_place_in_the_field_is_read_into_its_middle() {
    for heading in ["", "#CXRLE Pos=-500,20\n"] {
        let desk = Desk::new();
        let contents = format!("{heading}x = 3, y = 1\n3o!");
        desk.write("fastlife/row.rle", contents);
        play(&desk, "", "key R; key a; expect bounds 159 88 161 88");
    }
}

#[test]
fn an_image_that_starts_in_the_field_keeps_its_place_though_some_falls_off() {
    let desk = Desk::new();
    desk.write("fastlife/row.rle", "#CXRLE Pos=318,20\nx = 3, y = 1\n3o!");
    play(&desk, "", "key R; key a; expect bounds 318 20 319 20; expect text '1 cell fell off'");
}

#[test]
fn a_full_field_runs_in_the_least_memory_and_its_trace_gives_way() {
    let desk = Desk::new();
    // Blocks in every part of the field, so that each image is as large as any can be.
    let row = "2o2b".repeat(80);
    desk.write("full.rle", format!("x = 318, y = 174\n{}!", format!("{row}${row}3$").repeat(44)));
    let trace = "key insert; key T; type 1; key enter; key q; key g; wait 10000; key space; key t";
    let images = |memory| {
        let arguments = format!("--mode fastlife full.rle --memory {memory}");
        let state = desk.play(&arguments, &format!("{trace}; expect generation 300; state"));
        let mut text = state[0]["text"].as_array().unwrap().iter();
        let count = text.find_map(|line| line.as_str()?.strip_prefix("Image ")?.split(' ').next());
        count.unwrap().parse::<u32>().unwrap()
    };
    assert_eq!(images(64), 301);
    assert!((30..80).contains(&images(1)));
}

#[test]
fn a_folder_that_cannot_be_written_loses_nothing() {
    let desk = Desk::new();
    // Permissions would not stop root, but a file in the folder's place does.
    desk.write("fastlife", "");
    let script = format!(
        "{WRITE_GLIDER}; key enter; expect text 'Cannot write IMAGE1.RLE'; expect text 'its folder'
        key escape; key Q; key enter; expect text 'Cannot write'; key escape; cells kept.lif"
    );
    play(&desk, "glider", &script);
    assert_eq!(cells_in(&desk, "kept.lif"), GLIDER.into());
}

#[test]
fn quit_saves_each_field_or_discards_or_is_cancelled() {
    let desk = Desk::new();
    let exists = |name: &str| desk.path(name).exists();
    play(&desk, "glider", "key q; key c; cells stayed.lif; key q; key d; cells no.lif");
    assert!(exists("stayed.lif") && !exists("no.lif") && !exists("fastlife"));

    let script = "key x; key s; key insert; key x; key s; move Quit; click right; click
        expect text 'other field'; move Save; click; click; cells no.lif";
    play(&desk, "glider", script);
    assert_eq!(cells_in(&desk, "fastlife/IMAGE1.RLE"), GLIDER.into());
    assert_eq!(cells_in(&desk, "fastlife/IMAGE2.RLE"), [(160, 88)].into());
    assert!(!exists("no.lif"));
}

#[test]
fn its_screens_look_as_they_did() {
    let desk = Desk::new();
    let script = "key g; wait 4200; key space; move Trace; screenshot fastlife-main.png
        key h; key x; screenshot fastlife-help.png; key escape
        key z; key x; key v; move cell 159 83; click; move cell 167 92; click
        move cell 143 94; click; move cell 153 97; screenshot fastlife-vary.png";
    play(&desk, "glider-gun --scale 1", script);
    for name in ["fastlife-main", "fastlife-help", "fastlife-vary"] {
        desk.matches_golden(name);
    }
}

/// FastLife with nothing round it, holding the library's glider.
fn bare_program() -> (Box<dyn Program>, Document) {
    let drive = RamDisc::drive(1 << 20);
    let machine = Machine { drive, seed: 0, memory: 1 << 20, cga: Default::default() };
    let mut program = (retrolife::fastlife::PROFILE.start)(machine);
    let cells = library::find("glider").unwrap().document().cells.centred_on(Cell::new(160, 88));
    let document = Document { generation: 7, ..Document::of(cells) };
    program.accept(document.clone(), None).unwrap();
    (program, document)
}

/// Presses each key, with `+` for Insert and a newline for Return.
fn press(program: &mut dyn Program, keys: &str) {
    for character in keys.chars() {
        let action = Action::Key(match character {
            '+' => Key::Insert,
            '\n' => Key::Enter,
            _ => Key::Char(character),
        });
        let (at, modifiers) = (Point::ORIGIN, Modifiers::empty());
        program.handle(Event { action, at, modifiers, double: false, now: 0 });
    }
}

#[test]
fn turbo_lifts_the_pace_of_a_vary() {
    let (mut program, glider) = bare_program();
    assert_eq!(program.hand_over(), glider);
    press(&mut *program, "xs+xsxv++++\n");
    program.advance(Tick { now: 1000, budget: Budget::UNLIMITED, scripted: true, turbo: true });
    program.advance(Tick { now: 1100, budget: Budget::UNLIMITED, scripted: true, turbo: true });
    assert!(program.status().generation >= 107, "Turbo lifts the pace");
}

#[test]
fn it_steps_back_and_explains_in_its_own_co_ordinates() {
    let (mut program, glider) = bare_program();
    press(&mut *program, "s");
    assert!(program.step_back());
    assert_eq!(program.hand_over(), glider);
    let cell = Cell::new(159, 88);
    let explanation = program.explain(program.locate(cell).unwrap()).unwrap();
    assert_eq!((explanation.cell, explanation.count()), (cell, 3));
}

#[test]
fn it_sleeps_between_flickers_and_altogether_when_zoomed() {
    let (mut program, _) = bare_program();
    let mut now = 0;
    for _ in 0..40 {
        now = program.wake().unwrap();
        program.advance(Tick { now, budget: Budget::UNLIMITED, scripted: false, turbo: false });
    }
    assert!(now >= 10_000, "more than four changes a second");
    press(&mut *program, "z");
    assert_eq!(program.wake(), None);
}
