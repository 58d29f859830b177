task.md: |
  # Total of an order line

  Write `solution.py` with a function `total(pieces, price)`, in cents. A line of 10 pieces or more
  gets 20 % off, and its total is rounded down to a cent. Raise `ValueError` for fewer than 1 piece.
task.yaml: |
  track: code_generation
  files: [solution.py]
test_verifier.py: |
  import pytest


  @pytest.fixture(scope="module")
  def solution(deliverable):
      return deliverable.module("solution")


  @pytest.mark.parametrize(
      ("pieces", "price", "total"), [(1, 415, 415), (9, 30, 270), (10, 12, 96), (11, 7, 61)]
  )
  def test_total(solution, pieces, price, total):
      assert solution.total(pieces, price) == total


  def test_an_empty_line_is_refused(solution):
      with pytest.raises(ValueError):
          solution.total(0, 30)
reference/solution.py: |
  def total(pieces, price):
      if pieces < 1:
          raise ValueError("a line needs at least 1 piece")
      return pieces * price * (80 if pieces >= 10 else 100) // 100
wrong/ten_is_not_enough/solution.py: |
  def total(pieces, price):
      if pieces < 1:
          raise ValueError("a line needs at least 1 piece")
      return pieces * price * (80 if pieces > 10 else 100) // 100
