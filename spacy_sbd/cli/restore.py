"""`spacy-sbd restore`: a transcript with full stops, question marks, commas and capitals."""

import argparse

from ..documents import format_of, write_subtitles
from ..files import extension
from . import flags, reading, writing


def add_parser(subparsers: flags.Subparsers) -> None:
    """Add the command."""
    parser = subparsers.add_parser(
        "restore",
        help="add marks and capitals to a transcript",
        description="Write the same words, spaces and lines with full stops, question marks, "
        "commas and capitals. Those that are there stay. Subtitles get a cue for each sentence.",
    )
    add = parser.add_argument
    add("file", nargs="?", default=reading.STDIN, metavar="FILE", help="default: standard input")
    add("-o", "--output", default=writing.STDOUT, metavar="FILE", help="write to this file")
    flags.add_encoding_flag(parser)
    flags.add_splitter_flags(parser)


def run(args: argparse.Namespace) -> int:
    """Restore the input, which is read whole."""
    splitter = flags.make_splitter(args)
    writing.refuse_overwriting(args.output, [args.file])
    reading.refuse_fields([args.file])
    if (format := format_of(args.file)) in ("html", "pdf"):
        raise ValueError(f"restore takes plain text or subtitles: try `split {args.file}` first")
    text = "".join(reading.read_pieces(args.file, args.encoding))
    if format == "subtitles":
        named = args.output if format_of(args.output) == format else args.file
        sentences = splitter.sentences(text, format, restore=True)
        restored = write_subtitles(sentences, extension(named)[1:])
    else:
        restored = splitter.restore(text)
    with writing.open_output(args.output) as output:
        output.write(restored)
    return 0
