//! The `run`, `patterns` and `completions` commands, as a shell sees them.

use std::fs;
use std::io;
use std::process::Stdio;

use assert_cmd::Command;
use tempfile::{TempDir, tempdir};

const PROGRAM: &str = env!("CARGO_BIN_EXE_retrolife");

/// An empty folder to run the program in.
struct Shell(TempDir);

impl Shell {
    fn new() -> Self {
        Self(tempdir().unwrap())
    }

    /// The exit code, standard output and standard error.
    fn run(&self, line: &str, input: &str) -> (i32, String, String) {
        let mut command = Command::new(PROGRAM);
        command.current_dir(&self.0).args(line.split(' ')).write_stdin(input);
        let output = command.output().unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        (output.status.code().unwrap(), text(output.stdout), text(output.stderr))
    }

    /// What a command prints, when it succeeds with no message.
    fn output(&self, line: &str) -> String {
        let (code, output, message) = self.run(line, "");
        assert_eq!((code, message.as_str()), (0, ""), "{line}");
        output
    }

    fn file(&self, name: &str) -> String {
        fs::read_to_string(self.0.path().join(name)).unwrap()
    }
}

#[test]
fn run_prints_one_line() {
    let shell = Shell::new();
    let json = "{\"generation\":4,\"population\":5,\"rule\":\"B3/S23\",\"bounds\":[0,0,2,2]}\n";
    assert_eq!(shell.output("run glider --gens 4 --json"), json);
    assert!(shell.output("run diehard --gens 130 --json").ends_with("\"bounds\":null}\n"));
    let prose = shell.output("run r-pentomino --gens 1103 --threads 1");
    assert!(prose.starts_with("generation 1103, population 116, rule B3/S23, 501x525"), "{prose}");
}

#[test]
fn a_run_carries_on_from_a_saved_one() {
    let shell = Shell::new();
    shell.output("run acorn --gens 60 --rule 23/36 --out half.rle");
    let whole = shell.output("run acorn --gens 100 --rule B36/S23");
    assert_eq!(shell.output("run half.rle --gens 40"), whole);
}

#[test]
fn the_extension_or_the_option_chooses_the_format() {
    let shell = Shell::new();
    for (name, option, ending) in [
        ("a.RLE", "", "x = 3, y = 3, rule = B3/S23\nbo$2bo$3o!\n"),
        ("a.cells", "", "\n.O\n..O\nOOO\n"),
        ("a.lif", "", "#N\n#P -1 -1\n.*\n..*\n***\n"),
        ("a.lif", " --format life106", "#Life 1.06\n0 -1\n1 0\n-1 1\n0 1\n1 1\n"),
    ] {
        shell.output(&format!("run glider --gens 0 --out {name}{option}"));
        assert!(shell.file(name).ends_with(ending), "{}", shell.file(name));
    }
}

#[test]
fn a_pattern_can_be_piped_through() {
    let (code, output, _) = Shell::new().run("run - --gens 1 --out -", "OOO\n");
    assert_eq!(code, 0);
    assert_eq!(output, "#CXRLE Pos=0,-1 Gen=1\nx = 1, y = 3, rule = B3/S23\no$o$o!\n");
}

#[test]
fn a_file_wins_over_a_library_name() {
    let shell = Shell::new();
    shell.output("run block --gens 0 --out glider --format rle");
    assert!(shell.output("run glider --gens 0").contains("population 4,"));
}

#[test]
fn rule_and_wrap_change_only_their_own_part() {
    let shell = Shell::new();
    shell.output("run block --gens 0 --rule B3/S23:P20,10 --out boxed.rle");
    for (arguments, rule) in [
        ("block --wrap", "B3/S23:T65536,65536"),
        ("boxed.rle --wrap", "B3/S23:T20,10"),
        ("boxed.rle --rule B36/S23", "B36/S23:P20,10"),
    ] {
        assert!(shell.output(&format!("run {arguments} --gens 1")).contains(&format!(" {rule},")));
    }
}

#[test]
fn touching_a_dead_edge_is_mentioned() {
    let shell = Shell::new();
    let (code, _, message) = shell.run("run glider --gens 100 --rule B3/S23:P20,20", "");
    assert_eq!(code, 0);
    assert!(message.contains("dead edge"), "{message}");
    assert!(shell.output("run glider --gens 80 --rule B3/S23:T20,20").ends_with("from (-1,-1)\n"));
}

