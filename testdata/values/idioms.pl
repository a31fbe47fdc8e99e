use strict;
my @words = qw(van load van);
my (%seen, $text);
for my $van (sort @words) { push @{ $seen{$van} }, { van => $van }; }
my $lists = [values %seen];
$text .= $_ . $#$lists for keys %seen;
my $out = \*STDERR;
my $load = 30 + @words + length $text;
print $out "end: " . $load;
