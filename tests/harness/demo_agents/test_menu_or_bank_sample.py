from pathlib import Path

import pytest
from badline.harness import run

pytestmark = pytest.mark.slow

CONFIG = Path(__file__).parents[3] / "samples/menu-or-bank/badline.yaml"


def test_the_bank_completes_every_call_in_fewer_turns_than_the_menu(tmp_path):
    menu, bank = (
        run(config=CONFIG, agent=agent, out=tmp_path / agent, text_only=True) for agent in ("demo-menu", "demo-bank")
    )
    assert bank.summary.overall.passed == 16
    assert menu.passed
    menu_turns, bank_turns = (sum(len(one.turns) for one in job.results if not one.control) for job in (menu, bank))
    assert bank_turns < menu_turns
