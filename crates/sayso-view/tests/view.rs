//! What a person sees in saved snapshots.
#![cfg(test)]

use sayso_page::{Area, Colour, Identity, Look, Role, Scope, Side, Tone};
use sayso_view::{Node, Selections, View, Vocabulary};

fn on(json: &str, test: impl Fn(&View)) {
    test(&View::new(&serde_json::from_str(json).unwrap(), &Vocabulary::default(), &Selections::new()));
}

fn text(page: &View, words: &str) -> Node {
    page.nodes().find(|node| page[*node].text.trim() == words).unwrap()
}

fn button(name: &str, scope: Scope) -> Identity {
    Identity { role: Role::Button, name: name.into(), scope: vec![scope], ..Identity::default() }
}

#[test]
fn a_row_is_named_by_its_key_alone() {
    on(include_str!("pages/staff.json"), |page| {
        let key_at = |node| page.key_of(page.data_row_of(node).unwrap()).unwrap().text.as_str();
        assert_eq!(key_at(page.locate(&button("Edit", Scope::Key("Dora".into()))).unwrap()), "Dora");
        assert!(page.locate(&button("Edit", Scope::Key("Eve".into()))).is_err());
        let managed = Scope::Cell { column: "Manager".into(), text: "Dora".into() };
        assert_eq!(key_at(page.locate(&button("Edit", managed)).unwrap()), "Ann");
    });
}

#[test]
fn each_control_is_found_again_by_its_identity() {
    for json in [include_str!("pages/staff.json"), include_str!("pages/form.json"), include_str!("pages/dialog.json")] {
        on(json, |page| {
            for node in page.nodes().filter(|node| page.is_control(*node) && page.is_open_to_use(*node)) {
                assert_eq!(page.locate(&page.target(node).identity), Ok(node));
            }
        });
    }
}

#[test]
fn a_section_runs_from_its_heading() {
    on(include_str!("pages/staff.json"), |page| {
        let section = page.text_in(&page.sections("Recent leave")[0]);
        assert!(section.contains("Nobody is away") && !section.contains("Ann"), "{section}");
        assert_eq!(page.main_headings().iter().map(|own| page.content(*own)).collect::<Vec<_>>(), ["Staff"]);
    });
}

#[test]
fn colours_and_sides_are_seen() {
    on(include_str!("pages/staff.json"), |page| {
        let (red, plain) = (text(page, "Cover needed"), text(page, "Ask the rota desk"));
        assert_eq!([red, plain].map(|own| page.has_look(own, Look::Colour(Colour::Red))), [true, false]);
        assert!(page.distance(red, Side::Left, plain).is_some() && page.distance(red, Side::Right, plain).is_none());
    });
}

#[test]
fn messages_have_tones() {
    on(include_str!("pages/form.json"), |page| {
        let messages: Vec<_> = page.messages().iter().map(|own| (own.text.as_str(), own.tone)).collect();
        assert_eq!(messages, [("Draft restored", Tone::Any), ("Email is required", Tone::Error)]);
    });
}

#[test]
fn a_modal_covers_the_page() {
    on(include_str!("pages/dialog.json"), |page| {
        assert_eq!(page.areas(Area::Dialog).len(), 1);
        assert!(page.locate(&button("Export", Scope::Nth(1))).unwrap_err().message.contains("covered"));
    });
}

#[test]
fn a_list_with_room_for_more_rows_has_undrawn_ones() {
    on(include_str!("pages/long-list.json"), |page| assert!(page.partly_drawn_list().is_some()));
    on(include_str!("pages/staff.json"), |page| assert!(page.partly_drawn_list().is_none()));
}
