import pytest
from badline.harness.agents.replies import parse_tool_call


@pytest.mark.parametrize(
    "parts",
    [
        {"error": "card declined"},
        {"is_error": True},
        {"status": "failed"},
        {"result": "Error: timed out"},
        {"result": {"success": False}},
        {"output": '{"status": "declined"}'},
        {"result": {"ok": "false"}},
        {"result": {"status": 402}},
        {"result": {"statusCode": "503"}},
        {"result": {"status": "INSUFFICIENT_FUNDS"}},
        {"result": {"status": "card_declined"}},
    ],
)
def test_a_failed_result_is_kept_through_a_dump(parts):
    assert parse_tool_call(parse_tool_call({"name": "pay", **parts}).model_dump()).failed
    assert parse_tool_call({"function": {"name": "pay"}, **parts}).failed


@pytest.mark.parametrize(
    "parts",
    [
        {},
        {"error": None, "status": "completed"},
        {"result": {"errors": [], "status": "cancelled"}},
        {"result": "Paid with no error"},
        {"result": {"status": 200}},
        {"result": 404},
        {"arguments": {"status": "failed"}},
    ],
)
def test_any_other_result_is_not_stored(parts):
    assert parse_tool_call({"name": "pay", **parts}).model_dump().keys() == {"name", "arguments"}
