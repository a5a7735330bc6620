//! Lists what can be done on a page.

use crate::route::{Routes, site_of, without_numbers};
use crate::view::offer::{Deed, Offer, SENSES, Traits, without_clocks};
use crate::{Key, key};
use sayso_browser::Fence;
use sayso_page::{Element, Role};
use sayso_resolve::Sending;
use sayso_resolve::Survey;
use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};
use url::Url;

const MOST_CHOICES: usize = 8;
const PAGE_ENDINGS: [&str; 8] = ["html", "htm", "php", "asp", "aspx", "jsp", "do", "cgi"];

pub struct Lister<'l> {
    pub survey: &'l Survey<'l>,
    pub takes_clicks: &'l [bool],
    pub fence: &'l Fence,
    pub url: &'l Url,
}

struct Control {
    node: usize,
    name: String,
    link: Option<Url>,
    /// Its name stands elsewhere on the page too, as that of a row's button does.
    repeats: bool,
}

impl Lister<'_> {
    /// With the page's marks.
    pub fn list(&self, routes: &mut Routes) -> (Vec<Offer>, BTreeSet<Key>) {
        let controls = self.controls();
        let mut lists: BTreeMap<Key, Vec<&Url>> = BTreeMap::new();
        for control in controls.iter().filter(|own| !self.survey.is_in_frame(own.node)) {
            lists.entry(self.group(control)).or_default().extend(&control.link);
        }
        lists.values().for_each(|links| routes.note_list(links));

        let (mut offers, mut marks, mut seen) = (Vec::new(), BTreeSet::new(), HashMap::<Key, usize>::new());
        for control in &controls {
            let in_list = self.survey.is_in_list(control.node) || routes.is_typed(&control.name);
            marks.extend(self.marks(control, routes).into_iter().filter(|_| !in_list));
            offers.extend(self.offers(control, routes, in_list));
        }
        for sending in self.survey.sendings().iter().filter(|own| self.is_allowed(own.button.unwrap_or(own.field))) {
            offers.extend(self.sends(sending, &routes.of(self.url)));
        }
        // Links to one address are one offer. Other twins are told apart by their order.
        offers.retain_mut(|offer| {
            let earlier = seen.entry(offer.own).and_modify(|count| *count += 1).or_default();
            offer.own = key((offer.own, *earlier));
            *earlier == 0 || !matches!(offer.deed, Deed::Follow(..))
        });
        let mut alike = HashMap::<Key, usize>::new();
        offers.iter().for_each(|offer| *alike.entry(offer.group).or_default() += 1);
        offers.iter_mut().for_each(|offer| offer.traits.alike = alike[&offer.group]);
        (offers, marks)
    }

    fn element(&self, node: usize) -> &Element {
        &self.survey.snapshot().elements[node]
    }

    fn is_allowed(&self, node: usize) -> bool {
        !self.survey.ends_session(node)
            && !self.fence.avoids(&self.survey.name(node))
            && self.fence.admits(self.survey.document_of(node))
    }

    fn controls(&self) -> Vec<Control> {
        let elements = &self.survey.snapshot().elements;
        let is_control = |node: usize| elements[node].role.is_pressable() || elements[node].role.is_input();
        // A part of a control is no offer of its own, and neither is its label.
        let is_part = |node: usize| {
            let mut outer = std::iter::successors(elements[node].parent, |outer| elements[*outer].parent).take(6);
            let is_label = |node: usize| elements[node].role == Role::Label && elements[node].controls.is_some();
            !is_control(node) && (is_label(node) || outer.any(|outer| is_control(outer) || is_label(outer)))
        };
        let usable = (0..elements.len()).filter(|node| self.takes_clicks[*node] && self.survey.is_usable(*node));
        let control = |node: usize| {
            let (href, name) = (&elements[node].href, self.survey.name(node));
            let link = Url::parse(href).ok().filter(|_| elements[node].role.is_pressable());
            let is_inside = link.as_ref().is_none_or(|link| self.fence.admits(link.as_str()));
            is_inside.then_some(Control { node, name, link, repeats: false })
        };
        let mut controls: Vec<Control> =
            usable.filter(|node| !is_part(*node) && self.is_allowed(*node)).filter_map(control).collect();
        let mut names = HashSet::new();
        let repeated: HashSet<String> =
            controls.iter().map(|own| own.name.clone()).filter(|name| !names.insert(name.clone())).collect();
        controls.iter_mut().for_each(|own| own.repeats = repeated.contains(&own.name));
        controls
    }

    fn group(&self, control: &Control) -> Key {
        let line = std::iter::successors(Some(control.node), |node| self.element(*node).parent).take(6);
        let build = |node: usize| {
            let element = self.element(node);
            (&element.tag, element.class.split_whitespace().next().map(without_numbers))
        };
        key((line.map(build).collect::<Vec<_>>(), control.repeats.then_some(&control.name)))
    }

    fn marks(&self, control: &Control, routes: &Routes) -> Vec<Key> {
        let Some(link) = &control.link else { return vec![self.named_kind(control)] };
        let route = routes.of(link);
        routes.query(link).iter().map(|pair| key((&route, pair))).chain([key(&route)]).collect()
    }

    fn named_kind(&self, control: &Control) -> Key {
        let element = self.element(control.node);
        let name = if element.field_name.is_empty() || element.submits { &control.name } else { &element.field_name };
        key((element.role, without_numbers(name)))
    }

    fn traits(&self, node: usize, route: &str) -> Traits {
        let (element, snapshot) = (self.element(node), self.survey.snapshot());
        let wording = self.survey.vocabulary().wording(&self.survey.name(node));
        Traits {
            site: site_of(route),
            stays: true,
            depth: route.matches('/').count(),
            senses: SENSES.map(|concepts| concepts.iter().any(|concept| wording.has(concept))),
            bulk: snapshot.elements.len(),
            in_frame: self.survey.is_in_frame(node),
            destroys: self.survey.destroys(node),
            unfolds: element.has_popup || element.expanded == Some(false) || element.role == Role::Tab,
            is_native: element.role.is_pressable() || element.role.is_input(),
            height: (element.rect.1 as f32 / snapshot.height.max(1) as f32).clamp(0.0, 1.0),
            ..Traits::default()
        }
    }

    fn offers(&self, control: &Control, routes: &Routes, in_list: bool) -> Vec<Offer> {
        let (node, element, group) = (control.node, self.element(control.node), self.group(control));
        let (own, kind) = (key((element.role, without_clocks(&control.name))), self.named_kind(control));
        let kind = if routes.is_typed(&control.name) { group } else { kind };
        let route = routes.of(control.link.as_ref().unwrap_or(self.url));
        let ending = control.link.as_ref().and_then(|link| link.path().rsplit_once('.')).map(|(_, ending)| ending);
        let is_file = ending.is_some_and(|own| own.len() < 5 && !PAGE_ENDINGS.contains(&own));
        let traits = Traits { in_list, is_file, stays: route == routes.of(self.url), ..self.traits(node, &route) };
        // An item's name is data, and tells nothing of what it leads to.
        let words = match &control.link {
            Some(link) if in_list => words_of(&[route, routes.query(link).join(" ")]),
            Some(link) => words_of(&[route, routes.query(link).join(" "), control.name.clone()]),
            None => words_of(std::slice::from_ref(&control.name)),
        };
        let offer = |deed, own, kind| Offer {
            deed,
            label: control.name.clone(),
            own,
            kind,
            group,
            traits,
            words: words.clone(),
        };
        match &control.link {
            Some(link) => {
                // A list's filters carry each other along, and a link is only what it changes.
                let (here, mut changes) = (routes.query(self.url), routes.query(link));
                changes.retain(|pair| link.path() != self.url.path() || !here.contains(pair));
                let kind = key((routes.of(link), changes, link.fragment().is_some()));
                vec![offer(Deed::Follow(node, link.to_string()), key(link.as_str()), kind)]
            }
            None if element.tag == "select" => {
                let choices = element.choices.iter().filter(|choice| !choice.disabled && !choice.label.is_empty());
                let choose = |label: &String| offer(Deed::Choose(node, label.clone()), key((own, label)), kind);
                choices.take(MOST_CHOICES).map(|choice| choose(&choice.label)).collect()
            }
            None if element.role.is_tickable() => vec![offer(Deed::Tick(node), own, kind)],
            None if element.role.is_input() && element.role != Role::Combobox => Vec::new(),
            None => vec![offer(Deed::Click(node), own, kind)],
        }
    }

    fn sends(&self, sending: &Sending, route: &str) -> Vec<Offer> {
        let Sending { form, field, button, .. } = *sending;
        let label = self.survey.name(button.unwrap_or(field));
        let name_of = |node: &usize| match &self.element(*node).field_name {
            name if name.is_empty() => without_numbers(&self.survey.name(*node)),
            name => without_numbers(name),
        };
        let group = key(sending.fields.iter().map(name_of).collect::<BTreeSet<_>>());
        let is_complete = sending.fields.iter().all(|field| !self.element(*field).value.is_empty());
        let words = words_of(&sending.fields.iter().map(name_of).chain([label.clone()]).collect::<Vec<_>>());
        let traits =
            Traits { fields: sending.fields.len(), is_complete, ..self.traits(button.unwrap_or(field), route) };
        let send = |at_edges: bool| {
            let kind = key((group, without_numbers(&label), at_edges));
            Offer {
                deed: Deed::Send { form, field, button, at_edges },
                label: label.clone(),
                own: kind,
                kind,
                group,
                traits,
                words: words.clone(),
            }
        };
        [false, true].into_iter().filter(|at_edges| !at_edges || sending.is_main).map(send).collect()
    }
}

fn words_of(texts: &[String]) -> Vec<Key> {
    let words = texts.iter().flat_map(|text| text.split(|c: char| !c.is_alphabetic())).filter(|word| word.len() > 2);
    words.map(|word| key(word.to_lowercase())).collect::<BTreeSet<_>>().into_iter().collect()
}
