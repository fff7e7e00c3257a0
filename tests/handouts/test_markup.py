import subprocess
import sys

import pytest
from bs4 import BeautifulSoup
from hypothesis import given
from hypothesis import strategies as st

from helpers import HOSTILE
from plyset.handouts.markup import as_html, as_plain
from plyset.handouts.markup.formulas import with_formulas

SAFE_TAGS = {"p", "br", "ul", "ol", "li", "strong", "em", "code", "sup", "sub", "span", "a"}


def test_markup_that_was_not_asked_for_stays_text():
    text = f"**Show** $\\alpha$\n- {HOSTILE}"
    assert as_plain(text, "plain") == text
    page = BeautifulSoup(as_html(text, "plain"), "html.parser")
    assert [tag.name for tag in page.find_all()] == ["p", "br"]
    assert page.get_text("\n") == text


@pytest.mark.parametrize(
    ("text", "html"),
    [
        ("**Show** *all*", "<p><strong>Show</strong> <em>all</em></p>"),
        ("`a*b*`", '<p><code style="white-space:pre-wrap">a*b*</code></p>'),
        ("One\ntwo\n\n# Three", "<p>One two</p><p><strong>Three</strong></p>"),
        ("- a\n  - b\n- c", "<ul><li>a<ul><li>b</li></ul></li><li>c</li></ul>"),
        ("3. a\n\n   b\n4. c", '<ol><li value="3">a<p>b</p></li><li value="4">c</li></ol>'),
        ("<b>a</b> &lt;", "<p>&lt;b&gt;a&lt;/b&gt; &lt;</p>"),
        ("![a tree](https://example.org/a.png)", "<p>a tree</p>"),
        ("[a](javascript:b)", "<p>[a](javascript:b)</p>"),
        ("$b^d$", '<p><span style="white-space:nowrap"><em>b</em><sup><em>d</em></sup></span></p>'),
    ],
)
def test_markdown_as_html(text, html):
    assert as_html(text, "markdown") == html


@pytest.mark.parametrize(
    ("latex", "plain"),
    [
        (r"\alpha \ge \beta", "α ≥ β"),
        (r"a \ne -\infty", "a ≠ −∞"),
        (r"O(b^{d/2}) + x_1", "O(b^(d/2)) + x_1"),
        (r"\frac{a+b}{2}", "(a + b)/2"),
        (r"\frac{1}{2}x", "(1/2)x"),
        (r"7\frac12 - 1\,\dfrac{3}{4}", "7 1/2 − 1 3/4"),
        (r"2\frac{a}{b} + x^2\frac12 + \frac12\,x", "2(a/b) + x^2(1/2) + (1/2) x"),
        (r"7{,}5 + 1,000 + f(1, a,b) + (x_1,2)", "7,5 + 1,000 + f(1, a, b) + (x_1, 2)"),
        (r"3 1 2 \ne w_1 x^2y", "3 1 2 ≠ w_1 x^2 y"),
        (r"2^{\log n} + \frac{2^3}{4}", "2^(log n) + (2^3)/4"),
        (r"v := \left. \operatorname{Eval}(s) \right|_0", "v := Eval(s)|_0"),
        ("710\n- 43", "710 − 43"),
        (r"\frac{w}{n} + c\sqrt{\frac{\ln N}{n}}", "w/n + c√((ln N)/n)"),
        (r"\max(a,b) \cdot 2", "max(a, b) · 2"),
        (r"x \in \mathbb{R} \text{ if so}", "x ∈ ℝ if so"),
        ("a*b*c", "a*b*c"),
    ],
)
def test_formulas(latex, plain):
    assert as_plain(f"If ${latex}$.", "markdown") == f"If {plain}."


@pytest.mark.parametrize(
    "text",
    [
        "$5 and $6",
        "from $5-$6",
        "7$ and 8$",
        "Win $3, or lose -$x",
        "$$ is much,\n\nand $$ is more",
        "mailto:$a$",
        r"$\unknown x$",
        r"$\sqrt[3]{x}$",
        r"$\frac{1}$",
        "$a^{b^c}$",
        "$50% of x$",
        "${x$",
        "$2^10$, $V_max$, ${2^3}^2$ and $a != b$",
        r"$2/7\frac12$ and $7\frac12 x$",
        r"$a \not\in B$ and $\mathbb{1}$",
        r"\(\unknown_a * b_ * \{c\}\) and \[1\]",
        "$$\\begin{cases}\n- 1 \\\\\n+ 1\n\\end{cases}$$",
        "\\begin{align*}\na \\\\\n- b\n\\end{align*}",
        "https://example.org/?$a=1,$b$",
        "2*3*4, 2**3**4 and (a+b)*c*(d+1)",
        "| a | *b* |\n|---|---|\n| 1 | 2 | 3 |",
        "[1]: https://example.org",
        '#read("x") <script>alert(1)</script>',
    ],
)
def test_what_is_not_understood_stays_as_typed(text):
    assert as_plain(text, "markdown") == text


