import pytest
from badline.fitness.text.meaning import Inference


@pytest.fixture(scope="module", autouse=True)
def no_contradictions():
    """The real model would add 40 s to the probes here. tests/fitness/test_reply_like.py tests its part in them."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("badline.harness.calls.opening.entailment", lambda *_: Inference(0, 0))
        yield
