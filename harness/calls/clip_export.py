"""Writing one call's clips and stems into a generated folder."""

from pathlib import Path

from ...audio.support.cache import write_atomically
from ...corpora.clips import ClipRecord
from ...corpora.generated import ManifestEntry
from .clip_renderer import AUDIO_FOLDER, clip_filename
from .plan import PlannedCall

STEMS_FOLDER = "stems"


def render_entry(call: PlannedCall, folder: Path, with_stems: bool) -> ManifestEntry:
    """Write the clips of one call into `folder`, which must have its audio folder, and one for stems if wanted."""
    assert call.source
    records: dict[str, ClipRecord] = {}
    spoken = {name: line for name, line in call.case.possible_lines.items() if not line.keys}
    for name, line in spoken.items():
        clip, filename = call.source.clip(name, line), clip_filename(call.clip, name)
        records[name] = clip.save(folder, f"{AUDIO_FOLDER}/{filename}")
        if with_stems and clip.stems:
            paths = {stem: f"{STEMS_FOLDER}/{Path(filename).stem}.{stem}.wav" for stem in ("speech", "noise")}
            for stem, path in paths.items():
                write_atomically(folder / path, getattr(clip.stems, stem).wav_bytes())
            records[name] = records[name].model_copy(update={"stems": paths})
    first = next(iter(spoken))
    return ManifestEntry(
        id=call.id,
        case=call.case.id,
        text=spoken[first].text,
        recipe=call.source.recipe,
        clips=records,
        scene=call.scene,
        **dict(records[first]),
    )
