"""`read_file`: the encodings of pages, and files of other kinds."""

import io
import zipfile
from email.message import EmailMessage

import pytest

from spacy_sbd.documents import read_file
from spacy_sbd.errors import InputError


@pytest.fixture
def saved(tmp_path):
    def save(name, data):
        (tmp_path / name).write_bytes(data)
        return tmp_path / name

    return save


@pytest.mark.parametrize(
    "label, encoding, text",
    [
        ("iso-8859-1", "cp1252", "“Café”"),
        ("gb2312", "gbk", "下雨了。"),
        ("Shift_JIS", "cp932", "雨です。"),
        ("iso-2022-jp", "iso2022_jp", "雨です。"),
        ("koi8-r", "koi8_r", "Дождь."),
        ("iso-8859-1", "utf-8", "Café"),
        ("utf-8", "utf-16", "Café"),
    ],
)
def test_a_page_is_decoded_by_its_charset(saved, label, encoding, text):
    page = f"<!-- {'late ' * 300} --><meta charset={label}>\r\n<p>{text}"
    assert read_file(saved("a.html", page.encode(encoding))) == page


def test_a_named_encoding_wins_and_other_formats_are_not_guessed(saved):
    page = "<meta charset=koi8-r>Café"
    assert read_file(saved("a.html", page.encode("cp1252")), "cp1252") == page
    with pytest.raises(InputError, match="not UTF-8"):
        read_file(saved("a.md", page.encode("cp1252")))


def mail(text, attachment=None):
    message = EmailMessage()
    message["Subject"] = "Rain"
    message.set_content(text)
    if attachment:
        message.add_attachment(attachment, "image", "png")
    return message.as_bytes()


def docx():
    with zipfile.ZipFile(data := io.BytesIO(), "w") as archive:
        archive.writestr("word/document.xml", "<w:document/>")
    return data.getvalue()


@pytest.mark.parametrize("name", ["a.txt", "a.html"])
@pytest.mark.parametrize(
    "data, problem",
    [
        (b"{\\rtf1\\ansi It rained.}", "RTF.*pandoc"),
        (docx(), "DOCX.*pandoc"),
        (b"\xd0\xcf\x11\xe0\xa1", "office document.*libreoffice"),
        (mail("It rained.", b"\x89PNG"), "MIME mail.*munpack"),
        (mail("It rained. " * 20).replace(b"\n", b"\r\n"), "MIME mail"),
        ("It rained.".encode("utf-16-be"), "UTF-16BE without"),
        (bytes(100), "binary"),
    ],
    ids=range(7),
)
def test_another_kind_is_refused_with_its_converter(saved, name, data, problem):
    with pytest.raises(InputError, match=problem):
        read_file(saved(name, data))


def test_so_is_its_text_but_plain_mail_is_read(splitter, saved):
    with pytest.raises(InputError, match="RTF"):
        splitter.sentences("{\\rtf1 It rained.}")
    assert (
        splitter.sentences(read_file(saved("a.eml", mail("It rained."))))[-1].text == "It rained."
    )
