import j from "jszip"
j().file("count", 2)
