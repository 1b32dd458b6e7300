"""One question of each type."""

from courses.questions import schema
from courses.questions.schema import Item, Mistake, Option, Pair

SINGLE = schema.SingleChoice(
    options=(
        Option(id="a", text="Last in", correct=True, feedback="Yes."),
        Option(id="b", text="First in", feedback="That is a queue.", misconception="fifo"),
        Option(id="c", text="Any"),
    )
)
MULTIPLE = schema.MultipleChoice(options=[Option(id=name, text=name.upper(), correct=name < "c") for name in "abcde"])
TRUE_FALSE = schema.TrueFalse(key=False, feedback="Not so.", misconception="fifo")
TEXT = schema.ShortText(accepted=("stack",), mistakes=(Mistake(answer="queue", misconception="fifo"),))
NUMBER = schema.Number(key="4", tolerance="0.1", mistakes=(Mistake(answer="5", misconception="off-by-one"),))
MATHS = schema.Maths(
    key=r"x\left(x+1\right)",
    form="factored",
    mistakes=(Mistake(answer="x(x-1)", misconception="sign"), Mistake(answer="x^2+x", misconception="unfinished")),
)
MATCHING = schema.Matching(
    pairs=[
        Pair(left=Item(id=left, text=left.upper()), right=Item(id=right, text=right.upper()))
        for left, right in ("ax", "by", "cx")
    ],
    distractors=(Item(id="z", text="Z"),),
)
ORDERING = schema.Ordering(items=[Item(id=name, text=name.upper()) for name in "abcd"])
CLOZE = schema.Cloze(text="{{1}}, {{2}}, {{3}} and {{4}}", gaps=(SINGLE, TEXT, NUMBER, MATHS))
EVERY_TYPE = [SINGLE, MULTIPLE, TRUE_FALSE, TEXT, NUMBER, MATHS, MATCHING, ORDERING, CLOZE]
