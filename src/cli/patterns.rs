//! `retrolife patterns`: the built-in library as a table.

use std::io::{self, Write};

use anyhow::Result;

use crate::format::library::{self, Lifeform};
use crate::life::Rule;

#[derive(clap::Args)]
pub struct Arguments {
    /// Add each pattern's description
    #[arg(short, long)]
    long: bool,
}

const HEADINGS: [&str; 6] = ["NAME", "KIND", "SIZE", "PERIOD", "FOUND BY", "YEAR"];

fn row(lifeform: &Lifeform) -> [String; 6] {
    let or_dash = |value: Option<String>| value.unwrap_or_else(|| "-".into());
    let kind = lifeform.claim.kind();
    [
        lifeform.name.into(),
        if lifeform.rule == Rule::CONWAY {
            kind.into()
        } else {
            format!("{kind} in {}", lifeform.rule)
        },
        format!("{}x{}", lifeform.width, lifeform.height),
        or_dash(lifeform.claim.period().map(|period| period.to_string())),
        or_dash(lifeform.finder.map(String::from)),
        or_dash(lifeform.year.map(|year| year.to_string())),
    ]
}

pub fn list(arguments: &Arguments) -> Result<()> {
    let mut rows = vec![(HEADINGS.map(String::from), None)];
    rows.extend(library::all().iter().map(|lifeform| (row(lifeform), Some(lifeform.description))));
    let widths: [usize; 6] = std::array::from_fn(|column| {
        rows.iter().map(|(row, _)| row[column].chars().count()).max().unwrap_or(0)
    });
    let mut out = io::stdout().lock();
    for (row, description) in rows {
        let cells = row.iter().zip(widths).map(|(cell, width)| format!("{cell:width$}  "));
        writeln!(out, "{}", cells.collect::<String>().trim_end())?;
        if let Some(description) = description.filter(|_| arguments.long) {
            writeln!(out, "    {description}")?;
        }
    }
    Ok(())
}
