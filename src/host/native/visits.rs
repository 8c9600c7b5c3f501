//! The kiosk's record of visits, as CSV.

use std::fs::File;
use std::path::Path;

use anyhow::{Context, Result};
use jiff::{SignedDuration, ZonedDateTime};

use crate::app::Visit;

/// Opens the file to add to, and gives it its heading if it is new.
pub fn open(path: &Path) -> Result<csv::Writer<File>> {
    let open = || -> Result<_> {
        let file = File::options().create(true).append(true).open(path)?;
        let is_new = file.metadata()?.len() == 0;
        let mut writer = csv::Writer::from_writer(file);
        if is_new {
            writer.write_record([
                "start",
                "seconds",
                "language",
                "programs",
                "tours",
                "challenges",
            ])?;
            writer.flush()?;
        }
        Ok(writer)
    };
    open().with_context(|| format!("cannot record visits in {}", path.display()))
}

/// The file is opened afresh each time, so that staff can take it away while the kiosk runs.
pub fn append(path: &Path, visit: &Visit) -> Result<()> {
    let start =
        ZonedDateTime::now().saturating_sub(SignedDuration::from_millis(visit.began as i64));
    let lists = [&visit.programs, &visit.tours, &visit.challenges].map(|names| names.join(" "));
    // A curator names the tours, and a spreadsheet would take such a name for a formula.
    let as_text = |text: &String| match text.trim_start().starts_with(['=', '+', '-', '@']) {
        true => format!("'{text}"),
        false => text.clone(),
    };
    let figures = [start.strftime("%F %T").to_string(), visit.length.div_ceil(1000).to_string()];
    let mut writer = open(path)?;
    writer.write_record(
        figures.into_iter().chain([&visit.language].into_iter().chain(&lists).map(as_text)),
    )?;
    Ok(writer.flush()?)
}
