import yaml
yaml.safe_load("2023-13-01")
