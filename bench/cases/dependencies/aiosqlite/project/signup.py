import asyncio
from store import register_all

asyncio.run(register_all([("Ada", "ada@example.org"), ("Ben", "ben@example.org"), ("Ada L", "ADA@example.org")]))
