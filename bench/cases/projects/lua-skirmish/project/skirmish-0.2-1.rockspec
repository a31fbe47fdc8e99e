package = "skirmish"
version = "0.2-1"
source = { url = "skirmish-0.2.tar.gz" }
dependencies = { "lua >= 5.3" }
build = { type = "builtin" }
