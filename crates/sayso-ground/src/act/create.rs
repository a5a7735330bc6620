//! "Add a user with…": open its form if need be, fill it in, and submit it.

use super::afterword::{Afterword, afterword};
use super::assign::{Value, assign, assign_all};
use super::click::activate;
use super::pairs::{Pair, Parser};
use super::{command, fill, goal, reach, split_list, submit};
use crate::Stop;
use crate::agenda::{Plan, Task};
use crate::find::{Found, Scene, Want};
use crate::page::Node;
use crate::read::Act;
use crate::words::{Class, Language, Token, Verb, text_of};
use sayso_page::Role;

/// "A new user" "hana" "with email …".
#[derive(Clone)]
struct Creation {
    act: Act,
    kind: Vec<Token>,
    /// What it is to be called; several where the step makes several.
    names: Vec<Vec<Token>>,
    details: Vec<Token>,
    /// The list of its kind has been gone to.
    on_its_list: bool,
}

pub(super) fn create(scene: Scene, act: &Act) -> Plan {
    // "Start adding a bill".
    if let Some(verb) = act
        .language
        .verb(&act.rest)
        .filter(|verb| act.base == "start" && verb.verb == Verb::Create && act.rest[0].key.ends_with("ing"))
    {
        return create(scene, &Act { base: verb.base, ..act.then(Verb::Create, &act.rest[verb.len..]) });
    }
    let creation = Creation::read(act);
    let has_values = !creation.names.is_empty() || !creation.details.is_empty() || !act.table.is_empty();
    let to_somewhere = act.language.starts(&creation.details, Class::Into).is_some()
        || creation.names.iter().any(|name| name.len() > 1 && act.language.find(name, &[Class::Into]).is_some());
    if act.table.is_empty() && act.verb == Verb::Create && (!has_values || to_somewhere || creation.details.is_empty())
    {
        match command::control(scene, act, false) {
            Ok(found) if !has_values || to_somewhere || found.is_whole() && found.scope.is_empty() => {
                return Ok(vec![activate(scene, &found)?]);
            }
            Err(crate::find::Miss::Tie(_)) if !has_values || to_somewhere => return command::command(scene, act),
            _ => {}
        }
    }
    // "Add a filter on Status", where a dropdown is labelled "Add filter".
    let label = [&[Token::word("add")], &creation.kind[..]].concat();
    let value = creation
        .names
        .first()
        .cloned()
        .unwrap_or_else(|| act.language.skip(&creation.details, &[Class::Into]).to_vec());
    if let Ok(field) = scene.find_where(act.query(&label, Want::Value), |found| {
        scene.page[found.node].tag == "select" && found.is_whole() && found.score > 85 && !value.is_empty()
    }) {
        return assign(scene, act, &field, &Value::Given(value));
    }
    if !has_values {
        let starts_it = act.language.starts(&act.rest, Class::Indefinite).is_some();
        return creation
            .opener(scene)
            .filter(|_| starts_it || scene.memory.field_on(scene.page).is_none())
            .map_or_else(|| command::command(scene, act), |found| Ok(vec![activate(scene, &found)?]));
    }
    creation.carry_out(scene, true).map_err(|stop| {
        if to_somewhere && stop.is_open { command::command(scene, act).err().unwrap_or(stop) } else { stop }
    })
}

/// Takes "as a new pet owner" out of the words, and gives its noun. "As an admin" may be a value, and stays.
fn take_kind(words: &mut Vec<Token>, language: &Language) -> Option<Token> {
    let opens = |three: &[Token]| three[0].is("as") && language.has(&three[1], Class::Indefinite) && three[2].is("new");
    let start = words.windows(3).position(opens)?;
    let is_over = |at: &usize| {
        words[*at].is_mark()
            || words[*at].is_proper()
            || language.starts_any(&words[*at..], &[Class::Using, Class::And, Class::Naming]).is_some()
    };
    let end = (start + 3..words.len()).find(is_over).unwrap_or(words.len());
    (end > start + 3).then(|| words.drain(start..end).next_back())?
}

