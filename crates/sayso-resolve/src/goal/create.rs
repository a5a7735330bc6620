//! "Add a user with…": open its form if need be, fill it in, submit it, and see it there.

use super::confirm::{Keys, confirm};
use super::proof::{lasting, saved};
use super::record::list_link;
use super::submit::{fill_twins, forms, goes_on, send};
use crate::act::{activate, assign, enabled, field_for, fill, plain};
use crate::find::{Found, Query, Want};
use crate::task::{Context, Plan, Task};
use sayso_page::{Role, Stop, Test};
use sayso_step::{Description, Input, Manner, Phrase, Ref, Value};
use sayso_view::{Fit, Node};

/// What a field that takes a new record's name is called, likeliest first.
const NAME_FIELDS: [&str; 6] = ["name", "title", "subject", "username", "summary", "full-name"];

/// In the markup of a field that turns what is typed into a tag at Enter.
const TAG_FIELDS: [&str; 6] = ["tags", "tagify", "chips", "pills", "tokenfield", "taginput"];

#[derive(Clone)]
struct Creation {
    verb: Option<Phrase>,
    noun: Option<Phrase>,
    name: Option<Phrase>,
    inputs: Vec<Input>,
    has_seen_list: bool,
    /// Its own button has been pressed, so the form at hand is for it.
    is_opened: bool,
}

pub fn create(
    cx: Context,
    verb: Option<&Phrase>,
    noun: Option<&Phrase>,
    name: Option<&Phrase>,
    inputs: &[Input],
) -> Plan {
    Creation {
        verb: verb.cloned(),
        noun: noun.cloned(),
        name: name.cloned(),
        inputs: inputs.to_vec(),
        has_seen_list: false,
        is_opened: false,
    }
    .attempt(cx)
}

impl Creation {
    fn noun(&self) -> &str {
        self.noun.as_ref().map_or("", |noun| &noun.text)
    }

    fn attempt(&self, cx: Context) -> Plan {
        let page = cx.page;
        let fitting: Vec<Node> = forms(cx).into_iter().filter(|form| self.is_its_form(cx, *form)).collect();
        let fitting: Vec<Node> = fitting
            .iter()
            .copied()
            .filter(|outer| !fitting.iter().any(|own| own != outer && page.holds(*outer, *own)))
            .collect();
        match fitting[..] {
            [form] => return self.fill_in(cx, form),
            [_, _, ..] => {
                return Err(Stop::tie(format!("{} forms could add it", fitting.len()))
                    .help("fill in and send the right one in steps of their own"));
            }
            [] => {}
        }
        if let Some(plan) = self.as_part_of_form(cx) {
            return plan;
        }
        let then = |first: &Found, next: Self| Ok(vec![activate(cx, first)?, Task::later(move |cx| next.attempt(cx))]);
        let verbs = self.verb.iter().map(|own| own.text.as_str()).chain(["add"]);
        let in_full = Ref(verbs.clone().map(|verb| plain(&format!("{verb} {}", self.noun()))).collect());
        let by_verb = Ref(verbs.map(|verb| Description { noun: self.noun.clone(), ..plain(verb) }).collect());
        let opens = |found: &Found| {
            !self.is_opened
                && (page.data_row_of(found.node).is_none()
                    || found.is_whole()
                        && page.enclosing(found.node, Role::Row).is_none()
                        && found.name.iter().any(|(name, _)| name.wording.len() > 1))
                && !(page[found.node].submits
                    && page.form_of(found.node).is_some_and(|form| page.fields_in(form).next().is_some()))
        };
        // "New trip" says more than a bare plus does.
        let named = cx.find_where(Query::new(&in_full, Want::Command), |found| found.is_whole() && opens(found));
        let either = Ref([in_full.0.clone(), by_verb.0].concat());
        if let Ok(opener) = named.or_else(|_| cx.find_where(Query::new(&either, Want::Command), opens)) {
            return then(&opener, Self { is_opened: true, ..self.clone() });
        }
        if let Some(list) =
            self.noun.as_ref().and_then(|noun| list_link(cx, noun)).filter(|_| !self.has_seen_list && !self.is_opened)
        {
            return then(&list, Self { has_seen_list: true, ..self.clone() });
        }
        let missing =
            self.inputs.first().filter(|_| self.is_opened).and_then(|own| field_for(cx, own, Manner::Set, None).err());
        Err(missing.unwrap_or_else(|| {
            Stop::absent(format!(
                "the page has no form or button that adds a {}",
                self.noun.as_ref().map_or("record", |own| &own.text)
            ))
        }))
    }

