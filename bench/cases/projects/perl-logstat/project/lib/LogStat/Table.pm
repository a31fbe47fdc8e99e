package LogStat::Table;
use strict;
use warnings;

use List::Util qw(max);

sub new {
    my ( $class, @header ) = @_;
    return bless { rows => [ [ map {uc} @header ] ] }, $class;
}

sub add_row {
    my ( $self, @cells ) = @_;
    push @{ $self->{rows} }, \@cells;
    return $self;
}

sub lines {
    my ($self) = @_;
    my @rows = @{ $self->{rows} };
    my @widths;
    for my $col ( 0 .. $#{ $rows[0] } ) {
        push @widths, max map { length $_->[$col] } @rows;
    }
    my $format = join '  ', map {"%-${_}s"} @widths;
    return map { sprintf $format, @$_ } @rows;
}

1;
