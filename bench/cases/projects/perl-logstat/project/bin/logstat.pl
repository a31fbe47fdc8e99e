#!/usr/bin/env perl
use strict;
use warnings;

use LogStat;

my $path = shift @ARGV // 'data/access.log';

open my $fh, '<', $path or die "cannot read $path: $!\n";
my $app = LogStat->new( slow_ms => 500, ignore => ['/health'] );
$app->consume($fh);
close $fh;

print "$_\n" for $app->report;
