from pathlib import Path

from build_tools.settings_reference import reference


def test_the_reference_is_up_to_date():
    """If not: python -m build_tools.settings_reference"""
    written = (Path(__file__).parents[1] / "docs/settings.md").read_text(encoding="utf-8")
    assert written == reference()
