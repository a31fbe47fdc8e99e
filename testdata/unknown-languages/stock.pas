program Stock;
{ Keeps a count of the parts in store. }
type
  TPart = record
    name: string;
    count: integer;
  end;
var
  parts: array[1..3] of TPart;
  i: integer;

function Total(first, last: integer): integer;
var
  k: integer;
begin
  Total := 0;
  for k := first to last do
  begin
    if parts[k].count > 0 then
      Total := Total + parts[k].count
    else begin
      writeln('it''s gone: end');
    end;
  end;
end;

begin
  i := 0;
  repeat
    i := i + 1;
    case i of
      1: writeln(Total(1, 2));
      2: begin writeln(i) end;
    end;
  until i > 2;
end.
