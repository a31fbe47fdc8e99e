require("terser").minify("", {mangle: {properties: {regex: "*"}}})
