"""Every option, from badline.yaml and from flags or keyword arguments, which win."""

import os
import re
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import Annotated, Any, Literal, TypedDict, TypeVar

from pydantic import AfterValidator, BeforeValidator, Field, ValidationError

from ...audio.effects import KNOBS
from ...audio.recipe import Engine
from ...audio.recognisers import DEFAULT_RECOGNISER
from ...audio.support.errors import BadlineError, suggest
from ...corpora.grid import Conditions
from ...corpora.noise import bundled_noises, users_path
from ...corpora.readers.entry import quoted
from ...corpora.readers.slips import comma_doubt
from ...corpora.readers.yaml_file import load_lined_yaml
from ...fitness.gate import EVERY_CALL, Percentile
from ...fitness.judge import Rules
from .agent import AgentOptions
from .llm import LlmOptions
from .probing import ProbingOptions
from .search import SearchOptions
from .sharding import Shard
from .telephony import TelephonyOptions

CONFIG_FILE = "badline.yaml"
CONFIG_FORMAT = 1
BUNDLED_PREFIX = "bundled:"
MOST_DEFAULT_WORKERS = 8
_UNSHOWN = (EVERY_CALL, "[key]")
PIPER_FILE = re.compile(r"(?<=^piper:).+\.onnx(?=#|$)")
AGENT_FILE = re.compile(r"[^:]+\.(py(?=:)|ya?ml$)")
SECTIONS = ("http", "chat", "phone", "twilio", "sip", "realtime")
"""Options that hold further ones. A value in them may be a pasted key."""


def _limits_by_scope(value: Any) -> Any:
    """`0.9`, or `0.9,snr=5:0.7,kind=digits:0.95`, or a mapping from scope to limit."""
    if isinstance(value, Mapping):
        return value
    items = value if isinstance(value, list | tuple) else str(value).split(",")
    pairs = (str(item).rpartition(":") for item in items)
    return {scope.strip() or EVERY_CALL: limit.strip() for scope, _, limit in pairs}


def _limits_by_percentile(value: Any) -> Any:
    return {"p95" if scope == EVERY_CALL else scope: limit for scope, limit in _limits_by_scope(value).items()}


def _pattern(value: str) -> str:
    try:
        re.compile(value)
    except (re.error, OverflowError, RecursionError) as error:
        raise ValueError(f"this is not a regular expression ({error})") from None
    return value


def _default_workers() -> int:
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    return min(cores, MOST_DEFAULT_WORKERS)


Pattern = Annotated[str, AfterValidator(_pattern)]
Patterns = Annotated[tuple[Pattern, ...], BeforeValidator(lambda value: [value] if isinstance(value, str) else value)]
ByScope = BeforeValidator(_limits_by_scope)
ByPercentile = BeforeValidator(_limits_by_percentile)


class Settings(Conditions, AgentOptions, TelephonyOptions, SearchOptions, LlmOptions, ProbingOptions):
    version: Annotated[int, Field(le=CONFIG_FORMAT)] = CONFIG_FORMAT
    suite: Path | None = None
    agent: str | None = None
    out: Path | None = None
    overwrite: bool = False
    resume: bool = False
    shard: Annotated[str, AfterValidator(lambda text: str(Shard.parse(text)))] | None = None
    cluster: str | None = None
    workers: int = Field(ge=1, le=256, default_factory=_default_workers)
    concurrency: Annotated[int, Field(ge=1, le=256)] | None = None
    calls_per_minute: Annotated[float, Field(ge=0.1, le=1e6)] | None = None
    stems: bool = False
    text_only: bool = False
    repeat: Annotated[int, Field(ge=1, le=1000)] = 1
    max_edits: Annotated[int, Field(ge=0, le=10_000)] = 100
    asr: str = DEFAULT_RECOGNISER
    device: Literal["cpu", "cuda", "auto"] = "cpu"
    asr_model: str = "whisper-1"
    asr_key_env: str | None = None
    language: str = "en"
    min_pass_rate: Annotated[dict[str, Annotated[float, Field(ge=0, le=1)]], ByScope] = {EVERY_CALL: 1.0}
    max_wrong: Annotated[dict[str, Annotated[int, Field(ge=0)]], ByScope] = {}
    max_latency: Annotated[dict[Percentile, Annotated[float, Field(gt=0)]], ByPercentile] = {}
    max_wer: Annotated[float, Field(ge=0)] = Rules.max_wer
    intents: dict[str, Pattern] = {}
    handoff_patterns: Patterns = Rules.handoff_patterns
    reprompt_patterns: Patterns = Rules.reprompt_patterns

    @property
    def calls_at_once(self) -> int:
        return self.concurrency or self.workers


