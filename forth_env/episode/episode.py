"""One attempt at one task, from the prompt to the reward."""

import asyncio
import contextlib
import json
import threading
from collections import Counter
from collections.abc import AsyncIterator, Callable, Mapping
from functools import cached_property, partial
from typing import TYPE_CHECKING, Any, TypeVar

from forth_env.episode import answers, prompts, replies, timeshare, tools
from forth_env.episode.bench import MAX_CODE, Bench
from forth_env.episode.errors import EpisodeError
from forth_env.episode.prompts import Message
from forth_env.episode.record import Record, Result
from forth_env.episode.scoring import Pause
from forth_env.episode.settings import Answer
from forth_env.grading import GraderError
from forth_env.tasks import TaskRow

if TYPE_CHECKING:
    from forth_env.episode.environment import Environment

T = TypeVar("T")
Arguments = str | Mapping[str, Any]


class Episode:
    """Made by `Environment.episode`. Give it the model's tool calls with `call`, or its whole
    messages with `step`, and then `finish` it.

    Whatever the model gets wrong comes back as a reply. Calls from several threads take turns.
    """

    def __init__(self, env: "Environment", row: TaskRow, answer: Answer) -> None:
        self._env = env
        self._row = row
        self._settings = env.settings
        self.record = Record.begin(row, env.settings, answer)
        self.max_turns = env.settings.turn_limit(row)
        self.turns = 0
        """The model's messages that `step` has taken."""
        self.done = False
        """The model has had its last turn: it called no tool, or reached `max_turns`."""
        self.result: Result | None = None
        self._tools = tools.offered(row, env.settings)
        self._bench = Bench(row, env.settings, self.record, env.referee.grader)
        self._calls: Counter[int | None] = Counter()
        self._last_reply: str | None = None
        self._handed_in = False
        self._faults: dict[tuple[str, str], GraderError] = {}
        self._lock = threading.Lock()
        self._queue = asyncio.Lock()

    @cached_property
    def messages(self) -> list[Message]:
        """The conversation, in OpenAI's chat form. `step` adds to it, and `call` does not."""
        return prompts.opening(self._row, self._settings, self.record.answer)

    @cached_property
    def tools(self) -> list[dict[str, Any]]:
        """The tools on offer, in OpenAI's form."""
        return [tools.declaration(tool) for tool in self._tools.values()]

    def call(self, name: str, arguments: Arguments, *, turn: int | None = None) -> str:
        """A tool's reply. `arguments` may be JSON text, as the model wrote it.

        `turn` numbers the model's message that made the call, to cap the calls of one message.
        Without it, calls are capped at what `max_turns` messages could make.
        """
        with self._lock:
            return self._call(name, arguments, turn, None)

    async def acall(self, name: str, arguments: Arguments, *, turn: int | None = None) -> str:
        if name == "lookup_doc" and not tools.documentation_is_loaded(self._settings):
            await asyncio.to_thread(tools.load_documentation, self._settings)
        async with self._our_turn():
            return await self._beside_the_loop(partial(self._call, name, arguments, turn))

    def step(self, message: Any) -> list[Message]:
        """Take the model's next message, as a dict or the OpenAI client's object, and make its
        calls. Both join `messages`, and the tools' replies are returned."""
        calls = self._begin_turn(message)
        said = [self.call(*_name_and_arguments(call), turn=self.turns) for call in calls]
        return self._end_turn(calls, said)

    async def astep(self, message: Any) -> list[Message]:
        calls = self._begin_turn(message)
        said = [await self.acall(*_name_and_arguments(call), turn=self.turns) for call in calls]
        return self._end_turn(calls, said)

    def finish(self, reply: str | None = None) -> Result:
        """Grade the answer. Where that is no call of `submit_code`, give it here: the model's last
        reply, unless `step` took it, or in workspace mode the text of the solution file.

        After a `GraderError`, it may be called again.
        """
        with self._lock:
            self._hand_in(reply, None)
            self.result = self._env.grade(self.record)
            return self.result

    async def afinish(self, reply: str | None = None) -> Result:
        async with self._our_turn():
            await self._beside_the_loop(partial(self._hand_in, reply))
            self.result = await self._env.agrade(self.record)
            return self.result

    async def ahand_in(self, reply: str | None = None) -> Record:
        """The first half of `afinish`, for trainers that grade later, with `Environment.grade`."""
        async with self._our_turn():
            await self._beside_the_loop(partial(self._hand_in, reply))
            return self.record

    def _call(self, name: str, arguments: Arguments, turn: int | None, pause: Pause) -> str:
        self._require_running()
        text = arguments if isinstance(arguments, str) else json.dumps(arguments, default=dict)
        try:
            self._count(turn)
            tool = tools.parse(self._tools, name, text)
        except ValueError as error:
            self.record.malformed_calls += 1
            return replies.fit([f"error: {error}"], self._settings.max_tool_output)
        self._bench.pause = pause
        try:
            lines = list(tool.reply(self._bench))
        except GraderError as error:
            # Trainers show the model a tool's exception as one more reply, and then score it.
            self._faults[name, text] = error
            raise
        self._faults.pop((name, text), None)
        self.record.calls[tool.name] += 1
        return replies.fit(lines, self._settings.max_tool_output)

    def _count(self, turn: int | None) -> None:
        self._calls[turn] += 1
        most = self._settings.max_calls_per_turn * (self.max_turns if turn is None else 1)
        if self._calls[turn] > most:
            span = "an episode" if turn is None else "one turn"
            raise ValueError(f"this call was not run, since {span} may make at most {most}")

    def _begin_turn(self, message: Any) -> list[dict[str, Any]]:
        self._require_running()
        if self.done:
            raise EpisodeError("the model has had its last turn; call `finish`")
        if isinstance(message, str):
            message = {"content": message}
        elif not isinstance(message, Mapping):
            message = message.model_dump(exclude_none=True)
        self.messages.append({"role": "assistant", **message})
        self.turns += 1
        self._last_reply = text_of(message)
        calls = (message.get("tool_calls") or []) if self._tools else []
        self.done = not calls or self.turns >= self.max_turns
        return calls

    def _end_turn(self, calls: list[dict[str, Any]], said: list[str]) -> list[Message]:
        added = [
            {"role": "tool", "tool_call_id": call.get("id"), "content": content}
            for call, content in zip(calls, said, strict=True)
        ]
        self.messages += added
        return added

    def _hand_in(self, reply: str | None, pause: Pause) -> None:
        if self.result is not None:
            raise EpisodeError("the episode is already finished; its `result` has the reward")
        for fault in self._faults.values():
            raise GraderError(f"a tool call failed, through no fault of the model: {fault}")
        if not self._handed_in and (code := self._written_answer(reply)) is not None:
            self._bench.pause = pause
            self._bench.submit(code)
        self._handed_in = self.done = True

    def _written_answer(self, reply: str | None) -> str | None:
        if self.record.answer == "submit_code":
            return None
        is_file = self.record.answer == "file"
        reply = self._last_reply if reply is None and not is_file else reply
        if not isinstance(reply, str):
            source = "the solution file" if is_file else "the model's reply"
            raise EpisodeError(f"the answer here is {source}, so pass its text to `finish`")
        if is_file:
            untouched = not reply or reply == prompts.starter_file(self._row)
            return None if untouched else reply
        code = answers.program_in(reply, self._bench.words)
        return code if code and len(code) <= MAX_CODE else None

    def _require_running(self) -> None:
        if self._handed_in:
            raise EpisodeError("the episode is finished; begin another with `env.episode`")
        self._env.referee.require_open()

    async def _beside_the_loop(self, work: Callable[[Pause], T]) -> T:
        if self._settings.run_code_on == "gforth":
            return await self._env.referee.in_thread(self._row, work)
        return await timeshare.run(lambda: work(timeshare.pause))

    @contextlib.asynccontextmanager
    async def _our_turn(self) -> AsyncIterator[None]:
        async with self._queue:
            # Another thread may hold the lock, and waiting for it would stop the loop.
            while not self._lock.acquire(blocking=False):
                await asyncio.sleep(timeshare.SLICE)
            try:
                yield
            finally:
                self._lock.release()


def text_of(message: Mapping[str, Any]) -> str:
    """What a chat message says, without its reasoning."""
    content = message.get("content") or ""
    if isinstance(content, str):
        return content
    return "".join(part["text"] for part in content if part.get("type") == "text")


def _name_and_arguments(call: Mapping[str, Any]) -> tuple[str, Arguments]:
    function = call.get("function", call)
    return function.get("name", ""), function.get("arguments", "")