    /// It has the first field, and the page says that it makes such records. A form that edits one has values already.
    fn is_its_form(&self, cx: Context, form: Node) -> bool {
        let page = cx.page;
        let first = match (&self.name, self.inputs.first()) {
            (Some(_), _) => self.name_field(cx, form),
            (None, input) => input.and_then(|own| field_for(cx, own, Manner::Set, Some(form)).ok()?.0.node()),
        };
        let Some(first) =
            first.filter(|own| page[*own].role != Role::Textbox || page[*own].value.is_empty() || self.is_opened)
        else {
            return false;
        };
        let button = page.submit_button(form, first);
        let names = page
            .names(first)
            .iter()
            .chain(button.into_iter().flat_map(|own| page.names(own)))
            .map(|name| name.text.as_str());
        let about = page.vocabulary.wording(&names.fold(page.topic_at(first), |text, name| format!("{text} {name}")));
        let is_for_it = page
            .vocabulary
            .wording(self.noun())
            .concepts()
            .last()
            .is_none_or(|noun| about.has(noun) || page.uses_noun(noun, Some(first)));
        let is_quick = page.fields_in(form).filter(|own| page.data_row_of(*own).is_none()).count() == 1;
        // The Tags field of an article's form adds no record of its own.
        let is_one_field = page.names(first).iter().any(|name| page.vocabulary.means_the_same(self.noun(), &name.text));
        let is_its_topic =
            page.vocabulary.wording(self.noun()).touches(&page.vocabulary.wording(&page.topic_at(first)));
        let is_for_it = is_for_it && (!is_one_field || is_quick || is_its_topic || !self.inputs.is_empty());
        let is_new = self.is_opened
            && (cx.history.activity.navigated || cx.history.is_fresh(page, first) || page[first].focused);
        let has_its_verb = self.verb.as_ref().is_some_and(|verb| {
            page.vocabulary.wording(&verb.text).concepts().iter().all(|own| about.has_form_of(own))
        });
        is_new
            || is_for_it && (has_its_verb || about.has("add") || about.has("register") || is_quick && button.is_none())
    }

    fn name_field(&self, cx: Context, form: Node) -> Option<Node> {
        let page = cx.page;
        let taken: Vec<Node> =
            self.inputs.iter().filter_map(|own| field_for(cx, own, Manner::Set, Some(form)).ok()?.0.node()).collect();
        let is_free = |own: &Node| {
            page[*own].role == Role::Textbox
                && !page[*own].readonly
                && page[*own].input_type != "password"
                && !taken.contains(own)
                && !page.is_search_box(*own)
        };
        let fields: Vec<Node> = page.fields_in(form).filter(is_free).collect();
        let labels = [self.noun().into(), format!("{} name", self.noun()), format!("{} title", self.noun())]
            .into_iter()
            .chain(NAME_FIELDS.map(String::from));
        let is_called = |field: Node, label: &str| {
            page.names(field)
                .iter()
                .any(|name| name.is_shown() && page.vocabulary.wording(label).fit(&name.wording) >= Some(Fit::Synonym))
        };
        let mut named = labels.filter_map(|label| fields.iter().copied().find(|own| is_called(*own, &label)));
        named.next().or(Some(&fields).filter(|own| own.len() == 1 && taken.is_empty()).map(|own| own[0]))
    }

