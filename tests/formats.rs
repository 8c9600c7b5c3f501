//! Reading and writing pattern files. `cases/expected.tsv` has the right answer for each file
//! there.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::{self, Read};
use std::path::Path;
use std::process::Command;

use flate2::Compression;
use flate2::read::GzEncoder;
use proptest::collection::{btree_map, vec};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use retrolife::format::{self, Comment, Document, Format, Kind, RuleOnGrid, library};
use retrolife::host::files;
use retrolife::life::{Area, Budget, Cell, Edges, Grid, Neighbours, Pattern, Plane, Rule};

const MEMORY: usize = 64 << 20;
const GLIDER: &str = "bo$2bo$3o!";

fn read(text: impl AsRef<[u8]>) -> Document {
    format::read(text.as_ref(), "test", MEMORY).unwrap()
}

fn refusal(input: impl Read) -> String {
    format::read(input, "test", MEMORY).unwrap_err().to_string()
}

fn written(document: &Document, format: Format) -> Vec<u8> {
    let mut bytes = Vec::new();
    format::write(document, format, &mut bytes).unwrap();
    bytes
}

fn shape(cells: &Pattern) -> Pattern {
    cells.centred_on(Cell::ORIGIN)
}

fn after_100(document: &Document) -> Pattern {
    let mut plane = Plane::new(document.grid, document.rule, MEMORY);
    plane.load(&document.cells, 0).unwrap();
    plane.advance(100, Budget::UNLIMITED).unwrap();
    plane.cells()
}

/// The cells of plain RLE, worked out with none of the reader's short cuts.
fn plainly_decoded(runs: &str) -> Pattern {
    let mut cells = Pattern::default();
    let mut at = Cell::ORIGIN;
    for run in runs.split_inclusive(['b', 'o', '$']) {
        let (count, symbol) = run.split_at(run.len() - 1);
        for _ in 0..count.parse().unwrap_or(1) {
            cells.extend((symbol == "o").then_some(at));
            at = if symbol == "$" { Cell::new(0, at.y + 1) } else { at.offset(1, 0) };
        }
    }
    cells
}

#[test]
fn every_case_gives_its_answer() {
    for row in include_str!("cases/expected.tsv").lines().skip(1) {
        let row: Vec<_> = row.split('\t').collect();
        let &[file, outcome, rule, population, width, height, later, runs, note] = &row[..] else {
            panic!("{row:?} does not have nine fields");
        };
        let document = files::open(Path::new("tests/cases").join(file), MEMORY);
        if outcome == "refuse" {
            let message = document.unwrap_err().to_string();
            let (_, cause) = message.split_once(file).expect("the message names the file");
            assert!(note.split(' ').all(|word| cause.contains(word)), "{message} lacks {note}");
            continue;
        }
        let document = document.unwrap();
        let bounds = document.cells.bounds().unwrap_or(Area::new(0, 0, 0, 0));
        let found = [
            document.rule_on_grid().to_string(),
            document.cells.population().to_string(),
            bounds.width.to_string(),
            bounds.height.to_string(),
            after_100(&document).population().to_string(),
        ];
        assert_eq!(found, [rule, population, width, height, later], "{file}: {note}");
        assert_eq!(shape(&document.cells), shape(&plainly_decoded(runs)), "{file}: {note}");
    }
}

#[test]
fn a_glider_is_read_however_it_was_typed() {
    let utf16: Vec<u8> =
        "\u{feff}.O\r\n..O\r\nOOO".encode_utf16().flat_map(u16::to_le_bytes).collect();
    let texts = [
        "x = 3, y = 3, rule = S23/B3, skip = 10, fps = 5\nbo$2bo$3o!",
        "x=3 y=3 rule=b3/s23,\n#C between\nbo$\n#C among\n2bo$3o!",
        "x\u{a0}=\u{a0}3, y = 3\nbo$\u{a0}2bo$3o!",
        "#Rule unknown\n#Pos unknown\nbo$2bo$3o! is a glider",
        "!Name: Glider\r\r\n.O\r\r\n..O\r\r\nOOO\r\r\n",
        "#Author: nobody\n  .O  \n  ..O\t\n  OOO\n\n\n",
        "#Life 1.06\n4000000001,-7\n4000000002, -6\n+4000000000 -5\n4000000001\t-5\n4000000002 -5",
        "#N Glider\n#R 23/3\n#P\n.*\n..*\n***",
        "#B g\n#P\n.*\n..*\n***\n#E\n#I :g 9 9 4 0",
        "[M2]\n#R LifeHistory\n1 2 1 0 0\n1 0 0 3 4\n1 5 1 0 0\n1 1 0 0 0\n2 1 2 3 4",
    ];
    for text in texts.map(str::as_bytes).into_iter().chain([&utf16[..]]) {
        let (document, shown) = (read(text), String::from_utf8_lossy(text));
        assert_eq!(shape(&document.cells), shape(&plainly_decoded(GLIDER)), "{shown}");
        assert_eq!(document.rule, Rule::CONWAY, "{shown}");
    }
}

