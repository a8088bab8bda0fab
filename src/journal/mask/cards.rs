//! Finds payment card numbers.

use std::{ops::Range, sync::LazyLock};

use regex::Regex;

use crate::pattern::regex;

/// The issuer prefixes and lengths of Visa, Mastercard, Mir, Discover, UnionPay, JCB, American Express and Diners Club.
pub const CARD_PATTERN: &str = r"(?-u:\b(?:(?:4\d{3}|5[1-5]\d\d|2[2-7]\d\d|6011|6[245]\d\d|35\d\d)(?:[ -]?\d{4}){3}|3[47]\d\d[ -]?\d{6}[ -]?\d{5}|3[068]\d\d[ -]?\d{6}[ -]?\d{4})\b)";

static CARD: LazyLock<Regex> = LazyLock::new(|| regex(CARD_PATTERN));

pub fn find_card_numbers(text: &str) -> impl Iterator<Item = Range<usize>> {
    let is_card = |number: &regex::Match| {
        let (before, after) = text.as_bytes().split_at(number.start());
        // Part of a decimal fraction, or of an identifier such as a UUID.
        let is_fragment = matches!(before, [.., b'0'..=b'9', b'.' | b'-'])
            || matches!(after[number.len()..], [b'.' | b'-', b'0'..=b'9', ..]);
        !is_fragment && passes_luhn_check(number.as_str())
    };
    CARD.find_iter(text).filter(is_card).map(|number| number.range())
}

fn passes_luhn_check(number: &str) -> bool {
    let digits = number.chars().rev().filter_map(|character| character.to_digit(10));
    let weighted = digits.zip([1, 2].into_iter().cycle()).map(|(digit, weight)| digit * weight);
    weighted.map(|product| product / 10 + product % 10).sum::<u32>().is_multiple_of(10)
}
