"""PySpark: a row for each sentence of a corpus, on classic Spark and on Spark Connect.

split_corpus(spark.read.json("corpus.jsonl"), lang_field="lang").write.parquet("sentences")
"""

import pickle
from collections.abc import Iterable, Iterator, Mapping
from functools import lru_cache, partial
from typing import Any

from ..options import Options
from ..splitter import Splitter
from .chunking import as_splitter, describe
from .extras import needs

with needs("spark", "pyspark[sql]"):
    import pyarrow as pa
    from pyspark.sql import Column, DataFrame
    from pyspark.sql.types import LongType, NullType, StringType, StructType


def split_corpus(
    documents: DataFrame,
    splitter: Splitter | Mapping[str, Any] | None = None,
    *,
    id_field: str = "id",
    text_field: str = "text",
    lang_field: str | None = None,
) -> DataFrame:
    """Rows of the id, `start`, `end` and `sentence`. Offsets are Python's. A null text gives none.

    Args:
        splitter: A `Splitter`, or its arguments. By default, the English one.
        id_field: The column, of any type, that is copied to each sentence of a row.
        text_field: The column of texts.
        lang_field: A column with each row's language, whose bundled model is used with the options
            of `splitter`. A row without one is for `splitter`, which must then be given.
    """
    default = as_splitter(splitter)
    if lang_field is not None and "model" in describe(default):
        raise ValueError("give lang_field or a splitter with its own model, not both")
    if id_field.lower() in ("start", "end", "sentence"):
        raise ValueError(f"the result has its own column {id_field!r}: rename the id's column")
    strings = [text_field] if lang_field is None else [text_field, lang_field]
    columns = [_column(documents, id_field), *(_strings(documents, name) for name in strings)]
    chosen = documents.select([column.alias(f"_{at}") for at, column in enumerate(columns)])
    schema = StructType().add(id_field, chosen.schema[0].dataType)
    schema.add("start", LongType()).add("end", LongType()).add("sentence", StringType())
    split = partial(_split, pickle.dumps(default), splitter is not None, schema.names)
    return chosen.mapInArrow(split, schema)


def _column(documents: DataFrame, name: str) -> Column:
    """The column of this name, in which a dot is no path."""
    if name.lower() not in map(str.lower, documents.columns):
        raise ValueError(f"there is no column {name!r}, only {documents.columns}")
    return documents["`" + name.replace("`", "``") + "`"]


def _strings(documents: DataFrame, name: str) -> Column:
    column = _column(documents, name)
    kind = documents.select(column).schema[0].dataType
    if not isinstance(kind, StringType | NullType):
        raise ValueError(f"the column {name!r} must hold strings, not {kind.simpleString()}")
    return column.cast("string")


def _split(
    pickled: bytes, has_default: bool, names: list[str], batches: Iterable[pa.RecordBatch]
) -> Iterator[pa.RecordBatch]:
    """Runs in a worker: a batch of sentences for each batch of documents."""
    default = _unpickled(pickled)
    for batch in batches:
        keys, texts, *langs = batch.columns
        codes = langs[0].to_pylist() if langs else [None] * len(batch)
        rows: list[int] = []
        spans: list[tuple[int, int]] = []
        sentences: list[str] = []
        for row, (text, code) in enumerate(zip(texts.to_pylist(), codes, strict=True)):
            if not text:
                continue
            if langs and not code and not has_default:
                raise ValueError(
                    f"the row {keys[row].as_py()!r} has no language: give a splitter for such rows"
                )
            found = (_of_language(code, default.options) if code else default).spans(text)
            rows += [row] * len(found)
            spans += found
            sentences += [text[start:end] for start, end in found]
        if rows:
            offsets = [pa.array(each, pa.int64()) for each in zip(*spans, strict=True)]
            arrays = [keys.take(rows), *offsets, pa.array(sentences, texts.type)]
            yield pa.RecordBatch.from_arrays(arrays, names)


@lru_cache(maxsize=4)
def _unpickled(pickled: bytes) -> Splitter:
    """A worker process outlives its task, so it reads a model once."""
    return pickle.loads(pickled)


@lru_cache(maxsize=256)
def _of_language(lang: str, options: Options) -> Splitter:
    return Splitter(lang, **vars(options))
