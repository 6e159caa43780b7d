"""Split a corpus with PySpark: JSON Lines of `id` and `text` in, a line for each sentence out.

    spark-submit --master "local[*]" examples/spark_job.py corpus.jsonl sentences

Needs `pyspark` and Java, and spacy-sbd on every worker.
"""

import argparse
from collections.abc import Iterable, Iterator

from pyspark.sql import DataFrame, Row, SparkSession
from pyspark.sql.types import LongType, StringType, StructType

from spacy_sbd import Splitter


def split_corpus(documents: DataFrame, splitter: Splitter) -> DataFrame:
    """Rows of id, start, end and sentence, for rows of id and text. A null text gives none.

    The id may be of any type. A worker process keeps the broadcast between tasks, so it loads
    the model once.
    """
    shared = documents.sparkSession.sparkContext.broadcast(splitter)

    def split_rows(rows: Iterable[Row]) -> Iterator[tuple[object, int, int, str]]:
        for key, text in rows:
            for start, end in shared.value.spans(text or ""):
                yield key, start, end, text[start:end]

    schema = StructType().add("id", documents.schema["id"].dataType)
    schema.add("start", LongType()).add("end", LongType()).add("sentence", StringType())
    return documents.select("id", "text").rdd.mapPartitions(split_rows).toDF(schema)


def main(arguments: list[str] | None = None) -> None:
    """Run the job."""
    parser = argparse.ArgumentParser(description="Split a JSON Lines corpus into sentences.")
    parser.add_argument("corpus", help="JSON Lines with the fields id and text")
    parser.add_argument("output", help="a folder that does not exist yet")
    parser.add_argument("--lang", default="en")
    given = parser.parse_args(arguments)
    splitter = Splitter(given.lang)
    spark = SparkSession.builder.appName("spacy-sbd").getOrCreate()
    split_corpus(spark.read.json(given.corpus, mode="FAILFAST"), splitter).write.json(given.output)


if __name__ == "__main__":
    main()
