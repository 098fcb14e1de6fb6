"""Discord's markdown as HTML. Any HTML in the text stays text."""

import re
from collections.abc import Mapping
from html import escape

from markdown_it import MarkdownIt
from markdown_it.rules_inline import StateInline

# Unlike CommonMark's, a heading, quote or list item in Discord is one line, and nothing runs on into it.
_BLOCK = re.compile(
    r"```(?:\w*\n)?(?P<code>(?s:.+?))\n?```\n?"
    r"|(?P<mark>(?:#{1,3}|-#|>| *[-*]) +)?(?P<line>(?:(?!```(?s:.+?)```).)*)\n?"
)
_TAGS = {"#": "h2", "##": "h3", "###": "h4", "-#": "small", ">": "blockquote"}
_REFERENCE = re.compile(
    r"<(?:(?P<sign>[@#])[!&]?(?P<id>\d{1,20})|t:(?P<time>-?\d{1,12})(?::(?P<style>[tTdDfFR]))?"
    r"|a?(?P<emoji>:\w+:)\d+|(?P<command>/[\w -]+):\d+)>"
)


def to_html(text: str, names: Mapping[int, str]) -> str:
    """`names` has the people and channels that can be mentioned, by id."""
    return "".join(_block(found, names) for found in _BLOCK.finditer(text) if found[0])


def _block(found: re.Match[str], names: Mapping[int, str]) -> str:
    if found["code"]:
        return f"<pre>{escape(found['code'])}</pre>"
    inner = _INLINE.renderInline(found["line"], {"names": names})
    if not found["mark"]:
        return f"<p>{inner or '<br>'}</p>"
    tag = _TAGS.get(found["mark"].strip())
    return f"<{tag}>{inner}</{tag}>" if tag else f'<p class="item">{inner}</p>'


def _reference(state: StateInline, silent: bool) -> bool:
    """The things that Discord writes in angle brackets."""
    found = _REFERENCE.match(state.src, state.pos, state.posMax)
    if not found:
        return False
    if not silent:
        state.push("html_inline", "", 0).content = _reference_html(found, state.env["names"])
    state.pos = found.end()
    return True


def _reference_html(found: re.Match[str], names: Mapping[int, str]) -> str:
    if found["time"]:  # the page words it, in the reader's language and time zone
        return f'<time data-seconds="{found["time"]}" data-style="{found["style"] or "f"}"></time>'
    if found["emoji"]:  # its picture is on Discord's servers
        return f'<span class="emoji">{found["emoji"]}</span>'
    shown = found["command"] or found["sign"] + names.get(int(found["id"]), "unknown")
    return f'<span class="mention">{escape(shown)}</span>'


_INLINE = MarkdownIt("zero").enable(["escape", "backticks", "emphasis", "strikethrough", "link"])
_INLINE.inline.ruler.push("reference", _reference)
