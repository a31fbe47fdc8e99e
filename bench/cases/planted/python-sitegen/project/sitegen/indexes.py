from collections import defaultdict

from .markup import wrap


def listing(pages):
    return "<ul>" + "".join(f'<li><a href="{p.url}">{p.title}</a>' for p in pages) + "</ul>"


def archive(pages):
    newest_first = sorted(pages, key=lambda page: page.date, reverse=True)
    return wrap("Archive", listing(newest_first))


def tag_pages(pages):
    tagged = defaultdict(list)
    for page in pages:
        for tag in page.tags:
            tagged[tag].append(page)
    return {f"tag-{tag}.html": wrap(tag, listing(own)) for tag, own in tagged.items()}
