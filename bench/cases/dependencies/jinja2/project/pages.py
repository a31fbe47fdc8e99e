from jinja2 import DictLoader, Environment

TEMPLATES = {
    "frame": "<div>{% block body %}{% endblock %}</div>",
    "card": "{% extends 'frame' %}{% block body %}{{ post.title|truncate(post.rank|width) }}{% endblock %}",
}
env = Environment(loader=DictLoader(TEMPLATES), enable_async=True, autoescape=True)
env.filters["width"] = lambda rank: 20 - 2 * rank


async def render(name, **values):
    return await env.get_template(name).render_async(**values)
