%% Keeps a count of the parts in store.
-module(stock).
-export([total/1]).

total([]) -> 0;
total([Part | Rest]) ->
    Count = case Part of
        {gone, _} -> 0;
        {_, N} ->
            io:format("~p end~n", [N]),
            N
    end,
    Count + total(Rest).

double(Parts) ->
    lists:map(fun(N) -> N * 2 end, Parts).
