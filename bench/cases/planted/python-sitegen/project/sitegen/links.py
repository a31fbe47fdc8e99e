import re


def broken(files):
    """Yields each link to a page of the site that is not there."""
    for name, text in files.items():
        for target in re.findall(r'href="([^":]+)"', text):
            if target not in files:
                yield name, target