#[test]
fn a_refusal_names_its_cause() {
    for (text, cause) in [
        ("x = 3, y = 3\r\nbo$\r\n\r\n2b?o!", "line 4: expected a count, b, o, $ or !, found \"?\""),
        ("x = 3, y = 3\nbo$2bo$3", "cut short"),
        ("#C retrolife v1 kind \"plane\"\nx = 3, y = 3\nbo$2bo", "cut short"),
        ("o!\n#C retrolife v1 start [0,0]\n#C retrolife v1 cells bo$", "cut short"),
        ("#C retrolife v2 kind \"plane\"\nx = 1, y = 1\no!", "version 2"),
        ("#CXRLE Gen=-1\nx = 1, y = 1\no!", "line 1: expected a generation"),
        ("x = 5, y = 1, rule = B3/S23:T4,4\n5o!", "5x1 cells, larger than its 4x4 grid"),
        ("o65536$o!", "taller than the plane"),
        ("99999999999999999999999999o!", "wider than the plane"),
        ("#P -9223372036854775808 0\n*", "limit of 2^62"),
        (".O\n ..O\nOOO", "line 3: rows are unevenly indented"),
        ("!Name: Glider\n.O\n..?", "line 3: expected . for a dead cell"),
        ("Dear Sir,\n", "not a pattern file: line 1"),
        ("#C Nothing follows.", "only comments"),
        ("LifeForm\u{1}\0\0", "binary Lifeform from the original MacroLife"),
        ("Life    \u{1}\0\0", "binary plane from the original MacroLife"),
        ("#I other", "open the pattern by its path"),
        ("#I :absent", "no block called absent"),
        ("#B a\n0 0\n#E\n#I :a 0 0 0 1 2000000000", "generations of delay"),
        ("x = 1, y = 1, rule = \u{1b}[2J\no!", "rule \" [2J\""),
    ] {
        let message = refusal(text.as_bytes());
        assert!(message.starts_with("test") && message.contains(cause), "{message} lacks {cause}");
    }
}

/// A macrocell file with a node at each level above one leaf, made by `quarters` from the one
/// below.
fn macrocell_tower(top: u32, quarters: impl Fn(u32, u32) -> [u32; 4]) -> String {
    let node = |level| {
        let [nw, ne, sw, se] = quarters(level, level - 3);
        format!("{level} {nw} {ne} {sw} {se}\n")
    };
    format!("[M2]\n.*$..*$***$\n{}", (4..=top).map(node).collect::<String>())
}

#[test]
fn a_macrocell_root_may_be_any_size() {
    let south_east_of_centre =
        |level, below| if level == 300 { [0, 0, 0, below] } else { [below, 0, 0, 0] };
    let document = read(macrocell_tower(300, south_east_of_centre));
    assert_eq!(document.cells, plainly_decoded(GLIDER).shifted(Cell::new(0, 1)));
}

#[test]
fn a_few_lines_cannot_ask_for_endless_work() {
    let doubling = (0..40).map(|n| format!("#B b{n}\n#I :b{0}\n#I :b{0}\n", n + 1));
    let doubling = format!("#I :b0\n{}#B b40\n0 0", doubling.collect::<String>());
    let nested: String = (0..99).map(|n| format!("#I :b{n}\n#B b{n}\n")).collect();
    for (text, cause) in [
        (macrocell_tower(16, |_, below| [below; 4]), "memory"),
        ("65536o64$".repeat(1000), "memory"),
        (doubling, "100,000 XLife blocks and includes"),
        (nested, "64 includes inside one another"),
    ] {
        let message = refusal(text.as_bytes());
        assert!(message.contains(cause), "{message} lacks {cause}");
    }
    assert!(refusal("#C\n".repeat(1 << 20).as_bytes()).contains("16 MiB of comments"));
    assert!(refusal(io::repeat(b'#')).contains("1 MiB on a comment line"));
    assert!(refusal(io::repeat(b'.')).contains("1 MiB on a line"));
    assert!(refusal(io::repeat(0)).contains("not text"));
}