impl Creation {
    fn read(act: &Act) -> Self {
        let language = act.language;
        // Parentheses hold details here, not asides.
        let mut words: Vec<Token> = act
            .rest
            .iter()
            .map(|token| if token.is("(") || token.is(")") { Token::word(",") } else { token.outside() })
            .collect();
        let told_kind = take_kind(&mut words, language);
        let words = language.skip(&words, &[Class::Determiner, Class::Indefinite, Class::Following]);
        let ends_kind = |at: &usize| {
            let known = |token: &Token| language.has(token, Class::Kind) || language.has(token, Class::MadeUp);
            let after_noun = *at > 0
                && language.has(&words[at - 1], Class::Kind)
                && !language.has(&words[at - 1], Class::MadeUp)
                && !known(&words[*at])
                && words.get(at + 1).is_none_or(|next| next.is_mark() || language.has(next, Class::Using));
            language.is_name(&words[*at])
                || words[*at].is_mark()
                || after_noun
                || language.starts_any(&words[*at..], &[Class::Using, Class::Naming, Class::Into]).is_some()
        };
        let (kind, rest) = words.split_at((0..words.len()).find(ends_kind).unwrap_or(words.len()));
        let rest =
            if language.starts(rest, Class::Using).is_some() { rest } else { language.skip(rest, &[Class::Naming]) };
        let listed = rest.iter().all(|token| token.quoted || token.is(",") || language.has(token, Class::And));
        let name_end = (0..rest.len()).find(|at| {
            rest[*at].is_mark()
                || language.starts(&rest[*at..], Class::Using).is_some()
                || (*at > 0 && rest[at - 1].quoted)
                || (*at == 0 && language.starts(rest, Class::Into).is_some())
        });
        let (name, details) = rest.split_at(if listed { rest.len() } else { name_end.unwrap_or(rest.len()) });
        let mut names: Vec<Vec<Token>> = if listed { split_list(name, language) } else { vec![name] }
            .into_iter()
            .filter(|name| !name.is_empty())
            .map(<[Token]>::to_vec)
            .collect();
        let mut act = act.clone();
        if act.table.iter().all(|row| row.len() == 1) {
            names.extend(std::mem::take(&mut act.table).iter().map(|row| vec![Token::quotation(&row[0])]));
        }
        let details = if act.table.is_empty() {
            language.skip_end(language.skip(details, &[Class::Using, Class::And]), &[]).to_vec()
        } else {
            Vec::new()
        };
        let kind = told_kind.map_or_else(|| language.skip(kind, &[Class::MadeUp]).to_vec(), |noun| vec![noun]);
        Self { act, kind, names, details, on_its_list: false }
    }

    /// The link or button that brings up the form.
    fn opener(&self, scene: Scene) -> Option<Found> {
        let page = scene.page;
        let verb = if page.vocabulary.wording(&self.act.base).means("register") { "register" } else { "add" };
        let words = [&[Token::word(verb)], &self.kind[..]].concat();
        let query = self.act.query(&words, Want::Command);
        let opens = |found: &Found| {
            let sends_fields = page[found.node].submits
                && page.form_of(found.node).is_some_and(|form| page.fields_in(form).next().is_some());
            // A bare "Add" is for this kind only on a page about it.
            let for_this_kind = |name: &crate::page::Name| {
                name.wording.len() > 1
                    || self.kind.is_empty()
                    || page.area_of(found.node, sayso_page::Area::Header).is_none()
                        && (found.score > 90
                            || page
                                .vocabulary
                                .wording(&text_of(&self.kind))
                                .fit(&page.vocabulary.wording(&page.topic()))
                                .is_some()
                            || name.is_shown())
            };
            !sends_fields && found.name.as_ref().is_some_and(|(name, _)| name.wording.has(verb) && for_this_kind(name))
        };
        scene.find_where(query, opens).ok()
    }

    fn carry_out(&self, scene: Scene, may_open: bool) -> Plan {
        let (this, opener) = (self.clone(), self.opener(scene).filter(|_| may_open));
        let in_open_form = scene.page.nodes().any(|node| {
            scene.page[node].submits
                && scene.page.visible(node)
                && scene.page.main_name(node).is_some_and(|name| {
                    name.wording.has("add") || name.wording.has("save") || name.wording.has("register")
                })
        });
        match (self.fill_in(scene), opener) {
            (Ok(tasks), opener) if opener.is_none() || in_open_form => Ok(tasks),
            (_, Some(opener)) => {
                Ok(vec![activate(scene, &opener)?, Task::later(move |scene| this.carry_out(scene, false))])
            }
            (Err(stop), None) if may_open => {
                // The list of such things is where one is added.
                let list = reach::list_of(scene, &self.act, &self.kind).filter(|_| !self.on_its_list).ok_or(stop)?;
                let this = Self { on_its_list: true, ..this };
                Ok(vec![activate(scene, &list)?, Task::later(move |scene| this.carry_out(scene, true))])
            }
            (plan, None) => plan,
        }
    }

