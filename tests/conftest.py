"""Settings and fixtures for all the tests."""

import os
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

# The frameworks that the tests and the docs import report nothing to their makers.
os.environ["HAYSTACK_TELEMETRY_ENABLED"] = "false"
os.environ["LANGSMITH_TRACING"] = os.environ["LANGCHAIN_TRACING_V2"] = "false"
os.environ["OTEL_SDK_DISABLED"] = "true"

# The same examples on every run, and no failure because the machine is busy.
settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=[HealthCheck.too_slow],
)
# For a long search with new examples: pytest --hypothesis-profile fuzz
settings.register_profile(
    "fuzz", settings.get_profile("seeded"), derandomize=False, max_examples=5000
)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def mirror():
    """The folder with the corpora of corpora/sources.tsv. Without one, the test is skipped."""
    folder = os.environ.get("SPACY_SBD_MIRROR")
    if not folder:
        pytest.skip("needs the corpora: set SPACY_SBD_MIRROR to a mirror folder")
    if not Path(folder).is_dir():
        pytest.fail(f"SPACY_SBD_MIRROR is {folder}, which is not a folder")
    return Path(folder).resolve()


@pytest.fixture(scope="session")
def real_documents():
    """A folder of real pages, PDFs, contracts and so on. Without one, the test is skipped."""
    folder = os.environ.get("SPACY_SBD_DOCUMENTS")
    if not folder:
        pytest.skip("needs real documents: set SPACY_SBD_DOCUMENTS to their folder")
    return Path(folder).resolve()
