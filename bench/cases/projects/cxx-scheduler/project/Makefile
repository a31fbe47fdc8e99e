CXX ?= g++
CXXFLAGS = -std=c++17 -Wall -Iinclude

SRCS = $(wildcard src/*.cpp)
HDRS = $(wildcard include/sched/*.hpp)

demo: $(SRCS) $(HDRS)
	$(CXX) $(CXXFLAGS) -o $@ $(SRCS)
