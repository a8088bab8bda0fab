//! Rules out nearly every star pattern that a text does not match, in one instruction.

use super::star::fold_byte;

/// A small Bloom filter of the pairs of adjacent bytes in a text, after [`fold_byte`].
///
/// A text that matches a pattern holds every pair that the pattern spells out, so it has every bit
/// that the pattern has.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Signature(pub u32);

impl Signature {
    pub fn of_text(text: &str) -> Self {
        Self(pairs(text).fold(0, |bits, (a, b)| bits | bit(a, b)))
    }

    pub fn of_pattern(pattern: &str) -> Self {
        Self(
            pairs(pattern)
                .fold(0, |bits, (a, b)| bits | if a == b'*' || b == b'*' { 0 } else { bit(a, b) }),
        )
    }

    /// False only if the pattern cannot match the text.
    pub fn fits(self, text: Self) -> bool {
        self.0 & !text.0 == 0
    }
}

fn pairs(text: &str) -> impl Iterator<Item = (u8, u8)> {
    text.as_bytes().windows(2).map(|pair| (pair[0], pair[1]))
}

fn bit(a: u8, b: u8) -> u32 {
    let folded = u32::from(u16::from_le_bytes([fold_byte(a), fold_byte(b)]));
    1 << (folded.wrapping_mul(0x9E37_79B1) >> 27)
}
