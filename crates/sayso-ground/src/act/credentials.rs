//! The user and password in the words of a log-in step.

use crate::find::Scene;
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
        let labels_password = act.rest.iter().any(|token| means(token, &["password"]));
        let split = |token: &Token| match token.text.split_once('/') {
            Some((user, password)) if !token.quoted && !labels_password && !user.is_empty() && !password.is_empty() => {
                vec![Token::loose(user), Token::loose(password)]
            }
            _ => vec![token.clone()],
        };
        let words: Vec<Token> = act.rest.iter().flat_map(split).collect();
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
