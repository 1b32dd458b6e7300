"""A small course whose answers a test can work out: `sums` leads to `products`, and one exercise has every type."""

from courses.design.document import CourseDocument

FIGURE = b'<svg xmlns="http://www.w3.org/2000/svg" width="40" height="20"><rect width="40" height="20"/></svg>'


def options(right, *wrong):
    return [{"text": right, "correct": True}, *({"text": text} for text in wrong)]


EVERY_TYPE = {
    "single": {"options": options("Seven", "Eight", "Nine")},
    "multiple": {"options": [*options("Two", "Nine"), *options("Three", "Four")]},
    "true_false": {"key": True},
    "text": {"accepted": ["quotient"]},
    "number": {"key": "1234.5"},
    "maths": {"key": r"\left(x+16\right)\left(x+3\right)", "form": "factored"},
    "matching": {
        "pairs": [{"left": "Half", "right": r"$$\frac{1}{2}$$"}, {"left": "Third", "right": r"$$\frac{1}{3}$$"}]
    },
    "ordering": {"items": ["One", "Ten", "Hundred"]},
    "cloze": {
        "text": "Twice two is {{1}}, which is {{2}}.",
        "gaps": [{"type": "number", "key": "4"}, {"type": "single", "options": options("even", "odd")}],
    },
}


def arithmetic(objective, sign, requires=()):
    questions = []

    def module(name, kind, count, draw, **fields):
        pool = []
        for _ in range(count):
            a, b = 100 + len(questions), 7
            key = a + b if sign == "+" else a * b
            pool.append(f"{objective}-{a}")
            mistake = {
                "answer": str(a - b),
                "feedback": "That is the difference.",
                "misconception": f"{objective}-minus",
            }
            questions.append(
                {
                    "id": pool[-1],
                    "prompt": f"What is {a} {sign} {b}?",
                    "answer": {"type": "number", "key": str(key), "mistakes": [mistake]},
                    "hints": [
                        {"text": "Start from the larger number."},
                        {
                            "title": "A smaller step",
                            "text": "What is two and two?",
                            "answer": {"type": "number", "key": "4"},
                        },
                    ],
                    "explanation": f"Worked through, it comes to {key}.",
                }
            )
        title = f"{objective.title()}: {name}"
        return {
            "id": f"{objective}-{name}",
            "title": title,
            "kind": kind,
            "minutes": 5,
            "pool": pool,
            "draw": draw,
        } | fields

    modules = [
        module("lesson", "lesson", 4, 2, body="## How it works\n\n![A black bar](bar.svg)\n\nCount on."),
        module("extra", "extra", 0, 0, body="Mind the sign.", treats=f"{objective}-minus"),
        *(module(level, "exercise", 6, 3, level=level) for level in ("low", "medium", "high")),
        module("test", "assessment", 10, 5),
    ]
    return {
        "id": objective,
        "unit": "one",
        "title": objective.title(),
        "requires": requires,
        "modules": modules,
    }, questions


def sample_data(**changes):
    sums, sum_questions = arithmetic("sums", "+")
    products, product_questions = arithmetic("products", "×", ["sums"])
    kinds = [
        {"id": f"kinds-{name}", "problem": "kinds", "prompt": f"A {name} question.", "answer": {"type": name} | spec}
        for name, spec in EVERY_TYPE.items()
    ]
    mixed = {"id": "kinds-all", "title": "Every kind", "kind": "exercise", "level": "low", "minutes": 5}
    sums["modules"].append(mixed | {"pool": [question["id"] for question in kinds], "draw": len(kinds)})
    return {
        "slug": "arithmetic",
        "title": "Arithmetic",
        "summary": "Sums, then products.",
        "units": [{"id": "one", "title": "Whole numbers"}],
        "misconceptions": [
            {"id": f"{key}-minus", "title": "Every sign means take away"} for key in ("sums", "products")
        ],
        "objectives": [sums, products],
        "questions": sum_questions + product_questions + kinds,
        "assets": {"bar.svg": FIGURE},
    } | changes


def sample_document(**changes):
    return CourseDocument.model_validate(sample_data(**changes))
