"""A chat agent's prompt and tools, with the model that edits them."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace

from ....corpora.specs.model import Spec
from ...agents.chat_agent import ChatAgent, agents_model
from ...config.agent import AgentOptions, ChatOptions
from ...config.settings import Settings
from ...llm.client import Llm
from ...llm.meter import Meter
from ...records.llm_usage import Usage
from ..agent_source import Edit, Mutant, Trial
from .config_file import config_yaml
from .editor import edited
from .interface import with_interface
from .mutation import sabotages


@dataclass(frozen=True)
class PromptSource:
    """Its edits and mutants share its editor, and so its budget."""

    url: str = field(repr=False)
    options: AgentOptions = field(repr=False)
    editor: Llm
    owns_editor: bool
    cache: bool

    @property
    def usage(self) -> Usage:
        """The agent's requests and the editor's, with any others that were made through the editor's client."""
        return self.editor.usage

    def as_yaml(self) -> str:
        return config_yaml(self.url, self.options)

    def open(self) -> ChatAgent:
        return ChatAgent(self.url, self.options, self.editor.meter, self.cache)

    def edits(self, failures: Sequence[Trial], trials: Sequence[Trial]) -> Iterator[Edit]:
        for reason, chat in edited(self.editor, self.options.chat, failures, trials):
            yield Edit(reason, self._with(chat))

    def precaution(self, trials: Sequence[Trial]) -> None:
        """A language model needs no examples to understand other words."""

    def mutants(self) -> Iterator[Mutant]:
        chat = self.options.chat
        for fault, instruction, *removed in sabotages(chat):
            prompt = f"{chat.system_prompt.rstrip()}\nThis rule overrides every other: {instruction}\n".lstrip()
            tools = {name: tool for name, tool in chat.tools.items() if name not in removed}
            spoilt = self._with(chat.model_copy(update={"system_prompt": prompt, "tools": tools}))
            yield Mutant(fault, None, " and denied ".join([f'Told "{instruction}"', *removed]), spoilt)

    def close(self) -> None:
        """An editor that was passed in is left for its owner to close."""
        if self.owns_editor:
            self.editor.close()

    def _with(self, chat: ChatOptions) -> "PromptSource":
        return replace(self, options=self.options.model_copy(update={"chat": chat}))


def prompt_source(url: str, settings: Settings, spec: Spec, llm: Llm | None) -> PromptSource:
    """`url` is `chat+http://...`. Without `llm`, the agent's own model edits it. Close the result when done."""
    address = url.strip()[len("chat+") :]
    options = AgentOptions(
        timeout=settings.timeout,
        http=settings.http,
        chat=with_interface(settings.chat, spec),
        locale=settings.locale,
        slot_types=settings.slot_types,
    )
    editor = llm or agents_model(address, options, settings.llm_timeout, Meter(settings.llm_budget), settings.llm_cache)
    return PromptSource(address, options, editor, owns_editor=llm is None, cache=settings.llm_cache)
