//! Links to the web page: what follows the `#` of its address. `docs/web.md` lists the fields.
//!
//! A link is a stranger's input, so everything in it has a limit.

use std::collections::BTreeMap;
use std::io::{Read, Write};

use anyhow::{Context, Result, anyhow, bail, ensure};
use base64::Engine;
use base64::prelude::BASE64_URL_SAFE_NO_PAD as BASE64;
use flate2::Compression;
use flate2::read::ZlibDecoder;
use flate2::write::ZlibEncoder;
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_decode_str, utf8_percent_encode};

use crate::format::{self, Document, Fault, Format, RuleOnGrid, library};
use crate::life::{Cell, Grid, Pattern};
use crate::workspace::{Given, PLACED_IN};

/// The longest fragment, which is about the most that every browser takes.
const LONGEST: usize = 1_000_000;
const LONGEST_UNPACKED: usize = 8_000_000;
const LONGEST_TOUR: usize = 100_000;
/// The bytes that a link's cells may take.
const MEMORY: usize = 32 << 20;
const FIELDS: [&str; 11] =
    ["mode", "pattern", "rle", "rule", "at", "tour", "lang", "kiosk", "bare", "boot", "seed"];
/// The field that holds the others, compressed.
const PACKED: &str = "z";
/// A fragment of up to this length is left readable.
const SHORT: usize = 60;
const ESCAPED: &AsciiSet =
    &NON_ALPHANUMERIC.remove(b'$').remove(b'!').remove(b'-').remove(b',').remove(b'/').remove(b':');

/// What a link asks for.
#[derive(Clone, Default)]
pub struct Link {
    pub mode: Option<String>,
    pub pattern: Option<Given>,
    pub tour: Option<LinkedTour>,
    pub language: Option<String>,
    pub kiosk: bool,
    pub bare: bool,
    pub boot: bool,
    pub seed: Option<u64>,
}

#[derive(Clone, PartialEq, Eq, Debug)]
pub enum LinkedTour {
    Named(String),
    /// The text of a script.
    Own(String),
}

/// The shortest fragment, with no `#`, that opens these cells in their place and under their rule.
pub fn fragment(mode: &str, document: &Document, language: Option<&str>) -> Result<String> {
    ensure!(document.cells.memory() <= MEMORY, TOO_LARGE);
    let mut fields = pattern_fields(document)?;
    fields.extend(language.map(|code| ("lang", code.to_owned())));
    // A chat program takes a `!` at the end of a link for punctuation.
    fields.push(("mode", mode.to_owned()));
    join(&fields)
}

/// The fragment that plays a tour.
pub fn tour_fragment(tour: &LinkedTour, language: Option<&str>) -> Result<String> {
    let text = match tour {
        LinkedTour::Named(name) => name.clone(),
        LinkedTour::Own(text) => format!("{}\n", check_tour(text)?.trim_end()),
    };
    let language = language.map(|code| ("lang", code.to_owned()));
    join(&Vec::from_iter([("tour", text)].into_iter().chain(language)))
}

/// The address of a page with this fragment in place of any that it had.
pub fn address(page: &str, fragment: &str) -> String {
    format!("{}#{fragment}", page.split('#').next().unwrap_or(page))
}

/// The pattern in a text that is the whole address of a link to one.
pub fn pattern_in(text: &str) -> Option<Document> {
    let (page, fragment) = text.trim().split_once('#')?;
    let is_address = page.contains("://") && !page.contains(char::is_whitespace);
    Some(Link::parse(is_address.then_some(fragment)?).ok()?.pattern?.document)
}

const TOO_LARGE: &str = "the pattern is too large for a link: save it as a file";

fn check_tour(text: &str) -> Result<&str> {
    ensure!(text.len() <= LONGEST_TOUR, "a link's tour cannot be longer than 100 kB");
    Ok(text)
}

fn pattern_fields(document: &Document) -> Result<Vec<(&'static str, String)>> {
    let mut text = Vec::new();
    format::write(&Document::of(document.cells.clone()), Format::Rle, &mut text)?;
    let text = String::from_utf8(text)?;
    let runs = String::from_iter(text.lines().filter(|line| !line.starts_with(['#', 'x'])));
    let (rule, corner) = (document.rule_on_grid(), corner(&document.cells));
    let size = document.cells.bounds().map(|bounds| (bounds.width, bounds.height));
    let in_library = library::all().iter().find(|it| {
        (Some((it.width, it.height)), it.rule) == (size, rule.rule)
            && rule.grid == Grid::FULL
            && it.name.len() + "pattern".len() < runs.len() + "rle".len()
            && moved(&it.document().cells, corner) == document.cells
    });
    let mut fields = match in_library {
        Some(lifeform) => vec![("pattern", lifeform.name.to_owned())],
        None if document.cells.is_empty() => Vec::new(),
        None => vec![("rle", runs)],
    };
    if rule != RuleOnGrid::default() && in_library.is_none() {
        fields.push(("rule", rule.to_string()));
    }
    if !document.cells.is_empty() && (document.positioned || rule.grid != Grid::FULL) {
        fields.push(("at", format!("{},{}", corner.x, corner.y)));
    }
    Ok(fields)
}

