#!/bin/sh
exec openssl x509 -in /usr/share/ca-certificates/mozilla/ISRG_Root_X1.crt -outform der -out root.der
