"""Prints rule-card.html to a PDF."""

import base64
import shutil
from pathlib import Path

import font_roboto
from playwright.sync_api import sync_playwright

from . import HARDWARE

SOURCE = HARDWARE / "rule-card.html"
PDF = HARDWARE / "rule-card.pdf"


def print_to(path: Path) -> None:
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page = browser.new_page()
        page.set_content(SOURCE.read_text("utf-8"))
        page.add_style_tag(content=_font("Roboto", 400) + _font("RobotoBlack", 700))
        page.evaluate("Promise.all([...document.fonts].map(font => font.load()))")
        page.pdf(path=path, prefer_css_page_size=True, print_background=True)


def _font(name: str, weight: int) -> str:
    data = base64.b64encode(Path(font_roboto.font_files[name]).read_bytes()).decode()
    source = f"url(data:font/ttf;base64,{data})"
    return f"@font-face {{ font-family: Roboto; font-weight: {weight}; src: {source} }}"
