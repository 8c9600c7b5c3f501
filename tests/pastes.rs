//! Patterns as they arrive in posts, e-mails, chats and archives.

use std::fs;
use std::io::{Cursor, Write};

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use retrolife::format::{self, Document, Format, Omitted, library};
use retrolife::host::files::{self, Output};
use retrolife::life::{Cell, Pattern, Rule};
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipWriter};

const MEMORY: usize = 64 << 20;
const GLIDER: &str = "x = 3, y = 3, rule = B3/S23\nbo$2bo$3o!\n";
const BLOCK: &str = "x = 2, y = 2, rule = B3/S23\n2o$2o!\n";

/// The glider in each format, without a last line end.
const FORMS: [&str; 14] = [
    "x = 3, y = 3, rule = B3/S23\nbo$2bo$3o!",
    "#N Glider\n#C [[ ZOOM 8 ]]\nx = 3, y = 3, rule = B3/S23\nbo$2b\no$3o!\n#C [[ GPS 4 ]]",
    "x = 3, y = 3, rule = B3/S23\nbo$2bo$3o",
    "x=3,y=3,rule=b3/s23 bo$2bo$3o!",
    "x = 4, y = 3, rule = LifeHistory\n.A2B$2DC$3\nA!",
    "bo$2bo$3o!",
    ".A$2.A$3A!",
    ".O.\n..O\nOOO",
    "!Name: Glider\n!\n.O\n..O\nOOO",
    "\t.x.\n\t..x\n\txxx",
    "#Life 1.05\n#D A glider\n#N\n#P -1 -1\n.*\n..*\n***",
    "#Life 1.06\n0 -1\n1 0\n-1 1\n0 1\n1 1",
    "[M2] (golly 4.2)\n#R B3/S23\n.*$..*$***$\n4 0 0 0 1",
    "#MCell 4.20\n#GAME Life\n#RULE 23/3\n#L .A$..A$\n#L 3A",
];

/// What surrounds a pattern, which goes in place of the `@`.
const SURROUNDINGS: [&str; 26] = [
    "@",
    "Re: Thread for your accidental discoveries\nby ann » May 3rd, 2021, 4:12 pm\n\nIs this \
     known?\nCode: Select all\n\n@\n\nIt costs 3 gliders, or 2 if you are lucky!\nTop",
    "Code: Select all@\nAny ideas?",
    "[quote=\"ann\"]Try this: [code]@[/code] and watch.[/quote]\nWow! Nice.",
    "[CODE]\n@\n[/CODE]",
    "# A find\n\nSome *notes*, with `code`.\n\n```text\n@\n```\n\n***\n\n1. Run it\n2. Wait",
    "```@```",
    "~~~\n@\n~~~",
    "From: Ann <ann@example.org>\nSubject: x = 3 again\nDate: 3 May 2021\n\nHi Bob,\n\n@\n\n\
     Cheers,\nAnn\n-- \nSent from a telephone",
    "Dear all,\n\n@\n\nBob",
    "Dear all,\n\n@\n\nbob",
    "@\nEnjoy!",
    "@\n\nboth of these go on for ever",
    "@\n\nOK",
    "@\nbob",
    "@\nboo hoo",
    "So...\n@\nOh.",
    "* * *\n@\nxoxo",
    "!!! Look !!!\n\n@\n\nThanks!",
    "2024\nMy year in patterns\n@\n\n2 more to come",
    "...\nwell, here goes:\n@",
    "ann — Today at 12:01\n@\nbob — Today at 12:02\nlol",
    "== Glider ==\nThe '''glider''' (<code>xq4_153</code>) moves at c/4.\n<pre>\n@\n</pre>\n\
     [[Category:Spaceships]]",
    "It costs $5, and x = 2, y = 7 is where to aim.\n\n@",
    "Voilà, un planeur :\n\n@\n\nÀ bientôt",
    "#life is good\nsee below\n\n@\n\n#gameoflife",
];

fn read(text: impl AsRef<[u8]>) -> Document {
    let shown = String::from_utf8_lossy(text.as_ref());
    format::read(text.as_ref(), "test", MEMORY).unwrap_or_else(|error| panic!("{error}\n{shown}"))
}

