//! `exhibit.toml`: a curator's choices.

use std::io::Cursor;
use std::rc::Rc;

use anyhow::{Context, Result, anyhow, ensure};
use serde::Deserialize;
use toml::Spanned;

use super::{BUILT_IN, noting, read_bytes};
use crate::disc::Drive;
use crate::gfx::Picture;

const FILE: &str = "exhibit.toml";

/// A name in the file, and the place that an error about it should give.
#[derive(Clone)]
pub struct Named {
    pub name: String,
    pub place: String,
}

#[derive(Default)]
pub struct Exhibit {
    /// In place of the welcome placard's.
    pub title: Option<String>,
    /// With its opacity in the top byte of each pixel.
    pub logo: Option<Rc<Picture>>,
    pub colour: u32,
    /// With none, every language that there is.
    pub languages: Vec<String>,
    /// The Start here shelf.
    pub patterns: Vec<Named>,
    /// Whether the rest of the library is offered too.
    pub library: bool,
    /// For each of these, `None` is all that there are.
    pub tours: Option<Vec<Named>>,
    pub challenges: Option<Vec<Named>>,
    pub attract: Option<Vec<Named>>,
    /// Where the web page is.
    pub link: Option<String>,
}

type Names = Option<Vec<Spanned<String>>>;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Written {
    title: Option<String>,
    logo: Option<Spanned<String>>,
    #[serde(alias = "color")]
    colour: Option<Spanned<String>>,
    languages: Names,
    patterns: Names,
    library: Option<bool>,
    tours: Names,
    challenges: Names,
    attract: Names,
    link: Option<Spanned<String>>,
}

impl Exhibit {
    /// The built-in choices, under each of the curator's that is sound.
    pub(super) fn load(data: &Drive, languages: &[String], faults: &mut Vec<String>) -> Self {
        let mut exhibit = Self::default();
        let built_in = BUILT_IN.get_file(FILE).and_then(|file| file.contents_utf8());
        let own =
            data.exists(FILE).then(|| noting(data.read_text(FILE).map_err(Into::into), faults));
        for text in built_in.into_iter().chain(own.flatten().as_deref()) {
            exhibit.take(text, data, languages, faults);
        }
        exhibit
    }

    fn take(&mut self, text: &str, data: &Drive, languages: &[String], faults: &mut Vec<String>) {
        let place = |offset: usize| {
            format!(
                "{FILE}, line {}",
                1 + text.bytes().take(offset).filter(|&byte| byte == b'\n').count()
            )
        };
        let written = toml::from_str::<Written>(text).map_err(|error| {
            anyhow!("{}: {}", place(error.span().map_or(0, |span| span.start)), error.message())
        });
        let Some(written) = noting(written, faults) else { return };
        let named = |value: Spanned<String>| Named {
            place: place(value.span().start),
            name: value.into_inner(),
        };
        let names = |values: Names| Some(values?.into_iter().map(named).collect::<Vec<_>>());

        fn checked<T>(
            value: Option<Named>,
            faults: &mut Vec<String>,
            check: impl Fn(&str) -> Result<T>,
        ) -> Option<T> {
            value.and_then(|Named { name, place }| noting(check(&name).context(place), faults))
        }
        self.title = written.title;
        self.logo = checked(written.logo.map(named), faults, |path| {
            logo(&read_bytes(data, path)?).map(Rc::new)
        });
        self.colour = checked(written.colour.map(named), faults, colour).unwrap_or(self.colour);
        self.link = checked(written.link.map(named), faults, link);
        let known = |code: &str| {
            let found = languages.iter().find(|known| known.eq_ignore_ascii_case(code)).cloned();
            found.with_context(|| {
                format!("no language {code:?}; there are {}", languages.join(", "))
            })
        };
        let offered = names(written.languages).unwrap_or_default().into_iter();
        self.languages = offered.filter_map(|code| checked(Some(code), faults, known)).collect();
        self.patterns = names(written.patterns).unwrap_or(std::mem::take(&mut self.patterns));
        self.library = written.library.unwrap_or(true);
        (self.tours, self.challenges, self.attract) =
            (names(written.tours), names(written.challenges), names(written.attract));
    }
}

fn colour(text: &str) -> Result<u32> {
    let digits = Some(text.trim().trim_start_matches('#')).filter(|digits| digits.len() == 6);
    let colour = digits.and_then(|digits| u32::from_str_radix(digits, 16).ok());
    colour.with_context(|| format!("{text:?} is not a colour such as \"#F2B441\""))
}

fn link(text: &str) -> Result<String> {
    let address = text.trim().split('#').next().unwrap_or_default();
    let is_web = ["https://", "http://"].iter().any(|start| address.starts_with(start));
    ensure!(
        is_web && !address.contains(char::is_whitespace),
        "{text:?} is not a web address such as \"https://example.org/life\""
    );
    ensure!(address.len() <= 500, "the address is longer than the limit of 500 letters");
    Ok(address.to_owned())
}

fn logo(bytes: &[u8]) -> Result<Picture> {
    const MOST_PIXELS: u64 = 16 << 20;
    let mut decoder = png::Decoder::new(Cursor::new(bytes));
    decoder.set_transformations(png::Transformations::ALPHA | png::Transformations::STRIP_16);
    let mut reader = decoder.read_info().context("the logo is not a PNG picture")?;
    let (width, height) = reader.info().size();
    ensure!(
        u64::from(width) * u64::from(height) <= MOST_PIXELS,
        "the logo has more than 16 million pixels"
    );
    let mut samples = vec![0; reader.output_buffer_size().unwrap_or_default()];
    let frame = reader.next_frame(&mut samples).context("the logo is damaged")?;
    let pixels = samples.chunks(frame.color_type.samples()).map(|pixel| match *pixel {
        [red, green, blue, alpha] => u32::from_be_bytes([alpha, red, green, blue]),
        _ => u32::from_be_bytes([pixel[pixel.len() - 1], pixel[0], pixel[0], pixel[0]]),
    });
    Ok(Picture { width: width as i32, height: height as i32, pixels: pixels.collect() })
}
