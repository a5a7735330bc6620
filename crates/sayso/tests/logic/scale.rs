use crate::play::{play, work};
use sayso_page::{Element, Handle, Rect, Role, Snapshot};
use sayso_parse::StepText;

fn users(rows: usize) -> Snapshot {
    let mut elements: Vec<Element> = Vec::new();
    let mut add = |parent: Option<usize>, tag: &str, role: Role, words: &str, rect: Rect| {
        let (name, text) = if role == Role::Text { ("", words) } else { (words, "") };
        let (handle, inline) = (Handle(elements.len() as u64 + 1), role == Role::Text);
        let (tag, name, text) = (tag.into(), name.into(), text.into());
        elements.push(Element { handle, parent, tag, role, name, text, rect, inline, ..Element::default() });
        Some(elements.len() - 1)
    };
    let whole = Rect(0, 0, 600, 20 * (rows as i32 + 1));
    let body = add(None, "body", Role::default(), "", whole);
    let table = add(body, "table", Role::Table, "", whole);
    for number in 0..=rows {
        let top = 20 * number as i32;
        let row = add(table, "tr", Role::Row, "", Rect(0, top, 600, 20));
        let (tag, role, texts) = match number {
            0 => ("th", Role::Columnheader, ["Name".into(), "Email".into(), "Actions".into()]),
            _ => ("td", Role::Cell, [format!("User {number}"), format!("u{number}@example.test"), "Edit".into()]),
        };
        for (column, text) in texts.iter().enumerate() {
            let rect = Rect(200 * column as i32, top, 200, 20);
            let cell = add(row, tag, role, "", rect);
            let holder = if text == "Edit" { add(cell, "button", Role::Button, text, rect) } else { cell };
            add(holder, "", Role::Text, text, rect);
        }
    }
    Snapshot { url: "http://app.test/users".into(), height: whole.3, elements, ..Snapshot::default() }
}

#[test]
fn ten_times_the_rows_take_at_most_fifteen_times_the_work() {
    let (small, large) = (users(100), users(1000));
    for (step, passes) in [
        (r#"click "Edit" for "User 99""#, true),
        (r#"click "Edit" in the row whose email is "u99@example.test""#, true),
        (r#"click "Edit" in the last row"#, true),
        (r#"click "Edit""#, false),
        (r#"click "Archive" for "User 99""#, false),
        (r#"the email of "User 99" is "u99@example.test""#, true),
        (r#"the table does not contain "Nobody""#, true),
        (r#"every row contains "Edit""#, true),
    ] {
        assert_eq!(play(&StepText::of(step), &small).1.is_none(), passes, "{step}");
        let (little, much) = (work(step, &small), work(step, &large));
        assert!(much <= 15 * little, "{step}: {little} looks, then {much}");
    }
}