fn refusal(text: impl AsRef<[u8]>) -> String {
    match format::read(text.as_ref(), "test", MEMORY) {
        Ok(_) => panic!("opened {}", String::from_utf8_lossy(text.as_ref())),
        Err(error) => error.to_string(),
    }
}

fn shape(document: &Document) -> Pattern {
    document.cells.centred_on(Cell::ORIGIN)
}

fn as_rle(document: &Document) -> String {
    let mut bytes = Vec::new();
    format::write(document, Format::Rle, &mut bytes).unwrap();
    String::from_utf8(bytes).unwrap()
}

fn surrounded(pattern: &str, surroundings: &str) -> String {
    let (before, after) = surroundings.rsplit_once('@').unwrap();
    format!("{before}{pattern}{after}")
}

fn each_line(text: &str, change: impl Fn(&str) -> String) -> String {
    text.lines().map(change).collect()
}

/// The ways in which a whole text is changed on its way.
fn mangled(text: &str) -> [String; 7] {
    [
        text.into(),
        text.replace('\n', "\r\n"),
        format!("On Monday, Ann wrote:\n{}\nI agree.", each_line(text, |it| format!("> {it}\n"))),
        each_line(text, |line| format!(" > >> {line}\n")),
        each_line(text, |line| format!("    {line}  \n")),
        each_line(text, |line| format!("\u{200b}{line}\n")).replace("$", "$\u{ad}"),
        text.replace("\n", "\n\u{200e}").replace(" = ", "\u{a0}=\u{a0}"),
    ]
}

