# The generator writes the rest, and the real answer.
task.md: Not generated yet.
task.yaml: |
  track: math_reasoning
  siblings: 10
  answer: {value: 0, format: integer}
generator/task.md.jinja: |
  # Total of an order

  `data/order.csv` lists an order, with prices in cents. A line of {{ least }} pieces or more gets
  {{ off }} % off.

  What is the total, in cents?
generator/generate.py: |
  """Orders with a discount. After a change, run `longwof expand <this task> --in-place`."""


  def total(order, least, off):
      full = sum(line["pieces"] * line["price"] for line in order)
      large = sum(line["pieces"] * line["price"] for line in order if line["pieces"] >= least)
      return full - large * off // 100


  def generate(sibling):
      draw = sibling.random
      least, off = draw.randint(5, 20), sibling.spread([10, 15, 20, 25])
      order = [
          {"item": item, "pieces": draw.randint(1, 30), "price": 100 * draw.randint(1, 9)}
          for item in ("bolt", "hinge", "latch", "rivet")
      ]
      draw.choice(order)["pieces"] = least  # the trap is planted, not left to chance

      sibling.render("task.md", least=least, off=off)
      sibling.write("data/order.csv", order)
      sibling.manifest["answer"] = {"value": total(order, least, off), "format": "integer"}
      sibling.write("wrong/boundary_missed/reply.md", f"ANSWER: {total(order, least + 1, off)}\n")
