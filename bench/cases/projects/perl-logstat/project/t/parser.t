use strict;
use warnings;
use Test::More;

use LogStat::Parser qw(parse_line normalise_route);

is normalise_route('/users/7?x=1'), '/users/:id', 'ids and queries are folded';
is parse_line('::1 GET / 200 5ms')->{ms}, 5, 'duration is read';
ok !parse_line('garbage'), 'bad lines are skipped';

done_testing;