#[test]
fn every_format_is_found_in_every_kind_of_text() {
    let glider = shape(&read(GLIDER));
    let mut faults = Vec::new();
    for (form, surroundings) in FORMS.iter().flat_map(|form| SURROUNDINGS.map(|it| (form, it))) {
        let fault = |text: &String| match format::read(text.as_bytes(), "", MEMORY) {
            Ok(read) if shape(&read) == glider && !read.first_of_several => None,
            Ok(read) => Some(format!("{text:?} gave {:?}", (as_rle(&read), read.first_of_several))),
            Err(error) => Some(format!("{text:?} gave {error}")),
        };
        faults.extend(mangled(&surrounded(form, surroundings)).iter().find_map(fault));
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

#[test]
fn a_glider_is_found_in_the_middle_of_a_line() {
    for text in [
        "try x = 3, y = 3, rule = B3/S23 bo$2bo$3o! and see",
        "x = 3, y = 3 bo$2bo$3o!",
        "x = 3, y = 3, rule = B3/S23, bo$ 2bo$ 3o!",
        "x = 3, y = 3, rule = b3 / s23 b o $ 2b o $ 3o !",
        "x = 3, y = 3, rule = B3/S23 bo$2bo$3o Look at it go",
        "**x = 3, y = 3, rule = B3/S23 bo\\$2bo\\$3o\\!**",
        "Wow! Paste `bo$2bo$3o!` into it.",
        "the glider (bo$2bo$3o!) is small",
        "it starts bo$2b\no$3o! and so on",
        "#N Glider #C The smallest x = 3, y = 3, rule = B3/S23 bo$2bo$3o!",
        "`x = 3, y = 3`\n`bo$2bo$3o!`",
        "```\nx = 3, y = 3\nbo$2b\n```\n```\no$3o!\n```",
        "[12:01] <ann> x = 3, y = 3, rule = B3/S23\n[12:01] <ann> bo$2bo$\n[12:02] <ann> 3o!",
        "// x = 3, y = 3\n// bo$2bo$3o!",
        "{{EmbedViewer\n|rle = x = 3, y = 3, rule = B3/S23\nbo$2bo$3o!\n|position = center}}",
        "{{EmbedViewer|rle=bo$2bo$3o!|caption=A glider}}",
        "https://example.org/view?rle=bo$2bo$3o!&name=glider",
        "<p>A glider:</p><code>x = 3, y = 3<br>bo$2bo$3o!<br /></code>",
        "x = 3, y = 3, rule = B3/S23\n\nbo$2bo$\n\n2o\n\no!\n",
        "The header is x = 9, y = 9, rule = B2/S\n\nBut see:\nx = 3, y = 3\nbo$2bo$3o!",
        "#C A comment that a mailer\nhas wrapped\nx = 3, y = 3\nbo$2bo$3o!",
        "#Life 1.05\n#D A comment that a mailer\nhas wrapped\n#P 0 0\n.*\n..*\n***",
        "ann: .O.\n..O\nOOO",
        ".O\n> ..O\n> OOO",
        ".O.<br>..O<br>OOO",
        "| .O.\n| ..O\n| OOO",
        "x = 3, y = 3, rule = B3/S23; [c]bo$2bo$3o![/c]",
        "x = 30, y = 3, rule = LifeHistory\n.A$2.A$3A\nLOL",
        "x = 3, y = 3\nbo$2bo$3o\n2o is a domino",
        "x = 3, y = 3 bo$2bo$2o o and so on",
        "Marked:\nbx$2b\ny$3o!",
        "Marked:\nbq$\nbbq$\n3o$!",
        "Cells: [code]1 0\n2 1\n0 2\n1 2\n2 2[/code]",
        "`.O.`\n`..O`\n`OOO`",
        ".O…\n..O\nOOO",
        ".*.\n\t..*\n\t***\n   The term is Conway's.",
        ":glider: (c/4 diagonally, p4) The smallest {spaceship}.\n\t.O.\n\t..O\n\tOOO\nIt was...",
        "Look:\n.O\n..O\nOOO\n\nxx",
        "xq4_456",
        "It is called xq4_456, I think.",
        "https://catagolue.hatsya.com/object/xq4_456/b3s23",
    ] {
        assert_eq!(shape(&read(text)), shape(&read(GLIDER)), "{text}");
    }
}

#[test]
fn the_rule_survives_the_journey() {
    for text in [
        "Here it is, at last: x = 3, y = 3, rule =\nB36/S23\nbo$2bo$3o!",
        "Here it is, at last: x = 3, y = 3,\nrule = B36/S23 bo$2bo$3o!",
        "Here it is, at last: x = 3,\ny = 3, rule = B36/S23\nbo$2bo$3o!",
        "3, y = 3, rule = B36/S23\nbo$2bo$3o!",
        "Rule: B36/S23\nbo$2bo$3o!",
        "Hello\n#r 23/36\n#C wrapped\nhere\n\nx = 3, y = 3\nbo$2bo$3o!",
        "x = 3, y = 3, rule = B36/S\u{200b}23 bo$2bo$3o!",
        "xq4_456/b36s23",
    ] {
        let document = read(text);
        assert_eq!((shape(&document), document.rule), (shape(&read(GLIDER)), Rule::HIGHLIFE));
    }
    let spaced = read("x = 3, y = 3, rule = Day & Night bo$2bo$3o!");
    assert_eq!(spaced.rule.to_string(), "B3678/S34678");
}

#[test]
fn the_first_of_several_patterns_opens_and_says_so() {
    let glider = shape(&read(GLIDER));
    for (first, second) in FORMS.iter().flat_map(|first| FORMS.map(|second| (first, second))) {
        for between in ["\n\nAnd then this one:\n\n", "[/code]\n[code]"] {
            let text = format!("[code]{first}{between}{second}");
            let document = read(&text);
            assert!(shape(&document) == glider && document.first_of_several, "{text}");
        }
    }
    let saved = fs::read_to_string("tests/cases/stored/plane.rle").unwrap();
    let other = fs::read_to_string("tests/cases/stored/lifeform.rle").unwrap();
    assert_eq!(read(saved.clone() + &other), Document { first_of_several: true, ..read(saved) });
    assert!(read("xs4_33\nxp2_7").first_of_several);
    assert!(read("bo$2bo$3o! or 2o$2o!").first_of_several);
}

#[test]
fn the_frame_and_the_terminal_say_that_there_were_several() {
    let file = tempfile::NamedTempFile::new().unwrap();
    fs::write(&file, format!("{GLIDER}{BLOCK}")).unwrap();
    let mut command = assert_cmd::Command::new(env!("CARGO_BIN_EXE_retrolife"));
    command.arg(file.path()).args(["--mode", "winlife", "--headless", "--script", "-"]);
    let script = "expect population 5\nexpect text \"several patterns\"";
    let output = command.write_stdin(script).assert().success().get_output().clone();
    assert!(String::from_utf8_lossy(&output.stderr).contains("only the first was opened"));
}

#[test]
fn damage_is_refused_and_never_passed_over() {
    for (text, cause) in [
        ("Look:\nx = 3, y = 3\nbo$2bo$\n\nSent from a telephone", "cut short"),
        ("x = 3, y = 3\nbo$2b\nWhat is this bit?\no$3o!", "2 of its 3 rows"),
        ("x = 3, y = 3\nbo$2bo$o\n-- page 2 --\n2o!", "interrupted on line 3"),
        ("x = 3, y = 3, rule = B3/S23\nLook at this", "line 2: expected runs"),
        ("x = 3, y = 3, rule = B3/S233o$obo$obo!", "header runs into the cells"),
        ("x = 3, y = 3\nbo$2bo$2o\no?!", "line 3: expected a count"),
        ("See:\nb?o$2b\no$3o!", "line 2: expected a count"),
        ("See:\n.O?\n..O\nOOO", "line 2: expected . for a dead cell"),
        ("See:\n.O\n..O\nO?O", "line 4: expected . for a dead cell"),
        ("See:\n.O\n..O <- here\nOOO", "line 3: expected . for a dead cell"),
        (".O\n.OO\nsnip\nOOO", "interrupted on line 3"),
        ("OOO\n O\n O", "unevenly indented"),
        ("#Life 1.06\n0 0\n\nand then\nthese\n1 1", "interrupted on line 4"),
        ("#Life 1.05\n#P 0 0\n???\n..*\n***", "line 3"),
        ("[M2]\n.*$..*$***$\nsnip\n4 0 0 0 1", "interrupted on line 3"),
        ("x = 3, y = 1, rule = LifeSuper\nAFA!", "line 2: state 6"),
        ("Try 3A$3F!", "state 6"),
        ("[M2]\n#R LifeHistory\n1 1 6 0 0", "line 3: state 6"),
        ("xs5_33", "for 5 cells but holds 4"),
        ("xp2_7y", "expected an apgcode"),
        ("yl144_1_16_afb5f3db909e60548f086e22ee3353ac", "xs, xp or xq"),
        ("#MCell 4.20\n#GAME Weighted Life\n#L A", "Weighted Life family"),
        ("#MCell 4.20\n#GAME Generations\n#RULE 345/2/4\n#L A", "multi-state"),
    ] {
        let message = refusal(text);
        assert!(message.contains(cause), "{text:?} gave {message}");
    }
}

#[test]
fn text_that_is_no_pattern_is_refused() {
    let empty = SURROUNDINGS.iter().filter(|it| !it.contains("xq4")).map(|it| surrounded("", it));
    let others = [
        "x = 5\ny = 6\nprint(x + y)",
        "x = 3, y = 4\nso the hypotenuse is 5",
        "Let x = 3, y = 4 and solve!",
        "WIN $$$ NOW! FREE CA$H! Only US$5! 4K! 3D!",
        "Hello!\nboo!\nbob",
        "*****\n*****\nWARNING\n*****",
        "...\n...\nand so on",
        "Love,\nxoxo\nxx",
        "10 20\nare the scores",
        "Scores\n10 20\n30 40\n50 60",
        "name,x,y\nglider,3,3",
        "#!/bin/sh\necho $HOME $1$2!",
        "#include <stdio.h>\nint main() { return 0; }",
        "{\"x\": 3, \"y\": 3}",
        "> quoted\n> words",
        "[code][/code]",
        "See xp2_setup.exe",
        "OK!",
        "1.\n2.\n3.",
    ];
    let opens = |text: &String| format::read(text.as_bytes(), "test", MEMORY).is_ok();
    let opened: Vec<_> = empty.chain(others.map(String::from)).filter(opens).collect();
    assert!(opened.is_empty(), "{opened:?}");
}

#[test]
fn prose_after_a_long_pattern_with_no_end_is_not_cells() {
    for padding in 0..64 {
        let rows = "2ob3o$\n".repeat(200);
        let pattern = format!("x = 99, y = 201\n{rows}{}o", "b".repeat(padding));
        for prose in ["both look good", "bob\n"] {
            let text = format!("{pattern}\n\n{prose}{}", "\n".repeat(99));
            assert_eq!(read(text).cells.population(), 1001);
        }
    }
}

#[test]
fn only_a_file_keeps_the_text_below_its_cells() {
    assert!(as_rle(&read(format!("{GLIDER}Found in 1970."))).contains("#C Found in 1970."));
    let post = read(format!("Hi,\n#N Glider\n{GLIDER}#C [[ GPS 4 ]]\nAnn, 1 High Street"));
    assert_eq!(as_rle(&post), format!("#N Glider\n#C [[ GPS 4 ]]\n{GLIDER}"));
}

#[test]
fn comments_are_written_as_they_were_read() {
    let text = format!(
        "#N Glider\n#O Richard K. Guy\n#CSYNTH xq4_153 costs 2\n#C   [code] > `indented`\n{GLIDER}"
    );
    assert_eq!(as_rle(&read(&text)), text);
    for format in [Format::Plaintext, Format::Life105, Format::Macrocell] {
        let mut converted = Vec::new();
        format::write(&read(&text), format, &mut converted).unwrap();
        assert!(as_rle(&read(converted)).contains("#O Richard K. Guy\n"), "{format:?}");
    }
}

#[test]
fn no_control_character_is_written() {
    let document = read(format!("#N a\u{9b}2Jb\u{7f}\n#O \u{1b}c\n#C\u{9b}\n{GLIDER}"));
    let written = as_rle(&document);
    assert!(!written.contains(|c: char| c.is_control() && c != '\n'), "{written:?}");
    assert_eq!(read(written).title, document.title);
}

#[test]
fn an_apgcode_opens_by_name() {
    for (code, runs) in [
        ("xs4_33", "2o$2o!"),
        ("xp15_4r4z4r4", "bo$bo$obo$bo$bo$bo$bo$obo$bo$bo!"),
        ("xp2_1w1x1y01ya1zz1", "o2bo3bo4bo14bo10$o!"),
    ] {
        assert_eq!(shape(&files::open(code, MEMORY).unwrap()), shape(&read(runs)), "{code}");
    }
    assert!(format::named("xs4_33.rle", MEMORY).is_none());
}

#[test]
fn every_colour_of_an_mcell_file_lives() {
    let document = read("#MCell 4.20\n#GAME Life\n#RULE 23/3\n#CCOLORS 99\n#L .B$..F$A2bC");
    assert_eq!(shape(&document), shape(&read(GLIDER)));
}

fn zipped(files: &[(&str, &str)]) -> Vec<u8> {
    let mut archive = ZipWriter::new(Cursor::new(Vec::new()));
    let options = SimpleFileOptions::default().compression_method(CompressionMethod::Deflated);
    for (name, text) in files {
        archive.start_file(*name, options).unwrap();
        archive.write_all(text.as_bytes()).unwrap();
    }
    archive.finish().unwrap().into_inner()
}

#[test]
fn the_one_pattern_in_an_archive_opens() {
    let read_me = format!("# Gliders\n\nOne of these eats a block:\n{BLOCK}");
    let archive = zipped(&[
        ("README.md", &read_me),
        ("LICENCE", "Anyone may copy this."),
        ("ships/glider", GLIDER),
        ("__MACOSX/ships/._glider", BLOCK),
    ]);
    assert_eq!(shape(&read(&archive)), shape(&read(GLIDER)));
    assert!(refusal(&archive[..archive.len() - 30]).contains("truncated or damaged"));
    assert!(refusal(zipped(&[("a", "Hi"), ("b", "Ho")])).contains("no pattern, only a, b"));
    assert!(refusal(zipped(&[("a", "x = 1, y = 1\n2o?")])).starts_with("test/a, line 2"));
    assert!(refusal(zipped(&[])).contains("empty"));
}

#[test]
fn one_of_several_patterns_in_an_archive_is_opened_by_name() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("pack.zip");
    fs::write(&path, zipped(&[("ships/glider.rle", GLIDER), ("block.rle", BLOCK)])).unwrap();
    let message = files::open(&path, MEMORY).unwrap_err().to_string();
    let (list, example) = message.split_once("; name one, as in ").unwrap();
    assert!(list.ends_with("2 patterns: ships/glider.rle, block.rle"), "{message}");
    for (path, population) in [
        (std::path::PathBuf::from(example), 5),
        (path.join("glider.rle"), 5),
        (path.join("block.rle"), 4),
    ] {
        assert_eq!(files::open(&path, MEMORY).unwrap().cells.population(), population);
    }
    let message = files::open(path.join("boat.rle"), MEMORY).unwrap_err().to_string();
    assert!(message.contains("has no boat.rle, but has ships/glider.rle"), "{message}");
}

#[test]
fn an_archive_of_over_a_gigabyte_is_refused_unread() {
    let mut archive = zipped(&[("huge.rle", GLIDER)]);
    let directory = archive.windows(4).position(|bytes| bytes == b"PK\x01\x02").unwrap();
    for size in [22, directory + 24] {
        archive[size..][..4].copy_from_slice(&(1_u32 << 31).to_le_bytes());
    }
    assert!(refusal(archive).contains("1 GiB"));
}

#[test]
fn a_source_is_not_replaced_with_less_than_it_held() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("source");
    let loss = |text: &[u8], format| {
        fs::write(&path, text).unwrap();
        let document = files::open(&path, MEMORY).unwrap();
        let elsewhere = Output::create(&folder.path().join("other")).unwrap();
        elsewhere.spare(&path, &document, format).unwrap();
        let itself = Output::create(&folder.path().join("./source")).unwrap();
        itself.spare(&path, &document, format).err().map(|error| error.to_string())
    };
    for (text, format, lost) in [
        ("x = 2, y = 1, rule = LifeHistory\nAB!".into(), Format::Rle, "marked cells"),
        ("[M2]\n#R LifeHistory\n1 1 2 0 0".into(), Format::Macrocell, "marked cells"),
        (format!("{GLIDER}{BLOCK}").into(), Format::Rle, "other patterns"),
        (format!("Dear Bob,\n{GLIDER}").into(), Format::Rle, "text round"),
        ("#B a\n0 0\n#E\n#I :a".into(), Format::Life105, "blocks"),
        (format!("#N Glider\n{GLIDER}").into(), Format::Life106, "title"),
        (format!("#CXRLE Gen=4\n{GLIDER}").into(), Format::Life105, "generation"),
        (zipped(&[("glider.rle", GLIDER)]), Format::Rle, "archive"),
    ] {
        assert!(loss(&text, format).is_some_and(|message| message.contains(lost)), "{lost}");
    }
    assert_eq!(loss(format!("#O Guy\n{GLIDER}More.").as_bytes(), Format::Rle), None);
    assert_eq!(loss(b"x = 2, y = 1, rule = LifeHistory\nA.A!", Format::Rle), None);
    assert_eq!(read("3A$2C!").omitted, Some(Omitted::Marks));
}

