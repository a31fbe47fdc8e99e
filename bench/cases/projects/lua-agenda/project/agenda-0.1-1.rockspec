rockspec_format = "3.0"
package = "agenda"
version = "0.1-1"
source = { url = "file://." }
description = { summary = "A weekly agenda", license = "MIT" }
dependencies = { "lua >= 5.3" }
build = { type = "builtin", install = { bin = { agenda = "bin/agenda.lua" } } }