SomeSettings = TypeVar("SomeSettings", bound=Settings)
Numbers = str | float | Sequence[float | str | None]
Names = str | Path | Sequence[str | Path | None]
Limits = str | float | Mapping[str, float]


class CommonOptions(TypedDict, total=False):
    config: str | Path | None
    scene: Names
    voice: Names
    snr: Numbers
    noise: Names
    rewording: Numbers
    accent: Names
    mumble: Numbers
    fillers: Numbers
    restart: Numbers
    number_pause: Numbers
    tempo: Numbers
    pitch: Numbers
    quiet: Numbers
    clipping: Numbers
    cut_off: Numbers
    room: Names
    talker: Numbers
    burst: Names
    burst_snr: Numbers
    burst_at: Numbers
    line: Names
    loss: Numbers
    loss_run: Numbers
    engine: Engine
    seed: int
    workers: int
    overwrite: bool


class LargeJobKeywords(TypedDict, total=False):
    resume: bool
    shard: str | None
    cluster: str | None


class GenerateOptions(CommonOptions, LargeJobKeywords, total=False):
    stems: bool


class AgentKeywords(TypedDict, total=False):
    asr: str
    device: Literal["cpu", "cuda", "auto"]
    asr_model: str
    asr_key_env: str
    language: str
    max_wer: float
    intents: Mapping[str, str]
    handoff_patterns: Sequence[str]
    reprompt_patterns: Sequence[str]
    timeout: float
    import_timeout: float
    http: Mapping[str, Any]
    chat: Mapping[str, Any]
    phone: Mapping[str, Any]
    twilio: Mapping[str, Any]
    sip: Mapping[str, Any]
    realtime: Mapping[str, Any]
    concurrency: int
    calls_per_minute: float


class LlmKeywords(TypedDict, total=False):
    llm: str
    llm_model: str
    llm_key_env: str
    llm_timeout: float
    llm_budget: int
    llm_cache: bool


class RunOptions(CommonOptions, LargeJobKeywords, AgentKeywords, total=False):
    text_only: bool
    repeat: int
    min_pass_rate: Limits
    max_wrong: Limits
    max_latency: Limits


def load_settings(options: Mapping[str, Any], kind: type[SomeSettings] = Settings) -> SomeSettings:
    """`options` may name a `config` file. An option that is None is not given."""
    given = {name: value for name, value in options.items() if value is not None}
    config = Path(given.pop("config")) if "config" in given else None
    stored, places = _read_config(config) if config else ({}, {})
    places |= {name: f"--{name.replace('_', '-')}" for name in given}
    try:
        settings = kind.model_validate(stored | given)
    except ValidationError as error:
        raise BadlineError("\n".join(_explain(problem, places, kind) for problem in error.errors())) from None
    for detail, effect in settings.stray_details():
        raise BadlineError(
            f"{places[detail.option]}: this does nothing without {effect.knob.option}. "
            f"Add --{effect.knob.option} {effect.knob.steps[0]}, or leave it out."
        )
    if config is None or config.parent.resolve() == Path.cwd():
        return settings
    moved = {name: from_folder(config.parent, name, getattr(settings, name)) for name in stored.keys() - given.keys()}
    return settings.model_copy(update=moved)