#[test]
fn a_file_of_over_a_gigabyte_is_refused_unread() {
    let mut zipped = Vec::new();
    let megabyte = io::repeat(b'?').take(1 << 20);
    GzEncoder::new(megabyte, Compression::best()).read_to_end(&mut zipped).unwrap();
    let file = tempfile::NamedTempFile::new().unwrap();
    fs::write(&file, zipped.repeat(1025)).unwrap();
    assert!(files::open(&file, MEMORY).unwrap_err().to_string().contains("1 GiB of text"));
}

#[test]
fn lines_are_counted_through_a_long_file() {
    for end in ["\n", "\r\n", "\r"] {
        let rows = format!("2ob3o$bo{end}").repeat(20_000);
        assert!(refusal(format!("{rows}?").as_bytes()).contains("line 20001:"), "{end:?}");
    }
}

#[test]
fn rle_may_be_one_very_long_line() {
    let row = format!("{}$", "2ob".repeat(1000));
    assert_eq!(read(row.repeat(500)).cells.population(), 1_000_000);
}

#[test]
fn an_xlife_delay_counts_from_the_arrival_of_the_including_block() {
    let blocks = "#B bar\n0 0\n1 0\n2 0\n#B late\n#I :bar 0 0 0 1 1\n#E\n";
    let document =
        read(format!("{blocks}#I :late 20 0 0 1 2\n#I :bar 10 0 0 1 2\n#I :bar 0 0 0 1 1"));
    assert_eq!(document.cells, plainly_decoded("11bo$3o8bo8b3o$11bo!").shifted(Cell::new(0, -1)));
}

#[test]
fn stored_files_of_each_kind_still_read_and_write_the_same() {
    let glider = |x, y| plainly_decoded(GLIDER).shifted(Cell::new(x, y));
    let settings = [("scale", "4:1"), ("windows", "view 0 0 320 240\nmouse 8 8")];
    let plane = Document {
        rule: Rule::HIGHLIFE,
        grid: Grid { width: 64, height: 48, edges: Edges::Wrap },
        generation: 4,
        settings: BTreeMap::from(settings.map(|(key, value)| (key.into(), value.into()))),
        start: Some(glider(3, -7)),
        ..Document::of(glider(4, -6))
    };
    let lifeform = Document {
        cells: glider(-1, -1),
        title: "Café\nx = 1".into(),
        comments: vec![Comment::Text("Saved from an area.".into())],
        ..Document::default()
    };
    let image = Document { title: "GLIDER".into(), ..Document::of(glider(159, 87)) };
    for (name, kind, document) in [
        ("plane", Kind::Plane, plane),
        ("lifeform", Kind::Lifeform, lifeform),
        ("image", Kind::Image, image),
    ] {
        let document = Document { kind: Some(kind), ..document };
        let bytes = fs::read(format!("tests/cases/stored/{name}.rle")).unwrap();
        assert_eq!(read(&bytes), document);
        assert_eq!(written(&document, Format::Rle), bytes);
        assert_eq!(format::peek_kind(&bytes[..]), Some(kind));
    }
    assert_eq!(format::peek_kind(File::open("tests/cases/rle_bom.rle").unwrap()), None);
}

#[cfg(unix)]
#[test]
fn links_are_followed_when_saving_but_not_out_of_an_xlife_folder() {
    let folder = tempfile::tempdir().unwrap();
    let path = |name| folder.path().join(name);
    fs::create_dir(path("inner")).unwrap();
    fs::write(path("outer.life"), "0 0").unwrap();
    fs::write(path("inner/main.life"), "#I link").unwrap();
    std::os::unix::fs::symlink(path("outer.life"), path("inner/link.life")).unwrap();
    assert!(
        files::open(path("inner/main.life"), MEMORY).unwrap_err().to_string().contains("outside")
    );

    files::save(path("inner/link.life"), &read(GLIDER), Format::Life106).unwrap();
    assert_eq!(files::open(path("outer.life"), MEMORY).unwrap().cells.population(), 5);
}

