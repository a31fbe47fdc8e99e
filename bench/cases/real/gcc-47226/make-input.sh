#!/bin/sh
exec "${0%/*}/../preprocess-gcc-7.sh" >input.cpp <<'SOURCE'
#include <tuple>
template <class... Fields> long total(const std::tuple<Fields...> &row, long unit) {
  return std::apply([unit](auto... field) { return ([&] { return field * unit; }() + ...); }, row);
}
int main() { return total(std::make_tuple(1, 2L), 10); }
SOURCE