fn corner(cells: &Pattern) -> Cell {
    cells.bounds().map_or(Cell::ORIGIN, |bounds| Cell::new(bounds.x, bounds.y))
}

fn moved(cells: &Pattern, to: Cell) -> Pattern {
    cells.shifted(to - corner(cells))
}

fn join(fields: &[(&str, String)]) -> Result<String> {
    let join = |escaped| {
        let field =
            |(name, value): &(_, String)| format!("{name}={}", utf8_percent_encode(value, escaped));
        Vec::from_iter(fields.iter().map(field)).join("&")
    };
    let plain = join(ESCAPED);
    if plain.len() <= SHORT {
        return Ok(plain);
    }
    const MEANINGFUL: &AsciiSet = &AsciiSet::EMPTY.add(b'&').add(b'%').add(b'+');
    let unpacked = join(MEANINGFUL);
    ensure!(unpacked.len() <= LONGEST_UNPACKED, TOO_LARGE);
    let mut packer = ZlibEncoder::new(Vec::new(), Compression::default());
    packer.write_all(unpacked.as_bytes())?;
    let packed = format!("{PACKED}={}", BASE64.encode(packer.finish()?));
    let shortest = if packed.len() < plain.len() { packed } else { plain };
    ensure!(shortest.len() <= LONGEST, TOO_LARGE);
    Ok(shortest)
}

fn split(fragment: &str) -> impl Iterator<Item = (String, String)> {
    let decode =
        |text: &str| percent_decode_str(&text.replace('+', " ")).decode_utf8_lossy().into();
    fragment.split('&').filter(|field| !field.is_empty()).map(move |field| {
        let (name, value) = field.split_once('=').unwrap_or((field, ""));
        (decode(name), decode(value))
    })
}

fn unpack(packed: &str) -> Result<String> {
    const DAMAGED: &str = "it is cut short or damaged";
    let bytes = BASE64.decode(packed).ok().context(DAMAGED)?;
    let mut text = String::new();
    let mut unpacker = ZlibDecoder::new(&bytes[..]).take(LONGEST_UNPACKED as u64 + 1);
    unpacker.read_to_string(&mut text).ok().context(DAMAGED)?;
    ensure!(text.len() <= LONGEST_UNPACKED, "it holds more than the limit of 8 MB");
    Ok(text)
}

/// The start of a stranger's text, for a message.
fn quoted(text: &str) -> String {
    format!("{:?}", &text[..text.floor_char_boundary(40)])
}

impl Link {
    /// Reads a fragment, with or without its `#`.
    pub fn parse(fragment: &str) -> Result<Self> {
        ensure!(fragment.len() <= LONGEST + 1, "it is longer than the limit of 1 MB");
        let mut fields = BTreeMap::from_iter(split(fragment.trim_start_matches('#')));
        if let Some(packed) = fields.remove(PACKED) {
            // What has been typed after a packed link has the last word.
            fields = split(&unpack(&packed)?).chain(fields).collect();
        }
        if let Some(name) = fields.keys().find(|name| !FIELDS.contains(&name.as_str())) {
            bail!("no field {}; the fields are {}", quoted(name), FIELDS.join(", "));
        }
        let text = |name| fields.get(name).map(String::as_str).filter(|text| !text.is_empty());
        let word = |name| match text(name) {
            Some(word) if word.len() > 100 => Err(anyhow!("{name} is too long: {}", quoted(word))),
            word => Ok(word.map(str::to_lowercase)),
        };
        let is_on =
            |name| fields.get(name).is_some_and(|it| !["0", "false", "no"].contains(&&**it));
        let tour = match text("tour") {
            Some(text) if text.contains(['\n', '"']) => {
                Some(LinkedTour::Own(crate::disc::text_of(check_tour(text)?.as_bytes())?))
            }
            _ => word("tour")?.map(LinkedTour::Named),
        };
        let seed = text("seed").map(|seed| {
            seed.parse().map_err(|_| anyhow!("seed is {}, not a whole number", quoted(seed)))
        });
        let mode = word("mode")?;
        let mut pattern = pattern(text("pattern"), text("rle"), text("rule"), text("at"))?;
        // How near it is to a small world's edge decides what becomes of it.
        if let (Some(given), Some(mode), Some(_)) = (&mut pattern, &mode, text("at")) {
            given.document.settings.insert(PLACED_IN.into(), mode.clone());
        }
        Ok(Self {
            mode,
            pattern,
            tour,
            language: word("lang")?,
            kiosk: is_on("kiosk"),
            bare: is_on("bare"),
            boot: is_on("boot"),
            seed: seed.transpose()?,
        })
    }
}

