"""A program that imports what the release exported or documented keeps working. Additions are free."""

import pytest

from .surface import arguments, imported, reached, released

NAMES = released("names")


def broken_calls(then, now):
    """The arguments through which a call that suited `then` would not mean the same to `now`."""

    def kept(old, new):
        (kind, words), (new_kind, new_words) = old.split(" ", 1), new.split(" ", 1)
        if kind.startswith("VAR_"):
            return kind == new_kind
        # It may gain a default, or the other way of being passed.
        return new_kind in (kind, "POSITIONAL_OR_KEYWORD") and words in (new_words, new_words.partition("=")[0])

    def places(own):
        return [argument for argument in own if argument.startswith("POSITIONAL")]

    lost = [old for old in then if not any(kept(old, new) for new in now)]
    moved = [old for old, new in zip(places(then), places(now), strict=False) if not kept(old, new)]
    required = [new for new in now if "=" not in new and not new.startswith("VAR_")]
    return lost + moved + [new for new in required if not any(kept(old, new) for old in then)]


@pytest.mark.parametrize(
    ("now", "breaks"),
    [
        (lambda a, b=1, *, c=2, **others: None, False),
        (lambda a=0, b=1, d=3, *, e=4, c=2, **options: None, False),
        (lambda a, d=3, b=1, *, c=2, **options: None, True),
        (lambda a, b=5, *, c=2, **options: None, True),
        (lambda a, b, *, c=2, **options: None, True),
        (lambda z, b=1, *, c=2, **options: None, True),
        (lambda a, *, b=1, c=2, **options: None, True),
        (lambda a, b=1, *, c=2, d, **options: None, True),
        (lambda a, b=1, *, c=2: None, True),
    ],
)
def test_only_a_change_that_breaks_a_call_counts(now, breaks):
    then = arguments(lambda a, b=1, *, c=2, **options: None)
    assert bool(broken_calls(then, arguments(now))) == breaks


@pytest.mark.parametrize("path", NAMES)
def test_a_name_is_at_its_path_and_takes_its_arguments(path):
    thing = imported(path)
    match NAMES[path]:
        case {"arguments": then}:
            assert not broken_calls(then, arguments(thing))
        case {"is a": bases}:
            assert set(bases) <= {base.__name__ for base in thing.__mro__}
        case {"holds": items}:
            assert set(items) <= set(thing)
        case other:
            assert thing == other["value"]


def test_classes_and_results_keep_their_attributes_and_methods():
    broken = []
    for path, then in released("members").items():
        root, steps = path.split(":")
        found = reached(imported(root), steps.split("."))
        if not any(then is None or not broken_calls(then, arguments(member)) for member in found):
            broken.append(path)
    assert not broken


@pytest.mark.slow
def test_a_language_model_is_opened_as_the_docs_show(peer):
    options = imported("badline.harness.llm.options.LlmOptions")(llm=f"http://{peer}/v1", llm_model="small")
    llm = imported("badline.harness.llm.client.open_llm")(options)
    assert "small" in llm.name
    assert llm.usage.calls == 0
    llm.close()
