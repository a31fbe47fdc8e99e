import jinja2
jinja2.Template("{{''|truncate(1)}}").render()
