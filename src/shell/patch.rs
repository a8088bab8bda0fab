//! The files that a patch changes.

use std::borrow::Cow;

use super::{
    AccessKind::{self, Delete, Read, Write},
    parse::decode_c_escapes,
};

type PatchedFiles<'p> = Vec<(Cow<'p, str>, AccessKind)>;

/// Reads unified diffs and the `*** Begin Patch` format. Either can quote the other, so both count.
pub fn find_patched_files(patch: &str) -> PatchedFiles<'_> {
    let mut files = parse_unified_diff(patch);
    if patch.lines().any(|line| line.trim() == "*** Begin Patch") {
        files.extend(parse_envelope(patch).into_iter().map(|(path, access)| (path.into(), access)));
    }
    files.dedup();
    files
}

fn parse_envelope(patch: &str) -> Vec<(&str, AccessKind)> {
    let mut files: Vec<(&str, AccessKind)> = Vec::new();
    for (header, path) in
        patch.lines().filter_map(|line| line.trim().strip_prefix("*** ")?.split_once(':'))
    {
        match header {
            "Add File" | "Update File" => files.push((path.trim(), Write)),
            "Delete File" => files.push((path.trim(), Delete)),
            "Move to" => {
                let source = files.last().map(|&(source, _)| [(source, Read), (source, Delete)]);
                files.extend(source.into_iter().flatten().chain([(path.trim(), Write)]));
            }
            _ => {}
        }
    }
    files
}

fn parse_unified_diff(patch: &str) -> PatchedFiles<'_> {
    const GIT_HEADERS: [(&str, &[AccessKind]); 4] = [
        ("rename from ", &[Read, Delete]),
        ("rename to ", &[Write]),
        ("copy from ", &[Read]),
        ("copy to ", &[Write]),
    ];
    let mut files = Vec::new();
    for (line, next) in patch.lines().zip(patch.lines().skip(1).chain([""])) {
        if let Some((old, new)) = line.strip_prefix("--- ").zip(next.strip_prefix("+++ ")) {
            match (parse_header_path(old, "a/"), parse_header_path(new, "b/")) {
                (old, new) if new == "/dev/null" => files.push((old, Delete)),
                (old, new) if old == "/dev/null" => files.push((new, Write)),
                (old, new) => files.extend([(old, Write), (new, Write)]),
            }
        }
        // Only this line names an empty or binary file, or one whose mode changes.
        if let Some(both) = line.strip_prefix("diff --git ")
            && let Some((old, new)) = both.split_at_checked(both.len() / 2)
            && parse_header_path(old, "a/") == parse_header_path(new, "b/")
        {
            let access = if next.starts_with("deleted file") { Delete } else { Write };
            files.push((parse_header_path(old, "a/"), access));
        }
        for (header, accesses) in GIT_HEADERS {
            if let Some(path) = line.strip_prefix(header) {
                files.extend(accesses.iter().map(|&access| (parse_header_path(path, ""), access)));
            }
        }
    }
    files
}

/// Returns the path in a header, without its quotes, its time and the `side` that git puts before it.
fn parse_header_path<'p>(header: &'p str, side: &str) -> Cow<'p, str> {
    let path = header.split('\t').next().unwrap_or(header).trim();
    match path.strip_prefix('"').and_then(|quoted| decode_c_escapes(quoted.trim_end_matches('"'))) {
        Some(path) => path.strip_prefix(side).unwrap_or(&path).to_owned().into(),
        None => path.strip_prefix(side).unwrap_or(path).into(),
    }
}
