import asyncio, aiosqlite
async def f():
    async with aiosqlite.connect("") as d:
        await d.executescript("create table users(mail unique);insert into users values(0),(0)")
asyncio.run(f())
