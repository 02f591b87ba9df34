"""Writes a release's snapshot. With that release installed, and no later code: python tests/release/record.py"""

import inspect
import json
import os
import pkgutil
import typing
from importlib import import_module
from pathlib import Path
from tempfile import TemporaryDirectory

import clips
from surface import RELEASE, SCALARS, arguments, classes_behind, commands, imported, members

DOCUMENTED = (
    "audio.recipe.Recipe",
    "audio.recognisers.open_recogniser",
    "audio.sound.Sound",
    "audio.voices.Voices",
    "harness.cli.main",
    "harness.llm.options.LlmOptions",
    "harness.report.calls.describe_call",
    "harness.report.lanes.describe_lanes",
    "harness.report.page.render_page",
    "harness.report.sounds.SoundLibrary",
    "harness.run_folder.load_run",
)


def exported():
    for top in ("audio", "corpora", "fitness", "harness"):
        package = import_module(f"badline.{top}")
        inner = (module.name for module in pkgutil.walk_packages(package.__path__, f"{package.__name__}."))
        for module in (package.__name__, *inner):
            if not module.endswith("__main__"):
                yield from (f"{module}.{name}" for name in getattr(import_module(module), "__all__", ()))


def described(thing):
    if inspect.isclass(thing) and issubclass(thing, Exception):
        return {"is a": [base.__name__ for base in thing.__mro__[1:]]}
    if callable(thing):
        return {"arguments": arguments(thing)}
    return {"value": thing} if isinstance(thing, SCALARS) else {"holds": sorted(thing)}


def members_by_path(paths):
    """Each class once, by the shortest way to it, as "NAME:attribute.attribute". A method has its arguments."""
    found, seen = {}, set()
    queue = [(f"{path}:", imported(path)) for path in sorted(paths, key=lambda path: path.count("."))]
    for path, member in queue:
        for kind in classes_behind(member):
            if kind not in seen:
                seen.add(kind)
                for name, own in members(kind).items():
                    is_method = inspect.isfunction(own) or inspect.ismethod(own)
                    found[path + name] = arguments(own) if is_method else None
                    if kind.__name__ != "PromptBlueprint":  # What it returns is only for the compiler.
                        queue.append((f"{path}{name}.", own))
    return found


def keywords(function):
    for parameter in inspect.signature(function).parameters.values():
        if parameter.kind is parameter.VAR_KEYWORD:
            return sorted(typing.get_type_hints(typing.get_args(parameter.annotation)[0]))
    return []


def write(name, data):
    """One entry to a line."""
    lines = ",\n".join(f"{json.dumps(key)}: {json.dumps(value)}" for key, value in data.items())
    (RELEASE / f"{name}.json").write_text(f"{{\n{lines}\n}}\n")


if __name__ == "__main__":
    os.environ["BADLINE_CACHE_MB"] = "0"
    paths = sorted({*exported(), *(f"badline.{path}" for path in DOCUMENTED)})
    write("names", {path: described(imported(path)) for path in paths})
    write("members", members_by_path(paths))
    jobs = {name: imported(f"badline.harness.{name}") for name in imported("badline.harness.__all__")}
    write("keywords", {name: own for name, job in jobs.items() if inspect.isfunction(job) and (own := keywords(job))})
    write("commands", commands())
    with TemporaryDirectory() as folder:
        made = {job: clips.made(job, Path(folder, job)) for job in clips.JOBS}
    write("clips", {"arithmetic": clips.arithmetic(), **made})
