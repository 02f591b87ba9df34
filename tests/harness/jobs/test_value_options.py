"""`locale` and `slot_types`, from the config file to the verdict."""

from pathlib import Path

import pytest
from badline.harness import BadlineError, run
from badline.harness.config.options import options_of

APRIL = "1980-04-03"


@pytest.fixture(autouse=True)
def in_a_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def judged(expect, reply, **options):
    Path("suite.yaml").write_text(f"cases:\n- id: a\n  text: Hello\n  expect: {expect}\n")
    return run("suite.yaml", lambda heard: {"text": "Done.", **reply}, "out", text_only=True, **options)


def booking(**arguments):
    return {"tool_calls": [{"name": "book", "arguments": arguments}]}


@pytest.mark.parametrize("locale", ["en-GB", "en-US"])
@pytest.mark.parametrize(
    ("expect", "reply", "british", "american"),
    [
        ("{slots: {on: 03/04/1980}}", {"slots": {"on": APRIL}}, "pass", "wrong"),
        ("{tool_calls: [{book: {on: 03/04/1980}}]}", booking(on=APRIL), "pass", "wrong"),
        ("{reply_contains: [03/04/1980]}", {"text": "Born on April 3rd, 1980."}, "pass", "unmet"),
        ("{reply_lacks: [03/04/1980]}", {"text": "Born on April 3rd, 1980."}, "wrong", "pass"),
    ],
)
def test_every_expectation_goes_by_the_locale(locale, expect, reply, british, american):
    assert judged(expect, reply, locale=locale).results[0].outcome == (british if locale == "en-GB" else american)


@pytest.mark.parametrize(("config", "outcome"), [("{}", "pass"), ("slot_types: {plan: text}", "wrong")])
def test_slot_types_reach_a_tools_arguments(config, outcome):
    Path("badline.yaml").write_text(config)
    finished = judged("{tool_calls: [{book: {plan: '1.10'}}]}", booking(plan="1.1"), config="badline.yaml")
    assert finished.results[0].outcome == outcome


@pytest.mark.parametrize("job", ["run", "evolve", "probe", "spec_compile", "spec_mutate", "spec_regress"])
def test_each_job_that_judges_takes_them(job):
    assert {"locale", "slot_types"} <= options_of(job).keys()


@pytest.mark.parametrize("changed", [{"locale": "en-US"}, {"slot_types": {"on": "text"}}])
def test_a_run_is_not_resumed_under_other_rules(changed):
    arguments, options = ("{slots: {on: 03/04/1980}}", {"slots": {"on": APRIL}}), {"locale": "en-GB"}
    judged(*arguments, **options)
    assert judged(*arguments, **options, resume=True).passed
    with pytest.raises(BadlineError, match=next(iter(changed))):
        judged(*arguments, **options | changed, resume=True)


@pytest.mark.parametrize(
    ("options", "message"),
    [({"locale": "british"}, "(?s)british.*such as en-US"), ({"slot_types": {"on": "dat"}}, 'Did you mean "date"')],
)
def test_an_unknown_locale_or_type_is_refused(options, message):
    with pytest.raises(BadlineError, match=message):
        judged("{intent: a}", {}, **options)


def test_an_ambiguous_date_with_no_locale_gets_a_warning():
    finished = judged("{slots: {on: 03/04/1980}}", {"slots": {"on": APRIL}})
    assert any("could be 1980-04-03. Set locale" in warning for warning in finished.summary.warnings)


def test_a_spreadsheets_number_for_a_date_is_refused():
    with pytest.raises(BadlineError, match='birth_date "45688", which is how a spreadsheet stores the date 2025-01-31'):
        judged("{slots: {birth_date: 45688}}", {})


@pytest.mark.parametrize("expect", ["{slots: {on: 45688}}", "{tool_calls: [{book: {on: 45688}}]}"])
def test_it_is_explained_when_only_the_answer_shows_a_date(expect):
    result = judged(expect, {"slots": {"on": "2025-01-31"}, **booking(on="2025-01-31")}).results[0]
    assert (result.outcome, result.reason.endswith("write 2025-01-31 in the suite")) == ("wrong", True)
