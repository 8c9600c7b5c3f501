//! The graph, what the frame says of a pattern, the History pages, and `render` for paper.

use std::fs;

use retrolife::app::PROGRAMS;
use retrolife::life::Budget;
use retrolife::workspace::{Event, Reading};

use crate::harness::Desk;
use crate::rig::{self, Rig, play};

fn after(script: &str) -> Rig {
    let mut rig = rig::plain(PROGRAMS, 256 << 20);
    play(&mut rig, script);
    rig
}

fn curve(rig: &Rig) -> Vec<Reading> {
    rig.app.workspace().measure().unwrap().curve().readings().collect()
}

fn event(rig: &Rig) -> Option<Event> {
    rig.app.workspace().measure().unwrap().event()
}

#[test]
fn the_saved_table_is_runs_however_the_program_got_there() {
    let desk = Desk::new();
    desk.play(
        "--mode macrolife --data data r-pentomino",
        "move Play; click; wait generation 50; step 1100; move 'Save as CSV'; click; \
         expect text macrolife-001.csv; move 'Save as PNG'; click; expect text '1 loaf'",
    );
    let table = desk.run("run r-pentomino --gens 1150 --csv -", "").stdout;
    assert!(fs::read(desk.path("data/graphs/macrolife-001.csv")).unwrap() == table);
    let picture = desk.picture("data/graphs/macrolife-001.png");
    assert!(picture.pixels.iter().filter(|&&pixel| pixel == 0x93381A).count() > 2000);
}

#[test]
fn nothing_is_told_early_and_step_back_takes_it_back() {
    after(
        "mode macrolife; pattern r-pentomino; step 1102; expect no text Settled; step; \
         expect text 'Settled at generation 1103, with period 2.'; \
         expect text '8 blocks, 6 gliders, 4 beehives…'; key f7; expect no text Settled; \
         pattern diehard; step 500; expect text 'died, at generation 130.'; \
         pattern pulsar; step 2; expect no text repeats; step; expect text 'with period 3.'",
    );
}

#[test]
fn an_edit_keeps_the_graph_so_far_and_another_pattern_does_not() {
    let mut rig = after("mode macrolife; pattern block; step 3; move cell 9 9; click; step 2");
    assert_eq!(curve(&rig), [(0, 4), (1, 4), (2, 4), (3, 5), (4, 4), (5, 4)]);
    assert_eq!(event(&rig), Some(Event::Settled { at: Some(4), period: 1 }));
    play(&mut rig, "key f7; key f7; key f7; step 2");
    assert_eq!(curve(&rig), [(0, 4), (1, 4), (2, 4), (3, 4), (4, 4)]);
    play(&mut rig, "pattern glider");
    assert_eq!((curve(&rig), event(&rig)), (vec![(0, 5)], None));
}

#[test]
fn each_program_has_its_own_ending() {
    // FastLife's edge turns a glider into a block, and so in the end does MacroLife's.
    for (mode, far) in [("fastlife", "1000"), ("macrolife", "1e9")] {
        let rig = after(&format!("mode {mode}; pattern glider; step {far}; expect text '1 block'"));
        let Some(Event::Settled { at: Some(at), .. }) = event(&rig) else { panic!("{mode}") };
        let rig = after(&format!("mode {mode}; pattern glider; step {}", at - 1));
        let cells = |rig: &Rig| rig.app.workspace().program().unwrap().hand_over().cells;
        let [at, later] =
            [at, at + 1].map(|at| after(&format!("mode {mode}; pattern glider; step {at}")));
        assert!(cells(&rig) != cells(&at) && cells(&at) == cells(&later), "{mode}");
    }
    let mut rig = after(
        "mode winlife; pattern block; step 79; expect text 'will die of old age'; step; \
         expect text 'died, at generation 80'; pattern block; step 90; \
         expect text 'died at generation 80, so WinLife filled'",
    );
    assert_eq!(curve(&rig)[79..81], [(79, 4), (80, 0)]);
    play(&mut rig, "move 'Clear all'; click; step 2; expect no text died");
}

#[test]
fn a_leap_is_drawn_within_bounds_and_then_nothing_is_left_to_do() {
    let rig = after("mode macrolife; pattern pentadecathlon; step 1e15; expect text 'period 15'");
    let curve = curve(&rig);
    assert!((8192..=16_385).contains(&curve.len()), "{}", curve.len());
    assert!(curve.iter().all(|&(generation, cells)| generation % 15 != 0 || cells == 12));
    assert_ne!(rig.app.workspace().idle_for(), Some(0));
}

