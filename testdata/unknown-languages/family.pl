% Who descends from whom.
:- initialization(main).
parent(ann, bob).
parent(bob, 'Cy').

ancestor(A, B) :- parent(A, B).
ancestor(A, C) :-
    parent(A, B),
    (   B == C
    ->  true
    ;   ancestor(B, C)
    ),
    write(A).
