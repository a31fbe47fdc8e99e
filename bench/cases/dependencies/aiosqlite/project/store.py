import aiosqlite

SCHEMA = "create table users (id integer primary key, name text not null, mail text unique)"


async def register_all(people):
    async with aiosqlite.connect(":memory:") as db:
        await db.execute(SCHEMA)
        for name, mail in people:
            await db.execute("insert into users (name, mail) values (?, ?)", (name, mail.lower()))
        await db.commit()
