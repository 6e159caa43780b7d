"""The adapters as fixtures. No test here may open a connection to another machine."""

import importlib
import socket

import pytest


@pytest.fixture(autouse=True)
def offline(monkeypatch):
    attempts = []

    def refuse(*arguments, **keywords):
        attempts.append(arguments)
        raise OSError("the tests of the integrations run offline")

    monkeypatch.setattr(socket, "getaddrinfo", refuse)
    monkeypatch.setattr(socket.socket, "connect", refuse)
    yield
    assert not attempts


def integration(name, package):
    pytest.importorskip(package, reason=f"needs the {name} extra")
    return importlib.import_module(f"spacy_sbd.integrations.{name}")


@pytest.fixture
def langchain():
    return integration("langchain", "langchain_text_splitters")


@pytest.fixture
def llama():
    return integration("llamaindex", "llama_index.core")


@pytest.fixture
def haystack():
    return integration("haystack", "haystack")
