      * Pays the staff for one week.
       IDENTIFICATION DIVISION.
       PROGRAM-ID. PAYROLL.
       DATA DIVISION.
       WORKING-STORAGE SECTION.
       01 WS-STAFF.
          05 WS-HOURS PIC 99 VALUE 40.
          05 WS-PAY   PIC 9(4).
       PROCEDURE DIVISION.
       MAIN-PART.
           PERFORM UNTIL WS-HOURS = 0
               PERFORM PAY-HOUR
           END-PERFORM
           STOP RUN.
       PAY-HOUR.
           IF WS-HOURS > 35
               ADD 2 TO WS-PAY
           ELSE
               ADD 1 TO WS-PAY
           END-IF
           SUBTRACT 1 FROM WS-HOURS.
