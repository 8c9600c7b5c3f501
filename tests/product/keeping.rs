//! No input loses a drawing: the rule itself, and the recovery files that carry it across a restart.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::thread::sleep;
use std::time::Duration;

use rand::RngExt;
use rand::seq::IndexedRandom;
use retrolife::format::Document;
use retrolife::frame::Pasting;
use retrolife::gfx::Canvas;
use retrolife::life::{Area, Budget, Cell, Pattern};
use retrolife::script::{Performer, pattern_on_show};
use retrolife::workspace::{Given, Worth};

use crate::harness::{Desk, in_project};
use crate::monkey::Monkey;
use crate::rig::{self, Rig, play, try_to_play};

const MEMORY: usize = 64 << 20;

fn start(desk: &Desk) -> Rig {
    rig::on_folder(&desk.path(""), MEMORY)
}

fn restart(rig: Rig, desk: &Desk) -> Rig {
    rig.close().unwrap();
    start(desk)
}

/// The size of each pattern's file in the recovery folder.
fn recovery_files(desk: &Desk) -> BTreeMap<PathBuf, u64> {
    let entries = fs::read_dir(desk.path("recovery")).into_iter().flatten().flatten();
    let patterns = entries.filter(|entry| entry.path().extension().is_some_and(|end| end == "rle"));
    patterns.filter_map(|entry| Some((entry.path(), entry.metadata().ok()?.len()))).collect()
}

/// Moves the clock on until the writer's thread has made something so.
#[track_caller]
fn wait_until(rig: &mut Rig, mut is_so: impl FnMut(&mut Rig) -> bool) {
    for _ in 0..3000 {
        play(rig, "wait 500");
        if is_so(rig) {
            return;
        }
        sleep(Duration::from_millis(10));
    }
    panic!("it never happened");
}

fn clicks(cells: impl IntoIterator<Item = (i32, i32)>) -> String {
    cells.into_iter().map(|(x, y)| format!("move cell {x} {y}; click; ")).collect()
}

/// One cell in each of so many squares that they take `bytes` of memory.
fn scattered(bytes: usize) -> Pattern {
    let side = (bytes / 560).isqrt() as i32 + 1;
    Area::around(Cell::ORIGIN, side, side)
        .points()
        .map(|at| Cell::new(at.x * 64, at.y * 64))
        .collect()
}

/// Checks the rule from outside, knowing nothing of how it is kept.
#[derive(Default)]
struct Ledger {
    /// Each pattern that stood on show just after the user drew it, with its program.
    owed: Vec<(&'static str, Pattern)>,
    checked: usize,
}

impl Ledger {
    /// A question is on show, or a file can be saved: either may settle what is owed there.
    fn forgive_if_asked(&mut self, rig: &Rig) {
        let workspace = rig.app.workspace();
        let (Some(program), Some(profile)) = (workspace.program(), workspace.profile()) else {
            return;
        };
        let legend = Canvas::legend_of(|canvas| program.draw(canvas, None));
        let status = workspace.status();
        if legend.control("Discard").is_some() || status.typing && !status.in_shell {
            self.owed.retain(|(owner, _)| *owner != profile.name);
        }
    }

