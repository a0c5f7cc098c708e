"""Find a real gforth for each dialect, and try tasks on it."""

import os
import shutil
from collections.abc import Iterator, Sequence
from contextlib import ExitStack

from forth_env.checking.finding import Finding, explain
from forth_env.checking.pars import par_programs
from forth_env.checking.trials import check_symptom, first_failure
from forth_env.grading import Grader, GraderError, GradingConfig, SandboxConfig
from forth_env.tasks.families import FAMILIES
from forth_env.tasks.generators import origin
from forth_env.tasks.row import TaskRow


def start_gforths(
    dialects: Sequence[str], binaries: Sequence[str], image: str | None, stack: ExitStack
) -> tuple[dict[str, Grader], dict[str, str]]:
    """A running grader by dialect, and why the other dialects have none.

    A gforth that was asked for must work. With none asked for, those on PATH are tried.
    """
    asked = bool(binaries or image)
    on_path = (shutil.which("gforth", path=folder) for folder in os.get_exec_path())
    binaries = binaries if asked else list(dict.fromkeys(os.path.realpath(p) for p in on_path if p))
    configs = [GradingConfig(grader="gforth", gforth=binary) for binary in binaries]
    if image:
        configs.append(GradingConfig(grader="container", sandbox=SandboxConfig(image=image)))
    graders: dict[str, Grader] = {}
    missing = dict.fromkeys(dialects, "none was given" if asked else "none is on PATH")
    for config in configs:
        errors = {}
        for dialect in list(missing):
            try:
                grader = Grader(config.model_copy(update={"dialect": dialect}))
                graders[dialect] = stack.enter_context(grader)
            except GraderError as error:
                errors[dialect] = str(error)
            else:
                del missing[dialect]
                break
        else:
            if asked and errors:
                raise GraderError("; ".join(dict.fromkeys(errors.values())))
            missing |= errors
    return graders, missing


def try_on_gforth(task: TaskRow, grader: Grader, has_oracle: bool) -> Iterator[Finding]:
    gforth, name = grader.gforth(task), f"gforth {grader.config.dialect}"
    programs = {f"the par program for {measure}": code for measure, code in par_programs(task)}
    cases = [*task.examples, *task.test_cases]
    for whose, code in {"the reference": task.reference_solution, **programs}.items():
        if code and (failure := first_failure(gforth.check(code, cases))):
            yield Finding(f"{whose} fails on {name}: {explain(failure)}")
    is_faulty = FAMILIES[task.family].starter_is_faulty
    if has_oracle and is_faulty and task.starter_code and not origin(task.id):
        yield from check_symptom(task, gforth.check(task.starter_code, task.examples[:1])[0], name)
