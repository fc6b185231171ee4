//! Opens pages in headless Chromium, where a script works on them and reports.

use std::process::Command;

use base64::Engine;
use gamecert::play::Exhibit;
use gamecert::view::page;
use serde::de::DeserializeOwned;
use serde_json::Value;

const REPORT: &str = r#"window.addEventListener("load", () => {
  const report = JSON.stringify([...document.querySelectorAll("iframe")].map((it, place) => visit(it, tasks[place])));
  const bytes = [...new TextEncoder().encode(report)].map((byte) => String.fromCharCode(byte));
  document.body.replaceChildren(`<${btoa(bytes.join(""))}>`);
});"#;

/// What the function `visit` of the `script` returns for each page and its task. The frames have these `attributes`.
pub fn browse<T: DeserializeOwned>(script: &str, attributes: &str, frames: &[(&Exhibit, Value)]) -> Vec<T> {
    let folder = tempfile::tempdir().unwrap();
    let tasks = Value::from_iter(frames.iter().map(|(_, task)| task.clone()));
    let mut index =
        format!("<!doctype html><script type=module>{script}const tasks = {tasks};{REPORT}</script>");
    for (number, (exhibit, _)) in frames.iter().enumerate() {
        std::fs::write(folder.path().join(format!("{number}.html")), page(exhibit).unwrap().html).unwrap();
        index += &format!("<iframe {attributes} src={number}.html></iframe>");
    }
    std::fs::write(folder.path().join("index.html"), index).unwrap();
    let mut chromium = Command::new(std::env::var("CHROMIUM").unwrap_or("chromium".into()));
    let flags = "--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking \
                 --disable-component-update --disable-sync --allow-file-access-from-files --dump-dom";
    chromium
        .args(flags.split(' '))
        .arg(format!("--user-data-dir={}", folder.path().join("profile").display()));
    // Chromium does not start as root with its sandbox.
    #[cfg(unix)]
    chromium.args(rustix::process::geteuid().is_root().then_some("--no-sandbox"));
    let output = chromium.arg(folder.path().join("index.html")).output().expect("chromium is on the PATH");
    let dom = String::from_utf8_lossy(&output.stdout);
    let report = dom.split_once("<body>&lt;").and_then(|(_, rest)| rest.split_once("&gt;"));
    let (report, _) =
        report.unwrap_or_else(|| panic!("no report: {}", String::from_utf8_lossy(&output.stderr)));
    let reports: Vec<T> =
        serde_json::from_slice(&base64::prelude::BASE64_STANDARD.decode(report).unwrap()).unwrap();
    assert_eq!(reports.len(), frames.len());
    reports
}
