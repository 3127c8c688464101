import socket
from base64 import b64decode
from concurrent.futures import ThreadPoolExecutor

import pytest
from django.core.mail import EmailMessage

from cassino_site.mail import EmailBackend, MailNotSent


def mail_server(listener, mechanism):
    """Takes one message, from ada with the password pässwörd."""
    connection, _ = listener.accept()
    with connection, connection.makefile("rw", newline="\r\n") as stream:

        def reply(text):
            print(text, file=stream, flush=True)
            return stream.readline().strip()

        reply("220 ready")
        line = reply(f"250-hello\n250 AUTH {mechanism}")
        if mechanism == "PLAIN":
            given = b64decode(line.removeprefix("AUTH PLAIN ")).split(b"\0")[1:]
        else:
            given = [b64decode(reply("334 go on")) for _ in range(2)]
        if given != [b"ada", "pässwörd".encode()]:
            return reply("535 wrong")
        for text in ("235 welcome", "250 ok", "250 ok", "354 go on"):
            reply(text)
        while stream.readline() not in (".\r\n", ""):
            pass
        reply("250 sent")
        return reply("221 bye")


def send(mechanism, password, monkeypatch):
    monkeypatch.setattr(socket, "getfqdn", lambda: "localhost")
    with socket.create_server(("127.0.0.1", 0)) as listener, ThreadPoolExecutor(1) as pool:
        listener.settimeout(10)
        pool.submit(mail_server, listener, mechanism)
        backend = EmailBackend(*listener.getsockname(), "ada", password)
        return backend.send_messages([EmailMessage("Hello", to=["bob@example.org"])])


@pytest.mark.parametrize("mechanism", ["PLAIN", "LOGIN"])
def test_a_mail_password_need_not_be_ascii(mechanism, monkeypatch):
    assert send(mechanism, "pässwörd", monkeypatch) == 1
    with pytest.raises(MailNotSent):
        send(mechanism, "wröng", monkeypatch)
