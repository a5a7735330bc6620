//! Why a file could not be read, and where.

use crate::piece::Piece;
use std::io;
use std::ops::Range;
use std::path::{Path, PathBuf};
use thiserror::Error;

#[derive(Debug, Clone, PartialEq, Eq, Error)]
#[error("{}{}: {cause}", file.display(), line.map(|line| format!(":{line}")).unwrap_or_default())]
pub struct ReadError {
    pub file: PathBuf,
    /// Counts from 1. `None` when the whole file is at fault.
    pub line: Option<usize>,
    /// In a workbook, the sheet of which `line` is a row.
    pub sheet: Option<Box<str>>,
    /// The text of that line.
    pub source_line: String,
    /// The bytes of `source_line` that are at fault.
    pub span: Range<usize>,
    pub cause: Box<Cause>,
}

#[derive(Debug, Clone, PartialEq, Eq, Error)]
pub enum Cause {
    #[error("no such file")]
    Missing,
    #[error("cannot read the file: {0}")]
    Unreadable(String),
    #[error("this is not a text file")]
    NotText,
    #[error("the file has a merge conflict")]
    MergeConflict,
    #[error("no Gherkin keywords are known for the language \"{0}\"")]
    UnknownLanguage(String),
    #[error("\"{found}\" is not a keyword")]
    MisspeltKeyword { found: String, nearest: String },
    #[error("this line does not start with a step keyword")]
    NotAStep { keywords: String },
    #[error("{what} cannot come here")]
    Misplaced { what: &'static str, rule: &'static str },
    #[error("this step has no words")]
    EmptyStep,
    #[error("this row has {found} cells, but the first row has {expected}")]
    UnevenTable { expected: usize, found: usize },
    #[error("two columns are named \"{0}\"")]
    RepeatedColumn(String),
    #[error("this block is never closed")]
    UnclosedBlock { delimiter: String },
    #[error("a tag cannot hold white space")]
    SpaceInTag,
    #[error("these tags belong to nothing")]
    DanglingTags,
    #[error("this is not a list of addresses")]
    BadUrls,
    #[error("this is no GenIA specification: {0}")]
    BadJson(String),
    #[error("no row names a column of steps")]
    NoHeader,
    #[error("this row is a second header, with other columns than the first")]
    SecondHeader,
    #[error("a quote opens a cell in this row, and is never closed")]
    UnclosedQuote,
    #[error("this row has more cells than the header")]
    StrayDelimiter(char),
    #[error("a cell holds {0}, the error of a formula")]
    FormulaError(String),
    #[error("the cell {0} holds a formula with no stored value")]
    UnstoredFormula(String),
    #[error("the cell {0} holds a number of more than 15 digits, of which a workbook keeps only the first")]
    LongNumber(String),
    #[error("no column or test data gives <{0}>")]
    UnknownPlaceholder(String),
    #[error("these steps are not in Xray's JSON form: {0}")]
    BadXraySteps(String),
    #[error("this is no XLSX workbook that can be read: {0}")]
    BadWorkbook(String),
    #[error("too large: the limit is {most} {what}")]
    TooLarge { what: &'static str, most: usize },
}

impl Cause {
    /// How to put it right.
    pub fn help(&self) -> Option<String> {
        Some(match self {
            Self::Missing | Self::Unreadable(_) => return None,
            Self::NotText => "save it as plain text or Markdown, in UTF-8; UTF-16 needs its byte order mark".into(),
            Self::MergeConflict => "resolve it, and remove the marker lines".into(),
            Self::UnknownLanguage(_) => format!("use one of: {}", crate::gherkin::language_codes().join(", ")),
            Self::MisspeltKeyword { nearest, .. } => format!("did you mean \"{nearest}\"?"),
            Self::NotAStep { keywords } => format!("start a step with {keywords}, and a comment with #"),
            Self::Misplaced { rule, .. } => (*rule).into(),
            Self::EmptyStep => "say what to do, or remove the line".into(),
            Self::UnevenTable { .. } => "end each row with |, and write a | inside a cell as \\|".into(),
            Self::RepeatedColumn(_) => "rename one of them".into(),
            Self::UnclosedBlock { delimiter } => format!("end it with a line that holds only {delimiter}"),
            Self::SpaceInTag => "start each tag with @, and join its words with - or _".into(),
            Self::DanglingTags => "put tags above a Feature, Rule, Scenario or Examples line".into(),
            Self::BadJson(_) => "it needs \"modules\", each with \"execution_steps\", each with a \"step\"".into(),
            Self::SecondHeader => "give each table a sheet or a file of its own".into(),
            Self::NoHeader => {
                "start with a header such as: ID, Title, Preconditions, Step, Test data, Expected result".into()
            }
            Self::UnclosedQuote => "put the whole cell in quotes, and write each quote inside it twice".into(),
            Self::StrayDelimiter(mark) => format!("put a cell that holds {mark:?} in quotes"),
            Self::FormulaError(_) => "mend the formula, or type the value".into(),
            Self::UnstoredFormula(_) => {
                "open the workbook in a spreadsheet program and save it, or type the value".into()
            }
            Self::LongNumber(_) => "format the cell as text, and type the number again".into(),
            Self::UnknownPlaceholder(name) => {
                format!("add a column \"{name}\"; to type the brackets themselves, give the whole text as test data")
            }
            Self::BadXraySteps(_) => "export it again, with the whole cell".into(),
            Self::BadWorkbook(_) => "save it as XLSX with no password, or as CSV".into(),
            Self::TooLarge { .. } => "split it up".into(),
            Self::BadUrls => "write it as: urls = [\"https://app.example/\"]".into(),
        })
    }
}

impl From<io::Error> for Cause {
    fn from(error: io::Error) -> Self {
        match error.kind() {
            io::ErrorKind::NotFound => Self::Missing,
            _ => Self::Unreadable(error.to_string()),
        }
    }
}

impl ReadError {
    pub fn help(&self) -> Option<String> {
        self.cause.help()
    }

    pub(crate) fn of_file(file: &Path, cause: Cause) -> Self {
        Self {
            file: file.to_owned(),
            line: None,
            sheet: None,
            source_line: String::new(),
            span: 0..0,
            cause: Box::new(cause),
        }
    }
}

/// An error whose file is not known yet.
#[derive(Debug)]
pub(crate) struct SyntaxError {
    line: usize,
    span: Range<usize>,
    cause: Cause,
}

impl SyntaxError {
    pub fn at(piece: Piece, cause: Cause) -> Self {
        Self { line: piece.line, span: piece.span(), cause }
    }

    pub fn on(line: usize, cause: Cause) -> Self {
        Self { line, span: 0..0, cause }
    }

    pub fn in_file(self, file: &Path, source: &str) -> ReadError {
        let mut error = ReadError { line: Some(self.line), ..ReadError::of_file(file, self.cause) };
        if let Some(line) =
            crate::piece::lines(source).into_iter().find(|line| line.line == self.line && self.span != (0..0))
        {
            error.source_line = line.text.to_owned();
            error.span = self.span.start.saturating_sub(line.start)..self.span.end.saturating_sub(line.start);
        }
        error
    }
}