#[test]
fn the_library_survives_being_posted() {
    for lifeform in library::all() {
        let original = lifeform.document();
        let (_, runs) = lifeform.text.split_once("\nx = ").unwrap();
        let (_, runs) = runs.split_once('\n').unwrap();
        let flat = lifeform.text.replace('\n', " ");
        for form in [lifeform.text, &lifeform.text.replace("!\n", ""), runs, &flat] {
            for text in mangled(&surrounded(form.trim(), SURROUNDINGS[8])) {
                assert!(shape(&read(&text)) == shape(&original), "{text}");
            }
        }
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 2000,
        rng_seed: RngSeed::Fixed(1970),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn a_spliced_text_opens_or_is_refused_in_one_line(
        pieces in prop::collection::vec((0..FORMS.len(), 0..SURROUNDINGS.len(), 0..150_usize, 0..90_usize), 1..5),
    ) {
        let piece = |(form, surroundings, from, length): (usize, usize, _, _)| -> String {
            surrounded(FORMS[form], SURROUNDINGS[surroundings]).chars().skip(from).take(length).collect()
        };
        let text: String = pieces.into_iter().map(piece).collect();
        if let Err(error) = format::read(text.as_bytes(), "test", MEMORY) {
            prop_assert!(!error.to_string().contains(char::is_control));
        }
    }
}
