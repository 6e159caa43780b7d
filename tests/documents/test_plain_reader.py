"""`sentences` of plain text, whose kinds are the scanner's."""

import pytest

FORMAT = "text"


@pytest.mark.parametrize(
    "fence", ["- ```sh\n  a. B\n  ```", "1. ```\n   a\n   ```", "> ```sh\n> a. B\n> ```"]
)
def test_a_fence_is_code_and_keeps_its_lines_wherever_it_stands(read, fence):
    found = read(f"Run this:\n\n{fence}\n\nWait.")
    assert [(s.kind, s.text) for s in found][1:] == [("code", fence), ("prose", "Wait.")]


@pytest.mark.parametrize("marker", ["-", "•", "●", "(iv)", "2."])
def test_list_items(read, marker):
    found = read(f"Do this:\n{marker} Get it. Run it.\n\nWait.")
    assert [s.kind for s in found] == ["prose", "list item", "list item", "prose"]


def test_a_fence_that_is_never_closed_is_none(read):
    assert {s.kind for s in read("```\nIt rained. We left.")} == {"prose"}


def test_headings(read):
    source = "Guide\n=====\n\n## Why? Because.\n\n1. Scope\n\n- Milk\n\n| a | b |\n"
    above = ("Guide", "Why? Because.")
    assert [(s.kind, s.headings) for s in read(source)] == [
        ("heading", ()),
        *[("heading", above[:1])] * 2,
        ("heading", above),
        ("list item", (*above, "1. Scope")),
        ("table row", (*above, "1. Scope")),
    ]
