"""HTML's elements, by what they mean for prose."""


def _names(names: str) -> frozenset[str]:
    return frozenset(names.split())


HEADINGS = _names("h1 h2 h3 h4 h5 h6")
ITEMS = _names("li dt dd")
CELLS = _names("td th")
PREFORMATTED = _names("pre listing xmp")
#: Those that begin and end a block of text.
BLOCKS = (HEADINGS | ITEMS | CELLS | PREFORMATTED) | _names(
    "address article aside blockquote body caption center details dialog dir div dl fieldset "
    "figcaption figure footer form header hgroup hr html legend main menu nav ol option p search "
    "section summary table tbody tfoot thead tr ul"
)
#: Inline code.
LITERALS = _names("code kbd samp tt")
#: Those that have no end tag.
VOID = _names("area base br col embed hr img input link meta param source track wbr")
#: Those whose content is text that holds no tags.
RAW = _names("script style textarea title")
#: Those whose content is not the page's prose.
UNREAD = RAW | _names(
    "annotation annotation-xml audio button canvas datalist iframe nav noframes noscript rp rt "
    "select svg template video"
)
ELEMENTS = (BLOCKS | LITERALS | VOID | UNREAD) | _names(
    "a abbr acronym b bdi bdo big cite colgroup del dfn em font head i ins mark math nobr "
    "picture q ruby s small span strike strong sub sup u var"
)
