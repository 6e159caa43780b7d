"""The bundled word networks of the languages other than English. The texts are model-written."""

import io
import unicodedata

import numpy as np
import pytest
import spacy

from benchmarks.scoring import score_sentences
from corpora.sources import Sources
from recipes.unpunctuated.languages import text as recipe
from spacy_sbd import Splitter, arrays, bundled
from spacy_sbd.errors import ModelError
from spacy_sbd.model import LEXICON
from spacy_sbd.training.corpus.document import Document
from spacy_sbd.training.transcripts import train_unpunctuated
from spacy_sbd.transcripts import UNPUNCTUATED

SPOKEN = {
    "de": "wir haben gestern lange über den neuen plan gesprochen|ich glaube dass wir mehr zeit "
    "brauchen|die kosten sind in diesem jahr stark gestiegen|deshalb müssen wir jetzt handeln",
    "fr": "nous avons longuement parlé du nouveau projet hier|je pense que nous avons besoin de "
    "plus de temps|les coûts ont beaucoup augmenté cette année|c'est pourquoi il faut agir",
    "es": "ayer hablamos mucho del nuevo plan|yo creo que necesitamos más tiempo|los costes han "
    "subido mucho este año|por eso tenemos que actuar ahora",
    "it": "ieri abbiamo parlato a lungo del nuovo piano|credo che ci serva più tempo|i costi sono "
    "aumentati molto quest'anno|per questo dobbiamo agire subito",
    "pt": "ontem nós falamos muito sobre o novo plano|eu acho que precisamos de mais tempo|os "
    "custos subiram muito neste ano|por isso temos de agir agora",
    "nl": "we hebben gisteren lang over het nieuwe plan gesproken|ik denk dat we meer tijd nodig "
    "hebben|de kosten zijn dit jaar sterk gestegen|daarom moeten we nu handelen",
    "ru": "вчера мы долго говорили о новом плане|я думаю что нам нужно больше времени|в этом году "
    "расходы сильно выросли|поэтому мы должны действовать сейчас",
    "pl": "wczoraj długo rozmawialiśmy o nowym planie|myślę że potrzebujemy więcej czasu|koszty "
    "bardzo wzrosły w tym roku|dlatego musimy działać już teraz",
    "sv": "vi talade länge om den nya planen i går|jag tror att vi behöver mer tid|kostnaderna "
    "har ökat kraftigt i år|därför måste vi agera nu",
    "zh": "你昨天参加那个会议了吗|我们讨论了很久但是最后还是没有结果|你觉得这个计划怎么样|"
    "我觉得成本太高了所以我们需要更多的时间",
    "ja": "昨日は新しい計画について長く話しました|もっと時間が必要だと思います|"
    "今年は費用がかなり増えました|だから今すぐ動かなければなりません",
}


def said(code, times=1):
    return Document.join(SPOKEN[code].split("|") * times, "" if code in ("zh", "ja") else " ")


def f1(splitter, document):
    return score_sentences([document], [splitter.split(document.text)]).f1


def test_these_are_all_the_languages_with_a_word_network():
    assert {path.parent.name for path in bundled.DATA.glob(f"*/{UNPUNCTUATED}")} == {"en", *SPOKEN}


@pytest.mark.parametrize("code", SPOKEN)
def test_a_transcript_is_cut_in_both_modes_and_in_a_stream(code):
    document, splitter = said(code, 8), Splitter(code, "unpunctuated")
    text, sentences = document.text, splitter.split(document.text)
    assert f1(splitter, document) > 0.6
    assert Splitter(code).split(text) == sentences
    for size in (1, 7):
        stream = splitter.stream()
        found = [s for at in range(0, len(text), size) for s in stream.feed(text[at : at + size])]
        assert [*found, *stream.flush()] == sentences


@pytest.mark.parametrize("code", SPOKEN)
def test_the_encoding_and_the_case_do_not_matter(code):
    split, text = Splitter(code, "unpunctuated").split, said(code, 2).text
    decomposed = split(unicodedata.normalize("NFD", text))
    assert [unicodedata.normalize("NFC", sentence) for sentence in decomposed] == split(text)
    assert split(text.upper()) == [sentence.upper() for sentence in split(text)]


