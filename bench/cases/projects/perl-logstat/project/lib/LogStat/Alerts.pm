package LogStat::Alerts;
use strict;
use warnings;

sub new {
    my ( $class, %args ) = @_;
    return bless { slow_ms => $args{slow_ms} // 1000 }, $class;
}

sub check {
    my ( $self, $bucket ) = @_;
    my $p95 = $bucket->latency(95);
    return if $p95 < $self->{slow_ms};

    # A slow route that also fails is worth waking somebody up for.
    my $failures = grep { $_ >= 500 } @{ $bucket->statuses };
    my $level    = $failures ? 'CRITICAL' : 'WARNING';
    return sprintf '%s: %s takes %d ms', $level, $bucket->name, $p95;
}

1;
