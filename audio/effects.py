"""The table of effects, which the grid, the flags, the realism gate, the search and the report all read."""

from dataclasses import dataclass
from typing import Any, Literal


@dataclass(frozen=True)
class Knob:
    """One field of `Recipe`."""

    field: str
    option: str
    """Its name as a flag and in badline.yaml."""
    help: str
    steps: tuple[Any, ...]
    """The values that a search tries."""
    mildest: float | None = None
    """A number gets milder as it nears this. None for a value that has no such order."""
    fair: tuple[float, float] | None = None
    """The range in which a real caller could have produced it."""
    takes_files: bool = False
    """A value may name one of the user's files."""

    def milder_steps(self, value: Any) -> list[Any]:
        """The steps between the mildest and this value, mildest first."""
        if (mildest := self.mildest) is None:
            return []
        between = (step for step in self.steps if min(mildest, value) < step < max(mildest, value))
        return sorted(between, key=lambda step: abs(step - mildest))


@dataclass(frozen=True)
class Effect:
    name: str
    words: str
    """A format string over the recipe's fields."""
    knob: Knob
    """The effect is on when this is not at its default."""
    details: tuple[Knob, ...] = ()
    """These matter only while it is on."""
    synthetic_only: bool = False
    """It changes what is synthesised, so a recording cannot have it."""
    unremarkable: tuple[Any, ...] = ()
    source: Literal["caller", "place", "line"] = "caller"

    @property
    def knobs(self) -> tuple[Knob, ...]:
        return self.knob, *self.details

    @property
    def fields(self) -> tuple[str, ...]:
        return tuple(knob.field for knob in self.knobs)


ACCENTS = ("french", "german", "indian", "japanese", "scottish", "spanish")
PLACES = ("cafe", "street", "train", "office", "wind", "rain")
ROOMS = ("living-room", "car", "kitchen", "hall")
BURSTS = ("dog", "keyboard", "horn", "beep")
MOMENTS = tuple(step / 20 for step in range(21))

# fmt: off
_EFFECTS = (
    Effect("noise", "{noise} noise at {snr_db:g} dB",
           Knob("snr_db", "snr", "In dB, or clean. Default: {default}.", tuple(range(31)), 60, (0, 60)),
           (Knob("noise", "noise", "A bundled noise, a file or a folder. Default: drawn for each case.", PLACES,
                 takes_files=True),),
           source="place"),
    Effect("rewording", "rewording {rewording}",
           Knob("rewording", "rewording", "Which rewording of the prompt. 0 is the prompt itself.", (1, 2, 3)),
           synthetic_only=True),
    Effect("accent", "a simulated {accent} accent",
           Knob("accent", "accent", f"Simulated: {', '.join(ACCENTS)}.", ACCENTS),
           synthetic_only=True),
    Effect("mumble", "mumbling at {mumble:g}",
           Knob("mumble", "mumble", "From 0 to 1.", (0.25, 0.5, 0.75), 0, (0, 0.75)),
           synthetic_only=True),
    Effect("fillers", "fillers ({fillers})",
           Knob("fillers", "fillers", 'How many times the caller says "um" or "uh".', (1, 2), 0, (0, 3)),
           synthetic_only=True),
    Effect("restart", "a {restart_words}-word false start",
           Knob("restart_words", "restart", "Words said before starting again.", (1, 2), 0, (0, 4)),
           synthetic_only=True),
    Effect("number pause", "a {number_pause_ms:g} ms pause inside a number",
           Knob("number_pause_ms", "number_pause", "A pause inside a number, in ms.", (400, 800, 1500), 0, (0, 2000)),
           synthetic_only=True),
    Effect("tempo", "tempo {tempo:g}x",
           Knob("tempo", "tempo", "Above 1 is faster.", (0.7, 0.85, 1.15, 1.3, 1.5), 1, (0.7, 1.5))),
    Effect("pitch", "pitch {pitch_semitones:+g} semitones",
           Knob("pitch_semitones", "pitch", "In semitones. Write a fall as --pitch=-2.", (-4, -2, 2, 4), 0, (-4, 4))),
    Effect("quiet", "a level {quiet_db:g} dB too low",
           Knob("quiet_db", "quiet", "How far the call is under the usual level, in dB.", (10, 20), 0, (0, 20))),
    Effect("clipping", "peaks clipped by {clipping_db:g} dB",
           Knob("clipping_db", "clipping", "How far the peaks are clipped, in dB.", (6, 12, 18), 0, (0, 18))),
    Effect("cut-off", "the first {cut_off_ms:g} ms cut off",
           Knob("cut_off_ms", "cut_off", "Speech lost at the start, in ms.", (60, 120, 200), 0, (0, 200))),
    Effect("room", "{room} echo",
           Knob("room", "room", f"{', '.join(ROOMS)}, or an impulse response file.", ROOMS, takes_files=True),
           source="place"),
    Effect("talker", "a second talker {talker_snr_db:g} dB down",
           Knob("talker_snr_db", "talker", "A second talker, in dB under the caller.", (20, 15, 10, 6), 60, (6, 60)),
           source="place"),
    Effect("burst", "a {burst} burst at {burst_snr_db:g} dB, {burst_at:.0%} of the way in",
           Knob("burst", "burst", f"{', '.join(BURSTS)}, or a file.", BURSTS, takes_files=True),
           (Knob("burst_snr_db", "burst_snr", "The speech over the burst, in dB.", (12, 6, 3, 0), 60, (0, 60)),
            Knob("burst_at", "burst_at", "When the burst comes, from 0 to 1 of the speech.", MOMENTS)),
           source="place"),
    Effect("line", "the {line} codec",
           Knob("line", "line", "pstn, alaw, gsm, g722, opus or none. Default: {default}.",
                ("alaw", "gsm", "g722", "opus")),
           unremarkable=("none",), source="line"),
    Effect("loss", "{loss_percent:g}% packet loss",
           Knob("loss_percent", "loss", "Packets lost, in per cent.", (2, 5, 10), 0, (0, 10)),
           (Knob("loss_run_packets", "loss_run", "The mean length of a run of lost packets.", (2, 3, 5)),),
           source="line"),
)
# fmt: on

EFFECTS = {effect.name: effect for effect in _EFFECTS}
KNOBS = {knob.option: knob for effect in _EFFECTS for knob in effect.knobs}
