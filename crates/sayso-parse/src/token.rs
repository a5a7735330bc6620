use sayso_step::{Form, Phrase, Span};

/// These two enclose a variable's value, which stays one word whatever spaces and quotes it holds.
pub const ATOM_START: char = '\u{f8f0}';
pub const ATOM_END: char = '\u{f8f1}';

/// Longer steps are refused.
pub const MOST_TOKENS: usize = 400;

/// A word, a quotation or a punctuation mark of a step.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Token {
    /// As written, without the quotes around it.
    pub text: String,
    /// What word lists are searched for. Empty for a quotation, which is never grammar.
    pub key: String,
    pub quoted: bool,
    /// The words of a remark in brackets, which is one token.
    pub aside: Vec<Token>,
    pub span: Span,
    /// Its capital is only that of a sentence's first word.
    pub opens_sentence: bool,
    source: String,
    space_before: String,
}

impl Token {
    pub fn word(text: &str) -> Self {
        let key = fold(text);
        let trimmed = key.trim_end_matches(['!', '?', '.']);
        let key = if trimmed.is_empty() { key.clone() } else { trimmed.to_string() };
        Self { text: text.into(), key, source: text.into(), space_before: " ".into(), ..Self::default() }
    }

    pub fn quotation(text: &str) -> Self {
        Self { key: String::new(), quoted: true, source: format!("\"{text}\""), ..Self::word(text) }
    }

    /// The words as one text that is never grammar.
    pub fn quotation_of(words: &[Self]) -> Self {
        Self { span: phrase(words).span, ..Self::quotation(&source_of(words)) }
    }

    /// Another word in this one's place.
    pub fn respelt(&self, text: &str) -> Self {
        Self {
            span: self.span,
            opens_sentence: self.opens_sentence,
            space_before: self.space_before.clone(),
            ..Self::word(text)
        }
    }

    pub fn placed_at(self, span: Span) -> Self {
        Self { span, ..self }
    }

    pub fn is_aside(&self) -> bool {
        !self.aside.is_empty()
    }

    pub fn is(&self, key: &str) -> bool {
        self.key == key
    }

    pub fn is_mark(&self) -> bool {
        matches!(self.key.as_str(), "," | ";" | ":" | "." | "-" | "=")
    }

    pub fn is_capitalised(&self) -> bool {
        !self.opens_sentence && self.text.chars().next().is_some_and(char::is_uppercase)
    }

    /// It reads as a name or a value, and not as a common word.
    pub fn is_proper(&self) -> bool {
        self.quoted
            || self.text.chars().enumerate().any(|(at, c)| {
                c.is_uppercase() && (at > 0 || !self.opens_sentence) || c.is_numeric() || "@_/.".contains(c)
            }) && !self.is_mark()
    }

    pub fn is_possessive(&self) -> bool {
        self.key.ends_with("'s")
    }
}

/// The words as the tester wrote them, quotes and all.
pub fn source_of(tokens: &[Token]) -> String {
    let text: String = tokens.iter().flat_map(|token| [token.space_before.as_str(), token.source.as_str()]).collect();
    text.trim_start().into()
}

/// The words as a name or a value. A lone quotation loses its quotes.
pub fn phrase(tokens: &[Token]) -> Phrase {
    let span = |first: &Token, last: &Token| Span { start: first.span.start, end: last.span.end };
    let is_name =
        |token: &Token| token.is_proper() || token.opens_sentence && token.text.starts_with(char::is_uppercase);
    Phrase {
        text: if let [only] = tokens { only.text.clone() } else { source_of(tokens) },
        span: tokens.first().zip(tokens.last()).map(|(first, last)| span(first, last)).unwrap_or_default(),
        form: match tokens {
            [only] if only.quoted => Form::Quoted,
            _ if tokens.iter().any(is_name) => Form::Proper,
            _ => Form::Plain,
        },
    }
}

