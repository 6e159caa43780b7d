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


@pytest.mark.parametrize(
    "line",
    [
        "Page 2 of 7",
        "function show(row) {",
        '<?xml version="1.0"?>',
        "Telephone: 555 010 0199",
        "Write to ann@example.org",
        "b. Failure of Tenant\nto comply with any of the rules, regulations and agreements that "
        "are set out in this lease or in its schedules.",
    ],
)
def test_a_short_line_may_be_no_title(read, line):
    assert read(f"RENT\n\nIt is due.\n\n{line}\n\nIt is paid.")[-1].headings == ("RENT",)


def test_a_number_on_a_line_of_its_own_goes_with_its_section(splitter):
    chunks = splitter.chunks(
        "The rent is due in May.\n\n8.\n\nREPAIRS\n\nWe mend.", 30, format=FORMAT
    )
    assert [c.text.split()[0] for c in chunks] == ["The", "8."]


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
