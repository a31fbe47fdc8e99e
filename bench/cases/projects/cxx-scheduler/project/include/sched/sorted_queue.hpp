#pragma once

#include "sched/static_vector.hpp"

namespace sched {

// Keeps its items in descending order, so that the least is cheap to remove.
template <typename T, std::size_t Capacity>
class SortedQueue {
public:
    bool push(const T& value) {
        if (!items_.push_back(value)) return false;
        for (std::size_t i = items_.size() - 1; i > 0 && items_[i - 1] < items_[i]; --i) {
            T held = items_[i];
            items_[i] = items_[i - 1];
            items_[i - 1] = held;
        }
        return true;
    }

    const T& top() const { return items_[items_.size() - 1]; }
    void pop() { items_.pop_back(); }
    bool empty() const { return items_.empty(); }

private:
    StaticVector<T, Capacity> items_;
};

}  // namespace sched
