"""A user's copy of the manual. The text here is made up, in the manual's layouts."""

import gzip

import pytest

from forth_env.cli import main
from forth_env.docs import lookup
from forth_env.docs.manual import read_manual

SECTION = "‘sh-get’ ( addr u – addr u ) gforth\n   Reads a marmalade setting."
TEXT = f"Preface\n\n6.1 Shell settings\n------------------\n\n{SECTION}\n"
INFO = f"""\x1f
File: gforth.info,  Node: Shell settings,  Up: Words

{TEXT.removeprefix("Preface")}
* Menu:

* Elsewhere::
\x1f
Tag Table:
"""
HTML = """<html><head><style>p {}</style></head><body><p>
Next: <a href="x.html">Elsewhere</a></p>
<h3 class="section">6.1 Shell settings</h3>
<p>&lsquo;<code>sh-get</code>&rsquo; ( addr u &ndash; addr u ) gforth
   Reads a marmalade setting.</p></body></html>"""

FORMS = {
    "text": {"gforth.txt": TEXT.encode()},
    "saved on Windows": {"gforth.txt": TEXT.replace("\n", " \r\n").encode("utf-8-sig")},
    "info": {"gforth.info": INFO.encode()},
    "split info": {"gforth.info": b"Indirect:\n", "gforth.info-1": INFO.encode()},
    "compressed": {
        "gforth.info.gz": gzip.compress(b"Indirect:\n"),
        "gforth.info-1.gz": gzip.compress(INFO.encode()),
    },
    "html": {"Shell-settings.html": HTML.encode()},
}


@pytest.fixture
def manual(tmp_path):
    (tmp_path / "gforth.info").write_text(INFO, encoding="utf-8")
    return str(tmp_path / "gforth.info")


@pytest.mark.parametrize("form", FORMS)
def test_each_form_reads_alike_as_a_file_or_a_folder(form, tmp_path):
    for name, content in FORMS[form].items():
        (tmp_path / name).write_bytes(content)
    for path in (tmp_path, tmp_path / next(iter(FORMS[form]))):
        entries = [document.entry for document in read_manual(str(path))]
        assert entries == [("gforth manual: 6.1 Shell settings", SECTION)]


def test_the_manual_is_searched_after_our_own_entries(manual):
    assert lookup("marmalade please", "0.7.9") == []
    assert lookup("marmalade", "0.7.9", manual=manual)[0].text == SECTION
    warning, passage, *_ = lookup("sh-get", "0.7.9", manual=manual)
    assert "does not support" in warning.text
    assert passage.text == SECTION


def test_a_long_section_is_cut_and_loses_nothing(tmp_path):
    body = "one two three " * 200 + "\n\nfour\n" * 300
    (tmp_path / "long.txt").write_text(f"1 Long\n******\n\n{body}")
    entries = [document.entry for document in read_manual(str(tmp_path / "long.txt"))]
    assert max(len(entry.text) for entry in entries) <= 600
    assert len({entry.title for entry in entries}) == len(entries)
    assert " ".join(entry.text for entry in entries).split() == body.split()


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("absent.txt", None, "there is no gforth manual at"),
        ("gforth.pdf", b"%PDF-1.5\n\xff\x00", "give its Info, text or HTML form"),
        ("gforth.info.gz", b"plain", "cannot be decompressed"),
        ("gforth.info.gz", gzip.compress(INFO.encode())[:-20], "cannot be decompressed"),
    ],
    ids=["absent", "pdf", "not gzip", "cut short"],
)
def test_a_bad_manual_is_named(name, content, message, tmp_path, capsys):
    if content:
        (tmp_path / name).write_bytes(content)
    assert main(["docs", "dup", "--manual", str(tmp_path / name)]) == 2
    error = capsys.readouterr().err
    assert message in error and name in error


def test_a_missing_engine_is_named(tmp_path, capsys):
    assert main(["docs", "--save-manual", str(tmp_path / "out"), "--engine=no-such-engine"]) == 2
    assert "no `no-such-engine` was found" in capsys.readouterr().err


def test_the_manual_is_copied_out_of_an_image(docker_engine, tmp_path, capsys):
    def image_that_ran(name, script):
        options = ("--network=none", "--user=0", f"--name={name}")
        docker_engine.docker(
            "run", "-i", *options, docker_engine.image, "sh", "-c", script, input=info
        )
        docker_engine.docker("commit", name, name)
        docker_engine.docker("rm", name)
        return name

    def save(image):
        return main(["docs", "--save-manual", str(saved), "--image", image])

    info, saved = INFO.encode(), tmp_path / "manual.info"
    clear = "mkdir -p /usr/share/info && cd /usr/share/info && rm -f gforth.*"
    assert save(image_that_ran("without-manual", clear)) == 2
    assert "has no gforth.info" in capsys.readouterr().err
    assert save("no-such-image") == 2
    assert "could not run no-such-image" in capsys.readouterr().err
    assert not saved.exists()
    fill = "echo Indirect: >gforth.info && cat >gforth.info-2 && echo | gzip >gforth.info-1.gz"
    assert save(image_that_ran("with-manual", f"{clear} && {fill}")) == 0
    assert lookup("marmalade", "0.7.9", manual=str(saved))[0].text == SECTION