#[test]
fn a_machine_with_no_time_to_spare_comes_to_the_same_words() {
    let mut rig = after("mode macrolife; pattern acorn");
    rig.app.carry_out(retrolife::frame::Command::Play);
    while rig.app.workspace().status().generation < 5300 {
        rig.app.pass(1000);
        rig.app.work(Budget::SPENT, false);
    }
    rig.app.carry_out(retrolife::frame::Command::Play);
    while !rig.app.work(Budget::SPENT, false) {}
    assert_eq!(event(&rig), Some(Event::Settled { at: Some(5206), period: 2 }));
    assert_eq!(curve(&rig)[..5300], curve(&after("mode macrolife; pattern acorn; step 5299")));
}

#[test]
fn explain_names_the_object_under_the_pointer() {
    after(
        "mode macrolife; pattern glider; key f6; move cell 0 1; \
         expect text 'Glider: a spaceship of period 4.'; move cell 5 5; expect no text Glider:; \
         pattern r-pentomino; move cell 0 0; expect no text ': a'; \
         pattern 'b2o$o2bo$bo2bo$2b2o!'; expect text 'This is a still life.'; \
         pattern beehive; mode winlife; move cell 50 50; expect text 'Beehive: a still life.'",
    );
}

#[test]
fn a_kiosk_has_the_graph_and_the_history_but_saves_nothing() {
    let mut rig = after("mode fastlife; pattern pulsar; move Graph; click; expect text '1 pulsar'");
    assert!(rig.app.scene().control("Save as CSV").is_some());
    play(&mut rig, "move History; click; expect text 'Documented in its manual'; expect text 1985");
    let mut rig = rig::kiosk(&PROGRAMS[..1]);
    play(
        &mut rig,
        "key escape; mode fastlife; pattern pulsar; move Graph; click; expect text '1 pulsar'",
    );
    assert!(["Save as CSV", "Save as PNG"].iter().all(|it| rig.app.scene().control(it).is_none()));
}

/// The cells of each grid in a picture of `count` grids with 40 pixels to a cell.
fn grids(desk: &Desk, arguments: &str, count: u32) -> Vec<String> {
    let output = desk.run(&format!("render {arguments} --mode cells --out cells.png"), "");
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    let picture = desk.picture("cells.png");
    let pitch = picture.width / count;
    let cell = |x: u32, y: u32| picture.pixels[((36 + 40 * y) * picture.width + 36 + x) as usize];
    let row = |grid, y| {
        let colours = (0..(pitch - 32) / 40).map(|x| cell(grid * pitch + 40 * x, y));
        String::from_iter(colours.map(|colour| if colour == 0 { 'o' } else { '.' }))
    };
    (0..count).map(|grid| Vec::from_iter((0..3).map(|y| row(grid, y))).join("/")).collect()
}

#[test]
fn render_draws_grids_for_paper() {
    let (desk, [across, down, empty]) =
        (Desk::new(), [".../ooo/...", ".o./.o./.o.", ".../.../..."]);
    assert_eq!(grids(&desk, "blinker --size 3x3 --strip 3", 3), [across, down, across]);
    assert_eq!(grids(&desk, "blinker --size 3x3 --gens 1 --strip 2 --blank", 2), [down, empty]);
    assert_eq!(grids(&desk, "--size 3x3", 1), [empty]);

    assert!(
        desk.run("render glider --mode cells --gens 4 --strip 2 --out a.svg", "").status.success()
    );
    let svg = fs::read_to_string(desk.path("a.svg")).unwrap();
    assert!(svg.contains(">4</text>") && svg.contains(">5</text>") && svg.ends_with("</svg>\n"));
    assert!(desk.run("render glider --mode cells --gens 7 --out a.gif", "").status.success());
    let gif = gif::Decoder::new(fs::File::open(desk.path("a.gif")).unwrap()).unwrap();
    assert_eq!(gif.into_iter().count(), 8);

    for (arguments, code) in [
        ("glider --mode winlife --out b.svg", 2),
        ("glider --mode all --strip 2 --out b.png", 2),
        ("--mode all --out b.png", 2),
        ("glider-gun --mode cells --gens 100000 --out b.png", 1),
        ("highlife-replicator --mode all --out b.png", 1),
    ] {
        assert_eq!(desk.run(&format!("render {arguments}"), "").status.code(), Some(code));
        assert!(!desk.path("b.png").exists());
    }
}

#[test]
fn render_puts_all_three_programs_side_by_side() {
    let desk = Desk::new();
    let render = |mode: &str| {
        let arguments = format!("render glider-gun --mode {mode} --gens 100 --scale 1 --out a.png");
        assert!(desk.run(&arguments, "").status.success());
        desk.picture("a.png")
    };
    let all = render("all");
    for (index, profile) in PROGRAMS.iter().enumerate() {
        let rows = all.pixels.chunks(all.width as usize).skip(16).take(480);
        let part = rows.flat_map(|row| &row[16 + 656 * index..][..640]);
        assert!(part.eq(&render(profile.name).pixels), "{}", profile.name);
    }
}
