//! What a file is, by its name.

use std::path::Path;

pub(crate) const SHEETS: [&str; 4] = ["csv", "tsv", "xlsx", "xlsm"];

pub fn is_sheet(path: &Path) -> bool {
    ends_in(path, &SHEETS)
}

pub(crate) fn ends_in(path: &Path, extensions: &[&str]) -> bool {
    path.extension().is_some_and(|own| extensions.iter().any(|known| own.eq_ignore_ascii_case(known)))
}
