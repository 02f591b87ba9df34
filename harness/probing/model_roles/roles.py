"""Which roles the model plays in one probe."""

from ...calls.callers.probe_llm import ModelCaller
from ...config.settings import Settings
from ...llm.asking import Asker
from ...llm.client import Llm
from ...records.llm_usage import Usage
from .extractor import ModelExtractor
from .judge import ModelJudge
from .writer import ModelWriter


class ModelRoles:
    """A role is None where the rules play it alone."""

    def __init__(self, llm: Llm | None, settings: Settings) -> None:
        asker, roles = llm and Asker(llm, settings.seed), settings.llm_roles
        self._llm, self._asker = llm, asker
        self.caller = ModelCaller(asker, settings.facts) if asker and "caller" in roles else None
        self.extractor = ModelExtractor(asker) if asker and "extractor" in roles else None
        self.writer = ModelWriter(asker) if asker and "writer" in roles else None
        self.judge = ModelJudge(asker) if asker and "judge" in roles else None

    @property
    def usage(self) -> Usage | None:
        return self._llm.usage if self._llm else None

    @property
    def warnings(self) -> list[str]:
        return self._asker.warnings if self._asker else []
