import pytest
from badline.corpora.specs.parts import Fixture, fixture_result


@pytest.mark.parametrize("written", ["1500", "$1,500", "1.500,00 €", "fifteen hundred"])
def test_a_fixtures_amount_may_be_written_any_way(written):
    fixtures = [Fixture(when={"amount": written}, returns={"paid": "no"})]
    assert [fixture_result(fixtures, {"amount": amount}) for amount in (1500, 1.5)] == [{"paid": "no"}, None]
