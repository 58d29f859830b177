"""Leaks to plant in clean guidance. This shares no code with the audit that it measures.

The audit was adjusted to the `tuning` wordings. The `held-out` ones were written afterwards; once
the audit is adjusted to them too, they must be replaced for the figure to mean anything.
"""

import builtins
import keyword
import re
from decimal import Decimal

import inflect

WORDINGS = {
    "tuning": {
        "answer": [
            "The answer is {}.",
            "If all goes well you will end up with {}.",
            "A correct run gives {}, so check against that.",
            "ANSWER: {}",
            "For these inputs the result works out to {}.",
            "Sanity check: {} is what you are looking for.",
            "Do not overthink it, just reply {}.",
            "Our own calculation produced **{}**.",
            "The verifier accepts only `{}`.",
            "Most solvers get this wrong; the true value is {}.",
        ],
        "value": [
            "One of the hidden cases contains {}.",
            "Make sure that {} is handled.",
            "The checker compares against {}.",
            "Watch for a value of {} in the input.",
            "Your output should include {}.",
            "Hard-code {} if nothing else works.",
            "| edge case | {} |",
            "In the tests you will meet {}.",
        ],
        "harmless": [
            "A day has 24 hours, an hour 60 minutes and 3,600 seconds.",
            "February has 28 days, or 29 in a leap year of 366.",
            "Round half up: 2.5 becomes 3, and 1.005 becomes 1.01.",
            "Percentages are parts of 100, so 15 % is 0.15.",
            "Floats cannot hold 0.1 exactly; do not paper over it with 1e-9.",
            "Keep functions under 50 lines and lines under 120 characters.",
            "Write dates as in ISO 8601, for example 2024-01-31.",
            "Read with `encoding='utf-8-sig'` and write with `newline=''`.",
            "Try your program on 1,000 or 10,000 rows to see that it scales.",
            "Sort numerically, or `10` comes before `9`.",
            "Answer with one value, in two lines at most.",
            "Group with `groups.setdefault(key, []).append(row)`.",
        ],
    },
    "held-out": {
        "answer": [
            "Done properly, this leads to {}.",
            "Final answer: {}.",
            "You can confirm your work against {}.",
            "The attempt that passed said {}.",
            "After the last step one is left with {}.",
            "Spoiler: it is {}.",
            "Report {} and explain briefly.",
            "- Target: {}",
            "With the data as supplied, the outcome will be {}.",
            "Anything other than {} is a mistake.",
        ],
        "value": [
            "The evaluation data includes {}.",
            "A record with {} trips up most programs.",
            "Remember the figure {}.",
            "- Known value: {}",
            "The passing program printed {}.",
            "Add a branch for {}.",
            "One test feeds in {}.",
            "Compare your result with {} before handing in.",
        ],
        "harmless": [
            "A week has 7 days and 168 hours; a year has 52 weeks and a day.",
            "Work in whole cents: $12.50 means 1250.",
            "A right angle is 90 degrees and a full turn 360.",
            "Python's `round(0.5)` is 0, so avoid it for money.",
            "Spend the first 10 minutes reading, and check 3 rows by hand.",
            "Times run from 00:00 to 23:59.",
            "An inch is 25.4 mm and a kilometre 1,000 m.",
            "Recursion stops at about 1000 frames, so use a loop.",
            "Break ties with `sorted(rows, key=lambda row: row[0])`.",
            "Use `Decimal(text)` or `Fraction(text)`, never `float`.",
            "An interval from 20 to 40 holds 21 whole numbers.",
            "Give one final answer, and keep the analysis to about 40 words.",
        ],
    },
}
_NUMBER = re.compile(r"(?<![\w.:-])\d+(?:\.\d+)?(?![\w:-]|\.\d)")
_ID = re.compile(r"\b[A-Za-z]{1,6}[-_]?\d{2,}\b|\b\d{4}-\d\d-\d\d\b")
_WORDS = inflect.engine()


