use strict;
sub share {
    my @marks = @_;
    return 100 / @marks;
}
print share(grep { /\d/ } "-", "none");
