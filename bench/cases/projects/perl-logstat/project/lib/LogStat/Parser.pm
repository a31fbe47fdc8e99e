package LogStat::Parser;
use strict;
use warnings;

use Exporter 'import';
our @EXPORT_OK = qw(parse_line normalise_route);

my $LINE = qr{
    ^ (\S+) \s+ ([A-Z]+) \s+ (\S+)    # client, method, path
    \s+ (\d{3}) \s+ (\d+) ms          # status, duration
}x;

sub normalise_route {
    my ($path) = @_;
    $path =~ s/\?.*//;
    $path =~ s{/\d+(?=/|$)}{/:id}g;
    return $path;
}

sub parse_line {
    my ($line) = @_;
    my ( $client, $method, $path, $status, $ms ) = $line =~ $LINE or return;
    return {
        client => $client,
        method => $method,
        route  => normalise_route($path),
        status => $status,
        ms     => $ms,
    };
}

1;
