from settings import load_settings

settings = load_settings("base.yml", "site.yml")
for name, service in settings["services"].items():
    print(name, service["image"])