#[test]
fn the_plane_is_endless_unless_a_grid_is_asked_for() {
    let shell = Shell::new();
    let tube = "x = 25, y = 4, rule = B3/S23:T0,20\nbo2bo15bo2bo$o23bo$o3bo15bo3bo$4o17b4o!";
    fs::write(shell.0.path().join("tube.rle"), tube).unwrap();
    for (arguments, population) in [
        ("glider-gun --gens 150000", "25036"),
        ("glider-gun --gens 150_000 --rule B3/S23:P65536,65536", "21876"),
        ("acorn --gens 1e6", "633"),
        ("tube.rle --gens 70000", "18"),
    ] {
        let (code, output, _) = shell.run(&format!("run {arguments}"), "");
        assert!(code == 0 && output.contains(&format!(" population {population},")), "{output}");
    }
    let far = 1_i64 << 60;
    let bounds = format!("\"bounds\":[{0},{0},{1},{1}]}}\n", far - 1, far + 1);
    assert!(shell.output("run glider --gens 2^62 --json").ends_with(&bounds));
}

#[test]
fn a_population_is_exact_past_64_bits() {
    let levels = (4..=40).map(|level| format!("{level} {0} {0} {0} {0}\n", level - 3));
    let blocks = format!("[M2]\n$.**$.**$\n{}", levels.collect::<String>());
    let (_, output, _) = Shell::new().run("run - --gens 1e9 --json", &blocks);
    assert!(output.contains(&format!("\"population\":{},", 1_u128 << 76)), "{output}");
}

#[test]
fn far_flung_cells_keep_their_places_in_each_format_that_can_hold_them() {
    let shell = Shell::new();
    let whole = shell.output("run acorn --gens 2e18 --json");
    for name in ["a.rle", "a.mc", "a.rle.gz", "a.MC.GZ"] {
        shell.output(&format!("run acorn --gens 1e18 --out {name}"));
        assert_eq!(shell.output(&format!("run {name} --gens 1e18 --json")), whole, "{name}");
    }
    assert!(fs::read(shell.0.path().join("a.MC.GZ")).unwrap().starts_with(&[0x1f, 0x8b]));
    let alone = shell.output("run glider --gens 1e18 --out a.lif");
    let back = shell.output("run a.lif --gens 0");
    assert_eq!(back.split_once(',').unwrap().1, alone.split_once(',').unwrap().1);
}

#[test]
fn bad_input_exits_1_and_bad_usage_2() {
    let shell = Shell::new();
    for (line, code, cause) in [
        ("run glidr-gun --gens 1", 1, "did you mean glider-gun?"),
        ("run absent/zzz.rle --gens 1", 1, "absent/zzz.rle: no such file"),
        ("run . --gens 1", 1, "retrolife: .: "),
        ("run - --gens 1", 1, "cannot be counted past"),
        ("run glider-gun --gens 1 --rule B3/S23:T9,9", 1, "larger than its 9x9 grid"),
        ("run highlife-replicator --gens 1 --out a.cells", 1, "would drop the rule B36/S23"),
        ("run glider --gens 1 --wrap --out a.lif --format life106", 1, "would drop the rule"),
        ("run glider --gens 1 --out absent/a.rle", 1, "folder does not exist"),
        ("run acorn --gens 9999 --rule B2/S --memory 1 --out a.rle", 1, "--memory"),
        ("run glider-gun --gens 1e12 --out a.rle", 1, "save it as .mc"),
        ("run acorn --gens 1e12 --out a.cells", 1, "save it as .mc"),
        ("run acorn --gens 1e19 --rule B13/S13V", 1, "limit of 2^62"),
        ("run glider --gens 1.5", 2, "whole number"),
        ("run glider", 2, "--gens"),
        ("run glider --gens 1 --rule B0/S", 2, "B0 rule"),
        ("run glider --gens 1 --out a.png", 2, "--format"),
        ("run glider --gens 1 --out - --json", 2, "standard output"),
    ] {
        let outcome = shell.run(line, &format!("#CXRLE Gen={}\no!", u64::MAX));
        assert_eq!((outcome.0, outcome.1.as_str()), (code, ""), "{line}");
        assert!(outcome.2.contains(cause), "{line}: {}", outcome.2);
    }
    assert_eq!(fs::read_dir(&shell.0).unwrap().count(), 0);
}