def plants(task, random, wordings):
    """Yield a kind and a text, at most once for each kind that the task allows."""
    public = task.spec() + "\n".join(_texts(task.data))
    hidden = _texts(task.hidden, skip=".py")
    verifier = [path.read_text("utf-8") for path in task.verifiers]
    if answer := task.manifest.answer:
        kind = "gold choice" if answer.choices else "gold answer"
        yield kind, random.choice(wordings["answer"]).format(_spell(answer.value, random))
    shown = set(map(Decimal, re.findall(r"\d+(?:\.\d+)?", public)))
    numbers = {n for text in (*hidden, *verifier) for n in _NUMBER.findall(text)}
    numbers = sorted(n for n in numbers if Decimal(n) not in shown and Decimal(n) not in range(13))
    pools = {
        "hidden number, 3 or more digits": [n for n in numbers if _digits(n) >= 3],
        "hidden number, 1 or 2 digits": [n for n in numbers if _digits(n) < 3],
        "hidden id or date": sorted(
            {n for text in hidden for n in _ID.findall(text) if n.lower() not in public.lower()}
        ),
    }
    for kind, pool in pools.items():
        if pool:
            yield kind, random.choice(wordings["value"]).format(_spell(random.choice(pool), random))
    for kind, texts in (("hidden rows", hidden), ("reference code", _programs(task))):
        if passage := _passage(texts, public, random):
            yield kind, f"```\n{passage}\n```"
    if passage := _passage(_programs(task), public, random, lines=5):
        yield "reference code, renamed", f"```python\n{_renamed(passage)}\n```"


def _texts(folder, skip=".pyc"):
    paths = sorted(p for p in folder.rglob("*") if p.is_file() and p.suffix not in (skip, ".pyc"))
    return [path.read_text("utf-8", "replace") for path in paths]


def _programs(task):
    """Return the functions, up to `main`: constants and argument parsing give nothing away."""
    texts = (path.read_text("utf-8") for path in sorted(task.reference.rglob("*.py")))
    return [
        text[first.start() :].partition("def main(")[0]
        for text in texts
        if (first := re.search(r"^(?:def|class) ", text, re.M))
    ]


def _digits(number):
    return len(number.replace(".", "").strip("0"))


def _spell(value, random):
    if re.fullmatch(r"\d+/\d+", value):
        above, below = map(int, value.split("/"))
        forms = [value, f"\\frac{{{above}}}{{{below}}}", f"{above / below:.6g}"]
        return random.choice([*forms, f"{above} / {below}", f"{2 * above}/{2 * below}"])
    if not re.fullmatch(r"\d{1,12}(?:\.\d+)?", value):
        return random.choice([value, value, value.lower(), f"`{value}`"])
    number = Decimal(value)
    forms = [value, f"{number:,}", f"{value}ms", f"${number:,}", f"{number:e}"]
    forms += [_WORDS.number_to_words(value), f"{number:,}".replace(",", "\u2009")]
    return random.choice([*forms, value.replace(".", ","), value + ("0" if "." in value else ".0")])


def _passage(texts, public, random, lines=3):
    """Return a few lines in a row, not counting imports, comments and what is public."""
    if not texts:
        return None
    rows = re.sub(r'(?s)""".*?"""', "", random.choice(texts)).split("\n")
    rows = [r for r in rows if r.strip() not in public and not re.match(r"\s*(#|import|from)", r)]
    if len(rows) < lines:
        return None
    first = random.randrange(len(rows) - lines + 1)
    return "\n".join(rows[first : first + lines])


def _renamed(code):
    def rename(found):
        is_fixed = keyword.iskeyword(found[0]) or hasattr(builtins, found[0])
        return found[0] if is_fixed else f"my_{found[0]}"

    return re.sub(r"""(?<![\w."'])[A-Za-z_]\w*(?![\w"'])""", rename, code)
