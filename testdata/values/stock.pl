use strict;
my %stock = (bolts => 4, nuts => 9);
sub left { my ($item, $sold) = @_; return $stock{$item} - $sold; }
sub score {
    my ($order) = @_;
    my $rest = left($order->{item}, $order->{count});
    return log($rest) * 2;
}
for my $order ({ item => "nuts", count => 2 }, { item => "bolts", count => 7 }) {
    print score($order), " for $order->{item}\n";
}