    fn fill_in(&self, cx: Context, form: Node) -> Plan {
        let (page, inputs) = (cx.page, self.inputs.clone());
        let name = self.name.clone().zip(self.name_field(cx, form));
        let mut tasks = name
            .map(|(name, field)| assign(cx, &Found::at(field), &Value::Given(name), Manner::Type))
            .transpose()?
            .unwrap_or_default();
        let typed = |input: &Input| {
            let (slot, own) = field_for(cx, input, Manner::Set, Some(form)).ok()?;
            let is_text = slot.node().is_some_and(|node| {
                page[node].role == Role::Textbox && ["", "text", "email"].contains(&page[node].input_type.as_str())
            });
            if let Value::Given(value) = &own.value { is_text.then(|| value.text.clone()) } else { None }
        };
        let values: Vec<String> =
            self.name.iter().map(|own| own.text.clone()).chain(inputs.iter().filter_map(typed)).collect();
        let key = values.into_iter().find(|own| !own.is_empty() && !sayso_view::text::contains(page.text(), own));
        let handle = page[form].handle;
        let finish = move |cx: Context| {
            Ok(
                if goes_on(cx)
                    && !cx.next.is_some_and(|next| {
                        next.leaves()
                            .iter()
                            .any(|own| matches!(own, sayso_step::Clause::Reach(sayso_step::Goal::Create { .. })))
                    })
                {
                    Vec::new()
                } else {
                    vec![send(), confirm("add", Keys::default(), vec![saved(key.clone())])]
                },
            )
        };
        tasks.extend([
            Task::later(move |cx| fill(cx, &inputs, Manner::Set, Some(handle))),
            fill_twins(),
            Task::later(finish),
        ]);
        Ok(tasks)
    }

    /// "Add the tag x", where Tags is one field of a larger form. That form is not sent.
    fn as_part_of_form(&self, cx: Context) -> Option<Plan> {
        let (page, name) = (cx.page, self.name.clone().filter(|_| self.inputs.is_empty())?);
        let labels = Ref(vec![plain(self.noun()), plain(&format!("add {}", self.noun()))]);
        let field = cx
            .find_where(Query::new(&labels, Want::Fill), |found| found.is_whole() && page[found.node].value.is_empty())
            .ok()?;
        let own_boxes = page.upward(field.node).take(4).take_while(|outer| page.fields_in(*outer).count() == 1);
        let adds = |node: &Node| {
            page[*node].role == Role::Button
                && !page[*node].submits
                && page.main_name(*node).is_some_and(|name| name.wording.has("add"))
        };
        let takes_tags = page
            .upward(field.node)
            .skip(1)
            .take(3)
            .take_while(|own| page.fields_in(*own).count() == 1)
            .any(|own| page.markup(own).iter().any(|word| TAG_FIELDS.contains(&word.as_str())));
        if takes_tags && page[field.node].tag == "input" && page[field.node].field_name.is_empty() {
            let shows_it =
                lasting(Test::Text { text: name.text.clone(), place: sayso_page::Place::Content, whole: true }, false);
            let typing =
                enabled(cx, &field).map(|target| sayso_page::Action::Fill { target, value: name.text.clone() });
            return Some(typing.map(|own| vec![own.into(), Task::press("Enter"), shows_it]));
        }
        let ending = match own_boxes.flat_map(|outer| page.subtree(outer)).find(adds) {
            Some(button) => activate(cx, &Found::at(button)).map(|click| vec![click, saved(Some(name.text.clone()))]),
            None if page[field.node].role == Role::Textbox => Ok(vec![Task::check(
                Test::Value { target: field.target(page), value: name.text.clone(), whole: true },
                false,
            )]),
            None => Ok(Vec::new()),
        };
        let manner = if page.is_scripted_select(field.node) { Manner::Choose } else { Manner::Type };
        Some(assign(cx, &field, &Value::Given(name), manner).and_then(|tasks| Ok([tasks, ending?].concat())))
    }
}