def refuse_idle_conditions(options: Mapping[str, Any], settings: Settings) -> None:
    """Only flags and keywords are refused: a config file serves runs with sound too."""
    for name in Conditions.model_fields if settings.text_only else ():
        if name != "seed" and options.get(name) is not None:
            raise BadlineError(
                f"--{name.replace('_', '-')}: this does nothing with --text-only, which skips sound. "
                "Leave one of them out."
            )


def _read_config(path: Path) -> tuple[dict[str, Any], dict[str, str]]:
    """The values in the file, and where each one stands."""
    document = load_lined_yaml(path)
    if document is None:
        return {}, {}
    if not isinstance(document, dict):
        raise BadlineError(f"{path}: this must be a mapping of options. Write lines such as: snr: [20, 10]")
    lines: dict[str, int] = document.lines  # pyright: ignore[reportAttributeAccessIssue]
    names = {key: key.replace("-", "_") for key, value in document.items() if value is not None}
    places = {name: f"{path}, line {lines[key]}: {key}" for key, name in names.items()}
    for key, name in names.items():
        if doubt := comma_doubt(document[key]):
            raise BadlineError(f"{places[name]}: {doubt}")
    return {name: document[key] for key, name in names.items()}, places


def _explain(problem: Any, places: Mapping[str, str], kind: type[Settings]) -> str:
    name, *inner = problem["loc"]
    place = ".".join([places[name], *(part for part in inner if isinstance(part, str) and part not in _UNSHOWN)])
    if problem["type"] == "extra_forbidden":
        page = "telephony" if name in TelephonyOptions.model_fields else "agents"
        remedy = f"See docs/{page}.md." if inner else suggest(name, kind.model_fields)
        return f"{place}: there is no such option. {remedy}"
    if name == "version":
        return f"{place}: this is format {problem['input']}, and this badline reads up to {CONFIG_FORMAT}. Upgrade."
    remedy = problem["msg"].removeprefix("Value error, ").replace("Input should be", "It must be")
    remedy = remedy.replace(
        "a valid number, unable to parse string as a number", "a number" + ' or "clean"' * (name == "snr")
    )
    remedy = remedy.replace("a valid integer, unable to parse string as an integer", "a whole number")
    shown = "" if name in SECTIONS else f" {quoted(problem['input'])} cannot be used."
    return f"{place}:{shown} {remedy[0].upper()}{remedy[1:].removesuffix('.')}{'' if remedy.endswith('?') else '.'}"


def files_in_use(agent: str | Callable[..., Any] | None, options: Mapping[str, Any]) -> list[Path]:
    """The agent's file and the config file, which --overwrite must spare."""
    source = AGENT_FILE.search(agent) if isinstance(agent, str) and "://" not in agent else None
    return [users_path(str(name)) for name in (source and source[0], options.get("config")) if name]


def from_folder(folder: Path, name: str, value: Any, written: Callable[[Path], str] = os.path.relpath) -> Any:
    """Paths in a config file are relative to that file."""

    def located(part: str) -> str:
        return written(folder / part) if part and os.path.exists(folder / part) else part  # noqa: PTH110

    match name:
        case "suite" | "out" | "openers" | "statements" | "instructions" | "audit":
            return value if str(value).startswith(BUNDLED_PREFIX) else folder / value
        case "noise" | "room" | "burst":
            bundled = {None, *KNOBS[name].steps, *(() if name == "room" else bundled_noises())}
            return tuple(sound if sound in bundled else located(sound) for sound in value)
        case "voice":
            return tuple(PIPER_FILE.sub(lambda found: located(found[0]), voice) for voice in value)
        case "agent":
            return AGENT_FILE.sub(lambda found: located(found[0]), value)
        case "asr":
            return located(value)
    return value
