"""Builds the site in memory, and lists what it would write."""
from pathlib import Path

from sitegen import indexes, links, markup
from sitegen.pages import load_pages


def build(folder):
    pages = load_pages(folder)
    files = {page.url: markup.page_html(page) for page in pages}
    files["archive.html"] = indexes.archive(pages)
    files.update(indexes.tag_pages(pages))
    for source, target in links.broken(files):
        print(f"warning: {source} links to {target}, which does not exist")
    return files


if __name__ == "__main__":
    for name, text in sorted(build(Path("content")).items()):
        print(f"{name:<24}{len(text):>6} bytes")
