//! One page, and seeded variations of it.

/// SplitMix64: the same seed gives the same page for ever.
struct Dice(u64);

impl Dice {
    fn below(&mut self, limit: usize) -> usize {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mixed = (self.0 ^ (self.0 >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let mixed = (mixed ^ (mixed >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
        (mixed ^ (mixed >> 31)) as usize % limit
    }
}

/// The names of what the scenario acts on, in its order.
pub const TARGETS: [&str; 5] = ["Email", "Gift wrap", "Save", "Invoice 12", "Blue Mug"];
/// For each target, what may be left in its place.
pub const LOOK_ALIKES: [[&str; 2]; 5] = [
    ["Confirm email", "Email of a friend"],
    ["No gift wrap", "Gift wrap everything"],
    ["Save all", "Save and publish"],
    ["Invoice 120", "Invoice 13"],
    ["Blue Mug XL", "Blue Jug"],
];

/// Without dice, it changes nothing.
struct Mutator(Option<Dice>);

impl Mutator {
    fn roll(&mut self, limit: usize) -> usize {
        self.0.as_mut().map_or(0, |dice| dice.below(limit))
    }

    fn name(&mut self, plain: &str) -> String {
        if self.roll(3) == 0 { plain.into() } else { format!("x{:x}", self.roll(1 << 24)) }
    }

    fn wrap(&mut self, html: String) -> String {
        (0..self.roll(3)).fold(html, |html, _| format!("<div class={}>{html}</div>", self.name("box")))
    }

    fn mix(&mut self, mut parts: Vec<String>) -> String {
        for at in 1..parts.len() {
            parts.swap(at, at - self.roll(at + 1));
        }
        parts.join("\n")
    }

    fn group(&mut self, parts: Vec<String>) -> String {
        let wrapped = parts.into_iter().map(|part| self.wrap(part)).collect();
        self.mix(wrapped)
    }

    fn field(&mut self, kind: &str, label: &str) -> String {
        let id = self.name(&label.replace(' ', "-"));
        let input = self.wrap(format!("<input id={id} type={kind}>"));
        format!("<div><label for={id}>{label}</label>{input}</div>")
    }

    fn buttons(&mut self, names: &[&str]) -> String {
        let buttons =
            names.iter().map(|name| format!("<button type=button class={}>{name}</button>", self.name("btn")));
        let buttons = buttons.collect();
        self.group(buttons)
    }

    /// The first two always, and some of the rest.
    fn records(&mut self, names: [&str; 5], record: impl Fn(&mut Self, &str) -> String) -> String {
        let records = names[..2 + self.roll(4)].iter().map(|name| record(self, name)).collect();
        self.mix(records)
    }
}

pub fn render(seed: Option<u64>, [email, wrap, save, invoice, mug]: [&str; 5]) -> String {
    let mut page = Mutator(seed.map(Dice));
    let controls = vec![
        page.field("text", "Name"),
        page.field("text", email),
        page.field("checkbox", wrap),
        page.field("checkbox", "Express"),
        page.buttons(&[save, "Cancel"]),
    ];
    let form = format!("<form id={}>{}</form>", page.name("order"), page.group(controls));
    let rows = page.records(["Invoice 7", invoice, "Invoice 1", "Invoice 112", "Invoice 21"], |page, name| {
        let cell = page.wrap(name.into());
        format!("<tr class={}><td>{cell}<td>Open<td>{}", page.name("row"), page.buttons(&["Pay", "Void"]))
    });
    let cards = page.records(["Red Mug", mug, "Blue Plate", "Green Mug", "Teapot"], |page, name| {
        let parts = vec![format!("<h3>{name}</h3>"), "<p>£8</p>".into(), page.buttons(&["Add to basket"])];
        let card = format!("<div data-row='{name}' class={}>{}</div>", page.name("card"), page.group(parts));
        page.wrap(card)
    });
    page.group(vec![form, format!("<table>{rows}</table>"), format!("<div>{cards}</div>")])
}
