import e from "escodegen"
import {parse} from "acorn"
e.generate(parse("class a{b}", {ecmaVersion: 13}))
