import pytest
from hypothesis import given
from hypothesis import strategies as st

from spacy_sbd.core.schema.categories import TAGS
from spacy_sbd.training.corpus.document import CorpusError
from spacy_sbd.training.tagged import parse_tagged_conllu, parse_tagged_text, read_tagged

DOGS = [[("Dogs", "plural"), ("barked", "past")]]


def conllu(*rows):
    return "".join("{}\t{}\t_\t{}\t{}\t{}\t0\tdep\t_\t_\n".format(*row.split()) for row in rows)


@pytest.mark.parametrize(
    ("text", "tagset"),
    [
        ("Dogs/NNS barked/VBD", "penn"),
        ("\ufeffDogs_nns  barked_vbd \r\n\r\n", "Penn"),
        ("\tDogs/nns-tl barked/vbd", "brown"),
    ],
)
def test_tagged_text(text, tagset):
    assert list(parse_tagged_text(text, tagset=tagset)) == DOGS


def test_universal_tags_in_text():
    assert list(parse_tagged_text("Hund/NOUN", tagset="ud")) == [[("Hund", "noun")]]


def test_words_may_hold_the_separators():
    (sentence,) = parse_tagged_text(r"1\/2/CD and/or_CC a_b/NN //SYM")
    assert [word for word, _ in sentence] == ["1/2", "and/or", "a_b", "/"]


def test_a_word_with_no_tag():
    with pytest.raises(CorpusError, match=r"a\.txt, line 2: .*'oops'"):
        list(parse_tagged_text("a/DT\noops", source="a.txt"))
    assert list(parse_tagged_text("Dogs/NNS oops barked/VBD", skip_untagged=True)) == DOGS


def test_wrong_tagset():
    with pytest.raises(CorpusError, match="not in the tag set 'penn'"):
        list(parse_tagged_text("Dogs/NOUN bark/VERB"))
    with pytest.raises(ValueError, match="penn, brown, ud"):
        list(parse_tagged_text("", tagset="stts"))


def test_conllu_prefers_penn_tags():
    assert list(parse_tagged_conllu(conllu("1 Dogs NOUN NNS _", "2 barked VERB VBD _"))) == DOGS


def test_conllu_with_other_tags_multiword_tokens_and_empty_nodes():
    text = conllu(
        "1-2 zum _ _ _",
        "1 zu ADP APPR _",
        "2 dem DET ART _",
        "2.1 ist AUX VAFIN _",
        "3 Hunde NOUN NN Number=Plur",
    )
    assert list(parse_tagged_conllu(text)) == [[("zum", "preposition"), ("Hunde", "plural")]]


def test_conllu_with_no_tags():
    with pytest.raises(CorpusError, match="neither"):
        list(parse_tagged_conllu(conllu("1 Dogs _ _ _")))


def test_folder(tmp_path):
    (tmp_path / "a.CONLLU").write_text(conllu("1 Dogs NOUN NNS _", "2 barked VERB VBD _"))
    (tmp_path / "b.txt").write_text("Dogs/NNS barked/VBD")
    assert list(read_tagged(tmp_path)) == DOGS * 2


@given(st.text("ab/_\\ \n+-*$NP."), st.sampled_from(["penn", "brown", "ud"]))
def test_any_text_gives_words_with_known_tags(text, tagset):
    for sentence in parse_tagged_text(text, tagset=tagset, skip_untagged=True):
        assert sentence and all(word and tag in TAGS for word, tag in sentence)
