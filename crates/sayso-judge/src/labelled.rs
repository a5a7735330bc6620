//! The value that a label, a column header or its markup names.

use crate::region::Region;
use sayso_page::{Area, Role, Scope};
use sayso_view::text::collapse;
use sayso_view::{Anchor, Fit, Node, View, WordList, Wording, markup_words};

/// The best-named values; several if they are named equally well.
pub fn labelled(page: &View, label: &str, scopes: &[Scope]) -> Vec<Region> {
    let wording = page.vocabulary.wording(label);
    let in_item = |node: Node| page.is_within(node, scopes);
    let anchors: Vec<Anchor> = page
        .anchors(&wording)
        .into_iter()
        .filter(|anchor| {
            anchor.fit >= Fit::Part && page.message_at(anchor.run.node).is_none() && !page[anchor.run.node].covered
        })
        .collect();
    let by_label = |whole: bool| {
        let labels = anchors
            .iter()
            .filter(|anchor| anchor.is_whole() == whole && (whole || is_its_label(page, &wording, anchor)));
        let mut values: Vec<Region> = labels
            .flat_map(|anchor| values_of(page, anchor, &wording))
            .filter(|region| region.node.is_some_and(in_item))
            .collect();
        values.dedup_by(|one, other| one.text == other.text);
        values
    };
    // A `total-label` is no total.
    let ends_otherwise = |node: Node| {
        let identifiers = page[node].class.split_whitespace().chain([page[node].id.as_str(), &page[node].test_id]);
        let mut own = identifiers
            .map(|own| page.vocabulary.wording(&markup_words(own).join(" ")))
            .filter(|own| wording.fit(own).is_some())
            .peekable();
        own.peek().is_some() && !own.any(|own| wording.shares_head(&own) || own.has("value") || own.has("amount"))
    };
    let by_markup = || {
        let named = |node: &Node| {
            page.visible(*node)
                && !page[*node].role.is_pressable()
                && (1..60).contains(&page.text_of(*node).len())
                && !page.text_of(*node).contains('\n')
                && !page.text_of(*node).ends_with(':')
                && !matches!(page[*node].role, Role::Rowheader | Role::Columnheader | Role::Label | Role::Term)
                && page[*node].role != Role::Heading
                && page.is_called(*node, &wording)
                && !ends_otherwise(*node)
        };
        page.nodes().filter(named).filter(|node| in_item(*node)).map(|node| Region::of(page, node)).collect::<Vec<_>>()
    };
    let ways: [&dyn Fn() -> Vec<Region>; 3] = [&|| by_label(true), &|| by_label(false), &by_markup];
    let mut values = ways.iter().map(|way| way()).find(|values| !values.is_empty()).unwrap_or_default();
    // With no row named, the page's own value comes before those of the cards that it lists.
    let own = |region: &Region| {
        region.node.is_some_and(|node| {
            page.item_of(node).is_none_or(|row| page[row].role == Role::Row && page.column_header(node).is_none())
        })
    };
    if scopes.is_empty() && values.iter().any(own) {
        values.retain(own);
    }
    values
}

/// "Total" is the label in "Order total" and in "Total £5", but not in "Total tax" or "Previous total".
fn is_its_label(page: &View, label: &Wording, anchor: &Anchor) -> bool {
    let words: Vec<&str> = anchor
        .run
        .text
        .split(' ')
        .take_while(|word| !word.contains(char::is_numeric) && !word.starts_with('('))
        .collect();
    let own = page.vocabulary.wording(&words.join(" "));
    own.len() <= label.len() + 2 && label.shares_head(&own) && !label.lacks(&own, WordList::Qualifiers, page.vocabulary)
}

