"""Which roles the model plays in one probe."""

from functools import partial

from ...config.settings import Settings
from ...llm.asking import Asker
from ...llm.client import Llm
from .caller import suggest
from .extractor import propose
from .judge import review
from .writer import rewritten


class ModelRoles:
    """A role is None where the rules play it alone."""

    def __init__(self, llm: Llm | None, settings: Settings) -> None:
        asker, roles = llm and Asker(llm, settings.seed), settings.llm_roles
        self._asker = asker
        self.caller = partial(suggest, asker, settings.facts) if asker and "caller" in roles else None
        self.extractor = partial(propose, asker) if asker and "extractor" in roles else None
        self.writer = partial(rewritten, asker) if asker and "writer" in roles else None
        self.judge = partial(review, asker) if asker and "judge" in roles else None

    @property
    def warnings(self) -> list[str]:
        return self._asker.warnings if self._asker else []
