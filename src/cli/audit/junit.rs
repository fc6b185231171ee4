//! The result of an audit as JUnit XML. A wrong answer is a failure there, and all else that fails is an error.

use std::time::Duration;

use gamecert::audit::Kind;

use super::summary::account;
use super::tally::Tally;
use crate::cli::output::printable;

pub fn report(tally: &Tally, time: Duration) -> String {
    let (wrong, skipped) = (tally.total.of(Kind::Wrong), tally.skipped.len());
    let counts = format!(
        r#"tests="{}" failures="{wrong}" errors="{}" time="{:.3}""#,
        tally.total.cases + skipped,
        tally.total.failed() - wrong,
        time.as_secs_f64()
    );
    let solver = escaped(tally.shelf.audit.solver.as_str());
    let mut xml = format!("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites {counts}>\n");
    xml += &format!("  <testsuite name=\"gamecert audit of {solver}\" {counts} skipped=\"{skipped}\">\n");
    for row in &tally.rows {
        let body = row.finding.map(|place| &tally.findings[place]).map(|finding| {
            let (kind, message) = (finding.failure.kind, escaped(&finding.failure.detail));
            let tag = if kind == Kind::Wrong { "failure" } else { "error" };
            let text = account(finding).map(|line| escaped(&line)).join("\n");
            format!(r#"<{tag} type="{}" message="{message}">{text}</{tag}>"#, kind.name())
        });
        xml += &test_case(&row.name, row.time, &body.unwrap_or_default());
    }
    for (name, why) in &tally.skipped {
        xml += &test_case(
            name,
            Duration::ZERO,
            &format!(r#"<skipped message="{}"/>"#, escaped(&why.to_string())),
        );
    }
    xml + "  </testsuite>\n</testsuites>\n"
}

fn test_case(name: &str, time: Duration, body: &str) -> String {
    let (name, seconds) = (escaped(name), time.as_secs_f64());
    format!(
        "    <testcase classname=\"gamecert.audit\" name=\"{name}\" time=\"{seconds:.3}\">{body}</testcase>\n"
    )
}

/// XML can hold neither control characters nor the last two of the basic plane, even as references.
fn escaped(text: &str) -> String {
    let text = printable(text).replace(['\u{fffe}', '\u{ffff}'], "\u{fffd}");
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;").replace('"', "&quot;")
}
