package LogStat::Math;
use strict;
use warnings;

use Exporter 'import';
our @EXPORT_OK = qw(percentile);

# Nearest-rank percentile; undef for an empty sample.
sub percentile {
    my ( $rank, @values ) = @_;
    return unless @values;
    my @sorted = sort { $a <=> $b } @values;
    return $sorted[ int( $rank / 100 * $#sorted + 0.5 ) ];
}

1;
