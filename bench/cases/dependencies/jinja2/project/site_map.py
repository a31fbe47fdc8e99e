import asyncio
from pages import render

POSTS = [{"title": "Spring notes", "rank": 1}, {"title": "A long winter", "rank": 9}]


async def main():
    for post in POSTS:
        print(await render("card", post=post))


asyncio.run(main())
