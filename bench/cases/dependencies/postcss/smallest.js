require("postcss").root().append({prop: "a"})
