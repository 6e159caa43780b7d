"""Maps from the tags of corpora to the lexicon's, which `core.schema.categories` lists."""

from ..core.schema.categories import from_punctuation


def _invert(groups: dict[str, str]) -> dict[str, str]:
    return {member: tag for tag, members in groups.items() for member in members.split()}


_PENN = _invert(
    {
        "noun": "NN",
        "plural": "NNS",
        "proper": "NNP NNPS",
        "infinitive": "VB",
        "present": "VBP VBZ",
        "past": "VBD",
        "gerund": "VBG",
        "participle": "VBN",
        "modal": "MD",
        "determiner": "DT PDT",
        "adjective": "JJ JJR JJS AFX",
        "adverb": "RB RBR RBS",
        "wh-adverb": "WRB",
        "coordinator": "CC",
        "subject": "EX",
        "pronoun": "PRP",
        "wh-pronoun": "WP WP$ WDT",
        "possessive-pronoun": "PRP$",
        "preposition": "IN",
        "particle": "RP TO",
        "number": "CD LS",
        "symbol": "SYM $ # NFP",
        "possessive": "POS",
        "interjection": "UH",
        "comma": ",",
        "left": "( -LRB-",
        "right": ") -RRB-",
        "colon": ": HYPH",
        "end": ".",
        "quote": "`` ''",
        "other": "FW ADD GW XX",
    }
)
_BROWN = _invert(
    {
        "noun": "NN NR NN$ NR$",
        "plural": "NNS NRS NNS$",
        "proper": "NP NPS NP$ NPS$",
        "infinitive": "VB BE HV",
        "present": "VBZ",
        "past": "VBD",
        "gerund": "VBG BEG HVG",
        "participle": "VBN BEN HVN",
        "modal": "MD",
        "auxiliary": "BED BEDZ BEM BER BEZ DO DOD DOZ HVD HVZ",
        "article": "AT",
        "determiner": "DT DTI DTS DTX ABL ABN ABX",
        "adjective": "JJ JJR JJS JJT AP OD",
        "adverb": "RB RBR RBT RN QL QLP *",
        "wh-adverb": "WRB WQL",
        "coordinator": "CC",
        "subordinator": "CS",
        "subject": "PPS PPSS EX",
        "pronoun": "PPO PPL PPLS PN PN$ PP$$",
        "wh-pronoun": "WDT WP$ WPO WPS",
        "possessive-pronoun": "PP$",
        "preposition": "IN",
        "particle": "RP TO",
        "number": "CD",
        "interjection": "UH",
    }
)
_UD = _invert(
    {
        "noun": "NOUN",
        "proper": "PROPN",
        "present": "VERB",
        "auxiliary": "AUX",
        "determiner": "DET",
        "adjective": "ADJ",
        "adverb": "ADV",
        "coordinator": "CCONJ",
        "subordinator": "SCONJ",
        "pronoun": "PRON",
        "preposition": "ADP",
        "particle": "PART",
        "number": "NUM",
        "symbol": "SYM PUNCT",
        "interjection": "INTJ",
        "other": "X",
    }
)
#: Features that refine a universal tag; the first that a word has decides.
_UD_FEATURES = {
    "NOUN": {"Number=Plur": "plural"},
    "VERB": {
        "VerbForm=Inf": "infinitive",
        "VerbForm=Part": "participle",
        "VerbForm=Sup": "participle",
        "VerbForm=Ger": "gerund",
        "VerbForm=Conv": "gerund",
        "Tense=Past": "past",
        "Tense=Imp": "past",
    },
    "AUX": {"VerbForm=Inf": "infinitive", "VerbForm=Part": "participle", "VerbType=Mod": "modal"},
    "DET": {"PronType=Art": "article", "Poss=Yes": "possessive-pronoun"},
    "ADV": {"PronType=Int": "wh-adverb", "PronType=Rel": "wh-adverb"},
    "PRON": {
        "Poss=Yes": "possessive-pronoun",
        "PronType=Int": "wh-pronoun",
        "PronType=Rel": "wh-pronoun",
        "PronType=Int,Rel": "wh-pronoun",
        "Case=Nom": "subject",
    },
}
#: Distinctions that the Penn tags leave to the word itself.
_PENN_WORDS = {
    "determiner": _invert({"article": "a an the"}),
    "pronoun": _invert({"subject": "i he she we they"}),
    "preposition": _invert(
        {"subordinator": "that if because although though while whether unless whereas so"}
    ),
    "present": _invert({"auxiliary": "am is are has have do does 's 're 've 'm"}),
    "past": _invert({"auxiliary": "was were had did"}),
}

PENN_TAGS = frozenset(_PENN)
UD_TAGS = frozenset(_UD)


def _is_punctuation(word: str) -> bool:
    return not any(map(str.isalnum, word))


def from_penn(word: str, tag: str) -> str:
    """The fine tag for a Penn Treebank tag."""
    fine = _PENN.get(tag.upper(), "other")
    if _is_punctuation(word) and fine != "possessive":
        return from_punctuation(word)
    return _PENN_WORDS.get(fine, {}).get(word.lower(), fine)


def from_brown(word: str, tag: str) -> str:
    """The fine tag for a Brown corpus tag. A contraction takes the tag of its first part."""
    if _is_punctuation(word):
        return from_punctuation(word)
    first = tag.upper().split("+")[0].split("-")[0]
    return _BROWN.get(first) or _BROWN.get(first.rstrip("*$"), "other")


def from_ud(word: str, upos: str, feats: str = "") -> str:
    """The fine tag for a Universal Dependencies tag and its features."""
    if _is_punctuation(word):
        return from_punctuation(word)
    upos = upos.upper()
    present = feats.split("|")
    for feature, fine in _UD_FEATURES.get(upos, {}).items():
        if feature in present:
            return fine
    return _UD.get(upos, "other")
