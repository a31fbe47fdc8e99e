#pragma once

#include "sched/static_vector.hpp"
#include "sched/task.hpp"

namespace sched {

// Remembers which tasks ran, and when.
class Trace {
public:
    void record(const Task& task, Tick now);
    void print() const;

private:
    struct Entry {
        const char* name;
        Priority priority;
        Tick at;
    };

    StaticVector<Entry, 64> entries_;
    unsigned dropped_ = 0;
};

}  // namespace sched
