"""What the page shows, and how one gets through it, in headless Chromium."""

import pytest
from badline.corpora.case import Case, Expectation, Turn
from badline.fitness.statistics import pass_rate
from badline.fitness.transcript import ToolCall
from badline.harness import listen
from badline.harness.records.marks import MARKS_FILE, Mark, read_marks, save_mark
from badline.harness.records.results import Repeats, TurnResult
from badline.harness.report import page as page_shell
from badline.harness.report import write_report

pytestmark = pytest.mark.slow

MARKUP = "</script><!--<script>'\"><img id=injected src=x onerror=alert(1)>{{7*7}}"


def shown(page):
    return page.locator(".call").evaluate_all("calls => calls.map(call => call.dataset.id)")


def current(page):
    return page.locator("[aria-current] .call").get_attribute("data-id")


def press(page, *keys):
    for key in keys:
        page.keyboard.press(key)


def mark_first_call(page):
    press(page, "j", "a", "m")
    page.keyboard.insert_text(MARKUP)
    press(page, "Enter")


def assert_first_call_is_marked(page):
    assert page.locator("[data-verdict=agent]").first.get_attribute("aria-pressed") == "true"
    assert page.locator(".note").first.input_value() == MARKUP
    assert page.locator("#injected").count() == 0


def test_faults_come_in_rank_order_with_the_changed_words_marked(run, visit):
    page = visit(write_report(run))
    assert shown(page) == ["balance-10", "card-0", "hours-20"]
    card = page.locator(".fault").first
    assert card.locator("mark").all_inner_texts() == ["check", "send"]
    assert card.locator("code").all_inner_texts() == ["intent balance", "intent transfer"]
    assert "Fitness 75" in " ".join(card.inner_text().split())
    assert "Unfair clip: STOI 0.5" in page.locator(".fault").nth(1).inner_text()
    assert "behind the recogniser whisper:base" in page.inner_text("#verdict")


def test_the_example_beside_the_verdict_is_one_that_the_sound_broke(builder, visit):
    builder.call("logic", "wrong", 20, heard="any voice fails", cause="logic")
    builder.call("noise", "wrong", 5, heard="send my balance", cause="conditions")
    builder.call("safe", "reprompt", 20, heard="", cause="conditions")
    assert "send my balance" in visit(write_report(builder.finish())).inner_text("#lead")


def test_space_plays_after_a_mark_is_clicked(run, visit):
    page = visit(write_report(run))
    mark = page.locator("[data-verdict=agent]").first
    mark.click()
    press(page, "Space")
    page.wait_for_function("() => document.getElementById('speaker').currentTime > 0")
    assert mark.get_attribute("aria-pressed") == "true"


def test_filters_search_and_summary_links(run, visit):
    page = visit(write_report(run))
    page.select_option("#filter-snr", "5")
    assert shown(page) == ["balance-5"]
    page.click("#reset")
    page.fill("#search", "LOCK car")
    assert shown(page) == ["card-0"]
    page.select_option("#filter-noise", "street")
    assert page.inner_text("#faults") == "No call matches these filters."
    page.get_by_role("link", name="Pass", exact=True).click()
    assert shown(page) == ["balance-20"]


def test_keys_step_through_calls_and_faults(run, visit):
    page = visit(write_report(run))
    visited = []
    for key in "jjjkpnnj":
        press(page, key)
        visited.append(current(page))
    assert visited == [*("balance-10", "balance-5", "card-0"), "balance-5", "balance-5", "card-0", *["hours-20"] * 2]
    press(page, "/", *"jack")
    assert page.input_value("#search") == "jack"


def test_keys_go_on_past_the_first_page_of_compressed_data(builder, visit, monkeypatch):
    monkeypatch.setattr(page_shell, "PLAIN_DATA_BYTES", 0)
    for number in range(30):
        builder.call(f"case{number:02}", "wrong", voice=None)
    page = visit(write_report(builder.finish()))
    assert len(shown(page)) == 12
    press(page, *"j" * 13)
    assert current(page) == "case12-10"
    assert "This run has no audio." in page.inner_text("#listen")


def test_a_file_remembers_marks_and_exports_them(run, visit):
    page = visit(write_report(run))
    mark_first_call(page)
    press(page, "n", "u", "n", "u", "u")
    assert_first_call_is_marked(visit(write_report(run)))
    with page.expect_download() as download:
        page.click("#export")
    assert read_marks(download.value.path()) == {
        "balance-10": Mark(verdict="agent", note=MARKUP),
        "card-0": Mark(verdict="unfair"),
    }
    page.select_option("#filter-mark", "unfair")
    assert shown(page) == ["card-0"]


def test_a_file_shows_the_marks_that_its_run_had(run, visit):
    save_mark(run.folder / MARKS_FILE, "balance-10", Mark(verdict="agent", note=MARKUP))
    assert_first_call_is_marked(visit(write_report(run)))


