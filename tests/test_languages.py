import pytest
import spacy

from spacy_sbd import Splitter, bundled

SENTENCES = {
    "de": [
        "Am 3. Oktober traf Dr. Weiß z. B. alte Freunde.",
        "„Wie schön!“, rief er.",
        "Es war 1990.",
    ],
    "fr": [
        "M. Durand est arrivé à Lyon.",
        "« Quelle heure est-il ? » demanda-t-il.",
        "Il est tard.",
    ],
    "es": ["La Sra. Gómez vive en Lima.", "¿Quieres visitarla?", "¡Vamos ahora!"],
    "it": ["Il dott. Bianchi è arrivato ieri.", "Non ha detto niente."],
    "pt": ["O Sr. Almeida mora no Porto.", "Ele trabalha muito."],
    "nl": ["Dhr. Jansen koopt o.a. brood.", "Hij woont in Delft."],
    "ru": ["В 1999 г. там жил проф. А. С. Орлов.", "Потом он уехал."],
    "cs": ["Dne 5. května přijel prof. Novák.", "Zůstal tři dny."],
    "ro": ["Dl. Popescu locuiește pe str. Mare.", "El este medic."],
    "fi": ["Juhla on 6. joulukuuta esim. Turussa.", "Kaikki ovat tervetulleita."],
    "sv": ["Vi köpte bl.a. mjölk och bröd.", "Sedan gick vi hem."],
    "da": ["Den 5. juni kom bl.a. min bror.", "Han blev i to dage."],
    "tr": ["Prof. Dr. Ayşe Kaya 2. katta oturuyor.", "Her gün işe yürüyor."],
    "zh": ["今天下雨了。", "他问：“你带伞了吗？”", "我没有带。"],
    "ja": ["今日は雨です。", "彼は「傘はある？」と聞いた。", "私は持っていない。"],
}
OTHER_SCRIPTS = {
    "ar": ["هل وصل القطار إلى المحطة؟", "نعم وصل قبل ساعة."],
    "hi": ["आज बारिश हो रही है।", "हम घर पर रहेंगे।"],
    "hy": ["Այսօր անձրև է գալիս։", "Մենք տանը կմնանք։"],
    "am": ["ዛሬ ዝናብ እየዘነበ ነው።", "እኛ ቤት እንቆያለን።"],
    "pl": ["Dziś pada deszcz.", "Zostaniemy w domu."],
}


def joined(code):
    return ("" if code in ("zh", "ja") else " ").join(SENTENCES[code])


def test_the_bundled_languages():
    assert set(bundled.languages()) > {*SENTENCES, *OTHER_SCRIPTS, "en", "xx"}


@pytest.mark.parametrize("code", SENTENCES)
def test_splitter(code):
    assert Splitter(code).split(joined(code)) == SENTENCES[code]


@pytest.mark.parametrize("code", sorted(SENTENCES.keys() - {"ja"}))
def test_component(code):
    nlp = spacy.blank(code)
    nlp.add_pipe("prior_pos_sbd")
    assert [sentence.text for sentence in nlp(joined(code)).sents] == SENTENCES[code]


def test_layout_carries_over_from_english():
    units = [
        "## Einkauf",
        "- Milch und Brot",
        "- Eier",
        "Wir gehen morgen früh zusammen auf den\nMarkt.",
    ]
    assert Splitter("de").split("\n".join(units[:3]) + "\n\n" + units[3]) == units


@pytest.mark.parametrize("code", OTHER_SCRIPTS)
def test_its_own_model_and_the_general_one_know_other_marks(code):
    for lang in (code, "xx"):
        assert Splitter(lang).split(" ".join(OTHER_SCRIPTS[code])) == OTHER_SCRIPTS[code]


def test_the_general_model_reads_mixed_text():
    sentences = [s for code in OTHER_SCRIPTS for s in OTHER_SCRIPTS[code]]
    sentences += ["Πού πήγες χθες;", "Ask Dr. Lee.", "시간이 없다.", "¡Hola!", "Soy Marta."]
    assert Splitter("xx").split(" ".join(sentences)) == sentences


def test_thai_ends_at_some_spaces_and_not_at_others():
    sentences = ["เมื่อวานนี้ผมไปตลาดกับแม่และซื้อมะม่วงมา 3 กิโลกรัมครับ", "วันนี้เราจะทำข้าวเหนียวมะม่วงกัน"]
    assert Splitter("th").split(" ".join(sentences)) == sentences


@pytest.mark.parametrize("lang", ["PT", "pt-BR", "pt_PT"])
def test_case_and_region_are_ignored(lang):
    assert Splitter(lang).model.language.code == "pt"


@pytest.mark.parametrize("code", bundled.languages())
def test_every_part_of_a_model_credits_its_data(code):
    card = bundled.read(code).card
    assert card["punctuated"]["scores"]
    assert all(source["licence"] for part in card.values() for source in part["data"])


def test_the_english_model_is_small():
    sizes = {name: len(content) for name, content in bundled.read("en").files.items()}
    assert sizes.pop("unpunctuated.npz") < 8_000_000
    assert sum(sizes.values()) < 2_000_000
