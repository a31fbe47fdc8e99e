       IDENTIFICATION DIVISION.
       PROGRAM-ID. BILLING.
      * QUARTERLY WATER BILLS, WITH A TIERED TARIFF.
       DATA DIVISION.
       WORKING-STORAGE SECTION.
       01  METER-TABLE.
           05  METER-ENTRY OCCURS 3 TIMES.
               10  MT-ACCOUNT      PIC X(6).
               10  MT-CLASS        PIC X.
               10  MT-USAGE        PIC 9(4).
       01  CURRENT-BILL.
           05  ACCOUNT-NO          PIC X(6).
           05  CUSTOMER-CLASS      PIC X.
               88  DOMESTIC        VALUE 'D'.
               88  COMMERCIAL      VALUE 'C'.
           05  CUBIC-METRES        PIC 9(4).
           05  AMOUNT-DUE          PIC 9(5)V99.
       01  PRINT-LINE.
           05  ACCOUNT-NO          PIC X(6).
           05  FILLER              PIC X(4) VALUE SPACES.
           05  AMOUNT-DUE          PIC ZZ,ZZ9.99.
       01  WS-TOTALS.
           05  WS-GRAND-TOTAL      PIC 9(7)V99 VALUE ZERO.
           05  WS-BILL-COUNT       PIC 9(3) VALUE ZERO.
       77  WS-IDX                  PIC 9(2).
       77  WS-STANDING-CHARGE      PIC 99V99 VALUE 14.50.

       PROCEDURE DIVISION.
       0000-MAIN.
           PERFORM 1000-LOAD-METERS
           PERFORM VARYING WS-IDX FROM 1 BY 1 UNTIL WS-IDX > 3
               MOVE MT-ACCOUNT (WS-IDX) TO ACCOUNT-NO OF CURRENT-BILL
               MOVE MT-CLASS (WS-IDX) TO CUSTOMER-CLASS
               MOVE MT-USAGE (WS-IDX) TO CUBIC-METRES
               PERFORM 2000-PRICE-BILL
               PERFORM 3000-PRINT-BILL
           END-PERFORM
           DISPLAY 'BILLS: ' WS-BILL-COUNT ' TOTAL: ' WS-GRAND-TOTAL
           STOP RUN.

       1000-LOAD-METERS.
           MOVE 'A10023D0031' TO METER-ENTRY (1)
           MOVE 'A10771C0420' TO METER-ENTRY (2)
           MOVE 'B20004D0088' TO METER-ENTRY (3).

      * HOMES PAY LESS FOR THE FIRST FORTY CUBIC METRES.
       2000-PRICE-BILL.
           EVALUATE TRUE
               WHEN DOMESTIC AND CUBIC-METRES <= 40
                   COMPUTE AMOUNT-DUE OF CURRENT-BILL ROUNDED =
                       CUBIC-METRES * 1.12
               WHEN DOMESTIC
                   COMPUTE AMOUNT-DUE OF CURRENT-BILL ROUNDED =
                       44.80 + (CUBIC-METRES - 40) * 1.65
               WHEN OTHER
                   COMPUTE AMOUNT-DUE OF CURRENT-BILL ROUNDED =
                       CUBIC-METRES * 1.90
           END-EVALUATE
           ADD WS-STANDING-CHARGE TO AMOUNT-DUE OF CURRENT-BILL.

       3000-PRINT-BILL.
           MOVE CORRESPONDING CURRENT-BILL TO PRINT-LINE
           IF CUBIC-METRES > ZERO
               DISPLAY PRINT-LINE
               ADD 1 TO WS-BILL-COUNT
               ADD AMOUNT-DUE TO WS-GRAND-TOTAL
                   ON SIZE ERROR DISPLAY 'TOTAL OVERFLOWED'
               END-ADD
           ELSE
               DISPLAY 'NO USAGE FOR ' ACCOUNT-NO OF PRINT-LINE
           END-IF.
       END PROGRAM BILLING.
