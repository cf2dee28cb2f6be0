import json

import pytest

from keyboard_app.session.preferences import FUNCTION_KEYS, Preferences


def test_preferences_survive_json():
    chosen = Preferences(theme="dark", suggestions=9, choice_keys=FUNCTION_KEYS, grey_text=False)
    assert Preferences.restored(json.loads(json.dumps(chosen.stored()))) == chosen


@pytest.mark.parametrize(
    "unusable",
    [
        {"suggestions": 0},
        {"suggestions": "5"},
        {"theme": "pink"},
        {"choice_keys": ["F1"]},
        {"x": 1},
    ],
)
def test_an_unusable_value_costs_only_itself(unusable):
    assert Preferences.restored({"font_size": 20, **unusable}) == Preferences(font_size=20)
