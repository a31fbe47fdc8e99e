package LogStat;
use strict;
use warnings;

use LogStat::Alerts;
use LogStat::Bucket;
use LogStat::Parser qw(parse_line);
use LogStat::Table;

our $VERSION = '0.12';

sub new {
    my ( $class, %args ) = @_;
    return bless {
        alerts  => LogStat::Alerts->new( slow_ms => $args{slow_ms} ),
        ignore  => { map { $_ => 1 } @{ $args{ignore} || [] } },
        buckets => {},
    }, $class;
}

sub consume {
    my ( $self, $fh ) = @_;
    while ( my $line = <$fh> ) {
        my $hit = parse_line($line) or next;
        next if $self->{ignore}{ $hit->{route} };

        my $key = "$hit->{method} $hit->{route}";
        $self->{buckets}{$key} //= LogStat::Bucket->new($key);
        $self->{buckets}{$key}->add($hit);
    }
    return $self;
}

sub report {
    my ($self) = @_;
    my @buckets = sort { $b->count <=> $a->count } values %{ $self->{buckets} };

    my $table = LogStat::Table->new(qw(route hits p50 p95));
    $table->add_row( $_->name, $_->count, $_->latency(50), $_->latency(95) ) for @buckets;

    return ( $table->lines, map { $self->{alerts}->check($_) } @buckets );
}

1;
