//! Tag expressions: `@smoke and not (@slow or wip)`.

use std::iter::Peekable;
use std::str::{FromStr, SplitWhitespace};
use thiserror::Error;

/// Keeps parsing and matching, which both recurse, far from the end of the stack.
const MAX_TOKENS: usize = 500;

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum TagExpression {
    /// Without the `@`, which is optional.
    Tag(String),
    Not(Box<Self>),
    And(Box<Self>, Box<Self>),
    Or(Box<Self>, Box<Self>),
}

#[derive(Debug, Clone, PartialEq, Eq, Error)]
pub enum TagExpressionError {
    #[error("a tag is missing at the end")]
    MissingTag,
    #[error("expected a tag, but found \"{0}\"")]
    NotATag(String),
    #[error("expected \"and\" or \"or\" before \"{0}\"")]
    MissingOperator(String),
    #[error("the parentheses do not match")]
    Parentheses,
    #[error("the expression is too long")]
    TooLong,
}

impl TagExpression {
    /// `tags` have no `@`.
    pub fn matches(&self, tags: &[String]) -> bool {
        match self {
            Self::Tag(tag) => tags.contains(tag),
            Self::Not(inner) => !inner.matches(tags),
            Self::And(left, right) => left.matches(tags) && right.matches(tags),
            Self::Or(left, right) => left.matches(tags) || right.matches(tags),
        }
    }
}

impl FromStr for TagExpression {
    type Err = TagExpressionError;

    fn from_str(text: &str) -> Parsed {
        let spaced = text.replace('(', " ( ").replace(')', " ) ");
        if spaced.split_whitespace().count() > MAX_TOKENS {
            return Err(TagExpressionError::TooLong);
        }
        let mut tokens = spaced.split_whitespace().peekable();
        let expression = any_of(&mut tokens)?;
        match tokens.next() {
            None => Ok(expression),
            Some(")") => Err(TagExpressionError::Parentheses),
            Some(token) => Err(TagExpressionError::MissingOperator(token.into())),
        }
    }
}

type Tokens<'a> = Peekable<SplitWhitespace<'a>>;
type Parsed = Result<TagExpression, TagExpressionError>;

fn take(tokens: &mut Tokens, word: &str) -> bool {
    tokens.next_if(|token| token.eq_ignore_ascii_case(word)).is_some()
}

fn any_of(tokens: &mut Tokens) -> Parsed {
    let left = all_of(tokens)?;
    Ok(if take(tokens, "or") { TagExpression::Or(left.into(), any_of(tokens)?.into()) } else { left })
}

fn all_of(tokens: &mut Tokens) -> Parsed {
    let left = operand(tokens)?;
    Ok(if take(tokens, "and") { TagExpression::And(left.into(), all_of(tokens)?.into()) } else { left })
}

fn operand(tokens: &mut Tokens) -> Parsed {
    if take(tokens, "not") {
        return Ok(TagExpression::Not(operand(tokens)?.into()));
    }
    if take(tokens, "(") {
        let inner = any_of(tokens)?;
        return match tokens.next() {
            Some(")") => Ok(inner),
            Some(token) => Err(TagExpressionError::MissingOperator(token.into())),
            None => Err(TagExpressionError::Parentheses),
        };
    }
    let token = tokens.next().ok_or(TagExpressionError::MissingTag)?;
    // `@a,@b` and `~@a` are an older syntax. Taken as tags, they would select the wrong scenarios.
    let reserved = [")", "and", "or", "@"].iter().any(|word| token.eq_ignore_ascii_case(word));
    if reserved || token.contains(',') || token.starts_with(['~', '!']) {
        return Err(TagExpressionError::NotATag(token.into()));
    }
    Ok(TagExpression::Tag(token.strip_prefix('@').unwrap_or(token).into()))
}
