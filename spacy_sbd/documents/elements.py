"""HTML's elements, by what they mean for prose."""


def names(names: str) -> frozenset[str]:
    """The words of a string."""
    return frozenset(names.split())


HEADINGS = names("h1 h2 h3 h4 h5 h6")
ITEMS = names("li dt dd")
CELLS = names("td th")
PREFORMATTED = names("pre listing xmp plaintext")
#: Those that begin and end a block of text.
BLOCKS = (HEADINGS | ITEMS | CELLS | PREFORMATTED) | names(
    "address article aside blockquote body caption center details dialog dir div dl fieldset "
    "figcaption figure footer form header hgroup hr html legend main menu nav ol p search "
    "section summary table tbody textarea tfoot thead tr ul"
)
#: Inline code.
LITERALS = names("code kbd samp tt")
STRUCK = names("del s strike")
#: Those that have no end tag.
VOID = names("area base br col embed hr img input link meta param source track wbr")
#: What is shown only where the element does not work. The parser leaves the first kind as text.
RAW_FALLBACKS, FALLBACKS = (
    names("iframe noembed noframes noscript"),
    names("audio canvas object video"),
)
#: Those whose content is no text for people.
UNREAD = names("datalist defs desc metadata rp script style symbol template title")
#: Those that would swallow the rest of a page for want of an end tag.
SWALLOWING = names("iframe noembed noframes script style template textarea title")
ELEMENTS = (BLOCKS | LITERALS | STRUCK | VOID | RAW_FALLBACKS | FALLBACKS) | names(
    "a abbr acronym b bdi bdo big button cite colgroup dfn em font head i ins label mark math nobr "
    "option picture q rp rt ruby script select small span strong style sub sup svg template time "
    "title u var"
)
