new (require("clean-css"))({level: {2: {all: true}}}).minify("a{animation:var(--a)}@keyframes b{to{top:0}}")