    fn check(&mut self, rig: &Rig, when: &str) {
        let workspace = rig.app.workspace();
        let on_show =
            workspace.profile().map(|profile| (profile.name, pattern_on_show(workspace).cells));
        let kept =
            workspace.works().into_iter().map(|work| (work.program, work.document.cells.clone()));
        let reachable: Vec<_> = kept.chain(on_show).collect();
        for (program, drawing) in &self.owed {
            let holds = |(own, cells): &(_, Pattern)| {
                own == program && drawing.cells().all(|cell| cells.get(cell))
            };
            assert!(reachable.iter().any(holds), "{when}: {program} lost {drawing:?}");
            self.checked += 1;
        }
    }
}

/// Things that people do to a drawing, which random input alone would seldom reach.
const HABITS: [&str; 26] = [
    "key f2",
    "key f3",
    "key f4",
    "key f7",
    "key shift+f9",
    "key shift+f9; key shift+f9",
    "pattern glider",
    "key shift+f5; key shift+f6",
    "key shift+f7; key enter",
    "key shift+f7; key down; key enter",
    "key ctrl+c",
    "type xc",
    "type xs",
    "key u",
    "move Pop; double-click; key enter",
    "move 'Block clear'; click; move cell -9 -9; press; move cell 0 9; release",
    "move Step; click",
    "key ctrl+e",
    "key g; wait 300; key escape",
    "move 'Switch on'; click",
    "move 'Switch on'; click; key space; move Play; click; move Pause; click",
    "key alt+f4",
    "key ctrl+escape; key down; move 'End Task'; click; key enter",
    "move 'Task Manager'; click; move Shutdown; click",
    "move Disc; click; move Plane; click middle; move \"File 'Plane'\"; move Delete; click; move Delete; click",
    "move Save; click; key enter",
];

#[test]
fn no_input_switch_or_restart_loses_a_drawing() {
    let seeds = std::env::var("KEEPING_SEEDS").map_or(40, |seeds| seeds.parse().unwrap());
    let mut checked = 0;
    for seed in 0..seeds {
        let (desk, mut monkey, mut ledger) = (Desk::new(), Monkey::new(seed), Ledger::default());
        let mut rig = start(&desk);
        rig.app.carry_out(retrolife::frame::Command::Switch(seed as usize % 3));
        for step in 0..120 {
            let when = format!("seed {seed}, step {step}");
            ledger.forgive_if_asked(&rig);
            match monkey.random.random_range(0..20) {
                _ if rig.app.is_touring() => play(&mut rig, "key shift+f8"),
                _ if rig.is_over() || step % 40 == 39 => {
                    rig = restart(rig, &desk);
                    play(&mut rig, "key shift+f1");
                }
                0..7 => {
                    let Some(profile) = rig.app.workspace().profile() else { continue };
                    let mut near = || monkey.random.random_range(-3..4);
                    let cell =
                        profile.world.map_or(Cell::ORIGIN, Area::centre).offset(near(), near());
                    let before = pattern_on_show(rig.app.workspace());
                    _ = try_to_play(&mut rig, &clicks([(cell.x, cell.y)]));
                    let (after, status) =
                        (pattern_on_show(rig.app.workspace()), rig.app.workspace().status());
                    let is_drawn = before.cells.xor(&after.cells) == Pattern::from_iter([cell]);
                    if is_drawn
                        && after.cells.get(cell)
                        && !status.running
                        && !rig.app.workspace().is_button_down()
                    {
                        ledger.owed.push((profile.name, after.cells));
                    }
                }
                7..13 => {
                    // Return is what saves, so the ledger looks just before it.
                    let habit = HABITS.choose(&mut monkey.random).unwrap();
                    let (start, end) =
                        habit.split_at(habit.rfind("key enter").unwrap_or(habit.len()));
                    if try_to_play(&mut rig, start).is_ok() {
                        ledger.forgive_if_asked(&rig);
                        _ = try_to_play(&mut rig, end);
                    }
                }
                _ => {
                    for input in monkey.gesture(&rig.app) {
                        ledger.forgive_if_asked(&rig);
                        rig.input(input);
                        rig.pass(100);
                        rig.work(Budget::UNLIMITED, true);
                        if !rig.app.is_touring() {
                            ledger.check(&rig, &when);
                        }
                    }
                }
            }
            if !rig.app.is_touring() {
                ledger.check(&rig, &when);
            }
        }
        checked += ledger.checked;
    }
    assert!(checked > 100 * seeds as usize, "only {checked} drawings were looked for");
}

#[test]
fn a_cleared_drawing_is_offered_after_a_restart_and_after_a_crash() {
    let desk = Desk::new();
    let mut rig = start(&desk);
    play(&mut rig, &format!("mode winlife; {} key ctrl+c", clicks([(50, 50), (51, 50), (52, 50)])));
    let mut rig = restart(rig, &desk);
    play(
        &mut rig,
        "expect text 'Unsaved work'; key shift+f1; expect bounds 50 50 52 50; move cell 53 50; click",
    );
    let holds_four =
        |path: &PathBuf| fs::read_to_string(path).is_ok_and(|text| text.contains("4o!"));
    wait_until(&mut rig, |_| {
        recovery_files(&desk).len() == 1 && recovery_files(&desk).keys().all(holds_four)
    });

    // While its owner lives, a file is nobody else's.
    play(&mut start(&desk), "expect no text 'Unsaved work'");
    let crashed = Desk::new();
    copy_folder(&desk.path(""), &crashed.path(""));
    play(&mut start(&crashed), "key shift+f1; expect population 4; expect no text 'Unsaved work'");
}

#[test]
fn fastlife_asks_about_each_unsaved_field() {
    let desk = Desk::new();
    let mut rig = start(&desk);
    play(
        &mut rig,
        "mode fastlife; key insert; key right; key insert; type xs; type qd; expect text 'other field'; expect population 2",
    );
    assert!(!rig.app.workspace().status().in_shell);
    let mut rig = restart(rig, &desk);
    play(
        &mut rig,
        "key shift+f1; expect population 2; type xs; key insert; type qd; expect population 2; key d",
    );
    assert!(rig.app.workspace().status().in_shell);
    rig.close().unwrap();
    assert_eq!(fs::read_dir(desk.path("recovery")).unwrap().count(), 0);
}

#[test]
fn both_of_fastlifes_fields_outlast_switching_on() {
    let desk = Desk::new();
    let mut rig = start(&desk);
    play(
        &mut rig,
        "mode fastlife; key insert; type xs; key insert; key right; key insert; move 'Switch on'; click",
    );
    let kept = |rig: &Rig| rig.app.workspace().kept().map(|work| work.population).sum::<u64>();
    assert_eq!(kept(&rig), 3);
    let mut rig = restart(rig, &desk);
    play(&mut rig, "key shift+f1");
    assert_eq!(kept(&rig) + rig.app.workspace().status().population, 3);
}

#[test]
fn a_plane_whose_file_is_deleted_is_offered_again_and_one_that_is_renamed_is_not() {
    let file = "move Disc; click; move Plane; click middle; move \"File 'Plane'\"";
    for (change, is_offered) in
        [("move Rename; type 2; key enter", "no"), ("move Delete; click; move Delete; click", "")]
    {
        let desk = Desk::new();
        let mut rig = start(&desk);
        play(
            &mut rig,
            &format!(
                "mode macrolife; {} move Save; click; key enter; {file}; {change}",
                clicks([(0, 0), (3, 3)])
            ),
        );
        assert!(!desk.path("macrolife/Plane").exists());
        if is_offered.is_empty() {
            wait_until(&mut rig, |_| recovery_files(&desk).len() == 1);
        }
        play(&mut restart(rig, &desk), &format!("expect {is_offered} text 'Unsaved work'"));
    }
}

#[test]
fn saved_work_is_not_offered_even_if_it_was_then_cleared() {
    let desk = Desk::new();
    let mut rig = start(&desk);
    let drawing = clicks([(0, 0), (1, 0), (2, 0), (3, 3)]);
    play(
        &mut rig,
        &format!(
            "mode macrolife; {drawing} click right; move Step; click; move Save; click; key enter; expect no text '*'"
        ),
    );
    play(&mut rig, "move Pop; double-click; key enter; expect population 0");
    play(&mut restart(rig, &desk), "expect no text 'Unsaved work'");
}

#[test]
fn a_drawing_outlasts_patterns_that_were_only_run_across_a_restart() {
    let desk = Desk::new();
    let mut rig = start(&desk);
    let run: String = (1..30)
        .map(|steps| format!("pattern acorn; move Step; {}", "click; ".repeat(steps)))
        .collect();
    play(
        &mut rig,
        &format!("mode macrolife; {} {run}", clicks((0..77).map(|n| (n % 20, n / 20 * 2)))),
    );
    let mut rig = restart(rig, &desk);
    let doodles: String =
        (0..3).map(|x| format!("pattern glider; move cell {x} 9; click; ")).collect();
    play(
        &mut rig,
        &format!(
            "key shift+f1; {doodles} pattern glider; key shift+f7; expect text 'population 77'"
        ),
    );
}

#[test]
fn a_full_bring_back_is_recovered_whole_and_then_says_what_it_drops() {
    let desk = Desk::new();
    let mut rig = start(&desk);
    let drawings: String =
        (21..51).map(|x| format!("move cell {x} 35; click; pattern block; ")).collect();
    play(
        &mut rig,
        &format!("mode winlife; {drawings} move cell 70 35; click; expect no text full"),
    );
    let mut rig = restart(rig, &desk);
    play(
        &mut rig,
        "key shift+f1; expect population 5; expect no text full; expect no text 'Unsaved work'",
    );
    assert_eq!(rig.app.workspace().kept().filter(|work| work.worth == Worth::Drawn).count(), 30);
    play(&mut rig, "pattern block; expect text 'Bring back is full'");
}

#[test]
fn an_edit_writes_only_its_own_pattern_and_a_large_one_comes_back_whole() {
    let (desk, large) = (Desk::new(), scattered(9 << 20));
    let mut rig = start(&desk);
    play(&mut rig, "mode macrolife");
    rig.app.receive(Given { document: Document::of(large.clone()), name: None }, Pasting::Instead);
    play(&mut rig, "pattern glider; mode winlife");
    wait_until(&mut rig, |_| recovery_files(&desk).len() == 1);
    let (path, _) = recovery_files(&desk).pop_first().unwrap();
    let written = fs::metadata(&path).unwrap().modified().unwrap();

    play(&mut rig, "move cell 30 40; click");
    wait_until(&mut rig, |_| recovery_files(&desk).len() == 2);
    let mut rig = restart(rig, &desk);
    assert_eq!(fs::metadata(&path).unwrap().modified().unwrap(), written);
    assert!(recovery_files(&desk).iter().all(|(other, &size)| *other == path || size < 1000));
    play(&mut rig, "key shift+f1; expect mode winlife; expect population 6");
    assert!(rig.app.workspace().works().iter().any(|work| work.document.cells == large));
}

#[test]
fn work_that_does_not_fit_stays_on_offer() {
    let desk = Desk::new();
    let mut rig = start(&desk);
    play(&mut rig, "mode macrolife");
    rig.app.receive(
        Given { document: Document::of(scattered(2 << 20)), name: None },
        Pasting::Instead,
    );
    rig.close().unwrap();
    let mut small = rig::on_folder(&desk.path(""), 1 << 20);
    play(&mut small, "key shift+f1; expect text memory; expect text 'Unsaved work'");
    play(
        &mut restart(small, &desk),
        "key shift+f1; expect mode macrolife; expect no text 'Unsaved work'",
    );
}

#[test]
fn a_failed_write_is_tried_again_and_warned_of_until_it_works() {
    let desk = Desk::new();
    desk.write("recovery", "a file in the folder's way");
    let mut rig = start(&desk);
    play(&mut rig, "mode winlife; move cell 50 50; click");
    wait_until(&mut rig, |rig| try_to_play(rig, "expect text 'not being kept'").is_ok());
    play(&mut rig, "wait 60000; expect text 'not being kept'");
    fs::remove_file(desk.path("recovery")).unwrap();
    wait_until(&mut rig, |rig| try_to_play(rig, "expect no text 'not being kept'").is_ok());
    assert_eq!(recovery_files(&desk).len(), 1);
}

#[test]
fn discarding_the_offer_asks_first_and_names_the_work() {
    let desk = Desk::new();
    let mut rig = start(&desk);
    play(&mut rig, "mode winlife; move cell 50 50; click");
    let mut rig = restart(rig, &desk);
    play(
        &mut rig,
        "key shift+f2; key shift+f2; expect text 'WinLife: population 1'; move 'Keep it'; click",
    );
    assert_eq!(recovery_files(&desk).len(), 1);
    play(&mut rig, "key shift+f2; move 'Delete for good'; click; expect no text 'Unsaved work'");
    assert_eq!(fs::read_dir(desk.path("recovery")).unwrap().count(), 0);
}

#[test]
fn fifty_strokes_on_a_pattern_that_fills_the_memory_can_be_undone() {
    let mut rig = rig::plain(&[&retrolife::macrolife::PROFILE], 8 << 20);
    let mut cells = Pattern::default();
    (1000..4000).for_each(|y| cells.set_run(Cell::new(0, y), 3000));
    rig.app.receive(Given { document: Document::of(cells.clone()), name: None }, Pasting::Instead);
    play(&mut rig, "move Centre; click");
    let strokes: String = (0..50).map(|n| format!("move {} 120; click; ", 50 + 8 * n)).collect();
    play(&mut rig, &strokes);
    assert_eq!(rig.app.workspace().status().population, 9_000_050);
    play(&mut rig, &"key shift+f9; ".repeat(50));
    assert!(pattern_on_show(rig.app.workspace()).cells == cells);
}

#[test]
fn a_plane_keeps_its_title_and_comments_and_its_file_through_an_undo() {
    let desk = Desk::new();
    desk.write(
        "macrolife/Ours",
        "#C retrolife v1 kind \"plane\"\n#N Our ship\n#C Found in class.\nx = 3, y = 1\n3o!",
    );
    let open = "move Disc; click; move Ours; double-click; expect population 3";
    let edit =
        "move cell 9 9; click; move cell 9 11; click; key shift+f9; move Save; click; key enter";
    desk.play("--mode macrolife --data .", &format!("{open}; {edit}; expect no text '*'"));
    let saved = fs::read_to_string(desk.path("macrolife/Ours")).unwrap();
    assert!(
        saved.contains("#N Our ship")
            && saved.contains("#C Found in class.")
            && saved.contains("y = 10"),
        "{saved}"
    );
}

fn copy_folder(from: &Path, to: &Path) {
    fs::create_dir_all(to).unwrap();
    for entry in fs::read_dir(from).unwrap().map(Result::unwrap) {
        if entry.path().is_dir() {
            copy_folder(&entry.path(), &to.join(entry.file_name()));
        } else {
            fs::write(to.join(entry.file_name()), fs::read(entry.path()).unwrap()).unwrap();
        }
    }
}

#[test]
fn a_data_folder_of_format_version_1_opens_whole() {
    let desk = Desk::new();
    copy_folder(&in_project("tests/samples/released"), &desk.path(""));
    assert!(desk.run("--data . --tour ours --headless", "").status.success());
    desk.play(
        "--data . --mode fastlife",
        "key r; move MINE; click; key a; expect bounds 159 87 161 89",
    );
    desk.play(
        "--data . --mode macrolife",
        "move Disc; click; move My.Ship; double-click; expect population 9
        move 'Kept plane'; double-click; move Discard; click; expect generation 3; expect population 7
        move Gen; double-click; key enter; expect population 5",
    );
    let mut rig = start(&desk);
    play(&mut rig, "key shift+f1; expect bounds 47 49 60 60; expect text 'Gift of the café'");
    let mut rig = restart(rig, &desk);
    assert!(!desk.path("recovery/1798873518178-14865.rle").exists());
    play(
        &mut rig,
        "key shift+f1; expect population 8; key shift+f7; key enter; expect bounds 50 50 57 55",
    );
}

#[test]
fn saving_what_a_drawing_became_keeps_the_drawing() {
    let desk = Desk::new();
    let mut rig = start(&desk);
    let draw = clicks([(0, 0), (2, 0), (4, 0), (3, 1), (3, 2), (1, 2)]);
    play(&mut rig, &format!("mode macrolife; {draw}expect population 6; step 1"));
    rig.app.pattern_saved();
    let mut rig = restart(rig, &desk);
    play(&mut rig, "key shift+f1");
    let works = rig.app.workspace().works();
    assert_eq!(Vec::from_iter(works.iter().map(|it| it.population).filter(|&it| it > 0)), [6]);
}
