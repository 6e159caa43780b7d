"""Readings of documents that owe nothing to our readers: Chromium's, and pandoc's."""

import hashlib
import html
import json
import os
import re
import shutil
import subprocess
import tempfile
from collections.abc import Sequence
from pathlib import Path

_FLAGS = [
    *("--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-sync"),
    *("--disable-background-networking", "--disable-component-update", "--no-proxy-server"),
    "--host-resolver-rules=MAP * ~NOTFOUND",
]
#: Each page is written into a frame that may run no script and load nothing. A superscript is
#: set apart, because `innerText` itself makes 106 of 10⁶.
_PAGE = """<!DOCTYPE html><meta charset="utf-8">
<meta http-equiv="Content-Security-Policy"
  content="default-src 'none'; style-src 'unsafe-inline'; script-src 'nonce-own'">
<body><pre></pre><script nonce="own">
const texts = PAGES.map(source => {
  const frame = document.createElement("iframe");
  frame.sandbox = "allow-same-origin";
  frame.width = 1280;
  const page = document.body.appendChild(frame).contentDocument;
  page.write(source);
  page.close();
  for (const shifted of page.querySelectorAll("sup, sub")) {
    shifted.before(" ");
    shifted.after(" ");
  }
  page.querySelectorAll("script").forEach(script => script.remove());
  const text = page.body ? page.body.innerText : "";
  frame.remove();
  return text;
});
document.querySelector("pre").textContent = JSON.stringify(texts);
document.currentScript.remove();
</script>"""
_CUE_TEXT = re.compile(r"(?m)^[\d:.,]+ --> .*\n((?:(?!\d+\n.* --> ).+\n?)*)")


def has_programs() -> bool:
    """Whether Chromium and pandoc are installed."""
    return bool(shutil.which("chromium") and shutil.which("pandoc"))


def readings(sources: Sequence[str], format: str, cache: Path | None = None) -> list[str]:
    """What a person sees in each source. `cache` is a folder that keeps the readings."""
    keys = [hashlib.sha256((_PAGE + format + source).encode()).hexdigest() for source in sources]
    kept = (cache / key for key in keys) if cache else ()
    known = {path.name: path.read_text("utf-8") for path in kept if path.exists()}
    new = {key: source for key, source in zip(keys, sources, strict=True) if key not in known}
    pages = [_as_html(source, format) for source in new.values()]
    for key, text in zip(new, _inner_texts(pages) if pages else (), strict=True):
        known[key] = text
        if cache:
            cache.mkdir(parents=True, exist_ok=True)
            (cache / key).write_text(text, "utf-8")
    return [known[key] for key in keys]


def _as_html(source: str, format: str) -> str:
    if format == "subtitles":  # the text of a cue is nearly HTML
        cues = _CUE_TEXT.findall(source.replace("\r\n", "\n"))
        return "".join(f"<p>{cue}</p>" for cue in cues)
    if format == "markdown":
        command = ["pandoc", "--from=gfm+yaml_metadata_block-emoji", "--to=html", "--no-highlight"]
        return _output(command, source)
    return source


def _inner_texts(pages: Sequence[str]) -> list[str]:
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        path = Path(folder, "pages.html")
        path.write_text(_PAGE.replace("PAGES", json.dumps(pages).replace("<", r"\u003c")), "utf-8")
        command = ["chromium", *_FLAGS, f"--user-data-dir={folder}/profile"]
        if hasattr(os, "geteuid") and os.geteuid() == 0:
            command.append("--no-sandbox")
        dump = _output([*command, "--dump-dom", path.as_uri()])
    return json.loads(html.unescape(dump.partition("<pre>")[2].partition("</pre>")[0]))


def _output(command: list[str], text: str = "") -> str:
    done = subprocess.run(command, input=text.encode(), capture_output=True, check=True)
    return done.stdout.decode()
