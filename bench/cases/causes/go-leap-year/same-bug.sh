#!/bin/bash
# It must fail as it is, and succeed once the fault is mended.
cp -r project mended && cd project || exit 1
go test ./... 2>&1 | grep -q '28.*29' || exit 1
cd ../mended
perl -pi -e 's/year\s*%\s*100\s*!=\s*0/(year%100 != 0 || year%400 == 0)/' dates.go
go test ./...
