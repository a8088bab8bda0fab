//! Where each key and value stands in a file. Built only to show an error or to make an edit.

use std::ops::Range;

use serde_saphyr::granit_parser::{Event, Span, StructureStyle};

use super::yaml;
use crate::policy::{Place, Step};

#[derive(Debug, Default, Clone, Copy, PartialEq, Eq)]
pub enum Shape {
    #[default]
    Scalar,
    Map,
    List,
}

#[derive(Debug, Default)]
pub struct Node {
    /// Its key and where that stands, if it is in a map.
    pub key: Option<(String, Range<usize>)>,
    /// The value, without comments that follow it.
    pub span: Range<usize>,
    pub shape: Shape,
    /// It is written in flow style, as with `{}` or `[]`.
    pub is_flow: bool,
    pub children: Vec<Node>,
}

impl Node {
    /// Lists children only on the way to `places`, so a large file takes little memory.
    /// Text past an error of syntax is left out.
    pub fn of(text: &str, places: &[&[Step]]) -> Self {
        let mut events = yaml::events(text).map_while(Result::ok);
        Self::read(&mut events, &|| places.to_vec()).unwrap_or_default()
    }

    /// The next value, or `Err` with the span that ends its parent. The parser bounds the depth.
    fn read<'a, 'p>(
        events: &mut impl Iterator<Item = (Event<'a>, Span)>,
        places: &dyn Fn() -> Vec<&'p [Step]>,
    ) -> Result<Self, Range<usize>> {
        let (shape, style, mut span) = loop {
            let (event, span) = events.next().ok_or(0..0)?;
            let span = span.byte_range().unwrap_or_default();
            match event {
                Event::MappingStart { style, .. } => break (Shape::Map, style, span),
                Event::SequenceStart { style, .. } => break (Shape::List, style, span),
                Event::MappingEnd { .. } | Event::SequenceEnd { .. } => return Err(span),
                Event::Scalar { value, .. } => {
                    // A scalar is its own key, until its parent gives it one.
                    let key = Some((value.into(), span.clone()));
                    return Ok(Self { key, span, ..Self::default() });
                }
                Event::Alias { .. } => return Ok(Self { span, ..Self::default() }),
                _ => {}
            }
        };
        let (places, is_flow) = (places(), style == StructureStyle::Flow);
        let mut children = Vec::new();
        let close = loop {
            let key = match shape {
                Shape::Map => match Self::read(events, &Vec::new) {
                    Ok(key) => Some(key.key.unwrap_or((String::new(), key.span))),
                    Err(close) => break close,
                },
                _ => None,
            };
            let below = || {
                let here = |step: &Step| is_step(step, children.len(), &key);
                let split = places.iter().filter_map(|place| place.split_first());
                split.filter(|(step, _)| here(step)).map(|(_, rest)| rest).collect()
            };
            let child = match Self::read(events, &below) {
                Ok(value) => Self { key, ..value },
                Err(close) => break close,
            };
            span.end = child.span.end;
            if !places.is_empty() {
                children.push(child);
            }
        };
        if is_flow {
            span.end = span.end.max(close.end);
        }
        Ok(Self { key: None, span, shape, is_flow, children })
    }

    pub fn child(&self, step: &Step) -> Option<&Self> {
        let mut children = self.children.iter().enumerate();
        children.find(|(index, child)| is_step(step, *index, &child.key)).map(|(_, child)| child)
    }

    pub fn find(&self, steps: &[Step]) -> Option<&Self> {
        steps.iter().try_fold(self, Self::child)
    }

    /// The node at these steps, or the last one on the way there.
    pub fn nearest(&self, steps: &[Step]) -> &Self {
        match steps.split_first().and_then(|(step, rest)| Some((self.child(step)?, rest))) {
            Some((child, rest)) => child.nearest(rest),
            None => self,
        }
    }

    /// Its key, or its value if it has none.
    pub fn key_span(&self) -> Range<usize> {
        self.key.as_ref().map_or(&self.span, |(_, span)| span).clone()
    }

    /// What a problem at `place` is about. In `patterns` that is the key.
    pub fn underline(&self, place: &Place) -> Range<usize> {
        let is_pattern = matches!(&place.steps[..], [.., Step::Key(map), _] if map == "patterns");
        match self.shape == Shape::Scalar && !self.span.is_empty() && !is_pattern {
            true => self.span.clone(),
            false => self.key_span(),
        }
    }
}

fn is_step(step: &Step, index: usize, key: &Option<(String, Range<usize>)>) -> bool {
    match (step, key) {
        (Step::Index(wanted), None) => *wanted == index,
        // Names are trimmed when they are read.
        (Step::Key(wanted), Some((key, _))) => key.trim() == wanted.trim(),
        _ => false,
    }
}
