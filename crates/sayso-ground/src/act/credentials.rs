//! The user and password in the words of a step.

use super::assign::{Value, assign};
use crate::agenda::Plan;
use crate::find::{Found, Scene};
use crate::page::{Node, Page};
use crate::read::Act;
use crate::words::{Class, Token};

pub(super) const IDENTIFIERS: [&str; 5] = ["username", "user", "email", "login", "account"];

const GRAMMAR: [Class; 13] = {
    use Class::*;
    [Determiner, And, Into, With, Using, Filler, Page, Reflexive, Wrong, Malformed, Of, Form, MadeUp]
};

#[derive(Clone)]
pub(super) struct Credentials {
    pub user: String,
    pub password: String,
    /// The words for any further fields: "and database shop".
    pub more: Vec<Token>,
}

impl Credentials {
    pub fn read(scene: Scene, act: &Act) -> Option<Self> {
        let language = act.language;
        let means = |token: &Token, concepts: &[&str]| {
            !token.quoted && concepts.iter().any(|concept| scene.page.vocabulary.wording(&token.key).means(concept))
        };
        let is_grammar = |token: &Token| {
            let empty = ["credentials", "name", "address", "/"].contains(&token.key.as_str());
            token.is_mark() || empty || language.only(std::slice::from_ref(token), &GRAMMAR) && !token.is("test")
        };
        let said = with_usual_labels(scene, act, is_grammar);
        let labels_password = said.iter().any(|token| means(token, &["password"]));
        let split = |token: &Token| match token.text.split_once('/') {
            Some((user, password)) if !token.quoted && !labels_password && !user.is_empty() && !password.is_empty() => {
                vec![Token::loose(user), Token::loose(password)]
            }
            _ => vec![token.clone()],
        };
        let words: Vec<Token> = said.iter().flat_map(split).collect();
        let content: Vec<usize> = (0..words.len()).filter(|at| !is_grammar(&words[*at])).collect();
        // A label counts only if a value follows it, since a user may be called "user".
        let after = |label: usize| content.iter().copied().find(|at| *at > label);
        let labelled = |concepts: &[&str]| {
            content
                .iter()
                .copied()
                .filter(|at| means(&words[*at], concepts))
                .find_map(|label| Some((label, after(label)?)))
        };
        let password = labelled(&["password"]).filter(|_| content.len() > 2);
        let is_password = |at: usize| password.is_some_and(|(label, value)| at == label || at == value);
        let free: Vec<usize> = content.iter().copied().filter(|at| !is_password(*at)).collect();
        let by_label =
            labelled(&IDENTIFIERS).filter(|(_, value)| !is_password(*value) && (password.is_some() || free.len() > 2));
        let by_as = || {
            let mut named = free.iter().copied().filter(|at| {
                words[..*at].iter().any(|token| language.has(token, Class::As) && !language.has(token, Class::Near))
            });
            let (first, second) = (named.next()?, named.next());
            // "As the administrator ann".
            let is_title = language.has(&words[first], Class::Actor)
                && second == Some(first + 1)
                && (password.is_some() || free.len() > 2);
            Some((first, if is_title { first + 1 } else { first }))
        };
        let (user_label, user) = by_label.or_else(by_as).or(free.first().map(|at| (*at, *at)))?;
        let (password_label, password) = password.or_else(|| after(user).map(|at| (at, at)))?;
        let taken = |at: usize| (user_label..=user).contains(&at) || (password_label..=password).contains(&at);
        let rest: Vec<Token> = content.iter().filter(|at| !taken(**at)).map(|at| words[*at].clone()).collect();
        let only_labels = means(&words[password], &["password"])
            && password_label == password
            && means(&words[user], &IDENTIFIERS[..1]);

        (!only_labels).then(|| Self {
            user: words[user].text.clone(),
            password: words[password].text.clone(),
            more: rest,
        })
    }
}

/// "Enter the credentials ann / x" fills the log-in form, and does not send it. Wrong ones can be made up.
pub(super) fn enter(scene: Scene, act: &Act) -> Option<Plan> {
    let (page, language) = (scene.page, act.language);
    let names_them =
        |token: &Token| token.is("credentials") || !token.quoted && page.vocabulary.wording(&token.key).means("login");
    act.rest.iter().find(|token| names_them(token))?;
    let password = super::password_field(page)?;
    let user = field_before(page, password)?;
    let is_wrong = language.find(&act.rest, &[Class::Wrong, Class::Malformed]).is_some();
    let values = if is_wrong && act.rest.last()?.is("credentials") {
        [Value::MadeUp("other-"), Value::MadeUp("other-")]
    } else {
        let is_place = |token: &Token| names_them(token) || token.is("two") || language.has(token, Class::Field);
        let words: Vec<Token> = act.rest.iter().filter(|token| !is_place(token)).cloned().collect();
        let given = Credentials::read(scene, &act.then(act.verb, &words)).filter(|given| given.more.is_empty())?;
        let joins = |token: &Token| token.text.contains('/') || token.is(",") || language.has(token, Class::And);
        (words.iter().any(joins) && words.iter().any(Token::is_proper)).then_some(())?;
        [given.user, given.password].map(|text| Value::Given(vec![Token::quotation(&text)]))
    };
    let each =
        [user, password].into_iter().zip(values).map(|(field, value)| assign(scene, act, &Found::at(field), &value));
    Some(each.collect::<Result<Vec<_>, _>>().map(|tasks| tasks.concat()))
}

fn field_before(page: &Page, password: Node) -> Option<Node> {
    page.fields_in(page.form_of(password)?).take_while(|field| *field < password).last()
}

/// The words, with "username" and "password" where they give a value under the form's own label for either.
fn with_usual_labels(scene: Scene, act: &Act, is_grammar: impl Fn(&Token) -> bool) -> Vec<Token> {
    let (page, mut words) = (scene.page, act.rest.clone());
    let Some(password) = super::password_field(page) else { return words };
    for (field, usual) in [(Some(password), "password"), (field_before(page, password), "username")] {
        let Some(label) = field.and_then(|field| page.main_name(field)).filter(|name| name.is_shown()) else {
            continue;
        };
        if label.wording.has("password") || IDENTIFIERS.iter().any(|concept| label.wording.has(concept)) {
            continue;
        }
        let is_part = |token: &Token| {
            !token.quoted && !is_grammar(token) && page.vocabulary.wording(&token.text).fit(&label.wording).is_some()
        };
        let Some(start) = words.iter().position(is_part) else { continue };
        let end = start + words[start..].iter().take_while(|token| is_part(token)).count();
        if words.get(end).is_some_and(|value| !is_grammar(value)) {
            words.splice(start..end, [Token::word(usual)]);
        }
    }
    words
}
