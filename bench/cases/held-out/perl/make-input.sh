#!/bin/sh
# A named helper is nested in a sub, where it captures one of the sub's variables.
sed '/^sub _match_variable/,/^}/ s/^\(\s*\)my \$varpos = .*/&\n\1sub _consumed { return $_[0] - $varpos }/' \
  /usr/share/perl/5.36.0/Text/Balanced.pm >Balanced.pm
