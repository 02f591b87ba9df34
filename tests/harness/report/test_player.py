"""Clips in headless Chromium."""

import shutil

import pytest
from badline.harness.report import write_report
from badline.harness.report.run_report import render_report

pytestmark = pytest.mark.slow

SPEAKER = "document.getElementById('speaker')"
BRIGHTEST_ROW = """canvas => {
    const column = canvas.getContext("2d").getImageData(canvas.width / 2, 0, 1, canvas.height).data;
    const greens = column.filter((_, index) => index % 4 === 1);
    return 1 - greens.indexOf(Math.max(...greens)) / canvas.height;
}"""


@pytest.fixture(autouse=True)
def record_where_playback_starts(page):
    listener = "event => (window.starts ??= []).push(event.target.currentTime)"
    page.add_init_script(f"document.addEventListener('seeked', {listener}, true)")


def started_at(page):
    return page.wait_for_function("() => window.starts").json_value()[0]


def played_past(page, seconds):
    page.wait_for_function(f"() => {SPEAKER}.played.length && {SPEAKER}.currentTime > {seconds}")


def test_embedded_audio_plays_away_from_its_run_with_no_request(run, page, visit, tmp_path):
    attached = shutil.copy(write_report(run), tmp_path / "attached.html")
    requests = []
    page.on("request", lambda request: requests.append(request.url))
    visit(attached)
    page.locator("#faults .play").first.click()
    played_past(page, 0.2)
    assert page.evaluate(f"{SPEAKER}.duration") == pytest.approx(3, abs=0.01)
    assert [url for url in requests if not url.startswith(("blob:", "data:"))] == [attached.as_uri()]
    assert "every failure is embedded" in page.inner_text("#audio-note")


def test_the_spectrogram_shows_a_tone_at_its_frequency(run, visit):
    page = visit(write_report(run))
    page.keyboard.press("j")
    canvas = page.locator("#faults [data-drawn] .spectrogram").first
    assert canvas.evaluate(BRIGHTEST_ROW) * 4000 == pytest.approx(1000, abs=70)
    assert page.locator("#faults .frequency").first.inner_text() == "4 kHz"


def test_the_switch_keeps_the_position(run, visit):
    page = visit(write_report(run))
    page.keyboard.press("j")
    scope = page.locator("#faults [data-drawn] .scope").first
    scope.click()
    noisy_picture = scope.locator(".spectrogram").evaluate("canvas => canvas.toDataURL()")
    page.keyboard.press("c")
    assert float(scope.get_attribute("aria-valuenow")) == pytest.approx(1.5, abs=0.02)
    assert scope.locator(".spectrogram").evaluate("canvas => canvas.toDataURL()") != noisy_picture
    page.keyboard.press("Space")
    assert started_at(page) >= 1.48
    played_past(page, 1.6)


def test_switching_while_playing_carries_on_in_the_other_clip(run, visit):
    page = visit(write_report(run))
    page.keyboard.press("j")
    page.keyboard.press("Space")
    # One step inside the page, so that the clip cannot end between the reading and the switch.
    source, position = page.wait_for_function(
        f"""() => {{
            const before = [{SPEAKER}.src, {SPEAKER}.currentTime];
            if (before[1] < 0.3) return false;
            document.querySelector("#faults [data-kind=clean]").click();
            return before;
        }}"""
    ).json_value()
    assert started_at(page) >= position - 0.02
    assert page.evaluate(f"{SPEAKER}.src") != source
    played_past(page, position + 0.1)


def test_arrow_keys_seek(run, visit):
    page = visit(write_report(run))
    scope = page.locator("#faults .scope").first
    for key in ("ArrowRight", "ArrowRight", "ArrowRight", "ArrowLeft"):
        scope.press(key)
    assert scope.get_attribute("aria-valuenow") == "0.50"


def test_a_clip_that_is_not_embedded_plays_from_the_run_folder(run, visit):
    report = run.folder / "report.html"
    report.write_bytes(render_report(run, audio_budget_bytes=0))
    page = visit(report)
    assert "0 of 4 failures" in page.inner_text("#audio-note")
    page.locator("#faults .play").first.click()
    played_past(page, 0.2)


def test_a_clip_that_cannot_be_found_says_what_to_do(run, visit, tmp_path):
    report = tmp_path / "attached.html"
    report.write_bytes(render_report(run, audio_budget_bytes=0))
    page = visit(report)
    page.locator("#faults .play").first.click()
    page.get_by_text("This clip is not in this file").wait_for()
    assert page.locator(".playing").count() == 0
