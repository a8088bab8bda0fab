//! The index's entries, and the pages that hold them.
//!
//! A row costs a database more than a decision costs a sidecar, so many postings share one.

use bytes::Buf;

use super::terms::Term;

/// Says that a block has entries with a term.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Posting {
    pub term: Term,
    pub block: i64,
    /// The block's times run from `latest - span` to `latest`.
    pub latest: i64,
    pub span: i64,
    /// Exact for the term of an agent, which each entry has once.
    pub entries: i64,
}

/// Databases hold this layout, little-endian: the term and `latest` in eight bytes each, the block's
/// distance from its part in four, the span in three and the entries in one.
pub const POSTING_BYTES: usize = 24;

/// On average. About what a page of SQLite holds.
const PAGE_POSTINGS: usize = 150;

/// A page's id is that of its part, with the page's number in this many bits below it.
pub const PAGE_BITS: u32 = 16;

/// Deals the `total` postings of a part out to pages. A term is on the page numbered `term % pages`.
pub fn to_pages(part: i64, total: usize, postings: impl Iterator<Item = Posting>) -> Vec<Vec<u8>> {
    let count = total.div_ceil(PAGE_POSTINGS).clamp(1, 1 << PAGE_BITS);
    let empty = || Vec::with_capacity(PAGE_POSTINGS * POSTING_BYTES * 5 / 4);
    let mut pages: Vec<_> = std::iter::repeat_with(empty).take(count).collect();
    postings.for_each(|Posting { term, block, latest, span, entries }| {
        let words = [term, latest, entries.min(255) << 56 | span << 32 | (block - part)];
        pages[(term % count as i64) as usize]
            .extend_from_slice(words.map(i64::to_le_bytes).as_flattened());
    });
    pages
}

pub fn of_page(id: i64, page: &[u8]) -> impl Iterator<Item = Posting> {
    page.as_chunks::<POSTING_BYTES>().0.iter().map(move |bytes| {
        let mut bytes = &bytes[..];
        Posting {
            term: bytes.get_i64_le(),
            latest: bytes.get_i64_le(),
            block: (id >> PAGE_BITS) + i64::from(bytes.get_u32_le()),
            span: bytes.get_uint_le(3) as i64,
            entries: bytes.get_u8().into(),
        }
    })
}
