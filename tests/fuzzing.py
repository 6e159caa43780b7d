"""What the fuzzer calls. Each target takes any bytes, and must neither crash nor raise.

`.ci/sanitize` builds the core for it. Then:
    python tests/fuzzing.py TARGET FOLDER [libFuzzer's flags]    search
    python tests/fuzzing.py TARGET FILE                          repeat one input
    python tests/fuzzing.py scores FOLDER                        a checksum of each text's
The targets are texts, models, subtitles and speech.
"""

import random
import re
import sys
import warnings
import zlib
from contextlib import suppress
from functools import cache
from importlib import import_module
from itertools import pairwise
from pathlib import Path

import troublesome
from core.test_gaps import made_up, with_gaps
from damage import Choices, damaged
from test_invariants import OPTIONS, PROSE, SPEECH, check, make

from spacy_sbd import ModelError, Splitter, arrays, bundled
from spacy_sbd.core.scan.regions import RegionScanner, regions
from spacy_sbd.core.schema.categories import TAGS
from spacy_sbd.engine.detection import Scored
from spacy_sbd.errors import InputError
from spacy_sbd.lexicon.lexicon import Lexicon
from spacy_sbd.model import GAPS, LEXICON, Model
from spacy_sbd.options import MODES

#: Languages whose settings lead the scanner down paths of their own.
LANGUAGES = ["en", "en", "en", "de", "fr", "zh", "th", "el", "hi", "bo", "ar", "ko", "ja"]
#: These get a made-up network for gaps, which cuts at about every second one.
_WITH_GAPS = ("de", "ko", "ja", "hi")
#: Text in front, so that what follows meets the edges of the scanner's buffers and blocks.
LEADS = [0] * 297 + [4090, 5590, 16_370]
#: `max_length` works outside the core, and would take most of the time.
_CORE_OPTIONS = [{}] * 3 + [each for each in OPTIONS if "max_length" not in each]
_REPEAT = re.compile(rb"\xff(.)(.)", re.DOTALL)
_MOST_REPEATS = 3
_LONGEST_TRANSCRIPT = 400
_HIGH_SURROGATES = {low: low - 0x400 for low in range(0xDCC0, 0xDD00)}
_RELEASED = Path(__file__).parent / "data/format-1/released"
_SAMPLE = f"{PROSE} «Où? 你好。» \0\ud800 😀 {SPEECH * 2}"
_CUE = "1\n00:00:01,000 --> 00:00:02,500\n"
_SYNTAX = {
    "subtitles": [
        f"\n\n{_CUE}", "\n\n00:03.000 --> 00:04.000 line:0\n", "WEBVTT\n\n", "\n\nNOTE ", "\r\n",
        "<v Al>", "</v>", "<i>", "</i>", "<c.x>", "<00:00:01.500>", "<ruby>", "<rt>", "{\\an8}",
        "&amp;", "&#0;", ">>", "-", "[music]", "(laughs)", "♪", "JO:", "...", "-->", "STYLE", "\\N",
    ],
    "speech": [
        "\n\n", "\n- ", "\n1. ", "\n# ", "\n> ", "\n```", "\n|a|b|", "\n|-|-|", "\n---", "\n    ",
        "**", "*", "_", "`", "~~", "$", "$$", "\\(", "\\)", "\\frac{", "}", "^", "[", "]", "](a.b)",
        "![", "[^1]", "<!--", "-->", "&lt;", "https://a.b/c", '<break time="1s"/>', "<prosody>",
        "</prosody>", "<think>", "</think>", "<br>", "[sighs]",
    ],
}  # fmt: skip


