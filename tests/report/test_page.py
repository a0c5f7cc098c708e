import json
from html.parser import HTMLParser

import pytest

from tests.report.support import attempts, episode, errored, forth_env, record, write_run


class Page(HTMLParser):
    def __init__(self, source):
        super().__init__()
        self.elements, self.texts = [], []
        self.feed(source)

    def handle_starttag(self, tag, attributes):
        self.elements.append((tag, dict(attributes)))

    def handle_data(self, data):
        self.texts.append(data)

    def values(self, attribute):
        return [attributes[attribute] for _, attributes in self.elements if attribute in attributes]


@pytest.fixture
def page(tmp_path, capsys):
    def page(episodes, *options):
        file = tmp_path / "page.html"
        forth_env(capsys, "report", write_run(tmp_path, episodes), "--html", file, *options)
        return Page(file.read_text("utf-8"))

    return page


def saying(*messages, **fields):
    return episode("a", nodes=[{"message": message} for message in messages], **fields)


def everywhere(text):
    """A run with this text in every place that a model, a provider or a task's author fills."""
    calls = [{"name": text, "arguments": each} for each in (text, json.dumps({text: text}))]
    graded = saying(
        {"role": "user", "content": [{"text": text}]},
        {"role": "assistant", "content": text, "reasoning_content": text, "tool_calls": calls},
        {"role": "tool", "name": text, "content": text},
        model=text,
    )
    graded["task"]["data"].update(word_to_call=text, category=text)
    record(graded).update(submissions=[text], undefined_words=[text], unsupported_words=[text])
    record(graded)["verdict"].update(reason=text, disagreed=True)
    return [graded, episode("b", ok=False, errors=[{"type": text, "message": text}])]


@pytest.mark.parametrize(
    "text",
    ["</code></pre></title><script>alert(1)</script>", '" onclick="f()', "<!-- &lt; {{ 1 }} <#"],
)
def test_text_stays_text(page, text):
    def shape(page):
        return [(tag, list(attributes)) for tag, attributes in page.elements]

    marked_up = page(everywhere(text))
    assert shape(marked_up) == shape(page(everywhere("0 sorts first too")))
    assert text in marked_up.texts


def test_text_stays_text_in_a_comparison(tmp_path, capsys):
    text, file = "</title><script>alert(1)</script>", tmp_path / "page.html"
    before, after = everywhere(text), everywhere(text)
    record(before[0])["verdict"]["passed"] = False
    runs = write_run(tmp_path / "a", before, system_prompt=text), write_run(tmp_path / "b", after)
    forth_env(capsys, "compare", *runs, "--html", file)
    shown = Page(file.read_text("utf-8"))
    assert text in shown.texts
    assert "script" not in dict(shown.elements)


def test_the_page_loads_nothing(page):
    image = {"type": "image_url", "image_url": {"url": "picture.png"}}
    shown = page([saying({"role": "user", "content": [image]})])
    assert shown.values("src") + shown.values("href") == ["#transcripts"]
    assert shown.values("content")[0].startswith("default-src 'none'")


def test_code_keeps_its_lines_and_control_characters_are_spelled_out(page):
    arguments = json.dumps({"code": ": a\n  1 ;\x00\u202e", "inputs": [2**63 - 1, "é"]})
    call = {"name": "run_code", "arguments": arguments}
    texts = page([saying({"role": "assistant", "tool_calls": [call]})]).texts
    assert ": a\n  1 ;\\x00\\u202e" in texts
    assert '[9223372036854775807,"é"]' in texts


def test_a_bar_is_as_long_as_its_rate(page):
    assert "width: 37.5%" in page(attempts("a", 3, 8)).values("style")


def test_few_transcripts_hold_disagreements_and_each_kind_of_outcome(page):
    disputed = episode("z")
    record(disputed)["verdict"]["disagreed"] = True
    episodes = [*attempts("a", 30, 40), errored("b"), disputed]
    shown = page(episodes, "--transcripts", 4)
    assert set(shown.values("data-kind")) == {"passed", "wrong stack", "SandboxError"}
    assert len(shown.values("data-kind")) == 4
    assert "disagreed" in shown.texts
