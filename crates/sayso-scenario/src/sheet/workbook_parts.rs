//! What an XLSX file says that calamine does not pass on.

use quick_xml::events::Event;
use std::collections::{HashMap, HashSet};
use std::io::{BufReader, Cursor};
use zip::ZipArchive;

pub struct Parts<'b>(pub ZipArchive<Cursor<&'b [u8]>>);

type Attributes = HashMap<String, String>;

impl Parts<'_> {
    /// Calls `visit` for each element of that name. A part that cannot be read has been refused by calamine.
    fn each(&mut self, part: &str, name: &str, mut visit: impl FnMut(Attributes)) {
        let Ok(file) = self.0.by_name(part) else { return };
        let (mut reader, mut buffer) = (quick_xml::Reader::from_reader(BufReader::new(file)), Vec::new());
        loop {
            buffer.clear();
            match reader.read_event_into(&mut buffer) {
                Ok(Event::Start(element) | Event::Empty(element))
                    if element.local_name().as_ref() == name.as_bytes() =>
                {
                    let pairs = element.attributes().flatten().filter_map(|own| {
                        let value = own.decode_and_unescape_value(reader.decoder()).ok()?;
                        Some((String::from_utf8_lossy(own.key.local_name().as_ref()).into(), value.into()))
                    });
                    visit(pairs.collect());
                }
                Ok(Event::Eof) | Err(_) => return,
                Ok(_) => {}
            }
        }
    }

    fn look_up(&mut self, part: &str, name: &str, (key, value): (&str, &str), wanted: &str) -> Option<String> {
        let mut found = None;
        self.each(part, name, |mut own| {
            if own.get(key).is_some_and(|own| own == value) {
                found = own.remove(wanted);
            }
        });
        found
    }

    /// Libraries that cannot work a formula out store 0 for it, and ask for this.
    pub fn asks_to_be_calculated(&mut self) -> bool {
        let mut asks = false;
        self.each("xl/workbook.xml", "calcPr", |own| asks = is_set(&own, "fullCalcOnLoad"));
        asks
    }

    /// By their numbers. A filter hides rows in the same way.
    pub fn hidden_rows(&mut self, sheet: &str) -> HashSet<usize> {
        let id = self.look_up("xl/workbook.xml", "sheet", ("name", sheet), "id").unwrap_or_default();
        let target =
            self.look_up("xl/_rels/workbook.xml.rels", "Relationship", ("Id", &id), "Target").unwrap_or_default();
        let (mut hidden, mut number) = (HashSet::new(), 0_usize);
        self.each(&target.strip_prefix('/').map_or(format!("xl/{target}"), String::from), "row", |own| {
            number = own.get("r").and_then(|own| own.parse().ok()).unwrap_or(number.saturating_add(1));
            hidden.extend(is_set(&own, "hidden").then_some(number));
        });
        hidden
    }
}

fn is_set(attributes: &Attributes, name: &str) -> bool {
    attributes.get(name).is_some_and(|own| own == "1" || own == "true")
}
