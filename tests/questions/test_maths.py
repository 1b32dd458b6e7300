"""Each row is a key, then answers and their verdicts. Answers are separated by two spaces or more."""

import re
import time

import pytest

from courses.questions.grading import grade
from courses.questions.maths import infer_form, is_readable
from courses.questions.presenting import read_as
from courses.questions.schema import Maths


def row(key, asked="any", locale="en", **verdicts):
    return [
        pytest.param(key, asked, locale, typed, verdict, id=f"{key} {asked} {typed}")
        for verdict, answers in verdicts.items()
        for typed in re.split(" {2,}", answers)
    ]


VALUES = [
    *row(
        "2x+7", right="7+2x  2X + 7  x*2+7  2·x+7  ２ｘ＋７  2(x+3.5)  y=2x+7  = 2x+7  2x+7.  2x--7", wrong="2y+7  9x"
    ),
    *row("2x+7", wrong="2x+-7  x=2x+7  2x+7=0  2x±7", unclear="x2+7  2x+  2x+7)  [2x+7)  no idea  idk  2x+7?  2 7  ()"),
    *row("xy", right="ху  𝑥𝑦", wrong="ab", unclear="lambda x: x"),
    *row("x<0 or 1<x<2", right="(x>1 and x<2) or x<0", unclear="x>1 and x<2 or x<0"),
    *row("R-r", right="-r+R", wrong="r-R"),
    *row("3abc", right="3cba  3 a b c", wrong="3xyz"),
    *row("x^{12}y^{-2}", right="x¹²y⁻²  x^12/y^2  x**12*y**-2  x^(12)y^(-2)", wrong="x^12y^2"),
    *row("512", right="2^3^2  2⁹  5.12e2  5.12 x 10^2  $512  512°", wrong="(2^3)^2  512x", unclear="512 cm  1/0"),
    *row("12500", right="12,500  12 500  12'500", wrong="12.500"),
    *row(r"-2\frac{1}{3}", right="-2 1/3  -2⅓  -7/3  −7÷3  7/-3", wrong="-2+1/3  -2/3  -2.3333333333333333333"),
    *row(r"\frac{x}{2}", right="1/2x  ½x  .5x  0,5x  x:2  \\frac12x", wrong="1/(2x)"),
    *row(r"\frac{1}{2x}", right="1/(2x)  1/2/x  (2x)^-1", unclear="1/2x", wrong="x/2  1/3x"),
    *row(r"\frac{x+1}{x-3}", right="(x+1)/(x-3)  (-x-1)/(3-x)  1+4/(x-3)", wrong="x+1/x-3", unclear="1/(x-x)"),
    *row(
        r"\sqrt{3}", right="√3  sqrt3  SQRT(3)  3^(1/2)  3^.5  3^½  3/√3", wrong="1.7320508075688772  3^1/2  sqrt(-3)"
    ),
    *row(r"\sqrt[3]{x}", right="cbrt(x)  ∛x  ³√x  root(x,3)  root(3,x)  nthroot(x, 3)  x^(1/3)", wrong="3√x"),
    *row(r"2\sqrt[5]{3}", right="2root(3,5)  2root(5,3)  2*3^(1/5)  2 sqrt[5](3)"),
    *row("-3", right="cbrt(-27)  (-27)^(1/3)  -|-3|  ∛-27"),
    *row("|x-40|", right="abs(40-x)  sqrt((x-40)^2)  ||x-40||", wrong="40-x  x-40"),
    *row("|a||b|", right="|ab|", wrong="ab"),
    *row(r"\sqrt{xy}", right="sqrt(x)sqrt(y)", wrong="sqrt(x)y"),
    *row(r"\pi r^2", right="pi r^2  πr²  pir^2  r^2*Pi", wrong="3.14159r^2"),
    *row("1", right="sin(x)^2+cos^2(x)  ln(e)  log_2(2)  log(10)  tan(pi/4)  1/3+2/3  log_2 2"),
    *row("e^{2x}", right="exp(2x)  (e^x)^2", wrong="e^2x"),
    *row(r"\sin(2\theta)", right="2sin(theta)cos(θ)  sin 2θ"),
    *row("2e-3", wrong="2", right="0.002"),
    *row("2e - 3", right="2e-3"),
    *row("x_1+x_{2}", right="x₂+x₁", wrong="2x"),
    *row("10^{-40}", right="1e-40", wrong="0  1e-41"),
    *row("2^{200}+1", wrong="2^200"),
    *row("0.25", right="25%  1/4"),
    *row(r"25\%", right="25  0.25  25 %", wrong="2.5"),
    *row(r"\operatorname{7.5}\left(x+2\right)", right="7.5x+15"),
    *row("1.5x", locale="de", right="1,5x  1.5x  3x/2", wrong="15x"),
    *row("1.125", locale="de", right="1,125", unclear="1.125"),
]
STATEMENTS = [
    *row("t=4", right="4  4=t  T = 4  2t=8  t-4=0  t=8/2  t==4", wrong="s=4  t^2=16  t=t  t<4  t=4, t=5  t(t-4)=0"),
    *row("e=5", right="2e=10", wrong="e=6"),
    *row("4", right="n=4  4=n  {4}", wrong="2n=8  ±4  no solution  undefined"),
    *row("3x+2y=6", right="y=3-1.5x  6x+4y-12=0  x/2+y/3=1", wrong="3x+2y  6  3x+2y=7  x(3x+2y)=6x  1=2  3x+2y<6"),
    *row(r"L=\frac{40}{f}", right="Lf=40  f=40/l  40/f", wrong="L=40f"),
    *row(r"y=\sqrt{x}", right="2y=2√x", wrong="y^2=x"),
    *row("x=x+1", right="x+1=x", wrong="y=y+3"),
    *row(
        r"x\geq-2", right="-2<=x  x≥−2  -x≤2  3x+6>=0  x=>-2  [-2,inf)  x ∈ [-2; ∞)  [-2,+∞[", wrong="x>-2  -x>=2  -2"
    ),
    *row("-1<x\\le3", right="3>=x>-1  x>-1 and x<=3  x<=3, x>-1  (-1,3]  0<x+1≤4", wrong="x>-1 or x<=3  x<=3  [-1,3]"),
    *row(r"x<1 \text{ or } x>5", right="x>5 or 1>x  (-inf,1)U(5,inf)", wrong="5<x<1  x<1 and x>5"),
    *row(r"(-\infty,1)\cup[5,\infty)", right="[5,oo) u (-oo,1)  x<1 or x>=5", wrong="(-inf,1)U(5,inf)"),
    *row("[0,2)", right="[0, 4/2)  0<=t<2  {x | 0<=x<2}  [0;2[", wrong="(0,2)  [0,2]"),
    *row(r"x\neq3", right="3!=x  x≠3", wrong="x=3"),
    *row("(3,-4)", right="( 3 , -4 )  (6/2;-4)  y=-4, x=3  (x,y)=(3,-4)", wrong="(-4,3)  (3,-4,0)  3", unclear="3,-4"),
    *row("x=1, y=2", right="y=2 and x=1  (1,2)  1,2", wrong="x=2, y=1  2,1  x=1"),
    *row("(1.5,2)", locale="fr", right="(1,5; 2)  (1,5, 2)  (1.5,2)", wrong="(1;5)"),
    *row("x=2, x=-5", right="-5,2  x=-5 or x=2  x=2,-5  {2,-5}  2; -5  2 and -5", wrong="2  2,5  2,-5,0  (2,-5)"),
    *row("120,345", right="345,120  120, 345", wrong="120345"),
    *row("90,45,45", right="45,90,45", wrong="90,45  90,90,45"),
    *row(r"1\pm\sqrt{2}", right="1+-sqrt2  1 +/- √2  x=1-√2, x=1+√2  (2±√8)/2", wrong="1+√2  -1±√2"),
    *row(r"\pm6", right="+-6  6,-6  x=±6", wrong="6"),
    *row(r"\emptyset", right="{}  No solution  ∅", wrong="0"),
    *row(r"\begin{bmatrix} 1 & 2 \\ 3 & 4 \end{bmatrix}", right="[[1,2],[3,4]]  ((1,2),(3,4))", wrong="[[1,3],[2,4]]"),
]
FORMS = [
    *row(
        "3(x-2)(x+2)",
        "factored",
        right="(x+2)(x-2)3  -3(2-x)(x+2)  3(2-x)(-x-2)  3*(x+2)*(-2+x)",
        form="3x^2-12  3(x^2-4)  (3x-6)(x+2)  6(x/2-1)(x+2)  3(x^2-4)x/x  3(x^2-4)(x-x+1)  "
        "3x(x+2)-6(x+2)  3(x-2)(x+1+1)",
        wrong="(x-2)(x+2)",
    ),
    *row("(x-5)^2", "factored", right="(x-5)(x-5)  (5-x)²", form="(x^2-10x+25)^1  x(x-10)+25"),
    *row("4x^2(x+3)", "factored", right="4xx(x+3)  (2x)^2(x+3)", form="4x(x^2+3x)  2x^2(2x+6)  2*2x^2(x+3)"),
    *row("(x^2+1)(x+1)(x-1)", "factored", form="(x^2+1)(x^2-1)"),
    *row("-(x+1)", "factored", right="-1(x+1)"),
    *row(r"(x+\frac{1}{2})^2", "factored", right="(x+0.5)^2  (2x+1)^2/4", form="x^2+x+1/4"),
    *row("(x+1)(x+2)=0", "factored", right="0=(x+2)(x+1)", form="x^2+3x+2=0"),
    *row(r"2^2\cdot3", "factored", right="2*3*2  2x2x3  2 x 2 x 3", form="12  4*3  1*2*6"),
    *row(
        "6x^2-x-2", "expanded", right="-2-x+6x²  6x^2+(-x)-2  6x^2-1x-2", form="(2x+1)(3x-2)  x(6x-1)-2  6x^2+3x-4x-2"
    ),
    *row("4x^2+4x", "expanded", form="(2x)^2+4x  4x*x+4x  4(x^2+x)  (8x^2+8x)/2"),
    *row("8", "simplified", right="8.0  +8  (8)  x=8", form="5+3  2*4  16/2  8/1  2^3  √64  |-8|  --8  8+0  8*1  8x/x"),
    *row(
        r"\frac{-7}{4}", "simplified", right="-(7/4)  -1 3/4  -1.75  7/-4", form="-14/8  -1 6/8  -3.5/2  -1-3/4  -7/2/2"
    ),
    *row("4x-6", "simplified", right="-6+4x  4x+(-6)", form="2(2x-3)  4x-3-3  4x^1-6  4x-6+0y  (4x-3)-3  4x-(6)(1)"),
    *row("x+3", "simplified", form="1x+3  x-(-3)  (x^2-9)/(x-3)  (2x+6)/2  x+3x^0"),
    *row(r"\frac{2x}{3}", "simplified", right="2/3x  (2/3)*x  x*2/3", form="4x/6  x/3+x/3  2x^2/(3x)"),
    *row(r"\frac{3x+3}{2}", "simplified", right="3(x+1)/2  1.5x+1.5", form="(6x+6)/4  3x/2+3/2"),
    *row(r"\frac{x-1}{2(x+4)}", "simplified", right="(x-1)/(2x+8)", form="(x^2-1)/(2(x+4)(x+1))  1/2-5/(2x+8)"),
    *row(r"\frac{a+b}{ab}", "simplified", right="(b+a)/(ba)", form="1/a+1/b"),
    *row(r"\frac{1}{y^3}", "simplified", right="1/y³", form="y^-3  y^2/y^5  (1/y)^3"),
    *row("x^6y^2", "simplified", right="y^2x^6", form="(x^3y)^2  x^2x^4y^2  x^(2+4)y^2"),
    *row("5^{12}", "simplified", right="244140625", form="5^3*5^9  (5^3)^4  5*5^11"),
    *row(r"4x\sqrt{3x}", "simplified", right="4x√(3x)  sqrt(3x)*4x", form="2x√(12x)  4√(3x^3)  x√(3x)+3x√(3x)"),
    *row(r"\frac{\sqrt{6}}{3}", "simplified", right="(1/3)√6  6^(1/2)/3", form="2/√6  √(2/3)  √2√3/3  2√6/6"),
    *row(r"\sqrt{2}", "simplified", form="∜4  8^(1/6)"),
    *row(r"\sqrt[3]{y}", "simplified", right="cbrt(y)", form="y^(1/3)"),
    *row("y^{2/3}", "simplified", right="y^(2/3)", form="cbrt(y^2)  y^(4/6)"),
    *row("x+2", "simplified", form="x^2/(x-2)-4/(x-2)"),
    *row(r"2x+\frac{1}{x}", "simplified", right="1/x+2x", form="(2x^2+1)/x"),
    *row(r"\frac{y+x}{y-x}", "simplified", right="-(x+y)/(x-y)", form="(1/x+1/y)/(1/x-1/y)"),
    *row("0.07", "simplified", right="7/100", form="7%"),
    *row("|x+1|", "simplified", right="abs(1+x)", form="sqrt(x^2+2x+1)"),
    *row(r"3.2\times10^{4}", "simplified", right="3.2e4  3.2x10^4", form="32000  32*10^3"),
    *row("x=3", "simplified", right="3  3=x", form="2x=6  x=6/2  x-3=0  x=2x-3"),
    *row("y=2x-1", "simplified", right="y=-1+2x", form="x=(y+1)/2  y+1=2x"),
    *row("x>2", "simplified", right="2<x  (2,inf)", form="-3x<-6"),
    *row(r"\frac{1\pm\sqrt{5}}{2}", "simplified", right="(1+√5)/2, (1-√5)/2  1/2±√5/2", form="(2±√20)/4"),
]


