"""A summary and transcripts as one HTML file that loads nothing else.

Two things keep a model's text from acting as markup: the template escapes every value, and the
page's content security policy lets only its own script run.
"""

import base64
import hashlib
from importlib import resources

import jinja2
from markupsafe import Markup

from forth_env.report import text, transcript
from forth_env.report.run import Run, count_passes, graded_by_task, read_conversations
from forth_env.report.summary import Summary


def render(run: Run, summary: Summary, transcripts: int) -> str:
    environment = jinja2.Environment(
        autoescape=True,
        finalize=lambda value: text.visible(value) if type(value) is str else value,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters["percent"] = "{:.1%}".format
    shown = transcript.choose(run.rollouts, transcripts)
    messages = {
        each.id: [node.message for node in said.nodes] for each, said in read_conversations(shown)
    }
    tasks = [
        (each[0].task, count_passes(each), len(each))
        for _, each in sorted(graded_by_task(run.rollouts).items())
    ]
    script = _asset("page.js")
    return environment.from_string(_asset("page.html")).render(
        summary=summary,
        agreement=text.agreement(summary),
        tasks=sorted(tasks, key=lambda task: task[1] / task[2]),
        transcripts=[(each, transcript.passages(messages[each.id])) for each in shown],
        style=Markup(_asset("page.css")),
        script=Markup(script),
        script_hash=base64.b64encode(hashlib.sha256(script.encode()).digest()).decode(),
    )


def _asset(name: str) -> str:
    return resources.files("forth_env.report").joinpath(name).read_text("utf-8")