#[test]
fn a_read_only_file_is_not_replaced() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("kept.rle");
    fs::write(&path, GLIDER).unwrap();
    let mut permissions = path.metadata().unwrap().permissions();
    permissions.set_readonly(true);
    fs::set_permissions(&path, permissions).unwrap();
    let error = files::save(&path, &Document::default(), Format::Rle).unwrap_err();
    assert!(error.to_string().ends_with("kept.rle: the file is read-only"), "{error}");
    assert_eq!(fs::read_to_string(&path).unwrap(), GLIDER);
}

#[cfg(unix)]
#[test]
fn a_save_that_is_cut_off_leaves_the_old_file_and_nothing_else() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("kept.rle");
    fs::write(&path, GLIDER).unwrap();
    // Passing the limit on a file's size kills the process, unless it ignores the signal.
    for trap in [":", "trap '' XFSZ"] {
        let script = format!(
            "{trap}; ulimit -c 0; ulimit -f 1; exec \"$0\" run acorn --gens 5000 --out \"$1\""
        );
        let mut shell = Command::new("sh");
        let output = shell
            .args(["-c", &script, env!("CARGO_BIN_EXE_retrolife")])
            .arg(&path)
            .output()
            .unwrap();
        let message = String::from_utf8_lossy(&output.stderr);
        assert!(output.status.code().is_none() || message.contains("too large"), "{message}");
        assert_eq!(fs::read_to_string(&path).unwrap(), GLIDER);
        assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);
    }
}

#[test]
fn rules_print_in_one_form() {
    let conway_map =
        "MAPARYXfhZofugWaH7oaIDogBZofuhogOiAaIDogIAAgAAWaH7oaIDogGiA6ICAAIAAaIDogIAAgACAAIAAAAAAAA";
    for (text, printed) in [
        (" b3 / s32 ", "B3/S23"),
        ("/2", "B2/S"),
        ("B234", "B234/S"),
        ("s23b36", "B36/S23"),
        ("13/13v", "B13/S13V"),
        ("B3/S23History:t20", "B3/S23:T20,20"),
        ("Life:T0,0", "B3/S23"),
        ("Life:P0,0", "B3/S23"),
        (conway_map, "B3/S23"),
        ("MAPZpmZZg==", "B13/S13V"),
    ] {
        assert_eq!(text.parse::<RuleOnGrid>().map(|rule| rule.to_string()), Ok(printed.into()));
    }
    for text in ["", "3", "B", "B3/B3", "B5/S1V", "MAPZplmm", "B3/S23:T70000,5", "B3/S23:T9+1,9"] {
        assert!(text.parse::<RuleOnGrid>().is_err(), "{text}");
    }
}

fn any_cells() -> impl Strategy<Value = Pattern> {
    let length = prop_oneof![4 => 1..4, 1 => 1..150];
    vec((-150..0, -80..80, length), 0..120).prop_map(|runs| {
        let mut cells = Pattern::default();
        runs.into_iter().for_each(|(x, y, length)| cells.set_run(Cell::new(x, y), length));
        cells
    })
}

/// Every rule has a birth: without one its neighbours may make no difference, and go unrecorded.
fn any_rule() -> impl Strategy<Value = Rule> {
    let named = [Neighbours::MOORE, Neighbours::VON_NEUMANN, Neighbours::HEXAGONAL];
    let neighbours = prop_oneof![
        prop::sample::select(named.to_vec()),
        any::<u8>().prop_map(Neighbours::from_bits_retain)
    ];
    (any::<u16>(), any::<u16>(), neighbours).prop_filter_map(
        "no birth",
        |(birth, survival, cells)| {
            Rule::new(birth & !1, survival, cells).filter(|rule| rule.sure_counts().birth != 0)
        },
    )
}

fn any_text() -> impl Strategy<Value = String> {
    let awkward = [
        "\n",
        "\r",
        "\u{1a}",
        "\u{2028}",
        "\u{feff}",
        " ",
        "\"",
        "\\",
        "!",
        "#",
        "é",
        "x = 1",
        "Name: ",
        "retrolife v9 ",
        "XRLE Gen=5",
        "3o$",
    ];
    let pieces = vec(prop::sample::select(awkward.to_vec()), 0..6);
    (pieces, prop_oneof![9 => Just(1), 1 => Just(3000)])
        .prop_map(|(pieces, n)| pieces.concat().repeat(n))
}

fn any_comment() -> impl Strategy<Value = Comment> {
    let kinds: [fn(String) -> Comment; 3] = [Comment::Text, Comment::Author, Comment::Tagged];
    (0..3_usize, any_text()).prop_map(move |(kind, text)| kinds[kind](text))
}

