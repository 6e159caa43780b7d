import random
import unicodedata

import pytest

from spacy_sbd.training.corpus.document import Document
from spacy_sbd.training.transcripts import spelling
from spacy_sbd.transcripts.affixes import Affixes
from spacy_sbd.transcripts.features import composed_entry
from spacy_sbd.transcripts.units import Characters


@pytest.mark.parametrize(
    "units",
    [
        "我|用|iPhone|花|了|3.5|万",
        "他|说，|“好”|吗？|OK",
        "好,|ok| 走|吧",
        "见|https://a.b/c?d=1|吧",
        "コ|ー|ヒ|ー|か\u3099|「𠮷|田」|さ|ん😀",
        "ที่|นี่| ดี",
    ],
)
def test_a_character_is_a_unit_with_what_clings_to_it(units):
    text = units.replace("|", "")
    found, ends = Characters(0).feed(text, True)
    assert found == units.split("|")
    assert [text[a:b] for a, b in zip([0, *ends], ends, strict=False)] == found


def test_only_a_space_inside_a_line_parts_characters():
    found = Characters(0).feed("\ufeff 一\u3000二 \r\n 三  四 ", True)
    assert found == (["一", " 二", "三", " 四"], [3, 5, 10, 13])


def test_characters_are_the_same_however_they_arrive():
    chance = random.Random(0)
    alphabet = [*"我好あa1 \n，,「“”.", "\u0e48", "x" * 40, " " * 40]
    for _ in range(300):
        text = "".join(chance.choices(alphabet, k=chance.randrange(20)))
        cutter, units, ends, size = Characters(5), [], [], chance.randint(1, 9)
        for piece in [*(text[at : at + size] for at in range(0, len(text), size)), ""]:
            found = cutter.feed(piece, not piece)
            units, ends = units + found[0], ends + found[1]
        assert (units, ends) == Characters(5).feed(text, True)
        assert all(unit.strip() for unit in units)


def test_an_entry_does_not_depend_on_the_encoding():
    assert composed_entry(unicodedata.normalize("NFD", "«L’Été»,")) == "l'été"
    assert list(map(composed_entry, [" ２０", "か\u3099、", "ｶ", "ที่"])) == ["00", "が", "カ", "ที่"]


def test_a_word_has_its_longest_stem_and_ending():
    affixes = Affixes(["l'", "éco", "écol"], ["e", "ole", "école"], False)
    found = affixes.of_words(["l'école", "écoute", "d'or", "l'"]).tolist()
    assert found == [[1, 3, 5], [0, 2, 4], [0, 0, 0], [0, 1, 0]]


def test_a_character_has_the_longest_run_that_it_ends():
    affixes = Affixes([], ["大学", "北京大学", "北京"], True)
    assert affixes.of_run(list("北京大学大学")).tolist() == [0, 3, 0, 2, 0, 1]


def test_the_marks_of_other_languages_are_labels():
    types = {}
    _, marks = spelling.spell(["「甲、乙，丙；丁 戊？」"], spelling.CHARACTERS_PARTED, types)
    assert "".join(types) == "甲乙丙丁戊"
    breaks = [spelling.BREAK] * 2
    assert marks.tolist() == [spelling.ITEM, spelling.COMMA, *breaks, spelling.QUESTION]
    _, marks = spelling.spell(["« Toi ? »", "¿Tú?"], spelling.PARTED, {})
    assert marks.tolist() == [spelling.QUESTION] * 2


def test_a_transcript_has_spaces_only_where_its_script_does():
    found = spelling.as_transcript(
        Document.join(["我买了一个，叫 Big Ben。", "3 点见！", "好的。"], "")
    )
    assert (found.text, found.ends) == ("我买了一个叫big ben 3点见好的", (13, 17, 19))
