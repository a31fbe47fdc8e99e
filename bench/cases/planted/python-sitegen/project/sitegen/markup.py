import html
import re

LAYOUT = "<!doctype html><title>{title}</title><h1>{title}</h1>{body}"


def inline(text):
    text = html.escape(text)
    text = re.sub(r"\*(.+?)\*", r"<em>\1</em>", text)
    return re.sub(r"\[(.+?)\]\((.+?)\)", r'<a href="\2">\1</a>', text)


def wrap(title, body):
    return LAYOUT.format(title=html.escape(title), body=body)


def page_html(page):
    paragraphs = "".join(f"<p>{inline(part)}</p>" for part in page.body.split("\n\n"))
    return wrap(page.title, f"<small>{page.reading_minutes()} min</small>{paragraphs}")