/// A link's pattern has a name, as one that is stored has: it is still there in the link.
fn pattern(
    name: Option<&str>,
    runs: Option<&str>,
    rule: Option<&str>,
    at: Option<&str>,
) -> Result<Option<Given>> {
    let mut document = match (name, runs) {
        (Some(_), Some(_)) => bail!("it has both a pattern and an rle"),
        (Some(name), None) => {
            ensure!(name.len() <= 10_000, "pattern is too long: {}", quoted(name));
            format::named(name, MEMORY).unwrap_or_else(|| {
                let nearest = library::nearest(name);
                Err(format::Error::new(quoted(name), Fault::Unknown { nearest }))
            })?
        }
        (None, Some(runs)) if runs.bytes().all(|byte| b"0123456789bo$!".contains(&byte)) => {
            ensure!(runs.ends_with('!'), "it is cut short: its rle has no closing !");
            format::read(format!("x = 0, y = 0\n{runs}").as_bytes(), "rle", MEMORY)?
        }
        (None, Some(text)) => format::read(text.as_bytes(), "rle", MEMORY)?,
        (None, None) if rule.is_some() => Document::default(),
        (None, None) => return Ok(None),
    };
    if let Some(at) = at {
        let number = |text: &str| text.trim().parse::<i16>().ok().map(i32::from);
        let place = at.split_once(',').and_then(|(x, y)| Some(Cell::new(number(x)?, number(y)?)));
        let place = place.with_context(|| format!("at is {}, not such as -3,12", quoted(at)))?;
        (document.cells, document.positioned) = (moved(&document.cells, place), true);
    }
    let mut grid = document.grid;
    if let Some(rule) = rule {
        RuleOnGrid { rule: document.rule, grid } = rule.parse()?;
    }
    // Only cells, since a program's own settings are not a stranger's to choose.
    let document = Document { kind: None, settings: BTreeMap::new(), start: None, ..document };
    let name = name.filter(|name| library::find(name).is_some()).unwrap_or("Link").to_owned();
    Ok(Some(Given { document: document.moved_to(grid, MEMORY)?, name: Some(name) }))
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    fn opened(fragment: &str) -> Document {
        let document = Link::parse(fragment).unwrap().pattern.unwrap().document;
        Document { settings: BTreeMap::new(), ..document }
    }

    fn refusal(fragment: &str) -> String {
        format!("{:#}", Link::parse(fragment).err().expect(fragment))
    }

    #[test]
    fn small_patterns_stay_readable_and_the_librarys_go_by_name() {
        let glider = opened("#rle=bo$2bo$3o!");
        assert_eq!(fragment("winlife", &glider, None).unwrap(), "rle=bo$2bo$3o!&mode=winlife");
        let gun = opened("pattern=glider-gun&at=5,-7");
        assert_eq!(
            fragment("fastlife", &gun, Some("fr")).unwrap(),
            "pattern=glider-gun&at=5,-7&lang=fr&mode=fastlife"
        );
        assert_eq!(opened("rle=x%20%3D%203,+y+=+3%0Abo%242bo%243o%21").cells, glider.cells);
    }

    #[test]
    fn a_tour_comes_back_as_it_was_written() {
        let own = LinkedTour::Own("# Ça & 100%\nkey ctrl+r\nsay \"<b>#</b>\"\n".repeat(9));
        for tour in [own, LinkedTour::Own("wait 5\n".into()), LinkedTour::Named("eras".into())] {
            assert_eq!(Link::parse(&tour_fragment(&tour, None).unwrap()).unwrap().tour, Some(tour));
        }
    }

    #[test]
    fn a_bad_link_is_refused_with_its_cause() {
        let long = join(&[("rle", "bo$2bo$3o$".repeat(50) + "!")]).unwrap();
        let mut packer = ZlibEncoder::new(Vec::new(), Compression::fast());
        packer.write_all(&vec![b'o'; LONGEST_UNPACKED + 1]).unwrap();
        for (fragment, cause) in [
            ("patern=glider", "no field \"patern\""),
            ("pattern=glidder", "glider"),
            ("rle=bo$2bo", "cut short"),
            (&long[..long.len() - 4], "cut short"),
            ("rle=o!&at=1", "at is \"1\""),
            ("seed=x", "seed is \"x\""),
            (&format!("rle={}!", "60000o$".repeat(60_000)), "memory"),
            (&format!("z={}", BASE64.encode(packer.finish().unwrap())), "limit of 8 MB"),
            (&"o".repeat(2 * LONGEST), "limit of 1 MB"),
        ] {
            assert!(refusal(fragment).contains(cause), "{}", refusal(fragment));
        }
    }

    proptest! {
        #![proptest_config(ProptestConfig {
            cases: 64,
            rng_seed: proptest::test_runner::RngSeed::Fixed(1),
            ..ProptestConfig::default()
        })]

        #[test]
        fn a_link_opens_the_cells_and_rule_that_it_was_made_from(
            places in prop::collection::vec((-40..40, -30..30), 1..300),
            rule in prop::sample::select(vec!["B3/S23", "B36/S23", "B2-a/S12:T100,80"]),
        ) {
            let RuleOnGrid { rule, grid } = rule.parse().unwrap();
            let mut cells = Pattern::default();
            places.into_iter().for_each(|(x, y)| cells.set(Cell::new(x, y), true));
            let document = Document { rule, grid, ..Document::of(cells) };
            prop_assert_eq!(opened(&fragment("macrolife", &document, None).unwrap()), document);
        }
    }
}