prop_compose! {
    fn any_document()(
        (cells, start) in (any_cells(), prop::option::of(any_cells())),
        rule in any_rule(),
        grid in prop::option::of((300..400_u32, 160..400_u32, any::<bool>())),
        generation in prop_oneof![Just(0), any::<u64>()],
        (title, comments) in (any_text(), vec(any_comment(), 0..3)),
        kind in prop::option::of(prop::sample::select(vec![Kind::Plane, Kind::Lifeform, Kind::Image])),
        settings in btree_map(any_text(), any_text(), 0..3),
    ) -> Document {
        let grid = grid.map_or(Grid::FULL, |(width, height, wrap)| {
            Grid { width, height, edges: if wrap { Edges::Wrap } else { Edges::Dead } }
        });
        Document { rule, grid, generation, title, comments, kind, settings, start, ..Document::of(cells) }
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 128,
        rng_seed: RngSeed::Fixed(1103),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn what_is_written_reads_back_as_far_as_its_format_goes(document in any_document()) {
        let back = |format| read(written(&document, format));
        // Comments are prose, so their line breaks and outer spaces are not kept.
        let comments = document.comments.clone();
        prop_assert_eq!(&Document { comments, ..back(Format::Rle) }, &document);
        let life105 = back(Format::Life105);
        prop_assert_eq!(life105.rule_on_grid(), document.rule_on_grid());
        prop_assert_eq!(&life105.cells, &document.cells);
        prop_assert_eq!(&back(Format::Life106).cells, &document.cells);
        prop_assert_eq!(back(Format::Plaintext).cells, shape(&document.cells));
    }

    #[test]
    fn runs_are_decoded_wherever_the_lines_break(
        runs in vec((prop_oneof![0..4, 0..200], prop::sample::select(vec!['b', 'o', 'b', 'o', '$'])), 0..200),
        width in 1..90_usize,
    ) {
        let run = |(count, symbol)| if count == 0 { format!("{symbol}") } else { format!("{count}{symbol}") };
        let runs: String = runs.into_iter().map(run).collect();
        let lines = runs.as_bytes().chunks(width).collect::<Vec<_>>().join(&b'\n');
        let file = [b"#P 0 0\nx = 0, y = 0\n", &lines[..]].concat();
        prop_assert_eq!(read(file).cells, plainly_decoded(&runs));
    }
}

#[test]
#[ignore = "needs golly"]
fn golly_runs_what_is_written_to_the_same_result() {
    let folder = tempfile::tempdir().unwrap();
    let (ours, theirs) = (folder.path().join("ours"), folder.path().join("theirs.mc"));
    let lopsided = Neighbours::all() - Neighbours::NW - Neighbours::E;
    let lopsided = Rule::new(0b10100, 0b1100, lopsided).unwrap().to_string();
    let cells = library::find("noahs-ark").unwrap().document().cells;
    let mut cells = cells.shifted(Cell::new(-3, 2));
    cells
        .merge(&library::find("period-60-gun").unwrap().document().cells.shifted(Cell::new(40, 9)));
    for rule in [
        "B3/S23",
        "B36/S23",
        "B13/S13V",
        "B24/S35H",
        &lopsided,
        "B3/S23:T131,60",
        "B34/S34:P130,61",
    ] {
        let RuleOnGrid { rule, grid } = rule.parse().unwrap();
        let document = Document {
            rule,
            grid,
            title: "Title\n3o$".into(),
            kind: Some(Kind::Plane),
            settings: BTreeMap::from([("long".into(), "o$\n".repeat(10_000))]),
            start: Some(cells.clone()),
            ..Document::of(cells.clone())
        };
        for format in [Format::Rle, Format::Life105] {
            files::save(&ours, &document, format).unwrap();
            // Of Golly's outputs only macrocell keeps the position.
            let mut golly = Command::new("bgolly");
            golly.args(["-a", "HashLife", "-m", "100", "-i", "1", "-o"]).args([&theirs, &ours]);
            assert!(golly.output().unwrap().status.success(), "{rule} as {format:?}");
            let result = files::open(&theirs, MEMORY).unwrap();
            assert!(!result.cells.is_empty());
            assert_eq!(result.rule_on_grid(), document.rule_on_grid());
            assert_eq!(result.cells, after_100(&document), "{rule} on {grid:?} as {format:?}");
        }
    }
}
