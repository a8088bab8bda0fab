//! Seeded text from a grammar.

use rand::{RngExt, SeedableRng, rngs::StdRng, seq::IndexedRandom};

/// Each nonterminal, with its productions. A production refers to the nonterminal `W` as `‹W›`.
pub type Grammar<'a> = &'a [(char, &'a [&'a str])];

/// `SIDEGATE_TEST_SCALE` multiplies `count`, for a longer run.
pub fn create_rngs(count: u64) -> impl Iterator<Item = StdRng> {
    let scale = std::env::var("SIDEGATE_TEST_SCALE").map_or(1, |scale| scale.parse().unwrap());
    (0..count * scale).map(StdRng::seed_from_u64)
}

/// Replaces the nonterminals of `template`. The command `C` becomes the simple command `S` at
/// `depth` 0, and `Q` is a `C` in single quotes.
pub fn expand_template(rng: &mut StdRng, grammar: Grammar, template: &str, depth: usize) -> String {
    let mut parts = template.split(['‹', '›']);
    let mut text = parts.next().unwrap().to_owned();
    while let (Some(name), Some(literal)) = (parts.next(), parts.next()) {
        text += &expand_nonterminal(rng, grammar, name.parse().unwrap(), depth);
        text += literal;
    }
    text
}

fn expand_nonterminal(rng: &mut StdRng, grammar: Grammar, name: char, depth: usize) -> String {
    let (name, depth) = match name {
        'Q' => {
            let command = expand_nonterminal(rng, grammar, 'C', depth);
            return format!("'{}'", command.replace('\'', r"'\''"));
        }
        'C' if depth == 0 || rng.random_ratio(1, 5) => ('S', 0),
        'C' => ('C', depth - 1),
        _ => (name, depth),
    };
    let (_, productions) = grammar.iter().find(|(other, _)| *other == name).unwrap();
    let production = productions.choose(rng).unwrap();
    expand_template(rng, grammar, production, depth)
}
