# Swaps the first two words.
/^#/ {
  s/(/[/
  b done
}
s/\(\w*\) \(\w*\)/\2 \1/
:done
