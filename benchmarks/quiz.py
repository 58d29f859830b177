"""Write the quiz behind the picture in the docs: 36 short questions, a Skill, and Genes.

    python benchmarks/quiz.py FOLDER

The questions and their guidance are model-written, and easy enough for a very small model.
"""

import json
import sys
from pathlib import Path

MODEL = "local/HuggingFaceTB/SmolLM2-135M-Instruct"
CAPITALS = {
    "France": "Paris",
    "Japan": "Tokyo",
    "Italy": "Rome",
    "Spain": "Madrid",
    "Egypt": "Cairo",
    "Germany": "Berlin",
    "Greece": "Athens",
    "Kenya": "Nairobi",
    "Norway": "Oslo",
    "Peru": "Lima",
    "Austria": "Vienna",
    "Portugal": "Lisbon",
}
OPPOSITES = {
    "hot": "cold",
    "up": "down",
    "day": "night",
    "wet": "dry",
    "fast": "slow",
    "early": "late",
    "full": "empty",
    "rich": "poor",
    "strong": "weak",
    "inside": "outside",
    "north": "south",
    "true": "false",
}
SUMS = [(2, 2), (3, 4), (5, 5), (1, 8), (6, 7), (9, 3), (10, 10), (12, 5), (8, 8), (20, 7), (15, 6)]
SUMS += [(11, 13)]
SKILL = """\
---
name: short-answers
description: Answer a quiz question in one sentence.
---

Answer in one short sentence that ends with the answer. Do not explain it.
For example: The capital of Canada is Ottawa. The opposite of tall is short. 14 + 4 = 18.
"""
WANTED = {"geography": "capital city", "vocabulary": "opposite word", "arithmetic": "sum"}
# So small a model does not write the marker ANSWER:, which a declared answer needs.
VERIFIER = """\
import re


def test_the_last_word_is_the_answer(deliverable):
    words = re.findall(r"\\w+", re.sub(r"<.*?>", "", deliverable.reply).lower())
    assert words[-1:] == ["{answer}"]
"""


def questions():
    for country, city in CAPITALS.items():
        yield "geography", f"capital_{country.lower()}", f"What is the capital of {country}?", city
    for word, opposite in OPPOSITES.items():
        yield "vocabulary", f"opposite_{word}", f"What is the opposite of {word}?", opposite
    for a, b in SUMS:
        yield "arithmetic", f"sum_{a}_{b}", f"What is {a} + {b}?", a + b


def main(folder):
    def write(name, content):
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        text = content if isinstance(content, str) else json.dumps(content)
        (folder / name).write_text(text, encoding="utf-8")

    write("longwof.yaml", {"models": {MODEL: {"max_tokens": 48, "temperature": 0}}})
    write("skills/short-answers/SKILL.md", SKILL)
    for track, name, question, answer in questions():
        write(f"tasks/{name}/task.md", f"{question} End your reply with the answer.")
        write(f"tasks/{name}/task.yaml", {"track": track, "skills": ["short-answers"]})
        write(f"tasks/{name}/test_verifier.py", VERIFIER.format(answer=str(answer).lower()))
        gene = {
            "summary": f"The question asks for one {WANTED[track]}, and for nothing else.",
            "strategy": [f"Find the {WANTED[track]}.", "Say it in one sentence.", "Then stop."],
        }
        write(f"genes/quiz/{name}.json", gene)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