fn values_of(page: &View, label: &Anchor, wording: &Wording) -> Vec<Region> {
    let node = label.run.node;
    let in_control = page.upward(node).take(3).any(|outer| page[outer].role.is_pressable())
        && page.enclosing(node, Role::Columnheader).is_none();
    if in_control || page[node].role == Role::Textbox || page.enclosing(node, Role::Navigation).is_some() {
        return Vec::new();
    }
    // A cell under a column's header is a value, and not its neighbour's label.
    if page
        .enclosing(node, Role::Cell)
        .is_some_and(|cell| page.column_header(cell).is_some() && page.text_of(cell) == label.run.text)
    {
        return Vec::new();
    }
    let below = column(page, node);
    if !below.is_empty() {
        return below;
    }
    let line = page.upward(node).find(|outer| page[*outer].role != Role::Text && !page[*outer].inline).unwrap_or(node);
    let rest = page.text_in(&(node..page.subtree(line).end));
    let rest = collapse(rest.lines().next().unwrap_or_default());
    let inline = rest
        .find(&label.run.text)
        .map(|at| rest[at + label.run.text.len()..].trim_start_matches([':', ' ', '=']).to_string());
    // An aside belongs to the label: "Price (with tax)".
    let inline = inline.map(|text| match text.strip_prefix('(').and_then(|rest| rest.split_once(')')) {
        Some((aside, value)) if aside.contains(char::is_alphabetic) => value.trim_start_matches([':', ' ']).to_string(),
        _ => text,
    });
    // "Total £5" in one text: the value starts where the label's words end.
    let fused = || {
        let words: Vec<&str> = label.run.text.split(' ').collect();
        let end = (1..words.len())
            .find(|end| wording.fit(&page.vocabulary.wording(&words[..*end].join(" "))) >= Some(Fit::Synonym))?;
        Some(words[end..].join(" ").trim_start_matches(['#', ' ']).to_string())
            .filter(|value| value.contains(char::is_numeric) && !value.starts_with('('))
    };
    if let Some(text) = fused().filter(|_| !label.is_whole()).or(inline.filter(|text| !text.is_empty())) {
        let text = text.split(['|', '·', '•']).next().unwrap_or_default().trim().into();
        return vec![Region { text, ..Region::of(page, line) }];
    }
    let branch = page
        .upward(node)
        .take_while(|outer| collapse(page.text_of(*outer)).len() <= collapse(page.text_of(line)).len())
        .last()
        .unwrap_or(line);
    let has_value = |sibling: &Node| {
        *sibling > branch
            && page.visible(*sibling)
            && (!page.text_of(*sibling).is_empty()
                || matches!(page[*sibling].role, Role::Cell | Role::Definition)
                || page.fields_in(*sibling).next().is_some())
    };
    let next = page.parent(branch).and_then(|parent| page.children(parent).find(has_value));
    // A figure stands above its caption.
    let figure = page.siblings_before(branch).find(|own| !page.text_of(*own).is_empty()).filter(|own| {
        let is_pair = page.parent(branch).is_some_and(|parent| page.text_of(parent).lines().count() == 2);
        is_pair && page.text_of(*own).contains(char::is_numeric) && page.text_of(*own).len() < 16
    });
    let next = next.or(figure);
    let is_title = |own: Node| page.subtree(own).any(|inner| page[inner].level == 1);
    next.filter(|own| !is_title(*own) && !is_title(branch))
        .map(|cell| cell_value(page, cell))
        .filter(|region| region.text.len() < 300)
        .into_iter()
        .collect()
}

/// A cell's text, or the value of the field in it.
fn cell_value(page: &View, cell: Node) -> Region {
    let mut fields = page.fields_in(cell);
    Region::of(page, fields.next().filter(|_| fields.next().is_none()).unwrap_or(cell))
}

/// The cells under a column's header.
pub(crate) fn column(page: &View, header: Node) -> Vec<Region> {
    let under =
        |node: &Node| page.visible(*node) && page.column_header(*node).is_some_and(|own| page.holds(own, header));
    if let Some(cell) =
        page.upward(header).take(5).find(|outer| matches!(page[*outer].role, Role::Columnheader | Role::Cell))
    {
        let cells =
            (cell + 1..page.nodes().end).filter(|node| matches!(page[*node].role, Role::Cell | Role::Rowheader));
        return cells.filter(under).map(|cell| cell_value(page, cell)).collect();
    }
    let is_value = |node: &Node| {
        (page[*node].role == Role::Text
            && !page.text_of(*node).is_empty()
            && !page.upward(*node).take(3).any(|outer| page.is_control(outer)))
            || page[*node].role.is_field()
    };
    let values = (header + 1..page.nodes().end.min(header + 3000))
        .filter(is_value)
        .filter(|node| page.area_of(*node, Area::Popup).is_none());
    values.filter(under).map(|node| Region::of(page, node)).collect()
}
