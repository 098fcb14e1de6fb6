import re
from html import unescape

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.demo.to_html import to_html
from bot.ui.markdown import escape


@pytest.mark.parametrize(
    ("markdown", "html"),
    [
        ("## **7**\n-# ~~1~~ *a*", "<h3><strong>7</strong></h3><small><s>1</s> <em>a</em></small>"),
        (
            "> a\nb\n\n- c\n3. d",
            '<blockquote>a</blockquote><p>b</p><p><br></p><p class="item">c</p><p>3. d</p>',
        ),
        ("a\n```\n # <b>\n  ^\n```\nb", "<p>a</p><pre> # &lt;b&gt;\n  ^</pre><p>b</p>"),
        ("#1 ``` -5", "<p>#1 ``` -5</p>"),
        ("<@1> `<@1>`", '<p><span class="mention">@&lt;Bo&gt;</span> <code>&lt;@1&gt;</code></p>'),
        ("<t:60:R>", '<p><time data-seconds="60" data-style="R"></time></p>'),
        ("<a:big_nat_20:5>", '<p><span class="emoji">:big_nat_20:</span></p>'),
        ("<script>&amp;", "<p>&lt;script&gt;&amp;amp;</p>"),
        ("[a](javascript:alert(1))", "<p>[a](javascript:alert(1))</p>"),
    ],
)
def test_discord_markdown(markdown, html):
    assert to_html(markdown, {1: "<Bo>"}) == html


@given(st.text("ab1 *_~`#->[]()<@:&\\\"'/.", min_size=1).map(str.strip))
def test_text_that_the_bot_escapes_is_shown_as_typed(text):
    inside = re.sub("^<p>|</p>$", "", to_html(escape(text), {}))
    assert "<" not in inside
    assert unescape(inside).replace("\u200b", "") == text
