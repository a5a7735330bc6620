use crate::{document, outline};
use sayso_scenario::{Cause, read};

const CLEAN: &str = "Scenario: Café\n  When I click \"Größe\"\n";

fn read_bytes(bytes: &[u8]) -> Result<sayso_scenario::Document, sayso_scenario::ReadError> {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, bytes).unwrap();
    read(&file)
}

#[test]
fn every_encoding_reads_like_the_clean_file() {
    let marked = format!("\u{feff}{CLEAN}");
    for bytes in [
        marked.clone().into_bytes(),
        marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        marked.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        CLEAN.chars().map(|c| c as u8).collect(),
        CLEAN.replace('\n', "\r\n").into_bytes(),
        CLEAN.replace('\n', "\r").into_bytes(),
    ] {
        assert_eq!(read_bytes(&bytes).unwrap().scenarios, document(CLEAN).scenarios);
    }
}

#[test]
fn no_break_spaces_are_spaces_in_the_layout() {
    assert_eq!(outline("Scenario\u{a0}Outline:\u{a0}S\n\u{a0}\u{a0}When\u{a0}a\u{a0}b"), ["S: a\u{a0}b"]);
    assert_eq!(outline("#\u{a0}T\n1.\u{a0}a\n-\u{a0}b"), ["T: a | b"]);
}

#[test]
fn a_binary_file_is_refused() {
    assert_eq!(*read_bytes(b"PK\x03\x04\0\0word/document.xml").unwrap_err().cause, Cause::NotText);
}

#[test]
fn utf16_without_its_mark_is_refused_with_the_cause() {
    let error = read_bytes(&CLEAN.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<u8>>()).unwrap_err();
    assert!(error.help().unwrap().contains("byte order mark"));
}

#[test]
fn one_windows_character_is_read_as_such() {
    for text in ["£5", "5 €", "“Save”", "é", "Größe", "São João", "señor", "naïve – ok", "½", "Å", "ø", "œuf", "«Oui»"]
    {
        let source = format!("1. see {text}");
        let read = read_bytes(&encoding_rs::WINDOWS_1252.encode(&source).0).unwrap();
        assert_eq!(read.source, source);
    }
}