/// As word lists spell it.
pub(crate) fn fold(text: &str) -> String {
    let plain = |c: char| match c {
        '‘' | '’' | '´' => '\'',
        '‐' | '‑' | '–' | '—' => '-',
        c => c,
    };
    text.split_whitespace().collect::<Vec<_>>().join(" ").chars().map(plain).flat_map(char::to_lowercase).collect()
}

pub fn tokenize(step: &str) -> Vec<Token> {
    let chars: Vec<char> = step.trim().chars().collect();
    let written: String = step.split([ATOM_START, ATOM_END]).step_by(2).collect::<Vec<_>>().join(" ");
    let escapes = written.contains("\\\"") && written.replace("\\\"", "").matches('"').count().is_multiple_of(2);
    let plain = |range: &[char]| -> String { range.iter().filter(|c| ![ATOM_START, ATOM_END].contains(c)).collect() };
    let (mut tokens, mut at, mut depth) = (Vec::new(), 0, 0usize);
    while at < chars.len() {
        let start = (at..chars.len()).find(|&i| !chars[i].is_whitespace()).unwrap_or(at);
        let mut token;
        let end;
        if let Some(close) = closing_quote(&chars, start, escapes) {
            end = close + 1;
            // A variable's value has no escapes or marks of its own.
            let parts = chars[start + 1..close].split(|c| [ATOM_START, ATOM_END].contains(c)).enumerate();
            let part = |(at, part)| if at % 2 == 0 { unwrap(plain(part), chars[start], escapes) } else { plain(part) };
            token = Token::quotation(&parts.map(part).collect::<String>());
            if chars[start] != ATOM_START {
                token.source = plain(&chars[start..end]);
            }
        } else {
            end = word_end(&chars, start, depth > 0);
            token = Token::word(&plain(&chars[start..end]));
        }
        depth += usize::from(token.is("(") || token.is("["));
        depth -= usize::from((token.is(")") || token.is("]")) && depth > 0);
        token.span = Span { start, end };
        token.space_before = chars[at..start].iter().collect();
        tokens.push(token);
        at = end;
        if tokens.len() > MOST_TOKENS {
            return tokens;
        }
    }
    let mut tokens = with_asides(&tokens);
    if let Some(first) = tokens.first_mut() {
        first.opens_sentence = true;
    }
    while tokens.last().is_some_and(|token| matches!(token.key.as_str(), "." | ":" | "," | ";" | "!")) {
        tokens.pop();
    }
    tokens
}

/// Makes one token of each remark in brackets.
fn with_asides(tokens: &[Token]) -> Vec<Token> {
    let (mut grouped, mut opened) = (Vec::<Token>::new(), Vec::new());
    for token in tokens {
        grouped.push(token.clone());
        if token.is("(") || token.is("[") {
            opened.push(grouped.len() - 1);
        } else if let Some(start) =
            opened.pop_if(|start| (token.is(")") || token.is("]")) && *start + 2 < grouped.len())
        {
            let all = grouped.split_off(start);
            let (words, aside) = (phrase(&all), all[1..all.len() - 1].to_vec());
            grouped.push(Token { key: String::new(), aside, span: words.span, ..all[0].respelt(&words.text) });
        }
    }
    grouped
}

/// Bold around a quotation quotes once.
fn unwrap(inner: String, opener: char, escapes: bool) -> String {
    let requoted = inner.strip_prefix(['"', '“']).and_then(|rest| rest.strip_suffix(['"', '”']));
    match requoted {
        Some(text) if opener == '`' && !text.contains('"') => text.into(),
        _ if escapes && opener == '"' => inner.replace("\\\"", "\""),
        _ => inner,
    }
}

