import pytest

from jambo_tui.progress.rating import Rating, win_chance


def test_400_points_are_odds_of_ten_to_one():
    assert win_chance(1600, 1200) == pytest.approx(10 / 11)
    own, other = Rating(1600, 5), Rating(1200, 0)
    gain, loss = (own.after(other, won).value - own.value for won in (True, False))
    assert -loss / gain == pytest.approx(10, rel=0.02)


def test_a_rating_settles_and_still_follows_a_player_who_improves():
    rating = Rating()
    assert rating.is_provisional
    for game in range(200):
        rating = rating.after(Rating(1200, 0), won=game % 2 == 0)
    assert not rating.is_provisional
    assert abs(rating.value - 1200) < 15
    assert rating.after(Rating(1200, 0), won=True).value - rating.value > 5
