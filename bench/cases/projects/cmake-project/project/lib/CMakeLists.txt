add_library(meter STATIC filters.c registry.c window.c)
target_include_directories(meter PUBLIC ../include)
