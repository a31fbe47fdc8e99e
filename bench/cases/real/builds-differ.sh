# For the tests of Csmith programs, which name the flags of two tcc builds and of clang's.
ulimit -c 0
strict=(-std=c99 -Wno-everything -Werror={implicit-int,implicit-function-declaration,return-type}
  -Werror={int-conversion,uninitialized,format,incompatible-library-redeclaration,main-return-type}
  -Werror={excess-initializers,zero-length-array,gnu-empty-struct,gnu-empty-initializer})

compiles() { timeout 20 clang-14 -cc1 -fsyntax-only -ferror-limit 1 "${strict[@]}" prog.c; }

# Prints what the program prints when tcc builds it with these flags.
tcc_output() { tcc -w "$@" prog.c -lm -o fast && timeout 1 ./fast; }

# The same with clang, and fails on undefined behaviour. A read of an unset local changes the output.
checked_output() {
  timeout 60 clang-14 -w -fsanitize=address,undefined -fsanitize-trap=undefined \
    -ftrivial-auto-var-init=pattern "$@" prog.c -o checked &&
    ASAN_OPTIONS=detect_leaks=0:detect_stack_use_after_return=1:symbolize=0 timeout 5 ./checked
}
