import {Parser} from "marked"
Parser.parseInline([{type: "mention"}])
