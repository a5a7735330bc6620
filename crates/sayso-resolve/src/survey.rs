//! What a page offers to someone who has no step to follow.

use crate::find::Want;
use crate::task::Context;
use sayso_judge::judge;
use sayso_page::{Area, Check, Handle, Role, Snapshot, Test};
use sayso_view::{Form, History, Node, Recipe, Scene, View, Vocabulary, WordList};
use std::cell::OnceCell;

/// What a step does with the element that it names.
#[derive(Debug, Clone, Copy)]
pub enum Purpose {
    Click,
    Fill,
    Choose,
    Tick,
    Upload,
    /// Hover over it, drag it or check it.
    Point,
}

/// One way to send a form. Elements are named by their index in the snapshot.
pub struct Sending {
    pub form: usize,
    pub fields: Vec<usize>,
    /// Where Enter sends it, if there is no button.
    pub field: usize,
    pub button: Option<usize>,
    /// It is the form's usual way.
    pub is_main: bool,
}

pub struct Survey<'p> {
    page: &'p View<'p>,
    /// For each element, whether it is in the header, the footer, a sidebar or a menu.
    frame: OnceCell<Vec<bool>>,
}

impl<'p> Survey<'p> {
    pub fn new(page: &'p View<'p>) -> Self {
        Self { page, frame: OnceCell::new() }
    }

    pub fn page(&self) -> &'p View<'p> {
        self.page
    }

    pub fn snapshot(&self) -> &Snapshot {
        self.page.snapshot
    }

    pub fn vocabulary(&self) -> &Vocabulary {
        self.page.vocabulary
    }

    pub fn text(&self) -> &str {
        self.page.text()
    }

    pub fn node(&self, handle: Handle) -> Option<usize> {
        self.page.node(handle)
    }

    pub fn name(&self, node: usize) -> String {
        let own_text = || self.page.text_of(node).lines().next().unwrap_or_default().into();
        self.page.main_name(node).map_or_else(own_text, |name| name.text.clone())
    }

    /// The address of the frame that holds the element, or of the page.
    pub fn document_of(&self, node: usize) -> &str {
        let is_framed = self.page.upward(node).skip(1).any(|outer| self.page[outer].role == Role::Frame);
        if is_framed { self.page.address_of(self.page[node].handle) } else { &self.page.snapshot.url }
    }

    pub fn is_usable(&self, node: usize) -> bool {
        let element = &self.page[node];
        self.page.reachable(node) && !element.covered && !self.page.is_disabled(node)
    }

    pub fn is_in_frame(&self, node: usize) -> bool {
        let page = self.page;
        let frame = self.frame.get_or_init(|| {
            let mut frame = vec![false; page.nodes().len()];
            for node in page.nodes().filter(|node| page[*node].role != Role::Text) {
                let areas = [Area::Header, Area::Footer, Area::Menu, Area::Sidebar];
                frame[node] = page.parent(node).is_some_and(|parent| frame[parent])
                    || page.subtree(node).len() > 2 && areas.into_iter().any(|area| page.is_area(node, area));
            }
            frame
        });
        frame[node]
    }

    /// It belongs to a row or card, of which the page may have any number.
    pub fn is_in_list(&self, node: usize) -> bool {
        let is_item = |record: Node| {
            matches!(self.page[record].role, Role::Row | Role::Listitem | Role::Article)
                || self.page.list_of(record).len() > 2
        };
        !self.is_in_frame(node) && self.page.records_of(node).any(is_item)
    }

    /// It logs out, or removes the account.
    pub fn ends_session(&self, node: usize) -> bool {
        let has = |concept: &str| self.page.names(node).iter().any(|name| name.wording.has(concept));
        has("logout") || has("account") && self.destroys(node)
    }

    pub fn destroys(&self, node: usize) -> bool {
        self.page.main_name(node).is_some_and(|name| self.page.vocabulary.mentions(&name.text, WordList::Destroys))
    }

    /// `None` if the page offers no way to log in or out.
    pub fn is_signed_in(&self) -> Option<bool> {
        let signed_in = Check::new(Test::SignedIn { user: String::new() }, false);
        judge(Scene { page: self.page, history: &History::default() }, &signed_in)
            .map_or_else(|stop| stop.failed.then_some(false), |_| Some(true))
    }

    pub fn sendings(&self) -> Vec<Sending> {
        let page = self.page;
        let is_field = |node: &Node| page[*node].role.is_input() && self.is_usable(*node) && !page[*node].readonly;
        let mut forms: Vec<(Node, Vec<Node>)> = Vec::new();
        for field in page.nodes().filter(is_field) {
            let Some(form) = page.form_of(field).or(page.parent(field)) else { continue };
            match forms.iter_mut().find(|(own, _)| *own == form) {
                Some((_, fields)) => fields.push(field),
                None => forms.push((form, vec![field])),
            }
        }
        forms.into_iter().flat_map(|(form, fields)| self.ways_to_send(form, fields)).collect()
    }

    fn ways_to_send(&self, form: Node, fields: Vec<Node>) -> Vec<Sending> {
        let page = self.page;
        let typed = fields.iter().copied().rfind(|field| page[*field].tag == "input" && page[*field].role.is_field());
        let Some(field) = typed.or(fields.last().copied()) else { return Vec::new() };
        // A button that the form enables once it is filled counts too.
        let is_button = |node: &Node| page[*node].role == Role::Button && page.visible(*node) && !page[*node].covered;
        let submits =
            page.nodes().filter(|node| is_button(node) && page[*node].submits && page[*node].form == Some(form));
        let mut buttons: Vec<Option<Node>> = submits.map(Some).collect();
        let main = page.submit_button(form, field).or(buttons.first().copied().flatten());
        let has_values = fields.iter().any(|field| !page[*field].role.is_tickable());
        let next = (field..page.subtree(form).end).find(is_button).filter(|_| has_values);
        if buttons.is_empty() {
            buttons.extend(main.or(next).map(Some));
            buttons.extend(typed.filter(|_| main.is_none()).map(|_| None));
        }
        let sending =
            |button| Sending { form, fields: fields.clone(), field, button, is_main: main.is_none() || button == main };
        buttons.into_iter().map(sending).collect()
    }

    pub fn form(&self, form: usize) -> Form {
        Form::at(self.page, form, &[])
    }

    pub fn recipe(&self, field: usize) -> Recipe {
        match self.page[field].role {
            Role::File => Recipe::for_upload(self.page, field),
            _ => Recipe::for_field(self.page, field, ""),
        }
    }

    /// Words by which a step means this element and no other.
    pub fn words_for(&self, node: usize, purpose: Purpose) -> Option<String> {
        let want = match purpose {
            Purpose::Click => Want::Click,
            Purpose::Fill => Want::Fill,
            Purpose::Choose => Want::Value,
            Purpose::Tick => Want::Tick,
            Purpose::Upload => Want::Upload,
            Purpose::Point => Want::Point,
        };
        // A name that holds `{{` would be taken for a variable.
        Context::of(Scene { page: self.page, history: &History::default() })
            .wording_for(node, want)
            .filter(|words| !words.contains("{{"))
    }

    /// The element with this one's identity in a later snapshot.
    pub fn again(&self, node: usize, later: &Snapshot) -> Option<Handle> {
        let page = View::new(later, self.page.vocabulary, self.page.selections);
        page.locate(&self.page.target(node).identity).ok().map(|node| page[node].handle)
    }
}
