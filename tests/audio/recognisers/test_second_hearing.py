import pytest
from badline.audio.defaults import SERVED_VOICE
from badline.audio.recognisers import CAREFUL_RECOGNISER, for_second_hearing, open_recogniser
from badline.audio.voices import Voices

pytestmark = pytest.mark.slow


def test_whisper_takes_the_spelling_that_it_expects_but_not_another_amount():
    sound = Voices().speak(SERVED_VOICE, "That is $15 for Geoff Pearce.")
    text = for_second_hearing(open_recogniser(CAREFUL_RECOGNISER), "Geoff Pearce. $90.").transcribe(sound)
    assert "Geoff Pearce" in text
    assert "$15" in text
