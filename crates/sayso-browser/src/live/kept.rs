//! Whether a field holds the value that it was given.

/// A mask may add or change punctuation and spacing, so long as the value still says the same.
pub fn kept(wanted: &str, held: &str) -> bool {
    let (wanted, held) = (wanted.replace("\r\n", "\n"), held.replace("\r\n", "\n"));
    if wanted == held {
        return true;
    }
    let ((wanted_letters, wanted_marks), (held_letters, held_marks)) = (split(&wanted), split(&held));
    if wanted_letters.is_empty() {
        // An empty mask shows its skeleton.
        return wanted.is_empty() && held_letters.is_empty();
    }
    if let (Some(wanted), Some(held)) = (amount(&wanted), amount(&held)) {
        return wanted == held;
    }
    let only_grouped = wanted.starts_with(|c: char| c.is_ascii_digit() || c == '(')
        && wanted.chars().all(|c| c.is_ascii_digit() || " -()/".contains(c));
    wanted_letters == held_letters && (only_grouped || wanted_marks.iter().all(|mark| held_marks.contains(mark)))
}

/// The letters and digits, and after how many of them each punctuation mark stands.
fn split(text: &str) -> (Vec<char>, Vec<usize>) {
    let (mut letters, mut marks) = (Vec::new(), Vec::new());
    for character in text.chars() {
        if character.is_alphanumeric() {
            letters.push(character);
        } else if !character.is_whitespace() {
            marks.push(letters.len());
        }
    }
    (letters, marks)
}

/// The sign, whole part and fraction of a sum of money, where a moved point or a lost sign changes the value.
fn amount(text: &str) -> Option<(bool, String, String)> {
    let text: String = text.chars().filter(|&c| !c.is_whitespace() && !"$€£¥%".contains(c)).collect();
    let digits = text.trim_start_matches('-');
    if !digits.chars().all(|c| c.is_ascii_digit() || ".,'".contains(c)) {
        return None;
    }
    let (whole, fraction) = digits.rsplit_once(['.', ',']).filter(|(_, last)| last.len() <= 2).unwrap_or((digits, ""));
    let thousands = whole.split(['.', ',', '\'']).skip(1).all(|group| group.len() == 3);
    let whole = whole.chars().filter(char::is_ascii_digit).collect();
    thousands.then(|| (text.starts_with('-'), whole, fraction.trim_end_matches('0').to_owned()))
}

#[cfg(test)]
mod tests {
    use super::kept;

    #[test]
    fn a_mask_may_dress_a_value() {
        for (wanted, held) in [
            ("5551234567", "(555) 123-4567"),
            ("555-123-4567", "5551234567"),
            ("01/02/2030", "01.02.2030"),
            ("0123456789", "01.23.45.67.89"),
            ("4111111111111111", "4111 1111 1111 1111"),
            ("1250", "$1,250.00"),
            ("", "(___) ___-____"),
            (" a@b.test ", "a@b.test"),
        ] {
            assert!(kept(wanted, held), "{wanted} as {held}");
        }
    }

    #[test]
    fn it_may_not_change_it() {
        for (wanted, held) in [
            ("1250", "12.50"),
            ("1.5", "15"),
            ("-5", "5"),
            ("O'Brien", "OBrien"),
            ("abcdef", "abc"),
            ("abc", "ABC"),
            ("!!!", ""),
            ("", "old"),
        ] {
            assert!(!kept(wanted, held), "{wanted} as {held}");
        }
    }
}