fn closing_quote(chars: &[char], start: usize, escapes: bool) -> Option<usize> {
    let opener = chars[start];
    let closers: &[char] = match opener {
        '"' | '“' | '”' => &['"', '”', '“'],
        '„' => &['“', '”', '"'],
        '\'' | '‘' | '’' => &['\'', '’'],
        '‚' => &['‘', '’'],
        '«' => &['»'],
        '»' => &['«'],
        '「' => &['」'],
        '`' => &['`'],
        ATOM_START => &[ATOM_END],
        _ => return None,
    };
    let ends_word = |at: usize| chars.get(at).is_none_or(|c| c.is_whitespace() || ",.;:)]!?/>'’".contains(*c));
    if opener == ATOM_START {
        let close = (start..chars.len()).find(|&at| chars[at] == ATOM_END)?;
        return (word_end(chars, start, true) == close + 1).then_some(close);
    }
    let (mut in_atom, mut nested, mut fallback) = (false, 0, None);
    for at in start + 1..chars.len() {
        in_atom = (in_atom || chars[at] == ATOM_START) && chars[at] != ATOM_END;
        if in_atom || !closers.contains(&chars[at]) || (escapes && chars[at - 1] == '\\') {
            continue;
        }
        let opens = " =([".contains(chars[at - 1]) && chars.get(at + 1).is_some_and(|c| c.is_alphanumeric());
        if opens {
            nested += 1;
        } else if nested > 0 && !chars.get(at + 1).is_some_and(|c| c.is_alphanumeric()) {
            nested -= 1;
            fallback = fallback.or(ends_word(at + 1).then_some(at));
        } else if ends_word(at + 1) {
            return Some(at);
        }
    }
    fallback
}

/// Punctuation that ends a word is a token of its own; inside one, as in a URL or a number, it stays.
fn word_end(chars: &[char], start: usize, in_aside: bool) -> usize {
    if "()[],;".contains(chars[start]) {
        return start + 1;
    }
    let (mut end, mut in_atom) = (start, false);
    while end < chars.len() && (in_atom || !chars[end].is_whitespace()) {
        in_atom = (in_atom || chars[end] == ATOM_START) && chars[end] != ATOM_END;
        let quote_follows = chars.get(end + 1).is_some_and(|c| "\"“".contains(*c));
        if !in_atom && quote_follows && ":=/".contains(chars[end]) {
            return end.max(start + 1);
        }
        end += 1;
    }
    let closes_aside = |end: usize| in_aside && !chars[start..end].iter().any(|c| "([".contains(*c));
    while end > start + 1 && (",;:.".contains(chars[end - 1]) || (")]".contains(chars[end - 1]) && closes_aside(end))) {
        end -= 1;
    }
    if chars[start] == '.' && end == start + 1 { end } else { end.max(start + 1) }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn texts(step: &str) -> Vec<String> {
        tokenize(step).into_iter().map(|token| token.text).collect()
    }

    #[test]
    fn quotations_keep_their_text() {
        assert_eq!(texts(r#"enter "two  spaces" in 'Tom's box'."#), ["enter", "two  spaces", "in", "Tom's box"]);
        assert_eq!(texts(r#"type "C:\data\" in "" now"#), ["type", r"C:\data\", "in", "", "now"]);
        assert_eq!(texts(r#"see "say \"hi\" twice""#), ["see", r#"say "hi" twice"#]);
        assert_eq!(texts(r#"see "say "hi" twice" there"#), ["see", r#"say "hi" twice"#, "there"]);
    }

    #[test]
    fn a_variable_is_one_word_whatever_it_holds() {
        let step = format!("enter {ATOM_START}a\" in \"b{ATOM_END} in \"x{ATOM_START}\" {ATOM_END}\"");
        assert_eq!(texts(&step), ["enter", "a\" in \"b", "in", "x\" "]);
        let step = format!("\"{ATOM_START}a\\\"b{ATOM_END}\" `{ATOM_START}\"c\"{ATOM_END}`");
        assert_eq!(texts(&step), ["a\\\"b", "\"c\""]);
    }

    #[test]
    fn punctuation_inside_a_word_stays() {
        assert_eq!(texts("open /a.php?x=1,2 (at 14:30), ok."), ["open", "/a.php?x=1,2", "(at 14:30)", ",", "ok"]);
    }
}
