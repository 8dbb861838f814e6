from tests.coach.positions import small_budgets

__all__ = ["small_budgets"]
