#pragma once

#include <cstdint>

namespace sched {

using Tick = std::uint32_t;

enum class Priority { High, Normal, Low };

struct Task {
    const char* name = "";
    void (*action)(Tick) = nullptr;
    Tick due = 0;
    Tick period = 0;  // zero for a task that runs once
    Priority priority = Priority::Normal;

    bool repeats() const { return period != 0; }
};

bool operator>(const Task& a, const Task& b);
const char* to_string(Priority priority);

}  // namespace sched
