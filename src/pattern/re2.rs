//! Parses a regex with RE2's meaning of `\w`, `\d`, `\s` and `\b`, which is ASCII only.

use std::convert::Infallible;

use regex_syntax::{
    ast::{self, AssertionKind, Ast, ClassPerl, ClassPerlKind, ClassSetItem, Span},
    hir::Hir,
};

use super::describe_syntax_error;

pub(crate) fn parse_re2(pattern: &str) -> Result<Hir, String> {
    let ast = ast::parse::Parser::new().parse(pattern).map_err(|error| error.kind().to_string())?;
    let Ok(replacements) = ast::visit(&ast, AsciiReplacements(Vec::new()));
    let mut rewritten = pattern.to_owned();
    for (span, replacement) in replacements.iter().rev() {
        rewritten.replace_range(span.start.offset..span.end.offset, replacement);
    }
    regex_syntax::parse(&rewritten).map_err(describe_syntax_error)
}

/// The spans to replace, in order, each with its ASCII form.
struct AsciiReplacements(Vec<(Span, String)>);

impl AsciiReplacements {
    fn push_class(&mut self, class: &ClassPerl) {
        let members = match class.kind {
            ClassPerlKind::Digit => "0-9",
            ClassPerlKind::Space => r"\t\n\f\r\x20",
            ClassPerlKind::Word => "0-9A-Za-z_",
        };
        self.0.push((class.span, format!("[{}{members}]", if class.negated { "^" } else { "" })));
    }
}

impl ast::Visitor for AsciiReplacements {
    type Output = Vec<(Span, String)>;
    type Err = Infallible;

    fn finish(self) -> Result<Self::Output, Infallible> {
        Ok(self.0)
    }

    fn visit_pre(&mut self, node: &Ast) -> Result<(), Infallible> {
        match node {
            Ast::ClassPerl(class) => self.push_class(class),
            Ast::Assertion(assertion)
                if matches!(
                    assertion.kind,
                    AssertionKind::WordBoundary | AssertionKind::NotWordBoundary
                ) =>
            {
                self.0.push((assertion.span, format!("(?-u:{node})")));
            }
            _ => {}
        }
        Ok(())
    }

    fn visit_class_set_item_pre(&mut self, item: &ClassSetItem) -> Result<(), Infallible> {
        if let ClassSetItem::Perl(class) = item {
            self.push_class(class);
        }
        Ok(())
    }
}
