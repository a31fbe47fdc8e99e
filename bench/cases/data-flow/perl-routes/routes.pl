#!/usr/bin/perl
# Delivery rounds: which van goes where, and how far it drives.
use strict;
use warnings;

my %PLACES = (
    depot   => [ 0,  0 ],
    bakery  => [ 2,  5 ],
    school  => [ 6,  1 ],
    clinic  => [ 7,  8 ],
    library => [ -3, 4 ],
    harbour => [ -6, -2 ],
);

package Round;

sub new {
    my ( $class, %args ) = @_;
    return bless { van => $args{van}, stops => $args{stops} || [], load => $args{load} }, $class;
}

sub van   { $_[0]{van} }
sub stops { my $self = shift; return @{ $self->{stops} } }

sub length_km {
    my ($self) = @_;
    my ( $here, $km ) = ( 'depot', 0 );
    for my $stop ( $self->stops, 'depot' ) {
        $km += main::distance( $here, $stop );
        $here = $stop;
    }
    return $km;
}

package main;

sub distance {
    my ( $p, $q ) = @PLACES{@_};
    return abs( $p->[0] - $q->[0] ) + abs( $p->[1] - $q->[1] );
}

sub parse_orders {
    my @orders;
    for my $line ( split /\n/, shift ) {
        next if $line =~ /^\s*(?:#|$)/;
        my ( $van, $place, $crates ) = $line =~ /^(\w+)\s+(\w+)\s+(\d+)/ or next;
        push @orders, { van => $van, place => $place, crates => $crates };
    }
    return \@orders;
}

# Always drive to the nearest place that's left.
sub nearest_first {
    my @left = @_;
    my @path;
    while (@left) {
        my $here = $path[-1] // 'depot';
        @left = sort { distance( $here, $a ) <=> distance( $here, $b ) or $a cmp $b } @left;
        push @path, shift @left;
    }
    return @path;
}

sub plan {
    my ($orders) = @_;
    my ( %places, %load );
    for my $order (@$orders) {
        push @{ $places{ $order->{van} } }, $order->{place};
        $load{ $order->{van} } += $order->{crates};
    }
    my @rounds;
    for my $van ( sort keys %places ) {
        my $stops = $places{$van};
        $stops = nearest_first(@$stops) if @$stops > 2;
        push @rounds, Round->new( van => $van, stops => $stops, load => $load{$van} );
    }
    return @rounds;
}

sub fuel_meter {
    my ($litres_per_km) = @_;
    return sub {
        my $round = shift;
        return $round->length_km * $litres_per_km * ( 1 + $round->{load} / 200 );
    };
}

my $orders = parse_orders(<<'END');
# van  place    crates
blue   bakery   12
blue   clinic   3
red    harbour  20
red    school   8
red    library  2
red    bakery   6
END

my $fuel = fuel_meter(0.11);
for my $round ( plan($orders) ) {
    printf "%-5s %5.1f l  %s\n", $round->van, $fuel->($round), join( ' - ', $round->stops );
}
