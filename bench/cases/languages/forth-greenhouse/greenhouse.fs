\ Greenhouse controller: keeps the last readings of each sensor,
\ and decides what the vents and the heater should do.

decimal

8 constant #slots
3 constant #sensors
-400 constant too-cold   \ tenths of a degree
850 constant too-hot

0 constant bench
1 constant roof
2 constant soil

variable rejected
variable vent-angle
180 value target

\ A log is a count, a write position and a ring of readings.
#slots 2 + cells constant /log
create logs  #sensors /log * allot
logs #sensors /log * erase

: log ( sensor -- addr )  /log * logs + ;
: >count ( log -- addr )  ;
: >next ( log -- addr )  cell+ ;
: slot ( log i -- addr )  2 + cells + ;

: plausible? ( t -- flag )  too-cold too-hot within ;

: advance ( log -- )
  dup >next @ 1+ #slots mod  over >next !
  dup >count @ 1+ #slots min  swap >count ! ;

: reading ( t sensor -- )
  over plausible? if
    log tuck  dup >next @ slot !
    advance
  else
    2drop  1 rejected +!
  then ;

: total ( log -- n )
  0 over >count @ 0 ?do
    over i slot @ +
  loop nip ;

: peak ( log -- t )
  too-cold over >count @ 0 ?do
    over i slot @ max
  loop nip ;

: mean ( sensor -- t )
  log dup total  swap >count @ / ;

: .temp ( t -- )
  dup abs 0 <# # [char] . hold #s rot sign #> type ."  C" ;

: .sensor ( sensor -- )
  case
    bench of ." bench " endof
    roof  of ." roof  " endof
    soil  of ." soil  " endof
    ." ????? "
  endcase ;

\ Open the vents by five degrees for each degree that it's too warm.
: open-vents ( excess -- )
  begin
    dup 0>  vent-angle @ 90 <  and
  while
    5 vent-angle +!  10 -
  repeat drop ;

: regulate ( -- )
  bench mean target -
  dup 0< if
    drop  0 vent-angle !  ." heater on" cr
  else
    open-vents  ." vents at " vent-angle ? cr
  then ;

: .row ( sensor -- )
  dup .sensor
  ." mean " dup mean .temp
  ."   peak " log peak .temp cr ;

: report ( -- )
  cr ." Greenhouse status" cr
  #sensors 0 do  i .row  loop
  rejected @ ?dup if  . ." readings rejected" cr  then ;

: morning ( -- )
  172 bench reading  188 bench reading  214 bench reading
  201 roof reading   263 roof reading
  1270 soil reading  1270 soil reading ;

: noon ( -- )
  200 to target
  251 bench reading  274 bench reading
  338 roof reading   -999 soil reading ;

morning regulate
noon regulate
report
