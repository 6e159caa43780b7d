"""The HTML view, as text and in a browser."""

import json
import os
import re
import shutil
import subprocess
from html import escape, unescape
from html.parser import HTMLParser

import pytest

from spacy_sbd import Splitter

MARKUP = 'He wrote <img src=x onerror="alert(1)">. Then </span></div><script>x</script>. A &amp; B.'
TEXT = f"Dr. Lee left. She came back.\n\n{MARKUP}\n\nהוא הלך הביתה. היא נשארה.\n\n今日は晴れです。"


def explanation():
    return Splitter(t0=0.0, t1=1.0).explain(TEXT)


def test_the_text_stays_text_and_nothing_is_fetched():
    tags, attributes = set(), set()

    class Parser(HTMLParser):
        def handle_starttag(self, tag, pairs):
            tags.add(tag)
            attributes.update(name for name, _ in pairs)

    page = explanation().to_html("</title><script>")
    Parser().feed(page)
    assert not tags & {"script", "img", "link"}
    assert not attributes & {"src", "href", "onerror", "id"}
    assert not re.search(r"url\(|@import", page)


def test_a_notebooks_styles_are_left_alone():
    fragment = explanation()._repr_html_()
    assert fragment.startswith('<div class="sbd ')
    style = re.sub(r"(?s)/\*.*?\*/", "", re.search(r"(?s)<style>(.*)</style>", fragment)[1])
    rules = [rule for rule in re.findall(r"([^{}]+)\{", style) if "@" not in rule]
    selectors = [each for rule in rules for each in re.sub(r"\(.*?\)", "", rule).split(",")]
    assert len(selectors) > 20
    assert all(".sbd" in selector.split() for selector in selectors)


PROBE = """<!DOCTYPE html><meta charset="utf-8"><pre></pre>
<iframe width="700" height="600" srcdoc="%s" onload="
  const page = this.contentDocument, text = page.querySelector('.sbd-text');
  const signs = [...text.querySelectorAll('.sbd-sign')];
  const look = (node, part) => this.contentWindow.getComputedStyle(node, part);
  const open = () => [...page.querySelectorAll('.sbd-panel')].filter(p => p.offsetHeight);
  const found = {text: text.innerText, open: open().length};
  found.paper = look(text.parentNode).backgroundColor;
  found.signs = signs.map(sign => {
    sign.focus();
    const [panel, ...others] = open(), box = panel.getBoundingClientRect();
    const own = sign.getClientRects()[0];
    return {
      glyph: look(sign, '::before').content, shade: look(sign).backgroundColor, x: own.left,
      details: panel.innerText, alone: !others.length && sign.contains(panel),
      fits: box.left >= 0 && box.right <= 700 && box.top >= own.bottom - 1,
    };
  });
  document.querySelector('pre').textContent = JSON.stringify(found);
"></iframe>"""


@pytest.mark.slow
def test_in_a_browser(tmp_path):
    browser = next(filter(None, map(shutil.which, ["chromium", "chromium-browser"])), None)
    if not browser:
        pytest.skip("needs chromium on PATH")
    candidates = explanation()
    probe = tmp_path / "probe.html"
    probe.write_text(PROBE % escape(candidates.to_html()), "utf-8")
    flags = ["--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-sync"]
    flags += ["--disable-background-networking", "--disable-component-update", "--force-dark-mode"]
    flags += ["--no-sandbox"] if hasattr(os, "geteuid") and os.geteuid() == 0 else []
    command = [browser, *flags, f"--user-data-dir={tmp_path / 'profile'}", "--dump-dom"]
    done = subprocess.run([*command, probe.as_uri()], capture_output=True, timeout=120, check=True)
    found = json.loads(unescape(re.search(r"(?s)<pre>(.*?)</pre>", done.stdout.decode())[1]))

    assert (found["text"], found["open"]) == (TEXT, 0)
    assert max(map(int, re.findall(r"\d+", found["paper"]))) < 60  # dark
    signs = found["signs"]
    for sign, candidate in zip(signs, candidates, strict=True):
        assert sign["alone"]
        assert sign["fits"]
        assert f"probability {candidate.probability:.3f}" in sign["details"]
        assert sign["glyph"] == {"boundary": '"‖"', "no opinion": '"?"'}[candidate.label]
    assert signs[0]["glyph"] == '"?"'
    assert signs[0]["shade"] != signs[1]["shade"]
    assert "pronoun" in signs[1]["details"]
    start = TEXT.index("הוא")
    hebrew = [s["x"] for s, c in zip(signs, candidates, strict=True) if 0 < c.offset - start < 27]
    assert 350 < hebrew[-1] < hebrew[0]  # from right to left
