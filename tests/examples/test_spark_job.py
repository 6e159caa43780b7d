"""The PySpark example, in local mode on the loopback interface."""

import json
import os
import shutil
import sys
from pathlib import Path

import pytest

from spacy_sbd import Splitter

sql = pytest.importorskip("pyspark.sql", reason="needs the integrations extra")
if not (shutil.which("java") or os.environ.get("JAVA_HOME")):
    pytest.skip("PySpark needs Java", allow_module_level=True)

from examples import spark_job  # noqa: E402

TEXTS = [f"Dr. Lee saw {n} patients. Was that all? 😀\n\nIt was.\r\nShe left." for n in range(12)]


class LoggedSplitter(Splitter):
    """Writes down the process each time that it is unpickled."""

    def __init__(self, log):
        super().__init__()
        self.log = log

    def __getstate__(self):
        return {"log": self.log}

    def __setstate__(self, state):
        super().__setstate__(state)
        with self.log.open("a") as file:
            print(os.getpid(), file=file)


@pytest.fixture(scope="module")
def spark(tmp_path_factory):
    monkeypatch, tmp_path = pytest.MonkeyPatch(), tmp_path_factory.mktemp("spark")
    monkeypatch.setenv("SPARK_LOCAL_IP", "127.0.0.1")
    monkeypatch.setenv("SPARK_LOCAL_HOSTNAME", "localhost")
    monkeypatch.setenv("PYSPARK_PYTHON", sys.executable)
    monkeypatch.setenv("PYTHONPATH", str(Path(__file__).parent), prepend=os.pathsep)
    settings = {
        "spark.driver.host": "127.0.0.1",
        "spark.driver.bindAddress": "127.0.0.1",
        "spark.driver.extraJavaOptions": "-XX:TieredStopAtLevel=1 -XX:+UseSerialGC",
        "spark.ui.enabled": "false",
        "spark.sql.warehouse.dir": str(tmp_path / "warehouse"),
    }
    session = sql.SparkSession.builder.master("local[2]").config(map=settings).getOrCreate()
    yield session
    session.stop()
    monkeypatch.undo()


def test_the_job_equals_one_process_and_loads_the_model_once_a_worker(spark, tmp_path):
    records = [{"id": n, "text": text} for n, text in enumerate([*TEXTS, "", None])]
    corpus, output, log = tmp_path / "corpus.jsonl", tmp_path / "sentences", tmp_path / "loads"
    corpus.write_text("".join(json.dumps(record) + "\n" for record in records))
    splitter = Splitter()
    expected = [
        {"id": n, "start": start, "end": end, "sentence": text[start:end]}
        for n, text in enumerate(TEXTS)
        for start, end in splitter.spans(text)
    ]

    spark_job.main([str(corpus), str(output)])
    lines = (line for part in output.glob("part-*") for line in part.read_bytes().splitlines())
    assert sorted(map(json.loads, lines), key=lambda row: (row["id"], row["start"])) == expected

    partitions = spark.read.schema("id long, text string").json(str(corpus)).repartition(6)
    rows = spark_job.split_corpus(partitions, LoggedSplitter(log)).collect()
    assert [row.asDict() for row in sorted(rows)] == expected
    workers = log.read_text().split()
    assert len(workers) == len(set(workers)) < 6


def test_an_id_may_be_a_struct_with_any_field_names(spark, tmp_path):
    key = {"$oid": "64b7f0c2", "part no.": [1, 2], "of": {"a:b": True}}
    corpus, output = tmp_path / "corpus.jsonl", tmp_path / "sentences"
    corpus.write_text(json.dumps({"id": key, "text": "It rained. We left."}) + "\n")
    spark_job.main([str(corpus), str(output)])
    lines = (line for part in output.glob("part-*") for line in part.read_bytes().splitlines())
    rows = [(row["id"], row["sentence"]) for row in map(json.loads, lines)]
    assert rows == [(key, "It rained."), (key, "We left.")]
