import z from "jszip"
z().file("count", 1).generateAsync({type: "array"})
