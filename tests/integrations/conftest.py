"""No test here may open a connection to another machine."""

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
