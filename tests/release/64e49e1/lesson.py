"""A teacher's blocks, as they were when `browser.json` was stored."""

from sympy import Rational, Symbol, binomial

from dos_edu import cards, lessons


def missing_part(rng):
    part, other = rng.sample(range(3, 11), 2)
    return lessons.question(f"{part} + ? = {part + other}", other, cards=f"R{part} B{other}")


BLOCKS = {
    "number": lambda: lessons.question(
        "How many pairs are in this hand?",
        6,
        cards="R1 Y5 B8 G#",
        hints=["List them.", "Count each once."],
        wrong={12: ("Each pair was counted twice.", "counted-twice")},
        id="week3.number",
    ),
    "decimal": lambda: lessons.question("A third?", Rational(1, 3), decimals=2, id="week3.decimal"),
    "formula": lambda: lessons.question(
        r"What is $\binom{n}{2}$?", binomial(Symbol("n"), 2), id="week3.formula"
    ),
    "choice": lambda: lessons.choose("Two?", [Rational(1, 2), 2, "Six"], 2, id="week3.choice"),
    "cards": lambda: lessons.choose(
        "Which make 7?", [cards("R3 B5"), cards("R3 B4")], cards("R3 B4"), id="week3.cards"
    ),
    "guess": lambda: lessons.choose("Likelier?", ["One", "$2^1$"], id="week3.guess"),
    "find": lambda: lessons.find_matches("R3 B4 G1 Y6 W2 B5", "R7 Y10", id="week3.find"),
    "puzzle": lambda: lessons.puzzle("R7 B3 G4 Y5 R1", "Y7 B6", id="week3.puzzle"),
    "drill": lambda: lessons.drill(missing_part, id="week3.drill"),
    "seeded drill": lambda: lessons.drill(missing_part, seed=5, id="week3.seeded"),
    "explorer guess": lambda: lessons.chance_explorer(1, guess="single"),
}