@pytest.mark.parametrize(("key", "form", "locale", "typed", "verdict"), VALUES + STATEMENTS + FORMS)
def test_the_verdict_is_a_fair_teachers(key, form, locale, typed, verdict):
    assert grade(Maths(key=key, form=form), typed, locale).verdict == verdict


@pytest.mark.parametrize(
    ("typed", "problem"),
    [
        ("9^9^9^9", "too_large"),
        ("x^99999999", "too_large"),
        ("((9^999)^999)^999", "too_large"),
        ("1e99999999999", "too_large"),
        ("(" * 200 + "x" + ")" * 200, "too_complex"),
        ("-" * 400 + "x", "too_complex"),
        ("x*" * 200 + "x", "too_complex"),
        ("±1" * 30, "too_complex"),
        ("x+" * 9999 + "x", "too_long"),
        ("2(x+1", "unclosed_bracket"),
        ("print(1)", "words"),
        ("x @ 2", "unknown_symbol"),
    ],
    ids=lambda value: value[:20],
)
def test_what_is_past_the_limits_is_refused_quickly_with_its_reason(typed, problem):
    spec = Maths(key="x")
    started = time.process_time()
    assert grade(spec, typed).problem == problem
    assert time.process_time() - started < 0.5


@pytest.mark.parametrize(
    ("key", "instruction", "form"),
    [
        ("(x+1)(x+4)", "Factor: $$x^2+5x+4$$", "factored"),
        ("6x", "Find the greatest common factor.", "simplified"),
        ("x^2+5x+4", "Multiply: $$(x+1)(x+4)$$", "expanded"),
        (r"\frac{2}{3}", "Add: $$1/3+1/3$$", "simplified"),
        ("x=2", "Solve $$3x=6$$", "simplified"),
        (r"3x+3\times4", "Distribute the 3.", "any"),
        ("2n+5", "Translate into algebra: five more than twice n.", "any"),
        ("(((", "Simplify", "any"),
    ],
)
def test_the_form_is_inferred_from_the_wording_and_the_key(key, instruction, form):
    assert infer_form(key, instruction) == form


def test_prose_is_not_a_readable_key():
    assert [is_readable(key) for key in ("lwh", "2xyzw", "Complex", "yes", "1/0", "")] == [True] * 2 + [False] * 4


@pytest.mark.parametrize(
    ("typed", "locale", "latex"),
    [
        ("1/2x", "en", r"\frac{1}{2}x"),
        ("-(x+1)²", "en", r"-\left(x + 1\right)^{2}"),
        ("2*3", "en", r"2 \cdot 3"),
        ("(1,2)", "en", r"\left(1, 2\right)"),
        ("1,5x<=cbrt(2)", "de", r"1{,}5x \le \sqrt[3]{2}"),
        ("(x", "en", None),
    ],
)
def test_the_preview_shows_how_the_text_was_read(typed, locale, latex):
    assert read_as(typed, locale) == latex
