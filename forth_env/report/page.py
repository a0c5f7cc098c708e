"""A report or a comparison as one HTML file that loads nothing else.

Two things keep a model's text from acting as markup: the template escapes every value, and the
page's content security policy lets only its own script run.
"""

import base64
import hashlib
import math
from importlib import resources
from typing import Any

import jinja2
from markupsafe import Markup

from forth_env.report import text, transcript
from forth_env.report.comparison import Comparison
from forth_env.report.run import Run, read_conversations
from forth_env.report.summary import Summary


def render(run: Run, summary: Summary, transcripts: int) -> str:
    shown = transcript.choose(run.rollouts, transcripts)
    messages = {
        each.id: [node.message for node in said.nodes] for each, said in read_conversations(shown)
    }
    script = _asset("page.js")
    return _fill(
        "page.html",
        summary=summary,
        agreement=text.agreement(summary),
        against_par=text.against_par,
        levels=summary.levels_met(),
        tasks=sorted((t for t in summary.tasks if t.graded), key=lambda t: t.passed / t.graded),
        transcripts=[(each, transcript.passages(messages[each.id])) for each in shown],
        script=Markup(script),
        script_hash=base64.b64encode(hashlib.sha256(script.encode()).digest()).decode(),
    )


def render_comparison(comparison: Comparison, names: dict[str, str]) -> str:
    gaps = [comparison.overall, *(e for each in comparison.by.values() for e in each.values())]
    furthest = max(max(-each.low, each.high) for each in gaps)
    reach = math.ceil(furthest * 10) / 10
    return _fill("comparison.html", comparison=comparison, names=names, reach=reach)


def _fill(template: str, **values: Any) -> str:
    environment = jinja2.Environment(
        autoescape=True,
        finalize=lambda value: text.visible(value) if type(value) is str else value,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters["percent"] = "{:.1%}".format
    environment.filters["points"] = text.points
    return environment.from_string(_asset(template)).render(
        style=Markup(_asset("page.css")), **values
    )


def _asset(name: str) -> str:
    return resources.files("forth_env.report").joinpath(name).read_text("utf-8")
