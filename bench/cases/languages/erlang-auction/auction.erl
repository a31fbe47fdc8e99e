%%% Sealed and open auctions, kept as a plain value.
-module(auction).
-export([new/2, bid/3, withdraw/2, close/1, describe/1, demo/0]).

-define(MIN_STEP, 5).
-define(FEE_PERCENT, 12).

-record(bid, {who :: atom(), amount :: pos_integer(), seq = 0}).
-record(lot, {title, reserve = 0, kind = open, bids = [], next = 1}).

-spec new(string(), map()) -> #lot{}.
new(Title, Opts) ->
    #lot{title = Title,
         reserve = maps:get(reserve, Opts, 0),
         kind = maps:get(kind, Opts, open)}.

%% An open auction refuses a bid that doesn't beat the best one.
bid(_Who, Amount, _Lot) when not is_integer(Amount); Amount =< 0 ->
    {error, bad_amount};
bid(Who, Amount, #lot{kind = sealed} = Lot) ->
    {ok, store(Who, Amount, withdraw(Who, Lot))};
bid(Who, Amount, #lot{bids = Bids} = Lot) ->
    case ranked(Bids) of
        [#bid{who = Who} | _] ->
            {error, already_leading};
        [#bid{amount = Best} | _] when Amount < Best + ?MIN_STEP ->
            {error, {too_low, Best + ?MIN_STEP}};
        _ ->
            {ok, store(Who, Amount, Lot)}
    end.

withdraw(Who, Lot = #lot{bids = Bids}) ->
    Lot#lot{bids = [B || B <- Bids, B#bid.who =/= Who]}.

store(Who, Amount, #lot{bids = Bids, next = N} = Lot) ->
    Lot#lot{bids = [#bid{who = Who, amount = Amount, seq = N} | Bids], next = N + 1}.

ranked(Bids) ->
    lists:sort(fun(#bid{amount = A, seq = S1}, #bid{amount = B, seq = S2}) ->
                       {B, S1} =< {A, S2}
               end, Bids).

close(#lot{bids = []}) ->
    unsold;
close(#lot{bids = Bids, kind = Kind, reserve = Reserve}) ->
    [Top | Rest] = ranked(Bids),
    case {Kind, Rest} of
        {sealed, [Second | _]} ->
            Price = max(Second#bid.amount, Reserve),
            Margin = Top#bid.amount - Price;
        _ ->
            Price = Top#bid.amount
    end,
    if
        Top#bid.amount < Reserve ->
            unsold;
        true ->
            {sold, Top#bid.who, #{price => Price, fee => fee(Price), margin => Margin}}
    end.

fee(Price) when Price < 100 -> 10;
fee(Price) -> Price * ?FEE_PERCENT div 100.

describe(unsold) ->
    <<"no sale">>;
describe({sold, Who, #{price := Price, fee := Fee}}) ->
    iolist_to_binary(io_lib:format("~s pays ~b (+~b fee)", [Who, Price, Fee])).

demo() ->
    Offers = [{ines, 120}, {tom, 122}, {tom, 140}, {yuki, 175}],
    Final = lists:foldl(
              fun({Who, Amount}, Lot) ->
                      try bid(Who, Amount, Lot) of
                          {ok, Next} -> Next;
                          {error, Why} ->
                              io:format("~p refused: ~p~n", [Who, Why]),
                              Lot
                      catch
                          error:badarg -> Lot
                      end
              end, new("Walnut desk", #{reserve => 150}), Offers),
    io:format("~s~n", [describe(close(Final))]).
