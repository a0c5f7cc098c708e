"""Hub datasets, from a stand-in for the hub on loopback."""

import hashlib
import json
import os
import re
import subprocess
import sys
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from forth_env.tasks import TaskRow
from forth_env.tasks.export import as_record, export
from tests.episode.support import row

OLD, MAIN = "a" * 40, "b" * 40
WIDE = TaskRow(**row("wide", test_cases=[{"inputs": [2**63 - 1], "expected_stack": [1]}]))
TWO_CONFIGS = """---
configs:
- {config_name: lines, data_files: lines.jsonl}
- {config_name: columns, data_files: columns.parquet}
---
"""

# The hub client reads its settings on import, so this needs a process of its own.
SCRIPT = """
import json, sys
from forth_env.tasks import Selection, load_tasks
from forth_env.tasks.export import as_record
for fields in json.loads(sys.argv[1]):
    try:
        print(json.dumps([as_record(task) for task in load_tasks(Selection(**fields))]))
    except ValueError as error:
        print(json.dumps(str(error)))
"""


@pytest.fixture
def hub(tmp_path):
    """The little of the hub's API that a download needs."""
    export([TaskRow(**row("old"))], tmp_path / "plain" / OLD / "train.jsonl")
    export([WIDE], tmp_path / "plain" / MAIN / "train.jsonl")
    export([TaskRow(**row("lines"))], tmp_path / "two" / MAIN / "lines.jsonl")
    export([WIDE], tmp_path / "two" / MAIN / "columns.parquet")
    (tmp_path / "two" / MAIN / "README.md").write_text(TWO_CONFIGS)

    class Hub(BaseHTTPRequestHandler):
        def do_GET(self):
            url = self.path.partition("?")[0]
            name, rest = re.fullmatch(r".*?/me/(\w+)(.*)|.*", url).groups("none")
            self.commit = OLD if OLD in rest else MAIN
            files = {
                each.name: each.read_bytes() for each in (tmp_path / name / self.commit).glob("*")
            }
            if not files:
                return self.answer(404, b"{}", "RepoNotFound")
            if "/tree/" in rest:
                listing = [
                    {
                        "type": "file",
                        "path": path,
                        "size": len(data),
                        "oid": hashlib.sha1(data).hexdigest(),
                    }
                    for path, data in files.items()
                ]
                return self.answer(200, json.dumps(listing).encode())
            if url.startswith("/api/"):
                siblings = [{"rfilename": path} for path in files]
                info = {"id": f"me/{name}", "sha": self.commit, "siblings": siblings}
                return self.answer(200, json.dumps(info).encode())
            return self.answer(200, files[rest.rpartition("/")[2]])

        do_HEAD = do_GET

        def answer(self, status, body, error=""):
            self.send_response(status)
            self.send_header("Content-Length", str(len(body)))
            self.send_header("ETag", hashlib.sha1(body).hexdigest())
            self.send_header("X-Repo-Commit", self.commit)
            self.send_header("X-Error-Code", error)
            self.end_headers()
            self.wfile.write(b"" if self.command == "HEAD" else body)

    with ThreadingHTTPServer(("127.0.0.1", 0), Hub) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield server
        server.shutdown()


def test_configs_and_revisions_load_and_then_load_without_the_hub(hub, tmp_path):
    def load(*selections):
        env = {name: value for name, value in os.environ.items() if not name.startswith("HF_")} | {
            "HF_ENDPOINT": f"http://127.0.0.1:{hub.server_port}",
            "HF_HOME": str(tmp_path / "cache"),
            "HF_UPDATE_DOWNLOAD_COUNTS": "0",
            "HF_HUB_DISABLE_TELEMETRY": "1",
            "no_proxy": "127.0.0.1",
        }
        command = [sys.executable, "-c", SCRIPT, json.dumps(selections)]
        done = subprocess.run(command, env=env, capture_output=True, text=True)
        assert done.returncode == 0, done.stderr
        return [json.loads(line) for line in done.stdout.splitlines()]

    sound = [
        {"dataset_repo": "me/plain"},
        {"dataset_repo": "me/plain", "dataset_revision": OLD},
        {"dataset_repo": "me/two", "dataset_config": "lines"},
        {"dataset_repo": "me/two", "dataset_config": "columns"},
    ]
    due = [
        [as_record(each)] for each in (WIDE, TaskRow(**row("old")), TaskRow(**row("lines")), WIDE)
    ]
    *loaded, unchosen, absent = load(
        *sound, {"dataset_repo": "me/two"}, {"dataset_repo": "me/absent"}
    )
    assert loaded == due
    assert "lines" in unchosen and "dataset_config" in unchosen
    assert "me/absent is not a local path, and could not be read as a hub" in absent
    hub.shutdown()
    hub.server_close()
    assert load(*sound) == due
