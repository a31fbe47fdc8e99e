10 REM Prints a few squares
20 DIM A(9)
30 FOR I = 1 TO 9
40 LET A(I) = I * I
50 WHILE A(I) > 20
60 A(I) = A(I) - 20
70 WEND
80 NEXT I
90 PRINT "NEXT"; A(3)