def decode(data, narrow):
    """Text of any width. A stray byte is a lone surrogate, and FF x y repeats what precedes it."""
    first, *rest = _REPEAT.split(data, _MOST_REPEATS)
    for (size,), (run,), more in zip(rest[::3], rest[1::3], rest[2::3], strict=True):
        unit = first[-1 - size % 6 :]
        first += unit * (troublesome.RUNS[run % len(troublesome.RUNS)] // (1 + size % 6)) + more
    if narrow:
        return first.decode("latin-1")
    return first.decode("utf-8", "surrogateescape").translate(_HIGH_SURROGATES)


@cache
def _splitter(lang, mode, choice):
    if lang in _WITH_GAPS:
        return Splitter(model=with_gaps(lang), mode="punctuated", **_CORE_OPTIONS[choice])
    return make(lang, mode=mode if lang == "en" else "punctuated", **_CORE_OPTIONS[choice])


def _pieces(text, seed):
    cuts = sorted(max(len(text) - back, 0) for back in (seed, seed % 7, seed * 7 % 61))
    return [(text[start:stop], stop is None) for start, stop in pairwise([0, *cuts, None])]


def job(data):
    """A splitter, a text and a seed. The first five bytes choose; the others are the text."""
    choose = Choices(data)
    lang, mode = choose.of(LANGUAGES), choose.of([*["punctuated"] * 5, *MODES])
    splitter = _splitter(lang, mode, choose.below(len(_CORE_OPTIONS)))
    narrow, seed = choose.below(4) == 3, choose.below(256)
    lead = LEADS[zlib.crc32(data) % len(LEADS)]  # by chance, or the fuzzer would come to prefer one
    text = decode(choose.read(), narrow)
    if splitter.options.mode != "punctuated":  # the word network is slow under the sanitizers
        return splitter, text[:_LONGEST_TRANSCRIPT], seed
    return splitter, "Notwithstanding, so. " * (lead // 21) + text, seed


def texts(data):
    """Whole and as a stream, the text must give the same candidates and regions."""
    splitter, text, seed = job(data)
    detector, streamed = splitter.detector(), Scored([], [], [])
    scanner, parts = RegionScanner(), []
    for piece, final in _pieces(text, seed):
        streamed.extend(detector.feed(piece, final))
        parts += scanner.feed(piece, final)
    assert streamed == splitter.score(text)
    assert parts == regions(text)
    assert "".join("".join(splitter.split(text)).split()) == "".join(text.split())
    if zlib.crc32(data) % 101 == 0 and len(text) < 200:  # slow; `explain` runs the recorder
        check(splitter, text, random.Random(seed))
        assert [c.offset for c in splitter.explain(text)] == splitter.score(text).offsets


@cache
def sound_models():
    """Each system and format. The bundled model gets a small lexicon, to load quickly."""
    lexicon = Lexicon.build([[("The", TAGS[0]), ("cat", "noun"), ("sat", TAGS[-1])]] * 4)
    files = (
        bundled.read("en")
        .replace({LEXICON: lexicon.to_bytes(), GAPS: arrays.pack(made_up())})
        .files
    )
    lists = {name: content[:300].rpartition(b"\n")[0] for name, content in files.items()}
    present = {**files, **{name: lists[name] for name in files if name.endswith(".txt")}}
    older = ["transcripts", "palmer-hearst", "stevenson-gaizauskas"]
    return [present] * 3 + [Model.load(_RELEASED / name).files for name in older]


def models(data):
    """A damaged model is refused with a ModelError, or else it keeps the text whole."""
    choose = Choices(data)
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")  # NumPy's, of numbers that overflow
        files = damaged(choose.of(sound_models()), choose)
        try:
            model = Model(files)
            text = _SAMPLE + decode(choose.read(), False)
            splitter = Splitter(model=model)
            sentences = splitter.split(text)
            Splitter(model=model, max_length=50).split(text)
            with suppress(ModelError):  # not every sound model can
                splitter.restore(text)
        except ModelError:
            return False
    assert "".join(text.split()) == "".join("".join(sentences).split())
    return True


def subtitles(data):
    """A file is refused with an InputError, or its sentences lie in it and can be written again."""
    from spacy_sbd.documents import write_subtitles

    text, splitter = decode(data, False), make(mode="punctuated")
    try:
        found = splitter.sentences(text, "subtitles")
    except InputError:
        return
    assert all(each.text.strip() and 0 <= each.start <= each.end <= len(text) for each in found)
    for format in ("srt", "vtt") if found else ():
        splitter.sentences(write_subtitles(found, format), "subtitles")


def speech(data):
    """The units lie in the text, keep to their limit, and do not depend on the pieces."""
    choose = Choices(data)
    settings = {"max_length": choose.of([30, 200]), "tags": choose.of(["keep", "drop"])}
    seed, text = choose.below(256), decode(choose.read(), False)[:_LONGEST_TRANSCRIPT]
    stream = make(mode="punctuated").speech(**settings)
    units = list(stream.units([text]))
    assert list(stream.units(piece for piece, _ in _pieces(text, seed))) == units
    assert all(unit.text and 0 <= unit.start < unit.end <= len(text) for unit in units)
    assert settings["tags"] == "keep" or all(len(u.text) <= settings["max_length"] for u in units)


TARGETS = {target.__name__: target for target in (texts, models, subtitles, speech)}


def seeds(target, count):
    """Inputs to start from."""
    rng = random.Random(target)
    if target in _SYNTAX:
        lead = {"speech": "abc", "subtitles": _CUE}[target]
        parts = [*_SYNTAX[target], "It rained.", "and so", " ", " ", "\n"]
        return [(lead + "".join(rng.choices(parts, k=20))).encode() for _ in range(count)]
    if target == "models":
        return [rng.randbytes(48) for _ in range(count)]
    written = [PROSE, SPEECH * 3, *troublesome.texts(target, count - 2, 20, 0)]
    return [rng.randbytes(5) + text.encode("utf-8", "surrogatepass") for text in written]


def print_scores(folder):
    """To compare two cores on the texts that the fuzzer kept."""
    for path in sorted(folder.iterdir()):
        splitter, text, _ = job(path.read_bytes())
        if len(text) < 6000:
            print(path.name, zlib.crc32(repr(splitter.score(text)).encode()))


def _entry(word):
    """A line of libFuzzer's dictionary."""
    escaped = "".join(f"\\x{byte:02x}" for byte in word.encode("utf-8", "surrogatepass"))
    return f'"{escaped}"\n'


def search(target, path, flags):
    import atheris

    if not path.is_file():
        path.mkdir(parents=True, exist_ok=True)
        for number, data in enumerate(seeds(target, 200)):
            (path / f"seed-{number}").write_bytes(data)
        dictionary = path.with_suffix(".dict")
        words = _SYNTAX.get(target, troublesome.WORDS + troublesome.FRAGMENTS)
        dictionary.write_text("".join(map(_entry, words)))
        flags = [f"-dict={dictionary}", *flags]
    if target in _SYNTAX:  # these parsers are not compiled, so Atheris follows them itself
        package = "spacy_sbd.speech" if target == "speech" else "spacy_sbd.documents"
        with atheris.instrument_imports(include=[package]):
            import_module(package)
    atheris.Setup([sys.argv[0], str(path), *flags], TARGETS[target])
    atheris.Fuzz()


if __name__ == "__main__":
    if sys.argv[1] == "scores":
        print_scores(Path(sys.argv[2]))
    else:
        search(sys.argv[1], Path(sys.argv[2]), sys.argv[3:])
