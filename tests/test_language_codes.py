import shutil
import subprocess
import sys
import warnings

import pytest

from spacy_sbd import ModelError, Splitter, bundled
from spacy_sbd.model import PUNCTUATED, Model


@pytest.mark.parametrize(
    "lang", ["DE", " de ", "deu", "ger", "deu_Latn", "de-AT", "de_DE.UTF-8", "de-CH-1996"]
)
def test_the_codes_that_corpora_use(lang):
    assert bundled.resolve(lang) == bundled.bare_code(lang) == "de"


@pytest.mark.parametrize("lang", ["zh-Hant", "zh_Hans_CN", "zh-TW", "cmn_Hani", "zho_Hant"])
def test_chinese_in_either_script(lang):
    assert bundled.resolve(lang) == "zh"


@pytest.mark.parametrize(
    ("lang", "code"),
    [
        ("zh-yue", "yue"),
        ("iw", "he"),
        ("nob", "no"),
        ("fil", "tl"),
        ("pt_BR@euro", "pt"),
        ("arz", "ar"),
    ],
)
def test_older_tags_and_close_languages(lang, code):
    assert bundled.resolve(lang) == code


@pytest.mark.parametrize(
    "lang", ["wuu", "brx", "zh-min-nan", "kok", "tet", "gn", "ace_Arab", "ru-Latn", "mul", "und"]
)
def test_another_language_or_script_gets_the_general_model(lang):
    assert bundled.resolve(lang) == bundled.GENERAL


@pytest.mark.parametrize("lang", ["zz", "zzz", "", "*", "klingon", "../en", "my-model", None])
def test_what_is_no_language_is_an_error(lang):
    with pytest.raises(ModelError, match="must be a language code"):
        Splitter(lang)


def test_only_a_language_without_a_model_is_warned_and_only_once():
    bundled._announce_general.cache_clear()  # other tests in this process have been warned
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        for lang in ("qu", "qu", "de", "xx", "mul"):
            Splitter(lang)
    assert [str(warning.message)[:41] for warning in caught] == [
        "spacy-sbd uses its general model for 'qu'"
    ]


def test_the_shared_network_is_stored_once_and_saved_whole(tmp_path):
    assert not (bundled.DATA / "de" / PUNCTUATED).exists()
    bundled.load("de").save(tmp_path / "saved")
    assert (tmp_path / "saved" / PUNCTUATED).read_bytes() == bundled.read("xx").files[PUNCTUATED]


def test_a_copy_of_a_bundled_folder_opens(tmp_path):
    shutil.copytree(bundled.DATA / "de", tmp_path / "copy")
    assert Model.load(tmp_path / "copy").files == bundled.load("de").files


def test_the_shared_network_does_not_stand_in_for_a_lost_one(tmp_path):
    bundled.load("en").save(tmp_path / "model")
    (tmp_path / "model" / PUNCTUATED).unlink()
    with pytest.raises(ModelError, match=f"has no {PUNCTUATED}"):
        Model.load(tmp_path / "model")


def test_start_up_reads_one_language():
    script = (
        "import sys\n"
        "sys.addaudithook(lambda event, args: event == 'open' and print(args[0]))\n"
        "import spacy_sbd\n"
        "spacy_sbd.split('Ja. Das stimmt.', lang='de')"
    )
    opened = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True).stdout
    folders = {
        path.name
        for path in bundled.DATA.iterdir()
        if path.is_dir() and f"{path / 'x'}"[:-1] in opened
    }
    assert folders == {"de", bundled.GENERAL}