@pytest.mark.parametrize(
    ("text", "plain"),
    [
        (r"\(\alpha \ge \beta\), $ \alpha $ and 3$\times$3", "α ≥ β, α and 3×3"),
        (r"7$\frac12$, **7**$\frac12$, \(7\)\(\frac12\)", "7 1/2, 7 1/2, 7 1/2"),
        (r"$\frac12$x and $a$*$b$*$c$", "(1/2)x and a*b*c"),
        ("Let\n$$\nv = 710\n- 43\n+ 26\n$$\n\\[ -w \\] hold.", "Let\nv = 710 − 43 + 26\n−w\nhold."),
        ("> $$a\n> - b$$", "$$a\n> - b$$"),
        ("`$a` and `b$`\n\n~~~\n$\\alpha$\n~~~", "$a and b$\n\n$\\alpha$"),
        ("A lone `\n\n\\(\\beta\\) and `c`", "A lone `\n\nβ and c"),
    ],
)
def test_a_formula_is_found_before_markdown_reads_it(text, plain):
    assert as_plain(text, "markdown") == plain


CODE = "for kid in kids:\n    if kid < lowest:\n        lowest = kid\n    return lowest"


@pytest.mark.parametrize("inline", [False, True])
@pytest.mark.parametrize(
    ("text", "markup"), [(CODE, "plain"), (CODE, "markdown"), (f"```\n{CODE}\n```", "markdown")]
)
def test_code_keeps_its_indentation(text, markup, inline):
    page = BeautifulSoup(as_html(text, markup, inline=inline), "html.parser")
    assert page.find(style="white-space:pre-wrap").get_text("\n") == CODE
    assert as_plain(text, markup, inline=inline) == CODE


def test_markdown_keeps_only_indentation_that_means_something():
    assert as_plain("  One\n  two", "markdown") == "One two"
    assert as_plain("def f():\n    a\n\n    b", "markdown") == "def f():\n    a\n\n    b"


@pytest.mark.parametrize(
    ("text", "markup", "html"),
    [
        ("MAX משחק ראשון.", "plain", '<p dir="rtl">MAX משחק ראשון.</p>'),
        ("The word שלום is Hebrew.", "plain", "<p>The word שלום is Hebrew.</p>"),
        ("ما هو؟\nf(-3)", "plain", '<p dir="rtl">ما هو؟</p><p>f(-3)</p>'),
        (
            "$-3$ או `f(a b c)`",
            "markdown",
            '<p dir="rtl"><span dir="ltr" style="white-space:nowrap">−3</span> או '
            '<code dir="ltr" style="white-space:pre-wrap">f(a b c)</code></p>',
        ),
        (
            "- כן\n  - no\n- 3",
            "markdown",
            '<ul><li dir="rtl" style="margin-right:2em">כן<div dir="ltr"><ul><li>no</li></ul></div>'
            "</li><li>3</li></ul>",
        ),
    ],
)
def test_each_text_has_its_own_direction(text, markup, html):
    assert as_html(text, markup) == html


def test_a_prompt_has_its_own_direction_within_its_line():
    assert as_html("מה a1?", "plain", inline=True) == '<span dir="rtl">מה a1?</span>'


def test_a_table_keeps_its_lines_after_a_paragraph_and_in_a_list():
    assert as_plain("See:\na | b\n--|--\n1 | 2", "markdown") == "See:\n\na | b\n--|--\n1 | 2"
    assert as_plain("- |a|\n  |-|\n  |1|", "markdown") == "• |a|\n|-|\n|1|"


def test_a_formula_within_brackets_is_found():
    found = [span.text for span in with_formulas("((α - most) / p, 1)") if span.is_formula]
    assert found == ["(α - most) / p"]


def test_a_link_shows_its_address_and_an_option_is_never_a_list():
    assert as_plain("[notes](https://example.org)", "markdown") == "notes (https://example.org)"
    assert as_html("1. *a*", "markdown", inline=True) == "1. <em>a</em>"


@given(
    st.lists(
        st.sampled_from(
            [*'$*`_^{}\\\n <>"&-#![]()x', "1. ", "\\frac", "\\sqrt", "\\hat", "http://a", "<img>"]
        )
    ).map("".join)
)
def test_any_text_gives_only_harmless_tags(text):
    for tag in BeautifulSoup(f"<p>{as_html(text, 'markdown')}</p>", "html.parser").find_all():
        assert tag.name in SAFE_TAGS
        assert tag.get("href", "http").startswith("http")


def test_plain_text_loads_neither_library():
    code = "import sys, plyset.handouts.markup as m; m.as_html('$a$', 'plain'); print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert not {"markdown_it", "pylatexenc"} & set(loaded)


def test_formulas_are_found_in_plain_sentences():
    text = "Start with α = -∞ at (1, 2), or “1 2 3”. Move if u < exp(−d / T), for -1 or 1/3."
    found = [span.text for span in with_formulas(text) if span.is_formula]
    assert found == ["α = -∞", "(1, 2)", "“1 2 3”", "u < exp(−d / T)", "-1", "1/3"]
