//! The words on the frame's labels, which a curator can replace.
//!
//! A placard is plain text. Its first line is its title, and the lines up to the first empty one
//! are its byline. After that, `# ` starts a heading, `- ` a list item and `KEY = ` a key's
//! meaning.

#[derive(PartialEq, Eq, Debug)]
pub enum Passage {
    Heading(String),
    Paragraph(String),
    Item(String),
    Key(String, String),
}

#[derive(Default, PartialEq, Eq, Debug)]
pub struct Placard {
    pub title: String,
    pub byline: Vec<String>,
    pub passages: Vec<Passage>,
}

impl Placard {
    pub(super) fn parse(text: &str) -> Self {
        let mut lines = text.lines().map(str::trim).skip_while(|line| line.is_empty());
        let title = lines.next().unwrap_or_default().to_owned();
        let byline =
            lines.by_ref().take_while(|line| !line.is_empty()).map(str::to_owned).collect();
        let (mut passages, mut is_open) = (Vec::new(), false);
        for line in lines.map(|line| line.replace('\t', " ")) {
            if let Some(heading) = line.strip_prefix("# ") {
                passages.push(Passage::Heading(heading.to_owned()));
            } else if let Some(item) = line.strip_prefix("- ") {
                passages.push(Passage::Item(item.to_owned()));
            } else if let Some((key, meaning)) =
                line.split_once(" = ").filter(|(key, _)| key.chars().count() <= 16)
            {
                passages.push(Passage::Key(key.trim().to_owned(), meaning.trim().to_owned()));
            } else if line.is_empty() {
                is_open = false;
                continue;
            } else if let Some(Passage::Paragraph(text) | Passage::Item(text)) =
                passages.last_mut().filter(|_| is_open)
            {
                *text = format!("{text} {line}");
            } else {
                passages.push(Passage::Paragraph(line));
            }
            is_open = true;
        }
        Self { title, byline, passages }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn wrapped_lines_join_and_marks_start_new_passages() {
        let placard = Placard::parse(
            "\r\nÉté\r\n1986\r\n\r\nOne\r\ntwo.\r\n\r\nThree.\r\n# Try\r\n- a\r\n  b\r\nF1 = Guide\r\n",
        );
        assert_eq!(
            (placard.title.as_str(), &placard.byline[..]),
            ("Été", &["1986".to_owned()][..])
        );
        let expected = [
            Passage::Paragraph("One two.".into()),
            Passage::Paragraph("Three.".into()),
            Passage::Heading("Try".into()),
            Passage::Item("a b".into()),
            Passage::Key("F1".into(), "Guide".into()),
        ];
        assert_eq!(placard.passages, expected);
    }
}
