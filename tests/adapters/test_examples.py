"""The README's loop runs on the real OpenAI client."""

import runpy
import textwrap
from pathlib import Path

from forth_env.adapters.verifiers import scripted
from forth_env.tasks import Selection, find_task
from tests.env.support import submit, word_in

ROOT = Path(__file__).parents[2]
LOOP = ROOT / "examples" / "openai_loop.py"


def test_the_openai_loop(monkeypatch, capsys, tmp_path):
    def script(request):
        task = find_task(Selection(), word_in(request["messages"][1]["content"]))
        return [submit(task.reference_solution)]

    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.setenv("OPENAI_API_KEY", "none")
    with scripted.serve(scripted.application(script)) as url:
        monkeypatch.setattr("sys.argv", ["", url, "scripted"])
        runpy.run_path(str(LOOP))
    assert [line.split()[1] for line in capsys.readouterr().out.splitlines()] == ["1.0"] * 3


def test_the_readme_shows_that_loop():
    loop = LOOP.read_text().partition("with Environment")[2]
    assert textwrap.dedent(loop) in (ROOT / "README.md").read_text()
