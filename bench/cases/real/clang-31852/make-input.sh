#!/bin/sh
exec "${0%/*}/../preprocess-gcc-7.sh" >input.cpp <<'SOURCE'
#include <variant>
int main() {
  std::variant<int, float> v = 1;
  return std::get<int>(v);
}
SOURCE
