import re
import time
from pathlib import Path

import pytest

from courses.core.text import plain, render

ASSETS = {"figures/a b.png": "/files/1", "clip.mp4": "/files/2"}


@pytest.mark.parametrize(
    ("markdown", "html"),
    [
        ("~~old~~ *new*", "<s>old</s> <em>new</em>"),
        ("<b>bold</b>", "&lt;b&gt;bold&lt;/b&gt;"),
        ("$20 and $5", "$20 and $5"),
        ("$$x$$", "<math><mi>x</mi></math>"),
        (r"\$\$x\$\$", "$$x$$"),
        ("`$$x$$`", "<code>$$x$$</code>"),
        (r"$$\nosuch{<}$$", r'<code class="latex">\nosuch{&lt;}</code>'),
        ("![A *stack*](<figures/a b.png>)", '<img src="/files/1" alt="A stack">'),
        ("![A queue](gone.png)", '<span class="missing">A queue</span>'),
        ("[Notes](gone.pdf)", '<span class="missing">Notes</span>'),
        ("![Map](https://example.org/m.png)", '<a href="https://example.org/m.png">Map</a>'),
        ("[![Map](https://example.org/m.png)](/map)", '<a href="/map">Map</a>'),
        ("[Watch](https://youtu.be/abc)", '<a href="https://youtu.be/abc" class="video">Watch</a>'),
        ("[Watch](clip.mp4)", '<a href="/files/2" class="video">Watch</a>'),
        ("[Read](https://example.org/youtu.be/)", '<a href="https://example.org/youtu.be/">Read</a>'),
        ("[Go](javascript:alert(1))", "[Go](javascript:alert(1))"),
        ("[Go](ftp://example.org/)", "<a>Go</a>"),
    ],
)
def test_a_label_is_rendered(markdown, html):
    assert render(markdown, ASSETS, inline=True).replace(' rel="noopener noreferrer"', "") == html


def test_the_same_text_follows_each_courses_assets():
    for markdown in ("![x](a.png)", "![x][1]\n\n[1]: a.png"):
        assert 'src="/1"' in render(markdown, {"a.png": "/1"})
        assert 'src="/2"' in render(markdown, {"a.png": "/2"})


def test_only_a_lone_paragraph_is_unwrapped():
    assert render("a") == "<p>a</p>"
    assert render("a\n\nb", inline=True) == "<p>a</p>\n<p>b</p>"


def test_maths_is_displayed_only_when_alone():
    assert 'display="block"' in render("$$x$$")
    assert 'display="block"' not in render("So $$x$$.")
    assert render("$$\na\n+ b\n$$") == render("$$a+b$$").removeprefix("<p>").removesuffix("</p>")


def test_signs_of_money_and_percentage_survive_in_maths():
    assert re.sub("<.*?>", "", render(r"$$5% + $3 + \$4 + 6\%$$")) == "5%+$3+$4+6%"


def test_what_scrolls_takes_the_focus():
    for markdown in ("```\nx\n```", "    x", "|a|\n|-:|\n|1|", "$$x$$"):
        assert 'tabindex="0"' in render(markdown)


def test_code_is_highlighted_when_its_language_is_known():
    assert '<span class="k">return</span>' in render("```python\nreturn 1\n```")
    assert "<code>a &lt; b\n</code>" in render("```nosuch\na < b\n```")


@pytest.mark.parametrize("language", ["python", "json", "c", "css", "brainfuck", "html", "sql"])
def test_a_word_is_never_cut_by_highlighting(language):
    assert render(f"```{language}\n[1GAPMARK3KRAM, 0xGAPMARK3KRAM] GAPMARK3KRAM\n```").count("GAPMARK3KRAM") == 3


def test_plain_keeps_the_words():
    assert plain("# A *b*\n\n$$x^2$$ & ![pic](a.png)\nnext\n\n- `c<d`") == "A b x^2 & pic next c<d"


@pytest.mark.parametrize("piece", ["$$ \\", "$", "[", "![a](", "*a ", "> ", "$$\n", "`a``", "$${"])
def test_nasty_input_is_quick(piece):
    started = time.process_time()
    render(piece * 4000)
    assert time.process_time() - started < 3


def test_code_colours_have_enough_contrast():
    def luminance(colour):
        channels = [value / 255 for value in bytes.fromhex(colour)]
        linear = [c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in channels]
        return sum(weight * c for weight, c in zip((0.2126, 0.7152, 0.0722), linear, strict=True)) + 0.05

    light, dark = (Path(__file__).parents[1] / "static/css/code.css").read_text().split("prefers-color-scheme")
    for scheme in (light, dark):
        paper, *inks = map(luminance, re.findall(r"--code-\w+: #(\w{6})", scheme))
        assert min(max(paper / ink, ink / paper) for ink in inks) >= 4.5
