/* Journey planner for a small regional railway.
   Times are Hour:Minute, and fares are in pence. */

:- use_module(library(lists)).

% service(Id, From, To, Departs, Arrives)
service(r10, ashby,    brayford, 7:05,  7:40).
service(r12, ashby,    colwick,  7:20,  8:15).
service(r21, brayford, colwick,  7:50,  8:10).
service(r23, brayford, dunmere,  8:00,  9:05).
service(x30, colwick,  dunmere,  8:25,  8:55).
service(r41, dunmere,  eastport, 9:15, 10:02).

fare(r10, 420).
fare(r12, 690).
fare(r21, 310).
fare(r23, 780).
fare(x30, tbd).
fare(r41, 560).

station_name(ashby,    'Ashby Central').
station_name(brayford, 'Brayford Junction').
station_name(colwick,  'Colwick').
station_name(dunmere,  'Dunmere Road').
station_name(eastport, 'Eastport Harbour').

railcard(none, 0).
railcard(student, 33).
railcard(senior, 40).

minutes(H:M, Total) :-
    Total is H * 60 + M.

%!  connects(+Arrive, +Depart) is semidet.
%   There's time to change platforms.
connects(Arrive, Depart) :-
    minutes(Arrive, A),
    minutes(Depart, D),
    D - A >= 5.

journey(From, To, After, Legs) :-
    journey(From, To, After, [From], Legs).

journey(Here, Here, _, _, []) :- !.
journey(Here, To, After, Seen, [leg(Id, Here, Next)|Legs]) :-
    service(Id, Here, Next, Dep, Arr),
    \+ memberchk(Next, Seen),
    connects(After, Dep),
    journey(Next, To, Arr, [Next|Seen], Legs).

cost([], Sum, Sum).
cost([leg(Id, _, _)|Legs], Acc, Sum) :-
    (   fare(Id, Pence)
    ->  Acc1 is Acc + Pence
    ;   Acc1 = Acc
    ),
    cost(Legs, Acc1, Sum).

discounted(Card, Full, Price) :-
    railcard(Card, Percent),
    Price is Full * (100 - Percent) // 100.

cheapest(From, To, After, Card, Price-Legs) :-
    findall(P-L,
            ( journey(From, To, After, L),
              cost(L, 0, Full),
              discounted(Card, Full, P)
            ),
            Options),
    keysort(Options, [Price-Legs|_]).

itinerary([]) --> [].
itinerary([leg(Id, From, To)|Legs]) -->
    { station_name(From, A), station_name(To, B) },
    [Id, ': ', A, ' to ', B, '\n'],
    itinerary(Legs).

show(From, To, Card) :-
    cheapest(From, To, 6:30, Card, Price-Legs),
    !,
    phrase(itinerary(Legs), Words),
    forall(member(W, Words), write(W)),
    format("total ~2d with railcard ~w~n~n", [Price, Card]).
show(From, To, _) :-
    format("no way from ~w to ~w today~n", [From, To]).

main :-
    show(ashby, colwick, none),
    show(eastport, ashby, senior),
    show(ashby, eastport, student).
