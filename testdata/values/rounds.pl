use strict;
sub stops { my $self = shift; return @{ $self->{stops} } }
my @places = ("mill", "quay");
my $count = @places;
print join(",", stops({ stops => $count }));
