"""The population that a job's callers come from, with the voices that can be had."""

from collections.abc import Iterable

from ...audio.recipe import Recipe
from ...audio.support.errors import BadlineError
from ...audio.voices import Voices
from ...corpora.case import Case
from ...corpora.population import Population, bundled_populations, read_population
from ..config.population import DEFAULT_POPULATION
from ..config.settings import Settings

OPTIONAL_ENGINE = "kokoro:"


def population_for(cases: Iterable[Case], settings: Settings, is_dry: bool = False) -> tuple[Population, list[str]]:
    """With its warnings. Only a bundled population does without voices: a user's own is played whole or refused."""
    name = settings.population or DEFAULT_POPULATION
    population = read_population(name)
    languages = {case.language for case in cases if case.needs_voice and not case.voice and not settings.voice}
    listed = [voice for language in languages for voice in population.voices_for(language)]
    optional = [voice for voice in listed if voice.startswith(OPTIONAL_ENGINE)]
    if is_dry or name not in bundled_populations() or len(optional) in (0, len(listed)):
        return population, []
    try:
        Voices().open(optional[0])
    except BadlineError as error:
        voices = {
            language: tuple(voice for voice in own if voice not in optional)
            for language, own in population.voices.items()
        }
        warning = (
            f"The {name} population has only {len(listed) - len(optional)} of its {len(listed)} voices here, so its "
            f"callers are not those of a run that has them all. {str(error).removeprefix('--voice: ')}"
        )
        return population.model_copy(update={"voices": voices}), [warning]
    return population, []


def refuse_unspeakable(recipes: Iterable[Recipe]) -> None:
    """Before any call, since only some of the drawn callers would fail."""
    for recipe in recipes:
        if recipe.voice.partition(":")[0] == "pyttsx3" and (recipe.accent or recipe.mumble):
            raise BadlineError(
                f"--callers: some callers have an accent or mumble, which {recipe.voice} cannot do. "
                "Add --accent none --mumble none, or use a Piper or Kokoro voice."
            )
