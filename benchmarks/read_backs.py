"""Read-backs in a real voice over G.711, checked by the listening caller: python benchmarks/read_backs.py [SET]

Each is played to a caller whose fact it gives, and to one whose fact is a near miss. The agent has no side channel, and
fails any caller who does not say yes at once. SET is `scored` or `development`.
"""

import csv
import sys
from collections import Counter
from itertools import cycle
from pathlib import Path

from badline.audio.defaults import DEFAULT_VOICES, SERVED_VOICE
from badline.audio.g711 import decode_mu_law, encode_mu_law
from badline.audio.recognisers import CAREFUL_RECOGNISER, Recogniser, for_second_hearing, open_recogniser
from badline.audio.sound import Sound
from badline.audio.voices import Voices
from badline.corpora.case import Case, Turn
from badline.fitness.caller_slips import unless_caller_slipped
from badline.fitness.rules import Rules
from badline.fitness.transcript import Exchange, Judgement, Reply, Utterance
from badline.harness.calls.callers.listening.by_phone import PhoneCaller
from badline.harness.calls.callers.listening.caller import ListeningCaller
from badline.harness.calls.callers.listening.live import Told
from badline.harness.calls.callers.protocol import Caller

FACTS = {
    "account number": "30557182",
    "amount": "$46.50",
    "date of birth": "1984-02-26",
    "name": "Nora Whitfield",
    "destination": "Denver",
}
VOICES = (SERVED_VOICE, *DEFAULT_VOICES[1:])


class Saying(Told):
    def goes_on(self, pause: float | None) -> bool:
        return False


def says_yes(caller: Caller, text: str) -> bool:
    caller.next_line(Saying(Reply()))
    step = caller.next_line(Saying(Reply(text=text)))
    return isinstance(step, Utterance) and getattr(step.line, "move", None) == "confirm"


def outcome(case: Case, sound: Sound, heard: str, recogniser: Recogniser) -> str:
    def heard_again(index: int | None, expected: str) -> str:
        return for_second_hearing(recogniser, expected).transcribe(sound)

    caller, failure = PhoneCaller(case, None, Rules(), heard_again), Judgement("unmet")
    if says_yes(caller, heard):
        return "accepted"
    exchanges = [Exchange("turn1", 0, case.text, None, Reply(text=heard))]
    verdict = unless_caller_slipped(failure, caller.decisions[-1:], exchanges, lambda _: failure)
    return "held against the agent" if verdict == failure else "inconclusive"


def main(chosen: str = "scored") -> None:
    with Path(__file__).with_suffix(".csv").open(encoding="utf-8") as file:
        rows = [row for row in csv.DictReader(file) if row["set"] == chosen]
    voices, recogniser, counts = Voices(), open_recogniser(CAREFUL_RECOGNISER), Counter[tuple[str, str, str]]()
    for row, voice in zip(rows, cycle(VOICES)):
        pcm = voices.speak(voice, row["read_back"]).resampled(8000).pcm16()
        sound = Sound.from_pcm16(decode_mu_law(encode_mu_law(pcm)), 8000)
        heard = recogniser.transcribe(sound)
        for truth, value in (("right", row["value"]), ("wrong", row["near"])):
            case = Case(id="call", turns=(Turn(text="I'd like to book a ticket."),), facts=FACTS | {row["fact"]: value})
            ending = outcome(case, sound, heard, recogniser)
            by_spelling = "accepted" if says_yes(ListeningCaller(case, None, Rules()), heard) else "refused"
            counts.update((truth, kind, ending) for kind in ("all", row["kind"]))
            counts[truth, "all, by spelling and one hearing", by_spelling] += 1
            print(f"{truth}, {ending}: {value} | {heard}", flush=True)
    for key, count in sorted(counts.items()):
        print(*key, count, sep=": ")


if __name__ == "__main__":
    main(*sys.argv[1:])
