#!/bin/sh
# Preprocesses the C++ on stdin with clang 5 and the headers of GCC 7.3.
headers=$(echo "$CORPUS_TOOLS"/conda/gxx_impl_linux-64-7.3.0/x86_64-*/include/c++/7.3.0)
exec "$CORPUS_TOOLS/conda/clangdev-5.0.0/bin/clang" -std=c++1z -E -P -nostdinc++ \
  -isystem "$headers" -isystem "$(echo "$headers"/x86_64-*)" -x c++ -
