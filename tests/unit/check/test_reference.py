from droidbuild.check.reference import reference_page
from tests.support.tools import REPOSITORY


def test_the_page_is_current():
    page = (REPOSITORY / "docs/findings.md").read_text(encoding="utf-8")
    assert page == reference_page(), "run: python -m droidbuild.check.reference > docs/findings.md"