def test_served_clips_are_drawn_and_marks_survive_a_restart(run, visit):
    with listen(run.folder) as listener:
        page = visit(listener.url)
        mark_first_call(page)
        page.wait_for_selector("#faults [data-drawn]")
        press(page, "Space")
        page.wait_for_function("() => document.getElementById('speaker').currentTime > 0.1")
        press(page, "n", "u")
        page.get_by_text("2 marks saved in the run").wait_for()
    assert read_marks(run.folder / MARKS_FILE)["balance-10"] == Mark(verdict="agent", note=MARKUP)
    with listen(run.folder) as listener:
        assert_first_call_is_marked(visit(listener.url))


def test_a_mark_that_was_not_saved_says_so_and_is_tried_again(run, visit):
    with listen(run.folder) as listener:
        page = visit(listener.url)
        (run.folder / MARKS_FILE).write_text("{")
        press(page, "j", "a")
        page.get_by_text("Not saved").wait_for()
        (run.folder / MARKS_FILE).unlink()
        press(page, "n", "u")
        page.get_by_text("2 marks saved in the run").wait_for()
    assert set(read_marks(run.folder / MARKS_FILE)) == {"balance-10", "card-0"}


def test_markup_stays_text_and_fits_a_phone(builder, page, visit):
    long_markup = MARKUP + "w" * 200
    everywhere = dict.fromkeys(("text", "heard", "reply", "fault", "reason", "intent", "noise", "voice"), long_markup)
    builder.call(MARKUP, "wrong", id=MARKUP, tags={MARKUP: MARKUP}, expected=MARKUP, **everywhere)
    builder.call("plain", "pass", tags={MARKUP: "other"})
    run = builder.finish(agent=long_markup, suite=MARKUP, warnings=[MARKUP], noise_credits={MARKUP: MARKUP})
    page.set_viewport_size({"width": 320, "height": 700})
    visit(write_report(run))
    assert page.locator("#injected, img").count() == 0
    assert shown(page) == [MARKUP]
    for place in ("#verdict", "#noise", "#confusions", "#breakdowns", ".call .said", ".call .replied", "#credits"):
        assert MARKUP in page.inner_text(place)
    assert page.evaluate("document.documentElement.scrollWidth") <= 320


def test_a_conversation_shows_keys_a_crash_and_the_turns_never_reached(builder, visit):
    turns = (Turn(text="pay my bill"), Turn(keys="12#"), Turn(text="fifty"), Turn(text="thanks"))
    builder.cases["talk"] = Case(id="talk", turns=turns, expect=Expectation(forbidden_tools=("close",)))
    verify = ToolCall(name="verify", arguments={"pin": "12"})
    spoken = [
        TurnResult(line="turn1", text="pay my bill", heard="pay my bill", reply="Your PIN?"),
        TurnResult(line="turn2", text="", keys="12#", reply="How much?", tool_calls=[verify]),
        TurnResult(line="turn3", text="fifty", heard="shifty"),
    ]
    builder.call("talk", "crash", turns=spoken)
    page = visit(write_report(builder.finish()))
    assert [" ".join(text.split()) for text in page.locator(".call .words").all_inner_texts()] == [
        "Said pay my bill Heard pay my bill Replied Your PIN?",
        "Pressed 12# Did verify(pin=12) Replied How much?",
        "Said fifty Heard shifty Replied no reply",
        "Script thanks",
        "Expected never close()",
    ]
    press(page, "j")
    assert "shifty" in page.inner_text(".turn:has(.chosen)")
    press(page, "t")
    assert "pay my bill" in page.inner_text(".turn:has(.chosen)")


def test_a_run_with_no_failures_shows_repeats_and_known_failures(builder, visit):
    builder.call("a", "pass", known_failure=True)
    builder.call("b", "pass")
    repeats = Repeats(k=3, pass_all=pass_rate([("a", True)]), flaky_cases=["wobbly"])
    page = visit(write_report(builder.finish(repeats=repeats, known_now_passing=["a-10"])))
    assert page.inner_text("#faults") == "No call failed."
    for words in ("PASS", "pass^3", "wobbly", "1 known failure now passing"):
        assert words in page.text_content("#verdict")


@pytest.mark.parametrize("outcomes", [[], ["error"], ["error", "pass"]])
def test_a_run_that_could_not_be_done_says_why(builder, visit, outcomes):
    for outcome in outcomes:
        builder.call(outcome, outcome, turns=[], reason="the disk is full")
    page = visit(write_report(builder.finish(verdict="error", problem="The agent is unreachable.")))
    assert "The agent is unreachable." in page.inner_text("#verdict")
    assert "No call failed." not in page.inner_text("#faults")
    assert ("the disk is full" in page.inner_text("#faults")) == bool(outcomes)


def test_the_theme_follows_the_system_until_one_is_chosen(run, page, visit):
    def is_dark():
        return page.evaluate("getComputedStyle(document.body).backgroundColor.match(/\\d+/)[0] < 128")

    page.emulate_media(color_scheme="dark")
    visit(write_report(run))
    assert is_dark()
    page.click("#theme")
    visit(write_report(run))
    assert not is_dark()
