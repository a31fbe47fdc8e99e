import yaml


def load_settings(*paths):
    merged = {}
    for path in paths:
        with open(path) as stream:
            merged.update(yaml.safe_load(stream))
    return merged