@pytest.mark.parametrize("code", SPOKEN)
def test_restoring_and_a_length_limit_change_no_word(code):
    text = said(code, 2).text
    restored = Splitter(code).restore(text)
    assert list(filter(str.isalnum, restored.lower())) == list(filter(str.isalnum, text))
    assert sum(map(restored.count, ".?。？")) >= 2
    parts = Splitter(code, "unpunctuated", max_length=15).split(text)
    assert max(map(len, parts)) <= 15
    assert "".join(parts).replace(" ", "") == text.replace(" ", "")


@pytest.mark.parametrize("code", SPOKEN)
def test_the_card_credits_what_the_recipe_reads(code):
    *own, shared, encoder = bundled.load(code).card["unpunctuated"]["data"]
    assert {n for entry in own for n in entry["name"].split(", ")} == {
        *recipe.names(Sources(), code),
        f"{code}/lines-ntrex.txt.xz",
    }
    assert (shared["source"], encoder["licence"]) == ("corpora/sources.tsv", "MIT")


def test_lower_case_is_read_without_the_lexicon():
    german, text = bundled.load("de"), said("de").text + " quokkazucht entknäuelt"
    other = german.replace({LEXICON: bundled.load("fi").files[LEXICON]})
    own, changed = (Splitter(model=m, mode="unpunctuated").score(text) for m in (german, other))
    assert own == changed


@pytest.mark.parametrize("code", ["de", "zh"])
def test_the_component_cuts_a_transcript(code):
    nlp, text = spacy.blank(code), said(code, 8).text
    nlp.add_pipe("prior_pos_sbd")
    assert [sentence.text for sentence in nlp(text).sents] == Splitter(code).split(text)


@pytest.mark.parametrize("code", ["de", "ja"])
def test_timed_words_and_subtitles_are_cut_as_text_is(code):
    splitter, sentences = Splitter(code), said(code, 8).sentences()
    units = [
        unit for sentence in sentences for unit in (sentence.split() if code == "de" else sentence)
    ]
    words = [{"word": unit, "start": at / 3, "end": (at + 1) / 3} for at, unit in enumerate(units)]
    found = [sentence.text for sentence in splitter.split_timed(words)]
    assert score_sentences([said(code, 8)], [found]).f1 > 0.8
    space, cues = " " * (code == "de"), io.StringIO()
    for number, at in enumerate(range(0, len(units), 11)):
        times = f"00:{number:02}:00,000 --> 00:{number + 1:02}:00,000"
        print(number + 1, times, space.join(units[at : at + 11]), "", sep="\n", file=cues)
    found = [sentence.text for sentence in splitter.sentences(cues.getvalue(), "subtitles")]
    assert score_sentences([said(code, 8)], [found]).f1 > 0.8


@pytest.mark.slow
@pytest.mark.parametrize(("code", "word"), [("de", " ende der"), ("ja", "どうぞ私")])
def test_fine_tuning_learns_and_keeps_the_rest(code, word):
    model, own = bundled.load(code), said(code)
    calls = Document.join(
        [sentence + word for sentence in own.sentences()] * 30, " " * (code == "de")
    )
    tuned = train_unpunctuated(model, [calls])
    before, after = (Splitter(model=m, mode="unpunctuated") for m in (model, tuned))
    assert f1(before, calls) < 0.7 < 0.95 < f1(after, calls)
    old, new = (arrays.unpack(m.files[UNPUNCTUATED]) for m in (model, tuned))
    assert old.keys() == new.keys()
    assert all(np.array_equal(old[name], new[name]) for name in ("stems", "endings", "restoring"))


def test_code_and_links_stay_whole_without_a_space_before_them():
    inner = said("zh").text
    for whole in (f"`{inner}`", f"[{inner}](https://a.b/c)"):
        found = Splitter("zh", "unpunctuated").split(f"请看{whole}谢谢")
        assert any(whole in sentence for sentence in found)


def test_affixes_that_do_not_fit_their_embeddings_are_refused():
    model = bundled.load("de")
    stored = arrays.unpack(model.files[UNPUNCTUATED]) | {"stems": arrays.from_strings(["ab"])}
    damaged = model.replace({UNPUNCTUATED: arrays.pack(stored)})
    with pytest.raises(ModelError, match=r"embed\.affixes has shape"):
        Splitter(model=damaged, mode="unpunctuated").split("ja nein")