    fn fill_in(&self, scene: Scene) -> Plan {
        let act = &self.act;
        let goal_act = act.then(Verb::Create, &self.details);
        let (mut tasks, mut taken) = (Vec::new(), Vec::new());
        if !act.table.is_empty() {
            tasks = fill::table_pairs(scene, act, &[])?;
        } else if !self.details.is_empty() {
            let pairs = match Parser::new(scene, &goal_act).parse(&self.details) {
                Ok(pairs) => pairs,
                Err(stop) => vec![self.lone_detail(scene).ok_or(stop)?],
            };
            let is_a_name = |pair: &&Pair| {
                matches!(pair.value, Value::MadeUp(_))
                    && pair.field_words.iter().any(|token| act.language.is_name(token))
            };
            if let Some(pair) = pairs.iter().find(is_a_name) {
                return Err(Stop::unclear(format!(
                    "it is not plain whether {} is a field or a value",
                    text_of(&pair.field_words)
                ))
                .about(&pair.field_words));
            }
            taken.extend(pairs.iter().filter_map(Pair::field));
            tasks = assign_all(scene, &goal_act, pairs)?;
        }
        if let Some((name, more)) = self.names.split_first() {
            let field = self.name_field(scene, &taken).ok_or_else(|| {
                Stop::unclear(format!("no field is plainly the one for {}", text_of(name)))
                    .about(name)
                    .help("name the field: … with title \"…\"")
            })?;
            tasks.splice(0..0, self.give_name(scene, name, field, &taken)?);
            if !more.is_empty() {
                let rest = Self { names: more.to_vec(), ..self.clone() };
                return Ok(
                    [tasks, vec![submit::send(), Task::later(move |scene| rest.carry_out(scene, true))]].concat()
                );
            }
        }
        Ok([tasks, vec![submit::fill_twins(), submit::send_unless_next(act), goal::not_refused(act)]].concat())
    }

    /// The other fields of the form that `field` is in, which may take a value that ends the words.
    fn afterword<'t>(&self, scene: Scene, words: &'t [Token], field: Node, taken: &[Node]) -> Option<Afterword<'t>> {
        let page = scene.page;
        let others = page.fields_in(page.form_of(field)?).filter(|other| *other != field && !taken.contains(other));
        afterword(page, self.act.language, words, &others.collect::<Vec<_>>())
    }

    /// `"Ann Lee" from Wales`.
    fn lone_detail(&self, scene: Scene) -> Option<Pair> {
        let told = self.afterword(scene, &self.details, self.name_field(scene, &[])?, &[])?;
        let [field] = told.fields[..] else { return None };
        (told.at == 0).then(|| Pair::of(field, told.value))
    }

    /// "From Wales" is no part of a person's name, but may well be of a book's.
    fn give_name(&self, scene: Scene, name: &[Token], field: Node, taken: &[Node]) -> Plan {
        let (act, language) = (self.act.then(Verb::Fill, &[]), self.act.language);
        let Some(told) = self.afterword(scene, name, field, taken).filter(|told| told.at > 0) else {
            return assign(scene, &act, &Found::at(field), &Value::Given(name.to_vec()));
        };
        match told.fields[..] {
            [other] if language.ends_any(&self.kind, &[Class::Actor]).is_some() => {
                assign_all(scene, &self.act, vec![Pair::of(field, &name[..told.at]), Pair::of(other, told.value)])
            }
            _ => Err(Stop::tie(format!("it is not plain whether {} is part of the name", text_of(&name[told.at..])))
                .about(name)
                .help("put the name in quotes")),
        }
    }

    /// The field for what a new thing is called: one named after its kind, a title or name, or the only one.
    fn name_field(&self, scene: Scene, taken: &[Node]) -> Option<Node> {
        let page = scene.page;
        let form = taken.first().and_then(|field| page.form_of(*field));
        let free = |node: &Node| {
            page[*node].role == Role::Textbox
                && page.visible(*node)
                && !page[*node].covered
                && !page[*node].readonly
                && !taken.contains(node)
                && !submit::is_search_box(page, *node)
                && form.is_none_or(|form| page.form_of(*node) == Some(form))
        };
        let kind = self.kind.last().map(|token| token.text.trim_end_matches('s')).unwrap_or_default();
        let fields: Vec<Node> = page.nodes().filter(free).collect();
        let called = |name: String| {
            let wording = page.vocabulary.wording(&name);
            let fitting: Vec<Node> = fields
                .iter()
                .copied()
                .filter(|node| {
                    page.names(*node).iter().any(|own| wording.fit(&own.wording) >= Some(crate::words::Fit::Synonym))
                })
                .collect();
            (fitting.len() == 1).then(|| fitting[0])
        };
        let names = [
            format!("{kind} name"),
            format!("{kind} title"),
            kind.into(),
            format!("new {kind}"),
            "title".into(),
            "name".into(),
            "summary".into(),
            "subject".into(),
        ];
        names.into_iter().find_map(called).or((fields.len() == 1).then(|| fields[0]))
    }
}
