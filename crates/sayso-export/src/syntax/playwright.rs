//! Playwright's locators, which read alike in TypeScript and in Python.

use super::{Syntax, Writer};
use crate::model::{Element, Fragment, Locator, Text};
use sayso_page::{By, Hop};

/// Past this, a locator gets a name of its own.
const LONGEST_INLINE: usize = 84;

struct Link {
    code: String,
    /// Prettier puts each call on a line of its own in a chain of three that has such a one.
    is_complex: bool,
    /// For a name.
    words: String,
}

/// How one language writes a call.
pub struct Spelling<'s> {
    pub syntax: &'s dyn Syntax,
    pub is_python: bool,
}

impl Spelling<'_> {
    fn call(&self, method: &str, first: Option<String>, options: &[(&str, String)]) -> String {
        let option = |(name, value): &(&str, String)| match self.is_python {
            true => format!("{name}={}", if value == "true" { "True" } else { value }),
            false => format!("{}: {value}", self.syntax.name(name, false)),
        };
        let options = Some(options.iter().map(option).collect::<Vec<_>>().join(", ")).filter(|own| !own.is_empty());
        let options = options.map(|own| if self.is_python { own } else { format!("{{ {own} }}") });
        format!(
            ".{}({})",
            self.syntax.name(method, false),
            first.into_iter().chain(options).collect::<Vec<_>>().join(", ")
        )
    }

    fn links(&self, own: &Locator) -> Vec<Link> {
        let (syntax, exact) = (self.syntax, Vec::from_iter((!own.partial).then(|| ("exact", "true".to_string()))));
        let text = Some(syntax.text(&own.text));
        let code = match own.by {
            By::Role if own.text.0.is_empty() => self.call("get_by_role", Some(syntax.quote(&own.role)), &[]),
            By::Role => self.call(
                "get_by_role",
                Some(syntax.quote(&own.role)),
                &[vec![("name", syntax.text(&own.text))], exact].concat(),
            ),
            By::Label => self.call("get_by_label", text, &exact),
            By::Placeholder => self.call("get_by_placeholder", text, &exact),
            By::Text => self.call("get_by_text", text, &exact),
            By::Title => self.call("get_by_title", text, &exact),
            By::TestId => self.call("get_by_test_id", text, &[]),
            By::Css | By::Xpath => self.call("locator", text, &[]),
        };
        let noun = match own.by {
            By::Role => own.role.replace("listitem", "item"),
            By::Label | By::Placeholder => "field".into(),
            By::Text | By::Title => "text".into(),
            By::Css if words(&own.text).len() < 16 && words(&own.text).len() > 4 => words(&own.text),
            _ => "container".into(),
        };
        let called = own
            .having
            .iter()
            .chain(&own.mentioning)
            .chain(Some(&own.text).filter(|_| !matches!(own.by, By::Css | By::Xpath)));
        let name = format!("{} {noun}", called.map(words).next().unwrap_or_default());
        let link = |code, is_complex| Link { code, is_complex, words: name.clone() };
        let whole = |text: &Text| {
            format!("page{}", self.call("get_by_text", Some(syntax.text(text)), &[("exact", "true".into())]))
        };
        let any_text = if self.is_python { r#"re.compile(r"\S")"# } else { r"/\S/" };
        let having = own.having.iter().map(|text| (("has", whole(text)), true));
        let lacking = own.lacking.iter().map(|text| (("has_not", whole(text)), true));
        let mentioning = own.mentioning.iter().map(|text| {
            (("has_text", if text.0.is_empty() { any_text.into() } else { syntax.text(text) }), text.0.len() > 1)
        });
        let mut filters: Vec<(Vec<(&str, String)>, bool)> =
            having.chain(lacking).chain(mentioning).map(|(own, is_complex)| (vec![own], is_complex)).collect();
        if own.visible {
            filters.extend(filters.is_empty().then(Default::default));
            filters.iter_mut().take(1).for_each(|(options, _)| options.push(("visible", "true".into())));
        }
        let place = own.nth.map(|nth| match nth {
            0 | -1 => format!(".{}{}", if nth == 0 { "first" } else { "last" }, if self.is_python { "" } else { "()" }),
            _ => format!(".nth({nth})"),
        });
        let filters =
            filters.into_iter().map(|(options, is_complex)| link(self.call("filter", None, &options), is_complex));
        [link(code, own.by == By::Role && own.text.0.len() > 1)]
            .into_iter()
            .chain(filters)
            .chain(place.map(|own| link(own, false)))
            .collect()
    }

    pub fn element(&self, element: &Element, writer: &mut Writer) -> String {
        let frame = |hop: &Hop| match hop {
            Hop::Frame(css) => Some(self.call("frame_locator", Some(self.syntax.quote(css)), &[])),
            Hop::Shadow(css) => Some(self.call("locator", Some(self.syntax.quote(css)), &[]))
                .filter(|_| element.locators.first().is_some_and(|own| own.by == By::Css)),
        };
        let hops: String = element.through.iter().filter_map(frame).collect();
        let root = if hops.is_empty() { "page".into() } else { writer.local("frame", format!("page{hops}")) };
        let (mut code, mut chain) = (root.clone(), Vec::<Link>::new());
        let mut name = |code: &mut String, chain: &mut Vec<Link>| {
            *code = writer.local(&chain.pop().map(|own| own.words).unwrap_or_default(), code.clone());
            chain.clear();
        };
        let is_crowded = |chain: &[Link]| chain.len() > 1 && chain.iter().any(|own| own.is_complex);
        for own in &element.locators {
            let links = self.links(own);
            if !chain.is_empty()
                && (links.iter().any(|own| own.is_complex) || code.len() + links[0].code.len() > LONGEST_INLINE + 20)
            {
                name(&mut code, &mut chain);
            }
            for mut link in links {
                if is_crowded(&chain) || chain.len() > 1 && link.is_complex {
                    name(&mut code, &mut chain);
                }
                // What a filter has must be looked for in the same frame.
                if link.is_complex && element.through.iter().any(|own| matches!(own, Hop::Frame(_))) {
                    link.code =
                        link.code.replacen("page.", &format!("{root}."), usize::from(link.code.starts_with(".filter")));
                }
                code += &link.code;
                chain.push(link);
            }
        }
        if is_crowded(&chain) || code.len() > LONGEST_INLINE {
            name(&mut code, &mut chain);
        }
        code
    }
}

/// The first few, for a name.
fn words(text: &Text) -> String {
    let piece = |own: &Fragment| match own {
        Fragment::Literal(own) | Fragment::Parameter(own) | Fragment::Variable(own) => own.clone(),
        Fragment::Secret(_) => String::new(),
    };
    let all = text.0.iter().map(piece).collect::<Vec<_>>().join(" ");
    all.split(|c: char| !c.is_alphanumeric()).filter(|own| !own.is_empty()).take(3).collect::<Vec<_>>().join(" ")
}
