\ Sums of the first few numbers.
variable total
: add-one ( n -- ) total +! ;
: sum-to ( n -- n )
  0 do
    i 2 mod if i add-one else 0 add-one then
  loop
  total @ ;
: wait-for ( -- ) begin key 32 = until ;
9 sum-to .
