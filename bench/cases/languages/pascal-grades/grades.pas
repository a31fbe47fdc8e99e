program Grades;
{ Term report for one class: averages, letter grades and a ranking. }

const
  MaxPupils = 40;
  MaxMarks = 8;
  PassMark = 50.0;

type
  TLetter = (gA, gB, gC, gD, gF);
  TPupil = record
    Name: string[30];
    Marks: array[1..MaxMarks] of Integer;
    MarkCount: Integer;
    Absent: Boolean;
  end;
  TRoster = record
    Pupils: array[1..MaxPupils] of TPupil;
    Count: Integer;
  end;

var
  Roster: TRoster;

procedure Enrol(var R: TRoster; const AName: string; const AMarks: array of Integer);
var
  K: Integer;
begin
  if R.Count = MaxPupils then
  begin
    WriteLn('The class is full, skipping ', AName);
    Exit;
  end;
  Inc(R.Count);
  with R.Pupils[R.Count] do
  begin
    Name := AName;
    MarkCount := Length(AMarks);
    Absent := MarkCount = 0;
    for K := 0 to High(AMarks) do
      Marks[K + 1] := AMarks[K];
  end;
end;

function Average(const P: TPupil): Real;
var
  K, Sum: Integer;
begin
  Sum := 0;
  for K := 1 to P.MarkCount do
    Sum := Sum + P.Marks[K];
  if P.Absent then
    Average := 0
  else
    Average := Sum / P.MarkCount;
end;

function LetterFor(Score: Real): TLetter;
begin
  case Round(Score) of
    85..100: LetterFor := gA;
    70..84: LetterFor := gB;
    60..69: LetterFor := gC;
    50..59: LetterFor := gD;
  else
    LetterFor := gF;
  end;
end;

(* A class is small, so bubble sort will do. *)
procedure Rank(var R: TRoster);
var
  K: Integer;
  Swapped: Boolean;
  Tmp: TPupil;
begin
  repeat
    Swapped := False;
    for K := 1 to R.Count - 1 do
      if Average(R.Pupils[K]) < Average(R.Pupils[K + 1]) then
      begin
        Tmp := R.Pupils[K];
        R.Pupils[K] := R.Pupils[K + 1];
        R.Pupils[K + 1] := Tmp;
        Swapped := True;
      end;
  until not Swapped;
end;

procedure Report(const R: TRoster);
const
  Letters: array[TLetter] of Char = ('A', 'B', 'C', 'D', 'F');
var
  Passed: Integer;

  procedure PrintRows;
  var
    Row: Integer;
    Score: Real;
  begin
    for Row := 1 to R.Count do
    begin
      while (Row < R.Count) and R.Pupils[Row].Absent do
      begin
        WriteLn(R.Pupils[Row].Name:20, '  didn''t sit');
        Row := Row + 1;
      end;
      Score := Average(R.Pupils[Row]);
      if Score >= PassMark then
        Inc(Passed);
      WriteLn(R.Pupils[Row].Name:20, Score:8:1, Letters[LetterFor(Score)]:3);
    end;
  end;

begin
  Passed := 0;
  PrintRows;
  WriteLn(Passed, ' of ', R.Count, ' passed');
end;

begin
  Roster.Count := 0;
  Enrol(Roster, 'Amara Okafor', [88, 92, 79]);
  Enrol(Roster, 'Ben Lindqvist', [45, 51, 38, 60]);
  Enrol(Roster, 'Chloe Martin', []);
  Enrol(Roster, 'Dev Patel', [71, 68]);
  Rank(Roster);
  Report(Roster);
end.