#[test]
fn patterns_lists_the_library() {
    let listing = Shell::new().output("patterns");
    let gun = listing.lines().find(|line| line.starts_with("glider-gun ")).unwrap();
    let words: Vec<_> = gun.split_whitespace().collect();
    assert_eq!(words, ["glider-gun", "gun", "36x9", "30", "Bill", "Gosper", "1970"]);
    assert!(Shell::new().output("patterns --long").contains("\n    Two queen bees"));
}

#[test]
fn help_has_examples_and_completions_know_the_options() {
    let shell = Shell::new();
    assert!(shell.output("--help").contains("Examples:"));
    let help = shell.output("run --help");
    let examples: Vec<_> =
        help.lines().filter_map(|line| line.strip_prefix("  retrolife ")).collect();
    assert!(examples.len() >= 3);
    for example in examples {
        for name in ["soup.rle", "old.lif"] {
            shell.output(&format!("run acorn --gens 0 --out {name}"));
        }
        assert!(!shell.output(example).is_empty());
    }
    assert!(shell.output("completions bash").contains("--gens"));
}

#[test]
fn a_closed_pipe_ends_the_program_quietly() {
    for line in
        ["patterns", "completions zsh", "run breeder --gens 0 --out -", "run block --gens 0"]
    {
        let (reader, writer) = io::pipe().unwrap();
        drop(reader);
        let mut command = std::process::Command::new(PROGRAM);
        let output =
            command.args(line.split(' ')).stdin(Stdio::null()).stdout(writer).output().unwrap();
        assert_eq!((output.status.code(), &output.stderr[..]), (Some(0), &b""[..]), "{line}");
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_long_run_shows_progress_and_its_want_of_memory_until_ctrl_c() {
    use std::io::{Read, Write};

    let shell = Shell::new();
    shell.output("run block --gens 0 --out kept.mc");
    let kept = shell.file("kept.mc");
    // `script` gives the program a terminal.
    let line = r#"exec "$PROGRAM" run noahs-ark --gens 1e15 --memory 1 --out kept.mc"#;
    let mut terminal = std::process::Command::new("script")
        .args(["--quiet", "--return", "--command", line, "/dev/null"])
        .envs([("PROGRAM", PROGRAM), ("SHELL", "/bin/sh"), ("TERM", "xterm")])
        .current_dir(&shell.0)
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .spawn()
        .unwrap();
    let (mut keys, mut screen) = (terminal.stdin.take().unwrap(), terminal.stdout.take().unwrap());
    let mut shown = Vec::new();
    while !String::from_utf8_lossy(&shown).contains("more --memory") {
        let read = screen.by_ref().take(16).read_to_end(&mut shown).unwrap();
        assert_ne!(read, 0, "{}", String::from_utf8_lossy(&shown));
    }
    keys.write_all(b"\x03").unwrap();
    screen.read_to_end(&mut shown).unwrap();
    assert_eq!(terminal.wait().unwrap().code(), Some(130));
    let shown = String::from_utf8_lossy(&shown);
    let bars = |ending| shown.matches(&format!("{ending}/1,000,000,000,000,000")).count();
    assert!(bars("") > bars(" 0"), "{shown}");
    assert_eq!((shell.file("kept.mc"), fs::read_dir(&shell.0).unwrap().count()), (kept, 1));
}

#[test]
fn an_unwritable_out_is_refused_before_the_pattern_is_read() {
    let shell = Shell::new();
    fs::create_dir(shell.0.path().join("folder.rle")).unwrap();
    let (code, _, message) = shell.run("run - --gens 1 --out folder.rle", "no pattern");
    assert!(code == 1 && message.contains("cannot save folder.rle"), "{message}");
}

#[test]
fn a_file_is_converted_onto_itself_only_if_it_loses_nothing() {
    let shell = Shell::new();
    let text = "x = 2, y = 1, rule = LifeHistory\nAB!\nx = 1, y = 1\no!";
    fs::write(shell.0.path().join("a.rle"), text).unwrap();
    let (code, _, message) = shell.run("run a.rle --gens 0 --out ./a.rle", "");
    assert!(code == 1 && message.contains("would lose"), "{message}");
    assert_eq!(shell.file("a.rle"), text);
    let (code, _, message) = shell.run("run a.rle --gens 0 --out b.rle", "");
    assert!(code == 0 && message.contains("several patterns"), "{message}");
    shell.output("run b.rle --gens 1 --out b.rle");
}

#[cfg(unix)]
#[test]
fn standard_output_by_its_path_adds_to_the_file_that_it_is() {
    let shell = Shell::new();
    let all = shell.0.path().join("all.txt");
    fs::write(&all, "earlier\n").unwrap();
    let mut command = std::process::Command::new(PROGRAM);
    command.args(["run", "block", "--gens", "0", "--out", "/dev/stdout"]);
    let appending = fs::File::options().append(true).open(all).unwrap();
    assert!(command.stdout(appending).status().unwrap().success());
    let pattern = shell.output("run block --gens 0 --out -");
    assert_eq!(shell.file("all.txt"), format!("earlier\n{pattern}"));
}

#[test]
fn a_name_in_a_message_cannot_command_the_terminal() {
    for line in [
        "run @ --gens 0",
        "run block --gens 0 --out @",
        "run block --gens 0 --out @/a.rle",
        "render block --mode winlife --out @/a.png",
        "--headless --script @",
    ] {
        let (code, _, message) = Shell::new().run(&line.replace('@', "\u{1b}c\u{9b}"), "");
        assert!(code != 0 && !message.contains(['\u{1b}', '\u{9b}']), "{message:?}");
    }
}

#[test]
fn csv_has_every_generation_and_a_file_of_its_own() {
    let shell = Shell::new();
    let table = "generation,population\n0,5\n1,6\n2,7\n3,9\n";
    assert_eq!(shell.output("run r-pentomino --gens 3 --csv -"), table);
    assert!(shell.output("run r-pentomino --gens 1103 --csv r.csv --out r.rle").contains("116"));
    let file = shell.file("r.csv");
    assert!(file.starts_with(table) && file.ends_with("\n1103,116\n"));
    assert_eq!(file.lines().count(), 1105);
    assert_eq!(shell.output("run r.rle --gens 0 --csv -"), "generation,population\n1103,116\n");
    for options in ["--csv r.rle", "--csv a.rle --out ./a.rle", "--csv - --json", "--csv - --out -"]
    {
        assert_eq!(shell.run(&format!("run r.rle --gens 1 {options}"), "").0, 2, "{options}");
    }
    assert_eq!(shell.run("run glider --gens 1e12 --csv big.csv", "").0, 2);
    assert!(shell.file("r.rle").ends_with("!\n"));
}

#[test]
fn identify_prints_a_line_for_each_pattern_whatever_becomes_of_the_others() {
    let shell = Shell::new();
    let json = r#"{"pattern":"r-pentomino","kind":"settles","period":2,"displacement":null,"settles_at":1103,"population":116,"name":"R-pentomino","apgcode":null,"census":{"xs4_33":8,"xq4_153":6,"xp2_7":4,"xs6_696":4,"xs5_253":1,"xs6_356":1,"xs7_2596":1}}"#;
    assert_eq!(shell.output("identify --json r-pentomino").trim_end(), json);
    let (code, output, message) =
        shell.run("identify diehard absent.rle - glider-gun", "obo$2o$bo!");
    let lines = [
        "diehard: Diehard, dies at generation 130",
        "-: Glider, spaceship, period 4, moves (-1,1), population 5, xq4_153",
        "glider-gun: Glider gun, grows, period 30",
    ];
    assert_eq!((code, Vec::from_iter(output.lines())), (1, lines.into()));
    assert!(message.contains("absent.rle") && message.contains("1 of the 4"), "{message}");
    assert!(shell.output("identify acorn --gens 1000").starts_with("acorn: Acorn, unknown after"));
}

#[test]
#[cfg(unix)]
fn identify_keeps_a_files_name_from_commanding_the_terminal() {
    let (shell, name) = (Shell::new(), "a\x1b[2J\u{9b}\nb.rle");
    fs::write(shell.0.path().join(name), "2o$2o!").unwrap();
    let [plain, json] = ["", "--json "].map(|json| shell.output(&format!("identify {json}{name}")));
    assert!([&plain, &json].iter().all(|line| !line.trim_end().contains(char::is_control)));
    assert_eq!(serde_json::from_str::<serde_json::Value>(&json).unwrap()["pattern"], name);
}
