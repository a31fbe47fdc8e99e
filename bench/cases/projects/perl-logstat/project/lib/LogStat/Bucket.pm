package LogStat::Bucket;
use strict;
use warnings;

use LogStat::Math qw(percentile);

sub new {
    my ( $class, $name ) = @_;
    return bless { name => $name, times => [], statuses => {} }, $class;
}

sub name     { $_[0]{name} }
sub statuses { $_[0]{statuses} }
sub count    { scalar @{ $_[0]{times} } }

sub add {
    my ( $self, $hit ) = @_;
    push @{ $self->{times} }, $hit->{ms};
    $self->{statuses}{ $hit->{status} }++;
    return;
}

sub latency {
    my ( $self, $rank ) = @_;
    return percentile( $rank, @{ $self->{times} } );
}

1;
