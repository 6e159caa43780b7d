"""`split_corpus` on classic Spark and on Spark Connect: one local server, on the loopback."""

import os
import shutil
import socket
import sys

import pytest

from spacy_sbd import Splitter

sql = pytest.importorskip("pyspark.sql", reason="needs the integrations extra")
pytest.importorskip("pyarrow", reason="needs the integrations extra")
if not (shutil.which("java") or os.environ.get("JAVA_HOME")):
    pytest.skip("PySpark needs Java", allow_module_level=True)

from spacy_sbd.integrations.spark import split_corpus  # noqa: E402

pytestmark = pytest.mark.slow

TEXTS = [f"Dr. Lee saw {n} patients. Was that all? 😀\n\nIt was.\r\nShe left." for n in range(9)]
GERMAN = "Am 3. Mai kam er. Sie blieb."


@pytest.fixture
def offline():
    """In place of the guard against any connection: Python talks to Spark through sockets."""


@pytest.fixture(scope="module")
def sessions(tmp_path_factory):
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    settings = {
        "spark.driver.host": "127.0.0.1",
        "spark.driver.bindAddress": "127.0.0.1",
        "spark.driver.extraJavaOptions": "-XX:TieredStopAtLevel=1 -XX:+UseSerialGC",
        "spark.ui.enabled": "false",
        "spark.sql.warehouse.dir": str(tmp_path_factory.mktemp("warehouse")),
        "spark.sql.execution.arrow.maxRecordsPerBatch": "4",
        "spark.plugins": "org.apache.spark.sql.connect.SparkConnectPlugin",
        "spark.connect.grpc.binding.address": "127.0.0.1",
        "spark.connect.grpc.binding.port": str(port),
    }
    with pytest.MonkeyPatch.context() as monkeypatch:
        monkeypatch.setenv("SPARK_LOCAL_IP", "127.0.0.1")
        monkeypatch.setenv("SPARK_LOCAL_HOSTNAME", "localhost")
        monkeypatch.setenv("PYSPARK_PYTHON", sys.executable)
        monkeypatch.setenv("no_grpc_proxy", "127.0.0.1")
        classic = sql.SparkSession.builder.master("local[1]").config(map=settings).getOrCreate()
        try:
            from pyspark.sql.connect.session import SparkSession

            remote = SparkSession(f"sc://127.0.0.1:{port}")
            yield {"classic": classic, "connect": remote}
            remote.stop()
        finally:
            classic.stop()


@pytest.fixture(params=["classic", "connect"])
def spark(request, sessions):
    session = sessions[request.param]
    assert ("connect" in type(session.range(1)).__module__) == (request.param == "connect")
    return session


def rows_of(key, text, splitter):
    return [(key, start, end, text[start:end]) for start, end in splitter.spans(text)]


def test_it_equals_one_process(spark):
    records = list(enumerate([*TEXTS, "", None, " "]))
    found = split_corpus(spark.createDataFrame(records, "id long, text string"))
    assert found.columns == ["id", "start", "end", "sentence"]
    expected = [row for key, text in enumerate(TEXTS) for row in rows_of(key, text, Splitter())]
    assert sorted(map(tuple, found.collect())) == expected


def test_a_language_for_each_row(spark):
    text = GERMAN + " Es war spät; wir gingen. 今日は雨です。傘を持っていきます。"
    records = [(code or "none", text, code) for code in ("de", "EN", "ja", "de-AT", None, "")]
    documents = spark.createDataFrame(records, "id string, text string, lang string")
    found = split_corpus(documents, {"lang": "fr", "marks": ";"}, lang_field="lang").collect()
    expected = [
        row
        for key, _, code in records
        for row in rows_of(key, text, Splitter(code or "fr", marks=";"))
    ]
    assert sorted(map(tuple, found)) == sorted(expected)
    assert len({tuple(row[1:] for row in expected if row[0] == key) for key in ("de", "EN")}) == 2
    with pytest.raises(Exception, match="'none' has no language"):
        split_corpus(documents, lang_field="lang").collect()


def test_any_id_any_column_names_and_a_model_of_one_s_own(spark, tmp_path):
    Splitter("de").model.save(tmp_path / "model")
    splitter = Splitter.load(tmp_path / "model")
    shutil.rmtree(tmp_path / "model")
    schema = "`doc.key` struct<`$oid`: string, `part no.`: array<long>>, body string"
    documents = spark.createDataFrame([(("64b7", [1, 2]), GERMAN)], schema)
    found = split_corpus(documents, splitter, id_field="doc.key", text_field="body").collect()
    key = {"$oid": "64b7", "part no.": [1, 2]}
    assert [(row["doc.key"].asDict(), row.sentence) for row in found] == [
        (key, "Am 3. Mai kam er."),
        (key, "Sie blieb."),
    ]
    with pytest.raises(ValueError, match="not both"):
        split_corpus(documents, splitter, lang_field="body")


def test_wrong_columns_are_refused_before_the_job_runs(spark):
    with pytest.raises(ValueError, match="no column 'text'"):
        split_corpus(spark.range(1))
    with pytest.raises(ValueError, match="must hold strings, not bigint"):
        split_corpus(spark.range(1), text_field="id")
